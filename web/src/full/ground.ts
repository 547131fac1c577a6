// include/vistalod/ground.h gives each call's details.
import * as abi from "../abi.js";
import type { Core } from "../core.js";
import type { Vector } from "../lod.js";
import type { SceneNode } from "../node.js";

export interface Palette extends Omit<abi.vista_ground_palette, "uniforms"> {
  /** Four numbers for each layer. It is a window on the scene's memory. */
  uniforms: Float32Array;
}

export type Water = Omit<abi.vista_water, "size">;

export type GroundFrame = Omit<abi.vista_ground_frame, "size">;

export class Ground {
  /** @internal */
  constructor(
    private readonly core: Core,
    private readonly scene: number,
  ) {}

  /** The ground materials of the world that a node is of, if it has any. */
  palette(node: SceneNode): Palette | undefined {
    const { c, heap } = this.core;
    const address = c.vista_node_palette(this.scene, node.address);
    if (!address) return undefined;
    const palette = heap.get(abi.vista_ground_palette, address);
    return {
      ...palette,
      uniforms: heap.array(Float32Array, palette.uniforms, 4 * palette.layerCount),
    };
  }

  /** How positions in a tile of ground or water give the places that the shader code takes. */
  frame(node: SceneNode): GroundFrame {
    return this.core.fill(abi.vista_ground_frame, (c, frame) =>
      c.vista_node_ground_frame(this.scene, node.address, frame),
    );
  }

  /** The lake or river below or above a position. It works on a globe too. */
  waterUnder(position: Vector): Water {
    return this.core.fill(abi.vista_water, (c, water) =>
      c.vista_water_under(this.scene, this.core.heap.putVector(position), water),
    );
  }

  /** The lake or river at a place, by what is in memory. Its depth is 0 if there is none. */
  waterAt(x: number, z: number): Water {
    return this.core.fill(abi.vista_water, (c, water) => c.vista_water_at(this.scene, x, z, water));
  }
}
