// Recording in the web package, and the report's page in Chromium.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { VistaScene } from "vistalod";
import { FullCore, Recorder } from "vistalod/full";
import { browser, Picture } from "./support/browser.js";
import { publish, SCRATCH, valley, vistalod } from "./support/worlds.js";

const NAME = "</script><b>";
const folder = valley();

test.after(() => browser.close());

async function record(recorder: Recorder): Promise<string> {
  const scene = await VistaScene.open(folder, { core: new FullCore({ recorder }) });
  for (let frame = 0; frame < 100; frame++) {
    scene.setView(0, { position: [30 * frame - 1500, 150, 0], forward: [1, -0.3, -0.5] });
    scene.update(frame / 10);
    if (frame === 50) scene.set("paging.prefetchSeconds", 1);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  await scene.updateUntil(() => scene.stats().loads > 5);
  scene.dispose();
  const path = join(SCRATCH, "web.trace");
  fs.writeFileSync(path, Buffer.from(await recorder.file().arrayBuffer()));
  return path;
}

test("the command line replays what the package recorded", async () => {
  const trace = await record(new Recorder());
  const replay = vistalod("replay", trace, "--world", `${folder}.vista`);
  assert.equal(replay.matchesRecording, true);
  assert.ok(Number(replay.loads) > 5);
  assert.equal(vistalod("replay", trace).matchesRecording, true);
});

test("recording stops at its limit, and the trace says so", async () => {
  const recorder = new Recorder(10_000);
  const trace = await record(recorder);
  assert.ok(recorder.full && recorder.file().size <= 10_016);
  assert.match(String(vistalod("inspect", trace).recording), /size limit/);
});

/** Runs `use` on the report, which may have no error, no request and no element of a user's. */
async function withReport(subject: string, use: (page: Page) => Promise<void>): Promise<void> {
  const path = join(SCRATCH, "report.html");
  vistalod("inspect", subject, "-o", path);
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, offline: true });
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => problems.push(message.text()));
  page.on("request", (request) => {
    if (!/^data:|report\.html$/.test(request.url())) problems.push(request.url());
  });
  await page.goto(pathToFileURL(path).href);
  await use(page);
  assert.equal(await page.locator("b:not(.chart-legend b), img[onerror]").count(), 0);
  assert.deepEqual(problems, []);
  await page.close();
}

async function mapOf(page: Page, name: string): Promise<Picture> {
  return new Picture(name, await page.locator("#map").screenshot());
}

test("a trace's report is scrubbed, recoloured, zoomed and clicked", async () => {
  const trace = join(SCRATCH, "<b>flight.trace");
  vistalod("fly", `${folder}.vista`, "--sync", "--fps=5", "--trace", trace);
  await withReport(trace, async (page) => {
    assert.equal(await page.textContent("h1"), "<b>flight.trace");
    assert.equal(await page.textContent("#findings"), "Nothing is wrong.");
    assert.equal(await page.locator(".chart > div > canvas:first-child").count(), 4);
    let before = await mapOf(page, "report-start");
    const steps = {
      time: () => page.fill("#time", "45"),
      state: () => page.selectOption("#colouring", "state"),
      age: () => page.selectOption("#colouring", "age"),
      size: () => page.selectOption("#colouring", "size"),
      zoom: () => page.click(".leaflet-control-zoom-in"),
    };
    for (const [name, step] of Object.entries(steps)) {
      await step();
      const after = await mapOf(page, `report-${name}`);
      assert.ok(!after.equals(before), name);
      before = after;
    }
    assert.equal(await page.textContent("#clock"), "0:45.00");
    await page.click("#map", { position: { x: 380, y: 250 } });
    assert.match(await page.innerText("#details"), /^terrain\/[^]*requested: [^]*arrived[^]*shown/);
  });
});

test("a finding leads to its moment", async () => {
  const trace = join(SCRATCH, "capped.trace");
  vistalod(
    "fly",
    `${folder}.vista`,
    "--sync",
    "--fps=5",
    "--trace",
    trace,
    "--set=paging.maxBytes=3e6",
  );
  await withReport(trace, async (page) => {
    assert.match(await page.innerText("#findings .cap"), /cap is too small/);
    assert.ok(Number(await page.inputValue("#time")) >= 1);
    await page.fill("#time", "50");
    await page.click("#findings .cap button");
    assert.equal(await page.textContent("#clock"), await page.textContent("#findings .cap button"));
  });
});

test("in a world's report, names stay text", async () => {
  const bundle = publish("named", {
    terrain: { source: "heights.png", spacing: 20, heightRange: [0, 255] },
    models: { [NAME]: { source: "cube.obj" } },
    instances: { source: "cubes.csv", model: NAME },
    credits: [NAME],
  });
  await withReport(bundle, async (page) => {
    assert.ok((await page.innerText("#tables")).includes(NAME));
    assert.ok((await page.innerText("#totals")).includes(NAME));
    await page.click("#map", { position: { x: 380, y: 250 } });
    assert.match(await page.innerText("#details"), /^terrain\/[^]*triangles/);
  });
});
