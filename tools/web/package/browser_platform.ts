// Loads the engine and starts its worker in a browser. Bundlers recognise both uses of `new URL`.
import type { FromWorker, Platform } from './messages.js';

export const platform: Platform = {
  // Streaming compilation would need the server to know WebAssembly's media type.
  async readWasm() {
    const response = await fetch(new URL('./loyd_wasm.wasm', import.meta.url));
    if (!response.ok) throw new Error(`${response.url} gave the status ${response.status}`);
    return response.arrayBuffer();
  },

  startWorker(receive) {
    const worker = new Worker(new URL('./browser_worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = (event: MessageEvent<FromWorker>) => receive(event.data);
    worker.onerror = (event) =>
      receive({ type: 'crash', message: event.message || 'its worker could not be loaded' });
    return {
      post: (message) => worker.postMessage(message),
      setBusy: () => undefined,
      terminate: () => worker.terminate(),
    };
  },
};
