// Mips and blocks, made in the worker and drawn by three.js.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { after, test, type TestContext } from "node:test";
import { PNG } from "pngjs";
import type { Config } from "vistalod";
import { browser, Picture, rigOn, visit } from "./support/browser.js";
import { Host } from "./support/server.js";
import { publish, ROOT, SCRATCH, valley } from "./support/worlds.js";

after(() => browser.close());

function writePng(name: string, side: number, color: (x: number, y: number) => number[]): void {
  const png = new PNG({ width: side, height: side });
  for (let i = 0; i < side * side; i++) png.data.set(color(i % side, Math.floor(i / side)), 4 * i);
  fs.writeFileSync(join(SCRATCH, name), PNG.sync.write(png));
}

/** Green, in BC1, with its 7 mips. */
function writeDds(name: string): void {
  const words = new Uint32Array(32 + 2 * (256 + 64 + 16 + 4 + 3));
  words.set([0x20534444, 124, 0x21007, 64, 64, 0, 0, 7]);
  words.set([32, 4, 0x31545844], 19);
  for (let i = 32; i < words.length; i += 2) words[i] = 0x07e0;
  fs.writeFileSync(join(SCRATCH, name), words);
}

/** Four upright cards in a row, each 10 m square: leaves, a normal map, DDS and Basis Universal. */
function cards(): string {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
  writePng("leaves.png", 256, () => [0, 255, 0, random() < 0.3 ? 255 : 0]);
  writePng("bumps.png", 64, (x) => [x < 32 ? 40 : 215, 128, 220, 255]);
  writeDds("green.dds");
  fs.copyFileSync(join(ROOT, "tests/texture/basis.ktx2"), join(SCRATCH, "basis.ktx2"));
  const corners = [0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1];
  const positions = corners.flatMap((value, i) => (i % 2 ? [10 * value, 0] : [10 * value]));
  fs.writeFileSync(join(SCRATCH, "card.bin"), Float32Array.from([...positions, ...corners]));
  const color = (index: number) => ({
    pbrMetallicRoughness: { baseColorTexture: { index }, metallicFactor: 0 },
  });
  const materials = [
    { ...color(0), alphaMode: "MASK" },
    { pbrMetallicRoughness: { metallicFactor: 0 }, normalTexture: { index: 1 } },
    color(2),
    color(3),
  ];
  const attributes = { POSITION: 0, TEXCOORD_0: 1 };
  const accessor = { bufferView: 0, componentType: 5126, count: 6 };
  const gltf = {
    asset: { version: "2.0" },
    nodes: materials.map((_, mesh) => ({ mesh, translation: [10 * mesh - 20, 0, 0] })),
    meshes: materials.map((_, material) => ({ primitives: [{ attributes, material }] })),
    materials,
    textures: [
      { source: 0 },
      { source: 1 },
      { extensions: { MSFT_texture_dds: { source: 2 } } },
      { extensions: { KHR_texture_basisu: { source: 3 } } },
    ],
    images: ["leaves.png", "bumps.png", "green.dds", "basis.ktx2"].map((uri) => ({ uri })),
    buffers: [{ uri: "card.bin", byteLength: 120 }],
    bufferViews: [{ buffer: 0, byteLength: 120 }],
    accessors: [
      { ...accessor, type: "VEC3" },
      { ...accessor, type: "VEC2", byteOffset: 72 },
    ],
  };
  fs.writeFileSync(join(SCRATCH, "cards.gltf"), JSON.stringify(gltf));
  fs.writeFileSync(join(SCRATCH, "cards.csv"), "x,y,z\n0,0,0");
  return publish("cards", {
    models: { cards: { source: "cards.gltf" } },
    instances: { source: "cards.csv", model: "cards" },
  });
}

