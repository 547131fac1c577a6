// Ranges of packs. Neighbours that are asked for together come in one request, and a pack that a
// host sends whole is downloaded once.
import { VistaError } from "../error.js";
import { download } from "./download.js";
import type { NetworkOptions } from "./protocol.js";

interface Wanted {
  start: number;
  end: number;
  signal: AbortSignal;
  resolve(bytes: Uint8Array): void;
  reject(error: unknown): void;
}

interface Run {
  start: number;
  end: number;
  members: Wanted[];
}

const PACK_BYTES = 1 << 20;
/** Unwanted bytes that cost less than another request. */
const MAX_GAP = 8 << 10;
/** A longer run would hold its first blobs back. */
const MAX_RUN = 256 << 10;
const MAX_KEPT_PACKS = 24;

function mergeNeighbours(wanted: Wanted[]): Run[] {
  const runs: Run[] = [];
  for (const each of wanted.sort((a, b) => a.start - b.start)) {
    const last = runs.at(-1);
    if (last && each.start <= last.end + MAX_GAP && each.end - last.start <= MAX_RUN) {
      last.end = Math.max(last.end, each.end);
      last.members.push(each);
    } else {
      runs.push({ start: each.start, end: each.end, members: [each] });
    }
  }
  return runs;
}

/** Aborts once nobody wants the run. */
function jointSignal({ members }: Run): AbortSignal {
  const controller = new AbortController();
  for (const { signal } of members)
    signal.addEventListener("abort", () => {
      if (members.every((member) => member.signal.aborted)) controller.abort();
    });
  return controller.signal;
}

export class Packs {
  readonly #queued = new Map<string, Wanted[]>();
  /** The longest unused first. */
  readonly #whole = new Map<string, Promise<Uint8Array>>();
  readonly #suspects = new Set<string>();
  #rangesIgnored = false;

  /** @param first is read whole: it holds the manifest and the roots. */
  constructor(
    readonly urlOf: (pack: string) => string,
    private readonly first: string,
    private readonly options: NetworkOptions,
  ) {}

  /** The bytes are unchecked. */
  read(pack: string, start: number, end: number, signal: AbortSignal): Promise<Uint8Array> {
    return new Promise((resolve, reject) => {
      if (!this.#queued.size) queueMicrotask(this.#flush);
      const queue = this.#queued.get(pack) ?? [];
      queue.push({ start, end, signal, resolve, reject });
      this.#queued.set(pack, queue);
    });
  }

  /** Drops what came of a pack. It is next asked for whole, which also gets past a host that
   * takes ranges of compressed bytes, and past the browser's cache. */
  distrust(pack: string): void {
    this.#whole.delete(pack);
    this.#suspects.add(pack);
  }

  readonly #flush = (): void => {
    for (const [pack, wanted] of this.#queued)
      for (const run of mergeNeighbours(wanted)) void this.#serve(pack, run);
    this.#queued.clear();
  };

  async #serve(pack: string, run: Run): Promise<void> {
    const signal = jointSignal(run);
    try {
      const bytes = await this.#fetchRun(pack, run, signal);
      if (bytes.length < run.end - run.start)
        throw new VistaError("io", `${this.urlOf(pack)}: the reply is too short to be the pack`);
      for (const each of run.members)
        each.resolve(bytes.subarray(each.start - run.start, each.end - run.start));
    } catch (error) {
      if (!signal.aborted) this.distrust(pack);
      for (const each of run.members) each.reject(error);
    }
  }

  async #fetchRun(pack: string, { start, end }: Run, signal: AbortSignal): Promise<Uint8Array> {
    const url = this.urlOf(pack);
    const limit = 2 * Math.max(PACK_BYTES, end);
    const suspect = this.#suspects.has(pack);
    let whole = this.#whole.get(pack);
    if (!whole && (suspect || this.#rangesIgnored || pack === this.first))
      whole = download(url, { limit, cache: suspect ? "reload" : "force-cache" }, this.options);
    if (!whole) {
      const body = await download(url, { range: [start, end], limit, signal }, this.options);
      if (body.length === end - start) return body;
      this.#rangesIgnored ||= body.length >= end;
      whole = Promise.resolve(body);
    }
    this.#keep(pack, whole);
    return (await whole).subarray(start, end);
  }

  #keep(pack: string, whole: Promise<Uint8Array>): void {
    this.#whole.delete(pack);
    this.#whole.set(pack, whole);
    for (const oldest of this.#whole.keys())
      if (this.#whole.size > MAX_KEPT_PACKS) this.#whole.delete(oldest);
  }
}
