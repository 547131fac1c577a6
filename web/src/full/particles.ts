// docs/particles.md is the manual, and include/vistalod/particles.h gives each call's details.
import * as abi from "../abi.js";
import type { Core } from "../core.js";
import type { Heap } from "../heap.js";
import type { GroupId, Vector } from "../lod.js";
import { type ParticleFrame, type ParticleTexture, readParticleFrame } from "./particle-draws.js";

export interface ParticleOptions {
  /** How many particles the world's emitters may hold at once. */
  maxWorldParticles?: number;
}

/** A point on the curves of a particle's life. */
export interface ParticleKey {
  /** The share of the life, from 0 to 1. */
  at: number;
  /** Of the width and the height, or one number for both. */
  scale?: number | readonly [number, number];
  angle?: number;
  /** Linear red, green and blue. */
  color?: Vector;
  opacity?: number;
  /** 0: it covers what is behind it; 1: it only adds its light. */
  glow?: number;
}

/** A jitter, from 0 to 1, is the most that chance takes off its value, as a share of it. */
export interface EmitterDefinition {
  kind?: "cpu" | "gpu";
  seed?: number;
  burst?: boolean;
  disabled?: boolean;
  count?: number;
  rate?: number;
  headStart?: number;
  position?: Vector;
  box?: Vector;
  direction?: Vector;
  spread?: number;
  speed?: number;
  speedJitter?: number;
  acceleration?: Vector;
  gravity?: Vector;
  size?: number;
  sizeJitter?: number;
  lifetime?: number;
  lifetimeJitter?: number;
  angleJitter?: number;
  spin?: number;
  keys?: readonly ParticleKey[];
  texture?: ParticleTexture;
  category?: string;
  tags?: readonly string[];
}

export interface EmitterState {
  /** No particle is alive, and none is to come. */
  finished: boolean;
  bounds: abi.vista_box;
  /** Of its group: each level halves its particles, and -1 is culled. */
  level: number;
  updateEvery: number;
}

interface Parts {
  core: Core;
  lod: number;
  /** 0 once it is disposed of. */
  address: number;
}

const KINDS = ["cpu", "gpu"];

function run<T>(
  { core, address }: Parts,
  work: (c: abi.Exports, particles: number, heap: Heap, error: number) => T,
): T {
  if (!address) throw new Error("the particles were disposed of");
  return core.call((c, heap, error) => work(c, address, heap, error));
}

function putKeys(heap: Heap, keys: readonly ParticleKey[]): number {
  const [size] = abi.vista_particle_key;
  const all = heap.allocate(keys.length * size);
  keys.forEach(({ scale = 1, color = [1, 1, 1], opacity = 1, ...rest }, i) => {
    const one = heap.put(abi.vista_particle_key, {
      ...rest,
      scale: typeof scale === "number" ? [scale, scale] : scale,
      color: [...color, opacity],
    });
    heap.array(Uint8Array, all + i * size, size).set(heap.array(Uint8Array, one, size));
  });
  return all;
}

function putDefinition(heap: Heap, definition: EmitterDefinition): number {
  const { kind = "cpu", size, keys = [], texture, tags = [], ...rest } = definition;
  const pixels = texture && {
    width: texture.width,
    height: texture.height,
    data: heap.putBytes(texture.data),
    dataSize: texture.data.byteLength,
  };
  return heap.put(abi.vista_emitter_def, {
    ...rest,
    kind: KINDS.includes(kind) ? KINDS.indexOf(kind) : KINDS.length,
    particleSize: size,
    keys: putKeys(heap, keys),
    keyCount: keys.length,
    texture: pixels && heap.put(abi.vista_texture, pixels),
    tags: heap.putTexts(tags),
    tagCount: tags.length,
  });
}

/** A missing number becomes NaN, which the core refuses. */
const padded = (values: ArrayLike<number>, length: number) =>
  Array.from({ length }, (_, i) => values[i] ?? NaN);

export class Emitter {
  /** As its draws have it. */
  readonly id: string;
  readonly #parts: Parts;
  readonly #id: abi.vista_emitter;

  /** @internal */
  constructor(parts: Parts, id: abi.vista_emitter) {
    this.id = [id.slot, id.generation].join(":");
    this.#parts = parts;
    this.#id = id;
  }

