import * as THREE from "three";
import type { DrawList, SceneNode } from "vistalod";
import { LEVEL_COLORS } from "vistalod/three";

function boxOf(node: SceneNode): THREE.Box3 {
  const box = new THREE.Box3();
  const mesh = node.mesh();
  if (!mesh) return box;
  const point = new THREE.Vector3();
  for (const index of mesh.indices.subarray(0, mesh.surfaceIndexCount))
    box.expandByPoint(point.fromArray(mesh.positions, 4 * index));
  const scale = new THREE.Matrix4().makeScale(...mesh.scale).setPosition(...mesh.offset);
  return box.applyMatrix4(scale).translate(point.fromArray(node.origin));
}

/** A box round each tile that is drawn, in its level's colour. */
export class Outlines extends THREE.Group {
  readonly #boxes = new Map<SceneNode, THREE.Box3Helper>();

  show({ tiles }: DrawList): void {
    const drawn = new Set(this.visible ? tiles.map(({ node }) => node) : []);
    for (const [node, box] of this.#boxes) {
      if (drawn.delete(node)) continue;
      box.removeFromParent().dispose();
      this.#boxes.delete(node);
    }
    for (const node of drawn) {
      const box = new THREE.Box3Helper(boxOf(node), LEVEL_COLORS[(node.tile.level + 2) & 7]);
      this.#boxes.set(node, box);
      this.add(box);
    }
  }
}
