// bindings/csharp/Vistalod/Types.cs: the public enums, ids, results and arguments. Each is partial,
// so the code by hand can add to it.
import { escape, inNamespace, publicName, SCALARS, VECTORS } from "./csharp.js";
import { COPIED, CSHARP_NAMES, FLAGGED, MIRRORED, UNLISTED, VIEWS } from "./hints.js";
import { isSized, lengthOf, pascal, shortNames } from "./members.js";

/** @import { Enum, Struct } from "./describe.js" */
/** @import { Member, Model } from "./members.js" */

/** @param {string} comment */
function summary(comment) {
  const text = comment.replace(/\s+/g, " ").replace(/&/g, "&amp;").replace(/</g, "&lt;");
  return text ? [`/// <summary>${text.replace(/VISTA_NONE/g, "-1")}</summary>`] : [];
}

/** @param {string} comment @param {string} head @param {string[]} body */
const block = (comment, head, body) => [
  ...summary(comment),
  head,
  "{",
  ...body.map((line) => `    ${line}`),
  "}",
  "",
];

/** @param {Member} member */
const vectorOf = ({ of, width }) => VECTORS[`${SCALARS[of] ?? ""}[${String(width)}]`];

/** Counts and indices are ints, as in the rest of .NET. @param {Member} member */
function elementOf({ kind, name, of }) {
  if (kind === "enum" || kind === "id" || kind === "struct") return publicName(of);
  if (of === "uint32_t") return name.startsWith("indices") ? "uint" : "int";
  if (of === "size_t") return "long";
  /** @type {Record<string, string | undefined>} */
  const others = { bool: "bool", text: "string", byte: "byte", user: "IntPtr" };
  return others[kind] ?? SCALARS[of] ?? of;
}

/** @param {string} name */
const windowOf = (name) => CSHARP_NAMES[`${name}*`] ?? publicName(name);

/** @param {Enum} each */
const writeEnum = ({ name, comment, constants }) =>
  block(
    comment,
    `public enum ${publicName(name)}`,
    shortNames(constants).map(([short, value]) => `${pascal(short)} = ${String(value)},`),
  );

/** @param {Struct} struct */
function writeId({ name, comment }) {
  const id = publicName(name);
  return block(comment, `public readonly struct ${id} : IEquatable<${id}>`, [
    "readonly uint slot, generation;",
    "public bool IsNone => slot == 0 && generation == 0;",
    `public bool Equals(${id} other) => slot == other.slot && generation == other.generation;`,
    `public override bool Equals(object other) => other is ${id} id && Equals(id);`,
    "public override int GetHashCode() => (int)(slot ^ generation << 24);",
    `public override string ToString() => $"${id} {slot}:{generation}";`,
    `public static bool operator ==(${id} a, ${id} b) => a.Equals(b);`,
    `public static bool operator !=(${id} a, ${id} b) => !a.Equals(b);`,
  ]);
}

