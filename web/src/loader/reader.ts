// The core's bundle reader, in an instance of its own, with the decoders that it lacks.
import { decompress } from "fzstd";
import { MeshoptDecoder } from "meshoptimizer/decoder";
import * as abi from "../abi.js";
import { VistaError } from "../error.js";
import { Instance } from "../instance.js";
import type { Decoded, Picture } from "./protocol.js";

const CODEC = { index: 2, unit: 3, image: 4 };

/** The keys of manifest.json. The core checks them. */
export interface Manifest {
  format?: unknown;
  version?: unknown;
  contentHash?: unknown;
  storedBytes?: unknown;
  root?: Record<string, unknown>;
}

const text = (value: unknown) => (typeof value === "string" ? value : null);
const number = (value: unknown) => (typeof value === "number" ? value : NaN);

function succeeds(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}

async function decodePicture(picture: Picture, pixels: number): Promise<void> {
  if (typeof createImageBitmap === "undefined") return;
  const asStored = { premultiplyAlpha: "none", colorSpaceConversion: "none" } as const;
  picture.bitmap = await createImageBitmap(new Blob([picture.file]), asStored);
  if (picture.bitmap.width * picture.bitmap.height !== pixels)
    throw new Error("damaged blob: its picture has the wrong size");
}

export class Reader extends Instance {
  /** The addresses of the core's vista_locations and vista_ranges. */
  locations = 0;
  ranges = 0;
  #address = 0;
  #image: { picture: Picture; pixels: number } | undefined;

  async open(module: WebAssembly.Module, manifest: Manifest | null): Promise<void> {
    await MeshoptDecoder.ready;
    await this.start(module, {
      decompress: (frame: number, frameSize: number, out: number, size: number) =>
        succeeds(() => {
          this.bytes(out, size).set(decompress(this.bytes(frame, frameSize)));
        }),
      decode: (entry: number, stored: number, out: number) =>
        succeeds(() => {
          this.#decode(this.heap.get(abi.vista_table_entry, entry), stored, out);
        }),
    });
    const { root, format, contentHash, version, storedBytes } = manifest ?? {};
    this.#address = this.allocate(abi.vista_web_reader[0]);
    this.call((c, heap, error) => {
      const values = heap.put(abi.vista_head_values, {
        format: text(format),
        contentHash: text(contentHash),
        version: number(version),
        storedBytes: number(storedBytes),
        pack: text(root?.pack),
        directory: text(root?.directory),
        offset: number(root?.offset),
        storedSize: number(root?.size),
        directorySize: number(root?.directorySize),
        decodedSize: number(root?.decodedSize),
      });
      c.vista_web_open_reader(this.#address, values, error);
    });
    Object.assign(this, this.heap.get(abi.vista_web_reader, this.#address));
  }

  /** Until it is freed. */
  allocate(size: number): number {
    const address = this.c.malloc(size + 1);
    if (!address) throw new VistaError("memory", "out of memory");
    return address;
  }

  bytes(address: number, size: number): Uint8Array<ArrayBuffer> {
    return this.heap.array(Uint8Array, address, size);
  }

  #decode({ codec, count, stride, extent }: abi.vista_table_entry, from: number, to: number): void {
    const stored = this.bytes(from, extent);
    const out = this.bytes(to, count * stride);
    const filter = codec === CODEC.unit ? "OCTAHEDRAL" : undefined;
    if (codec === CODEC.image) this.#image = { picture: { file: stored.slice() }, pixels: count };
    else if (codec === CODEC.index) MeshoptDecoder.decodeIndexBuffer(out, count, stride, stored);
    else MeshoptDecoder.decodeVertexBuffer(out, count, stride, stored, filter);
  }

  /** The blob at a location in a range that has arrived. With a size of 0 only its directory is read. */
  async read(range: number, at: number, size: number): Promise<Decoded> {
    const bytes = this.call((c, heap, error) => {
      const out = heap.allocate(size);
      this.#image = undefined;
      c.vista_web_read(this.#address, range, at, out, size, error);
      return this.bytes(out, size).slice();
    });
    const image = this.#image;
    if (image) await decodePicture(image.picture, image.pixels);
    return { bytes, picture: image?.picture };
  }
}
