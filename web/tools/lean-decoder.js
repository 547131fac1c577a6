// Cuts meshoptimizer's decoder down to what the worker calls. The core needs SIMD and decodes in a
// worker of its own, so the fallback without SIMD and the pool of workers are dead weight, as are
// the codecs that no world uses.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";

const CALLED = ["decodeVertexBuffer", "decodeIndexBuffer", "decodeFilterOct"];
const KEPT = ["memory", "sbrk", "__wasm_call_ctors", ...CALLED.map((name) => `meshopt_${name}`)];

// The decoder holds its WebAssembly as text. A common byte is one digit, and any other is two.
const DIGITS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789:;";

/** @param {string} text @param {number[]} common */
function unpack(text, common) {
  const digits = Array.from(text, (digit) => DIGITS.indexOf(digit));
  const bytes = [];
  for (let i = 0; i < digits.length; i++) {
    const digit = digits[i] ?? 0;
    bytes.push(common[digit] ?? (digit - common.length) * 64 + (digits[++i] ?? 0));
  }
  return Uint8Array.from(bytes);
}

/** @param {Uint8Array} bytes @param {number[]} common */
function pack(bytes, common) {
  return Array.from(bytes)
    .flatMap((byte) =>
      common.includes(byte) ? common.indexOf(byte) : [common.length + (byte >> 6), byte & 63],
    )
    .map((digit) => DIGITS[digit])
    .join("");
}

/** @param {Uint8Array} wasm @param {string} folder */
function prune(wasm, folder) {
  const [module, graph] = [`${folder}/decoder.wasm`, `${folder}/decoder.json`];
  const exports = KEPT.map((name) => ({ name, export: name, root: true }));
  fs.writeFileSync(module, wasm);
  fs.writeFileSync(graph, JSON.stringify(exports));
  execFileSync("wasm-metadce", ["--all-features", module, "-f", graph, "-o", module]);
  return fs.readFileSync(module);
}

/** @param {string} folder for files on the way @returns {import("esbuild").Plugin} */
export const leanDecoder = (folder) => ({
  name: "lean-decoder",
  setup(builder) {
    builder.onLoad({ filter: /meshopt_decoder\.mjs$/ }, ({ path }) => {
      const source = fs.readFileSync(path, "utf8");
      const table = /(?<=var wasmpack = )[^;]*/.exec(source)?.[0] ?? "";
      const common = (table.match(/\b\d+/g) ?? []).map(Number);
      const contents = source
        .replace(/(?<=var wasm_simd =\s*')[^']*/, (text) =>
          pack(prune(unpack(text, common), folder), common),
        )
        .replace(/WebAssembly\.validate\(detector\)|(?<=var detector = )[^;]*/g, "true")
        .replace(/\t\t(NONE|QUATERNION|EXPONENTIAL|COLOR): .*\n/g, "")
        .replace(/\t\t(useWorkers|decodeGltf\w+|decodeIndexSequence): [^]*?\n\t\t},\n/g, "");
      return { contents };
    });
    // Whatever runs the core has the methods of typed arrays that fzstd brings stand-ins for.
    builder.onLoad({ filter: /fzstd.*\.mjs$/ }, ({ path }) => ({
      contents: fs.readFileSync(path, "utf8").replace(/if \(u8\.prototype\.\w+\)/g, "if (true)"),
    }));
  },
});
