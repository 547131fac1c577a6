// Makes a texture's mips and blocks, with the core's encoders.
import * as abi from "../abi.js";
import { VistaError } from "../error.js";
import { Instance } from "../instance.js";
import { compile } from "../platform.js";
import type { Conversion, Decoded } from "./protocol.js";

const ETC2 = 3; // the lowest byte of a recipe
const TILE_SIDE = 256;

let tileCanvas: OffscreenCanvasRenderingContext2D | null | undefined;
let larger: Promise<Instance> | undefined;
let gl: WebGL2RenderingContext | null | undefined;

async function startInstance(url: string): Promise<Instance> {
  try {
    const instance = new Instance();
    await instance.start(await compile(url));
    return instance;
  } catch (error) {
    larger = undefined;
    throw error;
  }
}

/** A 2D canvas forgets the colour of what is transparent, which would give leaves dark edges. */
function readThroughWebGl(bitmap: ImageBitmap, out: Uint8Array): boolean {
  if (!gl || gl.isContextLost()) gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  if (!gl) return false;
  const { TEXTURE_2D, FRAMEBUFFER, RGBA, UNSIGNED_BYTE } = gl;
  const [texture, target] = [gl.createTexture(), gl.createFramebuffer()];
  gl.bindTexture(TEXTURE_2D, texture);
  gl.texImage2D(TEXTURE_2D, 0, RGBA, RGBA, UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(FRAMEBUFFER, target);
  gl.framebufferTexture2D(FRAMEBUFFER, gl.COLOR_ATTACHMENT0, TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, bitmap.width, bitmap.height, RGBA, UNSIGNED_BYTE, out);
  gl.deleteFramebuffer(target);
  gl.deleteTexture(texture);
  return !gl.getError();
}

const canvasOf = (width: number, height: number) =>
  new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });

/** Making a canvas takes longer than reading it, so one is kept for imagery, which is opaque. */
function readPixels(bitmap: ImageBitmap, isJpeg: boolean, out: Uint8Array): void {
  if (!isJpeg && readThroughWebGl(bitmap, out)) return;
  const { width, height } = bitmap;
  const canvas =
    isJpeg && Math.max(width, height) <= TILE_SIDE
      ? (tileCanvas ??= canvasOf(TILE_SIDE, TILE_SIDE))
      : canvasOf(width, height);
  if (!canvas) throw new VistaError("memory", "out of memory");
  canvas.drawImage(bitmap, 0, 0);
  out.set(canvas.getImageData(0, 0, width, height).data);
}

/** `core` converts images, but not to ETC2. What cannot be converted is returned as it came. */
export async function convert(
  core: Instance,
  decoded: Decoded,
  { recipe, room, module }: Conversion,
): Promise<Decoded> {
  const { bytes, picture } = decoded;
  if (picture && !(picture.bitmap && "OffscreenCanvas" in globalThis)) return decoded;
  const instance =
    picture && (recipe & 255) !== ETC2 ? core : await (larger ??= startInstance(module));
  return instance.call((c, heap, error) => {
    const at = heap.put(abi.vista_texture);
    const blob = heap.put(abi.vista_bytes, { data: heap.putBytes(bytes), size: bytes.length });
    if (c.vista_parse_texture(blob, at, error)) return decoded;
    const view = ({ data, dataSize }: abi.vista_texture) => heap.array(Uint8Array, data, dataSize);
    const stored = heap.get(abi.vista_texture, at);
    if (!!picture === !!stored.format) return decoded;
    if (picture?.bitmap) readPixels(picture.bitmap, picture.file[0] === 0xff, view(stored));
    if (!c.vista_web_convert_texture(at, recipe, room))
      throw new VistaError("memory", "out of memory");
    const texture = heap.get(abi.vista_texture, at);
    if (!texture.data) return decoded;
    const mips = view(texture).slice();
    c.free(texture.data);
    picture?.bitmap?.close();
    return { bytes: mips, texture };
  });
}
