// A scene with no renderer. The headers in include/vistalod give each call's details.
import * as abi from "./abi.js";
import {
  addMod,
  type Config,
  type ConfigValue,
  putValue,
  scalarOf,
  warningsOf,
  withConfig,
} from "./config.js";
import { Core, coreModule, NONE } from "./core.js";
import { type DrawList, type Frame, readDraws, readFrame } from "./draws.js";
import { VistaError, within } from "./error.js";
import type { FullCore } from "./full/core.js";
import { given, type Heap, required } from "./heap.js";
import { type Instance, Lease, type LeaseOptions } from "./lease.js";
import { Loader } from "./loader/loader.js";
import type { NetworkOptions } from "./loader/protocol.js";
import { Source } from "./loader/source.js";
import { Lod, narrow, type GroupId, type Narrowed, type Vector } from "./lod.js";
import { Nodes, type SceneNode } from "./node.js";
import { readProperties } from "./properties.js";
import { readWorld, type WorldInfo } from "./world.js";

/** Enough to fill a line of 20 Mbit/s. More would only hold back what is asked for next. */
const NETWORK = { paging: { maxInFlight: 64 } };

export interface SceneOptions extends NetworkOptions {
  /** Of several, the later win. They all lie over what the world was baked with. */
  config?: Config | readonly Config[];
  mods?: readonly Config[];
  /** A node is not drawn until you confirm it. */
  confirmUploads?: boolean;
  /** From "vistalod/full": it adds edits, add-ons, the predictive budget, the debug tools and traces. */
  core?: FullCore;
}

export interface View {
  position: Vector;
  forward?: Vector;
  up?: Vector;
  /** Vertical, in degrees. */
  fov?: number;
  aspect?: number;
  viewportHeight?: number;
  orthoHeight?: number;
  nearDistance?: number;
  farDistance?: number;
  shift?: readonly [number, number];
  /** Views that share a viewer draw the same levels. */
  viewer?: number;
  /** Lists what casts a shadow, rather than what is visible. */
  shadow?: boolean;
  /** An object that is fewer pixels across is left out. */
  minPixels?: number;
  /** An object's tags are its own, its category and its model's name; a tile's is its layer. */
  onlyTags?: readonly string[];
  withoutTags?: readonly string[];
}

export interface Ray {
  origin: Vector;
  direction: Vector;
  maxDistance?: number;
  groundOnly?: boolean;
  /** Meets the models' triangles in place of their colliders, as all rays of the lean core do. */
  drawn?: boolean;
}

type Triple = [number, number, number];

const HIT_KINDS = ["nothing", "ground", "instance", "mesh", "group"] as const;

export interface Hit extends Omit<abi.vista_hit, "size" | "kind" | "refusal"> {
  kind: (typeof HIT_KINDS)[number];
}

/** @internal */
export function hitOf({ refusal, ...hit }: abi.vista_hit): Hit {
  if (refusal) throw new VistaError("argument", refusal);
  return { ...hit, kind: HIT_KINDS[hit.kind] ?? "nothing" };
}

export type PagingStats = Narrowed<abi.vista_paging_stats>;

/** @internal A call that gives the core a world, with the arguments of vista_web_set_world. */
export type WorldSetter = abi.Exports["vista_web_set_world"];

export class VistaScene {
  readonly lod: Lod;
  /** Of the last configuration: the keys that its mods may not set. */
  warnings: string[] = [];
  /** Called when a load ends, for hosts that update only when there is a reason to. */
  onLoad: (() => void) | undefined;
  /** @internal Whether the configuration has any key under `textures`. */
  choosesTextures = false;
  readonly #core: Core;
  readonly #scene: number;
  readonly #nodes: Nodes;
  readonly #options: SceneOptions;
  #loader: Loader | undefined;
  #world: WorldInfo | undefined;
  #sourceCount = 0;

