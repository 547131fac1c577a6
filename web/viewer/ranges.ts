// How far the world is drawn: as the sliders say, and farther for a camera that stands well back.
import type { VistaScene } from "vistalod";
import { bindDistance } from "./page.js";

const KEYS = ["ranges.detailed", "ranges.roughDelta", "ranges.bareDelta"] as const;
/** In distances of the camera from the ground. */
const VIEW_DEPTH = 6;
/** It widens by steps of this ratio, since each makes the scene decide everything again. */
const STEP = 1.1;

export class Ranges {
  readonly #chosen: number[];
  #added = 0;

  constructor(private readonly scene: VistaScene) {
    this.#chosen = KEYS.map((key) => Number(scene.get(key)));
    KEYS.forEach((key, i) => {
      bindDistance(key, Number(scene.get(key)), (metres) => {
        this.#chosen[i] = metres;
        this.#apply(i);
      });
    });
  }

  get reach(): number {
    return this.#chosen.reduce((sum, metres) => sum + metres, this.#added);
  }

  #apply(index: number): void {
    const added = index === KEYS.length - 1 ? this.#added : 0;
    this.scene.set(KEYS[index] ?? "", (this.#chosen[index] ?? 0) + added);
  }

  widenFor(distance: number): void {
    const wanted = STEP ** Math.ceil(Math.log(VIEW_DEPTH * distance) / Math.log(STEP));
    const added = Math.round(Math.max(wanted - (this.reach - this.#added), 0));
    if (added === this.#added) return;
    this.#added = added;
    this.#apply(KEYS.length - 1);
  }
}
