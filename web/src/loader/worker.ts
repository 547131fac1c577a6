// The worker: it fetches, checks and decodes blobs.
import { messageOf, VistaError } from "../error.js";
import { inNode, nodeModule } from "../platform.js";
import { Bundle } from "./bundle.js";
import { patiently } from "./download.js";
import type { Answer, Decoded, Head, Order } from "./protocol.js";

type Post = (answer: Answer, transfer: Transferable[]) => void;

const running = new Map<number, AbortController>();
let bundle: Bundle;

async function carryOut(order: Exclude<Order, { cancel: number }>, signal: AbortSignal) {
  if ("open" in order) {
    bundle = await Bundle.open(order.open, order.options);
    return bundle.head;
  }
  const load = () => bundle.load(order.load, order.size, signal);
  return order.patient ? patiently(load) : load();
}

function take(order: Order, post: Post): void {
  if ("cancel" in order) {
    running.get(order.cancel)?.abort();
    return;
  }
  const { ticket } = order;
  const controller = new AbortController();
  const succeed = (value: Head | Decoded) => {
    const owned = "bytes" in value ? [value.bytes.buffer, value.picture?.bitmap ?? []] : [];
    post({ ticket, value }, owned.flat());
  };
  const fail = (error: unknown) => {
    post(
      { ticket, code: error instanceof VistaError ? error.code : "io", message: messageOf(error) },
      [],
    );
  };
  running.set(ticket, controller);
  void carryOut(order, controller.signal)
    .then(succeed, fail)
    .finally(() => running.delete(ticket));
}

if (inNode) {
  void nodeModule<typeof import("node:worker_threads")>("worker_threads").then(({ parentPort }) =>
    parentPort?.on("message", (orders: Order[]) => {
      for (const order of orders) take(order, parentPort.postMessage.bind(parentPort) as Post);
    }),
  );
} else {
  const post: Post = (answer, transfer) => {
    self.postMessage(answer, { transfer });
  };
  self.onmessage = (event: MessageEvent<Order[]>) => {
    for (const order of event.data) take(order, post);
  };
}
