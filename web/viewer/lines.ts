import * as THREE from "three";
import type { FullCore } from "vistalod/full";

/** Draws the scene's debug lines, for a world and a camera that have no transform above them. */
export class DebugLines extends THREE.LineSegments {
  constructor() {
    super(
      undefined,
      new THREE.LineBasicMaterial({ vertexColors: true, transparent: true, fog: false }),
    );
    this.frustumCulled = this.visible = false;
  }

  show(core: FullCore, camera: THREE.Camera): void {
    const { positions, colors } = core.readLines({
      position: camera.position.toArray(),
      forward: camera.getWorldDirection(new THREE.Vector3()).toArray(),
      up: new THREE.Vector3(0, 1, 0).applyQuaternion(camera.quaternion).toArray(),
    });
    this.visible = positions.length > 0;
    if (!this.visible) return;
    const linear = Float32Array.from(colors, (byte) => byte / 255);
    const color = new THREE.Color();
    for (let at = 0; at < linear.length; at += 4)
      color.fromArray(linear, at).convertSRGBToLinear().toArray(linear, at);
    this.position.copy(camera.position);
    this.geometry.dispose();
    this.geometry = new THREE.BufferGeometry()
      .setAttribute("position", new THREE.BufferAttribute(positions, 3))
      .setAttribute("color", new THREE.BufferAttribute(linear, 4));
  }
}
