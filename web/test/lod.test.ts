import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  type Config,
  type GroupDefinition,
  type GroupId,
  type Lod,
  type Passport,
  type State,
  type Vector,
  VistaScene,
} from "vistalod";
import { lacksData, PROGRAM, ROOT, SCRATCH, SHARED } from "./support/worlds.js";

interface Scenario {
  config?: Config;
  mods?: Config[];
  models?: Record<string, Passport>;
  steps: Record<string, never>[];
}

interface Line {
  scale: number;
  states: Record<string, State>;
}

async function play({ config, mods, models = {}, steps }: Scenario): Promise<Line[]> {
  const scene = await VistaScene.create({ config, mods });
  const { lod } = scene;
  const ids = new Set<GroupId>();
  const lines: Line[] = [];
  const special: Partial<Record<string, (value: never) => unknown>> = {
    addGroup(group: GroupDefinition) {
      lod.addGroup(group);
      ids.add(group.id);
    },
    removeGroup(id: GroupId) {
      lod.removeGroup(id);
      ids.delete(id);
    },
    moveGroup({ id, position }: GroupDefinition) {
      lod.moveGroup(id, position);
    },
    force({ id, level }: { id: GroupId; level: number }) {
      lod.forceEntity(id, level);
    },
    update() {
      scene.update(0);
      const states = [...ids].map((id) => [id, lod.state(id)] as const);
      const decided = states.filter(([, state]) => state.reason !== "undecided");
      lines.push({ scale: lod.budget().scale, states: Object.fromEntries(decided) });
    },
  };
  for (const [name, passport] of Object.entries(models)) lod.addModel(name, passport);
  for (const [name, value] of steps.flatMap((step) => Object.entries(step)))
    (special[name] ?? lod[name as keyof Pick<Lod, "setFov">].bind(lod))(value);
  return lines;
}

test("the worked scenarios get their answers", { skip: lacksData }, async () => {
  const folder = join(SHARED, "lod-cases");
  const names = fs.readdirSync(folder).filter((name) => name.endsWith(".json"));
  assert.ok(names.length > 0);
  for (const name of names) {
    const read = (file: string) => fs.readFileSync(join(folder, file), "utf8").trim();
    const ours = await play(JSON.parse(read(name)) as Scenario);
    const expected = read(name.replace(".json", ".expected.jsonl"))
      .split("\n")
      .map((line) => JSON.parse(line) as Line);
    expected.forEach(({ scale, states }, i) => {
      const line = ours[i] ?? assert.fail(`${name}: an update is missing`);
      if (Math.abs(line.scale - scale) < 1e-9) line.scale = scale;
      for (const [id, { distance }] of Object.entries(states)) {
        const state = line.states[id];
        if (state && Math.abs(state.distance - distance) <= distance / 1000)
          state.distance = distance;
      }
    });
    assert.deepEqual(ours, expected, name);
  }
});

test("the long scenario gives the golden hash, with SIMD", () => {
  const script = `import { WASI } from "node:wasi"; import { readFileSync } from "node:fs";
    const wasi = new WASI({ version: "preview1", args: ["golden", "wasm"], returnOnExit: true });
    const imports = { wasi_snapshot_preview1: wasi.wasiImport };
    const module = new WebAssembly.Module(readFileSync(process.argv[1]));
    process.exitCode = wasi.start(new WebAssembly.Instance(module, imports));`;
  const golden = join(ROOT, "build/wasm/golden.wasm");
  const ran = spawnSync(process.execPath, ["--input-type=module", "-e", script, golden], {
    encoding: "utf8",
  });
  assert.match(ran.stdout, /^ +wasm +[0-9a-f]{16}\n$/);
  assert.equal(ran.status, 0);
});

const crate = {
  id: "crate",
  position: [0, 0, 123.456] as Vector,
  radius: 2,
  category: "props",
  levels: 4,
};

test("an explanation reads as the native one does", async () => {
  const scene = await VistaScene.create();
  scene.lod.addGroup(crate);
  scene.update(0);
  const file = join(SCRATCH, "scenario.json");
  fs.writeFileSync(file, JSON.stringify({ steps: [{ addGroup: crate }, { update: {} }] }));
  const native = spawnSync(PROGRAM, ["decide", file, "--explain", "crate"], { encoding: "utf8" });
  assert.equal(scene.lod.explain("crate"), native.stdout);
});

test("the service reports events, rules and stats", async () => {
  const scene = await VistaScene.create({ config: { metric: "distance" } });
  const { lod } = scene;
  lod.addGroup(crate);
  lod.addGroup({ ...crate, id: 7, count: 10 });
  scene.update(0);
  assert.deepEqual(lod.events().shown, ["crate", 7]);
  lod.moveGroups([7], Float64Array.of(0, 0, 1));
  scene.update(1);
  assert.deepEqual(lod.events().levelChanged, [7]);
  assert.deepEqual(
    [lod.levelOf(7), lod.levelOf("crate"), lod.isVisible(7), lod.castsShadow(7)],
    [0, 2, true, true],
  );
  assert.deepEqual(lod.stats().levels.slice(0, 3), [10, 0, 1]);
  assert.match(lod.statsLines("fr").join(), /Profil\b/);
  assert.equal(lod.evaluate("props", 80, 2, 4).level, 2);
  lod.setProfile("low");
  assert.deepEqual(lod.rule(null).distances, [12, 30, 60, 120]);
  assert.deepEqual([lod.variable("lod.profile"), lod.variable("nothing")], ["low", undefined]);
  assert.deepEqual(lod.planView({ attested: true, hasRights: true, tier: "eco", levels: 3 }), {
    plan: "3d",
    level: 1,
  });
  scene.set("ranges.detailed", 250);
  assert.equal(scene.get("ranges.detailed"), 250);
});

test("bad input is refused by name, and changes nothing", async () => {
  await assert.rejects(
    VistaScene.create({ config: { paging: { maxByte: 1 } } }),
    /paging\.maxByte.*did you mean "maxBytes"/,
  );
  const scene = await VistaScene.create();
  const { lod } = scene;
  lod.addGroup(crate);
  const add = (group: object) => lod.addGroup.bind(lod, { ...crate, id: "other", ...group });
  assert.throws(add({ id: "crate" }), { code: "duplicate" });
  assert.throws(add({ position: [0, NaN, 0] }), /position/);
  assert.throws(add({ position: [1, 2] }), /position/);
  assert.throws(add({ count: 1.5 }), /count/);
  assert.throws(add({ category: "prop" }), /prop/);
  assert.throws(() => lod.state("other"), { code: "not-found" });
  assert.throws(scene.set.bind(scene, "fov", 1e20), /fov.*1e\+20/);
  scene.update(0);
  assert.equal(lod.stats().objects, 1);
  scene.dispose();
  assert.throws(() => scene.update(), /disposed/);
});
