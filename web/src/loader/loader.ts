// The scene's side of the worker.
import { messageOf, VistaError } from "../error.js";
import { inNode, nodeModule, resolvePlace } from "../platform.js";
import type { Answer, Decoded, Head, NetworkOptions, Order } from "./protocol.js";

interface Thread {
  postMessage(orders: Order[]): void;
  terminate(): unknown;
  /** In Node.js, an idle worker must not keep the process alive. */
  ref?(): void;
  unref?(): void;
}

interface Waiter {
  resolve(value: never): void;
  reject(error: VistaError): void;
}

async function spawn(
  receive: (answer: Answer) => void,
  fail: (why: string) => void,
): Promise<Thread> {
  const url = new URL("./worker.js", import.meta.url);
  if (inNode) {
    const threads = await nodeModule<typeof import("node:worker_threads")>("worker_threads");
    return new threads.Worker(url, { execArgv: [] }).on("message", receive).on("error", (error) => {
      fail(messageOf(error));
    });
  }
  // A worker must be of the page's origin, but it may import from another.
  const importer = new Blob([`import ${JSON.stringify(url.href)}`], { type: "text/javascript" });
  const own = url.origin === location.origin ? url : URL.createObjectURL(importer);
  const worker = new Worker(own, { type: "module" });
  worker.onmessage = (event: MessageEvent<Answer>) => {
    receive(event.data);
  };
  worker.onerror = (event) => {
    fail(`${url.href}: ${event.message || "this file of Vistalod did not load"}`);
  };
  return worker;
}

export class Loader {
  readonly head: Promise<Head>;
  readonly #waiting = new Map<number, Waiter>();
  #thread: Thread | undefined;
  #orders: Order[] = [];
  #tickets = 0;
  #ended: VistaError | undefined;

  constructor(place: string | URL, { stallSeconds, headers, credentials }: NetworkOptions) {
    this.head = this.#open(place, { stallSeconds, headers, credentials });
  }

  async #open(place: string | URL, options: NetworkOptions): Promise<Head> {
    const open = (await resolvePlace(place)).href;
    this.#thread = await spawn(this.#receive, (why) => {
      this.close(why);
    });
    if (this.#ended) this.#thread.terminate();
    return new Promise((resolve, reject) => {
      this.#ask({ open, options, ticket: ++this.#tickets }, { resolve, reject });
    });
  }

  /** All that one update orders goes in one message, so that neighbours can share a request. */
  #send(order: Order): void {
    if (this.#orders.push(order) === 1)
      queueMicrotask(() => this.#thread?.postMessage(this.#orders.splice(0)));
  }

  #ask(order: Order & { ticket: number }, waiter: Waiter): void {
    if (this.#ended) {
      queueMicrotask(waiter.reject.bind(waiter, this.#ended));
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
    if ("value" in answer) waiter?.resolve(answer.value as never);
    else waiter?.reject(new VistaError(answer.code, answer.message));
  };

  /** One try at a decoded blob. The ticket cancels it, after which the waiter is never called. */
  start(hash: string, size: number, waiter: Waiter): number {
    this.#ask({ load: hash, size, patient: false, ticket: ++this.#tickets }, waiter);
    return this.#tickets;
  }

  cancel(ticket: number): void {
    if (this.#take(ticket)) this.#send({ cancel: ticket });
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
