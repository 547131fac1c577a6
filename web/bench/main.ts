// node main.js MILLION ISLAND: prints one line of JSON. bench/web starts it with those two worlds.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { browser, Picture, rigOn, visit } from "../test/support/browser.js";
import { Host } from "../test/support/server.js";
import { ROOT, SCRATCH, vistalod } from "../test/support/worlds.js";
import type { Pose } from "./trip.js";

interface Demo {
  world: string;
  view: number[];
}

/** What bench/web leaves beside the island, by the name of each trip. */
type Trips = Record<string, Pose[]>;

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

/** `view` is the demo's eye, then what it looks at. */
function readDemo(world: string): Demo {
  const text = fs.readFileSync(join(dirname(world), "island/view.txt"), "utf8");
  return { world, view: (text.match(/-?\d+(\.\d+)?/g) ?? []).map(Number) };
}

/** Up to the first frame that draws ground. A frame is given no time to render. */
async function firstPicture({ world, view }: Demo, latencyMs: number) {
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
async function settledView({ world, view }: Demo) {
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
  await page.close();
  host.close();
  return figures;
}

/** Each trip has a page of its own, so it starts with code that the browser has not yet tuned. */
async function travel({ world }: Demo) {
  const trips = JSON.parse(fs.readFileSync(join(dirname(world), "trips.json"), "utf8")) as Trips;
  const host = await serve(world, "island");
  host.isolates = true;
  const figures: Record<string, object> = {};
  for (const [name, poses] of Object.entries(trips)) {
    const { page } = await visit(host.site);
    figures[name] = await page.evaluate(
      async ([url, path]) => {
        const module = (await import(url)) as typeof import("./trip.js");
        return module.travel("world", path);
      },
      ["/site/web/build/bench/trip.js", poses] as const,
    );
    await page.close();
  }
  host.close();
  return figures;
}

try {
  const demo = readDemo(process.argv[3] ?? "");
  const counted = await firstPicture(demo, COUNTING_LATENCY_MS);
  const { firstPictureMs } = await firstPicture(demo, TIMING_LATENCY_MS);
  console.log(
    JSON.stringify({
      ...counted,
      firstPictureMs,
      ...(await settledView(demo)),
      ...codeSize(),
      ...(await million(process.argv[2] ?? "")),
      ...(await travel(demo)),
    }),
  );
} finally {
  await browser.close();
}
