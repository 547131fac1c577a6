// In the page: the bundle in VistaWorld, with default settings.
import { VistaWorld } from "vistalod/three";
import type { Contender } from "./contender.js";
import { Stage } from "./stage.js";

export default class extends Stage implements Contender {
  #world: VistaWorld | undefined;

  async open(): Promise<void> {
    this.#world = await VistaWorld.open("/data/bundle/");
    this.scene.add(this.#world);
  }

  update(): void {
    this.#world?.update(this.camera, this.renderer);
  }

  isLoaded(): boolean {
    return this.#world?.progress === 1;
  }
}
