// Lets the user copy a board by exchanging its tiles.
import type { BoardView } from './board_view.js';
import { boardText, type Direction, type Game, numbersOf } from './game.js';
import { showStatus } from './status.js';

export class Arranger {
  #numbers: number[];
  #chosen?: number;

  constructor(
    readonly game: Game,
    readonly view: BoardView,
  ) {
    this.#numbers = numbersOf(game.board);
    this.#show('Choose two tiles to swap them. You can choose the blank too.');
    view.focusCell(0);
  }

  get text(): string {
    return boardText(this.#numbers, this.game.board.width);
  }

  /** Puts the tiles in order, with the blank last. */
  sort(): void {
    this.#numbers = [...this.#numbers.filter(Boolean).sort((first, second) => first - second), 0];
    this.#chosen = undefined;
    this.#show('The tiles are in order. Choose two to swap them.');
  }

  choose(cell: number): void {
    const numbers = this.#numbers;
    const name = (at: number): string => (numbers[at] === 0 ? 'the blank' : String(numbers[at]));
    const first = this.#chosen;
    this.#chosen = first === undefined ? cell : undefined;
    if (first === undefined) return this.#show(`Choose the tile to swap with ${name(cell)}.`);
    if (first === cell) return this.#show('Choose two tiles to swap them.');
    [numbers[first], numbers[cell]] = [numbers[cell], numbers[first]];
    this.#show(`Swapped ${name(cell)} and ${name(first)}. Choose two more, or press Done.`);
  }

  /** Moves the focus to the next cell in that direction. */
  moveFocus(direction: Direction): void {
    const { width } = this.game.board;
    const cell = this.view.focusedCell + { U: -width, D: width, L: -1, R: 1 }[direction];
    if (this.view.focusedCell < 0) this.view.focusCell(0);
    else if (cell >= 0 && cell < this.#numbers.length) this.view.focusCell(cell);
  }

  #show(status: string): void {
    this.view.show(new Playback({ ...this.game.puzzle, board: this.text }, ''));
    if (this.#chosen !== undefined) this.view.mark(this.#chosen);
    showStatus(status);
  }
}
