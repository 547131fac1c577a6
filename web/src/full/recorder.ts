/** Give one to one FullCore. It keeps the trace in memory. */
export class Recorder {
  /** Whether recording has stopped at `maxBytes`. */
  full = false;
  readonly #parts: Uint8Array<ArrayBuffer>[] = [];
  #room: number;
  #begun = false;

  constructor(maxBytes = 256 << 20) {
    this.#room = maxBytes;
  }

  /** The trace so far, to offer for download: `vistalod why`, `replay` and `inspect` read it. */
  file(): Blob {
    return new Blob(this.#parts, { type: "application/octet-stream" });
  }

  /** @internal */
  begin(): void {
    if (this.#begun) throw new Error("a recorder can record only one scene");
    this.#begun = true;
  }

  /** @internal Returns whether it kept them. */
  take(events: Uint8Array, pastTheLimit: boolean): boolean {
    this.full = (this.#room -= events.length) < 0;
    if (this.full && !pastTheLimit) return false;
    this.#parts.push(events.slice());
    return true;
  }
}
