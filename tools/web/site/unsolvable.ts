// Says why a board cannot be solved, and what would make it solvable.
import { boardText, type Game, numbersOf } from './game.js';

/** Whether the goal gives each tile one cell, and no tile is locked. Parity alone then decides. */
function isDecidedByParity({ board, puzzle }: Game): boolean {
  return !puzzle.lock && board.home.size === board.tiles.length - 1;
}

/** The fewest exchanges of two cells that turn the board into its goal. */
function swapsToGoal(board: Playback): number {
  const numbers = numbersOf(board);
  let swaps = 0;
  board.goal.forEach((wanted, cell) => {
    if (numbers[cell] === wanted) return;
    numbers[numbers.indexOf(wanted)] = numbers[cell];
    numbers[cell] = wanted;
    ++swaps;
  });
  return swaps;
}

export function unsolvableText(game: Game): Child {
  const heading = el('strong', { class: 'unsolvable' }, 'This board cannot be solved. ');
  const { board, puzzle } = game;
  if (!isDecidedByParity(game)) {
    const why = puzzle.reason?.includes('locked')
      ? 'Every way to the goal would move a locked tile.'
      : 'Sliding reaches only some arrangements of the tiles, and none of those meets this goal.';
    return [heading, why];
  }
  const home = board.goal.indexOf(0);
  const steps =
    Math.abs(board.row(home) - board.row(board.blank)) +
    Math.abs(board.column(home) - board.column(board.blank));
  const parity = (count: number): string => `${count} (${count % 2 === 0 ? 'even' : 'odd'})`;
  return [
    heading,
    'Each move swaps the blank with a tile, and takes the blank one step. So the swaps that would ' +
      'sort the board, and the steps from the blank to its goal cell, must be both even or both ' +
      `odd. Here the swaps are ${parity(swapsToGoal(board))} and the steps are ${parity(steps)}.`,
  ];
}

/** The changes that would make the board solvable. */
export function repairsFor(game: Game): { label: string; board: string; goal: string }[] {
  if (!isDecidedByParity(game)) return [];
  // Exchanging any two tiles changes the parity.
  const numbers = numbersOf(game.board);
  const [high, low] = [...numbers].sort((first, second) => second - first);
  const swapped = numbers.map((number) => (number === high ? low : number === low ? high : number));
  const repairs = [
    {
      label: `Swap ${low} and ${high} to make it solvable`,
      board: boardText(swapped, game.board.width),
      goal: game.puzzle.goal,
    },
  ];
  // The engine's reason ends with a standard goal that the board reaches, if there is one.
  const goal = /--goal (\S+)$/.exec(game.puzzle.reason ?? '')?.[1];
  if (goal)
    repairs.push({ label: `Use the goal “${goal.replace('-', ' ')}”`, board: game.text, goal });
  return repairs;
}
