// Operates the site in a browser's tab. If LOYD_SCREENSHOTS names a folder, pictures go there.
import assert from 'node:assert/strict';
import { join } from 'node:path';

import axe from 'axe-core';

export const SCREENS = {
  phone: { width: 375, height: 740 },
  desktop: { width: 1280, height: 800 },
};

/** A tab with the site, which collects errors and requests to other places. */
export class Visit {
  problems = [];

  static async start(browser, site, name, screen) {
    const visit = Object.assign(new Visit(), { name, screen, page: await browser.newPage() });
    const { page, problems } = visit;
    await page.setViewport({ ...SCREENS[screen], hasTouch: screen === 'phone' });
    page.on('pageerror', (error) => problems.push(String(error)));
    page.on('console', (line) => line.type() === 'error' && problems.push(line.text()));
    page.on('request', (request) => {
      if (![site, 'data:'].some((start) => request.url().startsWith(start)))
        problems.push(request.url());
    });
    await page.goto(site);
    await visit.expect(/Slide the tiles/);
    return visit;
  }

  text(selector) {
    return this.page.$eval(selector, (element) => element.textContent);
  }

  /** Waits until an element's text matches. */
  async expect(pattern, selector = '#status') {
    const matches = (source, selector) =>
      new RegExp(source).test(document.querySelector(selector)?.textContent);
    await this.page
      .waitForFunction(matches, { polling: 20 }, pattern.source, selector)
      .catch(async () => {
        assert.match(await this.text(selector), pattern);
      });
  }

  /** The board as a screen reader gets it. */
  board() {
    return this.page.$$eval('.cells [role=row]', (rows) =>
      rows
        .map((row) =>
          Array.from(
            row.querySelectorAll('button'),
            (cell) => /^Tile (\d+)/.exec(cell.ariaLabel)?.[1] ?? 0,
          ),
        )
        .join('/'),
    );
  }

  async expectBoard(pattern) {
    const matches = (board) =>
      typeof pattern === 'string' ? board === pattern : pattern.test(board);
    for (let tries = 0; tries < 1000; ++tries) {
      if (matches(await this.board())) return;
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    assert.fail(`the board is ${await this.board()}, and not ${pattern}`);
  }

  /** Follows a link within the page, which writes the address anew once it has the board. */
  async open(board, rest = '') {
    await this.page.evaluate((hash) => {
      document.activeElement.blur();
      location.hash = `${hash}&unread`;
    }, `board=${board}${rest}`);
    await this.page.waitForFunction(() => !location.hash.includes('unread'), { polling: 10 });
    await this.expectBoard(board);
  }

  press(selector) {
    return this.screen === 'phone' ? this.page.tap(selector) : this.page.click(selector);
  }

  pressTile(number) {
    return this.press(`.cells [aria-label^="Tile ${number},"]`);
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async paste(fields) {
    await this.page.evaluate((fields) => {
      for (const [name, text] of Object.entries(fields))
        document.getElementById(`paste-${name}`).value = text;
    }, fields);
    await this.press('#paste-use');
  }

  /** The page needs no sideways scrolling, and breaks no rule of accessibility that axe knows. */
  async checkPage(picture) {
    const folder = process.env.LOYD_SCREENSHOTS;
    const path = folder && join(folder, `site-${picture}-${this.name}-${this.screen}.png`);
    if (path) await this.page.screenshot({ path, fullPage: true });
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(width <= SCREENS[this.screen].width);
    if (this.name !== 'chromium') return;
    if (!(await this.page.evaluate(() => 'axe' in window))) await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() => window.axe.run({ preload: false }));
    assert.deepEqual(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      [],
    );
  }
}
