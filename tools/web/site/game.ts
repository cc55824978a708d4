// A puzzle and the moves that have been made on it. Moves are letters for the way the tile goes.
import type { BoardOptions, DescribeRecord, SolveRecord } from '../loyd/index.js';

export type Direction = 'U' | 'D' | 'L' | 'R';

const DIRECTION_NAMES: Record<string, string> = { U: 'up', D: 'down', L: 'left', R: 'right' };

/** The moves that undo these. */
function inverse(letters: string): string {
  return Array.from(letters, (letter) => OPPOSITE_MOVE[letter])
    .reverse()
    .join('');
}

/** Joins two sequences, and drops the moves that undo each other where they meet. */
function joined(first: string, second: string): string {
  let undone = 0;
  while (
    undone < first.length &&
    OPPOSITE_MOVE[first[first.length - 1 - undone]] === second[undone]
  ) {
    ++undone;
  }
  return first.slice(0, first.length - undone) + second.slice(undone);
}

/** Writes the numbers of a board as the engine does, as in "1 2/3 0". */
export function boardText(numbers: readonly number[], width: number): string {
  return numbers
    .map((number, cell) => (cell === 0 ? '' : cell % width === 0 ? '/' : ' ') + number)
    .join('');
}

export function numbersOf(board: Playback): number[] {
  return Array.from(board.tiles, (_, cell) => board.numberIn(cell));
}

export class Game {
  /** The board after the moves. */
  board: Playback;
  /** The shortest known solution from here. */
  solution?: string;
  /** It is proved that no solution from here is shorter. */
  lowerBound = 0;
  #moves: string;

  constructor(readonly puzzle: DescribeRecord) {
    this.#moves = puzzle.moves;
    this.board = this.#replay();
  }

  get moves(): string {
    return this.#moves;
  }

  /** What the engine must be told besides the board. */
  get options(): BoardOptions {
    const { goal, lock, metric } = this.puzzle;
    return { goal, lock, metric };
  }

  get text(): string {
    return boardText(numbersOf(this.board), this.board.width);
  }

  get isSolved(): boolean {
    const { board } = this;
    return board.goal.every(
      (number, cell) => number === ANY_TILE || number === board.numberIn(cell),
    );
  }

  get isProved(): boolean {
    return this.solution !== undefined && this.count(this.solution) <= this.lowerBound;
  }

  /** The number of moves in the puzzle's metric. */
  count(letters: string): number {
    return this.puzzle.metric === 'mtm' ? letters.replace(/(.)\1+/g, '$1').length : letters.length;
  }

  /** A board on which to play these moves from here. */
  playback(letters: string): Playback {
    return new Playback({ ...this.puzzle, board: this.text }, letters);
  }

  /** Makes legal moves. A known solution stays valid, because it then begins by taking them back. */
  play(letters: string): void {
    this.#moveTo(this.#moves + letters, letters);
  }

  /** Takes back the last move. */
  undo(): void {
    const { board } = this;
    if (board.length > 0) this.#takeBackTo(board.stepsAt(board.length - 1));
  }

  restart(): void {
    this.#takeBackTo(0);
  }

  /** Takes the bound of an answer for the present board, and its solution if that is shorter. */
  addAnswer({ moves, lower_bound = 0 }: SolveRecord): void {
    this.lowerBound = Math.max(this.lowerBound, lower_bound);
    if (moves === undefined) return;
    if (this.solution === undefined || this.count(moves) < this.count(this.solution))
      this.solution = moves;
  }

  #takeBackTo(steps: number): void {
    this.#moveTo(this.#moves.slice(0, steps), inverse(this.#moves.slice(steps)));
  }

  /** One move brings the goal at most one move nearer, so the rest of the bound still holds. */
  #moveTo(moves: string, path: string): void {
    this.#moves = moves;
    this.board = this.#replay();
    this.lowerBound = Math.max(0, this.lowerBound - this.count(path));
    if (this.solution !== undefined) this.solution = joined(inverse(path), this.solution);
  }

  #replay(): Playback {
    const board = new Playback(this.puzzle, this.#moves);
    board.seek(board.length);
    return board;
  }
}

/** The moves that slide the tile of a cell, and those in its way, towards the blank. */
export function slideOfCell(board: Playback, cell: number): string {
  const down = board.row(board.blank) - board.row(cell);
  const right = board.column(board.blank) - board.column(cell);
  if (down !== 0 && right !== 0) return '';
  const letter = down > 0 ? 'D' : down < 0 ? 'U' : right > 0 ? 'R' : 'L';
  const steps = Math.abs(down + right);
  for (let step = 0; step < steps; ++step) {
    const moved = cell + step * (Math.sign(down) * board.width + Math.sign(right));
    if (board.locked[board.tiles[moved]]) return '';
  }
  return letter.repeat(steps);
}

/** The cell whose tile makes these steps in one direction, which may be off the board. */
export function cellOfSlide(board: Playback, letters: string): number {
  return board.blank + board.offsets[letters.charCodeAt(0)] * letters.length;
}

/** Names a slide by the tile that is pushed, as in "12 left". */
export function slideWords(board: Playback, letters: string): string {
  return `${board.numberIn(cellOfSlide(board, letters))} ${DIRECTION_NAMES[letters[0]]}`;
}

/** With identical tiles, a tile's number does not name a move. */
export function notationFor({ numbers }: Playback): 'tile' | 'numbers' {
  return new Set(numbers).size < numbers.length ? 'tile' : 'numbers';
}

/** Whether a tile can go that way. */
export function canSlide(board: Playback, direction: Direction): boolean {
  const cell = cellOfSlide(board, direction);
  return cell >= 0 && cell < board.tiles.length && slideOfCell(board, cell) === direction;
}
