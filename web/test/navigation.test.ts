// Navigation in "vistalod/full". Its tiles are generated in a worker, from the valley's bundle.
import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { VistaScene } from "vistalod";
import { FullCore, type NavigationOptions, type Route, type RouteOptions } from "vistalod/full";
import { publish, valley, vistalod } from "./support/worlds.js";

const folder = valley();
const PAST_THE_CUBE = { from: [-100, 0], to: [100, 1] } as const;

async function open(t: TestContext, options?: NavigationOptions, place = folder) {
  const core = new FullCore();
  const scene = await VistaScene.open(place, { core, config: { debug: true } });
  t.after(() => {
    scene.dispose();
  });
  const navigation = core.startNavigation(options);
  async function find(ends: RouteOptions): Promise<Route> {
    const answers: Route[] = [];
    navigation.route(ends, (route) => answers.push(route));
    await scene.updateUntil(() => answers.length > 0);
    return answers[0] as Route;
  }
  return { core, scene, navigation, find };
}

test("a route has its own size, costs and priority, and passes through what is hidden", async (t) => {
  const { scene, navigation, find } = await open(t);
  const plain = await find(PAST_THE_CUBE);
  assert.ok((await find({ ...PAST_THE_CUBE, radius: 4 })).length > plain.length + 0.3);
  const onRoof = { from: [-3, 10, 0], to: [3, 10, 0] } as const;
  assert.equal((await find({ ...onRoof, costs: { terrain: Infinity } })).found, true);
  assert.equal((await find({ ...onRoof, costs: { terrain: 2, blue: Infinity } })).found, false);
  await assert.rejects(find({ ...onRoof, costs: { blue: -1 } }), /cost of "blue"/);

  const order: number[] = [];
  for (const priority of [0, 2, 1])
    navigation.route({ ...PAST_THE_CUBE, priority }, () => order.push(priority));
  await scene.updateUntil(() => order.length === 3);
  assert.deepEqual(order, [2, 1, 0]);
  scene.hide([7n]);
  assert.ok((await find(PAST_THE_CUBE)).length < plain.length - 0.1);
});

test("a route is the one that the command line finds, and can be drawn", async (t) => {
  const { core, navigation, find } = await open(t);
  const warnings: string[] = [];
  core.onLog = (_, level, text) => level === "info" || warnings.push(text);
  const route = await find(PAST_THE_CUBE);
  const native = vistalod("route", folder, "--from=-100,0", "--to=100,1");
  const inMillimetres = (metres: number) => Math.round(metres * 1000);
  assert.deepEqual(
    [...route.points].map(inMillimetres),
    (native.points as number[][]).flat().map(inMillimetres),
  );
  assert.ok(route.found && route.length > 200.2 && route.length < 203);
  assert.ok(navigation.stats().tilesMade > 0);
  assert.deepEqual(warnings, []); // such as of a worker that did not start
  core.createLines().addRoute(route.points);
  assert.equal(
    core.readLines({ position: [0, 0, 0] }).positions.length,
    2 * route.points.length + 6,
  );
});

test("a world's layer is read, and a block is cut out of it", async (t) => {
  const baked = publish("baked", {
    terrain: { source: "heights.png", spacing: 20, heightRange: [0, 255] },
    nav: { seeds: { x: 0, z: 0 }, cellSize: 1, x: [-120, 120], z: [-60, 60] },
  });
  const { navigation, find } = await open(t, {}, baked);
  const straight = await find(PAST_THE_CUBE);
  assert.deepEqual([navigation.stats().isBaked, navigation.stats().tilesMade], [true, 0]);
  const wall = navigation.block({ min: [0, -9, -999], max: [1, 9, 999] });
  assert.equal((await find(PAST_THE_CUBE)).outcome, "noRoute");
  wall.unblock();
  assert.deepEqual(await find(PAST_THE_CUBE), straight);
  assert.throws(() => {
    wall.unblock();
  }, /stale/);
});

test("a cancelled route says nothing, and the others say why they fail", async (t) => {
  const { navigation, find } = await open(t, { cellSize: 1 });
  const request = navigation.route(PAST_THE_CUBE, () => assert.fail("it was cancelled"));
  assert.deepEqual([request.cancel(), request.cancel()], [true, false]);
  const roof = await find({ from: [-20, 0], to: [0, 10, 0] });
  assert.deepEqual([roof.found, roof.outcome, roof.points.length], [false, "noRoute", 0]);
  assert.match((await find({ from: [1e5, 0], to: [0, 0] })).reason, /start is not walkable/);
  assert.equal(navigation.stats().routes, 0);
});

test("bad parameters throw and change nothing", async (t) => {
  const { core, navigation, find } = await open(t, { cellSize: 1 });
  assert.throws(() => navigation.route({ from: [NaN, 0], to: [0, 0] }, () => 0), /not finite/);
  assert.throws(() => navigation.block({ min: [1, 0, 0], max: [0, 0, 0] }), /min/);
  assert.throws(() => core.startNavigation(), /already/);
  assert.ok((await find({ from: [20, 0], to: [30, 0] })).found);
  navigation.stop();
  assert.throws(() => navigation.stats(), /stopped/);
  assert.throws(() => core.startNavigation({ slope: 100 }), /slope is 100/);
  assert.equal(core.startNavigation().stats().routes, 0);
});
