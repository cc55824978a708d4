// Two views of a Playback. A tile's hue shows its goal row, and is vivid in its goal cell.
'use strict';

/**
 * With identical tiles, each number has a hue of its own. A tile without a home has none.
 * @param {Playback} board
 * @param {number} tile
 */
function tileHue(board, tile) {
  const number = board.numbers[tile];
  const home = board.home.get(number);
  if (home === undefined) return undefined;
  if (board.home.size < board.homes) return (215 + 137.5 * (number - 1)) % 360;
  return 215 + (175 * board.row(home)) / (board.height - 1);
}

/**
 * Says what the colours of a board's tiles mean.
 * @param {Playback} board
 * @param {boolean} overview Whether the board is drawn as an Overview.
 */
function tileLegend(board, overview = false) {
  const [home, away] = overview ? ['62% 46%', '50% 80%'] : ['var(--home)', 'var(--away)'];
  const hues = [215, 273, 332, 390].map((hue) => `hsl(${hue} ${home})`);
  /** @type {[string, string][]} */
  const items = [
    [
      `width: 2.5rem; background: linear-gradient(90deg, ${hues.join()})`,
      board.home.size < board.homes ? 'a hue for each number' : 'goal row, top to bottom',
    ],
    [`background: hsl(215 ${home})`, 'in its goal cell'],
    [`background: hsl(215 ${away})`, 'elsewhere'],
  ];
  if (board.numbers.some((number) => number !== 0 && !board.home.has(number))) {
    items.push([
      overview ? 'background: #8886' : 'border: 1px solid var(--line)',
      'ignored by the goal',
    ]);
  }
  if (overview) {
    items.push(['border: 2px solid #000; outline: 1px solid #fff', 'shown around the blank']);
  } else if (board.locked.includes(true)) {
    items.push([`background: hsl(215 ${home}); opacity: 0.55`, 'locked']);
  }
  return legendOf(items);
}

/** Numbered tiles that slide. Of a board larger than `most` a side, those around the blank. */
class TileView {
  /**
   * @param {Playback} board
   * @param {number} most
   */
  constructor(board, most) {
    this.board = board;
    this.columns = Math.min(board.width, most);
    this.rows = Math.min(board.height, most);
    this.left = 0;
    this.top = 0;
    /** @type {Map<number, HTMLElement>} From a tile to its element. */
    this.shown = new Map();
    this.element = el('div', { class: 'tiles', role: 'img', 'aria-label': 'The board' });
    const largest = Math.max(0, ...board.numbers.filter((number) => number !== ANY_TILE));
    const digits = Math.max(2, String(largest).length);
    this.element.style.cssText = `--columns: ${this.columns}; --rows: ${this.rows}; --digits: ${digits}`;
  }

  /** The view stays where it is until the blank comes to its edge. */
  follow() {
    const { board } = this;
    /** @type {(old: number, blank: number, shown: number, all: number) => number} */
    const first = (old, blank, shown, all) =>
      blank > old && blank < old + shown - 1
        ? old
        : Math.max(0, Math.min(blank - (shown >> 1), all - shown));
    this.left = first(this.left, board.column(board.blank), this.columns, board.width);
    this.top = first(this.top, board.row(board.blank), this.rows, board.height);
  }

  /** @param {number} seconds */
  draw(seconds) {
    const { board } = this;
    this.follow();
    this.element.style.setProperty('--slide', `${seconds}s`);
    const gone = this.shown;
    this.shown = new Map();
    for (let row = 0; row < this.rows; ++row) {
      for (let column = 0; column < this.columns; ++column) {
        const cell = (this.top + row) * board.width + this.left + column;
        const tile = board.tiles[cell];
        if (cell === board.blank) continue;
        const element = gone.get(tile) ?? this.element.appendChild(this.makeTile(tile));
        gone.delete(tile);
        this.shown.set(tile, element);
        element.style.transform = `translate(${100 * column}%, ${100 * row}%)`;
        element.classList.toggle('home', board.isHome(cell));
      }
    }
    for (const element of gone.values()) element.remove();
  }

  /** @param {number} tile */
  makeTile(tile) {
    const hue = tileHue(this.board, tile);
    const number = this.board.numbers[tile];
    const element = el(
      'div',
      { class: 'tile', style: `--hue: ${hue ?? 0}` },
      el('span', {}, number === ANY_TILE ? '∗' : String(number)),
    );
    element.classList.toggle('any', hue === undefined);
    element.classList.toggle('locked', this.board.locked[tile]);
    return element;
  }
}

/** A whole large board, a pixel a tile, with a frame around what `closeUp` shows. */
class Overview {
  /**
   * @param {Playback} board
   * @param {TileView} closeUp
   */
  constructor(board, closeUp) {
    this.board = board;
    this.closeUp = closeUp;
    const { width, height } = board;
    const canvas = el('canvas', { width, height, role: 'img', 'aria-label': 'The whole board' });
    this.frame = el('div', { class: 'frame' });
    this.element = el(
      'div',
      { class: 'overview', style: `--columns: ${width}; --rows: ${height}` },
      canvas,
      this.frame,
    );
    this.context = present(canvas.getContext('2d'));
    this.image = this.context.createImageData(width, height);
    this.vivid = this.palette(62, 42);
    this.pale = this.palette(50, 74);
  }

  /**
   * Each tile's pixel. It gets lighter with the tile's column in the goal.
   * @param {number} saturation
   * @param {number} lightness
   */
  palette(saturation, lightness) {
    const { board } = this;
    const context = present(new OffscreenCanvas(board.width, board.height).getContext('2d'));
    for (let tile = 0; tile < board.tiles.length; ++tile) {
      if (board.numbers[tile] === 0) continue;
      const home = board.home.get(board.numbers[tile]);
      context.fillStyle =
        home === undefined
          ? '#8886'
          : `hsl(${tileHue(board, tile)} ` +
            `${saturation}% ${lightness + (16 * board.column(home)) / board.width}%)`;
      context.fillRect(board.column(tile), board.row(tile), 1, 1);
    }
    return new Uint32Array(context.getImageData(0, 0, board.width, board.height).data.buffer);
  }

  draw() {
    const { board, closeUp } = this;
    const pixels = new Uint32Array(this.image.data.buffer);
    board.tiles.forEach((tile, cell) => {
      pixels[cell] = (board.isHome(cell) ? this.vivid : this.pale)[tile];
    });
    this.context.putImageData(this.image, 0, 0);
    /** @type {(part: number, whole: number) => string} */
    const share = (part, whole) => `${(100 * part) / whole}%`;
    Object.assign(this.frame.style, {
      left: share(closeUp.left, board.width),
      width: share(closeUp.columns, board.width),
      top: share(closeUp.top, board.height),
      height: share(closeUp.rows, board.height),
    });
  }
}
