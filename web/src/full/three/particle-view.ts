import * as THREE from "three";
import type { ParticleDraw, ParticleFrame, ParticleTexture } from "../particle-draws.js";
import type { Particles } from "../particles.js";
import { ParticleMaterial } from "./particle-material.js";

const FIELDS = 11;
const CAMERA_VIEW = 0;
/** Ranges pile up while a mesh is updated and not rendered. */
const MAX_RANGES = 64;

class EmitterMesh extends THREE.Mesh<THREE.InstancedBufferGeometry, ParticleMaterial> {
  map: THREE.Texture | undefined;
  readonly #buffer: THREE.InstancedInterleavedBuffer;
  readonly #uniforms: Float32Array;

  constructor(draw: ParticleDraw, material: ParticleMaterial) {
    super(new THREE.InstancedBufferGeometry().setIndex([0, 1, 2, 2, 1, 3]), material);
    this.frustumCulled = false;
    this.#uniforms = draw.uniforms.slice();
    this.#buffer = new THREE.InstancedInterleavedBuffer(draw.floats.slice(), draw.particleStep);
    this.#buffer.setUsage(THREE.DynamicDrawUsage);
    for (let field = 0; field < FIELDS; field++)
      this.geometry.setAttribute(
        `vista_field${String(field)}`,
        new THREE.InterleavedBufferAttribute(this.#buffer, 1, field * draw.fieldStep),
      );
  }

  /** Returns whether it looks different. */
  take({ floats, changes, uniforms, count, origin }: ParticleDraw): boolean {
    const buffer = this.#buffer;
    for (let i = 0; i < changes.length; i += 2) {
      const [first = 0, length = 0] = changes.subarray(i);
      buffer.array.set(floats.subarray(first, first + length), first);
      buffer.addUpdateRange(first, length);
      buffer.needsUpdate = true;
    }
    if (buffer.updateRanges.length > MAX_RANGES) {
      buffer.clearUpdateRanges();
      buffer.addUpdateRange(0, floats.length);
    }
    const moved = uniforms.some((value, i) => value !== this.#uniforms[i]);
    this.#uniforms.set(uniforms);
    this.geometry.instanceCount = count;
    this.position.set(...origin);
    return moved;
  }

  override onBeforeRender(): void {
    this.material.bind(this.#uniforms, this.map);
  }

  override raycast(): void {
    // Rays pass through particles.
  }
}

function makeTexture({ data, width, height }: ParticleTexture): THREE.Texture {
  return Object.assign(new THREE.DataTexture(new Uint8Array(data), width, height), {
    colorSpace: THREE.SRGBColorSpace,
    generateMipmaps: true,
    minFilter: THREE.LinearMipmapLinearFilter,
    magFilter: THREE.LinearFilter,
    needsUpdate: true,
  });
}

/** Draws particles of both kinds. Add it to the VistaWorld, or to whatever is in the scene's space. */
export class ParticleView extends THREE.Object3D {
  override readonly type = "ParticleView";
  /** Of the last update. */
  frame: ParticleFrame | undefined;
  readonly #material: ParticleMaterial;
  readonly #meshes = new Map<string, EmitterMesh>();
  readonly #textures = new Map<bigint, THREE.Texture>();

  constructor(readonly particles: Particles) {
    super();
    this.#material = new ParticleMaterial(particles.glsl);
  }

  #textureFor({ texture }: ParticleDraw): THREE.Texture | undefined {
    if (texture && !this.#textures.has(texture.hash))
      this.#textures.set(texture.hash, makeTexture(texture));
    return texture && this.#textures.get(texture.hash);
  }

  #addMesh(draw: ParticleDraw): EmitterMesh {
    const mesh = new EmitterMesh(draw, this.#material);
    mesh.map = this.#textureFor(draw);
    this.#meshes.set(draw.id, mesh);
    this.add(mesh);
    return mesh;
  }

  /** Returns whether there were any others. */
  #keepOnly(draws: readonly ParticleDraw[]): boolean {
    const ids = new Set(draws.map(({ id }) => id));
    const hashes = new Set(draws.map(({ texture }) => texture?.hash));
    const before = this.#meshes.size;
    for (const [id, mesh] of this.#meshes) {
      if (ids.has(id)) continue;
      mesh.removeFromParent().geometry.dispose();
      this.#meshes.delete(id);
    }
    for (const [hash, texture] of this.#textures) {
      if (hashes.has(hash)) continue;
      texture.dispose();
      this.#textures.delete(hash);
    }
    return this.#meshes.size < before;
  }

  /** Call it after each update of the world or the scene. It returns false when the particles would
   * look as they did the last time. */
  update(): boolean {
    const { draws } = (this.frame = this.particles.update());
    let changed = this.#keepOnly(draws);
    for (const [place, draw] of draws.entries()) {
      const known = this.#meshes.get(draw.id);
      const mesh = known ?? this.#addMesh(draw);
      const visible = !draw.views || (draw.views & (1 << CAMERA_VIEW)) !== 0;
      if (mesh.take(draw) || !known || visible !== mesh.visible) changed = true;
      mesh.visible = visible;
      mesh.layers.mask = this.layers.mask;
      mesh.renderOrder = this.renderOrder + place / draws.length;
    }
    return changed;
  }

  /** Frees all that it holds on the GPU. The particles stay yours. */
  override dispose(): void {
    super.dispose();
    this.removeFromParent();
    this.#keepOnly([]);
    this.#material.dispose();
  }
}
