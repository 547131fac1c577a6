// Moving the camera as one moves a map: drag the ground, turn about it, and zoom along the view.
// Points are kept in the world's coordinates, since a globe rolls under the scene meanwhile.
import * as THREE from "three";
import type { Box, Vector } from "vistalod";
import type { VistaWorld } from "vistalod/three";
import { type Anchor, EARTH_RADIUS } from "./anchor.js";

/** A flatter ray is taken as this steep, or a pixel near the horizon would be miles of ground. */
const LEAST_DIP = 0.1;
const NEAREST = 2;
const STEEPEST_PITCH = Math.PI / 2;
const MIDDLE = new THREE.Vector2();
const DRAG_ROUNDS = 8;
const { clamp } = THREE.MathUtils;

export class Orbit {
  /** The y of the ground or the sea under the camera. */
  floor = 0;
  #held: Vector | undefined;

  constructor(
    private readonly camera: THREE.PerspectiveCamera,
    private readonly world: VistaWorld,
    private readonly anchor: Anchor,
    private readonly bounds: Box,
  ) {}

  /** `spot` runs from -1 to 1 across the view and up it. */
  #rayThrough(spot: THREE.Vector2, leastDip = -1): THREE.Ray {
    const caster = new THREE.Raycaster();
    this.camera.updateMatrixWorld();
    caster.setFromCamera(spot, this.camera);
    const { direction } = caster.ray;
    direction.setY(Math.min(direction.y, -leastDip)).normalize();
    return caster.ray;
  }

  /** Where a ray meets the level of a point: a plane, or on a globe a sphere. */
  #meetLevel(ray: THREE.Ray, point: THREE.Vector3): THREE.Vector3 | null {
    const centre = this.world.position;
    const found = new THREE.Vector3();
    return this.anchor.isGlobe
      ? ray.intersectSphere(new THREE.Sphere(centre, point.distanceTo(centre)), found)
      : ray.intersectPlane(new THREE.Plane(THREE.Object3D.DEFAULT_UP, -point.y), found);
  }

  #meetGround(ray: THREE.Ray): THREE.Vector3 | null {
    const hit = this.world.scene.raycast({
      origin: this.anchor.inWorld(ray.origin),
      direction: this.anchor.wayInWorld(ray.direction),
      groundOnly: true,
    });
    return hit.kind === "nothing"
      ? this.#meetLevel(ray, ray.origin.clone().setY(this.floor))
      : ray.at(hit.distance, new THREE.Vector3());
  }

  /** To the ground at `spot`. With the sky there, a point some way ahead stands in. */
  #reach(spot = MIDDLE): number {
    const { position } = this.camera;
    const ground = this.#meetGround(this.#rayThrough(spot));
    const most = Math.max(position.y - this.floor, 10) / LEAST_DIP;
    return clamp(ground?.distanceTo(position) ?? most, NEAREST, most);
  }

  grab(spot: THREE.Vector2): void {
    const ground = this.#meetGround(this.#rayThrough(spot, LEAST_DIP));
    this.#held = ground ? this.anchor.inWorld(ground) : undefined;
  }

  /** Brings what was grabbed under `spot`. On a globe each round leaves a little, as it curves. */
  drag(spot: THREE.Vector2): void {
    for (let round = 0; this.#held && round < DRAG_ROUNDS; round++) {
      const held = this.anchor.inScene(this.#held);
      const under = this.#meetLevel(this.#rayThrough(spot, LEAST_DIP), held);
      if (!under) break;
      this.camera.position.add(held.sub(under).setY(0));
      this.anchor.follow(this.camera, 0);
    }
    if (!this.anchor.isGlobe) this.#keepWorldInView();
  }

  /** Either the camera or the middle of its view stays over the world. */
  #keepWorldInView(): void {
    const { min, max } = this.bounds;
    const { position } = this.camera;
    const wayBack = ({ x, z }: THREE.Vector3) =>
      new THREE.Vector3(clamp(x, min[0], max[0]) - x, 0, clamp(z, min[2], max[2]) - z);
    const [own, middle] = [wayBack(position), wayBack(this.#ahead(this.#reach()))];
    position.add(own.length() < middle.length() ? own : middle);
  }

  #ahead(metres: number): THREE.Vector3 {
    const { position, quaternion } = this.camera;
    return new THREE.Vector3(0, 0, -metres).applyQuaternion(quaternion).add(position);
  }

  /** Multiplies the distance to the ground at `spot`, which stays there. For the sky, the middle of
   * the view stands in. */
  zoom(factor: number, spot: THREE.Vector2): void {
    const { min, max } = this.bounds;
    const size = Math.hypot(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
    const aim = this.#meetGround(this.#rayThrough(spot)) ? spot : MIDDLE;
    const reach = this.#reach(aim);
    const farthest = this.anchor.isGlobe ? 4 * EARTH_RADIUS : 1.2 * size;
    const step = reach - clamp(reach * factor, NEAREST, Math.max(farthest, reach));
    this.camera.position.addScaledVector(this.#rayThrough(aim).direction, step);
    this.anchor.refit(this.camera);
  }

  /** By radians, about the middle of the view. */
  turn(yaw: number, pitch: number): void {
    const { position, rotation } = this.camera;
    const reach = this.#reach();
    position.copy(this.#ahead(reach));
    const flattest = Math.max(rotation.x, -LEAST_DIP);
    rotation.set(clamp(rotation.x + pitch, -STEEPEST_PITCH, flattest), rotation.y + yaw, 0);
    this.camera.translateZ(reach);
    this.anchor.refit(this.camera);
  }
}
