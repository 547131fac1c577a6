// The worker expands every blob to the bytes that the native library does.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { lacksData, monaco, publish, ROOT, SHARED, valley } from "./support/worlds.js";

const module = new WebAssembly.Module(fs.readFileSync(join(ROOT, "web/dist/core.wasm")));

const fnv = (bytes: Uint8Array) =>
  bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5) >>> 0;

async function compare(folder: string): Promise<void> {
  const worker = new Worker(join(ROOT, "web/dist/worker.js"), { execArgv: [] });
  const ask = async (order: object) => {
    worker.postMessage([{ module }, { ...order, ticket: 1 }]);
    const [{ value, message }] = (await once(worker, "message")) as [
      { value?: { bytes: Uint8Array; contentHash: string; decodedSize: number }; message?: string },
    ];
    assert.ok(value, message);
    return value;
  };
  const load = (hash: string, size: number) => ask({ load: hash, size, patient: true });
  try {
    const head = await ask({ open: pathToFileURL(folder).href, options: {} });
    await load(head.contentHash, head.decodedSize);
    const native = execFileSync(join(ROOT, "build/tests/bin/decoded"), [`${folder}.vista`]);
    const lines = String(native).trim().split("\n");
    assert.ok(lines.length > 4);
    for (const [hash = "", size, sum] of lines.map((line) => line.split(" ")))
      assert.equal(fnv((await load(hash, Number(size))).bytes), Number(sum), hash);
  } finally {
    await worker.terminate();
  }
}

test("a plain image's ground", () => compare(valley()));

test("a town's ground, trees and buildings", { skip: lacksData }, () => compare(monaco()));

test("mountains that are grids and sweeps", { skip: lacksData }, () =>
  compare(
    publish("andes", {
      area: { lon: [-70.9, -70.5], lat: [-32.8, -32.4] },
      terrain: { source: join(SHARED, "data/terrain/S33W071.tif"), maxError: 5 },
    }),
  ),
);
