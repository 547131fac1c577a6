import { type Camera, Matrix4, Vector3 } from "three";
import type { View } from "../scene.js";

const pose = new Matrix4();
const axis = new Vector3();

/** A camera as a view in the space that `toLocal` leads to. The lens is read from the projection,
 * so zoom and view offsets count. */
export function viewOf(camera: Camera, toLocal: Matrix4): View {
  pose.multiplyMatrices(toLocal, camera.matrixWorld);
  const metres = axis.setFromMatrixColumn(pose, 2).length();
  const {
    0: wide,
    5: high,
    8: right,
    9: up,
    12: x,
    13: y,
    15: flat,
  } = camera.projectionMatrix.elements;
  const { near = 0, far = 0 } = camera as { near?: number; far?: number };
  return {
    forward: axis.negate().toArray(),
    up: axis.setFromMatrixColumn(pose, 1).toArray(),
    position: axis.setFromMatrixPosition(pose).toArray(),
    aspect: high / wide,
    nearDistance: near * metres,
    farDistance: Number.isFinite(far) ? far * metres : 0,
    ...(flat
      ? { orthoHeight: (2 / high) * metres, shift: [-x, -y] }
      : { fov: (Math.atan(1 / high) * 360) / Math.PI, shift: [right, up] }),
  };
}

/** Compares two views, or any of their parts. */
export function isSame(a: unknown, b: unknown): boolean {
  if (!(a && b && typeof a === "object")) return Object.is(a, b);
  return Object.keys(a).every((key) => isSame(Reflect.get(a, key), Reflect.get(b, key)));
}
