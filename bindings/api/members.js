// What each field and parameter means to a binding. It follows from the headers' conventions:
//
// - A pointer `things` is an array of `thing_count`, `things_size` or `count` elements; or, as a
//   parameter, of the `size` or `capacity` that follows it. Any other leads to one value.
// - A parameter that points to one value and is not const receives a result.
// - A struct of a `slot` and a `generation` is an id.
//
// Where that does not settle it, this fails and asks for a line in hints.js.
import { INTERFACES, MAY_BE_NONE, NULLABLE, SHAPES, VIEWS, WIDTHS } from "./hints.js";

/** @import { Call, Declaration, Parameter, Struct } from "./describe.js" */
/** @import { Shape } from "./hints.js" */
/** @import { Type } from "./types.js" */

/** A `user` is a host's `void *`, a `blob` a pointer to bytes, and a `handle` one to an opaque struct.
 * @typedef {"void" | "bool" | "number" | "index" | "enum" | "id" | "struct" | "text" | "byte" |
 *   "blob" | "user" | "handle" | "callback"} Kind */

/** A `value` lies in its record, and a `pointer` leads to one. Either is a vector if it has a
 * `width`. An `array` has `count` of those, and a `list` as many pointers to structs.
 * `at` is how C reaches it, and `key` its name in hints.js.
 * @typedef {{ name: string, key: string, at: string, type: Type, comment: string,
 *   form: "value" | "pointer" | "array" | "list", kind: Kind, of: string, width: number,
 *   count?: string, when?: string, isOut?: boolean, isWritable?: boolean, isNullable: boolean, isCount?: boolean
 * }} Member */

/** @typedef {Pick<Member, "form" | "kind" | "of" | "width"> & Partial<Member>} Meaning */

/** @param {string} name */
const singular = (name) =>
  name
    .replace(/^vertices$/, "vertex")
    .replace(/^indices$/, "index")
    .replace(/(ch)es$|s$/, "$1");

/** @param {string} name @param {string[]} siblings */
function countOf(name, siblings) {
  const next = siblings[siblings.indexOf(name) + 1] ?? "";
  const names = [`${singular(name)}_count`, `${name}_count`, `${name}_size`];
  if (/^(size|capacity)$/.test(next)) names.push(next);
  if (/(s|ii)$/.test(name)) names.push("count");
  return names.find((each) => siblings.includes(each));
}

/** An array's length as an expression of its record `p`, in C and C# alike. @param {Member} array */
export function lengthOf({ count = "", when }) {
  const length = /^[a-z_]+$/.test(count) ? `p->${count}` : count;
  return when ? `${when} ? ${length} : 0` : length;
}

/** @param {Struct} struct */
export const isSized = ({ fields }) => fields[0]?.name === "size";

export class Model {
  /** @param {Declaration[]} api */
  constructor(api) {
    this.declarations = new Map(api.map((each) => [each.name, each]));
    this.structs = api.flatMap((each) =>
      each.kind === "struct" && this.kindOf(each.name) === "struct" ? each : [],
    );
    this.calls = api.flatMap((each) => (each.kind === "function" ? each : []));
    this.enums = api.flatMap((each) => (each.kind === "enum" ? each : []));
  }

  /** @param {string} name @returns {Kind} */
  kindOf(name) {
    const found = this.declarations.get(name);
    if (found?.kind === "opaque" || INTERFACES.has(name)) return "handle";
    if (found?.kind === "enum" || found?.kind === "callback") return found.kind;
    if (found?.kind === "struct")
      return found.fields.map((each) => each.name).join() === "slot,generation" ? "id" : "struct";
    return name === "void" ? "void" : name === "_Bool" ? "bool" : "number";
  }

  /** What one element is, if it is no array. @param {Type} type @returns {Meaning | undefined} */
  valueOf(type) {
    /** @type {(kind: Kind, of?: string) => Meaning} */
    const value = (kind, of = kind) => ({ form: "value", kind, of, width: 0 });
    if (type.kind === "named") return value(this.kindOf(type.name), type.name);
    if (type.kind !== "pointer") return undefined;
    if (type.to.kind === "function") return value("callback");
    if (type.to.kind !== "named") return undefined;
    const { name, isConst } = type.to;
    const kind = this.kindOf(name);
    if (kind === "handle" || kind === "callback") return value(kind, name);
    if (name === "char") return value("text", isConst ? "text" : "owned_text");
    return name === "void" ? value(isConst ? "blob" : "user") : undefined;
  }

  /** @param {Type} to @param {Shape} shape @param {string} name @returns {Meaning} */
  arrayOf(to, shape, name) {
    const isList = to.kind === "pointer" && !this.valueOf(to);
    const item = this.valueOf(shape.of ? { kind: "named", name: shape.of } : isList ? to.to : to);
    if (!item) throw new Error("its elements are of no known kind");
    const isBytes = item.of === "void" || item.of === "char";
    const width = shape.width ?? (/^(float|double)$/.test(item.of) ? WIDTHS[name] : 1);
    if (!width) throw new Error("say how many numbers make one of its elements");
    return {
      ...(isBytes ? { kind: "byte", of: "byte" } : item),
      form: isList ? "list" : "array",
      width: width > 1 ? width : 0,
      count: shape.count,
      when: shape.when,
      isWritable: !to.isConst,
      ...(shape.name && { name: shape.name }),
      ...(shape.at && { at: shape.at }),
    };
  }

