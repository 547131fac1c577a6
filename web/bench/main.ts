// node main.js MILLION: prints one line of JSON. bench/web starts it with the world of a million.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { browser, Picture, rigOn, visit } from "../test/support/browser.js";
import { Host } from "../test/support/server.js";
import { PROGRAM, ROOT, SCRATCH, vistalod } from "../test/support/worlds.js";

/** The first is long, so that no work in the page hides a round trip or makes one up. */
const COUNTING_LATENCY_MS = 500;
const TIMING_LATENCY_MS = 50;

function codeSize() {
  const folder = join(ROOT, "web/dist");
  const files = fs.readdirSync(folder).filter((name) => /\.(js|wasm)$/.test(name));
  const sizeOf = (name: string) =>
    gzipSync(fs.readFileSync(join(folder, name)), { level: 9 }).length;
  const onDemandGzipBytes = sizeOf("textures.wasm"); // only for ETC2, DDS and KTX2
  const total = files.map(sizeOf).reduce((sum, size) => sum + size);
  return { codeGzipBytes: total - onDemandGzipBytes, onDemandGzipBytes };
}

function serve(world: string, name: string): Promise<Host> {
  vistalod("bundle", world, "-o", join(SCRATCH, name));
  return Host.start(join(SCRATCH, name));
}

function bakeDemo(): { world: string; view: number[] } {
  const folder = join(ROOT, "build/bench-data/island");
  fs.mkdirSync(folder, { recursive: true });
  execFileSync(`${PROGRAM}-island`, [folder, "--seed", "1"]);
  fs.copyFileSync(join(ROOT, "tools/island/world.json"), join(folder, "world.json"));
  vistalod("bake", join(folder, "world.json"), "-o", join(folder, "island.vista"));
  const view = fs.readFileSync(join(folder, "view.txt"), "utf8").match(/-?\d+(\.\d+)?/g) ?? [];
  return { world: join(folder, "island.vista"), view: view.map(Number) };
}

/** Up to the first frame that draws ground. A frame is given no time to render. */
async function firstPicture({ world, view }: ReturnType<typeof bakeDemo>, latencyMs: number) {
  const host = await serve(world, "island");
  host.latencyMs = latencyMs;
  const { page } = await visit(host.site);
  const rig = await rigOn(page);
  const [start, end] = await rig.evaluate(async (r, numbers) => {
    const opened = Date.now();
    r.camera.position.fromArray(numbers);
    r.camera.lookAt(new r.three.Vector3().fromArray(numbers, 3));
    await r.open("world");
    for (r.step(0); !r.world.scene.draws().tiles.some(({ ground }) => ground); r.step(1 / 60))
      await new Promise(requestAnimationFrame);
    return [opened, Date.now()] as const;
  }, view);
  const sent = host.log.filter(({ sentAt }) => sentAt <= end);
  const figures = {
    firstPictureBytes: sent.reduce((sum, { bytes }) => sum + bytes, 0),
    firstPictureRoundTrips: Math.max(...sent.map(({ roundTrip }) => roundTrip)),
    firstPictureMs: end - start,
  };
  await rig.evaluate((r) => {
    r.step(1); // ends its fade, before anything finer can arrive
    r.render();
  });
  await Picture.of("first-picture", rig);
  await page.close();
  host.close();
  return figures;
}

/** All that the same view asks for. */
async function settledView({ world, view }: ReturnType<typeof bakeDemo>) {
  const host = await serve(world, "island");
  const { page } = await visit(host.site);
  const rig = await rigOn(page);
  await rig.evaluate(async (r, numbers) => {
    r.camera.position.fromArray(numbers);
    r.camera.lookAt(new r.three.Vector3().fromArray(numbers, 3));
    await r.open("world");
    await r.settle();
  }, view);
  await page.close();
  host.close();
  return { settledBytes: host.log.reduce((sum, { bytes }) => sum + bytes, 0) };
}

async function million(world: string) {
  const host = await serve(world, "million");
  const { page } = await visit(host.site);
  const figures = await page.evaluate(async (url) => {
    const module = (await import(url)) as typeof import("./million.js");
    return module.compare("world");
  }, "/site/web/build/bench/million.js");
  host.close();
  return figures;
}

try {
  const demo = bakeDemo();
  const counted = await firstPicture(demo, COUNTING_LATENCY_MS);
  const { firstPictureMs } = await firstPicture(demo, TIMING_LATENCY_MS);
  console.log(
    JSON.stringify({
      ...counted,
      firstPictureMs,
      ...(await settledView(demo)),
      ...codeSize(),
      ...(await million(process.argv[2] ?? "")),
    }),
  );
} finally {
  await browser.close();
}
