// Routes over a grid that pages with the world. include/vistalod/nav.h gives each call's details.
import * as abi from "../abi.js";
import type { Core } from "../core.js";
import type { Heap } from "../heap.js";
import type { Vector } from "../lod.js";
import type { Box } from "../world.js";
import { NavJobs } from "./nav-jobs.js";

/** Among the core's sources, where no world's id reaches it. */
const WORKER_ID = 2 ** 31 - 1;

const OUTCOMES = [
  "found",
  "noRoute",
  "startNotWalkable",
  "goalNotWalkable",
  "tooFar",
  "failed",
] as const;

export interface Agent {
  radius?: number;
  height?: number;
  step?: number;
  /** In degrees. */
  slope?: number;
}

/** The agent and `cellSize` describe a grid that is generated. A world's layer has its own. */
export interface NavigationOptions extends Agent {
  cellSize?: number;
  /** No floor at or below it is walkable. */
  seaLevel?: number;
  ignoreLayer?: boolean;
  /** The grid is kept ready this far round each viewer. */
  range?: number;
  stepsPerUpdate?: number;
  maxTiles?: number;
  maxBytes?: number;
}

/** With x and z alone it is on the lowest floor there. */
export type Place = readonly [x: number, z: number] | Vector;

/** A size that is left out is that of the navigation's own agent. */
export interface RouteOptions extends Agent {
  from: Place;
  to: Place;
  /** How far either end may move to find a floor. */
  reach?: number;
  /** Higher goes first. */
  priority?: number;
  /** Of a metre, by the name of a material or "terrain": 0.1 to 50, or Infinity. Others cost 1. */
  costs?: Readonly<Record<string, number>>;
}

export interface Route {
  found: boolean;
  outcome: (typeof OUTCOMES)[number];
  /** Empty if it was found. */
  reason: string;
  length: number;
  /** x, y and z of each. */
  points: Float64Array;
}

export interface RouteRequest {
  /** Its callback is then never called. False if it has been already. */
  cancel(): boolean;
}

export interface NavBlock {
  unblock(): void;
}

export type NavigationStats = Record<
  Exclude<keyof abi.vista_nav_stats, "size" | "isBaked">,
  number
> & { isBaked: boolean };

function vectorOf(place: Place): ArrayLike<number> {
  return place.length === 2 ? [place[0], NaN, place[1]] : place;
}

function putCosts(heap: Heap, costs: Readonly<Record<string, number>>) {
  const [size] = abi.vista_route_cost;
  const each = Object.entries(costs).map(([material, cost]) =>
    heap.put(abi.vista_route_cost, { material, cost }),
  );
  const list = heap.allocate(size * each.length);
  each.forEach((at, i) => {
    heap.array(Uint8Array, list + i * size, size).set(heap.array(Uint8Array, at, size));
  });
  return { costs: list, costCount: each.length };
}

export class Navigation {
  readonly #core: Core;
  readonly #scene: number;
  /** By the number that the core hands back. A request is `over` once the core is done with it. */
  readonly #waiting = new Map<number, { done: (route: Route) => void; over: boolean }>();
  #requests = 0;
  #stopped = false;

  /** @internal */
  constructor(
    core: Core,
    scene: number,
    coreUrl: URL,
    { maxBytes = 0, ...options }: NavigationOptions,
    warn: (text: string) => void,
  ) {
    this.#core = core;
    this.#scene = scene;
    const hasSea = options.seaLevel !== undefined;
    if (!Number.isSafeInteger(maxBytes) || maxBytes < 0)
      throw new RangeError("maxBytes must be a whole number that is not negative");
    core.call((c, heap, error) => {
      const fields = { ...options, hasSea, maxBytes: BigInt(maxBytes) };
      c.vista_nav_start(scene, heap.put(abi.vista_nav_options, fields), error);
    });
    const jobs = new NavJobs(core, coreUrl, (why) => {
      this.#call((c, _, error) => c.vista_nav_set_worker(scene, 0, error));
      warn(`its worker failed, so updates make its tiles: ${why}`);
    });
    core.sources.set(WORKER_ID, jobs);
    core.call((c, _, error) => c.vista_web_set_nav_worker(scene, WORKER_ID, error));
  }

  #check(): Core {
    if (this.#stopped) throw new Error("this navigation was stopped");
    return this.#core;
  }

  readonly #call: Core["call"] = (work) => this.#check().call(work);

  /** Returns at once. `done` is called once the update that finishes the route is over. */
  route(
    { from, to, costs = {}, ...options }: RouteOptions,
    done: (route: Route) => void,
  ): RouteRequest {
    if (typeof done !== "function") throw new TypeError("a route needs a callback");
    const user = ++this.#requests;
    const fields = { ...options, from: vectorOf(from), to: vectorOf(to), user };
    const { heap } = this.#check();
    const id = this.#core.fill(abi.vista_route, (c, out, error) =>
      c.vista_web_request_route(
        this.#scene,
        heap.put(abi.vista_route_def, { ...fields, ...putCosts(heap, costs) }),
        out,
        error,
      ),
    );
    this.#waiting.set(user, { done, over: false });
    return {
      cancel: () => {
        if (this.#waiting.get(user)?.over === false)
          this.#call((c, _, error) =>
            c.vista_route_cancel(this.#scene, heap.put(abi.vista_route, id), error),
          );
        return this.#waiting.delete(user);
      },
    };
  }

  /** No route that is finished from now on takes the agent through the box. */
  block(box: Box): NavBlock {
    const { heap } = this.#check();
    const id = this.#core.fill(abi.vista_nav_block, (c, out, error) =>
      c.vista_nav_block_box(this.#scene, heap.put(abi.vista_box, box), out, error),
    );
    return {
      unblock: () => {
        this.#call((c, _, error) =>
          c.vista_nav_unblock(this.#scene, heap.put(abi.vista_nav_block, id), error),
        );
      },
    };
  }

  stats(): NavigationStats {
    const stats = this.#check().fill(abi.vista_nav_stats, (c, out) => {
      c.vista_nav_read_stats(this.#scene, out);
    });
    const { bytes, tilesRead, tilesMade } = stats;
    return {
      ...stats,
      bytes: Number(bytes),
      tilesRead: Number(tilesRead),
      tilesMade: Number(tilesMade),
    };
  }

  /** Cancels all routes, and frees the grid, the blocks and the worker. */
  stop(): void {
    if (!this.#stopped) this.#core.c.vista_nav_stop(this.#scene);
    this.#stopped = true;
    this.#waiting.clear();
  }

  /** @internal */
  receive(user: number, address: number): void {
    const { heap } = this.#core;
    const { outcome, reason, length, points, pointCount } = heap.get(
      abi.vista_route_result,
      address,
    );
    const route: Route = {
      found: outcome === 0,
      outcome: OUTCOMES[outcome] ?? "failed",
      reason,
      length,
      points: heap.array(Float64Array, points, 3 * pointCount).slice(),
    };
    const request = this.#waiting.get(user);
    if (request) request.over = true;
    // Later, so that a callback may throw without cutting an update short.
    queueMicrotask(() => {
      if (this.#waiting.delete(user)) request?.done(route);
    });
  }
}
