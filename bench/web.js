// Times the site in headless Chromium, from the click on Solve to the answer on the page.
//   node bench/web.js [VISITS]      after tools/web/build
// Each visit has a new browser with an empty profile, and solves the boards that the page deals.
import { readFileSync } from 'node:fs';

import { serveSite, startBrowser } from '../tests/web/browsers.js';

/** @typedef {import('puppeteer-core').Page} Page */

const LATER_BOARDS = 20;
const site = await serveSite();
const visits = Number(process.argv[2] ?? 11);

/** @type {Map<string, number[]>} */
const samples = new Map();

/** @type {(name: string, value: number) => void} */
const record = (name, value) => void samples.set(name, [...(samples.get(name) ?? []), value]);

/**
 * Presses a button, and returns the milliseconds until the status matches each pattern.
 * @param {Page} page
 * @param {string} id
 * @param {string[]} patterns
 * @returns {Promise<number[]>}
 */
function timeClick(page, id, ...patterns) {
  return page.evaluate(
    (id, patterns) => {
      const status = /** @type {HTMLElement} */ (document.getElementById('status'));
      const start = performance.now();
      /** @type {(pattern: string) => Promise<number>} */
      const timeOf = (pattern) =>
        new Promise((resolve) => {
          const observer = new MutationObserver(() => {
            if (!new RegExp(pattern).test(status.textContent)) return;
            observer.disconnect();
            resolve(performance.now() - start);
          });
          observer.observe(status, { childList: true });
        });
      const times = Promise.all(patterns.map(timeOf));
      document.getElementById(id)?.click();
      return times;
    },
    id,
    patterns,
  );
}

/**
 * Opens the site in a new browser, and passes the page to `use`. Then records the peak resident size
 * of the largest renderer, which is the process that has the page and its worker.
 * @param {number} side
 * @param {(page: Page) => Promise<void>} use
 */
async function visit(side, use) {
  const browser = await startBrowser('chromium');
  const page = await browser.newPage();
  await page.goto(site);
  await page.waitForSelector('#app:not([hidden])');
  record('from the request to the first board, ms', await page.evaluate(() => performance.now()));
  for (const id of side === 4 ? [] : ['#width', '#height']) await page.select(id, String(side));
  await page.waitForFunction(
    (cells) => document.querySelectorAll('.cells button').length === cells,
    {},
    side * side,
  );
  await use(page);
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const peaks = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) =>
      Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]),
    );
  record(`${side}x${side}: peak memory, MB`, (Math.max(...peaks) * 1024) / 1e6);
  await browser.close();
}

for (let count = 0; count < visits; ++count) {
  await visit(4, async (page) => {
    for (let board = 0; board <= LATER_BOARDS; ++board) {
      const [proved] = await timeClick(page, 'solve', '^\\d+ moves, proved shortest');
      record(`4x4: ${board === 0 ? 'first' : 'later'} board proved, ms`, proved);
      await timeClick(page, 'scramble', '^Slide');
    }
  });
  for (const side of [5, 7]) {
    await visit(side, async (page) => {
      const [first] = await timeClick(page, 'solve', '\\d+ moves', '^A solution of|, proved');
      record(`${side}x${side}: first answer, ms`, first);
    });
  }
}

/** @type {Record<string, {samples: number, median: number, highest: number}>} */
const table = {};
for (const [name, values] of samples) {
  const sorted = values.map(Math.round).sort((first, second) => first - second);
  table[name] = {
    samples: sorted.length,
    median: sorted[sorted.length >> 1],
    highest: Math.max(...sorted),
  };
}
console.table(table);
