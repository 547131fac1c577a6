// The worker that makes tiles of navigation, in an instance of the core of its own.
import * as abi from "../abi.js";
import { Instance } from "../instance.js";
import { compile } from "../platform.js";
import { messageOf } from "../error.js";
import { type Post, serve } from "../thread.js";
import type { JobAnswer, JobOrder } from "./nav-jobs.js";

let starting: Promise<Instance> | undefined;

async function start(url: string): Promise<Instance> {
  const instance = new Instance();
  await instance.start(await compile(url));
  return instance;
}

function fulfil(instance: Instance, order: Uint8Array): Uint8Array<ArrayBuffer> {
  return instance.call((c, heap) => {
    const out = heap.allocate(abi.vista_bytes[0]);
    c.vista_web_nav_fulfil(heap.putBytes(order), out);
    const data = heap.field(abi.vista_bytes, out, "data");
    const result = heap.array(Uint8Array, data, heap.field(abi.vista_bytes, out, "size")).slice();
    c.free(data);
    return result;
  });
}

async function take({ core, job, order }: JobOrder, post: Post<JobAnswer>): Promise<void> {
  try {
    const result = fulfil(await (starting ??= start(core)), order);
    post({ job, result }, [result.buffer]);
  } catch (error) {
    post({ failure: messageOf(error) }, []);
  }
}

serve((order: JobOrder, post: Post<JobAnswer>) => void take(order, post));
