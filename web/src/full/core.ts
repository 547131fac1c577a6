// debug.h and budget.h in include/vistalod give each call's details.
import * as abi from "../abi.js";
import type { Core } from "../core.js";
import type { Vector } from "../lod.js";
import type { View, VistaScene } from "../scene.js";
import { Collision } from "./collision.js";
import { Edits } from "./edits.js";
import { Ground } from "./ground.js";
import { Lines, type LineVertices, readLines, type Space } from "./lines.js";
import { Mount, type MountOptions } from "./mount.js";
import { Navigation, type NavigationOptions } from "./navigation.js";
import { type ParticleOptions, Particles } from "./particles.js";
import type { Recorder } from "./recorder.js";

const LEVELS = ["info", "warning", "error"] as const;
const HEIGHTS = [undefined, "sea", "ellipsoid"] as const;

/** What a height counts from. */
export type Heights = NonNullable<(typeof HEIGHTS)[number]>;
export type LogLevel = (typeof LEVELS)[number];

export interface Plan extends Omit<abi.vista_plan, "model"> {
  model: Omit<abi.vista_cost_model, "size">;
}

/** Give one to one scene, as its option `core`. The overlay and the lines are empty until the
 * configuration's `debug` is on. */
export class FullCore {
  /** Receives each line of the log, the scene's and yours, once the call that logged it is over. */
  onLog: ((subsystem: string, level: LogLevel, text: string) => void) | undefined;
  /** @internal */
  readonly url = new URL("./core.wasm", import.meta.url);
  readonly #recorder: Recorder | undefined;
  #attached: { core: Core; scene: number; owner: VistaScene } | undefined;
  #navigation: Navigation | undefined;
  #moment = 0n;

  constructor(options: { recorder?: Recorder } = {}) {
    this.#recorder = options.recorder;
  }

  get #parts() {
    if (!this.#attached) throw new Error("first give this core to a scene, as its option `core`");
    return this.#attached;
  }

  /** That of the last update; undefined unless the budget is predictive. */
  plan(): Plan | undefined {
    const { core, scene } = this.#parts;
    const address = core.c.vista_scene_plan(scene);
    if (!address) return undefined;
    const plan = core.heap.get(abi.vista_plan, address);
    return { ...plan, model: core.heap.get(abi.vista_cost_model, plan.model) };
  }

  /** Those of the world's places; undefined if it is not on the Earth, or of format version 1. */
  get heights(): Heights | undefined {
    const { core, scene } = this.#parts;
    return HEIGHTS[core.c.vista_world_heights(core.c.vista_scene_world(scene))];
  }

  /** `place` is a longitude, a latitude and a height. Undefined far from all that the world has. */
  convertHeight(place: Vector, from: Heights, to: Heights): number | undefined {
    const { core, scene } = this.#parts;
    const [given, wanted] = [HEIGHTS.indexOf(from), HEIGHTS.indexOf(to)];
    if (given < 1 || wanted < 1) throw new TypeError('heights are "sea" or "ellipsoid"');
    return core.call((c, heap) => {
      const [world, height] = [c.vista_scene_world(scene), heap.allocate(8)];
      return c.vista_world_convert_height(world, heap.putVector(place), given, wanted, height)
        ? heap.view.getFloat64(height, true)
        : undefined;
    });
  }

  log(subsystem: string, level: LogLevel, text: string): void {
    const { core, scene } = this.#parts;
    if (!LEVELS.includes(level)) throw new TypeError(`a level is one of ${LEVELS.join(", ")}`);
    core.call((c, heap) => {
      c.vista_log(scene, heap.putText(subsystem), LEVELS.indexOf(level), heap.putText(text));
    });
  }

  /** The stats, and then the log's lines of the last five seconds. */
  overlayText(language = "en"): string {
    const { core, scene } = this.#parts;
    const write = (size: number): string =>
      core.call((c, heap) => {
        const text = heap.allocate(size);
        const length = c.vista_overlay_text(scene, heap.putText(language), text, size);
        return length < size ? heap.text(text) : write(length + 1);
      });
    return write(1024);
  }

