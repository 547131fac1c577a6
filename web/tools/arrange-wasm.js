// Lays a WebAssembly module out so that it compresses better, and changes nothing that it does.
// gzip looks back only 32 KB, so functions that are alike are put side by side.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { gzipSync } from "node:zlib";

const FEATURES = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext"].map(
  (name) => `--enable-${name}`,
);
/** The first number of the locals of each type. All but 0 are bytes of common instructions. */
const FIRST_LOCALS = { i32: 0, i64: 0x20, f64: 0x28, f32: 0x41, v128: 0x6a };
const CODE_SECTION = 10;
/** The length of the runs of bytes that functions are compared by. */
const RUN = 6;
/** In so many bytes, a run that was seen loses half of its worth. Which is best is a matter of luck. */
const HALF_LIVES = [16000, 24000, 32000, 48000];

/** @param {Buffer} wasm @returns {Buffer[]} */
function bodiesOf(wasm) {
  let at = 8;
  const number = () => {
    let [value, shift, byte] = [0, 0, 128];
    for (; byte & 128; shift += 7) value |= ((byte = wasm.readUint8(at++)) & 127) << shift;
    return value;
  };
  const sized = () => {
    const size = number();
    return wasm.subarray(at, (at += size));
  };
  while (wasm[at++] !== CODE_SECTION) sized();
  number();
  return Array.from({ length: number() }, sized);
}

/** Each body's distinct runs, as small numbers. @param {Buffer[]} bodies */
function runsOf(bodies) {
  /** @type {Map<number, number>} */
  const ids = new Map();
  return bodies.map((body) => {
    /** @type {Set<number>} */
    const runs = new Set();
    for (let at = 0; at + RUN <= body.length; at++) {
      const run = body.readUintLE(at, RUN);
      if (!ids.has(run)) ids.set(run, ids.size);
      runs.add(ids.get(run) ?? 0);
    }
    return [...runs];
  });
}

/** Takes next the function with the largest share of runs that were seen lately.
 * @param {Buffer[]} bodies @param {number} halfLife @returns {number[]} */
function orderOf(bodies, halfLife) {
  const left = new Map(runsOf(bodies).entries());
  const worth = new Float64Array(bodies.reduce((sum, { length }) => sum + length, 0));
  /** The 10 keeps tiny functions, which say little of what should follow, from going first.
   * @param {number[]} runs */
  const scoreOf = (runs) =>
    runs.reduce((sum, run) => sum + (worth[run] ?? 0), 0) / (runs.length + 10);
  const order = [];
  for (let written = 0; left.size;) {
    const scored = [...left].map(([index, runs]) => ({ index, runs, score: scoreOf(runs) }));
    const { index, runs } = scored.reduce((best, each) => (each.score > best.score ? each : best));
    written += bodies[index]?.length ?? 0;
    for (const run of runs) worth[run] = 2 ** (written / halfLife);
    left.delete(index);
    order.push(index);
  }
  return order;
}

/** wasm-opt cuts the data at each run of zeros, and the cuts cost more than zeros that are gzipped.
 * @param {string[]} segments in the text format */
function joinData(segments) {
  let [start, end, text] = [0, 0, ""];
  for (const segment of segments) {
    const [, offset, bytes] = /\(i32\.const (\d+)\) "(.*)"\)/.exec(segment) ?? [];
    if (bytes === undefined) throw new Error(`a segment of data has no place: ${segment}`);
    if (!text) start = end = Number(offset);
    text += "\\00".repeat(Number(offset) - end) + bytes;
    end = Number(offset) + bytes.replace(/\\([0-9a-f]{2}|.)/g, ".").length;
  }
  return ` (data (i32.const ${String(start)}) "${text}")`;
}

/** With a range of numbers for each type, like locals have like numbers in more functions. The unused
 * ones that fill the gaps cost nothing, as only their count is written.
 * @param {string} code a function in the text format */
const sortLocals = (code) =>
  code.replace(/(?: {2}\(local .*\n)+/, (lines) => {
    const parameters = code.match(/\(param /g)?.length ?? 0;
    const sorted = [];
    for (const [type, first] of Object.entries(FIRST_LOCALS)) {
      const own = lines.match(new RegExp(`.* ${type}\\)\\n`, "g")) ?? [];
      while (own.length && parameters + sorted.length < first)
        sorted.push(`(local $unused${String(sorted.length)} ${type})\n`);
      sorted.push(...own);
    }
    return sorted.join("");
  });

/** @param {(string | undefined)[]} items of a module in the text format @param {string} path */
function assemble(items, path) {
  // Alignments are only hints. All alike, they compress better.
  const passes = ["--dealign", "--shrink-level=2", "--generate-stack-ir", "--optimize-stack-ir"];
  fs.writeFileSync(`${path}.wat`, `${items.join("\n")}\n)`, "latin1");
  execFileSync("wasm-opt", [...FEATURES, ...passes, `${path}.wat`, "-o", path]);
  fs.rmSync(`${path}.wat`);
  const wasm = fs.readFileSync(path);
  return { wasm, size: gzipSync(wasm, { level: 9 }).length };
}

/** @param {string} from @param {string} to @param {boolean} isThorough */
export function arrangeWasm(from, to, isThorough = false) {
  const text = execFileSync("wasm-dis", [from], { encoding: "latin1", maxBuffer: 2 ** 28 });
  const items = text.replace(/\n\)\s*$/, "").split(/\n(?= \()/);
  const functions = items.filter((item) => item.startsWith(" (func ")).map(sortLocals);
  const head = items.filter((item) => !/^ \((func|data) /.test(item));
  const data = joinData(items.filter((item) => item.startsWith(" (data ")));
  const bodies = bodiesOf(fs.readFileSync(from));
  const tries = HALF_LIVES.slice(0, isThorough ? undefined : 1).map((halfLife) =>
    assemble([...head, data, ...orderOf(bodies, halfLife).map((i) => functions[i])], to),
  );
  fs.writeFileSync(to, tries.reduce((best, each) => (each.size < best.size ? each : best)).wasm);
}
