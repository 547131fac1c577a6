// include/vistalod/edit.h gives each call's details.
import * as abi from "../abi.js";
import type { Core } from "../core.js";
import { VistaError } from "../error.js";
import { given, type Heap, required } from "../heap.js";
import { narrow, type Narrowed, type Vector } from "../lod.js";
import type { Box } from "../world.js";

export interface Pose {
  position: Vector;
  rotation?: readonly [x: number, y: number, z: number, w: number];
  scale?: Vector;
}

export interface Addition extends Pose {
  /** One of the world's, by name. */
  model: string;
  /** By default a new one. */
  id?: bigint;
  /** One of the world's. With none, the instance's `set` is no index into `world.sets`. */
  set?: string;
}

const KINDS = ["add", "remove", "raise", "hole", "fill", "hide"] as const;

export interface StaleEdit extends Omit<abi.vista_stale_edit, "kind"> {
  kind: (typeof KINDS)[number];
}

export type EditStats = Omit<Narrowed<abi.vista_edit_stats>, "unsaved">;

function putFloats(heap: Heap, name: string, count: number, values?: readonly number[]): number {
  if (values && values.length !== count)
    throw new VistaError("argument", `${name}: expected a list of ${String(count)} numbers`);
  return values ? heap.putBytes(Float32Array.from(values)) : 0;
}

/** Changes to a flat world. Instances change in the next update, and ground soon after. */
export class Edits {
  readonly #core: Core;
  readonly #scene: number;

  /** @internal */
  constructor(core: Core, scene: number) {
    this.#core = core;
    this.#scene = scene;
  }

  /** Returns its id. */
  add(addition: Addition): bigint {
    return this.#core.call((c, heap, error) => {
      const fields = { ...addition, position: required(addition.position) };
      const id = heap.allocate(8);
      c.vista_edit_add(this.#scene, heap.put(abi.vista_instance_def, fields), id, error);
      return heap.view.getBigUint64(id, true);
    });
  }

  /** An instance that is in memory, or was added or moved. It keeps what the pose leaves out. */
  move(id: bigint, { position, rotation, scale }: Pose): void {
    this.#core.call((c, heap, error) =>
      c.vista_edit_move(
        this.#scene,
        id,
        heap.putVector(required(position)),
        putFloats(heap, "rotation", 4, rotation),
        putFloats(heap, "scale", 3, scale),
        error,
      ),
    );
  }

  /** The same, or a building. */
  remove(id: bigint): void {
    this.#core.call((c, _, error) => c.vista_edit_remove(this.#scene, id, error));
  }

  /** A negative height digs. */
  raise(center: Vector, radius: number, height: number): void {
    this.#core.call((c, heap, error) =>
      c.vista_edit_raise(this.#scene, heap.putVector(center), given(radius), given(height), error),
    );
  }

  hole(center: Vector, radius: number): void {
    this.#core.call((c, heap, error) =>
      c.vista_edit_hole(this.#scene, heap.putVector(center), given(radius), error),
    );
  }

  fill(center: Vector, radius: number): void {
    this.#core.call((c, heap, error) =>
      c.vista_edit_fill(this.#scene, heap.putVector(center), given(radius), error),
    );
  }

  /** Whether the last update had all edits so far. */
  get areShown(): boolean {
    return !!this.#core.c.vista_edits_are_shown(this.#scene);
  }

  /** It names all that has been edited and hidden so far. */
  moment(): bigint {
    return this.#core.c.vista_edits_moment(this.#scene);
  }

  /** The changes since a moment, or by default all of them: a saved game. */
  take(since = 0n): Uint8Array<ArrayBuffer> {
    const { data, size } = this.#core.call((c, heap, error) => {
      const [bytes, count] = [heap.allocate(4), heap.allocate(4)];
      c.vista_edits_take(this.#scene, since, bytes, count, error);
      return { data: heap.word(bytes), size: heap.word(count) };
    });
    return this.#core.heap.array(Uint8Array, data, size).slice();
  }

  /** Makes those changes after the scene's own. Apply each once, and in order. */
  apply(changes: Uint8Array): void {
    this.#core.call((c, heap, error) =>
      c.vista_edits_apply(this.#scene, heap.putBytes(changes), changes.byteLength, error),
    );
  }

  /** Puts them in place of all edits and all that is hidden. With null there are none. */
  replace(changes: Uint8Array | null): void {
    this.#core.call((c, heap, error) => {
      const bytes = changes === null ? 0 : heap.putBytes(changes);
      c.vista_edits_replace(this.#scene, bytes, changes?.byteLength ?? 0, error);
    });
  }

  /** Those that the world gives nothing to act on. A removal is checked only where it is in memory. */
  review(within?: Box): StaleEdit[] {
    const found: StaleEdit[] = [];
    this.#core.call((c, heap, error) => {
      const box = within ? heap.put(abi.vista_box, within) : 0;
      this.#core.visit = (address) => {
        const edit = heap.get(abi.vista_stale_edit, address);
        found.push({ ...edit, kind: KINDS[edit.kind] ?? "add" });
      };
      c.vista_web_review_edits(this.#scene, box, error);
      this.#core.visit = undefined;
    });
    return found;
  }

  stats(): EditStats {
    const { additions, removals, strokes, bytes } = narrow(
      this.#core.fill(abi.vista_edit_stats, (c, out) => {
        c.vista_edits_read_stats(this.#scene, out);
      }),
    );
    return { additions, removals, strokes, bytes };
  }
}
