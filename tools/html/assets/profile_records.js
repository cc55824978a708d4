// The records of the profile page, and the names of their configurations. docs/profile.md describes
// the fields, and tools/profile/report.cpp writes the data.
'use strict';

/** @typedef {{algorithm: string, heuristic: string, settings: string}} Configured */
/**
 * @typedef {Configured & {threads: number, boards: number, solved: number, limited: number,
 *     reason: string | null, search_seconds: number, expanded_per_second: number | null,
 *     base_threads: number, speedup: number | null, efficiency: number | null,
 *     throughput_gain: number | null, move_pruning: string, automaton_depth: number | null,
 *     reflections: boolean, ordering: boolean, direction: string, too_short: boolean}} RunRecord
 */
/**
 * @typedef {object} RecordKinds
 * @property {RunRecord} run
 * @property {Configured & {iteration: number, completed: number, mean_expanded: number | null,
 *     growth: number | null}} iteration
 * @property {Configured & {depth: number | null, solved: number, limited: number,
 *     mean_expanded: number | null}} depth
 * @property {{heuristic: string, boards: number, value: number}} value
 * @property {{heuristic: string, boards: number, error: number}} error
 */
/** @typedef {{title: string, legend: string, numeric: boolean[], rows: string[][]}} ProfileTable */
/**
 * @typedef {object} ProfileData
 * @property {string[]} preamble
 * @property {string} [warning]
 * @property {number} min_scaling_seconds A shorter run is `too_short` to show a speed-up.
 * @property {{record: string}[]} records
 * @property {ProfileTable[]} tables
 */

const PROFILE = /** @type {ProfileData} */ (DATA);

/**
 * @template {keyof RecordKinds} Kind
 * @param {Kind} kind
 */
function ofKind(kind) {
  /** @type {unknown[]} */
  const records = PROFILE.records.filter(({ record }) => record === kind);
  return /** @type {RecordKinds[Kind][]} */ (records);
}

/** @type {<T>(values: T[]) => T[]} */
const distinct = (values) => [...new Set(values)];
const TECHNIQUE_SWITCHES = / (move-pruning=\S+|direction=\S+|no-reflections|no-ordering)/g;
/** @param {Configured} record */
const method = (record) =>
  `${record.algorithm} ${record.settings}`.replace(TECHNIQUE_SWITCHES, '').trim();
/** @param {RunRecord} run */
const pruning = ({ move_pruning: kind, automaton_depth: depth }) =>
  depth ? `${kind}(${depth})` : kind;
/** @param {Configured} record */
const namedPruning = (record) => record.settings.match(/move-pruning=(\S+)/)?.[1] ?? 'auto';

const RUNS = ofKind('run');
const COMPARES_PRUNING = distinct(RUNS.map(namedPruning)).length > 1;
/** @param {Configured} record */
const configuration = (record) =>
  `${method(record)}, ${record.heuristic}${COMPARES_PRUNING ? `, ${namedPruning(record)}` : ''}`;
const CONFIGURATIONS = distinct(RUNS.map(configuration));
const HEURISTICS = distinct(RUNS.map((run) => run.heuristic));
const THREADS = distinct(RUNS.map((run) => run.threads));
const LIMITED = RUNS.filter((run) => run.limited > 0);
