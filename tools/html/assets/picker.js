// Chooses among the results of a batch.
'use strict';

/**
 * @template Entry
 * @typedef {{entries: Entry[], left_out: number}} Batch
 */

/**
 * Adds the controls to the page if there is a choice, and calls `open` with the first entry and
 * each later choice. `label(entry)` lists a few short facts about one.
 * @template {{status: string}} Entry
 * @param {Batch<Entry>} batch
 * @param {string} noun
 * @param {(entry: Entry) => string[]} label
 * @param {(entry: Entry) => void} open
 */
function addPicker(batch, noun, label, open) {
  const { entries, left_out: leftOut } = batch;
  if (entries.length === 0) {
    fill(MAIN, el('p', { class: 'card' }, `The run ended before any ${noun} was answered.`));
    return;
  }
  const choose = () => open(entries[Number(list.value)]);
  /** @type {HTMLSelectElement} */
  const list = el('select', {
    id: 'entries',
    class: 'entries',
    'aria-label': noun,
    onchange: choose,
  });
  const move = (/** @type {number} */ by) => () => {
    if (!list.options[list.selectedIndex + by]) return;
    list.selectedIndex += by;
    choose();
  };
  const offer = (/** @type {string} */ status) => {
    fill(
      list,
      entries.map(
        (entry, value) =>
          (!status || entry.status === status) &&
          el('option', { value }, [...label(entry), statusName(entry.status)].join(' · ')),
      ),
    );
    choose();
  };
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { status } of entries) counts.set(status, (counts.get(status) ?? 0) + 1);
  /** @type {HTMLSelectElement} */
  const filter = el(
    'select',
    { id: 'filter', class: 'filter', 'aria-label': 'Status', onchange: () => offer(filter.value) },
    el('option', { value: '' }, `all ${grouped(entries.length)}`),
    [...counts].map(([value, count]) =>
      el('option', { value }, `${grouped(count)} ${statusName(value)}`),
    ),
  );

  if (leftOut > 0) {
    MAIN.prepend(
      el(
        'p',
        { class: 'notice' },
        `This page holds the first ${grouped(entries.length)} results, and leaves out ` +
          `${grouped(leftOut)} more.`,
      ),
    );
  }
  if (entries.length > 1) {
    MAIN.prepend(
      el(
        'nav',
        { class: 'picker' },
        iconButton('previous', `Previous ${noun}`, Transport.BACK, move(-1)),
        list,
        iconButton('next', `Next ${noun}`, Transport.FORWARD, move(1)),
        filter,
      ),
    );
    onKeys({ p: move(-1), P: move(-1), n: move(1), N: move(1) });
  }
  offer('');
}

/**
 * A line that lists the keys.
 * @param {Batch<unknown>} batch
 * @param {string} noun What the picker chooses among.
 */
function keyHelp(batch, noun) {
  const keys = [
    ['Space', 'play'],
    ['← →', 'step'],
    ['PgUp PgDn', 'skip'],
    ['Home End', 'ends'],
    ['+ −', 'speed'],
  ];
  if (batch.entries.length > 1) keys.push(['P N', noun]);
  return el(
    'p',
    { class: 'keys muted' },
    keys.map(([key, action]) => el('span', {}, el('kbd', {}, key), action)),
  );
}
