import * as abi from "../abi.js";
import type { Core } from "../core.js";
import type { Vector } from "../lod.js";
import type { View } from "../scene.js";

const SPACES = ["world", "camera"] as const;
const WHITE = 0xffffffff;

/** Camera space is in metres from the eye: X right, Y up, and -Z ahead. */
export type Space = (typeof SPACES)[number];

/** Two vertices make a line. */
export interface LineVertices {
  /** x, y and z of each. */
  positions: Float32Array;
  /** Red, green, blue and alpha of each, in sRGB. */
  colors: Uint8Array;
}

/** A buffer of lines, which stay until it is cleared. Colours are 0xRRGGBBAA, in sRGB. */
export class Lines {
  readonly #core: Core;
  readonly #scene: number;
  readonly #id: abi.vista_lines;

  /** @internal */
  constructor(core: Core, scene: number, space: Space) {
    this.#core = core;
    this.#scene = scene;
    this.#id = core.fill(abi.vista_lines, (c, out, error) =>
      c.vista_lines_create(scene, SPACES.indexOf(space), out, error),
    );
  }

  #call(work: (c: abi.Exports, id: number, error: number) => number): void {
    this.#core.call((c, heap, error) => work(c, heap.put(abi.vista_lines, this.#id), error));
  }

  add(from: Vector, to: Vector, fromColor = WHITE, toColor = fromColor): void {
    const { heap } = this.#core;
    this.#call((c, id, error) => {
      const ends = [heap.putVector(from), heap.putVector(to)] as const;
      return c.vista_lines_add(this.#scene, id, ...ends, fromColor, toColor, error);
    });
  }

  /** The box of each tile that the view drew in the last update, coloured by level. */
  addTiles(view = 0): void {
    this.#call((c, id, error) => c.vista_lines_add_tiles(this.#scene, id, view, error));
  }

  addFrustum(view: number, metres: number, color = WHITE): void {
    this.#call((c, id, error) =>
      c.vista_lines_add_frustum(this.#scene, id, view, metres, color, error),
    );
  }

  /** `points` has x, y and z of each, as a route does. */
  addRoute(points: ArrayLike<number>, color = WHITE): void {
    const count = Math.floor(points.length / 3);
    this.#call((c, id, error) => {
      const address = this.#core.heap.putBytes(Float64Array.from(points));
      return c.vista_lines_add_route(this.#scene, id, address, count, color, error);
    });
  }

  /** The edges of what is walkable, in the tiles of navigation that are in memory there. */
  addNav(center: Vector, radius: number, color = WHITE): void {
    this.#call((c, id, error) =>
      c.vista_lines_add_nav(
        this.#scene,
        id,
        this.#core.heap.putVector(center),
        radius,
        color,
        error,
      ),
    );
  }

  clear(): void {
    this.#call((c, id, error) => c.vista_lines_clear(this.#scene, id, error));
  }

  destroy(): void {
    this.#call((c, id, error) => c.vista_lines_destroy(this.#scene, id, error));
  }
}

/** @internal */
export function readLines(core: Core, scene: number, camera: View, origin: Vector): LineVertices {
  const [stride, { color }] = abi.vista_line_vertex;
  const { position, forward, up } = camera;
  return core.call((c, heap) => {
    const from = [
      heap.put(abi.vista_view, { position, forward, up }),
      heap.putVector(origin),
    ] as const;
    const count = c.vista_lines_read(scene, ...from, 0, 0);
    const address = heap.allocate(count * stride);
    c.vista_lines_read(scene, ...from, address, count);
    const positions = new Float32Array(3 * count);
    const colors = new Uint8Array(4 * count);
    for (let i = 0, at = address; i < count; i++, at += stride) {
      positions.set(heap.array(Float32Array, at, 3), 3 * i);
      colors.set(heap.array(Uint8Array, at + color[0], 4), 4 * i);
    }
    return { positions, colors };
  });
}
