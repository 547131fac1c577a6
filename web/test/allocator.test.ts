// The core's own malloc and free.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./support/worlds.js";

interface Allocator {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(address: number): void;
}

const module = new WebAssembly.Module(fs.readFileSync(join(ROOT, "web/dist/core.wasm")));

function start(): Allocator {
  const stubs = new Proxy({}, { get: () => () => 0 });
  const imports = new Proxy({}, { get: () => stubs });
  return new WebAssembly.Instance(module, imports).exports as unknown as Allocator;
}

function randomSeries(): () => number {
  let state = 1;
  return () => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
}

test("a long churn of blocks keeps them apart, and wastes little memory", () => {
  const c = start();
  const random = randomSeries();
  const blocks = Array.from({ length: 4000 }, () => ({ at: 0, size: 0, mark: 0 }));
  let [live, peak] = [0, 0];
  for (let step = 0; step < 300_000; step++) {
    const block = blocks[Math.floor(random() * blocks.length)] ?? assert.fail();
    const old = new Uint8Array(c.memory.buffer, block.at, block.size);
    if (block.size) assert.deepEqual([old[0], old.at(-1)], [block.mark, block.mark]);
    c.free(block.at);
    live -= block.size;
    block.size = Math.floor(2 ** (18 * random())) - 1;
    block.at = c.malloc(block.size);
    block.mark = step & 255;
    assert.ok(block.at > 0 && block.at % 16 === 0);
    new Uint8Array(c.memory.buffer, block.at, block.size).fill(block.mark);
    peak = Math.max(peak, (live += block.size));
  }
  const held = c.memory.buffer.byteLength;
  assert.ok(held < 1.15 * peak, `${String(held)} bytes for a peak of ${String(peak)}`);
  for (const { at } of blocks) c.free(at);
  assert.ok(c.malloc(peak));
  assert.equal(c.memory.buffer.byteLength, held, "what was freed is one block again");
});

test("what cannot fit is refused, and the rest still works", () => {
  const c = start();
  for (const size of [2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1]) assert.equal(c.malloc(size), 0);
  assert.ok(c.malloc(100));
});
