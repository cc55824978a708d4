// Serves the built site as a plain file server would, and starts headless browsers.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

import puppeteer from 'puppeteer-core';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SITE = join(ROOT, 'build/web/site');

/** @type {Record<string, string>} WebAssembly's type is left out, as on many servers. */
const MEDIA_TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };

/** The site is served below a folder, and not at the root. The server keeps no process alive. */
export async function serveSite() {
  const prefix = '/some/folder/';
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? '', 'http://localhost').pathname;
    const name = path.startsWith(prefix) ? path.slice(prefix.length) || 'index.html' : 'missing';
    const type = MEDIA_TYPES[extname(name)] ?? 'application/octet-stream';
    readFile(join(SITE, name)).then(
      (bytes) => response.writeHead(200, { 'Content-Type': type }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return `http://127.0.0.1:${port}${prefix}`;
}

/** @param {'chromium' | 'firefox'} name */
export function startBrowser(name) {
  const program = execFileSync('sh', ['-c', 'command -v "$0-esr" || command -v "$0"', name]);
  const executablePath = program.toString().trim();
  if (name === 'firefox') return puppeteer.launch({ browser: 'firefox', executablePath });
  const args = ['--disable-gpu', '--disable-quic', '--disable-component-update'];
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  return puppeteer.launch({ executablePath, args });
}
