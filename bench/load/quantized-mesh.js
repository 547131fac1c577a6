// node quantized-mesh.js TILES MAX_ERROR: triangulates each tile with delatin, and stores it as Cesium's
// quantized-mesh without normals, gzipped as it is served. Each level up doubles the error, as Cesium's
// tilers do. Prints the bytes of all levels, and the milliseconds to decode the finest.
import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import Delatin from "delatin";

const HEADER_BYTES = 88;
const RANGE = 32767;
const ROUNDS = 5;

/** @param {number[]} values */
function zigzagDeltas(values) {
  return Uint16Array.from(values, (value, i) => {
    const delta = value - (i ? values[i - 1] : 0);
    return (delta << 1) ^ (delta >> 31);
  });
}

/** delatin leaves them in no order, which would double the bytes.
 * @param {Delatin} tin */
function sortByRows({ coords, triangles }) {
  const corners = Array.from({ length: triangles.length / 3 }, (_, i) =>
    triangles.slice(3 * i, 3 * i + 3),
  );
  const placeOf = (/** @type {number} */ vertex) =>
    coords[2 * vertex + 1] * 1024 + coords[2 * vertex];
  return corners
    .map((three) => {
      const places = three.map(placeOf);
      const first = places.indexOf(Math.max(...places));
      const turned = [...three.slice(first), ...three.slice(0, first)];
      return { turned, key: places[first] * 2 ** 20 + placeOf(turned[1]) };
    })
    .sort((a, b) => a.key - b.key)
    .flatMap(({ turned }) => turned);
}

/** The format wants vertices in the order of their first use.
 * @param {number[]} triangles */
function renumber(triangles) {
  /** @type {Map<number, number>} */
  const numbers = new Map();
  const codes = triangles.map((vertex) => {
    const highest = numbers.size;
    if (!numbers.has(vertex)) numbers.set(vertex, highest);
    return highest - Number(numbers.get(vertex));
  });
  return { order: [...numbers.keys()], codes };
}

/** @param {Float32Array} heights @param {number} width @param {number} error */
function encode(heights, width, error) {
  const height = heights.length / width;
  const tin = new Delatin(heights, width, height);
  tin.run(error);
  const { order, codes } = renumber(sortByRows(tin));
  const ys = order.map((i) => heights[tin.coords[2 * i + 1] * width + tin.coords[2 * i]]);
  const low = ys.reduce((a, b) => Math.min(a, b));
  const rise = ys.reduce((a, b) => Math.max(a, b)) - low || 1;
  const u = order.map((i) => Math.round((tin.coords[2 * i] * RANGE) / (width - 1)));
  const v = order.map((i) => Math.round((tin.coords[2 * i + 1] * RANGE) / (height - 1)));
  const Index = order.length > 65536 ? Uint32Array : Uint16Array;
  const edges = [u, v].flatMap((axis) =>
    [0, RANGE].flatMap((side) => {
      const on = axis.flatMap((value, i) => (value === side ? i : []));
      return [Uint32Array.of(on.length), Index.from(on)];
    }),
  );
  const parts = [
    new Uint8Array(HEADER_BYTES),
    Uint32Array.of(order.length),
    ...[u, v, ys.map((y) => Math.round(((y - low) * RANGE) / rise))].map(zigzagDeltas),
    new Uint8Array((6 * order.length) % Index.BYTES_PER_ELEMENT),
    Uint32Array.of(codes.length / 3),
    Index.from(codes),
    ...edges,
  ];
  return gzipSync(Buffer.concat(parts.map((part) => new Uint8Array(part.buffer))));
}

/** @param {Buffer} stored */
function decode(stored) {
  const { buffer } = new Uint8Array(gunzipSync(stored));
  const view = new DataView(buffer);
  const count = view.getUint32(HEADER_BYTES, true);
  const values = new Uint16Array(buffer, HEADER_BYTES + 4, 3 * count);
  for (let first = 0; first < values.length; first += count)
    for (let i = first, value = 0; i < first + count; i++)
      values[i] = value += (values[i] >> 1) ^ -(values[i] & 1);
  const Index = count > 65536 ? Uint32Array : Uint16Array;
  const at = HEADER_BYTES + 4 + 6 * count + ((6 * count) % Index.BYTES_PER_ELEMENT);
  const indices = new Index(buffer, at + 4, 3 * view.getUint32(at, true));
  for (let i = 0, highest = 0; i < indices.length; i++) {
    const code = indices[i];
    indices[i] = highest - code;
    if (!code) highest++;
  }
  return indices;
}

const { buffer } = new Uint8Array(readFileSync(process.argv[2]));
const finest = [];
let bytes = 0;
for (let at = 0; at < buffer.byteLength;) {
  const [width, height, stride] = new Uint32Array(buffer, at, 3);
  const heights = new Float32Array(buffer, at + 12, width * height);
  const stored = encode(heights, width, stride * Number(process.argv[3]));
  if (stride === 1) finest.push(stored);
  bytes += stored.length;
  at += 12 + heights.byteLength;
}
let ms = Infinity;
for (let round = 0; round < ROUNDS; round++) {
  const start = performance.now();
  finest.forEach(decode);
  ms = Math.min(ms, performance.now() - start);
}
console.log(JSON.stringify({ bytes, ms }));
