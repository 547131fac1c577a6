// bindings/csharp/Vistalod/Declarations.cs: every struct and function, in blittable types.
import { CSHARP_NAMES, MIRRORED } from "./hints.js";
import { pascal } from "./members.js";

/** @import { Call, Struct } from "./describe.js" */
/** @import { Model } from "./members.js" */
/** @import { Type } from "./types.js" */

/** A bool is a byte, since that needs no marshalling.
 * @type {Record<string, string | undefined>} */
export const SCALARS = {
  _Bool: "byte",
  char: "byte",
  int8_t: "sbyte",
  uint8_t: "byte",
  int16_t: "short",
  uint16_t: "ushort",
  int: "int",
  int32_t: "int",
  uint32_t: "uint",
  int64_t: "long",
  uint64_t: "ulong",
  size_t: "UIntPtr",
  float: "float",
  double: "double",
  void: "void",
};

/** The binding's vectors.
 * @type {Record<string, string | undefined>} */
export const VECTORS = {
  "double[2]": "Double2",
  "double[3]": "Double3",
  "double[4]": "Double4",
  "float[2]": "Float2",
  "float[3]": "Float3",
  "float[4]": "Float4",
  "short[3]": "Cell",
};

/** @param {string} name */
export const publicName = (name) =>
  CSHARP_NAMES[name] ?? pascal(name).replace(/Def$/, "Definition");

/** @param {string} name */
export const escape = (name) =>
  name.replace(/^(base|fixed|in|lock|object|out|params|ref|string)$/, "@$&");

class Writer {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
  }

  /** Whether a public type has its layout. @param {string} name */
  isPublic(name) {
    return MIRRORED.has(name) || /^(enum|id)$/.test(this.model.kindOf(name));
  }

  /** @param {Type} type @returns {string} */
  typeOf(type) {
    if (type.kind === "named")
      return this.isPublic(type.name) ? publicName(type.name) : (SCALARS[type.name] ?? type.name);
    if (type.kind !== "pointer") throw new Error(`C# has no type for this ${type.kind}`);
    const kind =
      type.to.kind === "named" ? this.model.declarations.get(type.to.name)?.kind : type.to.kind;
    if (kind === "opaque" || kind === "callback" || kind === "function") return "IntPtr";
    const target = this.typeOf(type.to);
    return `${VECTORS[`${target}[${String(type.length)}]`] ?? target}*`;
  }

  /** Only numbers can fill a fixed buffer, so other arrays become numbered fields.
   * @param {string} name @param {Type} type @returns {string[]} */
  fieldsOf(name, type) {
    if (type.kind !== "array") return [`public ${this.typeOf(type)} ${escape(name)};`];
    const element = type.of.kind === "named" ? SCALARS[type.of.name] : undefined;
    if (!element)
      return Array.from({ length: type.length }, (_, i) =>
        this.fieldsOf(name + (i ? String(i) : ""), type.of),
      ).flat();
    const length = `[${String(type.length)}]`;
    const whole = VECTORS[element + length];
    return [
      whole
        ? `public ${whole} ${escape(name)};`
        : `public fixed ${element} ${escape(name)}${length};`,
    ];
  }

  /** @param {Struct} struct */
  struct({ name, fields }) {
    const lines = fields.flatMap((field) => this.fieldsOf(field.name, field.type));
    return [`internal unsafe struct ${name}`, "{", ...lines.map((line) => `    ${line}`), "}"];
  }

  /** @param {Call} call */
  call({ name, header, result, parameters }) {
    const library = /(bake|chain)\.h$/.test(header) ? "vistalod_bake" : "vistalod";
    const list = parameters.map((each) => `${this.typeOf(each.type)} ${escape(each.name)}`);
    return `    [DllImport("${library}")] public static extern ${this.typeOf(result)} ${name}(${list.join(", ")});`;
  }
}

/** @param {string} name @param {string[]} lines */
export const inNamespace = (name, lines) => [
  "",
  `namespace ${name}`,
  "{",
  ...lines.map((line) => `    ${line}`),
  "}",
];

/** @param {Model} model */
export function writeCsharp(model) {
  const writer = new Writer(model);
  const structs = [...model.declarations.values()].flatMap((each) =>
    each.kind === "struct" && !writer.isPublic(each.name) ? writer.struct(each) : [],
  );
  const calls = model.calls.map((each) => writer.call(each));
  const constants = model.enums.flatMap((each) => each.constants);
  const members = [
    ...constants.map(([name, value]) => `    public const int ${name} = ${String(value)};`),
    ...calls,
  ];
  return [
    "// scripts/api writes this from include/vistalod. Every type is blittable, so no call copies or allocates.",
    "#pragma warning disable 169, 649 // the library reads and writes these fields",
    "using System;",
    "using System.Runtime.InteropServices;",
    "using Vistalod.Layouts;",
    ...inNamespace("Vistalod.Layouts", structs),
    ...inNamespace("Vistalod", [
      "internal static unsafe partial class Native",
      "{",
      ...members,
      "}",
    ]),
    "",
  ].join("\n");
}
