// Gets the page's puzzles from the engine: a random one, or the one that a text describes.
import type { BoardOptions, DescribeOptions, Solver } from '../loyd/index.js';
import { MAX_SIDE } from './board_view.js';
import { errorText } from './dom.js';
import { Game } from './game.js';

/** It rejects with words for the user. */
export async function readGame(
  solver: Solver,
  board: string,
  options: DescribeOptions,
): Promise<Game> {
  const puzzle = await solver.describe(board, options).catch(async (error: unknown) => {
    // This rejects if the board itself is at fault.
    const { size } = await solver.describe(board).catch(() => Promise.reject(error));
    throw new Error(
      `the ${size} board does not fit its goal, locked tiles or moves. ${errorText(error)}`,
    );
  });
  if (puzzle.size.split('x').some((side) => Number(side) > MAX_SIDE)) {
    throw new Error(
      `this board is ${puzzle.size}, and the page shows up to ${MAX_SIDE} tiles a side`,
    );
  }
  return new Game(puzzle);
}

/** A tiny board is often dealt at its goal, and is then dealt again. Some goals allow no other. */
export async function randomGame(
  solver: Solver,
  size: string,
  options: BoardOptions,
): Promise<Game> {
  const MAX_DEALS = 10;
  for (let deals = 1; ; ++deals) {
    const { board } = await solver.scramble({ size, ...options });
    const game = await readGame(solver, board, options);
    if (!game.isSolved || deals === MAX_DEALS) return game;
  }
}
