import type { WorldIntersection } from "vistalod/three";
import type { FullCore, Lines, NavBlock, Navigation, Place, RouteRequest } from "vistalod/full";
import type { Box } from "vistalod";
import { showProperties } from "./page.js";

const ROUTE_COLOR = 0xff2bd6ff;
const BLOCK_COLOR = 0xff3020ff;
const EDGE_COLOR = 0x20e0ffff;
const REACH_METRES = 10;
const BLOCK_METRES = 12;
const EDGE_METRES = 150;

/** Two clicks find a route. A block is set by a click, and taken away by another. */
export class Routes {
  readonly #route: Lines;
  readonly #outlines: Lines;
  readonly #edges: Lines;
  readonly #blocks = new Map<Box, NavBlock>();
  #navigation: Navigation | undefined;
  #ends: Place[] = [];
  #request: RouteRequest | undefined;

  constructor(
    private readonly core: FullCore,
    private readonly seaLevel: () => number | undefined,
    private readonly changed: () => void,
  ) {
    this.#route = core.createLines();
    this.#outlines = core.createLines();
    this.#edges = core.createLines();
  }

  /** It costs nothing until it is first used. */
  get #started(): Navigation {
    return (this.#navigation ??= this.core.startNavigation({ seaLevel: this.seaLevel() }));
  }

  /** The ground on show may be coarse, so its height says nothing of the floor. */
  addEnd({ id, point }: WorldIntersection): void {
    if (this.#ends.length === 2) this.#ends = [];
    this.#ends.push(id ? point.toArray() : [point.x, point.z]);
    this.#clear();
    this.#route.addRoute(point.toArray(), ROUTE_COLOR);
    showProperties([["route", "click its goal"]]);
    this.#find();
  }

  toggleBlock({ point }: WorldIntersection): void {
    const holds = ({ min, max }: Box) =>
      point.x >= min[0] && point.x <= max[0] && point.z >= min[2] && point.z <= max[2];
    const old = [...this.#blocks.keys()].find(holds);
    if (old) {
      this.#blocks.get(old)?.unblock();
      this.#blocks.delete(old);
    } else {
      const corner = (by: number) => point.clone().addScalar(by).toArray();
      const box = { min: corner(-BLOCK_METRES / 2), max: corner(BLOCK_METRES / 2) };
      this.#blocks.set(box, this.#started.block(box));
    }
    this.#outlineBlocks();
    this.#find();
  }

  #outlineBlocks(): void {
    this.#outlines.clear();
    for (const { min, max } of this.#blocks.keys()) {
      const corner = (i: number) =>
        [(i & 1 ? max : min)[0], (i & 2 ? max : min)[1], (i & 4 ? max : min)[2]] as const;
      for (let i = 0; i < 8; i++)
        for (const bit of [1, 2, 4])
          if (!(i & bit)) this.#outlines.add(corner(i), corner(i | bit), BLOCK_COLOR);
    }
    this.changed();
  }

  #clear(): void {
    this.#request?.cancel();
    this.#route.clear();
    this.#edges.clear();
    this.changed();
  }

  #find(): void {
    const [from, to] = this.#ends;
    if (!from || !to) return;
    this.#clear();
    showProperties([["route", "searching…"]]);
    this.#request = this.#started.route({ from, to, reach: REACH_METRES }, (route) => {
      const [x = 0, y = 0, z = 0] = route.points.subarray(-3);
      this.#route.addRoute(route.points, ROUTE_COLOR);
      if (route.found) this.#edges.addNav([x, y, z], EDGE_METRES, EDGE_COLOR);
      showProperties([["route", route.found ? `${route.length.toFixed(0)} m` : route.reason]]);
      this.changed();
    });
  }
}
