// The charts of the profile page. Each function gives a configuration for Chart.js, or null if the
// profile has nothing to draw in it.
'use strict';

/**
 * @typedef {import('chart.js').ChartConfiguration<'bar' | 'line', unknown[], string | string[]>}
 *     Figure
 */
/**
 * @typedef {import('chart.js').ScaleOptions<'linear'> | import('chart.js').ScaleOptions<'category'>
 *     | import('chart.js').ScaleOptions<'logarithmic'>} Axis
 */
/** @typedef {{x: number, y: number, limited?: boolean, remark?: string}} ChartPoint */
/** @typedef {import('chart.js').ChartDataset<'line', ChartPoint[]>} Line */

/** @type {(name: string, most: number) => string} */
const shortened = (name, most) => (name.length > most ? `${name.slice(0, most - 1)}…` : name);
const compact = new Intl.NumberFormat('en-US', {
  notation: 'compact',
  maximumSignificantDigits: 3,
});

const seriesColour = (/** @type {number} */ index) => colour(`series-${(index % 8) + 1}`);

/**
 * @param {string} text
 * @param {Axis} more
 */
function axis(text, more = {}) {
  const common = {
    type: 'linear',
    title: { display: true, text },
    grid: { color: colour('line') },
  };
  return /** @type {Axis} */ ({ ...common, ...more });
}

const WHOLE_TICKS = { precision: 0, maxRotation: 0 };
/** @type {(text: string, more?: Axis) => Axis} */
const wholeAxis = (text, more) => axis(text, { ticks: WHOLE_TICKS, ...more });

/**
 * From one power of ten to another, with a line at each.
 * @param {string} text
 * @param {{data: {y: number}[]}[]} datasets
 */
function logAxis(text, datasets) {
  const powers = datasets.flatMap(({ data }) => data.map(({ y }) => Math.log10(y)));
  const least = Math.floor(Math.min(...powers));
  const most = Math.max(least + 1, Math.ceil(Math.max(...powers)));
  return axis(text, {
    type: 'logarithmic',
    min: 10 ** least,
    max: 10 ** most,
    afterBuildTicks: (scale) => {
      scale.ticks = Array.from({ length: most - least + 1 }, (_, i) => ({
        value: 10 ** (least + i),
      }));
    },
    ticks: { callback: (value) => compact.format(Number(value)) },
  });
}

/**
 * A line for each configuration that has points. A point that is `limited` is a cross.
 * @template {Configured} Row
 * @param {Row[]} records
 * @param {(record: Row) => ChartPoint} pointOf
 * @returns {Line[]}
 */
function lines(records, pointOf) {
  return CONFIGURATIONS.map((name, index) => {
    const data = records.filter((record) => configuration(record) === name).map(pointOf);
    return {
      label: shortened(name, 40),
      data,
      clip: /** @type {const} */ (false),
      borderColor: seriesColour(index),
      backgroundColor: seriesColour(index),
      borderWidth: 2,
      borderDash: [[], [8, 3], [2, 3]][Math.floor(index / 8) % 3],
      pointStyle: data.map(({ limited }) => (limited ? 'crossRot' : 'circle')),
      pointRadius: data.map(({ limited }) => (limited ? 8 : 3)),
      pointHitRadius: 10,
    };
  }).filter(({ data }) => data.length > 0);
}

/**
 * @param {Line[]} datasets
 * @param {Axis} x
 * @param {Axis} y
 * @returns {Figure | null}
 */
function lineChart(datasets, x, y) {
  if (datasets.length === 0) return null;
  return {
    type: 'line',
    data: { datasets },
    options: {
      scales: { x, y },
      plugins: {
        tooltip: {
          callbacks: {
            title: ([item]) => `${x.title?.text}: ${item.parsed.x}`,
            label: ({ datasetIndex, dataIndex }) => {
              const { label, data } = datasets[datasetIndex];
              return `${label}: ${grouped(data[dataIndex].y, 2)}${data[dataIndex].remark ?? ''}`;
            },
          },
        },
      },
    },
  };
}

/**
 * The move pruning, and the other techniques that a run used.
 * @param {RunRecord} run
 */
function techniqueLines(run) {
  const others = [run.reflections && 'reflections', run.ordering && 'ordering'].filter(
    (name) => name !== false,
  );
  if (run.direction !== 'forward') others.push(run.direction);
  return [`pruning: ${pruning(run)}`, others.join(', ')].filter((line) => line !== '');
}

/**
 * Says how many boards a configuration solved, if any of its runs hit a limit.
 * @param {RunRecord[]} runs
 */
function solvedLine(runs) {
  if (runs.every((run) => run.limited === 0)) return [];
  const solved = runs.map((run) => run.solved);
  const range = distinct([Math.min(...solved), Math.max(...solved)]).map((count) => grouped(count));
  return [`solved ${range.join('–')} of ${grouped(runs[0].boards)}`];
}

/**
 * A bar for each run, as long as its `field`. `format` writes a value.
 * @param {'solved' | 'search_seconds' | 'expanded_per_second'} field
 * @param {Axis} x
 * @param {(value: number) => string} format
 * @returns {Figure | null}
 */
