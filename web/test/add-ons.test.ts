import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { VistaScene } from "vistalod";
import { FullCore, Recorder } from "vistalod/full";
import { Host } from "./support/server.js";
import { HOSTILE_TEXT, SCRATCH, valley, vistalod } from "./support/worlds.js";

const folder = valley();

test("an add-on from a URL comes, hides, moves and goes, and its trace replays", async (t) => {
  const host = await Host.start(folder);
  const recorder = new Recorder();
  const core = new FullCore({ recorder });
  const scene = await VistaScene.open(folder, { core });
  t.after(() => {
    scene.dispose();
    host.close();
  });
  const url = new URL("world", host.site);
  const settle = () => scene.updateUntil(() => scene.progress() === 1);
  const near = () => scene.instancesWithin([0, 0, 0], 500).map(({ position }) => position[0]);
  scene.setView(0, { position: [0, 30, 50] });
  await settle();

  const options = { name: "twin", offset: [100, 0, 0], hiddenIds: [7n] } as const;
  const twin = await core.mount(url, options);
  assert.equal(twin.state()?.phase, "loading");
  await assert.rejects(core.mount(url, options), /named "twin"/);
  await settle();
  const id = 7n ^ (twin.state()?.idMask ?? 0n);
  assert.deepEqual(near(), [100]);
  assert.deepEqual(twin.state()?.models, { first: 1, count: 1 });
  assert.deepEqual(await twin.properties(id), { note: HOSTILE_TEXT });
  assert.deepEqual(await scene.properties(7n), { note: HOSTILE_TEXT });

  await twin.reload(url, { name: "twin", offset: [200, 0, 0] });
  await settle();
  assert.equal(scene.findInstance(id)?.position[0], 200);
  twin.unmount();
  await settle();
  assert.deepEqual([twin.state(), near(), scene.world?.models.length], [undefined, [0], 1]);
  assert.throws(twin.unmount.bind(twin), /no such mount/);

  const trace = join(SCRATCH, "add-ons.trace");
  fs.writeFileSync(trace, new Uint8Array(await recorder.file().arrayBuffer()));
  assert.equal(vistalod("replay", trace, "--world", `${folder}.vista`).matchesRecording, true);
});