  private constructor(core: Core, options: SceneOptions) {
    this.#core = core;
    this.#options = options;
    this.#scene = core.call((c, _, error) =>
      c.vista_web_create_scene(Number(options.confirmUploads), error),
    );
    options.core?.attach(core, this.#scene, this);
    this.#nodes = new Nodes(core, this.#scene);
    this.lod = new Lod(core, this.#scene);
    this.configure(options.config ?? {}, options.mods);
  }

  /** A scene with no world: a LOD service for groups. */
  static async create(options: SceneOptions = {}): Promise<VistaScene> {
    return new VistaScene(await Core.create(options.core), options);
  }

  /** Streams the bundle whose folder is at `place`. */
  static async open(place: string | URL, options: SceneOptions = {}): Promise<VistaScene> {
    const loader = new Loader(place, options, coreModule(options.core));
    const manifest = loader.manifest();
    manifest.catch(() => undefined);
    try {
      const scene = await VistaScene.create(options);
      await scene.#stream(loader, manifest);
      return scene;
    } catch (error) {
      loader.close();
      throw error;
    }
  }

  /** Moves to another bundle, or to a newer version. Only the blobs that differ are loaded. */
  async reload(place: string | URL): Promise<void> {
    await this.stream(place, this.#options);
  }

  /** @internal With `mount`, the world is an add-on. */
  async stream(place: string | URL, network: NetworkOptions, mount?: WorldSetter): Promise<Loader> {
    const loader = new Loader(place, network, coreModule(this.#options.core));
    await this.#stream(loader, loader.manifest(), mount).catch((error: unknown) => {
      loader.close();
      throw error;
    });
    return loader;
  }

  async #stream(loader: Loader, arriving: Promise<Uint8Array>, mount?: WorldSetter): Promise<void> {
    const [manifest, head] = await Promise.all([arriving, loader.head]);
    const core = this.#core;
    const id = ++this.#sourceCount;
    core.sources.set(id, new Source(core, loader, () => this.onLoad?.()));
    try {
      this.#setWorld(manifest, BigInt(`0x${head.contentHash}`), id, mount);
    } catch (error) {
      core.sources.delete(id);
      throw within(head.name, error);
    }
    this.#options.core?.nameWorld(core, head.url);
    if (!mount) this.#loader = loader;
    this.#world = undefined;
  }

  #setWorld(
    manifest: Uint8Array,
    contentHash: bigint,
    sourceId: number,
    mount?: WorldSetter,
  ): void {
    const core = this.#core;
    const put = (heap: Heap) =>
      heap.put(abi.vista_bytes, { data: heap.putBytes(manifest), size: manifest.length });
    const json = core.call((c, heap, error) => {
      return heap.text(c.vista_web_world_config(put(heap), error));
    });
    withConfig(core, [JSON.parse(json || "{}") as Config], (config) =>
      core.call((c, heap, error) => {
        const world = [this.#scene, put(heap), contentHash, config, sourceId, error] as const;
        return mount ? mount(...world) : c.vista_web_set_world(...world);
      }),
    );
  }

  /** Ends the worker and frees everything. */
  dispose(): void {
    this.#core.dispose();
  }

  get world(): WorldInfo | undefined {
    const address = this.#core.c.vista_scene_world(this.#scene);
    return (this.#world ??= address ? readWorld(this.#core.heap, address) : undefined);
  }

  /** Replaces all that was configured before. */
  configure(config: Config | readonly Config[], mods: readonly Config[] = []): void {
    const core = this.#core;
    withConfig(core, [NETWORK, config].flat(), (made) => {
      for (const mod of mods) addMod(core, made, mod);
      core.call((c, _, error) => c.vista_scene_configure(this.#scene, made, error));
      this.warnings = warningsOf(core, made);
      this.choosesTextures = [config].flat().some((tree) => tree.textures);
    });
  }

  /** Sets one key by its dotted path, such as "ranges.detailed". */
  set(key: string, value: Exclude<ConfigValue, Config>): void {
    this.#core.call((c, heap, error) =>
      c.vista_scene_set(this.#scene, heap.putText(key), putValue(heap, value, key), error),
    );
    this.choosesTextures ||= key.startsWith("textures.");
  }

  /** The flag, number or string in force for a key such as "ranges.detailed". */
  get(key: string): boolean | number | string | undefined {
    const { heap } = this.#core;
    return scalarOf(
      this.#core.fill(abi.vista_value, (c, out) =>
        c.vista_scene_get(this.#scene, heap.putText(key), out),
      ),
    );
  }

  /** Sets one of 8 views for the coming updates, or with null removes it. */
  setView(index: number, view: View | null): void {
    const { onlyTags = [], withoutTags = [] } = view ?? {};
    this.#core.call((c, heap, error) => {
      const given = view
        ? heap.put(abi.vista_view, {
            ...view,
            position: required(view.position),
            onlyTags: onlyTags.length && heap.putTexts(onlyTags),
            onlyTagCount: onlyTags.length,
            withoutTags: withoutTags.length && heap.putTexts(withoutTags),
            withoutTagCount: withoutTags.length,
          })
        : 0;
      c.vista_view_set(this.#scene, index === (index | 0) ? index : NONE, given, error);
    });
  }

  /** Replaces your own occluders: flat, convex quads, each the x, y and z of its four corners. */
  setOccluders(corners: readonly number[]): void {
    if (corners.length % 12) throw new VistaError("argument", "an occluder is 12 numbers");
    this.#core.call((c, heap, error) =>
      c.vista_scene_set_occluders(
        this.#scene,
        heap.putBytes(Float64Array.from(corners)),
        corners.length / 12,
        error,
      ),
    );
  }

  /** From 0 to 1, and 1 exactly when all has arrived that fits the cap. A view that is not set has 0. */
  progress(view = 0): number {
    return this.#core.c.vista_view_progress(this.#scene, view);
  }

  update(seconds = performance.now() / 1000): Frame {
    const { c, heap } = this.#core;
    const frame = readFrame(heap, this.#nodes, c.vista_scene_update(this.#scene, seconds));
    if (this.#options.core?.hasEditedWorld() || frame.worldChanged) this.#world = undefined;
    return frame;
  }

  /** Updates as loads arrive, until `done` says so. For hosts with no loop of frames. */
  async updateUntil(done: (frame: Frame) => boolean): Promise<void> {
    while (!done(this.update())) await new Promise((resolve) => setTimeout(resolve, 4));
  }

  draws(view = 0): DrawList {
    const { c, heap } = this.#core;
    return readDraws(heap, this.#nodes, c.vista_scene_draws(this.#scene, view));
  }

  /** The slot that batches list a group by, if its model is the world's. */
  drawSlot(id: GroupId): number | undefined {
    const slot = this.#core.c.vista_group_draw_slot(this.#scene, this.lod.pass(id)) >>> 0;
    return slot === NONE ? undefined : slot;
  }

  /** The node to bind for one of the world's textures. */
  texture(index: number): SceneNode | undefined {
    const address = this.#core.c.vista_scene_texture(this.#scene, index);
    return address ? this.#nodes.at(address) : undefined;
  }

  /** 0xRRGGBBAA, as the player and the debug lines show that level of a tile or a model. */
  levelColor(level: number): number {
    return this.#core.c.vista_level_color(level) >>> 0;
  }

  stats(): PagingStats {
    return narrow(
      this.#core.fill(abi.vista_paging_stats, (c, out) => {
        c.vista_paging_read_stats(this.#scene, out);
      }),
    );
  }

  /** Tries the failed blobs again at once, as if they had never failed. */
  resetFailures(): void {
    this.#core.c.vista_paging_reset_failures(this.#scene);
  }

  lease(options: LeaseOptions): Lease {
    return new Lease(this.#core, this.#scene, this.#nodes, options);
  }

  #hit(find: (c: abi.Exports, out: number) => number): Hit {
    return hitOf(this.#core.fill(abi.vista_hit, find));
  }

  /** From the finest terrain in memory. Take a lease where you need an exact answer. */
  groundUnder(position: Vector): Hit {
    const { heap } = this.#core;
    return this.#hit((c, out) => c.vista_ground_under(this.#scene, heap.putVector(position), out));
  }

  /** The same on a planar world. */
  groundAt(x: number, z: number): Hit {
    return this.#hit((c, out) => c.vista_ground_at(this.#scene, given(x), given(z), out));
  }

  raycast(ray: Ray): Hit {
    const { heap } = this.#core;
    return this.#hit((c, out) =>
      c.vista_ray_cast(
        this.#scene,
        heap.put(abi.vista_ray, { ...ray, origin: required(ray.origin) }),
        out,
      ),
    );
  }

  instancesWithin(center: Vector, radius: number): Instance[] {
    const found: Instance[] = [];
    if (![center[0], center[1], center[2], Math.sqrt(radius)].every((value) => value >= -Infinity))
      throw new VistaError("argument", "a centre is three numbers, and a radius is not negative");
    this.#core.call((c, heap) => {
      this.#core.visit = (address) => found.push(heap.get(abi.vista_instance, address));
      c.vista_web_instances_within(this.#scene, heap.putVector(center), radius);
      this.#core.visit = undefined;
    });
    return found;
  }

  /** An instance that is in memory. */
  findInstance(id: bigint): Instance | undefined {
    return this.#core.call((c, heap) => {
      const out = heap.put(abi.vista_instance);
      return c.vista_instance_find(this.#scene, id, out)
        ? heap.get(abi.vista_instance, out)
        : undefined;
    });
  }

  /** Hides instances and buildings by id, or a whole set by its name. */
  hide(what: readonly bigint[] | string, hidden = true): void {
    this.#core.call((c, heap, error) =>
      typeof what === "string"
        ? c.vista_scene_hide_set(this.#scene, heap.putText(what), Number(hidden), error)
        : c.vista_scene_hide_ids(
            this.#scene,
            heap.putBytes(BigUint64Array.from(what)),
            what.length,
            Number(hidden),
            error,
          ),
    );
  }

  /** For a saved game: all that were hidden by id. */
  hiddenIds(): bigint[] {
    return this.#core.call((c, heap) => {
      const count = c.vista_scene_hidden_ids(this.#scene, 0, 0);
      const ids = heap.allocate(8 * count);
      c.vista_scene_hidden_ids(this.#scene, ids, count);
      return [...heap.array(BigUint64Array, ids, count)];
    });
  }

  /** What the world was baked to keep of an instance or building. It downloads a small part. */
  async properties(id: bigint): Promise<Record<string, unknown> | undefined> {
    if (!this.#loader) throw new VistaError("not-found", "the scene has no world");
    return readProperties(this.#core, this.#loader, id);
  }

  /** A position; undefined if the world is not georeferenced. */
  fromLonLat(longitude: number, latitude: number, height = 0): Triple | undefined {
    const place = [longitude, latitude, height] as const;
    return this.#convert(place, 3, (c, world, at, out) =>
      c.vista_world_from_lonlat(world, at, out),
    ) as Triple | undefined;
  }

  /** Longitude, latitude and height. */
  toLonLat(position: Vector): Triple | undefined {
    return this.#convert(position, 3, (c, world, at, out) =>
      c.vista_world_to_lonlat(world, at, out),
    ) as Triple | undefined;
  }

  /** The quaternion that stands things upright at a position. Only on a globe does it turn them. */
  frameAt(position: Vector): [x: number, y: number, z: number, w: number] {
    const rotation = this.#convert(position, 4, (c, world, at, out) => {
      c.vista_world_frame(world, at, out);
      return 1;
    });
    return (rotation ?? [0, 0, 0, 1]) as [number, number, number, number];
  }

  #convert(
    given: Vector,
    count: number,
    convert: (c: abi.Exports, world: number, given: number, out: number) => number,
  ) {
    return this.#core.call((c, heap) => {
      const world = c.vista_scene_world(this.#scene);
      const out = heap.allocate(8 * count);
      return world && convert(c, world, heap.putVector(given), out)
        ? [...heap.array(Float64Array, out, count)]
        : undefined;
    });
  }
}
