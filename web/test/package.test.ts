// The package as a user gets it: packed, and installed into a project outside the checkout.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { browser, Picture, visit } from "./support/browser.js";
import { startNginx } from "./support/server.js";
import { ROOT, SCRATCH, valley } from "./support/worlds.js";

after(() => browser.close());
const app = join(SCRATCH, "app");
const installed = join(app, "node_modules/vistalod");
const examples = (page: string) =>
  [...fs.readFileSync(join(ROOT, "docs", page), "utf8").matchAll(/```js\n([^]*?)```/g)].map(
    ([, code = ""]) => code,
  );

function run(program: string, ...words: string[]): string {
  const { status, stdout, stderr } = spawnSync(program, words, { cwd: app, encoding: "utf8" });
  assert.equal(status, 0, `${program}: ${stdout}${stderr}`);
  return stdout.trim();
}

fs.cpSync(valley(), join(app, "public/world"), { recursive: true });
fs.writeFileSync(join(app, "package.json"), '{"type": "module"}');
const tarball = run("npm", "pack", "--silent", join(ROOT, "web"));
run("npm", "install", "--silent", "--offline", "--no-audit", "--ignore-scripts", `./${tarball}`);
for (const peer of ["three", "@types"])
  fs.symlinkSync(join(ROOT, "web/node_modules", peer), join(app, "node_modules", peer));

test("the tarball has every entry point, its licence, and the library's version", () => {
  const { exports, version } = JSON.parse(
    fs.readFileSync(join(installed, "package.json"), "utf8"),
  ) as { exports: Record<string, Record<string, string>>; version: string };
  const files = Object.values(exports).flatMap((entry) => Object.values(entry));
  for (const file of [...files, "README.md", "dist/LICENSES.txt"])
    assert.ok(fs.existsSync(join(installed, file)), file);
  assert.equal(`vistalod ${version}`, run(join(ROOT, "build/bin/vistalod"), "--version"));
});

/** What the manual's fragments take for granted. */
const CONTEXT = `
  const THREE: typeof import("three");
  const { PHONE, VistaWorld }: typeof import("vistalod/three");
  const world: import("vistalod/three").VistaWorld, core: import("vistalod/full").FullCore;
  const camera: import("three").PerspectiveCamera, renderer: import("three").WebGLRenderer;
  const hand: import("three").Object3D, raycaster: import("three").Raycaster;
  const position: import("vistalod").Vector, forward: typeof position, up: typeof position;
  const link: HTMLAnchorElement, overlay: HTMLElement, milliseconds: number;`;

function writeExamples(): void {
  const pages = fs.readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
  for (const page of pages)
    for (const [i, code] of examples(page).entries())
      fs.writeFileSync(join(app, `${page}.${String(i)}.ts`), code);
  fs.writeFileSync(join(app, "context.ts"), `declare global {${CONTEXT}}`);
}

test("a game and the manual compile against the packed types, and the game runs", () => {
  writeExamples();
  fs.copyFileSync(join(ROOT, "web/test/support/game.ts"), join(app, "game.ts"));
  const compilerOptions = { strict: true, module: "nodenext", target: "es2022", types: [] };
  fs.writeFileSync(join(app, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  run(join(ROOT, "web/node_modules/.bin/tsc"));
  fs.writeFileSync(
    join(app, "play.js"),
    'import { play } from "./game.js"; console.log(JSON.stringify(await play("public/world")));',
  );
  assert.deepEqual(JSON.parse(run(process.execPath, "play.js")), {
    felled: ["7"],
    metric: "distance",
    showsCart: true,
    hasUploads: true,
  });
});

test("the lean build is at most 140 KB gzipped", () => {
  const dist = join(installed, "dist");
  const sizes = fs
    .readdirSync(dist)
    .filter((name) => /\.(js|wasm)$/.test(name))
    .filter((name) => name !== "textures.wasm") // fetched only for ETC2, DDS and KTX2
    .map((name) => gzipSync(fs.readFileSync(join(dist, name)), { level: 9 }).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total <= 140_000, `it is ${String(total)} bytes`);
});

test("the manual's program without a renderer runs", () => {
  const code = examples("web.md").find((each) => each.includes("VistaScene.open")) ?? "";
  fs.writeFileSync(join(app, "headless.js"), code.replace(/https:[^"]*/, "public/world"));
  assert.match(run(process.execPath, "headless.js"), /\[ 100, .*, 200 \][^]*level: \d/);
});

test("the manual's first program works when Vite builds it", async (t) => {
  fs.writeFileSync(join(app, "main.js"), examples("web.md")[0] ?? "");
  fs.writeFileSync(join(app, "index.html"), '<body><script type="module" src="main.js"></script>');
  await build({
    root: app,
    base: "./",
    logLevel: "error",
    build: { target: "es2022", minify: false },
  });
  const nginx = await startNginx(join(app, "dist"));
  t.after(nginx.close);
  const { page, problems } = await visit(nginx.url);
  const deadline = Date.now() + 60_000;
  while (new Picture("vite", await page.screenshot()).hue(0.8, 0.8) !== "g") {
    assert.deepEqual(problems, []);
    assert.ok(Date.now() < deadline, "no ground appeared");
  }
  await page.close();
});
