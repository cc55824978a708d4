// Asks the engine for ever better solutions of a game.
import type { SolveOptions, Solver } from '../loyd/index.js';
import type { Game } from './game.js';

/** A hint waits only briefly for a proof. `longest` goes on until it has a proof or is stopped. */
export type Effort = 'hint' | 'usual' | 'longest';

/** On up to this many cells, a proof is always within reach. */
const MOST_CELLS_OF_QUICK_PROOF = 16;

/** The searches to run in turn. The first one gives an answer at once. */
function rounds(cells: number, effort: Effort): SolveOptions[] {
  const proof = {};
  if (cells <= MOST_CELLS_OF_QUICK_PROOF) {
    return [{ fast: true, node_limit: 10_000 }, effort === 'hint' ? { time_limit: 2 } : proof];
  }
  const fast = (time_limit: number): SolveOptions => ({ fast: true, time_limit });
  return { hint: [fast(0.5)], usual: [fast(0.5), fast(5)], longest: [fast(30), proof] }[effort];
}

/** Improves `game.solution` and its bound, and calls `onAnswer` after each answer. */
export async function search(
  solver: Solver,
  game: Game,
  effort: Effort,
  options: SolveOptions,
  onAnswer?: () => void,
): Promise<void> {
  const offer: SolveOptions['on_solution'] = (record) => {
    game.addAnswer(record);
    onAnswer?.();
  };
  for (const round of rounds(game.board.tiles.length, effort)) {
    if (game.isProved) return;
    const record = await solver.solve(game.text, {
      ...game.options,
      ...round,
      ...options,
      on_solution: offer,
    });
    options.signal?.throwIfAborted();
    // The multi-tile metric has no search for a proof on a large board.
    if (record.status === 'invalid' && game.solution === undefined) throw new Error(record.error);
    offer(record);
  }
}
