// Leases hold part of the world in memory with no camera. See include/vistalod/lease.h.
import * as abi from "./abi.js";
import type { Core } from "./core.js";
import { given, required } from "./heap.js";
import type { Vector } from "./lod.js";
import type { Nodes, SceneNode } from "./node.js";

export type Instance = Omit<abi.vista_instance, "size">;

export interface LeaseOptions {
  center: Vector;
  radius: number;
  /** Of its terrain, in metres; by default the finest there is. */
  maxError?: number;
  /** By default, until it is released. */
  seconds?: number;
  priority?: number;
  layers?: readonly string[];
  /** As for a view. They need the full core. */
  onlyTags?: readonly string[];
  withoutTags?: readonly string[];
}

const PHASES = ["loading", "ready", "failed", "refused", "expired"] as const;

export interface LeaseState {
  phase: (typeof PHASES)[number];
  progress: number;
  reason: string;
  nodes: SceneNode[];
  enteredNodes: SceneNode[];
  leftNodes: SceneNode[];
  entered: Instance[];
  left: bigint[];
}

export class Lease {
  readonly #core: Core;
  readonly #scene: number;
  readonly #nodes: Nodes;
  readonly #id: abi.vista_lease;

  /** @internal */
  constructor(
    core: Core,
    scene: number,
    nodes: Nodes,
    { layers = [], onlyTags = [], withoutTags = [], ...rest }: LeaseOptions,
  ) {
    this.#core = core;
    this.#scene = scene;
    this.#nodes = nodes;
    this.#id = core.fill(abi.vista_lease, (c, out, error) => {
      const named = {
        layers: core.heap.putTexts(layers),
        layerCount: layers.length,
        onlyTags: core.heap.putTexts(onlyTags),
        onlyTagCount: onlyTags.length,
        withoutTags: core.heap.putTexts(withoutTags),
        withoutTagCount: withoutTags.length,
      };
      c.vista_lease_take(
        scene,
        core.heap.put(abi.vista_lease_def, {
          ...rest,
          center: required(rest.center),
          radius: given(rest.radius),
          ...named,
        }),
        out,
        error,
      );
    });
  }

  #pass(): number {
    return this.#core.heap.put(abi.vista_lease, this.#id);
  }

  move(center: Vector): void {
    this.#core.call((c, heap, e) =>
      c.vista_lease_move(this.#scene, this.#pass(), heap.putVector(center), e),
    );
  }

  release(): void {
    this.#core.call((c, _, error) => c.vista_lease_release(this.#scene, this.#pass(), error));
  }

  /** As of the last update; undefined once it is released, or after it has said "expired". */
  state(): LeaseState | undefined {
    const { heap } = this.#core;
    const address = this.#core.call((c) => c.vista_lease_read(this.#scene, this.#pass()));
    if (!address) return undefined;
    const state = heap.get(abi.vista_lease_state, address);
    return {
      phase: PHASES[state.phase] ?? "failed",
      progress: state.progress,
      reason: state.reason,
      nodes: this.#nodes.list(state.nodes, state.nodeCount),
      enteredNodes: this.#nodes.list(state.enteredNodes, state.enteredNodeCount),
      leftNodes: this.#nodes.list(state.leftNodes, state.leftNodeCount),
      entered: heap.each(state.entered, state.enteredCount, (at) =>
        heap.get(abi.vista_instance, at),
      ),
      left: [...heap.array(BigUint64Array, state.left, state.leftCount)],
    };
  }
}
