// Shows the user's moves beside the best, phase by phase.
import type { PhaseRecord, VerifyRecord } from '../loyd/index.js';
import { element, sentence } from './dom.js';
import { type Game, notationFor } from './game.js';

/** The tiles of the earlier phases are locked. The goal of the last of those has them all. */
function withLockedCells(phases: PhaseRecord[], lock: number[] = []): Phase[] {
  return phases.map((phase, index) => {
    const earlier = index > 0 ? readBoard(phases[index - 1].goal).numbers : undefined;
    const locked = Array.from(
      readBoard(phase.board).numbers,
      (number, cell) => number !== 0 && (lock.includes(number) || earlier?.[cell] === number),
    );
    return { ...phase, locked };
  });
}

export class Analysis {
  readonly #element = element('analysis');
  readonly #phases = new PhaseView(this.#element);

  open({ message, metric = 'stm', phases = [], lock }: VerifyRecord, game: Game): void {
    const explanation =
      phases.length === 0
        ? 'This solve has no phases to compare.'
        : 'The best is the fewest moves that finish a phase from where you began it, without ' +
          'moving the earlier phases. Even a shortest solve can show a loss, because it prepares ' +
          'later phases. A ? marks a figure that is not proved. Choose a phase to ' +
          'watch your moves beside the best.';
    const summary = el(
      'section',
      { class: 'card' },
      el('h2', {}, 'Your moves, phase by phase'),
      el('p', {}, game.isSolved ? sentence(message) : 'The board is not solved yet.'),
      this.#phases.table,
      el('p', { class: 'muted' }, explanation),
    );
    fill(this.#element, summary, this.#phases.element);
    this.#element.hidden = false;
    this.#phases.open({
      metric,
      notation: notationFor(game.board),
      phases: withLockedCells(phases, lock),
    });
  }

  /** Scrolls to the analysis, and gives it the focus. */
  reveal(): void {
    this.#element.focus({ preventScroll: true });
    this.#element.scrollIntoView();
  }

  close(): void {
    this.#phases.transport.setPlaying(false);
    this.#element.hidden = true;
  }
}
