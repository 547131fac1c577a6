// What a renderer gets from an update of the particles. Its arrays are windows on the scene's memory:
// copy what you keep before you call the scene again or yield.
import * as abi from "../abi.js";
import type { Heap } from "../heap.js";
import type { Vector } from "../lod.js";

/** Rows from the top, of red, green, blue and alpha in sRGB. An ImageData is one. */
export interface ParticleTexture {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

/** One emitter. Keep a GPU buffer for it for as long as each update lists it. */
export interface ParticleDraw {
  id: string;
  kind: "cpu" | "gpu";
  /** A bit for each view that sees it. */
  views: number;
  /** Draw this many instances of a quad. */
  count: number;
  origin: Vector;
  /** Field f of particle i is floats[f * fieldStep + i * particleStep]. */
  floats: Float32Array;
  fieldStep: number;
  particleStep: number;
  /** What to copy to your buffer: pairs of a first float and a count. */
  changes: Uint32Array;
  uniforms: Float32Array;
  texture: (ParticleTexture & { hash: bigint }) | undefined;
}

export interface ParticleFrame {
  /** The farthest first. */
  draws: ParticleDraw[];
  /** One for each tile of emitters that was refused. */
  failures: string[];
  emitterCount: number;
  /** Of the world's emitters, not drawn for want of `maxWorldParticles`. */
  starvedCount: number;
  drawnParticles: number;
  steppedParticles: number;
}

function readTexture(heap: Heap, address: number, hash: bigint): ParticleDraw["texture"] {
  const { width, height, data, dataSize } = heap.get(abi.vista_texture, address);
  return { width, height, hash, data: heap.array(Uint8Array, data, dataSize) };
}

function readDraw(heap: Heap, address: number): ParticleDraw {
  const draw = heap.get(abi.vista_particle_draw, address);
  return {
    id: [draw.emitter.slot, draw.emitter.generation].join(":"),
    kind: draw.kind ? "gpu" : "cpu",
    views: draw.views,
    count: draw.count,
    origin: draw.origin,
    floats: heap.array(Float32Array, draw.floats, draw.floatCount),
    fieldStep: draw.fieldStep,
    particleStep: draw.particleStep,
    changes: heap.array(Uint32Array, draw.changes, 2 * draw.changeCount),
    uniforms: heap.array(Float32Array, draw.uniforms, 4 * draw.uniformCount),
    texture: draw.texture ? readTexture(heap, draw.texture, draw.textureHash) : undefined,
  };
}

/** @internal */
export function readParticleFrame(heap: Heap, address: number): ParticleFrame {
  const frame = heap.get(abi.vista_particle_frame, address);
  return {
    draws: heap.each(frame.draws, frame.drawCount, (at) => readDraw(heap, at)),
    failures: heap.each(frame.failures, frame.failureCount, (at) => heap.text(at)),
    emitterCount: frame.emitterCount,
    starvedCount: frame.starvedCount,
    drawnParticles: Number(frame.drawnParticles),
    steppedParticles: Number(frame.steppedParticles),
  };
}
