// The words with which the page states an answer.
import { element } from './dom.js';
import { type Game, slideWords } from './game.js';

export type StatusAction = [label: string, action: () => void];

/** Replaces the status, and the buttons that go with it. */
export function showStatus(text: Child, ...actions: StatusAction[]): void {
  const buttons = element('status-actions');
  if (buttons.contains(document.activeElement)) element('board').focus({ preventScroll: true });
  fill(element('status'), text);
  fill(
    buttons,
    actions.map(([label, onclick]) => el('button', { type: 'button', onclick }, label)),
  );
}

export function playText(game: Game): Child {
  const made = moveCount(game.board.length);
  if (game.isSolved) {
    return game.moves
      ? el('strong', { class: 'proved' }, `Solved in ${made}.`)
      : 'This board is at its goal.';
  }
  return game.moves ? `${made} so far.` : 'Slide the tiles yourself, or press Solve.';
}

export function solutionText(game: Game, isSearching: boolean): Child {
  if (game.solution === undefined)
    return isSearching ? 'Searching…' : 'The search stopped before it found a solution.';
  const length = moveCount(game.count(game.solution));
  if (game.isProved) {
    return [
      el('strong', { class: 'proved' }, `${length}, proved shortest.`),
      ' No solution has fewer.',
    ];
  }
  const heading = isSearching ? `Best so far: ${length}` : `A solution of ${length}`;
  return [
    el('strong', { class: 'unproved' }, `${heading}, not proved shortest.`),
    ` Every solution has at least ${moveCount(game.lowerBound)}.`,
  ];
}

/** `move` is the first move of the game's solution. */
export function hintText(game: Game, move: string): Child {
  const left = moveCount(game.count(present(game.solution)));
  return [
    el('strong', {}, `Slide ${slideWords(game.board, move)}.`),
    game.isProved
      ? ` That is a best move: the goal is exactly ${left} away.`
      : ` That starts a solution of ${left}, which is not proved shortest.`,
  ];
}
