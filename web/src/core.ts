// A scene's instance of the C core. Each has its own, so disposing of it frees all its memory.
import type { FullCore } from "./full/core.js";
import type { Fields, Layout } from "./heap.js";
import { type Exports, Instance } from "./instance.js";
import type { Picture } from "./loader/protocol.js";
import { compile } from "./platform.js";

/** What the core calls to load blobs. A load is the address of a vista_load. */
export interface BlobSource {
  start(load: number): void;
  poll(): number;
  cancel(load: number): void;
  hold?(page: bigint, held: boolean): void;
  close(): void;
}

export const NONE = 0xffffffff;

/** By URL. */
const compiled = new Map<string, Promise<WebAssembly.Module>>();

export function coreModule(full?: FullCore): Promise<WebAssembly.Module> {
  const { href } = full?.url ?? new URL("./core.wasm", import.meta.url);
  const module = compiled.get(href) ?? compile(href);
  compiled.set(href, module);
  module.catch(() => compiled.delete(href));
  return module;
}

export class Core extends Instance {
  /** By the ids that vista_web_set_world was given. */
  readonly sources = new Map<number, BlobSource>();
  /** By load, until their nodes take them. */
  readonly pictures = new Map<number, Picture | undefined>();
  visit: ((address: number) => void) | undefined;

  static async create(full?: FullCore): Promise<Core> {
    const core = new Core();
    await core.start(await coreModule(full), {
      ...full?.imports(core),
      start: (id: number, load: number) => core.sources.get(id)?.start(load),
      poll: (id: number) => core.sources.get(id)?.poll(),
      cancel: (id: number, load: number) => core.sources.get(id)?.cancel(load),
      hold: (id: number, page: bigint, held: number) => core.sources.get(id)?.hold?.(page, !!held),
      close: (id: number) => {
        core.sources.get(id)?.close();
        core.sources.delete(id);
      },
      visit: (_: number, address: number) => core.visit?.(address),
    });
    return core;
  }

  /** As `call`, for a function that fills a struct, which this returns. */
  fill<T>(
    layout: Layout<T>,
    work: (c: Exports, out: number, error: number) => unknown,
    fields?: Fields<NoInfer<T>>,
  ): T {
    return this.call((c, heap, error) => {
      const out = heap.put(layout, fields);
      work(c, out, error);
      return heap.get(layout, out);
    });
  }

  override dispose(): void {
    for (const source of this.sources.values()) source.close();
    this.sources.clear();
    this.pictures.clear();
    super.dispose();
  }
}
