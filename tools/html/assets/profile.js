// The profile page: the table of results, the charts, and the other tables.
'use strict';

const ifLimited = (/** @type {string} */ text) => (LIMITED.length > 0 ? ` ${text}` : '');

const BAR_CHART_REM = Math.max(21, 6 + CONFIGURATIONS.length * Math.max(5, THREADS.length * 0.8));

const TOO_SHORT =
  `Runs of less than ${PROFILE.min_scaling_seconds} s are left out, because their ` +
  'speed-up is noise. Give more boards or harder boards.';

const FIGURES = [
  ...(LIMITED.length > 0
    ? [
        {
          id: 'solved',
          title: 'Boards solved',
          configure: solvedChart,
          rem: BAR_CHART_REM,
          legend: 'The boards that each run solved within the limits.',
          absent: '',
        },
      ]
    : []),
  {
    id: 'time',
    title: 'Time',
    configure: timeChart,
    rem: BAR_CHART_REM,
    legend: `The time to solve all the boards, as the median of the repeats.${ifLimited(
      'A hollow bar is a run that hit a limit, and would need longer.',
    )}`,
    absent: 'No run was finished.',
  },
  {
    id: 'throughput',
    title: 'Throughput',
    configure: throughputChart,
    rem: BAR_CHART_REM,
    legend:
      'This does not rank heuristics: one with slower nodes may still finish first.' +
      ifLimited('A hollow bar is a run that hit a limit.'),
    absent: 'No run was finished.',
  },
  {
    id: 'scaling',
    title: 'Scaling',
    configure: scalingChart,
    legend:
      'The time on the fewest threads over the time on each number.' +
      ifLimited('A cross is a run that hit a limit, and shows its gain in throughput.') +
      (RUNS.some((run) => run.too_short) ? ` ${TOO_SHORT}` : ''),
    absent:
      THREADS.length < 2
        ? 'This needs two thread counts or more, as in --threads 1,2,4.'
        : TOO_SHORT,
  },
  {
    id: 'growth',
    title: 'Growth by iteration',
    configure: growthChart,
    legend: 'Over the boards that completed each iteration. The scale is logarithmic.',
    absent: 'No search completed an iteration. Only idastar and iddfs have them.',
  },
  {
    id: 'depth',
    title: 'Nodes by depth',
    configure: depthChart,
    legend: `Over the boards solved at each distance. The scale is logarithmic.${ifLimited(
      'At a cross, boards that hit a limit are left out, so the mean is too low.',
    )}`,
    absent: 'No board whose distance is known took a search to solve.',
  },
  {
    id: 'values',
    title: 'Heuristic values',
    configure: () => histogramChart('value', 'Estimate'),
    legend: 'What each heuristic says of the boards themselves.',
    absent: 'No heuristic was rated.',
  },
  {
    id: 'errors',
    title: 'Heuristic error',
    configure: () => histogramChart('error', 'True distance less the estimate'),
    legend: 'Nearer 0 is better. Below 0 is an overestimate.',
    absent: 'No heuristic was rated on a board whose distance is known.',
  },
];

/** @param {(typeof FIGURES)[number]} figure */
function figureCard({ id, title, configure, legend, absent, rem }) {
  const drawn = configure() !== null;
  return el(
    'section',
    { class: 'card' },
    el('h2', {}, title),
    el('p', { class: 'muted' }, drawn ? legend : absent),
    drawn &&
      el(
        'div',
        { class: 'plot', style: rem ? `height: ${rem}rem` : '' },
        el('canvas', { id, role: 'img', 'aria-label': `${title}; see the tables` }),
      ),
  );
}

/**
 * @param {ProfileTable} table
 * @param {number} index
 */
function tableCard({ title, legend, numeric, rows: [headings, ...rows] }, index) {
  const open = index === 0 || title === 'Against the baseline';
  return el(
    'section',
    { class: 'card' },
    el(
      'details',
      open ? { open } : {},
      el('summary', {}, el('h2', {}, title)),
      el('p', { class: 'muted' }, legend),
      fittedTable(headings, rows, numeric),
    ),
  );
}

function drawCharts() {
  Object.assign(Chart.defaults, {
    color: colour('ink'),
    animation: false,
    maintainAspectRatio: false,
  });
  Object.assign(Chart.defaults.font, { family: 'system-ui, sans-serif', size: 13 });
  Object.assign(Chart.defaults.plugins.legend, { position: 'bottom', maxHeight: 160 });
  Object.assign(Chart.defaults.plugins.legend.labels, { boxWidth: 12, boxHeight: 12 });
  for (const { id, configure } of FIGURES) {
    const canvas = document.getElementById(id);
    if (!(canvas instanceof HTMLCanvasElement)) continue;
    Chart.getChart(canvas)?.destroy();
    new Chart(canvas, present(configure()));
  }
}

const TABLE_CARDS = PROFILE.tables.map(tableCard);
fill(
  MAIN,
  el(
    'section',
    { class: 'card' },
    el(
      'div',
      {},
      PROFILE.preamble.map((line) => el('p', {}, line)),
    ),
  ),
  LIMITED.length > 0 &&
    el(
      'p',
      { class: 'notice' },
      `${LIMITED.length} of ${RUNS.length} runs hit a limit: ${distinct(
        LIMITED.map((run) => run.reason),
      ).join('; ')}.`,
    ),
  PROFILE.warning && el('p', { class: 'notice' }, PROFILE.warning),
  TABLE_CARDS.slice(0, 1),
  el('div', { class: 'cards' }, FIGURES.map(figureCard)),
  TABLE_CARDS.slice(1),
);
drawCharts();
onThemeChange(drawCharts);
