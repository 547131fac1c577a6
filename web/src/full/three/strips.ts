// The textures of ground materials arrive as strips of squares, and are drawn from as arrays.
import * as THREE from "three";
import type { Mip } from "../../node.js";

const ANISOTROPY = 8;
const BLOCK = 4;

const arrays = new WeakMap<THREE.Texture, THREE.Texture>();

function makeArray(strip: THREE.Texture): THREE.Texture {
  const { width, height } = strip.image as { width: number; height: number };
  const mips = strip.mipmaps as Mip[];
  if (mips.length > 1)
    return new THREE.CompressedArrayTexture(
      mips.filter((mip) => mip.width >= BLOCK).map((mip) => ({ ...mip, height: mip.width })),
      width,
      width,
      height / width,
      strip.format as THREE.CompressedPixelFormat,
    );
  // WebGL takes a bitmap wherever it takes an array's bytes.
  const pixels = (mips[0]?.data ?? strip.image) as Uint8Array;
  const array = new THREE.DataArrayTexture(pixels, width, width, height / width);
  array.generateMipmaps = true;
  return array;
}

/** It is disposed of with the strip. */
export function arrayOf(strip: THREE.Texture): THREE.Texture {
  const known = arrays.get(strip);
  if (known) return known;
  const array = makeArray(strip);
  array.wrapS = array.wrapT = THREE.RepeatWrapping;
  array.magFilter = THREE.LinearFilter;
  array.minFilter = THREE.LinearMipmapLinearFilter;
  array.anisotropy = ANISOTROPY;
  array.colorSpace = strip.colorSpace;
  array.needsUpdate = true;
  strip.addEventListener("dispose", () => {
    array.dispose();
  });
  arrays.set(strip, array);
  return array;
}
