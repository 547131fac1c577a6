// The table of instances (include/vistalod/draw.h) as a texture, of which only changed rows are
// uploaded. The reserved half word of each slot holds its tint.
import { DataTexture, RGBAIntegerFormat, UnsignedIntType, Vector3 } from "three";
import { type Frame, SLOT_WORDS } from "../draws.js";

export const ROW_TEXELS = 4096;
const ROW_WORDS = 4 * ROW_TEXELS;

export class SlotTable {
  readonly uniforms = {
    vistaSlots: { value: null as DataTexture | null },
    vistaOriginCell: { value: new Vector3() },
  };
  #words = new Uint32Array();
  #uploaded = false;
  readonly #dirtyRows = new Set<number>();

  #grow(slots: number): void {
    const words = new Uint32Array(Math.ceil((1.5 * slots * SLOT_WORDS) / ROW_WORDS) * ROW_WORDS);
    words.set(this.#words);
    this.dispose();
    const texture = new DataTexture(
      words,
      ROW_TEXELS,
      words.length / ROW_WORDS,
      RGBAIntegerFormat,
      UnsignedIntType,
    );
    texture.onUpdate = () => {
      this.#uploaded = true;
      this.#dirtyRows.clear();
    };
    this.#words = words;
    this.uniforms.vistaSlots.value = texture;
    this.uploadAll();
  }

  #touch(firstWord: number, count: number): void {
    const texture = this.uniforms.vistaSlots.value;
    if (!texture) return;
    texture.needsUpdate = true;
    if (!this.#uploaded) return;
    for (let row = Math.floor(firstWord / ROW_WORDS); row * ROW_WORDS < firstWord + count; row++) {
      if (!this.#dirtyRows.has(row)) texture.addUpdateRange(row * ROW_WORDS, ROW_WORDS);
      this.#dirtyRows.add(row);
    }
  }

  /** For a texture that the GPU does not have, or has lost. */
  uploadAll(): void {
    this.#uploaded = false;
    this.uniforms.vistaSlots.value?.clearUpdateRanges();
    this.#touch(0, 0);
  }

  apply({ slotCapacity, slotRanges }: Frame): void {
    if (slotCapacity * SLOT_WORDS > this.#words.length) this.#grow(slotCapacity);
    for (const { first, words } of slotRanges) {
      this.#words.set(words, first * SLOT_WORDS);
      this.#touch(first * SLOT_WORDS, words.length);
    }
  }

  tint(slot: number, tint: number): void {
    const at = (slot + 1) * SLOT_WORDS - 1;
    const word = (((this.#words[at] ?? 0) & 0xffff) | (tint << 16)) >>> 0;
    if (word !== this.#words[at]) this.#touch(at, 1);
    this.#words[at] = word;
  }

  dispose(): void {
    this.uniforms.vistaSlots.value?.dispose();
  }
}
