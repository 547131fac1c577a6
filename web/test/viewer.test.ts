import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as http from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { browser, Picture, visit } from "./support/browser.js";
import { startNginx } from "./support/server.js";
import { startView } from "./support/viewer.js";
import { HOSTILE_TEXT, PROGRAM, publish, SCRATCH, valley, vistalod } from "./support/worlds.js";

after(() => browser.close());
const folder = valley();
const NEAR_THE_CUBE = ["--eye=0,30,50", "--look=0,5,0"];

async function settled(name: string, page: Page): Promise<Picture> {
  await page.locator("#loading").waitFor({ state: "hidden" });
  await page.waitForTimeout(500); // fades
  return new Picture(name, await page.screenshot());
}

const poseOf = (page: Page) => new URL(page.url()).hash.slice(1).split(",").map(Number);

test("the viewer draws an add-on at its place, with its own imagery", async (t) => {
  const words = [`--mount=${folder}.vista@9000,0`, "--eye=9000,30,50", "--look=9000,5,0"];
  const { child, url } = await startView(folder, words);
  t.after(() => child.kill());
  const { page, problems } = await visit(url);
  await page.click("summary");
  await page.uncheck("#water");
  await page.click("summary");
  const picture = await settled("viewer-add-on", page);
  assert.deepEqual(
    [picture.hue(0.1, 0.8), picture.hue(0.5, 0.5), picture.hue(0.9, 0.8)],
    ["r", "b", "g"],
  );
  await page.close();
  assert.deepEqual(problems, []);
});

test(
  "the viewer draws the edits of a save",
  { skip: !fs.existsSync(`${PROGRAM}-play`) },
  async (t) => {
    const [save, path, script] = ["game.save", "start.csv", "script.txt"].map((name) =>
      join(SCRATCH, name),
    ) as [string, string, string];
    fs.writeFileSync(path, "time,x,y,z,yaw,pitch\n0,0,5,20,0,0\n");
    fs.writeFileSync(script, "1 press T\n");
    const small = ["--offscreen", "--fps=10", "--width=64", "--height=48"];
    vistalod(
      "play",
      `${folder}.vista`,
      ...small,
      "--walk",
      "--path",
      path,
      "--script",
      script,
      "--edits",
      save,
    );
    const { child, url } = await startView(folder, [...NEAR_THE_CUBE, "--edits", save]);
    t.after(() => child.kill());
    const { page, problems } = await visit(url);
    await page.click("summary");
    await page.uncheck("#water");
    await page.click("summary");
    const picture = await settled("viewer-edits", page);
    assert.deepEqual([picture.hue(0.47, 0.5), picture.hue(0.53, 0.5)], ["r", "g"]); // and no cube
    await page.close();
    assert.deepEqual(problems, []);
  },
);

test("the viewer shows, picks, moves and keeps its place in the URL", async (t) => {
  const { child, url } = await startView(folder, NEAR_THE_CUBE);
  t.after(() => child.kill());
  const { page, problems } = await visit(url);
  await page.click("summary");
  await page.uncheck("#water");
  await page.click("summary");
  const picture = await settled("viewer", page);
  assert.deepEqual(
    [picture.hue(0.1, 0.8), picture.hue(0.5, 0.5), picture.hue(0.9, 0.8)],
    ["r", "b", "g"],
  );
  assert.equal(await page.textContent("#credits"), HOSTILE_TEXT);

  await page.mouse.click(240, 180);
  await page.getByText("note", { exact: true }).waitFor();
  assert.equal(await page.locator("#properties dd").last().textContent(), HOSTILE_TEXT);
  assert.equal(await page.locator("img").count(), 0);

  await page.click("summary");
  for (const id of ["#levels", "#outlines", "#overlay"]) await page.check(id);
  await page.selectOption("#profile", "low");
  await page.selectOption("#mode", "fly");
  await page.locator('[id="ranges.detailed"]').fill("300");
  await page.getByText("Profile: low").waitFor();
  await page.selectOption("#profile", "medium");
  await page.getByText(/profile: medium/).waitFor(); // the log's line
  await page.selectOption("#budget", "30");
  await page.getByText(/Plan: [\d.]+ ms predicted/).waitFor();
  await settled("viewer-settings", page);
  await page.click("summary");
  assert.notDeepEqual((await settled("viewer-levels", page)).rgb(0.9, 0.8), picture.rgb(0.9, 0.8));

  await page.keyboard.down("KeyD");
  await page.waitForURL(() => (poseOf(page)[0] ?? 0) > 1);
  await page.keyboard.up("KeyD");
  await page.close();
  assert.deepEqual(problems, []);
});

