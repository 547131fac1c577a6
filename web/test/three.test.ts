import assert from "node:assert/strict";
import { after, test, type TestContext } from "node:test";
import { IMPOSTOR } from "vistalod";
import type { WorldOptions } from "vistalod/three";
import { browser, Picture, rigOn, visit } from "./support/browser.js";
import { type Fault, Host } from "./support/server.js";
import { lacksData, monaco, photographedPlain, valley } from "./support/worlds.js";

after(() => browser.close());
const folder = valley();

/** A host, and a page of its with the rig. */
async function setUp(t: TestContext, world = folder) {
  const host = await Host.start(world);
  const { page, problems } = await visit(host.site);
  const rig = await rigOn(page);
  t.after(async () => {
    await page.close();
    host.close();
    assert.deepEqual(problems, []);
  });
  const open = (options: Omit<WorldOptions, "material"> = {}, url = "world") =>
    rig.evaluate((r, [place, json]) => r.open(place, JSON.parse(json) as object), [
      url,
      JSON.stringify(options),
    ] as const);
  const approach = () => rig.evaluate((r) => r.settle([0, 30, 50], [0, 5, 0]));
  return { host, rig, open, approach };
}

function assertValley(picture: Picture): void {
  assert.deepEqual(
    [picture.hue(0.1, 0.8), picture.hue(0.5, 0.5), picture.hue(0.9, 0.8)],
    ["r", "b", "g"],
  );
  assert.equal(picture.share("", 0.3), 0);
}

test("a world is drawn from few requests, rests, and leaves nothing on the GPU", async (t) => {
  const { host, rig, open, approach } = await setUp(t);
  const start = await rig.evaluate((r) => r.resources());
  const paging = { idleSeconds: 1, tileCache: 0, prefetchSeconds: 0 };
  await open({ config: { paging, ranges: { detailed: 500, roughDelta: 0, bareDelta: 1500 } } });
  await rig.evaluate((r) => void (r.world.shadowLight = r.sun));
  await approach();
  assertValley(await Picture.of("valley", rig));
  assert.equal(await rig.evaluate((r) => r.step()), false);
  assert.ok(host.log.some(({ range }) => range));
  assert.ok(host.log.length < (await rig.evaluate((r) => r.world.scene.stats().loads)));
  assert.equal(await rig.evaluate((r) => r.world.scene.findInstance(100n)), undefined);

  const near = await rig.evaluate((r) => r.resources());
  await rig.evaluate((r) => r.settle([-1900, 250, -1800], [-1900, 50, -2000]));
  assert.ok((await Picture.of("valley-moved", rig)).share("b") > 0.005);
  await rig.evaluate(async (r) => {
    await r.settle([1e5, 100, 0]);
    r.clock += 10;
    await r.settle();
  });
  const far = await rig.evaluate((r) => r.resources());
  assert.ok(far.Buffer < near.Buffer / 2 && far.Texture < near.Texture); // the roots stay
  await approach();
  await rig.evaluate((r) => {
    r.world.dispose();
  });
  assert.deepEqual(await rig.evaluate((r) => r.resources()), start);
});

