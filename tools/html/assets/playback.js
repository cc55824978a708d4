// A board that goes back and forth through a solution.
'use strict';

/** "1 2/3 0" as a width, a height and the tiles in reading order. */
function readBoard(text) {
  const tiles = Uint16Array.from(text.split(/[ /]/), Number);
  const height = text.split('/').length;
  return {tiles, height, width: tiles.length / height};
}

/** Positions count moves in the entry's metric; a step is the slide of one tile. */
class Playback {
  /** `letters` has the direction of the tile at each step. */
  constructor(entry, letters) {
    Object.assign(this, readBoard(entry.board), {letters, steps: 0});
    this.blank = this.tiles.indexOf(0);
    this.home = new Uint16Array(this.tiles.length);
    readBoard(entry.goal_board).tiles.forEach((tile, cell) => { this.home[tile] = cell; });
    // For each letter's code, how far the blank goes.
    this.offsets = new Int32Array(128);
    for (const [letter, offset] of [['U', this.width], ['D', -this.width], ['L', 1], ['R', -1]]) {
      this.offsets[letter.charCodeAt(0)] = offset;
    }
    this.ends = entry.metric === 'mtm' ?
        [0, ...Array.from(letters.matchAll(/(.)\1*/g), (run) => run.index + run[0].length)] : null;
    this.length = this.ends ? this.ends.length - 1 : letters.length;
  }

  stepsAt(position) { return this.ends ? this.ends[position] : position; }

  /** The directions of the tiles in the move that leads to a position. */
  moveTo(position) {
    return this.letters.slice(this.stepsAt(position - 1), this.stepsAt(position));
  }

  /** The tiles of the move that leads to a position, which is near the present one. */
  tilesOfMoveTo(position) {
    const present = this.steps;
    this.slideTo(this.stepsAt(position - 1));
    const moved = Array.from(this.moveTo(position), () => {
      const cell = this.blank;
      this.slideTo(this.steps + 1);
      return this.tiles[cell];
    });
    this.slideTo(present);
    return moved;
  }

  seek(position) { this.slideTo(this.stepsAt(position)); }

  /** Replaying millions of steps takes only milliseconds, so no boards are kept along the way. */
  slideTo(wanted) {
    const {tiles, letters, offsets} = this;
    let {blank, steps} = this;
    while (steps !== wanted) {
      const next = steps < wanted ? blank + offsets[letters.charCodeAt(steps++)] :
                                    blank - offsets[letters.charCodeAt(--steps)];
      tiles[blank] = tiles[next];
      blank = next;
    }
    tiles[blank] = 0;
    Object.assign(this, {blank, steps});
  }

  row(cell) { return Math.floor(cell / this.width); }
  column(cell) { return cell % this.width; }

  tilesAtHome() {
    return this.tiles.reduce((sum, tile, cell) => sum + (tile > 0 && this.home[tile] === cell), 0);
  }
}
