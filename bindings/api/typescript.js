// web/src/abi.ts: the layouts and prototypes of the WebAssembly core.
import { spell } from "./types.js";

/** @import { Call, Declaration, Field, Struct } from "./describe.js" */
/** @import { Type } from "./types.js" */

/** @type {Record<string, string | undefined>} Pointers, sizes and enums are all "Uint32". */
const SCALARS = {
  _Bool: "bool",
  char: "Uint8",
  uint8_t: "Uint8",
  int: "Int32",
  int16_t: "Int16",
  uint16_t: "Uint16",
  int32_t: "Int32",
  int64_t: "BigInt64",
  uint64_t: "BigUint64",
  float: "Float32",
  double: "Float64",
  "char const*": "text",
};

/** @type {Record<string, string | undefined>} */
const TYPES = { bool: "boolean", text: "string", BigInt64: "bigint", BigUint64: "bigint" };

/** @param {string} name */
const camel = (name) => name.replace(/_(.)/g, (pair) => pair.slice(1).toUpperCase());

/** @param {Field} field @param {Map<string, number>} structs their sizes */
function describeField({ name, offset, type }, structs) {
  const count = type.kind === "array" ? type.length : undefined;
  const spelt = spell(type.kind === "array" ? type.of : type);
  const kind = structs.has(spelt) ? spelt : (SCALARS[spelt] ?? "Uint32");
  const element = structs.has(spelt) ? spelt : (TYPES[kind] ?? "number");
  const several = count === 3 ? `[${element}, ${element}, ${element}]` : `${element}[]`;
  const size = structs.get(spelt) ?? (kind === "bool" ? 1 : Number(/\d+/.exec(kind) ?? 32) / 8);
  const declaration = `${camel(name)}: ${count ? several : element};`;
  return { name: camel(name), offset, kind, count, size, declaration };
}

/** In the form that `layout` of web/src/heap.ts reads.
 * @param {Struct} struct @param {Map<string, number>} structs */
function writeStruct({ name, size, fields }, structs) {
  const described = fields
    .filter((field) => field.name !== "reserved" && !spell(field.type).includes("unnamed"))
    .map((field) => describeField(field, structs));
  const inner = [...new Set(described.map(({ kind }) => kind).filter((kind) => structs.has(kind)))];
  let end = 0;
  const words = described.map((field) => {
    const isNext = field.offset === Math.ceil(end / field.size) * field.size;
    const kind = structs.has(field.kind)
      ? inner.indexOf(field.kind)
      : field.kind.replace(/^Uint32$/, "");
    end = field.offset + field.size * (field.count ?? 1);
    return [field.name, kind, field.count, isNext ? "" : field.offset].join().replace(/,+$/, "");
  });
  return [
    `export interface ${name} { ${described.map((field) => field.declaration).join(" ")} }`,
    `export const ${name} = /* @__PURE__ */ layout<${name}>(${[size, `"${words.join(" ")}"`, ...inner].join(", ")});`,
  ];
}

/** @param {Type} type */
const numberFor = (type) => (spell(type).endsWith("int64_t") ? "bigint" : "number");

/** A struct is passed by its address, and returned through a first argument.
 * @param {Call} call @param {Map<string, number>} structs */
function writeCall({ name, result, parameters }, structs) {
  const list = parameters.map((each, i) => `${each.name}${String(i)}: ${numberFor(each.type)}`);
  const givesStruct = structs.has(spell(result));
  if (givesStruct) list.unshift("result: number");
  return `  ${name}(${list.join(", ")}): ${givesStruct || spell(result) === "void" ? "void" : numberFor(result)};`;
}

/** The functions that `sources` call.
 * @param {Declaration[]} api @param {string} sources */
export function callsIn(api, sources) {
  const called = new Set(sources.match(/vista_\w+(?=\()/g));
  return api.flatMap((each) => (each.kind === "function" && called.delete(each.name) ? each : []));
}

/** @param {Declaration[]} api @param {Call[]} calls */
export function writeTypescript(api, calls) {
  const all = api.flatMap((each) => (each.kind === "struct" ? each : []));
  const structs = new Map(all.map(({ name, size }) => [name, size]));
  return [
    'import { layout } from "./heap.js";',
    ...all.flatMap((struct) => writeStruct(struct, structs)),
    "export interface Exports {",
    ...calls.map((call) => writeCall(call, structs)),
    "}\n",
  ].join("\n");
}
