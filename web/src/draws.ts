// What an update asks of the host. include/vistalod/scene.h and draw.h explain the fields. As with
// nodes, the typed arrays are windows on the scene's memory.
import * as abi from "./abi.js";
import type { Heap } from "./heap.js";
import type { Vector } from "./lod.js";
import { type Nodes, type Part, readParts, type SceneNode } from "./node.js";

/** The 32-bit words of a vista_slot. */
export const SLOT_WORDS = 10;

export interface Frame {
  loaded: SceneNode[];
  unloaded: SceneNode[];
  slotRanges: { first: number; words: Uint32Array }[];
  slotCapacity: number;
  /** Once for each blob that has failed five times in a row. It is still being tried. */
  failures: string[];
  worldChanged: boolean;
}

export interface TileDraw {
  node: SceneNode;
  /** Of the tile's origin, from the list's. */
  position: Vector;
  weight: number;
  ground: boolean;
  parts: Part[];
  rasters: SceneNode[];
}

export interface Batch {
  node: SceneNode;
  key: number;
  changed: boolean;
  mirrored: boolean;
  slots: Uint32Array;
  weights: Float32Array | undefined;
}

export interface DrawList {
  origin: Vector;
  originCell: Vector;
  tiles: TileDraw[];
  batches: Batch[];
  triangles: number;
  instances: number;
  coarse: boolean;
}

export function readFrame(heap: Heap, nodes: Nodes, address: number): Frame {
  const frame = heap.get(abi.vista_frame, address);
  nodes.advance(frame);
  return {
    loaded: nodes.list(frame.loaded, frame.loadedCount),
    unloaded: nodes.list(frame.unloaded, frame.unloadedCount),
    slotRanges: heap.each(frame.slotRanges, frame.slotRangeCount, (at) => {
      const { first, count, slots } = heap.get(abi.vista_slot_range, at);
      return { first, words: heap.array(Uint32Array, slots, count * SLOT_WORDS) };
    }),
    slotCapacity: frame.slotCapacity,
    failures: heap.each(frame.failures, frame.failureCount, (at) => heap.text(at)),
    worldChanged: frame.worldChanged,
  };
}

// These are read on every frame, so by their offsets: `heap.get` takes several times as long.
function readTile(heap: Heap, nodes: Nodes, at: number): TileDraw {
  const tile = abi.vista_tile_draw[1];
  const float = (offset: number) => heap.view.getFloat32(at + offset, true);
  const x = tile.position[0];
  return {
    node: nodes.at(heap.word(at + tile.node[0])),
    position: [float(x), float(x + 4), float(x + 8)],
    weight: float(tile.weight[0]),
    ground: !!heap.view.getUint8(at + tile.ground[0]),
    parts: readParts(heap, heap.word(at + tile.parts[0]), heap.word(at + tile.partCount[0])),
    rasters: nodes.list(heap.word(at + tile.rasters[0]), heap.word(at + tile.rasterCount[0])),
  };
}

function readBatch(heap: Heap, nodes: Nodes, at: number): Batch {
  const batch = abi.vista_batch[1];
  const count = heap.word(at + batch.count[0]);
  const weights = heap.word(at + batch.weights[0]);
  return {
    node: nodes.at(heap.word(at + batch.node[0])),
    key: heap.word(at + batch.key[0]),
    changed: !!heap.view.getUint8(at + batch.changed[0]),
    mirrored: !!heap.view.getUint8(at + batch.mirrored[0]),
    slots: heap.array(Uint32Array, heap.word(at + batch.slots[0]), count),
    weights: weights ? heap.array(Float32Array, weights, count) : undefined,
  };
}

export function readDraws(heap: Heap, nodes: Nodes, address: number): DrawList {
  const get = <K extends keyof abi.vista_draw_list>(key: K) =>
    heap.field(abi.vista_draw_list, address, key);
  return {
    origin: get("origin"),
    originCell: get("originCell"),
    tiles: heap.each(get("tiles"), get("tileCount"), (at) => readTile(heap, nodes, at)),
    batches: heap.each(get("batches"), get("batchCount"), (at) => readBatch(heap, nodes, at)),
    triangles: Number(get("triangleCount")),
    instances: Number(get("instanceCount")),
    coarse: get("coarse"),
  };
}
