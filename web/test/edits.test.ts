import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { after, test, type TestContext } from "node:test";
import { VistaScene } from "vistalod";
import { FullCore, Recorder } from "vistalod/full";
import { browser, Picture, rigOn, visit } from "./support/browser.js";
import { Host } from "./support/server.js";
import { publish, SCRATCH, valley, vistalod } from "./support/worlds.js";

after(() => browser.close());
const folder = valley();

async function open(t: TestContext, world = folder, recorder?: Recorder) {
  const core = new FullCore({ recorder });
  const scene = await VistaScene.open(world, { core });
  t.after(() => {
    scene.dispose();
  });
  const { edits } = core;
  const lease = scene.lease({ center: [0, 0, 0], radius: 200 });
  const settle = () => scene.updateUntil(() => edits.areShown && lease.state()?.phase === "ready");
  const state = () => ({
    things: scene
      .instancesWithin([0, 0, 0], 200)
      .map(({ id, position }) => [id, ...position].join())
      .sort(),
    pit: Math.round(scene.groundAt(0, 60).position[1]),
    hole: scene.groundAt(0, -60).kind,
  });
  await settle();
  return { core, scene, edits, settle, state };
}

test("edits change a scene, pass to another as bytes, and replay", async (t) => {
  const recorder = new Recorder();
  const { core, scene, edits, settle, state } = await open(t, folder, recorder);
  const other = await open(t);
  const plain = state();
  assert.ok(!scene.world?.layers.includes("edits"));
  const id = edits.add({ model: "cube", position: [40, 0, 0], scale: [2, 2, 2] });
  edits.raise([0, 0, 60], 15, -6);
  const [first, moment] = [edits.take(), edits.moment()];
  edits.hole([0, 0, -60], 10);
  edits.move(id, { position: [50, 0, 0] });
  edits.remove(7n);
  await settle();
  assert.deepEqual(state(), { things: [`${String(id)},50,0,0`], pit: -6, hole: "nothing" });
  assert.deepEqual(scene.findInstance(id)?.scale, [2, 2, 2]);
  assert.equal(scene.world?.sets[scene.findInstance(id)?.set ?? 0], undefined);
  assert.ok(scene.world?.layers.includes("edits"));
  const hit = core.collision.raycast({ origin: [0, 5, 0], direction: [1, 0, 0] });
  assert.deepEqual([hit.id, Math.round(hit.distance)], [id, 40]);
  assert.deepEqual(
    { ...edits.stats(), bytes: 0 },
    { additions: 2, removals: 2, strokes: 2, bytes: 0 },
  );

  other.edits.apply(first);
  other.edits.apply(edits.take(moment));
  await other.settle();
  assert.deepEqual(other.state(), state());
  other.edits.replace(null);
  await other.settle();
  assert.deepEqual(other.state(), plain);
  edits.fill([0, 0, -60], 11);
  other.edits.replace(edits.take());
  await Promise.all([settle(), other.settle()]);
  assert.deepEqual([other.state(), state().hole], [state(), "ground"]);

  const trace = join(SCRATCH, "edits.trace");
  fs.writeFileSync(trace, new Uint8Array(await recorder.file().arrayBuffer()));
  assert.equal(vistalod("replay", trace, "--world", `${folder}.vista`).matchesRecording, true);
});

test("a route goes round an added cube and a pit, which the worker meshes", async (t) => {
  const { core, scene, edits } = await open(t);
  const navigation = core.startNavigation();
  const lengthAt = async (z: number) => {
    let length = -1;
    navigation.route({ from: [-20, z], to: [20, z] }, (route) => (length = route.length));
    await scene.updateUntil(() => length >= 0);
    return length;
  };
  assert.ok((await lengthAt(40)) < 41 && (await lengthAt(80)) < 41);
  edits.add({ model: "cube", position: [0, 0, 40] });
  edits.raise([0, 0, 80], 8, -12);
  assert.ok((await lengthAt(40)) > 41.5 && (await lengthAt(80)) > 41.5);
});

test("what no longer applies is listed, and bad input is refused", async (t) => {
  const { edits } = await open(t);
  const id = edits.add({ model: "cube", position: [40, 0, 0] });
  edits.remove(7n);
  assert.deepEqual(edits.review(), []);
  const terrain = { source: "heights.png", spacing: 20, heightRange: [0, 255] };
  const bare = await open(t, publish("bare", { terrain }));
  bare.edits.replace(edits.take());
  await bare.settle();
  const stale = bare.edits.review();
  assert.deepEqual(
    stale.map((edit) => [edit.kind, edit.id]),
    [
      ["add", id],
      ["remove", 7n],
    ],
  );
  assert.match(stale[0]?.reason ?? "", /no model "cube"/);
  assert.equal(bare.edits.review({ min: [30, 0, -5], max: [50, 0, 5] }).length, 1);

  const moment = edits.moment();
  const refusals: [() => unknown, RegExp][] = [
    [() => edits.add({ model: "hut", position: [0, 0, 0] }), /no model "hut"/],
    [() => edits.add({ model: "cube" } as never), /position/],
    [edits.move.bind(edits, id, { position: [0, 0, 0], scale: [1] as never }), /scale/],
    [edits.remove.bind(edits, 12345n), /12345/],
    [edits.raise.bind(edits, [0, 0, 0], NaN, 1), /radius/],
    [edits.apply.bind(edits, edits.take().slice(0, -1)), /damaged/],
    [() => edits.take(moment + 1n), /no moment/],
  ];
  for (const [call, message] of refusals) assert.throws(call, message);
  assert.equal(edits.moment(), moment);
});

test("three.js draws an addition, a removal, a hole and a mound, and frees the old ground", async (t) => {
  const host = await Host.start(folder);
  const { page, problems } = await visit(host.site);
  t.after(async () => {
    await page.close();
    host.close();
  });
  const rig = await rigOn(page);
  const start = await rig.evaluate((r) => r.resources());
  const core = await rig.evaluateHandle(async (r) => {
    const full = new (await import("vistalod/full")).FullCore();
    await r.open("world", { core: full });
    await r.settle([0, 30, 50], [0, 5, 0]);
    return full;
  });
  const hues = async (name: string) => {
    await rig.evaluate((r) => r.settle());
    const picture = await Picture.of(name, rig);
    return [picture.hue(0.5, 0.5), picture.hue(0.15, 0.5), picture.hue(0.85, 0.65)];
  };
  assert.deepEqual(await hues("unedited"), ["b", "r", "g"]);
  await core.evaluate(({ edits }) => {
    edits.remove(7n);
    edits.add({ model: "cube", position: [-30, 0, 0], id: 8n });
    edits.hole([26, 0, 6], 9);
    edits.raise([1, 0, 0], 12, 8);
  });
  const edited = await hues("edited");
  assert.deepEqual([edited[0] === "b", edited[1], edited[2]], [false, "b", ""]);
  assert.equal(await rig.evaluate((r) => r.pick(-0.7, 0)?.id), 8n);
  assert.ok((await rig.evaluate((r) => r.pick()?.point.y ?? 0)) > 5);
  await core.evaluate(({ edits }) => {
    edits.replace(null);
  });
  assert.deepEqual(await hues("restored"), ["b", "r", "g"]);
  await rig.evaluate((r) => {
    r.world.dispose();
  });
  assert.deepEqual([await rig.evaluate((r) => r.resources()), problems], [start, []]);
});
