import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { browser, Picture, rigOn, visit } from "./support/browser.js";
import { Host } from "./support/server.js";
import { PROGRAM, ROOT, SCRATCH, vistalod } from "./support/worlds.js";

after(() => browser.close());

const testScene = (...words: string[]) =>
  execFileSync(`${PROGRAM}-test-scene`, words, { stdio: "pipe", encoding: "utf8" });

const [world, bundle, snapshot] = ["scene/scene.vista", "bundle", "snapshot.png"].map((name) =>
  join(SCRATCH, name),
) as [string, string, string];
testScene("-o", join(SCRATCH, "scene"));
vistalod("bundle", world, "-o", bundle);
vistalod(
  "snapshot",
  world,
  "-o",
  snapshot,
  "--eye=0,26,32",
  "--look=0,10,0",
  "--fov=60",
  "--width=320",
  "--height=240",
);

for (const textures of [undefined, { compression: "none" }])
  test(`three.js draws the test scene as the snapshot does, with textures ${textures ? "as stored" : "that suit it"}`, async (t) => {
    const host = await Host.start(bundle);
    const { page, problems } = await visit(host.site);
    const rig = await rigOn(page);
    t.after(async () => {
      await page.close();
      host.close();
    });
    const start = await rig.evaluate((r) => r.resources());
    const pond = await rig.evaluate(
      async (r, config) => {
        const { FullCore } = await import("vistalod/full");
        const { Shading } = await import("vistalod/full/three");
        const core = new FullCore();
        await r.open("world", { core, config });
        new Shading(r.world, core);
        r.world.shadowLight = r.sun;
        await r.settle([0, 26, 32], [0, 10, 0]);
        return [core.ground.waterAt(13, 7), core.ground.waterAt(-13, 7)];
      },
      textures ? { textures } : {},
    );
    await Picture.of("test-scene", rig);
    assert.deepEqual(problems, []);
    testScene(join(ROOT, "build/screenshots/test-scene.png"), snapshot);
    assert.deepEqual(
      pond.map(({ depth }) => depth > 0.5),
      [true, false],
    );
    const left = await rig.evaluate((r) => {
      r.world.dispose();
      return r.resources();
    });
    assert.deepEqual([left.Texture, left.Buffer], [start.Texture, start.Buffer]);
  });
