// The worker that makes tiles of navigation, in an instance of the core of its own.
import * as abi from "../abi.js";
import { type Allocator, Heap } from "../heap.js";
import { compile, inNode, instantiate, nodeModule } from "../platform.js";
import { messageOf } from "../error.js";
import type { JobAnswer, JobOrder } from "./nav-jobs.js";

type Post = (answer: JobAnswer, transfer: Transferable[]) => void;

let starting: Promise<abi.Exports & Allocator> | undefined;

/** Making a tile calls none of the host's functions. */
async function start(url: string) {
  const unreached = new Proxy({}, { get: () => () => 0 });
  return instantiate<abi.Exports & Allocator>(await compile(url), unreached);
}

function fulfil(c: abi.Exports & Allocator, order: Uint8Array): Uint8Array<ArrayBuffer> {
  const heap = new Heap(c);
  return heap.scope(() => {
    const out = heap.allocate(abi.vista_bytes[0]);
    c.vista_web_nav_fulfil(heap.putBytes(order), out);
    const data = heap.field(abi.vista_bytes, out, "data");
    const result = heap.array(Uint8Array, data, heap.field(abi.vista_bytes, out, "size")).slice();
    c.free(data);
    return result;
  });
}

async function take({ core, job, order }: JobOrder, post: Post): Promise<void> {
  try {
    const result = fulfil(await (starting ??= start(core)), order);
    post({ job, result }, [result.buffer]);
  } catch (error) {
    post({ failure: messageOf(error) }, []);
  }
}

if (inNode) {
  void nodeModule<typeof import("node:worker_threads")>("worker_threads").then(({ parentPort }) =>
    parentPort?.on("message", (order: JobOrder) => {
      void take(order, parentPort.postMessage.bind(parentPort) as Post);
    }),
  );
} else {
  self.onmessage = (event: MessageEvent<JobOrder>) => {
    void take(event.data, (answer, transfer) => {
      self.postMessage(answer, { transfer });
    });
  };
}