/** A result is a window, which is one pointer to the scene's memory; a value; or a copied object. */
class Results {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    this.arguments = model.arguments();
    const members = [
      ...model.structs.flatMap((struct) => model.fieldsOf(struct)),
      ...model.calls.flatMap((call) => model.parametersOf(call)),
    ];
    const held = members.filter(({ form }) => form === "value" || form === "array");
    this.values = new Set(held.map(({ of }) => of));
  }

  /** @param {string} name */
  isArgument(name) {
    return this.arguments.has(name) && !VIEWS.has(name);
  }

  /** How an argument is read, where it is a result too. @param {Struct} struct */
  writeReader(struct) {
    const name = publicName(struct.name);
    const fields = this.model
      .fieldsOf(struct)
      .map((each) => `${pascal(each.name)} = ${this.read(each)[1]}`);
    return block("", `public unsafe partial struct ${name}`, [
      `internal static ${name} Of(${struct.name}* p) => new ${name} { ${fields.join(", ")} };`,
    ]);
  }

  /** @param {string} name */
  isValue(name) {
    const struct = this.model.structs.find((each) => each.name === name);
    return this.values.has(name) || (!!struct && isSized(struct));
  }

  /** The type of a member of the record `p`, and how it is read.
   * @param {Member} member @returns {[string, string]} */
  read(member) {
    const { form, kind, of, width } = member;
    const field = `p->${escape(member.at.replace("[0]", "").replace(/\[(\d)\]/, "$1"))}`;
    const type = (width && vectorOf(member)) || elementOf(member);
    if (form === "array" || form === "list") return this.readArray(member, field, type);
    if (kind === "text") return [type, `Texts.Read(${field})`];
    if (kind === "bool") return [type, `${field} != 0`];
    if (kind !== "struct" || MIRRORED.has(of)) return [type, `(${type})${field}`];
    if (form === "value") return [type, `new ${type} { value = ${field} }`];
    const there = `Native.Need(${field}, "${pascal(member.name)}")`;
    if (this.isArgument(of)) return [type, `${type}.Of(${there})`];
    return [type, `new ${type} { ${this.isValue(of) ? "value = *" : "p = "}${there} }`];
  }

  /** @param {Member} member @param {string} field @param {string} type @returns {[string, string]} */
  readArray(member, field, type) {
    const { form, kind, of, width } = member;
    const numbers = width && !vectorOf(member) ? `${String(width)}ul * ` : "";
    const length = `${numbers}(ulong)(${lengthOf(member).replace(/VISTA_/g, "Native.$&")})`;
    if (kind === "text") return ["string[]", `Texts.Read(${field}, ${length})`];
    if (COPIED.has(of))
      return [`${type}[]`, `Native.Copy(${field}, ${length}, each => new ${type}((${of}*)each))`];
    const element = form === "list" ? windowOf(of) : type;
    return [`ReadOnlySpan<${element}>`, `Native.Span<${element}>(${field}, ${length})`];
  }

  /** @param {Member} member @returns {string[]} */
  property(member) {
    const name = pascal(member.name);
    const [type, read] = this.read(member);
    const { form, kind, width } = member;
    if (form === "value" && width && !vectorOf(member))
      return [
        `public ${type} ${name}(int index) => ${read}[Native.Index(index, ${String(width)})];`,
      ];
    const has = kind === "struct" && form === "pointer" && member.isNullable;
    return [
      `public ${type} ${name} => ${read};`,
      ...(has ? [`public bool Has${name} => p->${member.at} != null;`] : []),
    ];
  }

  /** @param {Struct} struct @param {boolean} isValue */
  writeStruct(struct, isValue) {
    const fields = this.model
      .fieldsOf(struct)
      .filter(({ isCount }) => !isCount || VIEWS.has(struct.name));
    const lines = fields.flatMap((each) => [...summary(each.comment), ...this.property(each)]);
    return isValue
      ? block(struct.comment, `public unsafe partial struct ${publicName(struct.name)}`, [
          `internal ${struct.name} value;`,
          ...lines.map((line) => line.replace(/\bp->/g, "value.")),
        ])
      : block(struct.comment, `public unsafe partial struct ${windowOf(struct.name)}`, [
          `internal ${struct.name}* p;`,
          ...lines,
        ]);
  }

  /** @param {Struct} struct */
  writeClass(struct) {
    const fields = this.model
      .fieldsOf(struct)
      .filter(({ isCount, name }) => !isCount || name === "level_count");
    const copies = fields.map((each) => {
      const [type, read] = this.read(each);
      const element = /^ReadOnlySpan<(.*)>$/.exec(type)?.[1];
      return {
        each,
        type: element ? `${element}[]` : type,
        read: element ? `${read}.ToArray()` : read,
      };
    });
    const name = publicName(struct.name);
    return block(struct.comment, `public sealed unsafe partial class ${name}`, [
      ...copies.flatMap(({ each, type }) => [
        ...summary(each.comment),
        `public readonly ${type} ${pascal(each.name)};`,
      ]),
      ...block(
        "",
        `internal ${name}(${struct.name}* p)`,
        copies.map(({ each, read }) => `${pascal(each.name)} = ${read};`),
      ).slice(0, -1),
    ]);
  }

  /** @param {Struct} struct */
  write(struct) {
    if (COPIED.has(struct.name)) return this.writeClass(struct);
    const isValue = this.isValue(struct.name);
    return [
      ...this.writeStruct(struct, isValue),
      ...(CSHARP_NAMES[`${struct.name}*`] ? this.writeStruct(struct, false) : []),
    ];
  }
}

/** A field of an argument, and the statements that put it into the struct `made`.
 * @param {Member} member @param {Member[]} all @returns {[string, ...string[]]} */
