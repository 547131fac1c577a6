// The scene's side of the worker.
import { VistaError } from "../error.js";
import { resolvePlace } from "../platform.js";
import { spawn, type Thread } from "../thread.js";
import type { Answer, Conversion, Decoded, Head, NetworkOptions, Order } from "./protocol.js";

interface Waiter {
  resolve(value: never): void;
  reject(error: VistaError): void;
}

/** By origin, the time until which a host has asked all of this page's scenes to wait. */
const pauses = new Map<string, number>();

export class Loader {
  readonly head: Promise<Head>;
  readonly #waiting = new Map<number, Waiter>();
  #thread: Thread<Order[]> | undefined;
  #orders: Order[] = [];
  #origin = "";
  #tickets = 0;
  #ended: VistaError | undefined;

  constructor(
    place: string | URL,
    { stallSeconds, headers, credentials }: NetworkOptions,
    module: Promise<WebAssembly.Module>,
  ) {
    this.head = this.#open(place, { stallSeconds, headers, credentials }, module);
  }

  async #open(
    place: string | URL,
    options: NetworkOptions,
    compiling: Promise<WebAssembly.Module>,
  ): Promise<Head> {
    const { href: open, origin } = await resolvePlace(place);
    this.#origin = origin;
    this.#thread = await spawn(new URL("./worker.js", import.meta.url), this.#receive, (why) => {
      this.close(why);
    });
    if (this.#ended) this.#thread.terminate();
    return new Promise((resolve, reject) => {
      this.#ask({ open, options, ticket: ++this.#tickets }, { resolve, reject });
      compiling.then((module) => {
        this.#send({ module });
      }, reject);
    });
  }

  /** All that one update orders goes in one message, so that neighbours can share a request. */
  #send(order: Order): void {
    if (this.#orders.push(order) === 1)
      queueMicrotask(() => this.#thread?.postMessage(this.#orders.splice(0)));
  }

  #ask(order: Order & { ticket: number }, waiter: Waiter): void {
    const pause = ((pauses.get(this.#origin) ?? 0) - Date.now()) / 1000;
    if (this.#ended || pause > 0) {
      const why = `${this.#origin}: the server asked for a pause`;
      queueMicrotask(waiter.reject.bind(waiter, this.#ended ?? new VistaError("io", why, pause)));
      return;
    }
    this.#waiting.set(order.ticket, waiter);
    this.#thread?.ref?.();
    this.#send(order);
  }

  #take(ticket: number): Waiter | undefined {
    const waiter = this.#waiting.get(ticket);
    this.#waiting.delete(ticket);
    if (!this.#waiting.size) this.#thread?.unref?.();
    return waiter;
  }

  readonly #receive = (answer: Answer): void => {
    const waiter = this.#take(answer.ticket);
    if ("value" in answer) {
      waiter?.resolve(answer.value as never);
      return;
    }
    if (answer.retryAfter) pauses.set(this.#origin, Date.now() + answer.retryAfter * 1000);
    waiter?.reject(new VistaError(answer.code, answer.message, answer.retryAfter));
  };

  /** One try at a decoded blob. The ticket cancels it, after which the waiter is never called. */
  start(hash: string, size: number, waiter: Waiter, conversion?: Conversion): number {
    this.#ask({ load: hash, size, patient: false, conversion, ticket: ++this.#tickets }, waiter);
    return this.#tickets;
  }

  cancel(ticket: number): void {
    if (this.#take(ticket)) this.#send({ cancel: ticket });
  }

  /** The worker knows where a page's blobs lie only while the scene holds the page. */
  hold(page: string, held: boolean): void {
    this.#send({ page, held });
  }

  /** A decoded blob, after a few tries if need be. */
  async read(hash: string, size: number): Promise<Uint8Array> {
    const { bytes } = await new Promise<Decoded>((resolve, reject) => {
      this.#ask({ load: hash, size, patient: true, ticket: ++this.#tickets }, { resolve, reject });
    });
    return bytes;
  }

  async manifest(): Promise<Uint8Array> {
    const { contentHash, decodedSize } = await this.head;
    return this.read(contentHash, decodedSize);
  }

  close(why = "the bundle was closed"): void {
    this.#ended ??= new VistaError("io", why);
    this.#thread?.terminate();
    for (const ticket of [...this.#waiting.keys()]) this.#take(ticket)?.reject(this.#ended);
  }
}
