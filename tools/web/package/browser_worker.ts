// The script of a browser's worker.
import { serve } from './engine.js';
import type { ToWorker } from './messages.js';

const receive = serve((message) => self.postMessage(message));
self.onmessage = (event: MessageEvent<ToWorker>) => receive(event.data);
