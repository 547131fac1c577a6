// Keeps a globe turned so that the ground under the camera lies at the origin, with +Y up. The
// controls, sky and shadows can then treat every world as flat.
import * as THREE from "three";
import type { Vector } from "vistalod";
import type { VistaWorld } from "vistalod/three";

export const EARTH_RADIUS = 6378137;

/** Metres: the ground tilts by too little to see in that. */
const SLACK = 200;

export class Anchor {
  readonly isGlobe: boolean;
  /** From the scene to the world. */
  readonly toWorld = new THREE.Matrix4();
  /** How far east and south it has been carried, for patterns that must not move with it. */
  readonly travel = new THREE.Vector2();
  readonly #turn = new THREE.Quaternion();

  constructor(private readonly world: VistaWorld) {
    this.isGlobe = !!world.scene.world?.globe;
  }

  inWorld(point: THREE.Vector3): Vector {
    return point.clone().applyMatrix4(this.toWorld).toArray();
  }

  wayInWorld(way: THREE.Vector3): Vector {
    return way.clone().applyQuaternion(this.#turn).toArray();
  }

  inScene(position: Vector): THREE.Vector3 {
    return new THREE.Vector3(...position).applyMatrix4(this.world.matrix);
  }

  /** Longitude, latitude and height. */
  placeOf(point: THREE.Vector3): number[] {
    return this.world.scene.toLonLat(this.inWorld(point)) ?? [];
  }

  /** Radians by which the scene's -Z is turned anticlockwise from north. */
  get twist(): number {
    const north = this.#frameAt(this.inWorld(new THREE.Vector3())).invert().multiply(this.#turn);
    return new THREE.Euler().setFromQuaternion(north, "YXZ").y;
  }

  #frameAt(position: Vector): THREE.Quaternion {
    return new THREE.Quaternion().fromArray(this.world.scene.frameAt(position));
  }

  #seaAt(longitude: number, latitude: number): Vector {
    const [x = 0, y = 0, z = 0] = this.world.scene.fromLonLat(longitude, latitude) ?? [];
    return [x, y, z];
  }

  #settle(position: Vector): void {
    const { world } = this;
    this.toWorld.makeRotationFromQuaternion(this.#turn.normalize()).setPosition(...position);
    this.toWorld.clone().invert().decompose(world.position, world.quaternion, world.scale);
    world.updateMatrix();
  }

  moveTo(longitude: number, latitude: number): void {
    const position = this.#seaAt(longitude, latitude);
    this.#turn.copy(this.#frameAt(position));
    this.#settle(position);
  }

  /** Rolls the globe back under a camera that has travelled level, and so keeps its height. */
  follow(camera: THREE.Camera, slack = SLACK): void {
    const step = camera.position.clone().setY(0);
    if (!this.isGlobe || step.length() <= slack) return;
    this.#roll(step);
    camera.position.sub(step);
  }

  /** The same for one that has gone in a straight line, and so keeps its place and its aim. */
  refit(camera: THREE.Camera): void {
    if (!this.isGlobe) return;
    const place = this.inWorld(camera.position);
    camera.quaternion.premultiply(this.#turn);
    this.#roll(camera.position);
    camera.position.copy(this.inScene(place));
    camera.quaternion.premultiply(this.world.quaternion);
    const { x, y, z } = camera.rotation;
    camera.rotation.set(x, y - z * Math.sin(x), 0); // looking down, a roll is a yaw
  }

  /** Rolls the globe by a step over the ground. It does not keep to north, which spins at a pole. */
  #roll(step: THREE.Vector3): void {
    const [longitude = 0, latitude = 0] = this.placeOf(step);
    const position = this.#seaAt(longitude, latitude);
    const upOf = (turn: THREE.Quaternion) => new THREE.Vector3(0, 1, 0).applyQuaternion(turn);
    const tilt = new THREE.Quaternion();
    this.#turn.premultiply(
      tilt.setFromUnitVectors(upOf(this.#turn), upOf(this.#frameAt(position))),
    );
    this.#settle(position);
    this.travel.add({ x: step.x, y: step.z });
  }
}