function barChart(field, x, format) {
  const runsOf = (/** @type {string} */ name) => RUNS.filter((run) => configuration(run) === name);
  const labels = CONFIGURATIONS.map(runsOf).map((runs) => [
    shortened(method(runs[0]), 20),
    shortened(runs[0].heuristic, 20),
    ...techniqueLines(runs[0]),
    ...solvedLine(runs),
  ]);
  const datasets = THREADS.map((threads, index) => {
    const runs = CONFIGURATIONS.map((name) => runsOf(name).find((run) => run.threads === threads));
    const isHollow = (/** @type {RunRecord | undefined} */ run) =>
      field !== 'solved' && run?.limited;
    return {
      label: threads === 1 ? '1 thread' : `${threads} threads`,
      backgroundColor: runs.map((run) => (isHollow(run) ? 'transparent' : seriesColour(index))),
      borderColor: seriesColour(index),
      borderWidth: 2,
      borderSkipped: /** @type {const} */ (false),
      maxBarThickness: 36,
      minBarLength: 2,
      data: runs.map((run) => run?.[field]),
    };
  });
  x.ticks = {
    ...x.ticks,
    callback: (/** @type {number | string} */ value) => format(Number(value)),
    maxRotation: 0,
  };
  const y = { grid: { display: false }, ticks: { autoSkip: false } };
  return RUNS.length === 0
    ? null
    : {
        type: 'bar',
        data: { labels, datasets },
        options: {
          indexAxis: 'y',
          scales: { x, y },
          plugins: {
            tooltip: {
              callbacks: {
                label: ({ dataset, raw }) => `${dataset.label}: ${format(Number(raw))}`,
              },
            },
          },
        },
      };
}

/** @param {number} seconds */
function duration(seconds) {
  const digits = (/** @type {number} */ value) =>
    value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
  return seconds > 0 && seconds < 1 ? `${digits(seconds * 1000)} ms` : `${digits(seconds)} s`;
}

/** The scale is logarithmic if a linear one would hide the quickest run. */
function timeChart() {
  const times = RUNS.map((run) => run.search_seconds).filter((seconds) => seconds > 0);
  const points = [{ data: times.map((y) => ({ y })) }];
  const x =
    Math.max(...times) > 100 * Math.min(...times)
      ? logAxis('Time (logarithmic)', points)
      : axis('Time');
  return barChart('search_seconds', x, duration);
}

function solvedChart() {
  const boards = Math.max(...RUNS.map((run) => run.boards));
  return barChart('solved', wholeAxis('Boards solved', { min: 0, max: boards }), grouped);
}

function throughputChart() {
  return barChart('expanded_per_second', axis('Nodes expanded a second'), compact.format);
}

function scalingChart() {
  const runs = RUNS.filter((run) => !run.too_short);
  if (runs.every((run) => run.threads === run.base_threads)) return null;
  const datasets = lines(runs, (run) =>
    run.speedup === null
      ? { x: run.threads, y: run.throughput_gain ?? NaN, limited: true, remark: ' in throughput' }
      : {
          x: run.threads,
          y: run.speedup,
          remark: `, efficiency ${grouped(100 * (run.efficiency ?? 0))}%`,
        },
  );
  datasets.push({
    label: 'ideal',
    data: THREADS.map((x) => ({ x, y: x / THREADS[0] })),
    pointRadius: 0,
    borderColor: colour('muted'),
    backgroundColor: 'transparent',
    borderWidth: 1,
    borderDash: [4, 4],
  });
  return lineChart(
    datasets,
    wholeAxis('Threads', { min: THREADS[0], max: THREADS.at(-1) }),
    axis(`Speed-up over ${THREADS[0]}`, { beginAtZero: true }),
  );
}

function growthChart() {
  const iterations = ofKind('iteration').filter((row) => row.mean_expanded);
  const datasets = lines(iterations, (row) => ({
    x: row.iteration,
    y: present(row.mean_expanded),
    remark: ` (boards: ${row.completed}${row.growth ? `; growth ${grouped(row.growth, 2)}` : ''})`,
  }));
  return lineChart(datasets, wholeAxis('Iteration'), logAxis('Mean nodes expanded', datasets));
}

function depthChart() {
  const depths = ofKind('depth').filter((row) => row.depth !== null && row.mean_expanded);
  const datasets = lines(depths, (row) => ({
    x: present(row.depth),
    y: present(row.mean_expanded),
    limited: row.limited > 0,
    remark: ` (solved: ${row.solved} of ${row.solved + row.limited})`,
  }));
  return lineChart(datasets, wholeAxis('True distance'), logAxis('Mean nodes expanded', datasets));
}

/**
 * @param {'value' | 'error'} kind
 * @param {string} title
 * @returns {Figure | null}
 */
function histogramChart(kind, title) {
  const rows = ofKind(kind).map((row) => ({ ...row, x: 'value' in row ? row.value : row.error }));
  if (rows.length === 0) return null;
  const least = Math.min(...rows.map((row) => row.x));
  const most = Math.max(...rows.map((row) => row.x));
  const datasets = HEURISTICS.map((name, index) => ({
    label: shortened(name, 40),
    backgroundColor: seriesColour(index),
    categoryPercentage: 0.85,
    barPercentage: 1,
    maxBarThickness: 36,
    data: rows
      .filter((row) => row.heuristic === name)
      .map((row) => ({ x: `${row.x}`, y: row.boards })),
  })).filter(({ data }) => data.length > 0);
  const labels = Array.from({ length: most - least + 1 }, (_, i) => `${least + i}`);
  const x = axis(title, {
    type: 'category',
    grid: { display: false },
    ticks: { maxRotation: 0, autoSkipPadding: 12 },
  });
  return {
    type: 'bar',
    data: { labels, datasets },
    options: { scales: { x, y: wholeAxis('Boards') } },
  };
}
