// bindings/python/native/declarations.inc: the tables by which the extension converts arguments and
// results. schema.h there says what they mean.
import { BORROWED, EXCLUSIVE, EXPIRING, KEPT, QUICK, TABLES, VIEWS } from "./hints.js";
import { isSized, lengthOf } from "./members.js";
import { spell } from "./types.js";

/** @import { Call, Struct } from "./describe.js" */
/** @import { Member, Model } from "./members.js" */
/** @import { Type } from "./types.js" */

/** @param {Call} call */
const needsChains = ({ header }) => header.endsWith("/chain.h");

/** Python bakes in a process of its own. @param {{ header: string }} declaration */
export const isInExtension = ({ header }) => !header.endsWith("/bake.h");

/** A world is reached through its scene, and the `user` of a callback is an inbox.
 * @param {Member[]} members @returns {Member[]} */
export function forPython(members) {
  const hasCallback = members.some(({ kind }) => kind === "callback");
  return members.flatMap((each) => {
    if (each.kind === "callback" || each.kind === "void") return [];
    if (each.of === "vista_world" && each.name !== "result")
      return { ...each, form: "value", kind: "handle", of: "vista_scene" };
    return hasCallback && each.kind === "user" ? { ...each, of: "inbox" } : each;
  });
}

/** @param {string} name */
export const pythonName = (name) => name.replace(/^(from|in|is|lambda|global|def)$/, "$&_");

/** @param {Member} member */
const typeOf = ({ kind, of }) => (kind === "id" || kind === "index" ? kind : of);

/** @param {Record<string, unknown>} flags */
const flagsOf = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" | ") || "0";

/** The table of a record's members, after the functions that give their lengths.
 * @param {string} name @param {string} record @param {Member[]} members @param {boolean} isCall */
function writeMembers(name, record, members, isCall) {
  /** @type {string[]} */
  const lengths = [];
  const rows = members.map((each) => {
    const counter = members.findIndex((other) => other.name === each.count);
    const length =
      each.count && (counter < 0 || each.when) ? `length_${name}_${each.name}` : "NULL";
    if (length !== "NULL") lengths.push(`LENGTH(${length}, ${record}, ${lengthOf(each)})`);
    const flags = flagsOf({
      IS_OUT: each.name === "result" || each.isOut,
      IS_WRITABLE: each.isWritable && each.form === "array" && each.name !== "result",
      IS_COUNT: each.isCount,
      IS_NULLABLE: each.isNullable,
      IS_OPTIONAL: !isCall,
      IS_BORROWED: BORROWED.has(each.key),
      IS_KEPT: KEPT.has(each.key) || (each.of === "inbox" && !/visit|within|review/.test(name)),
    });
    const form = `FORM_${each.form.toUpperCase()}`;
    const where = [`"${pythonName(each.name)}"`, `offsetof(${record}, ${each.at})`, form];
    return `    {${[...where, `&type_${typeOf(each)}`, each.width, flags, counter, length].join(", ")}},`;
  });
  return [...lengths, `static const member members_${name}[] = {`, ...rows, "    {NULL}};"];
}

/** @param {string} owner @param {Member} callback */
const hookOf = (owner, { name, of }) => `hook_${of === "callback" ? `${owner}_${name}` : of}`;

/** @param {Model} model @param {Struct} struct */
function writeStruct(model, struct) {
  const { name } = struct;
  const fields = model.fieldsOf(struct);
  const preset = fields.flatMap((each) =>
    each.kind === "callback" ? `.${each.name} = ${hookOf(name, each)}` : [],
  );
  if (isSized(struct)) preset.unshift(`.size = sizeof(${name})`);
  const kind = VIEWS.has(name) ? "KIND_VIEW" : TABLES.has(name) ? "KIND_ROW" : "KIND_STRUCT";
  return [
    ...writeMembers(name, name, forPython(fields), false),
    `static const ${name} initial_${name}${preset.length ? ` = {${preset.join(", ")}}` : ""};`,
    `STRUCT(${name}, ${kind})`,
  ];
}

/** @param {Member} member */
function declare({ name, type, isOut, width }) {
  /** @type {Type} */
  const held = isOut && type.kind === "pointer" ? type.to : type;
  return `${spell(held)} ${name}${isOut && width ? `[${String(width)}]` : ""};`;
}

/** @param {Call} call @param {Member[]} members */
function argumentsOf(call, members) {
  return call.parameters.map(({ name }) => {
    const member = members.find((each) => each.name === name);
    if (!member) return name;
    if (member.kind === "callback") return hookOf(call.name, member);
    if (member.of === "vista_world") return `vista_scene_world((const void *)p->${name})`;
    return `${member.isOut && !member.width ? "&" : ""}p->${name}`;
  });
}

/** @param {Call} call */
const isDestructor = ({ name, parameters }) => /_(destroy|close)$/.test(name) && !parameters[1];

/** A call's arguments and results lie in a frame.
 * @param {Model} model @param {Call} call */
function writeCall(model, call) {
  const { name, parameters } = call;
  const all = model.parametersOf(call);
  const members = forPython(all);
  const callee = needsChains(call) ? `FROM_CHAINS(${name})` : name;
  const assign = members.some((each) => each.name === "result") ? "p->result = " : "";
  const first = parameters[0]?.type;
  const flags = flagsOf({
    ONLY_READS: first?.kind === "pointer" && first.to.isConst && !EXCLUSIVE.has(name),
    IS_QUICK: QUICK.test(name),
    EXPIRES_VIEWS: EXPIRING.has(name),
    CREATES: /_(create|open)(_with)?$/.test(name),
    ALWAYS_ANSWERS: model.alwaysAnswers(call),
    DESTROYS: isDestructor(call),
    NEEDS_CHAINS: needsChains(call),
  });
  return [
    `typedef struct { ${members.map(declare).join(" ")} } frame_${name};`,
    `CALL(${name}, ${assign}${callee}(${argumentsOf(call, all).join(", ")}))`,
    ...writeMembers(name, `frame_${name}`, members, true),
    `FUNCTION(${name}, ${flags})`,
  ];
}

/** @param {Model} model */
export function writePythonTables(model) {
  const structs = model.structs.filter(({ name }) => name !== "vista_error");
  const enums = model.enums.flatMap(({ name }) => name || []);
  const handles = [...model.declarations.keys()].filter((name) => model.kindOf(name) === "handle");
  const named = [...enums, ...handles, ...structs.map(({ name }) => name)];
  /** @param {string} name */
  const destructorOf = (name) =>
    model.calls.find((call) => isDestructor(call) && call.name.startsWith(`${name}_`))?.name;
  return `${[
    "/* scripts/api writes this from include/vistalod. */",
    ...named.map((name) => `extern type type_${name};`),
    ...enums.map((name) => `ENUM(${name})`),
    ...handles.map((name) => `HANDLE(${name}, ${destructorOf(name) ?? "free"})`),
    ...structs.flatMap((struct) => ["", ...writeStruct(model, struct)]),
    ...model.calls.flatMap((call) => ["", ...writeCall(model, call)]),
    "",
    "type *const declared_types[] = {",
    "    BASIC_TYPES",
    ...named.map((name) => `    &type_${name},`),
    "    NULL};",
    "function *const declared_functions[] = {",
    ...model.calls.map(({ name }) => `    &function_${name},`),
    "    NULL};",
  ].join("\n")}\n`;
}
