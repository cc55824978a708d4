// What the module's functions give. These are the records that the command line prints with --json.

/** The fields that say which sliding-tile problem a record is about. */
export interface BoardFields {
  board: string;
  size: string;
  goal: string;
  lock?: number[];
  metric?: 'stm' | 'mtm';
}

/** The same for a twisty puzzle or a rule set. */
export interface PuzzleFields {
  start: string;
  puzzle: string;
  metric?: 'htm' | 'qtm';
  generators?: string[];
}

export interface Progress {
  /** Such as `bound 52` or `table 1 of 2`. */
  task: string;
  /** The completed fraction of the task. */
  share: number;
  expanded: number;
  seconds_left?: number;
}

/** The status says whether there is a solution, which `Solution` describes. */
type Outcome<Solution> =
  | ({ status: 'optimal' | 'feasible'; lower_bound: number } & Solution)
  | ({ status: 'limit' | 'unsolvable' | 'invalid'; lower_bound?: number } & {
      [Field in keyof Solution]?: undefined;
    });

interface SearchFields {
  id: string;
  /** Why the problem is `invalid`. */
  error?: string;
  /** Why there is no solution, or why the work stopped early. */
  reason?: string;
  solutions?: number;
  solutions_at_least?: number;
  algorithm?: string;
  heuristic?: string;
  expanded?: number;
  generated?: number;
  stored?: number;
  stored_bytes?: number;
  threads?: number;
  seconds?: number;
  setup_seconds?: number;
  direction?: 'forward' | 'backward' | 'both';
  move_pruning?: string | null;
  automaton_depth?: number | null;
  reflections?: boolean | null;
  ordering?: boolean | null;
  instance_tables?: boolean | null;
  upper_bounding?: boolean | null;
  iterations?: { bound: number; expanded: number; generated: number }[];
}

/** Only the status `optimal` means that the solution is proved shortest. */
export type SolveRecord = SearchFields &
  Partial<BoardFields> &
  Outcome<{
    length: number;
    moves: string;
    notation: string;
    /** The tile that slides at each step. */
    tiles: number[];
    all_tiles?: number[][];
  }>;

export type PuzzleSolveRecord = SearchFields &
  Partial<PuzzleFields> &
  Outcome<{
    length: number;
    cost: number;
    moves: string;
    /** The name of each move. */
    path: string[];
    all_paths?: string[][];
  }>;

interface ScrambleFields {
  id: string;
  seed?: number;
  distance?: number;
}

export interface ScrambleRecord extends ScrambleFields, BoardFields {}
export interface PuzzleScrambleRecord extends ScrambleFields, PuzzleFields {}

interface VerdictFields {
  /** Whether the moves reach the goal. */
  valid: boolean;
  status: 'optimal' | 'feasible' | 'unfinished' | 'illegal';
  /** The verdict in words. */
  message: string;
  length: number;
  lower_bound?: number;
  optimal_length?: number;
  excess?: number;
}

export interface PhaseRecord {
  name: string;
  board: string;
  goal: string;
  finished: boolean;
  length: number;
  moves: string;
  moved_locked: boolean;
  status: 'optimal' | 'feasible' | 'limit' | 'unsolvable';
  lower_bound?: number;
  best_length?: number;
  best_moves?: string;
  loss?: number;
}

export interface VerifyRecord extends VerdictFields, BoardFields {
  notation: string;
  illegal?: { number: number; move: string; offset: number; reason: string };
  reached?: string;
  solves_as?: string;
  phase_method?: string;
  phases?: PhaseRecord[];
  analysis?: {
    number: number;
    move: string;
    distance?: number;
    wasted?: number;
    best?: string[];
  }[];
  remaining?: number;
  best_next?: string[];
}

export interface PuzzleVerifyRecord extends VerdictFields, PuzzleFields {
  cost: number;
  optimal_cost?: number;
}

export interface DescribeRecord extends BoardFields {
  /** The goal written out, with `*` for any tile. */
  goal_board: string;
  solvable: boolean;
  /** Why the board is not solvable. */
  reason?: string;
  /** The moves of `apply`, with one letter for the direction of the tile at each step. */
  moves: string;
}
