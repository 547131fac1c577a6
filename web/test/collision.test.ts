// Colliders, sweeps and overlaps in the full core, in Node.js.
import assert from "node:assert/strict";
import { test } from "node:test";
import { VistaScene } from "vistalod";
import { FullCore } from "vistalod/full";
import { valley } from "./support/worlds.js";

test("a lease's colliders are read, hit, swept and overlapped", async () => {
  const core = new FullCore();
  const scene = await VistaScene.open(valley(), { core });
  const lease = scene.lease({ center: [0, 0, 0], radius: 50 });
  await scene.updateUntil(() => lease.state()?.phase === "ready");
  const { collision } = core;
  const down = { origin: [0, 50, 0], direction: [0, -1, 0] } as const;
  const hit = collision.raycast(down);
  assert.deepEqual([hit.id, hit.exact], [7n, true]);
  const collider = collision.collider(hit.model);
  assert.equal(collider?.shape, "mesh");
  assert.equal(Math.max(...collider.indices) + 1, collider.vertices.length / 3);
  assert.ok(collider.parts.some(({ material }) => material === hit.material));
  assert.equal(collision.raycasts([down], { skipId: 7n })[0]?.kind, "ground");
  assert.equal(collision.raycast(down, { onlyTags: ["terrain"] }).kind, "ground");

  const [swept] = collision.sweeps([{ ...down, radius: 0.25 }]);
  assert.ok(swept?.id === 7n && swept.distance < hit.distance - 0.24);
  const [overlap] = collision.overlap({ origin: hit.position, radius: 0.25 });
  assert.ok(overlap?.id === 7n && overlap.depth > 0.24);
  assert.deepEqual(collision.overlap({ origin: [0, 5000, 0], radius: 1 }), []);
  assert.throws(() => collision.sweep({ ...down, radius: 0 }), /radius/);
  scene.dispose();
});

test("a server's leases filter by tag, and its points set the update rates", async () => {
  const core = new FullCore();
  const scene = await VistaScene.open(valley(), { core });
  const place = { center: [0, 0, 0], radius: 50 } as const;
  const leases = [{}, { onlyTags: ["terrain"] }, { withoutTags: ["terrain"] }].map((tags) => ({
    lease: scene.lease({ ...place, ...tags }),
    ids: new Set<bigint>(),
  }));
  await scene.updateUntil(() => {
    for (const { lease, ids } of leases) lease.state()?.entered.forEach(({ id }) => ids.add(id));
    return leases.every(({ lease }) => lease.state()?.phase === "ready");
  });
  const held = leases.map(({ lease, ids }) => [
    lease.state()?.nodes.some(({ layer }) => layer === "terrain"),
    ids.has(7n),
  ]);
  assert.deepEqual(held.flat(), [true, true, true, false, false, true]);

  scene.lod.addGroup({ id: "cart", position: [5000, 0, 0], radius: 2, category: "props" });
  scene.update();
  assert.ok(scene.lod.state("cart").updateEvery > 1);
  core.setPointsOfInterest([0, 0, 0, 5001, 0, 0]);
  scene.update();
  assert.equal(scene.lod.state("cart").updateEvery, 1);
  assert.throws(() => {
    core.setPointsOfInterest([0, NaN, 0]);
  }, /point of interest 0/);
  scene.dispose();
});