function giveField(member, all) {
  const { form, kind, of, width } = member;
  const [name, to] = [pascal(member.name), `made.${escape(member.name)}`];
  const type = (width && vectorOf(member)) || elementOf(member);
  const flag = FLAGGED[member.key];
  if (flag)
    return [
      `${type}?`,
      `${to} = ${name} ?? default;`,
      `made.${flag} = Native.Flag(${name}.HasValue);`,
    ];
  if (form === "pointer")
    return [`${type}?`, `if (${name}.HasValue) ${to} = Scratch.Copy(${name}.Value.ToNative());`];
  if (form === "array") {
    const count = `made.${all.find((each) => each.name === member.count)?.name ?? ""}`;
    const fill =
      kind === "struct"
        ? [
            `${to} = Scratch.Room<${of}>((int)${count});`,
            `for (int i = 0; i < ${count}; i++) ${to}[i] = ${name}[i].ToNative();`,
          ]
        : [`${to} = ${kind === "text" ? "Scratch.Texts" : `Scratch.CopyAll<${type}>`}(${name});`];
    return [`${type}[]`, `${count} = (uint)(${name}?.Length ?? 0);`, ...fill];
  }
  /** @type {Record<string, string | undefined>} */
  const values = {
    text: `Scratch.Text(${name})`,
    bool: `Native.Flag(${name})`,
    user: `(void*)${name}`,
  };
  return [
    type,
    `${to} = ${values[kind] ?? (of === "uint32_t" ? `checked((uint)${name})` : name)};`,
  ];
}

/** Callbacks, handles and textures are left to the code by hand.
 * @param {Model} model @param {Struct} struct */
function writeArgument(model, struct) {
  const all = model.fieldsOf(struct);
  const hasCallback = all.some(({ kind }) => kind === "callback");
  const flags = all.map(({ key }) => FLAGGED[key]);
  const fields = all
    .filter(
      ({ kind }) => kind !== "callback" && kind !== "handle" && !(hasCallback && kind === "user"),
    )
    .filter(({ isCount, name, of }) => !isCount && !flags.includes(name) && !VIEWS.has(of))
    .map((each) => ({ each, given: giveField(each, all) }));
  const size = isSized(struct) ? ` { size = (uint)sizeof(${struct.name}) }` : "()";
  const body = [
    `var made = new ${struct.name}${size};`,
    ...fields.flatMap(({ given }) => given.slice(1)),
    "return made;",
  ];
  const kind = /^vista_(scene|bake)_options$/.test(struct.name)
    ? "sealed unsafe partial class"
    : "unsafe partial struct";
  return block(
    `${struct.comment} What is left at zero or null takes its default.`.trim(),
    `public ${kind} ${publicName(struct.name)}`,
    [
      ...fields.flatMap(({ each, given }) => [
        ...summary(each.comment),
        `public ${given[0]} ${pascal(each.name)};`,
      ]),
      ...block("", `internal ${struct.name} ToNative()`, body).slice(0, -1),
    ],
  );
}

/** @param {Model} model */
export function writeCsharpTypes(model) {
  const writer = new Results(model);
  const results = model.results();
  const ids = [...model.declarations.values()].flatMap((each) =>
    each.kind === "struct" && model.kindOf(each.name) === "id" ? each : [],
  );
  const constants = model.enums.flatMap((each) => (each.name ? [] : each.constants));
  const lines = [
    ...block(
      "The limits and other numbers of the C headers.",
      "public static class Constants",
      constants.map(([name, value]) => `public const int ${pascal(name)} = ${String(value)};`),
    ),
    ...model.enums.filter(({ name }) => name).flatMap(writeEnum),
    ...ids.flatMap(writeId),
    ...model.structs.flatMap((struct) => {
      if (UNLISTED.has(struct.name) || MIRRORED.has(struct.name)) return [];
      const isResult = results.has(struct.name);
      if (!writer.isArgument(struct.name)) return isResult ? writer.write(struct) : [];
      return [...writeArgument(model, struct), ...(isResult ? writer.writeReader(struct) : [])];
    }),
  ];
  return [
    "// scripts/api writes this from include/vistalod.",
    "#pragma warning disable 649 // the library writes these fields",
    "using System;",
    "using Vistalod.Layouts;",
    ...inNamespace("Vistalod", lines.slice(0, -1)).map((line) => line.trimEnd()),
    "",
  ].join("\n");
}
