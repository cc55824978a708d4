// The script that Emscripten generates. tools/web/wasm/host.cpp defines the functions.

export interface Engine {
  FS: {
    writeFile(path: string, text: string): void;
    unlink(path: string): void;
    makedev(major: number, minor: number): number;
    registerDevice(
      device: number,
      operations: {
        write(stream: unknown, heap: Int8Array, offset: number, length: number): number;
      },
    ): void;
    mkdev(path: string, device: number): void;
  };
  _loyd_open(heapBytes: number): void;
  _loyd_run(reportsSolutions: boolean): number;
}

export default function createEngine(settings: {
  wasmMemory: WebAssembly.Memory;
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance) => void,
  ): void;
}): Promise<Engine>;
