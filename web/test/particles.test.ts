// Particles through the package, and in three.js.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { VistaError, VistaScene } from "vistalod";
import { FullCore } from "vistalod/full";
import { browser, Picture, visit } from "./support/browser.js";
import { Host } from "./support/server.js";
import { publish } from "./support/worlds.js";

after(() => browser.close());

test("an emitter follows a group, takes changes, and refuses bad ones", async (t) => {
  const core = new FullCore();
  const scene = await VistaScene.create({ core });
  t.after(() => {
    scene.dispose();
  });
  const particles = core.createParticles();
  const shot = particles.add({ burst: true, count: 1, lifetime: 9, size: 3, speed: 1 });
  const step = (seconds: number) => {
    scene.update(seconds);
    const [draw] = particles.update().draws;
    assert.equal(draw?.id, shot.id);
    return [0, 1, 2, 3].map((i) => (draw.origin[i] ?? 0) + (draw.floats[i * draw.fieldStep] ?? 0));
  };
  scene.lod.addGroup({ id: 4, position: [5, 0, 0], radius: 1 });
  shot.follow(4);
  shot.setMatrix([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -2, 1]);
  shot.setSpeed(2);
  assert.deepEqual(step(0), [5, 0, -2, 3]);
  shot.setGravity([0, 0, 1]);
  shot.setTimeScale(2);

  const refusals: [RegExp, () => unknown][] = [
    [/lifetime: must be from/, () => particles.add({ lifetime: -1 })],
    [/kind: must be/, () => particles.add({ kind: "fast" as "cpu" })],
    [/keys\[1\]: at/, () => particles.add({ keys: [{ at: 1 }, { at: 0 }] })],
    [/16 bytes/, () => particles.add({ texture: { width: 2, height: 2, data: Uint8Array.of() } })],
    [/unknown group "cart"/, shot.follow.bind(shot, "cart")],
    [/matrix/, shot.setMatrix.bind(shot, [1, 2, 3])],
    [/speed/, shot.setSpeed.bind(shot, NaN)],
  ];
  for (const [message, call] of refusals)
    assert.throws(call, (error) => error instanceof VistaError && message.test(error.message));
  assert.deepEqual(step(1), [5, 4, 0, 3]);
  assert.deepEqual([shot.state().finished, shot.state().level], [false, 0]);
  shot.remove();
  assert.throws(() => shot.state(), /no such emitter/);
  particles.dispose();
  assert.throws(() => particles.update(), /disposed/);
});

test("in three.js both kinds draw the same picture, and the world's emitters page", async (t) => {
  const green = { count: 10, size: 4, keys: { at: 0, color: [0, 1, 0] }, range: 500 };
  const places = [0, 9000].map((z) => ({ x: 100, z }));
  const host = await Host.start(publish("emitters", { emitters: { ...green, places } }));
  const { page, problems } = await visit(host.site);
  t.after(async () => {
    await page.close();
    host.close();
    assert.deepEqual(problems, []);
  });
  const rig = await page.evaluateHandle(async (url) => {
    const module = (await import(url)) as typeof import("./support/particle-rig.js");
    return new module.ParticleRig();
  }, "/site/web/build/test/support/particle-rig.js");
  const start = await rig.evaluate((r) => r.resources());
  await rig.evaluate((r) => r.openWithParticles("world"));

  const film = async (kind: "cpu" | "gpu", seed: number) => {
    await rig.evaluate(
      (r, given) => {
        r.film(...given);
      },
      [kind, seed] as const,
    );
    return Picture.of(`particles-${kind}-${String(seed)}`, rig);
  };
  const cpu = await film("cpu", 1);
  assert.ok(cpu.share("") < 0.9 && cpu.share("b") > 0.005);
  assert.ok(cpu.shareUnlike(await film("gpu", 1)) < 0.0005);
  assert.ok(cpu.shareUnlike(await film("gpu", 2)) > 0.05);

  await rig.evaluate((r) => r.settle([100, 0, 20], [100, 0, 0]));
  assert.equal((await Picture.of("particles-world", rig)).hue(0.5, 0.5), "g");
  assert.equal(await rig.evaluate((r) => r.view.frame?.emitterCount), 1);
  await rig.evaluate((r) => {
    r.view.dispose();
    r.world.dispose();
  });
  assert.deepEqual(await rig.evaluate((r) => r.resources()), start);
});
