// Builds the package into dist/, the viewer into ../build/share and the tests into build/.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { minify } from "terser";
import { describe } from "../../bindings/api/describe.js";
import { callsIn, writeTypescript } from "../../bindings/api/typescript.js";
import { arrangeWasm } from "./arrange-wasm.js";
import { leanDecoder } from "./lean-decoder.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const WASM = "../build/wasm";
const VIEWER = "../build/share/vistalod/viewer";

/** @param {string} program @param {string[]} options */
const run = (program, ...options) => execFileSync(program, options, { stdio: ["ignore", 2, 2] });

/** What the core's functions are called in the package, where each name would stand twice.
 * @type {Record<string, string>} */
const shortNames = {};

/** @param {esbuild.BuildOptions} options */
const build = (options) => esbuild.build({ absWorkingDir: process.cwd(), ...options });

/** Drops comments and spare white space. Directives keep their own lines.
 * @param {string} text */
const minifyGlsl = (text) =>
  text
    .replace(/\/\/.*/g, "")
    .split(/(\n?#.*\n)/)
    .map((part, i) => (i % 2 ? part : part.replace(/\s+/g, " ").replace(/ ?([^\w ]) ?/g, "$1")))
    .join("");

/** Gives three.js's materials the shader code that all hosts share, and minifies their own.
 * @type {esbuild.Plugin} */
const shaders = {
  name: "shaders",
  setup(builder) {
    const shared = fs.readFileSync("../src/view/slots.glsl", "utf8");
    const names = [...new Set(shared.match(/vista_\w+/g))];
    /** @param {string} text */
    const shorten = (text) =>
      minifyGlsl(text).replace(/vista_\w+/g, (name) =>
        names.includes(name) ? `vista${String(names.indexOf(name))}` : name,
      );
    /** @param {string} path */
    const textOf = (path) =>
      JSON.stringify(`\n${shorten(fs.readFileSync(`../src/${path}.glsl`, "utf8"))}\n`);
    builder.initialOptions.define = {
      ...builder.initialOptions.define,
      SLOTS_GLSL: JSON.stringify(shorten(shared)),
      WEIGHTS_GLSL: textOf("ground/weights"),
      GROUND_GLSL: textOf("ground/ground"),
      WATER_GLSL: textOf("ground/water"),
      IMPOSTOR_GLSL: textOf("ground/impostor"),
    };
    builder.onLoad({ filter: /three.(\w+-)?shader\.ts$/ }, ({ path }) => ({
      loader: "ts",
      contents: fs.readFileSync(path, "utf8").replace(/(?<=\/\* glsl \*\/ `)[^`]*/g, shorten),
    }));
  },
};

/** Terser minifies, for esbuild would drop the comments that tell bundlers to leave an import of
 * Node.js alone.
 * @param {esbuild.BuildOptions} options */
async function bundle(options) {
  const common = { bundle: true, metafile: true, target: "es2022", plugins: [shaders] };
  const mangleProps = new RegExp(`^(${Object.keys(shortNames).join("|")})$`);
  const names = { mangleProps, mangleCache: shortNames };
  const { metafile } = await build({ ...common, ...names, format: "esm", ...options });
  for (const path of Object.keys(metafile?.outputs ?? {}).filter((name) => name.endsWith(".js"))) {
    const { code = "" } = await minify(fs.readFileSync(path, "utf8"), {
      module: true,
      ecma: 2020,
      compress: { passes: 3 },
      format: { comments: /webpackIgnore|@vite-ignore/ },
    });
    fs.writeFileSync(path, code);
  }
}

/** @param {string} folder @returns {string[]} */
function typescriptIn(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    return entry.isDirectory() ? typescriptIn(path) : path.endsWith(".ts") ? [path] : [];
  });
}

/** @param {string} path @param {string} text */
function writeIfChanged(path, text) {
  if (!fs.existsSync(path) || fs.readFileSync(path, "utf8") !== text) fs.writeFileSync(path, text);
}

