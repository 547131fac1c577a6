import * as THREE from "three";
import type { FullCore } from "vistalod/full";
import type { Anchor } from "./anchor.js";

/** Draws the scene's debug lines, for a camera that has no transform above it. */
export class DebugLines extends THREE.LineSegments {
  constructor() {
    super(
      undefined,
      new THREE.LineBasicMaterial({ vertexColors: true, transparent: true, fog: false }),
    );
    this.frustumCulled = this.visible = false;
  }

  show(core: FullCore, camera: THREE.Camera, anchor: Anchor): void {
    const { positions, colors } = core.readLines({
      position: anchor.inWorld(camera.position),
      forward: anchor.wayInWorld(camera.getWorldDirection(new THREE.Vector3())),
      up: anchor.wayInWorld(new THREE.Vector3(0, 1, 0).applyQuaternion(camera.quaternion)),
    });
    this.visible = positions.length > 0;
    if (!this.visible) return;
    const linear = Float32Array.from(colors, (byte) => byte / 255);
    const color = new THREE.Color();
    for (let at = 0; at < linear.length; at += 4)
      color.fromArray(linear, at).convertSRGBToLinear().toArray(linear, at);
    this.position.copy(camera.position);
    this.quaternion.setFromRotationMatrix(anchor.toWorld).invert();
    this.geometry.dispose();
    this.geometry = new THREE.BufferGeometry()
      .setAttribute("position", new THREE.BufferAttribute(positions, 3))
      .setAttribute("color", new THREE.BufferAttribute(linear, 4));
  }
}