test("view serves nothing outside its folder, and cleans up", async () => {
  const { child, url, temporary } = await startView(folder, NEAR_THE_CUBE);
  fs.writeFileSync(join(temporary, "secret"), "secret");
  const status = async (path: string, options: http.RequestOptions = {}) => {
    const [reply] = (await once(
      http.request(url, { path, agent: false, ...options }).end(),
      "response",
    )) as [http.IncomingMessage];
    return reply.resume().statusCode;
  };
  const outside = [
    "/../secret",
    "/%2e%2e/secret",
    "/packs/../../secret",
    "/..%2fsecret",
    "/..\\secret",
    `/${temporary}/secret`,
    "/packs/",
  ];
  const statuses = await Promise.all([
    status("/manifest.json"),
    status("/manifest.json", { headers: { Host: "world.invalid" } }),
    status("/manifest.json", { method: "DELETE" }),
    ...outside.map((path) => status(path)),
  ]).finally(() => child.kill());
  assert.deepEqual(statuses.slice(0, 3), [200, 403, 405]);
  assert.ok(
    statuses.slice(3).every((each = 0) => each >= 400),
    statuses.join(),
  );
  assert.deepEqual(await once(child, "exit"), [0, null]);
  assert.deepEqual(fs.readdirSync(temporary), ["secret"]);
});

test("bundle --viewer works on nginx, below a subpath, by touch", async (t) => {
  vistalod("bundle", `${folder}.vista`, "-o", folder, "--viewer");
  const nginx = await startNginx(folder);
  t.after(nginx.close);
  const { page, problems } = await visit(nginx.url, { hasTouch: true, isMobile: true });
  const picture = await settled("viewer-phone", page);
  assert.deepEqual([picture.hue(0.1, 0.6), picture.hue(0.9, 0.6)], ["r", "g"]);
  assert.equal(await page.inputValue("#profile"), "low");
  const touch = await page.context().newCDPSession(page);
  await touch.send("Input.synthesizeScrollGesture", {
    x: 300,
    y: 250,
    xDistance: -100,
    gestureSourceType: "touch",
  });
  await page.waitForURL(() => (poseOf(page)[0] ?? 0) > 10);
  await page.close();
  assert.ok(nginx.log().some((line) => line.startsWith("206 ")));
  assert.deepEqual(
    nginx.log().filter((line) => !/^(20[06]|499) /.test(line)),
    [],
  );
  assert.deepEqual(problems, []);
});

test("on a globe the ground is level, and the camera flies over the date line", async (t) => {
  const terrain = { source: "heights.png", imagery: "imagery.png", heightRange: [5, 100] };
  const area = { lon: [179.95, 180], lat: [-40.02, -39.98] };
  const globe = publish("globe", { grid: "geodetic", area, terrain });
  const camera = ["--lonlat", "--eye=179.975,-40.01,400", "--look=179.975,-40,0"];
  const { child, url } = await startView(globe, camera);
  t.after(() => child.kill());
  const { page, problems } = await visit(url);
  const picture = await settled("viewer-globe", page);
  assert.deepEqual([picture.hue(0.1, 0.8), picture.hue(0.9, 0.8)], ["r", "g"]);
  assert.ok(picture.hue(0.2, 0.02).includes("b"));

  await page.evaluate(() => (location.hash = "179.999,-40,500,90,0"));
  await page.keyboard.down("w");
  await page.waitForFunction(() => location.hash.startsWith("#-179"));
  await page.keyboard.up("w");
  const [, latitude = 0, height = 0, yaw = 0] = poseOf(page);
  assert.ok(Math.abs(latitude + 40) < 0.01 && Math.abs(height - 500) < 1 && Math.abs(yaw - 90) < 1);
  assert.deepEqual(problems, []);
  await page.close();
});

test("an edit that is saved under bake --watch shows in the viewer", async (t) => {
  const world = join(SCRATCH, "watched");
  const list = join(SCRATCH, "watched.csv");
  const describe = (source: string) => {
    const terrain = { source: "heights.png", spacing: 20, heightRange: [0, 255] };
    const instances = { source, model: "cube" };
    const models = { cube: { source: "cube.obj" } };
    fs.writeFileSync(`${world}.json`, JSON.stringify({ terrain, models, instances }));
  };
  fs.writeFileSync(list, "x,z\n900,0\n");
  describe("watched.csv");
  const baker = spawn(PROGRAM, ["bake", `${world}.json`, "-o", `${world}.vista`, "--watch"]);
  t.after(() => baker.kill());
  await once(baker.stdout, "data");
  const { child, url } = await startView(world, NEAR_THE_CUBE);
  t.after(() => child.kill());
  const { page } = await visit(url);
  await page.click("summary");
  await page.uncheck("#water");
  await page.click("summary");
  assert.notEqual((await settled("unedited", page)).hue(0.5, 0.5), "b");

  describe("missing.csv");
  assert.match(String(await once(baker.stderr, "data")), /missing\.csv/);
  fs.writeFileSync(join(SCRATCH, "missing.csv"), "x,z\n0,0\n");
  const deadline = Date.now() + 60_000;
  while ((await settled("edited", page)).hue(0.5, 0.5) !== "b") assert.ok(Date.now() < deadline);
  await page.close();
});
