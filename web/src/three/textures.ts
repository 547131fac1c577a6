// Textures of nodes. The variants of one, with other samplers, share its image.
import * as THREE from "three";
import type { SceneNode } from "../node.js";
import type { MapInfo } from "../world.js";

const GL_CLAMP = 33071;
const GL_MIRROR = 33648;
const GL_NEAREST = 9728;
const ANISOTROPY = 4;

const wrapping = (gl: number) =>
  gl === GL_CLAMP
    ? THREE.ClampToEdgeWrapping
    : gl === GL_MIRROR
      ? THREE.MirroredRepeatWrapping
      : THREE.RepeatWrapping;

function applySampler(texture: THREE.Texture, map: MapInfo): void {
  const [a = 1, b = 0, u = 0, c = 0, d = 1, v = 0] = map.transform;
  texture.wrapS = wrapping(map.wrapU);
  texture.wrapT = wrapping(map.wrapV);
  if (map.magFilter === GL_NEAREST) texture.magFilter = THREE.NearestFilter;
  texture.channel = map.uvSet;
  texture.matrixAutoUpdate = false;
  texture.matrix.set(a, b, u, c, d, v, 0, 0, 1);
}

export class Textures {
  readonly #byNode = new Map<SceneNode, Map<MapInfo | undefined, THREE.Texture>>();

  add(node: SceneNode): void {
    const { bitmap, srgb } = node.texture() ?? {};
    if (!bitmap) return;
    const texture = new THREE.Texture(bitmap);
    texture.flipY = false;
    texture.colorSpace = srgb ? THREE.SRGBColorSpace : THREE.NoColorSpace;
    texture.anisotropy = ANISOTROPY;
    texture.needsUpdate = true;
    this.#byNode.set(node, new Map([[undefined, texture]]));
  }

  /** Without `map` it is clamped, as a draped image needs. */
  get(node: SceneNode | undefined, map?: MapInfo): THREE.Texture | null {
    const variants = node && this.#byNode.get(node);
    const plain = variants?.get(undefined);
    if (!variants || !plain) return null;
    if (map && !variants.has(map)) {
      const variant = plain.clone();
      applySampler(variant, map);
      variants.set(map, variant);
    }
    return variants.get(map) ?? null;
  }

  remove(node: SceneNode): void {
    for (const texture of this.#byNode.get(node)?.values() ?? []) texture.dispose();
    this.#byNode.delete(node);
  }

  dispose(): void {
    for (const node of this.#byNode.keys()) this.remove(node);
  }
}
