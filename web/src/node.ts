// Blobs in memory. include/vistalod/content.h explains the fields.
import * as abi from "./abi.js";
import { type Core, NONE } from "./core.js";
import { VistaError } from "./error.js";
import type { Heap } from "./heap.js";
import type { Picture } from "./loader/protocol.js";
import type { Vector } from "./lod.js";

export interface Part {
  firstIndex: number;
  indexCount: number;
  /** Among the world's; undefined on terrain. */
  material: number | undefined;
}

/** The triangles of a merged mesh that stand for one building or instance. */
export interface Feature {
  id: bigint;
  firstIndex: number;
  indexCount: number;
}

export interface MeshData {
  vertexCount: number;
  /** x, y, z, unused. In metres: offset + scale * value. */
  positions: Uint16Array;
  offset: Vector;
  scale: Vector;
  normals: Int8Array | undefined;
  tangents: Int8Array | undefined;
  uvs: (Float32Array | undefined)[];
  colors: Uint8Array | undefined;
  drape: number[];
  indices: Uint16Array | Uint32Array;
  /** Indices past this are skirts. */
  surfaceIndexCount: number;
  parts: Part[];
  features: Feature[];
}

const KINDS = ["mesh", "texture", "instances", "data"] as const;
const FORMATS = [
  "rgba8",
  "ktx2",
  "dds",
  "bc1",
  "bc2",
  "bc3",
  "bc4",
  "bc5",
  "bc7",
  "etc2-rgb",
  "etc2-rgba",
  "eac-rg",
] as const;

export interface Mip {
  width: number;
  height: number;
  data: Uint8Array;
}

export interface TextureData {
  width: number;
  height: number;
  format: "image" | (typeof FORMATS)[number];
  srgb: boolean;
  /** A file, which of an "image" is a PNG or JPEG; or else the mips, end to end. */
  data: Uint8Array;
  /** The largest first. A file has none. */
  mips: Mip[];
  /** The image decoded, top row first and not premultiplied; undefined in Node.js. */
  bitmap?: ImageBitmap;
}

/** In place of a level. */
export const IMPOSTOR = 8;

export function readParts(heap: Heap, address: number, count: number): Part[] {
  const { 0: size, 1: fields } = abi.vista_part;
  const parts = [];
  for (let at = address; parts.length < count; at += size) {
    const material = heap.word(at + fields.material[0]);
    parts.push({
      firstIndex: heap.word(at + fields.firstIndex[0]),
      indexCount: heap.word(at + fields.indexCount[0]),
      material: material === NONE ? undefined : material,
    });
  }
  return parts;
}

/** The arrays that a node gives are windows on the scene's memory: copy what you keep before you
 * call the scene again or yield. */
export class SceneNode {
  readonly kind: (typeof KINDS)[number];
  /** One of the world's layers, "models" or "textures". */
  readonly layer: string;
  readonly tile: { level: number; x: number; z: number };
  readonly origin: Vector;
  /** The quaternion that turns a tile's mesh about its origin. Only on a globe does it turn. */
  readonly rotation: readonly number[];
  /** Which model or texture, or which raster of a tile. */
  readonly source: number | undefined;
  readonly level: number;
  readonly bytes: number;
  #address: number;
  readonly #picture: Picture | undefined;
  readonly #core: Core;
  readonly #scene: number;

  /** @internal */
  constructor(core: Core, scene: number, address: number) {
    const node = core.heap.get(abi.vista_node, address);
    this.#core = core;
    this.#scene = scene;
    this.#address = address;
    this.#picture = core.pictures.get(address);
    core.pictures.delete(address);
    this.kind = KINDS[node.kind] ?? "data";
    this.layer = node.layer;
    this.tile = node.tile;
    this.origin = node.origin;
    this.rotation = node.rotation;
    this.source = node.source === NONE ? undefined : node.source;
    this.level = node.level;
    this.bytes = Number(node.bytes);
  }

