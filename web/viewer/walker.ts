// Walking: the camera keeps its height over whatever is underfoot, and slides along walls.
import * as THREE from "three";
import type { Hit } from "vistalod";
import type { VistaWorld } from "vistalod/three";
import type { Anchor } from "./anchor.js";

export const EYE_HEIGHT = 1.7;
const KNEE_HEIGHT = 0.6;
const BODY_RADIUS = 0.5;
/** The y of a normal, below which a surface is a wall. */
const STEEPEST = 0.5;
const DOWN = new THREE.Vector3(0, -1, 0);

export class Walker {
  constructor(
    private readonly camera: THREE.Camera,
    private readonly world: VistaWorld,
    private readonly anchor: Anchor,
  ) {}

  #cast(origin: THREE.Vector3, way: THREE.Vector3, maxDistance: number): Hit | undefined {
    const hit = this.world.scene.raycast({
      origin: this.anchor.inWorld(origin),
      direction: this.anchor.wayInWorld(way),
      maxDistance,
    });
    return hit.kind === "nothing" ? undefined : hit;
  }

  /** The level normal of the wall that a step would run into, on the side of the camera. */
  #wallAhead(step: THREE.Vector3): THREE.Vector3 | undefined {
    const knee = this.camera.position.clone().addScaledVector(DOWN, EYE_HEIGHT - KNEE_HEIGHT);
    const hit = this.#cast(knee, step.clone().normalize(), step.length() + BODY_RADIUS);
    const normal = hit && new THREE.Vector3(...hit.normal).applyQuaternion(this.world.quaternion);
    return normal && Math.abs(normal.y) < STEEPEST ? normal.setY(0).normalize() : undefined;
  }

  /** `step` is level. */
  walk(step: THREE.Vector3): void {
    const wall = step.length() > 0 ? this.#wallAhead(step) : undefined;
    if (wall) step.projectOnPlane(wall);
    if (!wall || step.length() < 1e-6 || !this.#wallAhead(step)) this.camera.position.add(step);
  }

  /** `floor` is the y of the ground or the sea. A roof or a deck above that carries too. */
  stand(floor: number): void {
    const { position } = this.camera;
    position.y = Math.max(position.y, floor + EYE_HEIGHT);
    const drop = position.y - floor;
    position.y += EYE_HEIGHT - (this.#cast(position, DOWN, drop)?.distance ?? drop);
  }
}
