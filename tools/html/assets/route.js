// The page of `route --html`.
'use strict';

/**
 * @typedef {{id: string, from: string, to: string, status: string, reason: string,
 *     searches: SearchData[]}} QueryEntry
 */

/** @type {Record<string, string>} */
const ALGORITHMS = {
  astar: 'A*',
  wastar: 'Weighted A*',
  greedy: 'Greedy search',
  ucs: 'Uniform-cost search',
  bfs: 'Breadth-first search',
  dfs: 'Depth-first search',
  iddfs: 'Iterative deepening',
  idastar: 'IDA*',
  smastar: 'SMA*',
  bae: 'BAE*',
  beam: 'Beam search',
};
const MOST_NAMES_LISTED = 40;

const ROUTES = /** @type {Batch<QueryEntry> & {map: PixelMapData | GraphMapData}} */ (DATA);
const map = 'pixels' in ROUTES.map ? new PixelMap(ROUTES.map) : new GraphMap(ROUTES.map);
const heading = el('div', { class: 'row' });
const panels = el('div', { class: 'cards' });
const details = el('div', { class: 'cards' });
/** @type {HTMLElement[]} The table of each view's present expansion. */
let tables = [];
/** @type {SearchView[]} */
let views = [];
/** @type {number | null} */
let frame = null;

function redraw() {
  frame ??= requestAnimationFrame(() => {
    frame = null;
    for (const view of views) view.draw(transport.position);
  });
}

const transport = new Transport('Expansion', (position) => {
  views.forEach(({ search }, index) => fill(tables[index], expansionTable(map, search, position)));
  redraw();
});
transport.assignIds();
const camera = new Camera(map, redraw);

/** @param {Search} search */
function routeInWords({ path, data }) {
  if (map instanceof PixelMap || path.length === 0 || path.length > MOST_NAMES_LISTED) return null;
  const places = path.map(
    (vertex, index) =>
      map.name(vertex) + (index > 0 ? ` (${costText(data.edge_costs[index - 1])})` : ''),
  );
  return el('p', { class: 'muted path' }, places.join(' › '));
}

/** @param {SearchData} search */
function algorithmTitle({ algorithm }) {
  return el('h3', {}, ALGORITHMS[algorithm] ?? algorithm);
}

/** @param {SearchView} view */
function panel({ search: { data }, canvas }) {
  const cost = data.cost === undefined ? '' : `cost ${costText(data.cost)}, `;
  const outcome = el('span', { class: 'outcome' }, `${cost}${grouped(data.expanded)} expanded`);
  return el(
    'section',
    { class: 'card' },
    el('div', { class: 'row' }, algorithmTitle(data), outcome, badge(data.status)),
    canvas,
  );
}

/**
 * What is proved of a search that has no route that is proved shortest.
 * @param {SearchData} search
 */
function boundInWords({ status, lower_bound: bound }) {
  if (status === 'optimal' || bound === undefined) return null;
  const outcome =
    status === 'feasible'
      ? 'A shorter route may exist.'
      : 'The search stopped before it found a route.';
  return el('p', { class: 'bound' }, `${outcome} Every route costs at least ${costText(bound)}.`);
}

/**
 * @param {Search} search
 * @param {HTMLElement} table
 */
function detailsCard(search, table) {
  const { data } = search;
  return el(
    'section',
    { class: 'card' },
    el(
      'div',
      { class: 'row' },
      algorithmTitle(data),
      el('span', { class: 'muted' }, EXPANSION_ORDERS[data.algorithm]),
    ),
    table,
    routeInWords(search),
    boundInWords(data),
    el('p', { class: 'muted' }, `Heuristic: ${data.heuristic}`),
    data.reason ? el('p', { class: 'notice' }, data.reason) : null,
    data.contradicts !== undefined &&
      el(
        'p',
        { class: 'notice' },
        `The least cost is not ${costText(data.contradicts)}, as the file expects.`,
      ),
  );
}

/** @param {QueryEntry} query */
function queryName({ id, from, to }) {
  return from && to ? `${from} to ${to}` : `Query ${id}`;
}

/** @param {QueryEntry} query */
function openQuery(query) {
  const searches = query.searches.map((search) => new Search(search));
  views = searches.map((search) => new SearchView(map, camera, search));
  const refused = searches.length === 0;
  fill(heading, el('h2', {}, queryName(query)), refused ? badge(query.status) : zoomButtons);
  fill(panels, refused ? el('p', { class: 'card' }, query.reason) : views.map(panel));
  panels.style.setProperty('--maps', String(Math.min(views.length, 2)));
  tables = searches.map(() => el('div', { class: 'expansion' }));
  fill(
    details,
    searches.map((search, index) => detailsCard(search, tables[index])),
  );
  controls.hidden = legend.hidden = refused;
  const length = Math.max(0, ...searches.map((search) => search.length));
  transport.reset(length, 10, length);
  if (!refused)
    camera.showMarks(searches.flatMap(({ marks, start, goal }) => [marks, start, goal]));
}

/** What the map is, and what the drawing leaves out. */
function mapInWords() {
  const data = ROUTES.map;
  if ('columns' in data) {
    const { columns = 0, rows = 0, block = 1 } = data;
    return (
      `A grid of ${grouped(columns)} × ${grouped(rows)} cells.` +
      (block > 1 ? ` One square of the picture stands for ${block} × ${block} of them.` : '')
    );
  }
  const { vertices = 0, arcs = 0, laid_out: laidOut } = data;
  const pixels = map instanceof PixelMap;
  const drawn = pixels ? arcs : map.tails.length;
  return (
    `A graph of ${grouped(vertices)} places and ${grouped(arcs)} arcs` +
    (drawn < arcs ? `, of which ${grouped(drawn)} are drawn.` : '.') +
    (pixels ? ' It is drawn without edges, and places that are close share a dot.' : '') +
    (laidOut ? ' No coordinates were given, so distances in the picture are not costs.' : '')
  );
}

const zoomButtons = el(
  'div',
  { class: 'row zoom' },
  iconButton('zoom-out', 'Zoom out', 'M5 11h14v2H5z', () => camera.zoom(0.5)),
  iconButton('zoom-in', 'Zoom in', 'M5 11h6V5h2v6h6v2h-6v6h-2v-6H5z', () => camera.zoom(2)),
  el('button', { id: 'whole', onclick: () => camera.showAll() }, 'Whole map'),
);
const legend = el(
  'div',
  {},
  legendOf([
    ['border: 3px solid var(--ink); border-radius: 50%', 'start'],
    ['border: 3px solid var(--route); border-radius: 50%', 'goal'],
    ['width: 1.4rem; height: 3px; background: var(--route)', 'route'],
    [
      'width: 3.5rem; background: linear-gradient(90deg, var(--early), var(--midway), var(--late))',
      'expanded, first to last',
    ],
  ]),
  el(
    'p',
    { class: 'muted' },
    'g is the cost so far, h estimates the cost that remains, and f orders the search.',
  ),
);
const controls = el('section', { class: 'card controls' }, transport.element);

fill(
  MAIN,
  heading,
  panels,
  details,
  legend,
  controls,
  el('p', { class: 'muted' }, mapInWords()),
  keyHelp(ROUTES, 'query'),
);
addPicker(ROUTES, 'query', (query) => [query.id, queryName(query)], openQuery);
new ResizeObserver(redraw).observe(panels);
onThemeChange(() => {
  for (const view of views) view.layer = map.layer(view.search);
  redraw();
});
