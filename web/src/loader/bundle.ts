// Makes the requests that the core's bundle reader asks for.
import * as abi from "../abi.js";
import { messageOf, VistaError, within } from "../error.js";
import { hex } from "../hex.js";
import type { Host } from "./host.js";
import type { Decoded, Head } from "./protocol.js";
import { type Manifest, Reader } from "./reader.js";

const MANIFEST = "manifest.json";
const MAX_MANIFEST_BYTES = 64 << 20;
const PACK_BYTES = 1 << 20;

/** A range on its way. It is given up once nobody waits for it. */
interface Request {
  done: Promise<void>;
  controller: AbortController;
  waiters: number;
}

const fileOf = (pack: string) => `packs/${pack}.pack`;
const now = () => performance.now() / 1000;

function parseManifest(bytes: Uint8Array): Manifest | null {
  const text = new TextDecoder().decode(bytes);
  if (/^\s*</.test(text)) throw new Error("it is a web page, not a bundle's manifest");
  return JSON.parse(text) as Manifest | null;
}

export class Bundle {
  readonly reader = new Reader();
  /** By the address of the range. */
  readonly #requests = new Map<number, Request>();
  #firstPack: Promise<Uint8Array> | undefined;

  constructor(readonly host: Host) {}

  /** The first pack is downloaded while the module compiles. */
  async open(module: Promise<WebAssembly.Module>): Promise<Head> {
    const { host } = this;
    const name = host.nameOf(MANIFEST);
    const bytes = await host.download(MANIFEST, { limit: MAX_MANIFEST_BYTES, cache: "no-cache" });
    try {
      const manifest = parseManifest(bytes);
      const { pack, decodedSize } = manifest?.root ?? {};
      if (/^\w+$/.test(pack as string) && Number(decodedSize) < PACK_BYTES)
        this.#firstPack = host.download(fileOf(pack as string), {
          limit: 4 * PACK_BYTES,
          cache: "force-cache",
        });
      this.#firstPack?.catch(() => undefined);
      await this.reader.open(await module, manifest);
      const { contentHash, root, layers } = manifest as unknown as Head & { root: Head };
      if (!Array.isArray(layers)) throw new Error('damaged: "layers" is missing');
      return { url: host.folder, name, contentHash, layers, decodedSize: root.decodedSize };
    } catch (error) {
      throw within(name, error);
    }
  }

  #distrust(pack: bigint, why: unknown): void {
    const { c, heap, ranges } = this.reader;
    heap.scope(() => {
      c.vista_web_distrust(ranges, pack, now(), heap.putText(messageOf(why)));
    });
  }

  async #fetch(range: number, at: number, signal: AbortSignal): Promise<void> {
    const { c, heap, ranges } = this.reader;
    const { pack, start, end, limit, isWhole, isFresh } = heap.get(abi.vista_range, range);
    const file = fileOf(hex(pack));
    const first = this.#firstPack;
    this.#firstPack = undefined;
    // A browser's cache lets one request at a time go to a file, so those that would wait pass it by.
    const isBusy = [...this.#requests.keys()].some(
      (other) => heap.field(abi.vista_range, other, "pack") === pack,
    );
    const cache = isBusy ? "no-store" : "default";
    try {
      const reply = await (first ??
        this.host.download(
          file,
          isWhole
            ? { limit, cache: isFresh ? "reload" : "force-cache" }
            : { limit, range: [start, end], signal, cache },
        ));
      const copy = this.reader.allocate(reply.length);
      this.reader.bytes(copy, reply.length).set(reply);
      if (!c.vista_ranges_arrive(ranges, range, at, copy, reply.length))
        throw new VistaError(
          "io",
          `${this.host.nameOf(file)}: the reply is too short to be the pack`,
        );
    } catch (error) {
      c.vista_ranges_drop(ranges, range);
      if (isWhole || !signal.aborted) this.#distrust(pack, error);
      throw error;
    } finally {
      this.#requests.delete(range);
    }
  }

  #request(at: number, patient: boolean): Request {
    this.host.checkPause();
    const range = this.reader.call((c, heap, error) => {
      const out = heap.allocate(4);
      c.vista_ranges_plan(this.reader.ranges, at, now(), Number(patient), out, error);
      return heap.view.getUint32(out, true);
    });
    const controller = new AbortController();
    const request = { done: this.#fetch(range, at, controller.signal), controller, waiters: 0 };
    this.#requests.set(range, request);
    return request;
  }

  async #read(at: number, size: number, patient: boolean, signal: AbortSignal): Promise<Decoded> {
    const { c, heap, ranges } = this.reader;
    let range;
    for (;;) {
      range = c.vista_ranges_find(ranges, at);
      signal.throwIfAborted();
      const request = range ? this.#requests.get(range) : this.#request(at, patient);
      if (!request) break;
      request.waiters++;
      signal.onabort = () => {
        if (!--request.waiters) request.controller.abort();
      };
      // Those who share a request share its failure, unless the others gave it up.
      await request.done.catch((error: unknown) => {
        if (!request.controller.signal.aborted) throw error;
      });
    }
    try {
      const decoded = await this.reader.read(range, at, size);
      c.vista_ranges_trust(ranges);
      return decoded;
    } catch (error) {
      const pack = heap.field(abi.vista_location, at, "pack");
      const named = within(this.host.nameOf(fileOf(hex(pack))), error);
      c.vista_ranges_discard(ranges, at);
      this.#distrust(pack, named);
      throw named;
    }
  }

  /** After a reload, a scene asks for blobs that are named by pages which it kept. */
  async load(hash: string, size: number, patient: boolean, signal: AbortSignal): Promise<Decoded> {
    const { c, locations, ranges } = this.reader;
    const at = this.reader.allocate(abi.vista_location[0]);
    try {
      while (!c.vista_locations_find(locations, BigInt(`0x${hash}`), at)) {
        if (!c.vista_web_next_unread(locations, at))
          throw new VistaError(
            "not-found",
            `${this.host.nameOf(MANIFEST)}: blob ${hash} is missing`,
          );
        await this.#read(at, 0, patient, signal);
      }
      c.vista_ranges_expect(ranges, at);
      await Promise.resolve(); // the other loads of this message are expected first
      return await this.#read(at, size, patient, signal);
    } finally {
      c.free(at);
    }
  }

  hold(page: string, held: boolean): void {
    this.reader.c.vista_locations_hold(this.reader.locations, BigInt(`0x${page}`), Number(held));
  }
}
