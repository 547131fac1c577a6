// Textures of nodes. The variants of one, with other samplers, share its image.
import * as THREE from "three";
import type { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";
import type { Mip, SceneNode, TextureData } from "../node.js";
import type { VistaScene } from "../scene.js";
import type { MapInfo } from "../world.js";

const GL_CLAMP = 33071;
const GL_MIRROR = 33648;
const GL_NEAREST = 9728;
const ANISOTROPY = 4;

const FORMATS: Partial<Record<TextureData["format"], number>> = {
  rgba8: THREE.RGBAFormat,
  bc1: THREE.RGBA_S3TC_DXT1_Format,
  bc2: THREE.RGBA_S3TC_DXT3_Format,
  bc3: THREE.RGBA_S3TC_DXT5_Format,
  bc4: THREE.RED_RGTC1_Format,
  bc5: THREE.RED_GREEN_RGTC2_Format,
  bc7: THREE.RGBA_BPTC_Format,
  "etc2-rgb": THREE.RGB_ETC2_Format,
  "etc2-rgba": THREE.RGBA_ETC2_EAC_Format,
  "eac-rg": THREE.RG11_EAC_Format,
};

function compressionOf({ extensions }: THREE.WebGLRenderer): string {
  const has = (name: string) => extensions.has(`WEBGL_compressed_texture_${name}`);
  const hasExt = (name: string) => extensions.has(`EXT_texture_compression_${name}`);
  if (has("s3tc") && has("s3tc_srgb") && hasExt("rgtc") && hasExt("bptc")) return "bc";
  return has("etc") ? "etc2" : "none";
}

function fromMips(mips: Mip[], format: number, type?: THREE.TextureDataType): THREE.Texture {
  const { width = 1, height = 1 } = mips[0] ?? {};
  return new THREE.CompressedTexture(
    mips,
    width,
    height,
    format as THREE.CompressedPixelFormat,
    type,
  );
}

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

  /** A texture has come since this was last cleared, some time after its node. */
  hasLate = false;
  #renderer: THREE.WebGLRenderer | undefined;
  #transcoder: Promise<KTX2Loader> | undefined;

  /** Asks the scene for what the GPU takes, unless its configuration says. */
  suit(renderer: THREE.WebGLRenderer, scene: VistaScene): void {
    this.#renderer = renderer;
    if (scene.choosesTextures || !("OffscreenCanvas" in globalThis)) return;
    scene.set("textures.mips", true);
    scene.set("textures.compression", compressionOf(renderer));
  }

  async #transcode(file: ArrayBuffer): Promise<THREE.Texture> {
    this.#transcoder ??= import("three/addons/loaders/KTX2Loader.js").then(({ KTX2Loader }) =>
      new KTX2Loader().detectSupport(this.#renderer as THREE.WebGLRenderer),
    );
    const loader = await this.#transcoder;
    const { mipmaps, format, type } = await new Promise<THREE.CompressedTexture>(
      (resolve, reject) => {
        loader.parse(file, resolve, reject);
      },
    );
    return fromMips(mipmaps as Mip[], format, type);
  }

  add(node: SceneNode): void {
    const given = node.texture();
    if (!given) return;
    const variants = new Map<MapInfo | undefined, THREE.Texture>();
    const keep = (texture: THREE.Texture) => {
      texture.name = given.format;
      texture.flipY = false;
      texture.colorSpace = given.srgb ? THREE.SRGBColorSpace : THREE.NoColorSpace;
      texture.anisotropy = ANISOTROPY;
      texture.needsUpdate = true;
      variants.set(undefined, texture);
    };
    const format = FORMATS[given.format];
    this.#byNode.set(node, variants);
    if (given.bitmap) keep(new THREE.Texture(given.bitmap));
    else if (format)
      keep(
        fromMips(
          given.mips.map((mip) => ({ ...mip, data: mip.data.slice() })),
          format,
        ),
      );
    else if (given.format === "ktx2")
      this.#transcode(given.data.slice().buffer).then(
        (texture) => {
          keep(texture);
          this.hasLate = true;
        },
        (error: unknown) => {
          console.warn("Vistalod: a KTX2 texture is not drawn:", error);
        },
      );
  }

  /** Its name is its node's format. Without `map` it is clamped, as a draped image needs. */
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
    this.#transcoder?.then(
      (loader) => {
        loader.dispose();
      },
      () => undefined,
    );
  }
}
