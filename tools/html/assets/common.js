// What the scripts of every page share.
'use strict';

const DATA = JSON.parse(document.getElementById('data').textContent);
const MAIN = document.querySelector('main');

/**
 * Makes an element. An attribute whose name starts with "on" is a listener. Children that are
 * strings become text, never markup; arrays are flattened, and null, undefined and false left out.
 */
function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** Replaces an element's children, which are given as to `el`. */
function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => (child ?? false) !== false));
  return element;
}

/** The present value of a colour of common.css, such as 'ink' or 'series-1'. */
function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** Calls `redraw` on a change between light and dark, which a canvas does not follow by itself. */
function onThemeChange(redraw) {
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw);
}

/** 1,234,567.89 */
function grouped(number, decimals = 0) {
  return number.toLocaleString('en-US', {maximumFractionDigits: decimals});
}

/** A list of [name, value] pairs, without those whose value is undefined. */
function facts(pairs) {
  return el('dl', {class: 'facts'}, pairs.filter(([, value]) => value !== undefined)
      .map(([name, value]) => el('div', {}, el('dt', {}, name), el('dd', {}, value))));
}

function statusName(status) {
  return status === 'limit' ? 'stopped' : status;
}

/** A result's status, as a coloured label. */
function badge(status) {
  return el('span', {class: `badge ${status}`}, statusName(status));
}
