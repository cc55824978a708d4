// Runs commands on the WebAssembly engine, inside a worker.
import createEngine, { type Engine } from './loyd_wasm.js';
import type { Command, FromWorker, ToWorker } from './messages.js';

const PAGE_BYTES = 65536;
/** The stack and the program's data. tools/web/CMakeLists.txt links with the same size. */
const INITIAL_BYTES = 16 * 2 ** 20;

type Send = (message: FromWorker) => void;

/** Emscripten's own standard streams pass one byte at a time, which is slow for long records. */
function addLineDevice(
  { FS }: Engine,
  path: string,
  minor: number,
  onLine: (line: string) => void,
): void {
  const UNUSED_MAJOR = 200;
  const device = FS.makedev(UNUSED_MAJOR, minor);
  const decoder = new TextDecoder();
  let unfinished = '';
  FS.registerDevice(device, {
    write(_stream, heap, offset, length) {
      const lines = decoder
        .decode(heap.subarray(offset, offset + length), { stream: true })
        .split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      lines.forEach((line) => onLine(line));
      return length;
    },
  });
  FS.mkdev(path, device);
}

async function open(
  module: WebAssembly.Module,
  memoryLimit: number,
  send: Send,
): Promise<(command: Command) => void> {
  const memory = new WebAssembly.Memory({
    initial: INITIAL_BYTES / PAGE_BYTES,
    maximum: Math.floor(memoryLimit / PAGE_BYTES),
  });
  const engine = await new Promise<Engine>((resolve, reject) => {
    createEngine({
      wasmMemory: memory,
      instantiateWasm: (imports, receive) =>
        void WebAssembly.instantiate(module, imports).then(receive).catch(reject),
    }).then(resolve, reject);
  });
  addLineDevice(engine, '/dev/output', 0, (line) => send({ type: 'output', line }));
  addLineDevice(engine, '/dev/notes', 1, (line) => send({ type: 'note', line }));
  engine._loyd_open(memoryLimit - INITIAL_BYTES);

  return (command: Command): void => {
    const files = { ...command.files, arguments: JSON.stringify(['loyd', ...command.arguments]) };
    for (const [name, text] of Object.entries(files)) engine.FS.writeFile(name, text);
    const code = engine._loyd_run(command.reportsSolutions);
    for (const name of Object.keys(files)) engine.FS.unlink(name);
    send({ type: 'exit', code, memoryBytes: memory.buffer.byteLength });
  };
}

/** Returns the function that handles the worker's messages. */
export function serve(send: Send): (message: ToWorker) => void {
  let opened: Promise<(command: Command) => void> | undefined;
  return (message) => {
    if (message.type === 'open') {
      opened = open(message.module, message.memoryLimit, send);
    } else {
      opened
        ?.then((run) => run(message.command))
        .catch((error: unknown) => send({ type: 'crash', message: String(error) }));
    }
  };
}
