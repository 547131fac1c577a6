// Orbiting and flying, by mouse, touch and keys, and the camera's place in the URL.
import * as THREE from "three";
import { MapControls } from "three/addons/controls/MapControls.js";
import type { VistaWorld } from "vistalod/three";
import type { Anchor } from "./anchor.js";

export type Mode = "orbit" | "fly";

export const HELP: Record<Mode, string> = {
  orbit:
    "Drag to move. Right-drag or two fingers turn; the wheel or a pinch zooms. Click an object for its properties.",
  fly: "Drag to look. W A S D, the wheel or a pinch move; Q and E sink and rise; Shift is faster.",
};

const KEYS: Partial<Record<string, [number, number, number]>> = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyQ: [0, -1, 0],
  KeyE: [0, 1, 0],
};
const EYE_HEIGHT = 1.7;
const ANCHOR_SLACK = 200; // metres: the ground tilts by too little to see in that
const { degToRad, radToDeg, clamp } = THREE.MathUtils;

export class Controls {
  /** Above the ground, as far as that is known. */
  altitude = 100;
  seaLevel = -Infinity;
  readonly #orbit: MapControls;
  readonly #keys = new Set<string>();
  readonly #pointers = new Map<number, THREE.Vector2>();

  constructor(
    private readonly camera: THREE.PerspectiveCamera,
    private readonly canvas: HTMLCanvasElement,
    private readonly world: VistaWorld,
    private readonly anchor: Anchor,
  ) {
    camera.rotation.order = "YXZ";
    // These come first, so that an orbit starts about the ground that is in view by now.
    canvas.addEventListener("pointerdown", (event) => {
      this.#pointers.set(event.pointerId, new THREE.Vector2(event.clientX, event.clientY));
      this.#aim();
    });
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      if (this.#orbit.enabled) this.#aim();
      else this.#advance(-event.deltaY / 400);
    });
    addEventListener("pointermove", this.#drag);
    for (const type of ["pointerup", "pointercancel"] as const)
      addEventListener(type, (event) => this.#pointers.delete(event.pointerId));
    addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey) this.#keys.add(event.code);
    });
    addEventListener("keyup", (event) => this.#keys.delete(event.code));
    addEventListener("blur", this.#keys.clear.bind(this.#keys));
    this.#orbit = new MapControls(camera, canvas);
    this.#orbit.zoomToCursor = this.#orbit.screenSpacePanning = false;
    this.#orbit.zoomSpeed = 3;
  }

  set mode(mode: Mode) {
    this.#orbit.enabled = mode === "orbit";
  }

  #aim(): void {
    const { position } = this.camera;
    const forward = this.camera.getWorldDirection(new THREE.Vector3());
    const hit = this.world.scene.raycast({
      origin: this.anchor.inWorld(position),
      direction: this.anchor.wayInWorld(forward),
      groundOnly: true,
    });
    const distance = hit.kind === "nothing" ? 5 * this.altitude : hit.distance;
    this.#orbit.target.copy(position).addScaledVector(forward, Math.max(distance, 2));
  }

  #advance(altitudes: number): void {
    this.camera.translateZ(-altitudes * Math.max(this.altitude, 10));
  }

  readonly #drag = (event: PointerEvent): void => {
    const last = this.#pointers.get(event.pointerId);
    if (!last || this.#orbit.enabled) return;
    const now = new THREE.Vector2(event.clientX, event.clientY);
    const other = [...this.#pointers.values()].find((each) => each !== last);
    const { rotation, fov } = this.camera;
    const perPixel = degToRad(fov) / this.canvas.clientHeight;
    if (other) this.#advance((now.distanceTo(other) - last.distanceTo(other)) / 100);
    else
      rotation.set(
        clamp(rotation.x + (now.y - last.y) * perPixel, -1.55, 1.55),
        rotation.y + (now.x - last.x) * perPixel,
        0,
      );
    last.copy(now);
  };

  #stayOverAnchor(): void {
    const step = this.camera.position.clone().setY(0);
    if (step.length() < ANCHOR_SLACK) return;
    this.anchor.roll(step);
    this.camera.position.sub(step);
    this.#orbit.target.sub(step);
  }

  update(seconds: number): void {
    const { position, quaternion } = this.camera;
    const fast = this.#keys.has("ShiftLeft") || this.#keys.has("ShiftRight");
    const step = seconds * Math.max(this.altitude, 15) * (fast ? 6 : 1.5);
    for (const key of this.#keys)
      position.addScaledVector(
        new THREE.Vector3(...(KEYS[key] ?? [])).applyQuaternion(quaternion),
        step,
      );
    if (this.anchor.isGlobe) this.#stayOverAnchor();
    const { scene } = this.world;
    const ground = scene.groundUnder(this.anchor.inWorld(position));
    const lowest = scene.world?.globe?.lowest ?? scene.world?.bounds.min[1] ?? 0;
    const height = ground.kind === "ground" ? this.anchor.heightOf(ground.position) : lowest;
    const floor = Math.max(height, this.seaLevel);
    // Coarse ground may lie well above the true one.
    if (ground.kind === "ground")
      position.y = Math.max(position.y, floor + EYE_HEIGHT - ground.error);
    this.altitude = Math.max(position.y - floor, 1);
  }

  /** "x,y,z,yaw,pitch" or "lon,lat,alt,yaw,pitch", as in the command line's camera paths. */
  get pose(): string {
    const { position, rotation } = this.camera;
    const { anchor } = this;
    const place = anchor.isGlobe ? anchor.placeOf(position) : position;
    return [...place, -radToDeg(rotation.y + anchor.twist), radToDeg(rotation.x)]
      .map((value, i) => Number(value.toFixed(anchor.isGlobe && i < 2 ? 7 : 2)))
      .join();
  }

  /** False if the text is no pose. */
  setPose(text: string): boolean {
    const numbers = text.split(",").map(Number);
    if (numbers.length !== 5 || !numbers.every((value) => Math.abs(value) < 1e12)) return false;
    const [x = 0, y = 0, z = 0, yaw = 0, pitch = 0] = numbers;
    if (this.anchor.isGlobe) {
      if (Math.abs(y) > 90) return false;
      this.anchor.moveTo(x, y);
      this.camera.position.set(0, z, 0);
    } else this.camera.position.set(x, y, z);
    this.camera.rotation.set(degToRad(clamp(pitch, -89, 89)), -degToRad(yaw), 0);
    return true;
  }
}