  /** Lays the bundle at `place` over the scene's world. It shows once what is in range has arrived. */
  async mount(place: string | URL, options: MountOptions = {}): Promise<Mount> {
    const { core, scene, owner } = this.#parts;
    const mount = new Mount(core, scene, owner, options);
    await mount.reload(place);
    return mount;
  }

  /** Filtered rays, sweeps, overlaps and colliders. */
  get collision(): Collision {
    return new Collision(this.#parts.core, this.#parts.scene);
  }

  /** Ground materials, and the water at a place. */
  get ground(): Ground {
    return new Ground(this.#parts.core, this.#parts.scene);
  }

  /** Adding, moving and removing instances, shaping the ground, and all that as bytes. */
  get edits(): Edits {
    return new Edits(this.#parts.core, this.#parts.scene);
  }

  /** Such as a server's players: x, y and z for each. While there is any, each group's update rate
   * follows the nearest. */
  setPointsOfInterest(positions: ArrayLike<number>): void {
    const { core, scene } = this.#parts;
    if (positions.length % 3) throw new TypeError("expected three numbers for each point");
    core.call((c, heap, error) =>
      c.vista_lod_set_points_of_interest(
        c.vista_scene_lod(scene),
        heap.putBytes(Float64Array.from(positions)),
        positions.length / 3,
        error,
      ),
    );
  }

  createLines(space: Space = "world"): Lines {
    return new Lines(this.#parts.core, this.#parts.scene, space);
  }

  /** From then on the world's emitters run too. */
  createParticles(options: ParticleOptions = {}): Particles {
    return new Particles(this.#parts.core, this.#parts.scene, options);
  }

  /** The scene needs a planar world, and has one navigation at a time. */
  startNavigation(options: NavigationOptions = {}): Navigation {
    const { core, scene } = this.#parts;
    return (this.#navigation = new Navigation(core, scene, this.url, options, (text) => {
      this.log("nav", "warning", text);
    }));
  }

  /** The lines of all buffers, relative to `origin`. Camera space is that of `camera`. */
  readLines(
    camera: Pick<View, "position" | "forward" | "up">,
    origin: Vector = camera.position,
  ): LineVertices {
    return readLines(this.#parts.core, this.#parts.scene, camera, origin);
  }

  /** @internal */
  imports(core: Core) {
    return {
      clock: () => performance.now() / 1000,
      record: (address: number, size: number, pastTheLimit: number) =>
        this.#recorder?.take(core.heap.array(Uint8Array, address, size), pastTheLimit !== 0),
      route: (user: number, result: number) => this.#navigation?.receive(user, result),
      log: (_: number, subsystem: number, level: number, text: number) => {
        const line = [
          core.heap.text(subsystem),
          LEVELS[level] ?? "info",
          core.heap.text(text),
        ] as const;
        // Later, so that a listener may throw, or call the scene, without cutting an update short.
        queueMicrotask(() => this.onLog?.(...line));
      },
    };
  }

  /** @internal */
  attach(core: Core, scene: number, owner: VistaScene): void {
    if (this.#attached) throw new Error("a FullCore serves only one scene");
    this.#recorder?.begin();
    this.#attached = { core, scene, owner };
    core.c.vista_web_forward_log(scene);
    if (this.#recorder) core.call((c, _, error) => c.vista_web_begin_trace(scene, error));
  }

  /** @internal Whether edits may have changed the world's layers or bounds in this update. */
  hasEditedWorld(): boolean {
    const { core, scene } = this.#parts;
    const before = this.#moment;
    this.#moment = core.c.vista_edits_moment(scene);
    return this.#moment !== before;
  }

  /** @internal */
  nameWorld(core: Core, url: string): void {
    const place = url.startsWith("file:")
      ? decodeURIComponent(new URL(url).pathname).slice(0, -1)
      : url;
    core.call((c, heap) => {
      c.vista_web_name_world(this.#parts.scene, heap.putText(place));
    });
  }
}