  /** @internal */
  get address(): number {
    if (!this.#address) throw new VistaError("not-found", "the node was unloaded");
    return this.#address;
  }

  /** @internal */
  leave(): void {
    this.#address = 0;
  }

  mesh(): MeshData | undefined {
    const { c, heap } = this.#core;
    const address = heap.field(abi.vista_node, this.address, "mesh");
    if (!address) return undefined;
    const { mesh, features, featureCount } = heap.get(
      abi.vista_mesh_blob,
      c.vista_web_mesh_blob(address),
    );
    if (!mesh.positions) return undefined;
    const count = mesh.vertexCount;
    const signed = (at: number) => (at ? heap.array(Int8Array, at, 4 * count) : undefined);
    return {
      ...mesh,
      positions: heap.array(Uint16Array, mesh.positions, 4 * count),
      normals: signed(mesh.normals),
      tangents: signed(mesh.tangents),
      uvs: mesh.uvs.map((at) => (at ? heap.array(Float32Array, at, 2 * count) : undefined)),
      colors: mesh.colors ? heap.array(Uint8Array, mesh.colors, 4 * count) : undefined,
      indices:
        mesh.indexSize === 2
          ? heap.array(Uint16Array, mesh.indices, mesh.indexCount)
          : heap.array(Uint32Array, mesh.indices, mesh.indexCount),
      parts: readParts(heap, mesh.parts, mesh.partCount),
      features: heap.getAll(abi.vista_feature, features, featureCount),
    };
  }

  texture(): TextureData | undefined {
    const { c, heap } = this.#core;
    const address = heap.field(abi.vista_node, this.address, "texture");
    if (!address) return undefined;
    const {
      width,
      height,
      srgb,
      data,
      dataSize,
      format: stored,
    } = heap.get(abi.vista_texture, address);
    if (!data) return undefined;
    const { file = heap.array(Uint8Array, data, dataSize), bitmap } = this.#picture ?? {};
    const format = (!this.#picture && FORMATS[stored]) || "image";
    const mips: Mip[] = [];
    for (let i = 0, at = 0; at < dataSize && !/image|ktx2|dds/.test(format); i++) {
      const mip = file.subarray(at, (at += c.vista_texture_mip_size(address, i)));
      mips.push({ width: width >> i || 1, height: height >> i || 1, data: mip });
    }
    return { width, height, format, srgb, data: file, mips, bitmap };
  }

  data(): Uint8Array | undefined {
    const { data, dataSize } = this.#core.heap.get(abi.vista_node, this.address);
    return data ? this.#core.heap.array(Uint8Array, data, dataSize) : undefined;
  }

  /** With `confirmUploads`: it can be drawn now. */
  confirm(): void {
    this.#core.c.vista_node_confirm(this.#scene, this.address);
  }

  /** Frees the scene's copy of the content, but for what the scene reads itself. */
  releaseData(): boolean {
    return !!this.#core.c.vista_node_release_data(this.#scene, this.address);
  }
}

/** One object for each node, for as long as it is in memory. */
export class Nodes {
  readonly #byAddress = new Map<number, SceneNode>();
  #leaving: number[] = [];

  constructor(
    private readonly core: Core,
    private readonly scene: number,
  ) {}

  at = (address: number): SceneNode => {
    let node = this.#byAddress.get(address);
    if (!node) this.#byAddress.set(address, (node = new SceneNode(this.core, this.scene, address)));
    return node;
  };

  list(address: number, count: number): SceneNode[] {
    return this.core.heap.each(address, count, this.at);
  }

  /** Forgets those that the last frame unloaded, and notes this frame's. */
  advance(frame: abi.vista_frame): void {
    for (const address of this.#leaving) {
      this.#byAddress.get(address)?.leave();
      this.#byAddress.delete(address);
    }
    this.#leaving = this.core.heap
      .each(frame.unloaded, frame.unloadedCount, (address) => [
        address,
        this.core.c.vista_web_solid_of(address),
      ])
      .flat();
  }
}