  #call(
    work: (c: abi.Exports, self: [number, number], heap: Heap, error: number) => unknown,
  ): void {
    run(this.#parts, (c, particles, heap, error) =>
      work(c, [particles, heap.put(abi.vista_emitter, this.#id)], heap, error),
    );
  }

  /** Its particles go with it. */
  remove(): void {
    this.#call((c, self, _, error) => c.vista_emitter_remove(...self, error));
  }

  /** Enabling a burst fires it anew. */
  enable(enabled = true): void {
    this.#call((c, self, _, error) => c.vista_emitter_enable(...self, Number(enabled), error));
  }

  /** Its particles live out their lives. */
  disable(): void {
    this.enable(false);
  }

  setSpeed(speed: number): void {
    this.#call((c, self, _, error) => c.vista_emitter_set_speed(...self, speed, error));
  }

  setGravity(gravity: Vector): void {
    const floats = Float32Array.from(padded(gravity, 3));
    this.#call((c, self, heap, error) =>
      c.vista_emitter_set_gravity(...self, heap.putBytes(floats), error),
    );
  }

  setTimeScale(scale: number): void {
    this.#call((c, self, _, error) => c.vista_emitter_set_time_scale(...self, scale, error));
  }

  /** 16 numbers by columns, such as a bone's `matrixWorld.elements`. */
  setMatrix(matrix: ArrayLike<number>): void {
    const doubles = Float64Array.from(padded(matrix, 16));
    this.#call((c, self, heap, error) =>
      c.vista_emitter_set_matrix(...self, heap.putBytes(doubles), error),
    );
  }

  /** A group of the scene's LOD service, or with null none. */
  follow(id: GroupId | null): void {
    const { lod } = this.#parts;
    this.#call((c, self, heap, error) => {
      const group = heap.put(abi.vista_group);
      const number = typeof id === "number" && id >= 0 ? BigInt(id) : -1n;
      if (
        id !== null &&
        c.vista_web_find_group(lod, heap.putText(String(id)), number, group, error)
      )
        return;
      c.vista_emitter_follow(...self, group, error);
    });
  }

  state(): EmitterState {
    const { lod } = this.#parts;
    return run(this.#parts, (c, particles, heap, error) => {
      const out = heap.put(abi.vista_emitter_state);
      c.vista_emitter_read(particles, heap.put(abi.vista_emitter, this.#id), out, error);
      const { group, finished, bounds } = heap.get(abi.vista_emitter_state, out);
      const level = c.vista_group_level(lod, heap.put(abi.vista_group, group));
      const updateEvery = c.vista_group_update_every(lod, heap.put(abi.vista_group, group));
      return { finished, bounds, level, updateEvery };
    });
  }
}

/** Your emitters and the world's. Make one with FullCore's `createParticles`. */
export class Particles {
  /** For a vertex shader of your own that draws either kind. */
  readonly glsl: string;
  readonly #parts: Parts;

  /** @internal */
  constructor(core: Core, scene: number, options: ParticleOptions) {
    const address = core.call((c, heap, error) =>
      c.vista_particles_create(scene, heap.put(abi.vista_particles_options, options), error),
    );
    this.#parts = { core, address, lod: core.c.vista_scene_lod(scene) };
    this.glsl = core.heap.text(core.c.vista_particle_glsl());
  }

  add(definition: EmitterDefinition): Emitter {
    const id = run(this.#parts, (c, particles, heap, error) => {
      const out = heap.put(abi.vista_emitter);
      c.vista_emitter_add(particles, putDefinition(heap, definition), out, error);
      return heap.get(abi.vista_emitter, out);
    });
    return new Emitter(this.#parts, id);
  }

  /** Call it after each update of the scene. A ParticleView does that for you. */
  update(): ParticleFrame {
    return run(this.#parts, (c, particles, heap) =>
      readParticleFrame(heap, c.vista_particles_update(particles)),
    );
  }

  /** Removes every emitter. Disposing of the scene does that too. */
  dispose(): void {
    if (this.#parts.address) this.#parts.core.c.vista_particles_destroy(this.#parts.address);
    this.#parts.address = 0;
  }
}
