// Turns a call into a command of the command line, whose parser then checks the options.
import { LoydError } from './error.js';
import type { Command } from './messages.js';
import type * as Options from './options.js';

type AnyOptions = Omit<Options.SolveOptions<never>, 'count'> &
  Omit<Options.ScrambleOptions, 'count'> &
  Options.VerifyOptions & { count?: boolean | number };

/** The options that the command line switches off with `--no-`. */
const ON_BY_DEFAULT = ['reflections', 'ordering', 'reopen', 'pathmax'];
/** The other options that are true or false. */
const OFF_BY_DEFAULT = 'fast count all deterministic run_length tree trace analyze'.split(' ');
/** The options that the command line repeats for each item of a list. */
const REPEATED = ['heuristic', 'generators', 'phases'];
/** The options that are for the caller's side. */
const NOT_SENT = ['signal', 'on_progress', 'on_note', 'on_solution'];
/** The command line's options for threads, files and terminals, and its name for `notation`. */
const UNAVAILABLE = (
  'threads table_dir memory_limit checkpoint checkpoint_interval html show json quiet progress ' +
  'help moves'
).split(' ');

/** Records give this file's name as their `puzzle`. */
const DEFINITION_FILE = 'definition';

/** The options that have a value. Null, undefined and an infinite limit count as absent. */
export function givenOptions<Given extends object>(options: Given | undefined): Partial<Given> {
  if (typeof (options ?? {}) !== 'object' || Array.isArray(options)) {
    throw new LoydError('input', "the options must be an object, such as { size: '3x3' }");
  }
  const entries = Object.entries(options ?? {}).filter(
    ([name, value]) =>
      (value ?? null) !== null && !(/^(time|node)_limit$/.test(name) && value === Infinity),
  );
  for (const [name, value] of entries) {
    if (name === 'signal') {
      if (value instanceof AbortSignal) continue;
      throw new LoydError('input', 'signal must be an AbortSignal');
    }
    if (NOT_SENT.includes(name) && typeof value !== 'function') {
      throw new LoydError('input', `${name} must be a function`);
    }
  }
  return Object.fromEntries(entries) as Partial<Given>;
}

/** A typed array is written as a list. */
function toJson(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) =>
    ArrayBuffer.isView(item) ? Array.from(item as Uint8Array) : item,
  );
}

function flags(name: string, value: unknown): string[] {
  if (value === undefined || NOT_SENT.includes(name)) return [];
  if (UNAVAILABLE.includes(name) || !/^[a-z_]+$/.test(name)) {
    throw new LoydError('input', `there is no option ${name}`);
  }
  const flag = name === 'notation' ? 'moves' : name.replaceAll('_', '-');
  if (typeof value === 'boolean') {
    if (ON_BY_DEFAULT.includes(name)) return value ? [] : [`--no-${flag}`];
    if (OFF_BY_DEFAULT.includes(name)) return value ? [`--${flag}`] : [];
    throw new LoydError('input', `there is no option ${name} that is true or false`);
  }
  if (Array.isArray(value) && REPEATED.includes(name)) {
    return value.flatMap((item) => flags(name, item));
  }
  const text = typeof value === 'object' ? toJson(value) : String(value);
  if (text === '') throw new LoydError('input', `${name} is empty`);
  return [`--${flag}=${text}`];
}

/**
 * The input file for a problem. A board's text is the file itself, so it may have any form that the
 * command line reads. Anything else, and a text that has further `fields`, is a JSON request.
 */
function inputText(problem: Options.Problem, hasPuzzle: boolean, fields: object = {}): string {
  const added = givenOptions(fields);
  if (typeof problem === 'string' && !hasPuzzle && Object.keys(added).length === 0) return problem;
  const isRequest =
    typeof problem === 'object' && !Array.isArray(problem) && !ArrayBuffer.isView(problem);
  const request = isRequest ? problem : { [hasPuzzle ? 'start' : 'board']: problem };
  return toJson({ ...request, ...added });
}

function movesText(moves: Options.Moves): string {
  if (typeof moves === 'string') return moves;
  if (Array.isArray(moves)) return moves.join(' ');
  throw new LoydError('input', 'the moves must be a string or a list');
}

/** A record of a built-in puzzle names the puzzle, its metric and its generators. */
function withPuzzleOf(problem: Options.Problem, options: AnyOptions): AnyOptions {
  if (typeof problem !== 'object' || problem === null || !('start' in problem)) return options;
  const { puzzle, metric, generators } = problem as Options.JsonRequest;
  if (options.definition !== undefined) return { metric, generators, ...options };
  if (puzzle === DEFINITION_FILE && options.puzzle === undefined) {
    throw new LoydError(
      'input',
      'this record is of a definition; give that as the option definition',
    );
  }
  return { puzzle, metric, generators, ...options };
}

function hasPuzzle({ puzzle, definition }: AnyOptions): boolean {
  return (puzzle ?? definition) !== undefined;
}

/**
 * Users' texts are passed in files, so that none can be taken for an option or a file's name.
 * `inputs` are the files that the command takes as its positional arguments.
 */
function command(name: string, inputs: Record<string, string>, options: AnyOptions): Command {
  const { definition, apply, from, ...rest } = options;
  const files = { ...inputs };
  const words = [name, '--json', ...Object.entries(rest).flatMap((entry) => flags(...entry))];
  const addFile = (flag: string, file: string, text: string): void => {
    files[file] = text;
    words.push(`--${flag}=${file}`);
  };
  if (definition !== undefined) {
    if (rest.puzzle !== undefined)
      throw new LoydError('input', 'give puzzle or definition, not both');
    addFile('puzzle', DEFINITION_FILE, String(definition));
  }
  if (apply !== undefined) addFile('apply', 'apply', movesText(apply));
  if (from !== undefined) addFile('from', 'from', inputText(from, hasPuzzle(options)));
  return {
    arguments: [...words, ...Object.keys(inputs)],
    files,
    reportsSolutions: options.on_solution !== undefined,
  };
}

export function solveCommand(problem: Options.Problem, given: AnyOptions): Command {
  const { id, known_tiles, ...options } = withPuzzleOf(problem, given);
  const text = inputText(problem, hasPuzzle(options), { id, known_tiles });
  return command('solve', { problem: text }, options);
}

export function scrambleCommand(options: AnyOptions): Command {
  return command('scramble', {}, options);
}

export function verifyCommand(
  problem: Options.Problem,
  moves: Options.Moves,
  given: AnyOptions,
): Command {
  const notation = (problem as { notation?: Options.Notation } | null)?.notation;
  const options = { notation, ...withPuzzleOf(problem, given) };
  const text = inputText(problem, hasPuzzle(options));
  return command('verify', { problem: text, moves: movesText(moves) }, options);
}

export function describeCommand(board: Options.Problem, options: AnyOptions): Command {
  return command('describe', { board: inputText(board, false) }, options);
}

/** Gives the options in a message of the command line the names that they have here. */
export function withOptionNames(message: string): string {
  return message
    .replace(/^loyd: /, '')
    .replace(/^The following arguments? (?:was|were) not expected:/, 'there is no option')
    .replace(/; see --help$/, '')
    .replace(/(?<=^|[ (])--([a-z-]+)(=\S*)?/g, (_, flag: string) =>
      flag === 'moves' ? 'notation' : flag.replaceAll('-', '_'),
    );
}
