// What the scripts of every page share.
'use strict';

/** @typedef {Node | string | null | undefined | false | Children} Child */
/** @typedef {{readonly length: number, readonly [index: number]: Child}} Children */
/**
 * @typedef {{[Type in keyof HTMLElementEventMap as `on${Type}`]?:
 *     (event: HTMLElementEventMap[Type]) => unknown}} Listeners
 */
/** @typedef {string | number | boolean | ((event: never) => unknown)} AttributeValue */
/** @typedef {Listeners & Record<string, AttributeValue>} Attributes */

/**
 * Returns a value that cannot be missing, and throws if it is.
 * @template T
 * @param {T | null | undefined} value
 * @returns {T}
 */
function present(value) {
  if (value === null || value === undefined) throw new Error('A required value is missing.');
  return value;
}

/**
 * Makes an element. An attribute whose name starts with "on" is a listener. Children that are
 * strings become text, never markup; arrays are flattened, and null, undefined and false left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on'))
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else element.setAttribute(name, String(value));
  }
  return fill(element, children);
}

/**
 * Replaces an element's children, which are given as to `el`.
 * @template {Element} Parent
 * @param {Parent} element
 * @param {Child[]} children
 */
function fill(element, ...children) {
  const flat = /** @type {unknown[]} */ (children).flat(Infinity);
  const kept = flat.filter((child) => (child ?? false) !== false);
  // A long table has more rows than a call may have arguments.
  element.replaceChildren();
  for (const child of /** @type {(Node | string)[]} */ (kept)) element.append(child);
  return element;
}

/**
 * The present value of a colour of common.css.
 * @param {string} name Such as 'ink' or 'series-1'.
 */
function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/**
 * Calls `redraw` on a change between light and dark, which a canvas does not follow by itself.
 * @param {() => void} redraw
 */
function onThemeChange(redraw) {
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw);
}

/**
 * Writes a number as in 1,234,567.89.
 * @param {number} number
 */
function grouped(number, decimals = 0) {
  return number.toLocaleString('en-US', { maximumFractionDigits: decimals });
}

/**
 * Writes "1 move" or "2 moves".
 * @param {number} count
 */
function moveCount(count) {
  return `${grouped(count)} move${count === 1 ? '' : 's'}`;
}

/**
 * A list of [name, value] pairs, without those whose value is undefined.
 * @param {[string, Child][]} pairs
 */
function facts(pairs) {
  return el(
    'dl',
    { class: 'facts' },
    pairs
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => el('div', {}, el('dt', {}, name), el('dd', {}, value))),
  );
}

/** @param {string} status */
function statusName(status) {
  return { limit: 'stopped', feasible: 'solved, not proved shortest' }[status] ?? status;
}

/**
 * A result's status, as a coloured label.
 * @param {string} status
 */
function badge(status) {
  return el('span', { class: `badge ${status}` }, statusName(status));
}

/**
 * A legend. Each item has the style of a swatch, and what the swatch means.
 * @param {[style: string, meaning: string][]} items
 */
function legendOf(items) {
  return el(
    'p',
    { class: 'row muted legend' },
    items.map(([style, meaning]) => el('span', {}, el('i', { style }), meaning)),
  );
}

/**
 * A table that hides no column. If it is too wide, each row becomes a block of labelled cells.
 * @param {string[]} headings
 * @param {Child[][]} rows
 * @param {boolean[]} numeric For each column, whether it has numbers.
 */
function fittedTable(headings, rows, numeric) {
  /** @type {(tag: 'th' | 'td', cells: Child[]) => HTMLElement} */
  const line = (tag, cells) =>
    el(
      'tr',
      {},
      cells.map((cell, column) =>
        el(tag, { class: numeric[column] ? 'number' : '', 'data-label': headings[column] }, cell),
      ),
    );
  const table = el(
    'table',
    {},
    el('thead', {}, line('th', headings)),
    el(
      'tbody',
      {},
      rows.map((row) => line('td', row)),
    ),
  );
  const frame = el('div', { class: 'scroll' }, table);
  let fittedWidth = 0;
  const fit = () => {
    if (frame.clientWidth === fittedWidth) return;
    fittedWidth = frame.clientWidth;
    table.classList.remove('stacked');
    table.classList.toggle('stacked', frame.scrollWidth > fittedWidth);
  };
  // An observer must not resize its own element, so the change waits for the next frame.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(frame);
  return frame;
}
