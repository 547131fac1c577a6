// Finding blobs in a bundle. docs/formats.md describes it.
import { VistaError, within } from "../error.js";
import { hex } from "../hex.js";
import { download, patiently } from "./download.js";
import { Packs } from "./packs.js";
import type { Decoded, Head, NetworkOptions } from "./protocol.js";
import { MAX_BLOB_BYTES, Unpacker } from "./unpack.js";

interface Location {
  pack: string;
  offset: number;
  size: number;
  directory: string;
  directorySize: number;
}

interface Manifest extends Pick<Head, "contentHash" | "layers"> {
  format: string;
  version: number;
  root: Location & { decodedSize: number };
}

const VERSION = 1;
const MAX_MANIFEST_BYTES = 64 << 20;
const LOCATION_BYTES = 40;

const isHash = (value: unknown) => typeof value === "string" && /^[0-9a-f]{16}$/.test(value);
const isSize = (value: number) => Number.isInteger(value) && value >= 0 && value <= MAX_BLOB_BYTES;

function parseManifest(bytes: Uint8Array): Manifest {
  const text = new TextDecoder().decode(bytes);
  if (text.trimStart().startsWith("<"))
    throw new Error("it is a web page, not a bundle's manifest");
  const manifest = JSON.parse(text) as Partial<Manifest> | null;
  if (manifest?.format !== "vistalod-bundle")
    throw new Error("not the manifest of a Vistalod bundle");
  const { version, root, contentHash, layers } = manifest;
  if (version !== VERSION)
    throw new Error(
      `bundle version ${String(version)} is not ${String(VERSION)}, which this package reads`,
    );
  const sound =
    root &&
    Array.isArray(layers) &&
    [contentHash, root.pack, root.directory].every(isHash) &&
    [root.offset, root.size, root.directorySize, root.decodedSize].every(isSize);
  if (!sound) throw new Error('damaged: "contentHash", "root" or "layers" is missing or malformed');
  return manifest as Manifest;
}

/** A query, such as a signature, goes with every file. */
function fileIn(folder: string, name: string): string {
  const url = new URL(folder);
  url.pathname = url.pathname.replace(/\/manifest\.json$|\/?$/, `/${name}`);
  return url.href;
}

export class Bundle {
  readonly #locations = new Map<string, Location>();
  /** Those whose directories have yet to be read. */
  readonly #unread = new Set<Location>();

  private constructor(
    readonly head: Head,
    private readonly packs: Packs,
    private readonly unpacker: Unpacker,
  ) {}

  static async open(folder: string, options: NetworkOptions): Promise<Bundle> {
    const url = fileIn(folder, "manifest.json");
    const fetchManifest = async () => {
      const bytes = await download(url, { limit: MAX_MANIFEST_BYTES, cache: "no-cache" }, options);
      try {
        return parseManifest(bytes);
      } catch (error) {
        throw within(url, error);
      }
    };
    const [{ root, contentHash, layers }, unpacker] = await Promise.all([
      patiently(fetchManifest),
      Unpacker.create(),
    ]);
    const packs = new Packs((pack) => fileIn(folder, `packs/${pack}.pack`), root.pack, options);
    const bundle = new Bundle(
      { url, contentHash, layers, decodedSize: root.decodedSize },
      packs,
      unpacker,
    );
    bundle.#learn(contentHash, root);
    return bundle;
  }

  #learn(hash: string, location: Location): void {
    if (this.#locations.has(hash)) return;
    this.#locations.set(hash, location);
    if (location.directorySize) this.#unread.add(location);
  }

  #readDirectory(parent: Location, frame: Uint8Array): void {
    const table = this.unpacker.onlyTable(frame, parent.directory);
    for (let at = 0; at + LOCATION_BYTES <= table.byteLength; at += LOCATION_BYTES) {
      const pack = table.getBigUint64(at + 8, true);
      this.#learn(hex(table.getBigUint64(at, true)), {
        pack: pack ? hex(pack) : parent.pack,
        directory: hex(table.getBigUint64(at + 16, true)),
        offset: table.getUint32(at + 24, true),
        size: table.getUint32(at + 28, true),
        directorySize: table.getUint32(at + 32, true),
      });
    }
    this.#unread.delete(parent);
  }

  async #read<T>(
    at: Location,
    signal: AbortSignal,
    decode: (frame: Uint8Array) => T | Promise<T>,
  ): Promise<T> {
    const { bytes, distrust } = await this.packs.read(
      at.pack,
      at.offset,
      at.offset + at.size + at.directorySize,
      signal,
    );
    signal.throwIfAborted();
    try {
      if (this.#unread.has(at)) this.#readDirectory(at, bytes.subarray(at.size));
      return await decode(bytes.subarray(0, at.size));
    } catch (error) {
      distrust();
      throw within(this.packs.urlOf(at.pack), error);
    }
  }

  /** After a reload, a scene asks for blobs that are named by pages which it kept. */
  async #search(hash: string, signal: AbortSignal): Promise<Location> {
    for (;;) {
      const found = this.#locations.get(hash);
      if (found) return found;
      if (!this.#unread.size)
        throw new VistaError("not-found", `${this.head.url}: blob ${hash} is missing`);
      await Promise.all(
        [...this.#unread].slice(0, 64).map((at) => this.#read(at, signal, Boolean)),
      );
    }
  }

  async load(hash: string, size: number, signal: AbortSignal): Promise<Decoded> {
    const at = this.#locations.get(hash) ?? (await this.#search(hash, signal));
    return this.#read(at, signal, (frame) => this.unpacker.unpack(frame, hash, size));
  }
}
