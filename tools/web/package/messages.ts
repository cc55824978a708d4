// What a Solver and its worker say to each other, and what each needs of its platform.

/** A command of loyd's command line. Its files exist only in the worker's memory. */
export interface Command {
  arguments: string[];
  files: Record<string, string>;
  reportsSolutions: boolean;
}

/** The first message opens the engine. Each later one runs a command. */
export type ToWorker =
  | { type: 'open'; module: WebAssembly.Module; memoryLimit: number }
  | { type: 'run'; command: Command };

/** A command gives any number of lines, and then its exit. After a crash, the worker is unusable. */
export type FromWorker =
  | { type: 'output' | 'note'; line: string }
  | { type: 'exit'; code: number; memoryBytes: number }
  | { type: 'crash'; message: string };

export interface WorkerHandle {
  post(message: ToWorker): void;
  /** Says whether the worker is at work. An idle worker does not keep a process alive. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

export interface Platform {
  readWasm(): Promise<BufferSource>;
  startWorker(receive: (message: FromWorker) => void): WorkerHandle;
}
