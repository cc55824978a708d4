// The player's picture of a board, with a button over each cell for pointers and screen readers.
import { type Direction, slideOfCell } from './game.js';

/** A larger board's numbers would be too small to read. */
export const MAX_SIDE = 16;
/** A pointer that moves this many pixels swipes, and does not click. */
const SWIPE_PIXELS = 20;

export interface BoardListeners {
  onCell(cell: number): void;
  onSwipe(direction: Direction): void;
}

export class BoardView {
  #view?: TileView;
  #cells: HTMLButtonElement[] = [];
  #press?: { x: number; y: number; cell: number };
  #hasSwiped = false;

  constructor(
    readonly stage: HTMLElement,
    readonly listeners: BoardListeners,
  ) {
    stage.addEventListener('pointermove', (event) => this.#followPointer(event));
    for (const type of ['pointerup', 'pointercancel']) {
      document.addEventListener(type, () => (this.#press = undefined));
    }
  }

  get board(): Playback {
    return present(this.#view).board;
  }

  /** The cell that has the focus, or -1. */
  get focusedCell(): number {
    return this.#cells.findIndex((cell) => cell === document.activeElement);
  }

  focusCell(cell: number): void {
    this.#cells[cell].focus();
  }

  /** Shows a board. Its tiles slide for so many seconds if it has the same start as the last. */
  show(board: Playback, seconds = 0): void {
    const last = this.#view?.board;
    const sameStart =
      last?.width === board.width &&
      [board.numbers, board.goal, board.locked].join() ===
        [last.numbers, last.goal, last.locked].join();
    if (!this.#view || !sameStart) this.#view = this.#makeView(board);
    this.#view.board = board;
    this.#view.draw(seconds);
    this.#cells.forEach((cell, index) => {
      cell.setAttribute('aria-label', cellName(board, index));
      cell.classList.remove('marked');
    });
  }

  /** Draws a frame around a cell, until the next `show`. */
  mark(cell: number): void {
    this.#cells[cell].classList.add('marked');
  }

  #makeView(board: Playback): TileView {
    const focused = this.focusedCell;
    const view = new TileView(board, MAX_SIDE);
    view.element.removeAttribute('role');
    view.element.removeAttribute('aria-label');
    this.#cells = Array.from(board.tiles, (_, cell) =>
      el('button', {
        type: 'button',
        tabindex: -1,
        onpointerdown: ({ clientX: x, clientY: y }) => {
          this.#press = { x, y, cell };
          this.#hasSwiped = false;
        },
        // A click that comes from the keyboard has no detail.
        onclick: ({ detail }) => (detail === 0 || !this.#hasSwiped) && this.listeners.onCell(cell),
      }),
    );
    const rows = Array.from({ length: board.height }, (_, row) => {
      const cells = this.#cells.slice(row * board.width, (row + 1) * board.width);
      return el(
        'div',
        { role: 'row' },
        cells.map((cell) => el('div', { role: 'cell' }, cell)),
      );
    });
    view.draw(0);
    for (const tile of view.shown.values()) tile.setAttribute('aria-hidden', 'true');
    view.element.append(el('div', { class: 'cells', role: 'table', 'aria-label': 'Tiles' }, rows));
    fill(this.stage, view.element);
    if (focused >= 0) this.#cells.at(focused)?.focus({ preventScroll: true });
    return view;
  }

  /** A swipe towards the blank from a tile in line with it is the same as a click on that tile. */
  #followPointer({ clientX, clientY }: PointerEvent): void {
    if (!this.#press) return;
    const { x, y, cell } = this.#press;
    const [right, down] = [clientX - x, clientY - y];
    if (Math.hypot(right, down) < SWIPE_PIXELS) return;
    this.#press = undefined;
    this.#hasSwiped = true;
    const isSideways = Math.abs(right) > Math.abs(down);
    const direction = isSideways ? (right > 0 ? 'R' : 'L') : down > 0 ? 'D' : 'U';
    if (slideOfCell(this.board, cell).startsWith(direction)) this.listeners.onCell(cell);
    else this.listeners.onSwipe(direction);
  }
}

function cellName(board: Playback, cell: number): string {
  const name = cell === board.blank ? 'Blank' : `Tile ${board.numberIn(cell)}`;
  const state = board.locked[board.tiles[cell]]
    ? ', locked'
    : board.isHome(cell)
      ? ', in place'
      : '';
  return `${name}, row ${board.row(cell) + 1}, column ${board.column(cell) + 1}${state}`;
}
