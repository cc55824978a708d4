// What the module's functions take. An option has the name of the command line's option, with `_`
// for `-`.
import type { Progress, SolveRecord } from './records.js';

/** A board as text, as its rows, or as its tiles in reading order. The blank is 0. */
export type Board = string | ArrayLike<number> | readonly (readonly number[])[];

/** A goal's name, such as `blank-first` or `fringe`, or a board in which `*` is any tile. */
export type Goal = Board | readonly (number | '*')[] | readonly (readonly (number | '*')[])[];

/** An object of the JSON input, such as a record. It has a `board`, or else a `start`. */
export interface JsonRequest {
  board?: Board;
  start?: string | readonly number[];
  id?: string;
  size?: string;
  goal?: Goal;
  lock?: string | readonly number[];
  metric?: Metric;
  puzzle?: string;
  generators?: readonly string[];
  time_limit?: number;
  node_limit?: number;
  fast?: boolean;
  known_tiles?: readonly number[];
}

/** A request for a twisty puzzle or a rule set. */
export type PuzzleRequest = JsonRequest & { start: unknown; puzzle: string };

/** A board, a twisty puzzle's scramble, a rule set's state, or a request that holds one of them. */
export type Problem = Board | JsonRequest;

export type Notation = 'tile' | 'blank' | 'numbers';
export type Metric = 'stm' | 'mtm' | 'htm' | 'qtm';

export interface CallOptions {
  /** Stops the call, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  on_progress?: (progress: Progress) => void;
  /** Receives the remarks that the command line writes to standard error. */
  on_note?: (note: string) => void;
}

export interface BoardOptions extends CallOptions {
  /** The width and the height, as in `4x4`. */
  size?: string;
  goal?: Goal;
  /** The tiles that may not move. */
  lock?: string | readonly number[];
  metric?: Metric;
  /** How moves are written. On the command line, this is `--moves`. */
  notation?: Notation;
}

export interface SearchOptions extends BoardOptions {
  /** A built-in twisty puzzle or rule set, such as `cube3` or `pancake:10`. */
  puzzle?: string;
  /** The text of a puzzle's definition, in the format of twsearch, ksolve or PSVN. */
  definition?: string;
  generators?: string | readonly string[];
  /** In seconds. */
  time_limit?: number;
  node_limit?: number;
  seed?: number;
}

export interface SolveOptions<Result = SolveRecord> extends SearchOptions {
  id?: string;
  algorithm?: string;
  heuristic?: string | readonly string[];
  /** Gives the best solution that the time limit allows (1 s, unless set), proved or not. */
  fast?: boolean;
  /** With `fast`, it receives each solution that is shorter than the last. */
  on_solution?: (record: Result) => void;
  /** A solution to beat, in the form of a record's `tiles`. */
  known_tiles?: readonly number[];
  prove_at_least?: number;
  count?: boolean;
  all?: boolean;
  max_solutions?: number;
  deterministic?: boolean;
  run_length?: boolean;
  direction?: 'auto' | 'forward' | 'backward';
  move_pruning?: 'auto' | 'none' | 'inverse' | 'automaton';
  reflections?: boolean;
  ordering?: boolean;
  weight?: number;
  max_nodes?: number;
  width?: number;
  queue?: 'auto' | 'heap' | 'buckets';
  tree?: boolean;
  reopen?: boolean;
  pathmax?: boolean;
  /** Gives each expansion to `on_note`, as a line of JSON. */
  trace?: boolean;
}

export interface ScrambleOptions extends SearchOptions {
  /** With a count, the result is a list. */
  count?: number;
  /** The exact length of each optimal solution. */
  distance?: number;
  /** For a defined puzzle, the number of random moves that make each position. */
  walk?: number;
  /** Plays these moves from the goal, or from the board or state `from`. */
  apply?: Moves;
  from?: Problem;
}

/** Moves as text, or as a record's `tiles` or `path`. */
export type Moves = string | readonly (number | string)[];

export interface VerifyOptions extends SearchOptions {
  /** Compares each phase and each move with the best. */
  analyze?: boolean;
  phases?: string | readonly string[];
}

export interface DescribeOptions extends BoardOptions {
  /** Moves to replay on the board. */
  apply?: Moves;
}

/** Options that name a twisty puzzle or a rule set. */
export type NamesPuzzle = { puzzle: string } | { definition: string };

export interface SolverOptions {
  /** The most memory that the engine may take, in bytes. It is 256 MiB, unless set. */
  memory_limit?: number;
}
