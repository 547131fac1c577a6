// What a world holds, as plain objects. include/vistalod/world.h and content.h explain the fields.
import * as abi from "./abi.js";
import { NONE } from "./core.js";
import type { Heap } from "./heap.js";
import { hex } from "./hex.js";
import type { Vector } from "./lod.js";

export interface Box {
  min: Vector;
  max: Vector;
}

export interface ModelInfo {
  name: string;
  category: string;
  bounds: Box;
  radius: number;
  triangles: number[];
  errors: number[];
  hasImpostor: boolean;
}

const MAPS = ["baseColor", "metallicRoughness", "normal", "occlusion", "emissive"] as const;
const ALPHA_MODES = ["opaque", "mask", "blend"] as const;

export type MapKind = (typeof MAPS)[number];
export type MapInfo = abi.vista_map;

export interface MaterialInfo extends Omit<abi.vista_material, "maps" | "alphaMode"> {
  alphaMode: (typeof ALPHA_MODES)[number];
  maps: Partial<Record<MapKind, MapInfo>>;
}

export interface WorldInfo {
  contentHash: string;
  bounds: Box;
  bucketSize: number;
  /** Longitude and latitude of x = z = 0, if it is georeferenced; on a globe, of its land. */
  origin: readonly [number, number] | undefined;
  /** Of a geodetic world: its land's west, south, east and north, and its ground's heights. */
  globe: { area: readonly number[]; lowest: number; highest: number } | undefined;
  /** Show them with the world. */
  credits: string[];
  tiles: number;
  instances: number;
  layers: string[];
  models: ModelInfo[];
  materials: MaterialInfo[];
  sets: string[];
  rasters: string[];
}

function readModel(heap: Heap, address: number): ModelInfo {
  const model = heap.get(abi.vista_model, address);
  const { name, category, bounds, radius, hasImpostor, levelCount } = model;
  const triangles = [...heap.array(Uint32Array, model.triangles, levelCount)];
  const errors = [...heap.array(Float32Array, model.errors, levelCount)];
  return { name, category, bounds, radius, triangles, errors, hasImpostor };
}

function readMaterial(heap: Heap, address: number): MaterialInfo {
  const material = heap.get(abi.vista_material, address);
  const slots = heap.getAll(abi.vista_map, material.maps, MAPS.length);
  const maps: MaterialInfo["maps"] = {};
  MAPS.forEach((kind, i) => {
    if (slots[i]?.texture !== NONE) maps[kind] = slots[i];
  });
  return { ...material, maps, alphaMode: ALPHA_MODES[material.alphaMode] ?? "opaque" };
}

export function readWorld(heap: Heap, address: number): WorldInfo {
  const world = heap.get(abi.vista_world, address);
  const texts = (list: number, count: number) => heap.each(list, count, (at) => heap.text(at));
  return {
    contentHash: hex(world.contentHash),
    bounds: world.bounds,
    bucketSize: world.bucketSize,
    origin: world.georeferenced ? [world.longitude, world.latitude] : undefined,
    globe: world.geodetic
      ? { area: world.area, lowest: world.lowest, highest: world.highest }
      : undefined,
    credits: world.credits.split("\n").filter(Boolean),
    tiles: Number(world.tileCount),
    instances: Number(world.instanceCount),
    layers: texts(world.layers, world.layerCount),
    models: heap.each(world.models, world.modelCount, (at) => readModel(heap, at)),
    materials: heap.each(world.materials, world.materialCount, (at) => readMaterial(heap, at)),
    sets: texts(world.sets, world.setCount),
    rasters: texts(world.rasters, world.rasterCount),
  };
}
