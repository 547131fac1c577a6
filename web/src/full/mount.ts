// include/vistalod/mount.h gives each call's details.
import * as abi from "../abi.js";
import type { Core } from "../core.js";
import type { Heap } from "../heap.js";
import { hex } from "../hex.js";
import type { Loader } from "../loader/loader.js";
import type { NetworkOptions } from "../loader/protocol.js";
import type { Vector } from "../lod.js";
import { readProperties } from "../properties.js";
import type { VistaScene } from "../scene.js";

const PHASES = ["loading", "shown", "reloading", "leaving"] as const;

/** The scene's headers and credentials do not go to an add-on's host: give it its own. */
export interface MountOptions extends NetworkOptions {
  /** Where its origin goes. By default where its longitude and latitude say, or else 0. */
  offset?: Vector;
  /** Higher lies on top, and of equals the later. The scene's own world has 0. */
  priority?: number;
  /** With a name, its ids are the same wherever it is put. */
  name?: string;
  /** What it hides of the worlds below it, besides what it was baked to hide. */
  hiddenIds?: readonly bigint[];
  hiddenSets?: readonly string[];
}

export interface MountState extends Omit<
  abi.vista_mount_state,
  "size" | "phase" | "credits" | "contentHash" | "hasGround" | "ground"
> {
  phase: (typeof PHASES)[number];
  credits: string[];
  contentHash: string;
  ground: abi.vista_box | undefined;
}

function putDef(heap: Heap, options: MountOptions, replaces: abi.vista_mount): number {
  const { offset, priority, name, hiddenIds = [], hiddenSets = [] } = options;
  return heap.put(abi.vista_mount_def, {
    offset,
    hasOffset: offset !== undefined,
    priority,
    name,
    hiddenIds: heap.putBytes(BigUint64Array.from(hiddenIds)),
    hiddenIdCount: hiddenIds.length,
    hiddenSets: heap.putTexts(hiddenSets),
    hiddenSetCount: hiddenSets.length,
    replaces,
  });
}

/** A world that lies over the scene's own. */
export class Mount {
  #id: abi.vista_mount = { slot: 0, generation: 0 };
  #loader: Loader | undefined;

  /** @internal */
  constructor(
    private readonly core: Core,
    private readonly scene: number,
    private readonly owner: VistaScene,
    private options: MountOptions,
  ) {}

  /** Moves to another bundle or a newer version. New options replace all the old ones. */
  async reload(place: string | URL, options = this.options): Promise<void> {
    const { c, heap } = this.core;
    this.#loader = await this.owner.stream(
      place,
      options,
      (scene, manifest, hash, config, source, error) => {
        const [def, id] = [putDef(heap, options, this.#id), heap.put(abi.vista_mount, this.#id)];
        const status = c.vista_web_mount(scene, manifest, hash, config, source, def, id, error);
        this.#id = heap.get(abi.vista_mount, id);
        return status;
      },
    );
    this.options = options;
  }

  /** It leaves in a later frame, which says `worldChanged`. */
  unmount(): void {
    this.core.call((c, heap, error) =>
      c.vista_scene_unmount(this.scene, heap.put(abi.vista_mount, this.#id), error),
    );
  }

  /** Undefined once it has left. */
  state(): MountState | undefined {
    return this.core.call((c, heap) => {
      const out = heap.put(abi.vista_mount_state);
      if (!c.vista_mount_read(this.scene, heap.put(abi.vista_mount, this.#id), out))
        return undefined;
      const { hasGround, ...state } = heap.get(abi.vista_mount_state, out);
      return {
        ...state,
        phase: PHASES[state.phase] ?? "loading",
        credits: state.credits.split("\n").filter(Boolean),
        contentHash: hex(state.contentHash),
        ground: hasGround ? state.ground : undefined,
      };
    });
  }

  /** As the scene's `properties`, for an instance or building of this add-on. */
  async properties(id: bigint): Promise<Record<string, unknown> | undefined> {
    const state = this.state();
    return state && this.#loader && readProperties(this.core, this.#loader, id ^ state.idMask);
  }
}
