// The data and the main element of a page that tools/html/page.cpp wrote.
'use strict';

/** @type {unknown} Each page's own script knows the type. */
const DATA = JSON.parse(present(document.getElementById('data')).textContent);
const MAIN = present(document.querySelector('main'));
