// One three.js material for each way in which one of the world's is used.
import * as THREE from "three";
import type { SceneNode } from "../node.js";
import type { VistaScene } from "../scene.js";
import type { MapKind, MaterialInfo } from "../world.js";
import type { Shape } from "./geometry.js";
import { adapt, type Placement } from "./shader.js";
import type { SlotTable } from "./slots.js";
import type { Textures } from "./textures.js";

export interface MaterialUse {
  /** One of the world's layers, or "models". */
  layer: string;
  /** Undefined on terrain, but for a globe's sea and land cover. */
  source: MaterialInfo | undefined;
  /** Imagery is draped over it, as its `map`. */
  draped: boolean;
}

/** Returns the material, changed or not, or a new one. Those of its maps that are null are filled
 * in as textures arrive. It is disposed of for you. */
export type MaterialHook = (
  standard: THREE.MeshStandardMaterial,
  use: MaterialUse,
) => THREE.Material;

const SLOTS: Record<string, MapKind> = {
  map: "baseColor",
  roughnessMap: "metallicRoughness",
  metalnessMap: "metallicRoughness",
  normalMap: "normal",
  aoMap: "occlusion",
  emissiveMap: "emissive",
};

const BARE_GROUND = 0x6b7a45;

function standardFor(
  { source, draped }: MaterialUse,
  { attributes }: Shape,
): THREE.MeshStandardMaterial {
  const material = new THREE.MeshStandardMaterial({
    vertexColors: !!attributes.color,
    flatShading: !attributes.normal,
  });
  if (!source) {
    if (!draped && !attributes.color) material.color.set(BARE_GROUND);
    return material;
  }
  material.name = source.name;
  material.color.fromArray(source.baseColor);
  material.opacity = source.baseColor[3] ?? 1;
  material.emissive.fromArray(source.emissive);
  material.metalness = source.metallic;
  material.roughness = source.roughness;
  material.transparent = source.alphaMode === "blend";
  material.alphaTest = source.alphaMode === "mask" ? source.alphaCutoff : 0;
  material.side = source.doubleSided ? THREE.DoubleSide : THREE.FrontSide;
  material.aoMapIntensity = source.maps.occlusion?.strength ?? 1;
  const bumps = source.maps.normal?.strength ?? 1;
  material.normalScale.set(bumps, attributes.tangent ? bumps : -bumps);
  return material;
}

const byDefault: MaterialHook = (standard, { source }) => {
  if (!source?.unlit) return standard;
  const { name, color, opacity, transparent, alphaTest, side, vertexColors } = standard;
  return new THREE.MeshBasicMaterial({
    name,
    color,
    opacity,
    transparent,
    alphaTest,
    side,
    vertexColors,
  });
};

interface Entry {
  material: THREE.Material;
  source: MaterialInfo | undefined;
  /** The material's own empty maps that we have textures for. */
  slots: string[];
  boundAt: number;
}

const mapFor = (source: MaterialInfo | undefined, slot: string) =>
  source?.maps[SLOTS[slot] ?? "baseColor"];

const placementOf = (node: SceneNode, shape: Shape): Placement =>
  node.layer === "models" ? "INSTANCES" : shape.features.length ? "FEATURES" : "PLAIN";

export class Materials {
  hook: MaterialHook | undefined;
  colorByLevel = false;
  /** By the node that they leave with, such as a draped image; and then by use. */
  readonly #entries = new Map<SceneNode | undefined, Map<string, Entry>>();
  readonly #depth = new Map<Placement, THREE.Material>();
  #round = 0;

  constructor(
    private readonly scene: VistaScene,
    private readonly textures: Textures,
    private readonly slots: SlotTable,
  ) {}

  /** Call it after each update, which may have changed the sizes of textures. */
  advance(): void {
    this.#round++;
  }

  #make(node: SceneNode, shape: Shape, use: MaterialUse, tint?: number): Entry {
    const material = (this.hook ?? byDefault)(standardFor(use, shape), use);
    const { r, g, b } = new THREE.Color(tint ?? 0);
    adapt(
      material,
      placementOf(node, shape),
      this.slots,
      new THREE.Vector4(r, g, b, tint === undefined ? 0 : 0.7),
    );
    const slots = Object.keys(SLOTS).filter(
      (slot) =>
        Reflect.get(material, slot) === null &&
        (mapFor(use.source, slot) ?? (slot === "map" && use.draped)),
    );
    return { material, source: use.source, slots, boundAt: -1 };
  }

  #bind(entry: Entry, imagery: SceneNode | undefined): void {
    const { material, source } = entry;
    entry.boundAt = this.#round;
    for (const slot of entry.slots) {
      const map = mapFor(source, slot);
      const node = map ? this.scene.texture(map.texture) : imagery;
      const texture = this.textures.get(node, map);
      const bound = Reflect.get(material, slot) as THREE.Texture | null;
      if (texture === bound) continue;
      // The shader depends on whether a normal map lacks its z, and on who made a map's mips.
      if (texture?.name !== bound?.name) {
        material.needsUpdate = true;
        if (slot === "map")
          material.defines = {
            ...material.defines,
            VISTA_PLAIN_MIPS: /image|ktx2/.test(texture?.name ?? ""),
          };
      }
      Reflect.set(material, slot, texture);
    }
  }

  get(
    node: SceneNode,
    shape: Shape,
    index: number | undefined,
    imagery?: SceneNode,
    owner = imagery,
  ): THREE.Material {
    const level = node.layer === "models" ? node.level : node.tile.level;
    const tint = this.colorByLevel ? this.scene.levelColor(level) >>> 8 : undefined;
    // Building a key costs more than all the rest, so the usual ones are kept.
    const keyOf = () => [node.layer, index, tint, shape.signature].join();
    const key = tint === undefined ? (shape.materialKeys[(index ?? -1) + 1] ??= keyOf()) : keyOf();
    const uses = this.#entries.get(owner) ?? new Map<string, Entry>();
    let entry = uses.get(key);
    if (!entry) {
      const source = index === undefined ? undefined : this.scene.world?.materials[index];
      entry = this.#make(node, shape, { layer: node.layer, source, draped: !!imagery }, tint);
      this.#entries.set(owner, uses.set(key, entry));
    }
    if (entry.boundAt !== this.#round) this.#bind(entry, imagery);
    return entry.material;
  }

  /** For shadow maps. */
  depth(node: SceneNode, shape: Shape): THREE.Material {
    const placement = placementOf(node, shape);
    let material = this.#depth.get(placement);
    if (!material) {
      this.#depth.set(placement, (material = new THREE.MeshDepthMaterial()));
      adapt(material, placement, this.slots);
    }
    return material;
  }

  remove(imagery: SceneNode | undefined): void {
    for (const { material } of this.#entries.get(imagery)?.values() ?? []) material.dispose();
    this.#entries.delete(imagery);
  }

  /** They are made again when they are next drawn. */
  clear(): void {
    for (const imagery of this.#entries.keys()) this.remove(imagery);
    for (const material of this.#depth.values()) material.dispose();
    this.#depth.clear();
  }
}