/** `formats` are those of the textures that arrived. */
async function look(t: TestContext, folder: string, config: Config, eye: [number, number, number]) {
  const host = await Host.start(folder);
  const { page, problems } = await visit(host.site);
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  t.after(async () => {
    await page.close();
    host.close();
    assert.deepEqual(problems, []);
  });
  const rig = await rigOn(page);
  const formats = await rig.evaluate(
    async (r, [json, from]) => {
      await r.open("world", { config: JSON.parse(json) as Config });
      const { scene } = r.world;
      const [update, seen] = [scene.update.bind(scene), new Set<string | undefined>()];
      scene.update = (seconds) => {
        const frame = update(seconds);
        for (const node of frame.loaded)
          if (node.kind === "texture") seen.add(node.texture()?.format);
        return frame;
      };
      await r.settle([...from], [0, 5, 0]);
      return [...seen, ...r.errors].sort();
    },
    [JSON.stringify(config), eye] as const,
  );
  return { rig, formats, fetched };
}

/** Basis Universal is transcoded some time after its node has arrived. */
async function onceRed(name: string, rig: Awaited<ReturnType<typeof rigOn>>, x: number) {
  for (let tries = 0; tries < 500; tries++) {
    const picture = await Picture.of(name, rig);
    if (picture.hue(x, 0.5) === "r") return picture;
    await rig.evaluate((r) => r.settle());
  }
  throw new Error("the transcoder gave nothing");
}

test("three.js asks for BC by itself, and needs no second module for that", async (t) => {
  const folder = valley();
  const own = await look(t, folder, {}, [0, 1500, 900]);
  const plain = await look(t, folder, { textures: { compression: "none" } }, [0, 1500, 900]);
  assert.deepEqual([own.formats, plain.formats], [["bc1"], ["image"]]);
  assert.ok(own.fetched.some((url) => url.endsWith("core.wasm")));
  assert.ok(!own.fetched.some((url) => /textures\.wasm|KTX2/.test(url)));
  const picture = await Picture.of("valley-bc", own.rig);
  assert.ok(picture.shareUnlike(await Picture.of("valley-plain", plain.rig)) < 0.01);
});

const folder = cards();
const CASES: [string, Config, string[]][] = [
  ["bc", { compression: "bc" }, ["bc1", "bc3", "bc5", "ktx2"]],
  ["etc2", { compression: "etc2" }, ["eac-rg", "etc2-rgb", "etc2-rgba", "ktx2"]],
  ["mips", { mips: true }, ["ktx2", "rgba8"]],
];

for (const [name, textures, expected] of CASES)
  test(`leaves, normal maps, DDS and Basis Universal are drawn with ${name}`, async (t) => {
    const { rig, formats } = await look(t, folder, { textures }, [0, 5, 26]);
    assert.deepEqual(formats, expected);
    const picture = await onceRed(`cards-${name}`, rig, 0.8);
    assert.deepEqual([picture.hue(0.62, 0.5), picture.hue(0.95, 0.5)], ["g", "b"]);
    const [towardSun = 0, away = 0] = [0.3, 0.45].map((x) => picture.rgb(x, 0.5)[0]);
    assert.ok(towardSun > away + 30);

    // The card is 30% leaf, and plain mips of this size would leave a tenth. No edge is dark.
    const leaves = Array.from(
      { length: 1600 },
      (_, i) => picture.rgb(0.02 + (i % 40) / 200, 0.38 + i / 7000)[1] ?? 0,
    ).filter(Boolean);
    assert.ok(leaves.length > 0.18 * 1600 && leaves.length < 0.4 * 1600, String(leaves.length));
    assert.ok(Math.min(...leaves) > 0.9 * Math.max(...leaves));
  });

test("the smaller sizes that are cut from a file are drawn too", async (t) => {
  const { rig } = await look(t, folder, {}, [0, 5, 150]);
  const picture = await onceRed("cards-far", rig, 0.554);
  assert.deepEqual([picture.hue(0.52, 0.5), picture.hue(0.576, 0.5)], ["g", "b"]);
  const level = await rig.evaluate((r) => r.world.scene.texture(3)?.level);
  assert.ok(level);
});
