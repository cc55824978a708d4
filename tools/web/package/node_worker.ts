// The script of Node's worker.
import { parentPort } from 'node:worker_threads';

import { serve } from './engine.js';

parentPort?.on(
  'message',
  serve((message) => parentPort?.postMessage(message)),
);
