// Monaco with terrain, imagery, buildings and trees, as a bundle and as 3D Tiles.
import * as fs from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { vistalod } from "../../test/support/worlds.js";
import { ORIGIN } from "./contender.js";

const AREA = { lon: [7.4, 7.445], lat: [43.72, 43.757] } as const;
/** About a metre to a pixel. */
const IMAGE_SIDE = 4096;

function lattice(x: number, y: number): number {
  const mixed = Math.imul(x * 73856093 + y * 19349663, 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 8) / 2 ** 24 - 0.5;
}

function noise(x: number, y: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const row = (at: number) =>
    lattice(left, at) * (left + 1 - x) + lattice(left + 1, at) * (x - left);
  return row(top) * (top + 1 - y) + row(top + 1) * (y - top);
}

/** No photograph of Monaco is free to use here, so this has detail at every scale as one would. */
function writeImagery(path: string): void {
  const png = new PNG({ width: IMAGE_SIDE, height: IMAGE_SIDE });
  for (let i = 0; i < IMAGE_SIDE ** 2; i++) {
    const [x, y] = [i % IMAGE_SIDE, Math.floor(i / IMAGE_SIDE)];
    const dry = noise(x / 400, y / 400) + noise(x / 90, y / 90) / 2;
    const light = 30 * (noise(x / 30, y / 30) + noise(x / 8, y / 8) + noise(x / 2, y / 2));
    png.data[4 * i] = 120 + 60 * dry + light;
    png.data[4 * i + 1] = 125 + 25 * dry + light;
    png.data[4 * i + 2] = 95 + 35 * dry + light;
    png.data[4 * i + 3] = 255;
  }
  fs.writeFileSync(path, PNG.sync.write(png, { colorType: 2, filterType: 1 }));
}

/** The two files beside an image that say where it lies. */
function georeference(stem: string): void {
  const [across, down] = [AREA.lon, AREA.lat].map(([from, to]) => (to - from) / IMAGE_SIDE);
  const corner = [AREA.lon[0] + (across ?? 0) / 2, AREA.lat[1] - (down ?? 0) / 2];
  fs.writeFileSync(`${stem}.pgw`, [across, 0, 0, -(down ?? 0), ...corner].join("\n"));
  const datum = 'DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137,298.257223563]]';
  const unit = 'UNIT["Degree",0.017453292519943295]';
  fs.writeFileSync(`${stem}.prj`, `GEOGCS["GCS_WGS_1984",${datum},PRIMEM["Greenwich",0],${unit}]`);
}

/** Writes `folder`/bundle and `folder`/tileset. */
export function publishMonaco(data: string, folder: string): void {
  const at = (name: string) => join(folder, name);
  fs.mkdirSync(folder, { recursive: true });
  if (!fs.existsSync(at("imagery.png"))) writeImagery(at("imagery.png"));
  georeference(at("imagery"));
  const tree = join(data, "models/ez-tree/oak_large.glb");
  const description = {
    area: AREA,
    origin: ORIGIN,
    terrain: { source: join(data, "terrain/N43E007.hgt"), imagery: "imagery.png" },
    buildings: { source: join(data, "instances/monaco_buildings.geojson"), height: 14 },
    models: { tree: { source: tree, category: "vegetation", height: 10 } },
    scatter: { model: "tree", perHectare: 40, minHeight: 8, maxSlope: 40, keepClear: 5 },
  };
  fs.writeFileSync(at("monaco.json"), JSON.stringify(description));
  vistalod("bake", at("monaco.json"), "-o", at("monaco.vista"));
  vistalod("bundle", at("monaco.vista"), "-o", at("bundle"), "--prune");
  // With no geoid, a camera's place is the same numbers in both.
  const format = ["--format", "3dtiles", "--heights", "ellipsoid"];
  vistalod("export", at("monaco.vista"), "-o", at("tileset"), ...format);
}
