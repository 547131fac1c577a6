// What "vistalod/full" adds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { VistaScene } from "vistalod";
import { FullCore } from "vistalod/full";
import { lacksData, monaco, valley } from "./support/worlds.js";

const PREDICTIVE = { budget: { enabled: true, mode: "predictive" } };

test("the lean core refuses the predictive budget, and says what to import", async () => {
  await assert.rejects(VistaScene.create({ config: PREDICTIVE }), /FullCore from "vistalod\/full"/);
});

test("the full core plans within a number of triangles, and boxes its tiles", async (t) => {
  const core = new FullCore();
  const scene = await VistaScene.open(valley(), { core, config: { debug: true } });
  t.after(() => {
    scene.dispose();
  });
  const view = { position: [0, 30, 50], forward: [0, -0.4, -1] } as const;
  scene.setView(0, view);
  await scene.updateUntil(() => scene.progress() === 1);
  assert.equal(core.plan()?.fits, undefined);
  core.createLines().addTiles();
  assert.ok(scene.draws().tiles.length > 0);
  assert.equal(core.readLines(view).positions.length, 72 * scene.draws().tiles.length);
  assert.equal(
    new DataView(core.readLines(view).colors.buffer).getUint32(0),
    scene.levelColor(scene.draws().tiles[0]?.node.tile.level ?? NaN),
  );

  scene.configure([PREDICTIVE, { budget: { maxTriangles: 1e9 } }]);
  scene.update();
  assert.deepEqual([core.plan()?.fits, core.plan()?.predicted], [true, scene.draws().triangles]);
  scene.set("budget.maxTriangles", 1);
  scene.update();
  assert.equal(core.plan()?.fits, false);
  await assert.rejects(VistaScene.create({ core }), /only one scene/);
});

test("the full core converts heights on the Earth", { skip: lacksData }, async () => {
  const core = new FullCore();
  const scene = await VistaScene.open(monaco(), { core });
  assert.equal(core.heights, "sea");
  assert.equal(Math.round(core.convertHeight([7.42, 43.73, 100], "sea", "ellipsoid") ?? NaN), 149);
  assert.equal(core.convertHeight([100, 0, 0], "sea", "ellipsoid"), undefined);
  scene.dispose();
});

test("the log reaches its callback, and leaves the overlay after five seconds", async () => {
  const core = new FullCore();
  const scene = await VistaScene.create({ core, config: { debug: true } });
  const heard: string[][] = [];
  core.onLog = (...line) => heard.push(line);
  scene.update(0);
  core.log("game", "warning", "100% <b>é");
  scene.update(4.9);
  assert.match(core.overlayText(), /^game: warning: 100% <b>é$/m);
  scene.update(5.1);
  assert.doesNotMatch(core.overlayText(), /game/);
  await Promise.resolve();
  assert.deepEqual(heard, [["game", "warning", "100% <b>é"]]);
});

test("lines are read in either space, behind one switch", async () => {
  const core = new FullCore();
  const scene = await VistaScene.create({ core, config: { debug: true } });
  const camera = { position: [1e7, 0, 0], forward: [1, 0, 0] } as const;
  const read = () => Array.from(core.readLines(camera).positions, (metres) => metres + 0);
  const [world, held] = [core.createLines(), core.createLines("camera")];
  world.add([1e7, 0, 0], [1e7 + 0.25, 2, 3], 0xff000080, 0x0000ffff);
  assert.deepEqual([...core.readLines(camera).colors], [255, 0, 0, 128, 0, 0, 255, 255]);
  held.add([0, 0, -5], [1, 0, -5]);
  assert.deepEqual(read(), [0, 0, 0, 0.25, 2, 3, 5, 0, 0, 5, 0, 1]);
  world.clear();
  held.destroy();
  assert.throws(() => {
    held.clear();
  }, /stale/);
  scene.setView(0, camera);
  world.addFrustum(0, 100);
  assert.equal(read().length, 72);
  scene.lod.setDebug(false);
  assert.deepEqual(read(), []);
});
