// The g, h and f of the place that a search expands, beside those of the places that it puts off.
'use strict';

/** @type {Record<string, string>} How an algorithm chooses the next place. */
const EXPANSION_ORDERS = {
  astar: 'It expands the open place with the least f = g + h.',
  wastar: 'It expands the open place with the least f = g + weight × h.',
  greedy: 'It expands the open place with the least f = h, whatever g is.',
  ucs: 'It expands the open place with the least f = g.',
  bfs: 'It expands the oldest open place.',
  dfs: 'It expands the newest open place.',
  iddfs: 'It searches depth first within the bound. Here g counts edges, and not costs.',
  idastar: 'It searches depth first, as far as f = g + h stays within the bound.',
};

/**
 * Describes the expansion of a step. A search that has ended by then shows its last expansion.
 * @param {RouteMap} map
 * @param {Search} search
 * @param {number} position
 * @returns {Child}
 */
function expansionTable(map, search, position) {
  const step = Math.min(position, search.length);
  if (step === 0) return el('p', { class: 'muted' }, 'No place has been expanded.');
  const expansion = search.expansion(step);
  if (!expansion) {
    const held = grouped(search.data.expansions.length - 1);
    return el(
      'p',
      { class: 'muted' },
      `The page holds g, h and f for the first ${held} expansions and the last. ` +
        '--trace prints them all.',
    );
  }
  const { node, open = [], bound, backward } = expansion;
  /** @type {(role: string, node: SearchNode) => string[]} */
  const row = (role, [mark, ...values]) => [role, map.name(mark), ...values.map(costText)];
  const rows = [row('expanded', node), ...open.map((other) => row('open', other))];
  const under = bound === undefined ? '' : `, bound ${costText(bound)}`;
  const headings = [
    `Expansion ${grouped(step)}${under}${backward ? ', backward' : ''}`,
    'Place',
    'g',
    'h',
    'f',
  ];
  return fittedTable(headings, rows, [false, false, true, true, true]);
}
