// Orbiting, flying and walking, by mouse, touch and keys, and the camera's place in the URL.
import * as THREE from "three";
import type { Box } from "vistalod";
import type { VistaWorld } from "vistalod/three";
import type { Anchor } from "./anchor.js";
import { Orbit } from "./orbit.js";
import { EYE_HEIGHT, Walker } from "./walker.js";

export type Mode = "orbit" | "fly" | "walk";

export const HELP: Record<Mode, { mouse: string; touch: string }> = {
  orbit: {
    mouse: "Drag to move, right-drag to turn, and scroll to zoom. Click an object to inspect it.",
    touch: "Drag to move. Two fingers turn and zoom. Tap an object to inspect it.",
  },
  fly: {
    mouse: "Drag to look. W A S D or the arrows move, Q and E sink and rise, and Shift is faster.",
    touch: "Drag to look. Spread two fingers to fly ahead.",
  },
  walk: {
    mouse: "Drag to look. W A S D or the arrows walk, and Shift runs.",
    touch: "Drag to look. Spread two fingers to walk ahead.",
  },
};

const KEYS: Partial<Record<string, [number, number, number]>> = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyQ: [0, -1, 0],
  KeyE: [0, 1, 0],
  ArrowUp: [0, 0, -1],
  ArrowDown: [0, 0, 1],
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
};
const WALKING_SPEED = 3;
/** Of the wheel, which make a distance e times as long. A notch is about 100. */
const ZOOM_PIXELS = 600;
const PIXELS_IN_LINE = 33;
const { degToRad, radToDeg, clamp } = THREE.MathUtils;

export class Controls {
  /** Above the ground, as far as that is known. */
  altitude = 100;
  seaLevel = -Infinity;
  #mode: Mode = "orbit";
  readonly #orbit: Orbit;
  readonly #walker: Walker;
  readonly #keys = new Set<string>();
  readonly #pointers = new Map<number, THREE.Vector2>();

  constructor(
    private readonly camera: THREE.PerspectiveCamera,
    private readonly canvas: HTMLCanvasElement,
    private readonly world: VistaWorld,
    private readonly anchor: Anchor,
    bounds: Box,
  ) {
    camera.rotation.order = "YXZ";
    this.#orbit = new Orbit(camera, world, anchor, bounds);
    this.#walker = new Walker(camera, world, anchor);
    this.#listenToPointers();
    addEventListener("keydown", (event) => {
      const isInForm = event.target instanceof Element && event.target.matches("input, select");
      const isForForm = isInForm && event.code.startsWith("Arrow");
      if (!event.ctrlKey && !event.metaKey && !isForForm) this.#keys.add(event.code);
    });
    addEventListener("keyup", (event) => this.#keys.delete(event.code));
    addEventListener("blur", this.#keys.clear.bind(this.#keys));
  }

  #listenToPointers(): void {
    this.canvas.addEventListener("pointerdown", (event) => {
      this.#pointers.set(event.pointerId, new THREE.Vector2(event.clientX, event.clientY));
      this.#grab();
    });
    for (const type of ["pointerup", "pointercancel"] as const)
      addEventListener(type, (event) => {
        if (this.#pointers.delete(event.pointerId)) this.#grab();
      });
    addEventListener("pointermove", this.#drag);
    this.canvas.addEventListener("contextmenu", (event) => {
      event.preventDefault();
    });
    this.canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#zoom(
        Math.exp((event.deltaY * (event.deltaMode ? PIXELS_IN_LINE : 1)) / ZOOM_PIXELS),
        new THREE.Vector2(event.clientX, event.clientY),
      );
    });
  }

  set mode(mode: Mode) {
    this.#mode = mode;
    if (mode === "walk") this.camera.rotation.x = 0;
  }

  #spotOf({ x, y }: THREE.Vector2): THREE.Vector2 {
    const { clientWidth, clientHeight } = this.canvas;
    return new THREE.Vector2((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight);
  }

  #grab(): void {
    const [pointer] = this.#pointers.values();
    if (pointer && this.#mode === "orbit") this.#orbit.grab(this.#spotOf(pointer));
  }

  #zoom(factor: number, pointer: THREE.Vector2): void {
    if (this.#mode === "orbit") this.#orbit.zoom(factor, this.#spotOf(pointer));
    else this.#move(new THREE.Vector3(0, 0, 1.5 * Math.log(factor) * Math.max(this.altitude, 10)));
  }

  /** `step` is along the camera's own axes. Only a flier's follows its pitch. */
  #move(step: THREE.Vector3): void {
    const { position, quaternion, rotation } = this.camera;
    if (this.#mode === "fly") step.applyQuaternion(quaternion);
    else step.applyAxisAngle(THREE.Object3D.DEFAULT_UP, rotation.y);
    if (this.#mode === "walk") this.#walker.walk(step.setY(0));
    else position.add(step);
  }

  readonly #drag = (event: PointerEvent): void => {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    const now = new THREE.Vector2(event.clientX, event.clientY);
    const other = [...this.#pointers.values()].find((each) => each !== last);
    const { rotation, fov } = this.camera;
    const { x, y } = now.clone().sub(last).divideScalar(this.canvas.clientHeight);
    if (other)
      this.#zoom(
        (last.distanceTo(other) + 1) / (now.distanceTo(other) + 1),
        now.clone().lerp(other, 0.5),
      );
    if (this.#mode !== "orbit") {
      const angle = other ? 0 : degToRad(fov);
      rotation.set(clamp(rotation.x + y * angle, -1.55, 1.55), rotation.y + x * angle, 0);
    } else if (other) this.#orbit.turn(-2 * x, -2 * y);
    else if (event.buttons > 1 || event.ctrlKey || event.shiftKey) this.#orbit.turn(-4 * x, -4 * y);
    else this.#orbit.drag(this.#spotOf(now));
    last.copy(now);
  };

  #followKeys(seconds: number): void {
    const step = new THREE.Vector3();
    for (const key of this.#keys) step.add(new THREE.Vector3(...(KEYS[key] ?? [])));
    const isFast = this.#keys.has("ShiftLeft") || this.#keys.has("ShiftRight");
    const speed = this.#mode === "walk" ? WALKING_SPEED : 1.5 * Math.max(this.altitude, 15);
    this.#move(step.setLength(seconds * speed * (isFast ? 4 : 1)));
  }

  update(seconds: number): void {
    const { position } = this.camera;
    this.#followKeys(seconds);
    this.anchor.follow(this.camera);
    const { scene } = this.world;
    const ground = scene.groundUnder(this.anchor.inWorld(position));
    const lowest = scene.world?.globe?.lowest ?? scene.world?.bounds.min[1] ?? 0;
    const isKnown = ground.kind === "ground";
    const height = isKnown ? this.anchor.inScene(ground.position).y : lowest;
    const floor = (this.#orbit.floor = Math.max(height, this.seaLevel));
    if (isKnown && this.#mode === "walk") this.#walker.stand(floor);
    // Coarse ground may lie well above the true one.
    else if (isKnown) position.y = Math.max(position.y, floor + EYE_HEIGHT - ground.error);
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
    this.camera.rotation.set(degToRad(clamp(pitch, -90, 90)), -degToRad(yaw), 0);
    return true;
  }
}
