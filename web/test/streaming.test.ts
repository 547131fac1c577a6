// The entry point without a renderer, in Node.js.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { type LeaseState, VistaScene } from "vistalod";
import { Host } from "./support/server.js";
import {
  HOSTILE_TEXT,
  lacksData,
  monaco,
  publish,
  SCRATCH,
  valley,
  vistalod,
} from "./support/worlds.js";

const folder = valley();

async function hold(scene: VistaScene, x: number, z: number): Promise<LeaseState | undefined> {
  const lease = scene.lease({ center: [x, 0, z], radius: 50 });
  await scene.updateUntil(() => lease.state()?.phase !== "loading");
  return lease.state();
}

test("a lease gives the ground that the command line probes", async () => {
  const scene = await VistaScene.open(folder);
  assert.equal(scene.world?.contentHash, vistalod("info", folder).contentHash);
  assert.equal(scene.groundAt(1234, -987).exact, false);
  assert.equal((await hold(scene, 1234, -987))?.phase, "ready");
  const { position, exact } = scene.groundAt(1234, -987);
  assert.ok(exact);
  assert.ok(
    Math.abs(position[1] - Number(vistalod("probe", `${folder}.vista`, "--at=1234,-987").height)) <
      1e-3,
  );
  scene.dispose();
});

test("few loads go at once, unless the host says otherwise", async () => {
  const scene = await VistaScene.create();
  assert.equal(scene.get("paging.maxInFlight"), 64);
  scene.configure({ paging: { maxInFlight: 100 } });
  assert.equal(scene.get("paging.maxInFlight"), 100);
  scene.dispose();
});

test("a query that makes no sense throws", async () => {
  const scene = await VistaScene.open(folder);
  const direction = [0, -1, 0] as const;
  assert.throws(() => scene.raycast({ origin: [0, NaN, 0], direction }), { code: "argument" });
  assert.throws(() => scene.raycast({ origin: [0, 9, 0], direction: [0, 0, 0] }), /direction/);
  assert.throws(() => scene.raycast({ direction } as never), /origin/);
  assert.throws(() => scene.groundAt(Infinity, 0), { code: "argument" });
  assert.throws(() => scene.groundAt(null as never, 0), { code: "argument" });
  assert.throws(scene.setView.bind(scene, "left" as never, null), /views 0 to 7/);
  assert.throws(() => scene.lease({ radius: 5 } as never), /center/);
  scene.dispose();
});

test("a hidden building leaves the mesh of its lease", async () => {
  const houses = ["1;POLYGON((0 0,9 0,9 9,0 0))", "2;POLYGON((20 0,29 0,29 9,20 0))"];
  fs.writeFileSync(join(SCRATCH, "houses.csv"), ["id;wkt", ...houses].join("\n"));
  const scene = await VistaScene.open(
    publish("town", {
      terrain: { source: "heights.png", spacing: 20, heightRange: [0, 255] },
      buildings: { source: "houses.csv", exactIds: true, crs: "local" },
    }),
  );
  const lease = scene.lease({ center: [0, 0, 0], radius: 50, layers: ["buildings"] });
  await scene.updateUntil(() => lease.state()?.phase === "ready");
  const indices = () => lease.state()?.nodes[0]?.mesh()?.indices.length ?? NaN;
  const both = indices();
  scene.hide([1n]);
  scene.update();
  assert.ok(both > 0);
  assert.equal(indices(), both / 2);
  const features = lease.state()?.nodes[0]?.mesh()?.features ?? [];
  assert.deepEqual(
    features.map(({ id, firstIndex }) => [id, firstIndex]),
    [[2n, 0]],
  );
  scene.dispose();
});

test("instances are found, hit, hidden and described", async () => {
  const scene = await VistaScene.open(folder);
  await hold(scene, 0, 0);
  const down = { origin: [0, 50, 0], direction: [0, -1, 0] } as const;
  assert.deepEqual(
    scene.instancesWithin([0, 0, 0], 20).map(({ id }) => id),
    [7n],
  );
  assert.equal(scene.raycast(down).id, 7n);
  assert.deepEqual(await scene.properties(7n), { note: HOSTILE_TEXT });
  assert.equal(await scene.properties(8n), undefined);
  scene.hide([7n]);
  scene.update();
  assert.equal(scene.raycast(down).kind, "ground");
  scene.dispose();
});

test("a visitor keeps one version until reloading, which loads only what changed", async (t) => {
  const host = await Host.start(folder);
  t.after(host.close.bind(host));
  const scene = await VistaScene.open(host.world);
  const before = scene.world?.contentHash;
  valley(30);
  await hold(scene, 0, 0);
  assert.equal(scene.findInstance(7n)?.position[0], 0);

  const firstVisit = host.bytes;
  await scene.reload(host.world);
  await scene.updateUntil(({ worldChanged }) => worldChanged);
  assert.notEqual(scene.world?.contentHash, before);
  assert.equal(scene.findInstance(7n)?.position[0], 30);
  assert.ok(host.bytes - firstVisit < firstVisit / 2);
  assert.equal((await hold(scene, 2000, 2000))?.phase, "ready");
  scene.dispose();
});

test("longitudes and latitudes convert as in C", { skip: lacksData }, async () => {
  const bundle = monaco();
  const scene = await VistaScene.open(bundle);
  const [x = NaN, , z = NaN] = scene.fromLonLat(7.43, 43.74) ?? [];
  const probed = vistalod("probe", bundle, "--lonlat=7.43,43.74").position as [
    number,
    number,
    number,
  ];
  const [longitude = NaN, latitude = NaN] = scene.toLonLat([x, 0, z]) ?? [];
  assert.ok(Math.hypot(x - probed[0], z - probed[2]) < 1e-3);
  assert.ok(Math.hypot(longitude - 7.43, latitude - 43.74) < 1e-8);
  scene.dispose();
});

test("a manifest that is missing, foreign, newer or damaged is named", async () => {
  const path = join(folder, "manifest.json");
  const good = fs.readFileSync(path, "utf8");
  const cases: [string, RegExp][] = [
    ["<!doctype html>", /manifest\.json: it is a web page/],
    ["{}", /manifest\.json: not the manifest/],
    [good.replace(/"version":\d+/, '"version":99'), /bundle version 99/],
    [good.replace('"layers":', '"lost":'), /"layers" is missing/],
    [good.replace('"pack":"', '"pack":"../'), /damaged/],
  ];
  const refusals = cases.map(([text, message], i) => {
    fs.mkdirSync(folder + String(i));
    fs.writeFileSync(join(folder + String(i), "manifest.json"), text);
    return assert.rejects(VistaScene.open(folder + String(i)), message);
  });
  await Promise.all([...refusals, assert.rejects(VistaScene.open(`${folder}-not`), /ENOENT/)]);
  fs.writeFileSync(path, `\ufeff${good}\r\n`);
  (await VistaScene.open(path)).dispose();
});
