// loyd for browsers and Node. docs/javascript.md is its manual.
import {
  describeCommand,
  givenOptions,
  scrambleCommand,
  solveCommand,
  verifyCommand,
} from './commands.js';
import { LoydError } from './error.js';
import type { Command } from './messages.js';
import type {
  NamesPuzzle,
  DescribeOptions,
  Moves,
  Problem,
  PuzzleRequest,
  ScrambleOptions,
  SolveOptions,
  SolverOptions,
  VerifyOptions,
} from './options.js';
import type {
  DescribeRecord,
  PuzzleScrambleRecord,
  PuzzleSolveRecord,
  PuzzleVerifyRecord,
  ScrambleRecord,
  SolveRecord,
  VerifyRecord,
} from './records.js';
import { type Listeners, WorkerQueue } from './worker_queue.js';

export * from './error.js';
export type * from './options.js';
export type * from './records.js';

const MEBIBYTE = 2 ** 20;

/** Runs calls one at a time in a worker of its own, and keeps its tables from one to the next. */
export class Solver {
  readonly #queue: WorkerQueue;

  constructor(options?: SolverOptions) {
    const { memory_limit = 256 * MEBIBYTE, ...others } = givenOptions(options);
    for (const name of Object.keys(others))
      throw new LoydError('input', `there is no option ${name}`);
    if (!(memory_limit >= 32 * MEBIBYTE && memory_limit <= 2048 * MEBIBYTE)) {
      throw new LoydError('input', 'memory_limit must be a number of bytes from 32 MiB to 2 GiB');
    }
    this.#queue = new WorkerQueue(memory_limit);
  }

  /** Finds a shortest solution. A limit, or a problem that is malformed, gives a `status`. */
  solve(
    problem: Problem,
    options: SolveOptions<PuzzleSolveRecord> & NamesPuzzle,
  ): Promise<PuzzleSolveRecord>;
  solve(
    problem: PuzzleRequest,
    options?: SolveOptions<PuzzleSolveRecord>,
  ): Promise<PuzzleSolveRecord>;
  solve(problem: Problem, options?: SolveOptions): Promise<SolveRecord>;
  async solve(problem: Problem, given?: SolveOptions<never>): Promise<unknown> {
    const options = givenOptions(given);
    return this.#oneRecord(solveCommand(problem, options), options);
  }

  /** Makes a random solvable board or position, or a list of `count` of them. */
  scramble(
    options: ScrambleOptions & NamesPuzzle & { count: number },
  ): Promise<PuzzleScrambleRecord[]>;
  scramble(options: ScrambleOptions & NamesPuzzle): Promise<PuzzleScrambleRecord>;
  scramble(options: ScrambleOptions & { count: number }): Promise<ScrambleRecord[]>;
  scramble(options?: ScrambleOptions): Promise<ScrambleRecord>;
  async scramble(given?: ScrambleOptions): Promise<unknown> {
    const options = givenOptions(given);
    const command = scrambleCommand(options);
    return options.count === undefined
      ? this.#oneRecord(command, options)
      : this.#queue.run(command, options);
  }

  /** Replays moves, and compares them with the optimum. */
  verify(
    problem: Problem,
    moves: Moves,
    options: VerifyOptions & NamesPuzzle,
  ): Promise<PuzzleVerifyRecord>;
  verify(
    problem: PuzzleRequest,
    moves: Moves,
    options?: VerifyOptions,
  ): Promise<PuzzleVerifyRecord>;
  verify(problem: Problem, moves: Moves, options?: VerifyOptions): Promise<VerifyRecord>;
  async verify(problem: Problem, moves: Moves, given?: VerifyOptions): Promise<unknown> {
    const options = givenOptions(given);
    return this.#oneRecord(verifyCommand(problem, moves, options), options);
  }

  /** Reads a board as a person wrote it, and says whether it is solvable. It runs no search. */
  describe(board: Problem, options?: DescribeOptions): Promise<DescribeRecord>;
  async describe(board: Problem, given?: DescribeOptions): Promise<unknown> {
    const options = givenOptions(given);
    return this.#oneRecord(describeCommand(board, options), options);
  }

  /** The bytes that the engine held when the last call ended. */
  get memory_bytes(): number {
    return this.#queue.memoryBytes;
  }

  /** Rejects the calls that have not ended, and frees the memory. A later call starts afresh. */
  close(): void {
    this.#queue.close();
  }

  async #oneRecord(command: Command, listeners: Listeners): Promise<unknown> {
    const records = await this.#queue.run(command, listeners, 1);
    return records[0];
  }
}

// These functions share one solver.
const shared = new Solver();
export const solve: Solver['solve'] = shared.solve.bind(shared);
export const scramble: Solver['scramble'] = shared.scramble.bind(shared);
export const verify: Solver['verify'] = shared.verify.bind(shared);
export const describe: Solver['describe'] = shared.describe.bind(shared);
