// In the page: the rig, with particles.
import { type EmitterDefinition, FullCore } from "vistalod/full";
import { ParticleView } from "vistalod/full/three";
import { Rig } from "./rig.js";

/** It uses every parameter. Its texture is different in each corner. */
const LIVELY: EmitterDefinition = {
  count: 403,
  box: [1, 0.5, 2],
  direction: [1, 3, 0],
  spread: 35,
  speed: 6,
  speedJitter: 0.5,
  acceleration: [-1, 0, 0.5],
  gravity: [0, -5, 0],
  size: 0.8,
  sizeJitter: 0.4,
  lifetime: 2,
  lifetimeJitter: 0.3,
  angleJitter: 180,
  spin: 90,
  keys: [
    { at: 0.1, scale: [0.5, 1], color: [1, 0.6, 0.1], opacity: 0.4, glow: 1 },
    { at: 0.4, scale: [1, 2], angle: 30, color: [0.2, 1, 0.3], glow: 0.5 },
    { at: 0.9, scale: [2, 0.5], angle: -60, color: [0.1, 0.2, 1], opacity: 0.3 },
  ],
  texture: {
    width: 2,
    height: 2,
    data: Uint8Array.from([255, 60, 160, 220].flatMap((shade) => [shade, shade, 255, shade])),
  },
};

export class ParticleRig extends Rig {
  view!: ParticleView;

  async openWithParticles(url: string): Promise<void> {
    const core = new FullCore();
    await this.open(url, { core });
    this.view = new ParticleView(core.createParticles());
    this.world.add(this.view);
  }

  override step(seconds?: number): boolean {
    const changed = super.step(seconds);
    this.view.update();
    return changed;
  }

  /** Leaves the last frame on the canvas. Not every frame is rendered, as when a host skips some. */
  film(kind: "cpu" | "gpu", seed: number): void {
    const emitter = this.view.particles.add({ ...LIVELY, kind, seed });
    const bone = new this.three.Object3D();
    this.camera.position.set(0, 2, 12);
    for (let frame = 0; frame <= 48; frame++) {
      bone.position.x = 4 * Math.sin(frame / 8);
      bone.rotation.z = frame / 60;
      bone.updateMatrixWorld();
      emitter.setMatrix(bone.matrixWorld.elements);
      if (frame === 24) emitter.setGravity([2, -1, 0]);
      if (frame === 30) emitter.setSpeed(3);
      this.step(1 / 16);
      if (frame > 42 || frame % 14 === 0) this.render();
    }
    emitter.remove();
  }
}
