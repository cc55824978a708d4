// Runs commands one at a time on a worker, which is started when it is needed.
import { withOptionNames } from './commands.js';
import { LoydError } from './error.js';
import type { Command, FromWorker, Platform, WorkerHandle } from './messages.js';
import type { CallOptions } from './options.js';
import type { Progress } from './records.js';

export type Listeners = CallOptions & { on_solution?: (record: never) => void };

interface Call {
  command: Command;
  listeners: Listeners;
  records: unknown[];
  maxRecords: number;
  /** The last line of standard error. If the command then fails, the line says why. */
  lastNote?: string;
  resolve(records: unknown[]): void;
  reject(reason: unknown): void;
}

const FAULT_OF_EXIT_CODE = { 2: 'input', 3: 'limit' } as const;

let loaded: Promise<{ platform: Platform; module: WebAssembly.Module }> | undefined;

/** Compiles the engine once for all workers. After a failure, the next call tries again. */
function load(): NonNullable<typeof loaded> {
  loaded ??= (async () => {
    const { platform } = await (typeof Worker === 'undefined'
      ? import('./node_platform.js')
      : import('./browser_platform.js'));
    return { platform, module: await WebAssembly.compile(await platform.readWasm()) };
  })().catch((error: unknown) => {
    loaded = undefined;
    throw new LoydError('failure', `the engine could not be loaded: ${String(error)}`);
  });
  return loaded;
}

/**
 * Without shared memory, nothing can signal a worker while it computes. Stopping the running call
 * therefore ends the worker, and the next call starts another.
 */
export class WorkerQueue {
  /** The size of the engine's memory when the last command ended. */
  memoryBytes = 0;
  readonly #memoryLimit: number;
  /** The first call is the one that is running. */
  #calls: Call[] = [];
  #worker?: WorkerHandle;

  constructor(memoryLimit: number) {
    this.#memoryLimit = memoryLimit;
  }

  /** Resolves with the command's records. It rejects if the command fails to give its answer. */
  run(command: Command, listeners: Listeners, maxRecords = Infinity): Promise<unknown[]> {
    const { signal } = listeners;
    signal?.throwIfAborted();
    let abort: () => void;
    return new Promise<unknown[]>((resolve, reject) => {
      const call = { command, listeners, records: [], maxRecords, resolve, reject };
      abort = () => this.#cancel(call, signal?.reason);
      signal?.addEventListener('abort', abort);
      if (this.#calls.push(call) === 1) void this.#startFirst();
    }).finally(() => signal?.removeEventListener('abort', abort));
  }

  /** Rejects every call, and ends the worker. */
  close(): void {
    for (const call of this.#calls.splice(0)) {
      call.reject(new DOMException('the solver was closed', 'AbortError'));
    }
    this.#endWorker();
  }

  async #startFirst(): Promise<void> {
    const call = this.#calls.at(0);
    this.#worker?.setBusy(call !== undefined);
    if (!call) return;
    try {
      if (!this.#worker) {
        const { platform, module } = await load();
        if (call !== this.#calls[0]) return; // It was cancelled meanwhile.
        const worker = platform.startWorker((message) => {
          if (worker === this.#worker) this.#receive(message);
        });
        worker.post({ type: 'open', module, memoryLimit: this.#memoryLimit });
        this.#worker = worker;
      }
      this.#worker.post({ type: 'run', command: call.command });
    } catch (error) {
      this.#cancel(call, error);
    }
  }

  #receive(message: FromWorker): void {
    const call = this.#calls.at(0);
    if (!call) return this.#endWorker(); // An idle worker sends nothing but a crash.
    try {
      if (message.type === 'crash') {
        throw new LoydError('failure', `the engine failed: ${message.message}`);
      } else if (message.type === 'exit') {
        this.memoryBytes = message.memoryBytes;
        this.#finish(call, message.code);
      } else {
        readLine(call, message.type, message.line);
      }
    } catch (error) {
      this.#cancel(call, error); // A listener may have thrown it.
    }
  }

  /** A record of `solve` or `verify` states its own status, whatever the exit code. */
  #finish(call: Call, code: number): void {
    const hasStatus = call.records.some((record) => 'status' in (record as object));
    const failed = code >= 2 && !hasStatus;
    if (!failed) deliverNote(call);
    if (call !== this.#calls[0]) return; // The listener has cancelled the call.
    this.#calls.shift();
    void this.#startFirst();
    if (!failed) return call.resolve(call.records);
    const fault = code === 2 || code === 3 ? FAULT_OF_EXIT_CODE[code] : 'failure';
    call.reject(new LoydError(fault, call.lastNote ?? 'the engine failed'));
  }

  #cancel(call: Call, reason: unknown): void {
    const wasRunning = call === this.#calls[0];
    this.#calls = this.#calls.filter((other) => other !== call);
    call.reject(reason);
    if (!wasRunning) return;
    this.#endWorker();
    void this.#startFirst();
  }

  #endWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.memoryBytes = 0;
  }
}

/** A note is held back until the next line or the exit shows that it is not the command's error. */
function deliverNote(call: Call): void {
  const note = call.lastNote;
  call.lastNote = undefined;
  if (note !== undefined) call.listeners.on_note?.(note);
}

function readLine(call: Call, stream: 'output' | 'note', line: string): void {
  deliverNote(call);
  if (stream === 'note') {
    call.lastNote = withOptionNames(line);
    return;
  }
  const object = JSON.parse(line) as { on_progress?: Progress; on_solution?: object };
  if (object.on_progress) call.listeners.on_progress?.(object.on_progress);
  else if (object.on_solution) call.listeners.on_solution?.(object.on_solution as never);
  else if (call.records.push(object) > call.maxRecords) {
    throw new LoydError('input', 'the input gives several results; give one problem in each call');
  }
}