function buildWasm() {
  const sources = typescriptIn("src").filter((path) => path !== "src/abi.ts");
  /** @param {string[]} paths */
  const textOf = (paths) => paths.map((path) => fs.readFileSync(path, "utf8")).join("");
  const api = describe(["web/wasm/binding.h"], "wasm32-wasi");
  const full = callsIn(api, textOf(sources));
  const lean = callsIn(api, textOf(sources.filter((path) => !path.startsWith("src/full/"))));
  const textures = callsIn(api, textOf(["src/loader/convert.ts"]));
  fs.mkdirSync(WASM, { recursive: true });
  writeIfChanged("src/abi.ts", writeTypescript(api, full));
  for (const [i, { name }] of [...new Set([...lean, ...full])].entries())
    shortNames[name] = `Z${i.toString(36)}`;
  const defines = Object.entries(shortNames).map(([name, short]) => `#define ${name} ${short}\n`);
  writeIfChanged(`${WASM}/short_names.h`, defines.join(""));
  for (const [name, calls] of Object.entries({ lean, full, textures }))
    writeIfChanged(
      `${WASM}/${name}-exports.txt`,
      ["malloc", "free", ...calls.map((call) => shortNames[call.name] ?? call.name)]
        .map((f) => `-Wl,--export=${f}\n`)
        .join(""),
    );
  if (!fs.existsSync(`${WASM}/build.ninja`))
    execFileSync("cmake", ["-S", "wasm", "-B", WASM, "-G", "Ninja", "--log-level=WARNING"]);
  const targets = ["lean", "full", "textures", "golden"];
  run("cmake", "--build", WASM, "--target", ...targets, "--", "--quiet");
}

/** The licences of the libraries that are built in. */
function notices() {
  const texts = ["fzstd/LICENSE", "meshoptimizer/LICENSE.md", "three/LICENSE"].map(
    (path) => `${path}\n\n${fs.readFileSync(`node_modules/${path}`, "utf8")}`,
  );
  const xxhash = /\/\*[^]*?\*\//.exec(fs.readFileSync(`${WASM}/xxhash/xxhash.h`, "utf8"));
  return [fs.readFileSync("../LICENSE", "utf8"), ...texts, xxhash?.[0]].join("\n\n");
}

/** @param {string} outdir @param {string} core @param {esbuild.BuildOptions} options */
async function buildFolder(outdir, core, options) {
  fs.rmSync(outdir, { recursive: true, force: true });
  await bundle({ outdir, ...options });
  await bundle({ outdir, entryPoints: ["src/loader/worker.ts"], plugins: [leanDecoder(WASM)] });
  arrangeWasm(`${WASM}/${core}.wasm`, `${outdir}/core.wasm`, core === "lean");
  fs.copyFileSync(`${WASM}/textures.wasm`, `${outdir}/textures.wasm`);
  fs.writeFileSync(`${outdir}/LICENSES.txt`, notices());
}

/** three.js's transcoder of Basis Universal, which the viewer fetches only if a world needs it. */
async function addTranscoder() {
  const addons = "node_modules/three/examples/jsm";
  const loader = fs.readFileSync(`${addons}/loaders/KTX2Loader.js`, "utf8");
  await bundle({
    stdin: { contents: loader.replaceAll("../libs/basis/", "./"), resolveDir: `${addons}/loaders` },
    outfile: `${VIEWER}/ktx2.js`,
    define: { window: "undefined" }, // its parts of three.js are no second instance to warn of
  });
  for (const name of ["basis_transcoder.js", "basis_transcoder.wasm"])
    fs.copyFileSync(`${addons}/libs/basis/${name}`, `${VIEWER}/${name}`);
  const notice = fs.readFileSync(`${addons}/libs/basis/README.md`, "utf8");
  fs.appendFileSync(`${VIEWER}/LICENSES.txt`, `\n\n${notice}`);
}

/** @type {esbuild.Plugin} */
const ownTranscoder = {
  name: "own-transcoder",
  setup(builder) {
    builder.onResolve({ filter: /KTX2Loader/ }, () => ({ path: "./ktx2.js", external: true }));
  },
};

buildWasm();
await buildFolder("dist", "lean", {
  entryPoints: { index: "src/index.ts", three: "src/three/index.ts" },
  external: ["three"],
  splitting: true,
  chunkNames: "shared",
});
await bundle({
  entryPoints: {
    index: "src/full/index.ts",
    three: "src/full/three/index.ts",
    "nav-worker": "src/full/nav-worker.ts",
  },
  external: ["three"],
  outdir: "dist/full",
});
arrangeWasm(`${WASM}/full.wasm`, "dist/full/core.wasm");
await buildFolder(VIEWER, "full", {
  entryPoints: [
    "viewer/viewer.ts",
    "viewer/viewer.css",
    "viewer/index.html",
    "src/full/nav-worker.ts",
  ],
  entryNames: "[name]",
  plugins: [shaders, ownTranscoder],
  loader: { ".html": "copy" },
  alias: {
    vistalod: "./src/index.ts",
    "vistalod/full": "./src/full/index.ts",
    "vistalod/full/three": "./src/full/three/index.ts",
    "vistalod/three": "./src/three/index.ts",
  },
});
await addTranscoder();
fs.rmSync("build", { recursive: true, force: true });
const checks = [...typescriptIn("test"), ...typescriptIn("bench")];
await build({ entryPoints: checks, outdir: "build", sourcemap: "inline" });
run("npx", "tsc", "-p", "tsconfig.package.json");
