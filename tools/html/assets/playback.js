// A board that goes back and forth through a solution.
'use strict';

/** What a * in a goal is read as. */
const ANY_TILE = 65535;

/** @type {Record<string, string>} */
const OPPOSITE_MOVE = { U: 'D', D: 'U', L: 'R', R: 'L' };

/**
 * @typedef {object} PlaybackEntry
 * @property {string} board
 * @property {string} goal_board
 * @property {string} [metric] 'mtm' if a line of tiles is one move.
 * @property {number[]} [lock] The numbers of the locked tiles.
 * @property {boolean[]} [locked] For each cell, whether its tile is locked. This overrides `lock`.
 */

/**
 * Reads "1 2/3 0" as a width, a height and the numbers in reading order.
 * @param {string} text
 */
function readBoard(text) {
  const numbers = Uint16Array.from(text.split(/[ /]/), (word) =>
    word === '*' ? ANY_TILE : Number(word),
  );
  const height = text.split('/').length;
  return { numbers, height, width: numbers.length / height };
}

/**
 * Positions count moves in the entry's metric; a step is the slide of one tile. Several tiles may
 * show one number, so a tile is known by the cell in which it starts. The blank is a tile too.
 */
class Playback {
  /**
   * @param {PlaybackEntry} entry
   * @param {string} letters The direction of the tile at each step.
   */
  constructor(entry, letters) {
    const { numbers, width, height } = readBoard(entry.board);
    this.numbers = numbers;
    this.width = width;
    this.height = height;
    this.letters = letters;
    this.steps = 0;
    this.tiles = Uint16Array.from(this.numbers.keys());
    this.blank = this.numbers.indexOf(0);
    this.goal = readBoard(entry.goal_board).numbers;
    /** @type {Map<number, number>} For each number, the first goal cell that wants it. */
    this.home = new Map();
    this.homes = 0;
    this.goal.forEach((number, cell) => {
      if (number === 0 || number === ANY_TILE) return;
      ++this.homes;
      if (!this.home.has(number)) this.home.set(number, cell);
    });
    const lock = new Set(entry.lock);
    this.locked = entry.locked ?? Array.from(this.numbers, (number) => lock.has(number));
    // For each letter's code, how far the blank goes.
    this.offsets = new Int32Array(128);
    for (const [letter, offset] of Object.entries({ U: width, D: -width, L: 1, R: -1 })) {
      this.offsets[letter.charCodeAt(0)] = offset;
    }
    this.ends =
      entry.metric === 'mtm'
        ? [0, ...Array.from(letters.matchAll(/(.)\1*/g), (run) => run.index + run[0].length)]
        : null;
    this.length = this.ends ? this.ends.length - 1 : letters.length;
  }

  /** @param {number} position */
  stepsAt(position) {
    return this.ends ? this.ends[position] : position;
  }

  /**
   * The directions of the tiles in the move that leads to a position.
   * @param {number} position
   */
  moveTo(position) {
    return this.letters.slice(this.stepsAt(position - 1), this.stepsAt(position));
  }

  /**
   * The numbers of the move that leads to a position, which is near the present one.
   * @param {number} position
   */
  numbersOfMoveTo(position) {
    const before = this.steps;
    this.slideTo(this.stepsAt(position - 1));
    const moved = Array.from(this.moveTo(position), () => {
      const cell = this.blank;
      this.slideTo(this.steps + 1);
      return this.numberIn(cell);
    });
    this.slideTo(before);
    return moved;
  }

  /** @param {number} position */
  seek(position) {
    this.slideTo(this.stepsAt(position));
  }

  /**
   * Replaying millions of steps takes only milliseconds, so no boards are kept along the way.
   * @param {number} wanted
   */
  slideTo(wanted) {
    const { tiles, letters, offsets } = this;
    let { blank, steps } = this;
    const blankTile = tiles[blank];
    while (steps !== wanted) {
      const next =
        steps < wanted
          ? blank + offsets[letters.charCodeAt(steps++)]
          : blank - offsets[letters.charCodeAt(--steps)];
      tiles[blank] = tiles[next];
      blank = next;
    }
    tiles[blank] = blankTile;
    this.blank = blank;
    this.steps = steps;
  }

  /** @param {number} cell */
  row(cell) {
    return Math.floor(cell / this.width);
  }

  /** @param {number} cell */
  column(cell) {
    return cell % this.width;
  }

  /** @param {number} cell */
  numberIn(cell) {
    return this.numbers[this.tiles[cell]];
  }

  /** @param {number} cell */
  isHome(cell) {
    return cell !== this.blank && this.numberIn(cell) === this.goal[cell];
  }

  tilesAtHome() {
    return this.tiles.reduce((sum, _, cell) => sum + Number(this.isHome(cell)), 0);
  }
}
