// Loads the engine and starts its worker in Node.
import { readFile } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';

import type { Platform } from './messages.js';

export const platform: Platform = {
  readWasm: async () =>
    new Uint8Array(await readFile(new URL('./loyd_wasm.wasm', import.meta.url))),

  startWorker(receive) {
    // A worker would inherit options such as --input-type, which it cannot start with.
    const worker = new Worker(new URL('./node_worker.js', import.meta.url), { execArgv: [] });
    worker.on('message', receive);
    worker.on('error', (error) => receive({ type: 'crash', message: error.message }));
    return {
      post: (message) => worker.postMessage(message),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  },
};
