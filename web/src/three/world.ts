import * as THREE from "three";
import type { DrawList, Frame } from "../draws.js";
import { type Hit, type SceneOptions, type View, VistaScene } from "../scene.js";
import type { MaterialHook } from "./materials.js";
import { Stage } from "./stage.js";
import { isSame, viewOf } from "./view.js";

export interface WorldOptions extends Omit<SceneOptions, "confirmUploads"> {
  material?: MaterialHook;
}

export interface WorldIntersection extends THREE.Intersection {
  kind: Hit["kind"];
  /** Of the instance or building; 0 on the ground. */
  id: bigint;
}

interface WorldEvents extends THREE.Object3DEventMap {
  /** A blob keeps failing to load. What is coarser stays on show while it is tried again. */
  error: { message: string };
  /** After each update. */
  frame: { frame: Frame; draws: DrawList };
}

const CAMERA_VIEW = 0;
const SHADOW_VIEW = 1;

const toLocal = new THREE.Matrix4();
const size = new THREE.Vector2();

/** A streamed world. Add it to a scene, and call `update` before each render. */
export class VistaWorld extends THREE.Object3D<WorldEvents> {
  override readonly type = "VistaWorld";
  /** The light that the world casts shadows from. */
  shadowLight: THREE.DirectionalLight | THREE.SpotLight | undefined;
  /** @internal */
  readonly stage: Stage;
  #canvas: EventTarget | undefined;
  readonly #views: (View | null | undefined)[] = [];
  #stale = true;

  /** @param scene has the LOD service, configuration, leases and queries. Views 0 and 1 are taken. */
  private constructor(readonly scene: VistaScene) {
    super();
    this.stage = new Stage(scene, this);
  }

  /** Streams the bundle whose folder is at `url`. */
  static async open(url: string | URL, options: WorldOptions = {}): Promise<VistaWorld> {
    const world = new VistaWorld(await VistaScene.open(url, options));
    world.setMaterial(options.material);
    return world;
  }

  #setViews(camera: THREE.Camera, renderer: THREE.WebGLRenderer): void {
    this.updateWorldMatrix(true, false);
    camera.updateWorldMatrix(true, false);
    toLocal.copy(this.matrixWorld).invert();
    const view = {
      ...viewOf(camera, toLocal),
      viewportHeight: renderer.getDrawingBufferSize(size).y,
    };
    const light =
      renderer.shadowMap.enabled && this.shadowLight?.castShadow ? this.shadowLight : undefined;
    light?.updateWorldMatrix(true, false);
    light?.target.updateWorldMatrix(true, false);
    light?.shadow.updateMatrices(light);
    const casters = light ? { ...viewOf(light.shadow.camera, toLocal), shadow: true } : null;
    // A canvas that has no size yet gives a camera with no shape.
    if (!view.aspect || !Number.isFinite(view.aspect)) return;
    this.#setView(CAMERA_VIEW, view);
    this.#setView(SHADOW_VIEW, casters);
  }

  #setView(index: number, view: View | null): void {
    if (isSame(view, this.#views[index])) return;
    this.scene.setView(index, view);
    this.#views[index] = view;
    this.#stale = true;
  }

  readonly #restore = (): void => {
    this.stage.slots.uploadAll();
    this.#stale = true;
  };

  #watch(canvas: EventTarget | undefined): void {
    if (canvas === this.#canvas) return;
    this.#canvas?.removeEventListener("webglcontextrestored", this.#restore);
    canvas?.addEventListener("webglcontextrestored", this.#restore);
    this.#canvas = canvas;
  }

  /** Call it on every frame. It returns false when the world would look as it did the last time,
   * so that you may skip the render. */
  update(camera: THREE.Camera, renderer: THREE.WebGLRenderer, seconds?: number): boolean {
    this.#watch(renderer.domElement);
    this.stage.textures.suit(renderer, this.scene);
    this.#setViews(camera, renderer);
    const frame = this.scene.update(seconds);
    const took = this.stage.take(frame);
    const draws = this.scene.draws(CAMERA_VIEW);
    const changed = this.stage.show(draws, this.scene.draws(SHADOW_VIEW)) || took || this.#stale;
    this.#stale = false;
    this.dispatchEvent({ type: "frame", frame, draws });
    for (const message of frame.failures) this.dispatchEvent({ type: "error", message });
    return changed;
  }

  /** From 0 to 1, and 1 exactly when all has arrived that fits the cap. */
  get progress(): number {
    return this.scene.progress(CAMERA_VIEW);
  }

  /** Replaces the materials from the next update on; undefined brings back the world's own. */
  setMaterial(hook: MaterialHook | undefined): void {
    this.stage.materials.hook = hook;
    this.stage.materials.clear();
  }

  get colorByLevel(): boolean {
    return this.stage.materials.colorByLevel;
  }

  set colorByLevel(on: boolean) {
    this.stage.materials.colorByLevel = on;
  }

  /** Colours an instance or building, in memory or not; null takes the tint off. */
  tint(id: bigint, color: THREE.ColorRepresentation | null): void {
    const rgb = new THREE.Color(color ?? 0).getHex();
    const packed = 0x8000 | ((rgb >> 19) << 10) | (((rgb >> 11) & 31) << 5) | ((rgb >> 3) & 31);
    this.stage.tints.set(id, color === null ? 0 : packed);
    this.stage.tintInstances();
    this.stage.tintBuildings();
    this.#stale = true;
  }

  /** Gives the nearest hit, as a WorldIntersection. It meets the triangles that are drawn. */
  override raycast(raycaster: THREE.Raycaster, intersects: THREE.Intersection[]): void {
    const ray = raycaster.ray.clone().recast(raycaster.near);
    ray.applyMatrix4(toLocal.copy(this.matrixWorld).invert());
    if (!Number.isFinite(ray.origin.dot(ray.direction))) return; // a camera with no size yet
    const hit = this.scene.raycast({
      origin: ray.origin.toArray(),
      direction: ray.direction.toArray(),
      drawn: true,
    });
    const point = new THREE.Vector3(...hit.position).applyMatrix4(this.matrixWorld);
    const distance = point.distanceTo(raycaster.ray.origin);
    if (hit.kind === "nothing" || distance > raycaster.far) return;
    const normal = new THREE.Vector3(...hit.normal);
    const found: WorldIntersection = {
      object: this,
      point,
      distance,
      normal,
      kind: hit.kind,
      id: hit.id,
    };
    intersects.push(found);
  }

  /** Frees all that it holds on the GPU, and its scene. */
  override dispose(): void {
    super.dispose();
    this.#watch(undefined);
    this.removeFromParent();
    this.stage.dispose();
    this.scene.dispose();
  }
}
