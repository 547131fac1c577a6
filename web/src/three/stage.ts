// Keeps a three.js object's children equal to a scene's draw lists.
import type { Material, Object3D } from "three";
import type { DrawList, Frame } from "../draws.js";
import type { Vector } from "../lod.js";
import type { SceneNode } from "../node.js";
import type { VistaScene } from "../scene.js";
import { Draw } from "./draw.js";
import { type Shape, shapeOf, tintShape } from "./geometry.js";
import { Materials } from "./materials.js";
import { SlotTable } from "./slots.js";
import { Textures } from "./textures.js";

interface Resident {
  shape: Shape;
  /** By the list's key, doubled, plus 1 for a caster. */
  draws: Map<number, Draw>;
}

/** It gives some parts materials of its own. */
export interface StageShading {
  /** @internal */
  material(
    draw: Draw,
    node: SceneNode,
    shape: Shape,
    index: number | undefined,
    rasters?: SceneNode[],
  ): Material | undefined;
}

export class Stage {
  declare shading: StageShading | undefined;
  readonly slots = new SlotTable();
  readonly textures = new Textures();
  readonly materials: Materials;
  /** 5 bits a channel and the top bit set, or 0 until it has been removed from its slot. */
  readonly tints = new Map<bigint, number>();
  readonly #residents = new Map<SceneNode, Resident>();
  readonly #shown = new Set<Draw>();
  #round = 0;
  #changed = false;

  constructor(
    private readonly scene: VistaScene,
    private readonly parent: Object3D,
  ) {
    this.materials = new Materials(scene, this.textures, this.slots);
  }

  #add(node: SceneNode): void {
    const mesh = node.mesh();
    if (mesh) {
      const shape = shapeOf(mesh);
      if (this.tints.size) tintShape(shape, this.tints);
      this.#residents.set(node, { shape, draws: new Map() });
    }
    this.textures.add(node);
    if (node.kind === "texture" || node.layer === "models") node.releaseData();
  }

  #releaseBuffers(node: SceneNode): void {
    for (const draw of this.#residents.get(node)?.draws.values() ?? []) draw.geometry.dispose();
  }

  #remove(node: SceneNode): void {
    this.#releaseBuffers(node);
    this.#residents.delete(node);
    this.materials.remove(node);
    this.textures.remove(node);
  }

  /** Returns whether the picture may have changed. */
  take(frame: Frame): boolean {
    this.slots.apply(frame);
    for (const node of frame.loaded) this.#add(node);
    for (const node of frame.unloaded) this.#remove(node);
    if (frame.worldChanged) this.materials.clear();
    if (frame.slotRanges.length) this.tintInstances();
    this.materials.advance();
    const retextured = [...frame.loaded, ...frame.unloaded].some(
      ({ layer }) => layer === "textures",
    );
    const { hasLate } = this.textures;
    this.textures.hasLate = false;
    return hasLate || retextured || frame.slotRanges.length > 0;
  }

  tintInstances(): void {
    for (const [id, tint] of this.tints) {
      const instance = this.scene.findInstance(id);
      if (instance) this.slots.tint(instance.slot, tint);
      if (!tint) this.tints.delete(id);
    }
  }

  tintBuildings(): void {
    for (const { shape } of this.#residents.values()) tintShape(shape, this.tints);
  }

  #drawFor(node: SceneNode, { shape, draws }: Resident, key: number, casts: boolean): Draw {
    let draw = draws.get(2 * key + Number(casts));
    if (!draw) {
      draw = new Draw(shape, casts, this.#releaseBuffers.bind(this, node));
      draws.set(2 * key + Number(casts), draw);
    }
    draw.layers.mask = this.parent.layers.mask;
    if (casts) draw.customDepthMaterial = this.materials.depth(node, shape);
    return draw;
  }

  #list(draw: Draw): void {
    if (!draw.listedAt) {
      this.#shown.add(draw);
      this.parent.add(draw);
      this.#changed = true;
    }
    draw.listedAt = this.#round;
  }

  #unlist(draw: Draw): void {
    this.#shown.delete(draw);
    this.parent.remove(draw);
    this.#changed = true;
    draw.listedAt = 0;
  }

  #listTiles(list: DrawList, casts: boolean): void {
    const names = this.scene.world?.rasters;
    for (const { node, weight, parts, rasters } of list.tiles) {
      const resident = this.#residents.get(node);
      if (!resident) continue;
      const draw = this.#drawFor(node, resident, 0, casts);
      const draped = casts
        ? undefined
        : rasters.find(({ source = -1 }) => names?.[source] === "imagery");
      if (draw.setWeight(weight)) this.#changed = true;
      const materialOf = (i: number | undefined) =>
        this.shading?.material(draw, node, resident.shape, i, rasters) ??
        this.materials.get(node, resident.shape, i, i === undefined ? draped : undefined);
      if (draw.setParts(parts, materialOf)) this.#changed = true;
      draw.place(node.origin, false, node.rotation);
      this.#list(draw);
    }
  }

  #listBatches(list: DrawList, casts: boolean, origin: Vector): void {
    for (const { node, changed, mirrored, slots, weights } of list.batches) {
      const resident = this.#residents.get(node);
      if (!resident) continue;
      const { shape } = resident;
      const draw = this.#drawFor(node, resident, (weights ? 2 : 0) + Number(mirrored), casts);
      if (changed || !draw.listedAt) {
        draw.setInstances(slots, weights);
        this.#changed = true;
      }
      const materialOf = (i: number | undefined) =>
        this.shading?.material(draw, node, shape, i) ?? this.materials.get(node, shape, i);
      if (draw.setParts(shape.parts, materialOf)) this.#changed = true;
      draw.place(origin, mirrored);
      this.#list(draw);
    }
  }

  /** Returns whether the picture changed. */
  show(visible: DrawList, casters: DrawList): boolean {
    this.#round++;
    this.#changed = false;
    this.slots.uniforms.vistaOriginCell.value.fromArray(visible.originCell);
    for (const list of [visible, casters]) {
      this.#listTiles(list, list === casters);
      this.#listBatches(list, list === casters, visible.origin);
    }
    for (const draw of this.#shown) if (draw.listedAt !== this.#round) this.#unlist(draw);
    return this.#changed;
  }

  dispose(): void {
    for (const draw of this.#shown) this.#unlist(draw);
    for (const node of this.#residents.keys()) this.#remove(node);
    this.materials.clear();
    this.textures.dispose();
    this.slots.dispose();
  }
}
