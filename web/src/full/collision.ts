// include/vistalod/collision.h gives each call's details.
import * as abi from "../abi.js";
import type { Core } from "../core.js";
import { given, type Heap, required } from "../heap.js";
import type { Vector } from "../lod.js";
import { type Hit, hitOf, type Ray } from "../scene.js";

export interface Filter {
  /** As for a view. */
  onlyTags?: readonly string[];
  withoutTags?: readonly string[];
  /** An instance or building, and a group as a hit names it, to pass through. */
  skipId?: bigint;
  skipGroup?: abi.vista_group;
}

/** All within `radius` of the segment from `origin - halfAxis` to `origin + halfAxis`. */
export interface Capsule {
  origin: Vector;
  radius: number;
  /** With none it is a sphere. */
  halfAxis?: Vector;
}

export interface Sweep extends Capsule {
  direction: Vector;
  maxDistance?: number;
}

const SHAPES = ["mesh", "hull", "capsule", "box", "none"] as const;

export interface Collider extends Pick<
  abi.vista_collider,
  "error" | "low" | "high" | "radius" | "material"
> {
  shape: (typeof SHAPES)[number];
  /** Copies, which are empty for a capsule. */
  vertices: Float32Array;
  indices: Uint32Array;
  parts: abi.vista_part[];
}

function putFilter(heap: Heap, { onlyTags = [], withoutTags = [], ...rest }: Filter): number {
  return heap.put(abi.vista_filter, {
    ...rest,
    onlyTags: heap.putTexts(onlyTags),
    onlyTagCount: onlyTags.length,
    withoutTags: heap.putTexts(withoutTags),
    withoutTagCount: withoutTags.length,
  });
}

/** Rays, sweeps and overlaps against the ground, buildings and colliders that are in memory. */
export class Collision {
  readonly #core: Core;
  readonly #scene: number;

  /** @internal */
  constructor(core: Core, scene: number) {
    this.#core = core;
    this.#scene = scene;
  }

  #hit(find: (c: abi.Exports, out: number) => number): Hit {
    return hitOf(this.#core.fill(abi.vista_hit, find));
  }

  raycast(ray: Ray, filter?: Filter): Hit {
    return this.#hit((c, out) => {
      const { heap } = this.#core;
      const fields = { origin: required(ray.origin), filter: filter ? putFilter(heap, filter) : 0 };
      return c.vista_ray_cast(this.#scene, heap.put(abi.vista_ray, { ...ray, ...fields }), out);
    });
  }

  raycasts(rays: readonly Ray[], filter?: Filter): Hit[] {
    return rays.map((ray) => this.raycast(ray, filter));
  }

  #putCapsule(capsule: Capsule, filter?: Filter): number {
    const { heap } = this.#core;
    return heap.put(abi.vista_sweep, {
      ...capsule,
      origin: required(capsule.origin),
      filter: filter ? putFilter(heap, filter) : 0,
    });
  }

  sweep(sweep: Sweep, filter?: Filter): Hit {
    return this.#hit((c, out) =>
      c.vista_sweep_cast(this.#scene, this.#putCapsule(sweep, filter), out),
    );
  }

  sweeps(sweeps: readonly Sweep[], filter?: Filter): Hit[] {
    return sweeps.map((sweep) => this.sweep(sweep, filter));
  }

  /** The deepest first, and at most `most` of them. */
  overlap(capsule: Capsule, filter?: Filter, most = 64): Hit[] {
    return this.#core.call((c, heap) => {
      const [size] = abi.vista_hit;
      const hits = heap.allocate(size * Math.max(most, 1));
      heap.array(Uint32Array, hits, 1)[0] = size;
      const count = c.vista_overlap(this.#scene, this.#putCapsule(capsule, filter), hits, most);
      const found = Array.from({ length: Math.max(count, 1) }, (_, i) =>
        hitOf(heap.get(abi.vista_hit, hits + i * size)),
      );
      return found.slice(0, count);
    });
  }

  /** Of a model, by its index. It is in memory for each instance that a lease lists. */
  collider(model: number): Collider | undefined {
    return this.#core.call((c, heap) => {
      const out = heap.put(abi.vista_collider);
      if (!c.vista_collider_read(this.#scene, given(model), out)) return undefined;
      const { shape, error, low, high, radius, material, ...mesh } = heap.get(
        abi.vista_collider,
        out,
      );
      return {
        ...{ shape: SHAPES[shape] ?? "none", error, low, high, radius, material },
        vertices: heap.array(Float32Array, mesh.vertices, 3 * mesh.vertexCount).slice(),
        indices: heap.array(Uint32Array, mesh.indices, mesh.indexCount).slice(),
        parts: Array.from({ length: mesh.partCount }, (_, i) =>
          heap.get(abi.vista_part, mesh.parts + i * abi.vista_part[0]),
        ),
      };
    });
  }
}
