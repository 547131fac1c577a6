// One instance of the WebAssembly module.
import * as abi from "./abi.js";
import { codeOfStatus, VistaError } from "./error.js";
import { type Allocator, Heap } from "./heap.js";
import { print } from "./print.js";

export type Exports = abi.Exports & Allocator;

export class Instance {
  #live: { c: Exports; heap: Heap; error: number } | undefined;

  /** The module links calls of the system and of the host that this instance never reaches. */
  async start(module: WebAssembly.Module, host: WebAssembly.ModuleImports = {}): Promise<void> {
    const given: WebAssembly.ModuleImports = {
      ...host,
      fmod: (x: number, y: number) => x % y,
      print: (...values: [number, number, number, number]) => print(this.heap, ...values),
    };
    const all = new Proxy(given, { get: (_, name: string) => given[name] ?? (() => -1) });
    const imports = { host: all, Math: Math as never, wasi_snapshot_preview1: all };
    const { exports } = await WebAssembly.instantiate(module, imports);
    const c = exports as unknown as Exports;
    (exports._initialize as () => void)();
    this.#live = { c, heap: new Heap(c), error: c.malloc(abi.vista_error[0]) };
  }

  get #parts() {
    if (!this.#live) throw new VistaError("argument", "the scene was disposed of");
    return this.#live;
  }

  get c(): Exports {
    return this.#parts.c;
  }

  get heap(): Heap {
    return this.#parts.heap;
  }

  /** Runs a call that takes a vista_error, in a scope of its own, and throws what it reports. */
  call<T>(work: (c: Exports, heap: Heap, error: number) => T): T {
    const { c, heap, error } = this.#parts;
    heap.view.setUint32(error, 0, true);
    const result = heap.scope(() => work(c, heap, error));
    const status = heap.view.getUint32(error, true);
    if (!status) return result;
    throw new VistaError(codeOfStatus(status), heap.text(error + abi.vista_error[1].message[0]));
  }

  dispose(): void {
    this.#live = undefined;
  }
}
