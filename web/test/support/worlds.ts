// Worlds for the tests, made with the command line as a user would.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { PNG } from "pngjs";

export const ROOT = fileURLToPath(new URL("../../../../", import.meta.url));
export const PROGRAM = join(ROOT, "build/bin/vistalod");
export const SHARED = resolve(ROOT, process.env.VISTALOD_TEST_DATA ?? "../shared");
export const SCRATCH = fs.mkdtempSync(join(tmpdir(), "vistalod-web-"));

process.on("exit", () => {
  fs.rmSync(SCRATCH, { recursive: true });
});

export function vistalod(...words: string[]): Record<string, unknown> {
  const out = execFileSync(PROGRAM, [...words, "--json"], { encoding: "utf8", stdio: "pipe" });
  return JSON.parse(out) as Record<string, unknown>;
}

/** Returns the bundle's folder; the world is beside it, as NAME.vista. */
export function publish(name: string, description: object): string {
  const folder = join(SCRATCH, name);
  fs.writeFileSync(`${folder}.json`, JSON.stringify(description));
  vistalod("bake", `${folder}.json`, "-o", `${folder}.vista`);
  vistalod("bundle", `${folder}.vista`, "-o", folder);
  return folder;
}

function writePng(name: string, side: number, color: (x: number, y: number) => number[]): void {
  const png = new PNG({ width: side, height: side });
  for (let i = 0; i < side * side; i++)
    png.data.set([...color(i % side, Math.floor(i / side)), 255], 4 * i);
  const grey = name.startsWith("heights");
  fs.writeFileSync(join(SCRATCH, name), PNG.sync.write(png, { colorType: grey ? 0 : 2 }));
}

/** A 10 m cube on the origin. */
function writeCube(): void {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [
    i & 1 ? 5 : -5,
    i & 2 ? 10 : 0,
    i & 4 ? 5 : -5,
  ]);
  const faces = ["1 3 4 2", "5 6 8 7", "1 5 7 3", "2 4 8 6", "3 7 8 4", "1 2 6 5"];
  const lines = [
    "mtllib cube.mtl",
    "usemtl blue",
    ...corners.map((c) => `v ${c.join(" ")}`),
    ...faces.map((f) => `f ${f}`),
  ];
  fs.writeFileSync(join(SCRATCH, "cube.obj"), lines.join("\n"));
  fs.writeFileSync(join(SCRATCH, "cube.mtl"), "newmtl blue\nKd 0 0 1\n");
}

export const HOSTILE_TEXT = "</dd><img src=x onerror=alert(1)>";

/** 5 km square and flat in the middle, red to the west and green to the east. A blue cube with the
 * id 7 stands at `cubeX`, 0, and more stand far to the north. */
export function valley(cubeX = 0): string {
  writePng("heights.png", 257, (x, y) => {
    const rough =
      Math.hypot(x - 128, y - 128) > 20 ? 60 + 50 * Math.sin(x / 3) * Math.cos(y / 4) : 0;
    return [rough, rough, rough];
  });
  writePng("imagery.png", 512, (x) => (x < 256 ? [200, 30, 30] : [30, 200, 30]));
  writeCube();
  const rows = Array.from({ length: 200 }, (_, i) => [100 + i, 20 * i - 2000, -2000, "far"].join());
  fs.writeFileSync(
    join(SCRATCH, "cubes.csv"),
    ["id,x,z,note", [7, cubeX, 0, HOSTILE_TEXT].join(), ...rows].join("\n"),
  );
  return publish("valley", {
    terrain: { source: "heights.png", spacing: 20, heightRange: [0, 255], imagery: "imagery.png" },
    models: { cube: { source: "cube.obj" } },
    instances: { source: "cubes.csv", model: "cube", keep: ["note"], exactIds: true },
    credits: [HOSTILE_TEXT],
    config: { profiles: { high: { shadowDistance: 0 } } },
  });
}

/** A plain of 2 km under a photograph that fills several packs. */
export function photographedPlain(): string {
  writePng("heights-plain.png", 65, () => [0, 0, 0]);
  writePng("grain.png", 2048, (x, y) => [(x * x * y) % 251, (x * y * y) % 241, (x * y) % 239]);
  return publish("plain", {
    terrain: {
      source: "heights-plain.png",
      spacing: 32,
      heightRange: [0, 1],
      imagery: "grain.png",
    },
  });
}

export const lacksData = !fs.existsSync(join(SHARED, "data")) && "VISTALOD_TEST_DATA is not there";

export const monaco = (): string =>
  publish("monaco", {
    area: { lon: [7.41, 7.435], lat: [43.725, 43.745] },
    terrain: { source: join(SHARED, "data/terrain/N43E007.hgt") },
    buildings: {
      source: join(SHARED, "data/instances/monaco_buildings.geojson"),
      height: 14,
      keep: ["building"],
    },
    models: {
      oak: {
        source: join(SHARED, "data/models/ez-tree/oak_large.glb"),
        category: "vegetation",
        height: 14,
      },
    },
    scatter: { model: "oak", perHectare: 12, minHeight: 8, keepClear: 5 },
    credits: ["Heights: NASA JPL / USGS", "Buildings: (c) OpenStreetMap contributors, ODbL"],
  });
