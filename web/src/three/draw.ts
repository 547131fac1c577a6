// One entry of a draw list as a three.js mesh. A tile is drawn as a single instance, so that its
// fade is an attribute too and materials can be shared.
import * as THREE from "three";
import type { Part } from "../node.js";
import type { Shape } from "./geometry.js";

export class Draw extends THREE.Mesh<THREE.InstancedBufferGeometry, THREE.Material[]> {
  /** The last of the stage's updates that listed it, or 0 if it is not on show. */
  listedAt = 0;
  #instances = 0;
  #isPlaced = false;
  #slots = new THREE.InstancedBufferAttribute(new Uint32Array(), 1);
  #weights = new THREE.InstancedBufferAttribute(new Float32Array(), 1);

  /** @param releaseBuffers frees those of every draw of the shape, which three.js then uploads
   * again: it cannot free one buffer of a geometry. */
  constructor(
    shape: Shape,
    casts: boolean,
    private readonly releaseBuffers: () => void,
  ) {
    super(new THREE.InstancedBufferGeometry(), []);
    this.geometry.setIndex(shape.index);
    this.geometry.attributes = { ...shape.attributes };
    this.geometry.boundingSphere = new THREE.Sphere();
    this.frustumCulled = false;
    this.matrixAutoUpdate = false;
    this.castShadow = casts;
    this.receiveShadow = !casts;
  }

  /** A caster is in the shadow map only, and three.js has no flag for that. */
  override onBeforeRender(): void {
    this.geometry.instanceCount = this.castShadow ? 0 : this.#instances;
  }

  override onBeforeShadow(): void {
    this.geometry.instanceCount = this.#instances;
  }

  override raycast(): void {
    // The world answers for all its draws.
  }

  #reserve(count: number): void {
    if (count <= this.#weights.count) return;
    if (this.#weights.count) this.releaseBuffers();
    const room = count === 1 ? 1 : Math.max(2 * count, 256);
    this.#slots = new THREE.InstancedBufferAttribute(new Uint32Array(room), 1);
    this.#weights = new THREE.InstancedBufferAttribute(new Float32Array(room).fill(1), 1);
    this.geometry.setAttribute("vistaSlot", this.#slots.setUsage(THREE.DynamicDrawUsage));
    this.geometry.setAttribute("vistaWeight", this.#weights);
  }

  setInstances(slots: ArrayLike<number>, weights: ArrayLike<number> | undefined): void {
    this.#reserve(slots.length);
    this.#instances = slots.length;
    upload(this.#slots, slots);
    if (weights) upload(this.#weights, weights);
  }

  /** These two return whether anything changed. */
  setWeight(weight: number): boolean {
    const changed = !this.#instances || this.#weights.array[0] !== weight;
    if (changed) this.setInstances([0], [weight]);
    return changed;
  }

  setParts(
    parts: readonly Part[],
    materialOf: (index: number | undefined) => THREE.Material,
  ): boolean {
    const { groups } = this.geometry;
    let changed = groups.length !== parts.length;
    if (changed) groups.length = this.material.length = parts.length;
    parts.forEach(({ firstIndex: start, indexCount: count, material: index }, i) => {
      const material = materialOf(index);
      const group = groups[i];
      if (group?.start === start && group.count === count && this.material[i] === material) return;
      groups[i] = { start, count, materialIndex: i };
      this.material[i] = material;
      changed = true;
    });
    return changed;
  }

  /** In doubles, so three.js takes the camera's position from it before anything is rounded.
   * Only the origin may differ between calls. */
  place(origin: readonly number[], mirrored: boolean, rotation?: readonly number[]): void {
    const { x, y, z } = this.position;
    if (this.#isPlaced && x === origin[0] && y === origin[1] && z === origin[2]) return;
    this.#isPlaced = true;
    if (rotation) this.quaternion.fromArray(rotation);
    this.position.fromArray(origin);
    this.scale.x = mirrored ? -1 : 1;
    this.updateMatrix();
  }
}

function upload(attribute: THREE.BufferAttribute, values: ArrayLike<number>): void {
  attribute.array.set(values);
  attribute.clearUpdateRanges();
  attribute.addUpdateRange(0, values.length);
  attribute.needsUpdate = true;
}
