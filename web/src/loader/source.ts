// Carries out the core's loads with a Loader.
import * as abi from "../abi.js";
import type { BlobSource, Core } from "../core.js";
import { hex } from "../hex.js";
import type { Loader } from "./loader.js";
import type { Decoded } from "./protocol.js";

const TEXTURES_MODULE = new URL("./textures.wasm", import.meta.url).href;

export class Source implements BlobSource {
  /** By load. */
  readonly #tickets = new Map<number, number>();
  readonly #done: number[] = [];

  constructor(
    private readonly core: Core,
    private readonly loader: Loader,
    private readonly wake: () => void,
  ) {}

  start(load: number): void {
    const { c, heap } = this.core;
    const { hash, size } = heap.get(abi.vista_load, load);
    const recipe = c.vista_web_recipe_of(load);
    const conversion = { recipe, room: c.vista_web_room_of(load), module: TEXTURES_MODULE };
    const ticket = this.loader.start(
      hex(hash),
      size,
      {
        resolve: (decoded: Decoded) => {
          this.#end(load, ticket, decoded);
        },
        reject: (error) => {
          this.#end(load, ticket, error.message);
        },
      },
      recipe ? conversion : undefined,
    );
    this.#tickets.set(load, ticket);
  }

  #end(load: number, ticket: number, outcome: Decoded | string): void {
    if (this.#tickets.get(load) !== ticket) return;
    this.#tickets.delete(load);
    this.#done.push(load);
    this.core.call((c, heap) => {
      const buffer =
        typeof outcome === "string"
          ? 0
          : outcome.texture
            ? c.malloc(outcome.bytes.length)
            : c.vista_load_buffer(load);
      if (typeof outcome === "string" || !buffer) {
        c.vista_load_fail(
          load,
          heap.putText(typeof outcome === "string" ? outcome : "out of memory"),
        );
      } else {
        heap.array(Uint8Array, buffer, outcome.bytes.length).set(outcome.bytes);
        this.core.pictures.set(c.vista_web_node_of(load), outcome.picture);
        if (!outcome.texture) c.vista_load_finish(load);
        else
          c.vista_web_finish_texture(
            load,
            heap.put(abi.vista_texture, { ...outcome.texture, data: buffer }),
          );
      }
    });
    this.wake();
  }

  poll(): number {
    return this.#done.shift() ?? 0;
  }

  cancel(load: number): void {
    const ticket = this.#tickets.get(load);
    if (ticket === undefined) return;
    this.loader.cancel(ticket);
    this.#tickets.delete(load);
    this.#done.push(load);
  }

  hold(page: bigint, held: boolean): void {
    this.loader.hold(hex(BigInt.asUintN(64, page)), held);
  }

  close(): void {
    this.#tickets.clear();
    this.loader.close();
  }
}
