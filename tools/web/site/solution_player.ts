// Plays a solution on the board.
import type { BoardView } from './board_view.js';
import { announce, element } from './dom.js';
import { notationFor, slideWords } from './game.js';

/** Until the user chooses a speed, a solution plays in at most this many seconds. */
const PLAY_SECONDS = 30;

export class SolutionPlayer {
  #board?: Playback;
  #words: string[] = [];
  readonly #transport: Transport;

  /** `onStep` is called when the user moves through the solution. */
  constructor(view: BoardView, onStep: () => void) {
    const show = (position: number, seconds: number): void => {
      const board = this.#board;
      if (!board) return;
      board.seek(position);
      view.show(board, seconds);
      listMoves(element('move-list'), board, position, notationFor(board), (move) =>
        this.#transport.pauseAt(move),
      );
      if (position === 0) return;
      if (this.#transport.frame === null)
        announce(`Move ${position}: ${this.#words[position - 1]}`);
      onStep();
    };
    this.#transport = new Transport('Move', show, element('solution'));
    fill(element('solution'), this.#transport.element);
  }

  get hasStarted(): boolean {
    return this.#board !== undefined && this.#board.steps > 0;
  }

  open(board: Playback): void {
    this.#board = board;
    this.#words = Array.from({ length: board.length }, (_, index) => {
      board.seek(index);
      return slideWords(board, board.moveTo(index + 1));
    });
    element('move-text').textContent = `Slide ${this.#words.join(', ')}.`;
    element('move-key').textContent =
      notationFor(board) === 'tile'
        ? 'Each letter is the way that a tile slides: Up, Down, Left or Right.'
        : 'Each move is named by the number of the tile that slides.';
    element('solution').hidden = element('solution-moves').hidden = false;
    this.#transport.reset(board.length, PLAY_SECONDS);
  }

  focus(): void {
    this.#transport.play.focus({ preventScroll: true });
  }

  /** Hides the player, and returns the moves that it has played. */
  close(): string {
    const played = this.#board?.letters.slice(0, this.#board.steps) ?? '';
    this.#board = undefined;
    this.#transport.setPlaying(false);
    if (element('solution').contains(document.activeElement))
      element('board').focus({ preventScroll: true });
    element('solution').hidden = element('solution-moves').hidden = true;
    return played;
  }
}