  /** @param {string} owner @param {Parameter} given @param {string[]} siblings
   * @param {boolean} isParameter @returns {Meaning[]} */
  meaningsOf(owner, { name, type }, siblings, isParameter) {
    const shapes = SHAPES[`${owner}.${name}`];
    const pointer = type.kind === "array" ? type.of : type;
    if (shapes && pointer.kind === "pointer")
      return [shapes].flat().map((shape) => this.arrayOf(pointer.to, shape, name));

    const count = countOf(name, siblings);
    const value = this.valueOf(pointer);
    if (value && type.kind === "array") return [{ ...value, width: type.length }];
    const isBytes = value?.kind === "blob" || value?.kind === "user" || value?.kind === "text";
    if (value && !(isBytes && count)) return [value];
    if (type.kind !== "pointer") throw new Error("it is of no known kind");

    const { to, length = 0 } = type;
    const item = this.valueOf(to);
    const isOut = isParameter && !to.isConst && !VIEWS.has(item?.of ?? "");
    if (isOut && item?.kind === "blob")
      return [{ form: "array", kind: "byte", of: "byte", width: 0, count, isOut }];
    if (isOut && !item && to.kind === "pointer" && count)
      return [{ ...this.arrayOf(to.to, { count }, name), isOut }];
    const isOne = length || (item?.kind !== "text" && /^vista_.*s$/.test(item?.of ?? ""));
    if (!isOne && (count ?? owner.endsWith("_arrays")))
      return [this.arrayOf(to, { count: count ?? "" }, name)];
    if (!item || (!isOne && (/[^u]s$/.test(name) || (!isOut && item.kind !== "struct"))))
      throw new Error("say how many elements it has");
    return [{ ...item, form: isOut ? "value" : "pointer", width: length, isOut }];
  }

  /** @param {string} owner @param {(Parameter & { comment?: string })[]} all
   * @param {boolean} areParameters @returns {Member[]} */
  members(owner, all, areParameters) {
    const siblings = all.map(({ name }) => name);
    const members = all.flatMap((each) => {
      const { name, type, comment = "" } = each;
      const key = `${owner}.${name}`;
      try {
        return this.meaningsOf(owner, each, siblings, areParameters && name !== "result").map(
          (meaning) => ({
            ...{ name, key, at: name, type, comment, isNullable: NULLABLE.has(key) },
            ...meaning,
            kind: MAY_BE_NONE.has(key) ? "index" : meaning.kind,
          }),
        );
      } catch (cause) {
        throw new Error(`${key} needs a line in bindings/api/hints.js: ${String(cause)}`, {
          cause,
        });
      }
    });
    return members.map((each) => ({
      ...each,
      isCount: members.some(({ count }) => count === each.name),
    }));
  }

  /** Without its size and its padding. @param {Struct} struct */
  fieldsOf(struct) {
    const fields = struct.fields.slice(isSized(struct) ? 1 : 0);
    return this.members(
      struct.name,
      fields.filter(({ name }) => name !== "reserved"),
      false,
    );
  }

  /** Its parameters but for the error, and then its result. @param {Call} call */
  parametersOf({ name, parameters, result }) {
    const given = parameters.filter((each) => each.name !== "error");
    return this.members(name, [...given, { name: "result", type: result }], true);
  }

  /** Whether a call fills in a struct that says if the answer is exact, even when that is "none".
   * @param {Call} call */
  alwaysAnswers(call) {
    const out = this.parametersOf(call).find(({ isOut }) => isOut);
    const struct = this.structs.find(({ name }) => name === out?.of);
    return struct?.fields.some(({ name }) => name === "exact") ?? false;
  }

  /** The structs that these members lead to, and those that they lead to in turn.
   * @param {Member[]} members @param {Set<string>} found */
  reach(members, found = new Set()) {
    for (const { of } of members) {
      const struct = this.structs.find(({ name }) => name === of);
      if (struct && !found.has(of)) this.reach(this.fieldsOf(struct), found.add(of));
    }
    return found;
  }

  /** The structs that a caller fills. */
  arguments() {
    const members = this.calls.flatMap((call) => this.parametersOf(call));
    const isGiven = (/** @type {Member} */ each) =>
      each.name !== "result" && !each.isOut && !each.isWritable;
    const given = members.filter(
      (each) => isGiven(each) && !VIEWS.has(each.of) && each.of !== "vista_world",
    );
    return this.reach(given);
  }

  /** The structs that the library fills, also for a callback. */
  results() {
    const members = this.calls.flatMap((call) => this.parametersOf(call));
    const visited = [...this.declarations.values()].flatMap((each) =>
      each.kind === "callback" ? each.parameters.slice(1) : [],
    );
    return this.reach([
      ...members.filter((each) => each.name === "result" || (each.isOut ?? each.isWritable)),
      ...visited.flatMap(({ type }) =>
        type.kind === "pointer" &&
        type.to.kind === "named" &&
        this.kindOf(type.to.name) === "struct"
          ? this.members("", [{ name: "one", type }], false)
          : [],
      ),
    ]);
  }
}

/** "vista_draw_list" and "DRAW_LIST" become "DrawList". @param {string} name */
export const pascal = (name) =>
  name
    .toLowerCase()
    .replace(/^vista_/, "")
    .replace(/(?:^|_)(.)/g, (found) => found.slice(-1).toUpperCase());

/** An enum's constants without what they all begin with, and without the one that counts them.
 * @param {[string, number][]} constants @returns {[string, number][]} */
export function shortNames(constants) {
  const words = constants.map(([name]) => name.replace("VISTA_ERROR_", "VISTA_").split("_"));
  let shared = 0;
  while (words.every((each) => each.length > shared + 1 && each[shared] === words[0]?.[shared]))
    shared++;
  return constants.flatMap(([name, value], i) => {
    const own = words[i] ?? [];
    const short = own.slice(/^\d/.test(own[shared] ?? "") ? shared - 1 : shared).join("_");
    return /_(COUNT|STAGES|FIELDS)$/.test(name) ? [] : [[short, value]];
  });
}
