// Both ends of a worker, in a browser or in Node.js.
import { messageOf } from "./error.js";
import { inNode, nodeModule } from "./platform.js";

export interface Thread<Order> {
  postMessage(order: Order): void;
  terminate(): unknown;
  /** In Node.js, an idle worker must not keep the process alive. */
  ref?(): void;
  unref?(): void;
}

export async function spawn<Order>(
  url: URL,
  receive: (answer: never) => void,
  fail: (why: string) => void,
): Promise<Thread<Order>> {
  if (inNode) {
    const threads = await nodeModule<typeof import("node:worker_threads")>("worker_threads");
    return new threads.Worker(url, { execArgv: [] })
      .on("message", receive as (answer: unknown) => void)
      .on("error", (error) => {
        fail(messageOf(error));
      });
  }
  // A worker must be of the page's origin, but it may import from another.
  const importer = new Blob([`import ${JSON.stringify(url.href)}`], { type: "text/javascript" });
  const own = url.origin === location.origin ? url : URL.createObjectURL(importer);
  const worker = new Worker(own, { type: "module" });
  worker.onmessage = (event: MessageEvent<unknown>) => {
    receive(event.data as never);
  };
  worker.onerror = (event) => {
    fail(`${url.href}: ${event.message || "this file of Vistalod did not load"}`);
  };
  return worker;
}

export type Post<Answer> = (answer: Answer, transfer: Transferable[]) => void;

/** In a worker: gives each message to `take`. */
export function serve<Answer>(take: (order: never, post: Post<Answer>) => void): void {
  if (inNode) {
    void nodeModule<typeof import("node:worker_threads")>("worker_threads").then(({ parentPort }) =>
      parentPort?.on("message", (order: unknown) => {
        take(order as never, parentPort.postMessage.bind(parentPort) as Post<Answer>);
      }),
    );
    return;
  }
  self.onmessage = (event: MessageEvent<unknown>) => {
    take(event.data as never, (answer, transfer) => {
      self.postMessage(answer, { transfer });
    });
  };
}