test("shadows, picking, tints, materials, fades and a lost context", async (t) => {
  const { rig, open, approach } = await setUp(t);
  await open();
  await approach();
  const plain = await Picture.of("plain", rig);
  await rig.evaluate((r) => ((r.world.shadowLight = r.sun), r.settle()));
  const shaded = await Picture.of("shaded", rig);
  assert.ok((shaded.rgb(0.62, 0.565)[1] ?? 0) < 0.75 * (plain.rgb(0.62, 0.565)[1] ?? 0));

  assert.deepEqual(await rig.evaluate((r) => [r.pick()?.id, r.pick(0.5, -0.5)?.kind]), [
    7n,
    "ground",
  ]);
  await rig.evaluate((r) => {
    r.world.tint(7n, "yellow");
    return r.settle();
  });
  const tinted = await Picture.of("tinted", rig);
  assert.equal(tinted.hue(0.5, 0.5), "rg");

  await rig.evaluate(async (r) => {
    const heard = (name: string) =>
      new Promise((resolve) => {
        r.renderer.domElement.addEventListener(name, () => setTimeout(resolve));
      });
    r.renderer.forceContextLoss();
    await heard("webglcontextlost");
    r.world.tint(100n, "red"); // changes while the context is lost
    await r.settle();
    r.renderer.forceContextRestore();
    await heard("webglcontextrestored");
    if (r.step()) r.render();
  });
  assert.ok((await Picture.of("restored", rig)).equals(tinted));

  await rig.evaluate((r) => {
    r.world.tint(7n, null);
    r.world.setMaterial((standard, { layer }) =>
      layer === "models" ? new r.three.MeshBasicMaterial({ color: "magenta" }) : standard,
    );
    return r.settle();
  });
  const replaced = await Picture.of("replaced", rig);
  assert.deepEqual(replaced.rgb(0.5, 0.5), [255, 0, 255]);

  const weight = await rig.evaluate((r) => {
    r.world.scene.set("profiles.high.drawDistance", 10);
    r.step(0.001);
    r.step(0.1);
    r.render();
    return Math.abs(r.world.scene.draws().batches[0]?.weights?.[0] ?? 0);
  });
  const left = (await Picture.of("fading", rig)).share("rb") / replaced.share("rb");
  assert.ok(weight > 0.2 && weight < 0.8 && Math.abs(left - weight) < 0.1, String([left, weight]));
});

test("a mirrored group far from the origin is as sharp as one at it", async (t) => {
  const { rig, open } = await setUp(t);
  await open({ config: { ranges: { detailed: 100, roughDelta: 0, bareDelta: 0 } } });
  const cubeAt = async (x: number, mirror: number) => {
    await rig.evaluate(
      (r, [at, sign]) => {
        r.world.scene.lod.addGroup({
          id: at,
          model: "cube",
          position: [at + 0.3, 0, 0],
          scale: [sign / 100, 0.01, 0.01],
        });
        r.sun.position.y = 500;
        return r.settle([at + 0.3 - 0.7, 0.8, 1], [at + 0.3, 0, 0]);
      },
      [x, mirror] as const,
    );
    return Picture.of(`cube-at-${String(x)}`, rig);
  };
  const near = await cubeAt(10240, 1);
  const far = await cubeAt(1024e5, -1);
  assert.ok(near.share("b") > 0.002);
  assert.ok(far.equals(near));
});

for (const [name, ranges, compresses] of [
  ["ignores Range", "ignored", false],
  ["compresses whole packs", "ignored", true],
  ["takes ranges of compressed bytes", "honoured", true],
] as const)
  test(`a host that ${name} works`, async (t) => {
    const { host, rig, open, approach } = await setUp(t);
    Object.assign(host, { ranges, compresses });
    await open();
    await approach();
    assertValley(await Picture.of("host", rig));
    assert.deepEqual(await rig.evaluate((r) => r.errors), []);
    const whole = host.log.filter(({ range }) => !range).map(({ path }) => path);
    assert.equal(new Set(whole).size, whole.length);
  });

const FAULTS: [string, Fault, RegExp][] = [
  ["404", (reply) => !!reply.writeHead(404).end(), /answered 404/],
  ["429", (reply) => !!reply.writeHead(429).end(), /answered 429/],
  ["500", (reply) => !!reply.writeHead(500).end(), /answered 500/],
  ["a dropped connection", (reply) => !!reply.destroy(), /connection failed/],
  ["a stall", (reply) => (reply.write("x"), true), /sent nothing for 0.3 s/],
  ["a short reply", (reply, body) => !!reply.end(body.subarray(0, 9)), /too short/],
  [
    "an error page",
    (reply) => !!reply.writeHead(200).end("<html>Sorry</html>".repeat(1e4)),
    /not the ones that its name stands for|too short/,
  ],
  [
    "wrong bytes",
    (reply, body) => !!reply.end(body.map((byte, i) => (i % 50 ? byte : ~byte))),
    /not the ones that its name stands for/,
  ],
];

