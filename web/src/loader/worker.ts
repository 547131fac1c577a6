// The worker: it fetches, checks and decodes blobs.
import { messageOf, VistaError } from "../error.js";
import { type Post, serve } from "../thread.js";
import { Bundle } from "./bundle.js";
import { convert } from "./convert.js";
import { Host } from "./host.js";
import type { Answer, Decoded, Head, Order } from "./protocol.js";

const running = new Map<number, AbortController>();
let bundle: Bundle;
let compiled: (module: WebAssembly.Module) => void;
const module = new Promise<WebAssembly.Module>((resolve) => (compiled = resolve));

async function carryOut(order: Extract<Order, { ticket: number }>, signal: AbortSignal) {
  if ("open" in order) {
    const host = new Host(order.open, order.options);
    return host.patiently(() => (bundle = new Bundle(host)).open(module));
  }
  const load = () => bundle.load(order.load, order.size, order.patient, signal);
  if (order.conversion) return convert(bundle.reader, await load(), order.conversion);
  if (!order.patient) return load();
  bundle.hold(order.load, true); // it is not the pager's, which would let go of it
  return bundle.host.patiently(load);
}

function take(order: Order, post: Post<Answer>): void {
  if (!("ticket" in order)) {
    if ("page" in order) bundle.hold(order.page, order.held);
    else if ("module" in order) compiled(order.module);
    else running.get(order.cancel)?.abort();
    return;
  }
  const { ticket } = order;
  const controller = new AbortController();
  const succeed = (value: Head | Decoded) => {
    const owned = "bytes" in value ? [value.bytes.buffer, value.picture?.bitmap ?? []] : [];
    post({ ticket, value }, owned.flat());
  };
  const fail = (error: unknown) => {
    const { code = "io", retryAfter } = error instanceof VistaError ? error : {};
    post({ ticket, code, message: messageOf(error), retryAfter }, []);
  };
  running.set(ticket, controller);
  void carryOut(order, controller.signal)
    .then(succeed, fail)
    .finally(() => running.delete(ticket));
}

serve((orders: Order[], post: Post<Answer>) => {
  for (const order of orders) take(order, post);
});
