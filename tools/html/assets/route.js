// The page of `route --html`.
'use strict';

const ALGORITHMS = {
  astar: 'A*', wastar: 'Weighted A*', greedy: 'Greedy search', ucs: 'Uniform-cost search',
  bfs: 'Breadth-first search', dfs: 'Depth-first search', iddfs: 'Iterative deepening',
  idastar: 'IDA*', smastar: 'SMA*', bae: 'BAE*',
};
const MOST_NAMES_LISTED = 40;

const map = DATA.map.pixels ? new PixelMap(DATA.map) : new GraphMap(DATA.map);
const heading = el('div', {class: 'row'});
const panels = el('div', {class: 'cards'});
let views = [];
let frame = null;

function redraw() {
  frame ??= requestAnimationFrame(() => {
    frame = null;
    for (const view of views) view.draw(transport.position);
  });
}

const transport = new Transport('Expansion', redraw);
transport.assignIds();
const camera = new Camera(map, redraw);

function routeInWords({path}) {
  if (DATA.map.pixels || path.length === 0 || path.length > MOST_NAMES_LISTED) return null;
  return el('p', {class: 'muted path'}, path.map((vertex) => map.name(vertex)).join(' › '));
}

function panel({search, canvas}) {
  const title = ALGORITHMS[search.algorithm] ?? search.algorithm;
  const cost = search.cost?.toLocaleString('en-US', search.cost < 1 ?
      {maximumSignificantDigits: 4} : {maximumFractionDigits: 3});
  return el('section', {class: 'card'},
      el('div', {class: 'row'}, el('h3', {}, title), badge(search.status),
          el('span', {class: 'outcome'}, cost === undefined ? null : `cost ${cost}, `,
              `${grouped(search.expanded)} expanded`)),
      canvas, routeInWords(search), el('p', {class: 'muted'}, `Heuristic: ${search.heuristic}`),
      search.reason ? el('p', {class: 'notice'}, search.reason) : null);
}

function queryName({id, from, to}) {
  return from && to ? `${from} to ${to}` : `Query ${id}`;
}

function openQuery(query) {
  const searches = query.searches.map((search) => new Search(search));
  views = searches.map((search) => new SearchView(map, camera, search));
  const refused = searches.length === 0;
  fill(heading, el('h2', {}, queryName(query)), refused ? badge(query.status) : zoomButtons);
  fill(panels, refused ? el('p', {class: 'card'}, query.reason) : views.map(panel));
  controls.hidden = refused;
  const length = Math.max(0, ...searches.map((search) => search.length));
  transport.reset(length, 10, length);
  if (!refused) camera.showMarks(searches.flatMap(({marks, start, goal}) => [marks, start, goal]));
}

/** What the map is, and what the drawing leaves out. */
function mapInWords() {
  const {columns, rows, block, vertices, arcs, pixels, laid_out: laidOut} = DATA.map;
  if (columns) {
    return `A grid of ${grouped(columns)} × ${grouped(rows)} cells.` +
        (block > 1 ? ` One square of the picture stands for ${block} × ${block} of them.` : '');
  }
  const drawn = pixels ? arcs : map.tails.length;
  return `A graph of ${grouped(vertices)} places and ${grouped(arcs)} arcs` +
      (drawn < arcs ? `, of which ${grouped(drawn)} are drawn.` : '.') +
      (pixels ? ' It is drawn without edges, and places that are close share a dot.' : '') +
      (laidOut ? ' No coordinates were given, so distances in the picture are not costs.' : '');
}

const zoomButtons = el('div', {class: 'row zoom'},
    iconButton('zoom-out', 'Zoom out', 'M5 11h14v2H5z', () => camera.zoom(0.5)),
    iconButton('zoom-in', 'Zoom in', 'M5 11h6V5h2v6h6v2h-6v6h-2v-6H5z', () => camera.zoom(2)),
    el('button', {id: 'whole', onclick: () => camera.showAll()}, 'Whole map'));
const legend = el('p', {class: 'row muted legend'},
    [['start', 'start'], ['goal', 'goal'], ['line', 'route'], ['order', 'expanded, first to last']]
        .map(([kind, meaning]) => el('span', {}, el('i', {class: kind}), meaning)));
const controls = el('section', {class: 'card'}, transport.element, legend);

fill(MAIN, heading, panels, controls, el('p', {class: 'muted'}, mapInWords()), keyHelp('query'));
addPicker('query', (query) => [query.id, queryName(query)], openQuery);
new ResizeObserver(redraw).observe(panels);
onThemeChange(() => {
  for (const view of views) view.layer = map.layer(view.search);
  redraw();
});