test("each fault is named and outlasted, with coarser ground on show", async (t) => {
  const { host, rig, open, approach } = await setUp(t);
  for (const [name, fault, message] of FAULTS) {
    await open({ stallSeconds: name === "a stall" ? 0.3 : 10 });
    await rig.evaluate((r) => r.settle([0, 25000, 1]));
    host.fault = fault;
    await rig.evaluate((r) => r.endure([0, 30, 50], [0, 5, 0]));
    assert.ok((await rig.evaluate((r) => r.world.progress)) < 1, name);
    const errors = await rig.evaluate((r) => r.errors.splice(0));
    assert.equal(errors.length, await rig.evaluate((r) => r.world.scene.stats().givenUp), name);
    for (const error of errors) assert.match(error, message);
    assert.match(errors.join(), /\/site\/world\/packs\/\w+\.pack/);
    await rig.evaluate((r) => r.endure([0, 1500, 1]));
    assert.equal((await Picture.of("fault", rig)).share(""), 0, name);

    let failures = 2;
    host.fault = (...given) => failures-- > 0 && fault(...given);
    await approach();
    assertValley(await Picture.of("recovered", rig));
    assert.equal(await rig.evaluate((r) => r.world.scene.stats().givenUp), 0, name);
    await rig.evaluate((r) => (r.world.dispose.call(r.world), (r.errors.length = 0)));
  }
});

test("another origin needs CORS, and the error says so", async (t) => {
  const { rig, open, approach } = await setUp(t);
  const other = await Host.start(folder);
  t.after(other.close.bind(other));
  await assert.rejects(open({}, other.world), /manifest\.json: .*Access-Control-Allow-Origin/);
  other.cors = true;
  await open({}, other.world);
  await approach();
  assertValley(await Picture.of("cors", rig));
});

test("ranges of one pack do not wait for one another", async (t) => {
  const { host, rig, open } = await setUp(t, photographedPlain());
  host.latencyMs = 100;
  await rig.evaluate((r) => void (r.render = () => undefined));
  await open();
  await rig.evaluate((r) => r.settle([0, 30, 50], [0, 0, 0]));
  const turns = host.log.map(({ path, roundTrip }) => `${path} ${String(roundTrip)}`);
  assert.ok(new Set(turns).size < turns.length);
});

test(
  "Monaco has buildings to pick and tint, and trees from near and far",
  { skip: lacksData },
  async (t) => {
    const { rig, open } = await setUp(t, monaco());
    const start = await rig.evaluate((r) => r.resources());
    await open({ config: { profile: "medium" } });
    await rig.evaluate((r) => r.settle([300, 400, 900], [0, 40, 0]));
    const levels = () =>
      rig.evaluate((r) => r.world.scene.draws().batches.map(({ node }) => node.level));
    assert.ok((await levels()).includes(IMPOSTOR));
    assert.ok((await Picture.of("monaco", rig)).share("", 0.5) < 0.01);
    const picked = await rig.evaluate(async (r) => {
      const hit = Array.from({ length: 50 }, (_, i) => r.pick(i / 50 - 0.5, 0)).find(
        (each) => each?.kind === "mesh",
      );
      if (!hit) return undefined;
      r.world.tint(hit.id, "magenta");
      await r.settle([hit.point.x + 20, hit.point.y + 70, hit.point.z + 40], hit.point.toArray());
      return r.world.scene.properties(hit.id);
    });
    assert.equal(typeof picked?.building, "string");
    const near = await Picture.of("monaco-tinted", rig);
    assert.ok(near.share("rb") > 0.005 && near.share("rb") < 0.3);
    assert.ok((await levels()).some((level) => level < IMPOSTOR));
    assert.deepEqual(
      await rig.evaluate((r) => (r.world.dispose.call(r.world), r.resources())),
      start,
    );
  },
);
