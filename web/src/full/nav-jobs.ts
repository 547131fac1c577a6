// Carries out the core's navigation jobs in a worker, which starts with the first of them.
import * as abi from "../abi.js";
import type { BlobSource, Core } from "../core.js";
import { spawn, type Thread } from "../thread.js";

export interface JobOrder {
  /** The URL of the full core. */
  core: string;
  job: number;
  order: Uint8Array;
}

export type JobAnswer = { job: number; result: Uint8Array } | { failure: string };

export class NavJobs implements BlobSource {
  readonly #done: number[] = [];
  #thread: Promise<Thread<JobOrder>> | undefined;
  #running = 0;
  #closed = false;

  constructor(
    private readonly core: Core,
    private readonly coreUrl: URL,
    private readonly onFailure: (why: string) => void,
  ) {}

  start(job: number): void {
    const order = this.core.call((c, heap) => {
      const out = heap.allocate(abi.vista_bytes[0]);
      c.vista_web_nav_order(job, out);
      const data = heap.field(abi.vista_bytes, out, "data");
      return heap.array(Uint8Array, data, heap.field(abi.vista_bytes, out, "size")).slice();
    });
    this.#thread ??= spawn(new URL("./nav-worker.js", import.meta.url), this.#receive, this.#fail);
    this.#running++;
    this.#withThread((thread) => {
      thread.ref?.();
      thread.postMessage({ core: this.coreUrl.href, job, order });
    });
  }

  #withThread(work: (thread: Thread<JobOrder>) => void): void {
    this.#thread?.then(work).catch((error: unknown) => {
      this.#fail(String(error));
    });
  }

  readonly #fail = (why: string): void => {
    if (!this.#closed) this.onFailure(why);
  };

  readonly #receive = (answer: JobAnswer): void => {
    if ("failure" in answer) this.#fail(answer.failure);
    if ("failure" in answer || this.#closed) return;
    const { c, heap } = this.core;
    const address = c.vista_web_nav_result(answer.job, answer.result.length);
    if (address) heap.array(Uint8Array, address, answer.result.length).set(answer.result);
    this.#done.push(answer.job);
    if (--this.#running === 0) this.#withThread((thread) => thread.unref?.());
  };

  poll(): number {
    return this.#done.shift() ?? 0;
  }

  cancel(): void {
    // The core cancels no jobs: it drops those that come back out of date.
  }

  close(): void {
    this.#closed = true;
    this.#withThread((thread) => thread.terminate());
  }
}
