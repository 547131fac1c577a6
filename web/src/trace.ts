// The entry point "vistalod/trace". It brings a build of the core that can record, so that pages
// which do not record need not download that.
import type { Core } from "./core.js";
import { compile } from "./platform.js";

interface TraceExports {
  beginTrace(scene: number, error: number): number;
  nameWorld(scene: number, url: number): void;
}

/** Give one to one scene, as its option `recorder`. It keeps the trace in memory. */
export class Recorder {
  /** Whether recording has stopped at `maxBytes`. */
  full = false;
  readonly #parts: Uint8Array<ArrayBuffer>[] = [];
  #room: number;
  #scene = 0;

  constructor(maxBytes = 256 << 20) {
    this.#room = maxBytes;
  }

  /** The trace so far, to offer for download: `vistalod why`, `replay` and `inspect` read it. */
  file(): Blob {
    return new Blob(this.#parts, { type: "application/octet-stream" });
  }

  /** For the scene to call, as are the rest. */
  compile(): Promise<WebAssembly.Module> {
    return compile(new URL("./core.wasm", import.meta.url).href);
  }

  imports(core: Core) {
    return {
      clock: () => performance.now() / 1000,
      record: (address: number, size: number, pastTheLimit: number): boolean => {
        this.full = (this.#room -= size) < 0;
        if (this.full && !pastTheLimit) return false;
        this.#parts.push(new Uint8Array(core.heap.view.buffer, address, size).slice());
        return true;
      },
    };
  }

  begin(core: Core, scene: number): void {
    if (this.#scene) throw new Error("a recorder can record only one scene");
    this.#scene = scene;
    core.call((c, _, error) => (c as unknown as TraceExports).beginTrace(scene, error));
  }

  nameWorld(core: Core, url: string): void {
    const place = url.startsWith("file:") ? decodeURIComponent(new URL(url).pathname) : url;
    core.call((c, heap) => {
      (c as unknown as TraceExports).nameWorld(this.#scene, heap.putText(place));
    });
  }
}
