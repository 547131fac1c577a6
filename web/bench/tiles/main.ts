// node main.js DATA FOLDER: prints one line of JSON. bench/tiles starts it.
import * as fs from "node:fs";
import { join } from "node:path";
import { chromium, type JSHandle, type Page } from "playwright-core";
import { LENS, type Pose } from "./contender.js";
import { Host } from "./host.js";
import { publishMonaco } from "./monaco.js";
import type { Race } from "./race.js";

const VIEWERS = ["vistalod", "tilesRenderer", "cesium"] as const;
const VIEWS = {
  air: { eye: [900, 400, 1100], target: [-100, 60, 100] },
  street: { eye: [20, 42, 130], target: [-300, 60, 250] },
} satisfies Record<string, Pose>;

/** Ten seconds at 100 m/s, from the first view in over the town. */
const FLIGHT = Array.from({ length: 600 }, (_, frame): Pose => {
  const [x, y, z] = VIEWS.air.eye;
  const gone = frame * 1.15;
  return { eye: [x - gone, y - gone / 3, z - gone], target: [-100 - gone, 60, 100 - gone / 4] };
});

type Figures = Record<string, number>;

const [data = "", folder = ""] = process.argv.slice(2);
publishMonaco(data, folder);
const host = await Host.start(folder);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: [
    ...["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--ignore-certificate-errors"],
    "--enable-blink-features=ForceEagerMeasureMemory",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
});

/** All that the main thread does counts: updates, replies, parsing and collecting garbage. */
async function fly(page: Page, race: JSHandle<Race>): Promise<Figures> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busySeconds = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
  };
  const flight = await page.evaluateHandle((poses) => poses, FLIGHT);
  const before = await busySeconds();
  const loadedShare = await race.evaluate((r, poses) => r.fly(poses), flight);
  return { frameMs: (((await busySeconds()) - before) * 1000) / FLIGHT.length, loadedShare };
}

/** Each page has a cache of its own. */
async function enter(viewer: string) {
  const page = await browser.newPage({ viewport: { width: LENS.width, height: LENS.height } });
  page.on("pageerror", (error) => {
    throw error;
  });
  await page.goto(host.site);
  const race = await page.evaluateHandle(
    async ([url, name]) => ((await import(url)) as typeof import("./race.js")).Race.enter(name),
    ["/web/build/bench/tiles/race.js", viewer] as const,
  );
  host.bytes = host.requests = 0;
  return { page, race };
}

/** The time to settle is the better of two visits, since the browser's first is slow. */
async function visit(viewer: string, view: string, pose: Pose): Promise<Figures> {
  const first = await enter(viewer);
  const firstMs = await first.race.evaluate((r, at) => r.settle(at), pose);
  await first.page.close();
  const { page, race } = await enter(viewer);
  const readyMs = Math.min(firstMs, await race.evaluate((r, at) => r.settle(at), pose));
  const weights = await race.evaluate((r) => r.weigh());
  const figures = { bytes: host.bytes, requests: host.requests, readyMs, ...weights };
  const picture = await race.evaluate((r) => r.picture());
  fs.writeFileSync(join(folder, `${view}-${viewer}.png`), picture, "base64");
  const flown = pose === VIEWS.air ? await fly(page, race) : {};
  await page.close();
  return { ...figures, memoryBytes: weights.gpuBytes + weights.scriptBytes, ...flown };
}

/** Against the better peer, in the view where that is worst for us. */
function lead(results: Record<string, Record<string, Figures>>, key: string): number {
  const ratios = Object.values(results).map((view) => {
    const [ours = NaN, ...peers] = VIEWERS.map((viewer) => view[viewer]?.[key] ?? NaN);
    return Math.min(...peers) / ours;
  });
  return Math.min(...ratios.filter((ratio) => !Number.isNaN(ratio)));
}

try {
  const results: Record<string, Record<string, Figures>> = {};
  for (const [view, pose] of Object.entries(VIEWS))
    for (const viewer of VIEWERS) (results[view] ??= {})[viewer] = await visit(viewer, view, pose);
  const report = {
    ...results,
    bytesVsPeer: lead(results, "bytes"),
    readyVsPeer: lead(results, "readyMs"),
    updateVsPeer: lead(results, "frameMs"),
    memoryVsPeer: lead(results, "memoryBytes"),
  };
  const rounded = (_: string, value: unknown) =>
    typeof value === "number" ? Number(value.toFixed(2)) : value;
  console.log(JSON.stringify(report, rounded));
} finally {
  await browser.close();
}
