// The one description of the API: what clang reads in a header, for a target.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseType } from "./types.js";

/** @import { Type } from "./types.js" */
/** @typedef {{ name: string, type: Type }} Parameter */
/** @typedef {Parameter & { offset: number, comment: string }} Field */
/** `header`, `comment` and `text` say where and how it is written.
 * @typedef {{ name: string, header: string, comment: string, text: string }} Written */
/** @typedef {Written & { kind: "struct", size: number, fields: Field[] }} Struct */
/** @typedef {Written & { kind: "enum", constants: [string, number][] }} Enum */
/** @typedef {Written & { kind: "function" | "callback", result: Type, parameters: Parameter[] }} Call */
/** @typedef {Written & { kind: "opaque" | "macro" }} Other */
/** @typedef {Struct | Enum | Call | Other} Declaration */

/** @typedef {{ offset?: number, tokLen?: number, expansionLoc?: Place }} Place */
/** @typedef {{ kind: string, name?: string, value?: string, storageClass?: string, completeDefinition?: boolean,
 *   type?: { qualType: string }, range?: { begin: Place, end: Place }, inner?: Node[] }} Node */

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** @param {string} input @param {string} target @param {string[]} options */
function clang(input, target, ...options) {
  const all = [`--target=${target}`, "-I.", "-Iinclude", "-w", ...options, "-xc", "-"];
  // One byte to a character, since clang counts bytes.
  return execFileSync("clang", all, {
    input: Buffer.from(input, "latin1"),
    cwd: ROOT,
    encoding: "latin1",
    maxBuffer: 1 << 28,
  });
}

/** Each struct's size, and its own fields' offsets in order.
 * @param {string} dump */
function readLayouts(dump) {
  return new Map(
    dump.split("*** Dumping AST Record Layout").map((record) => [
      /^ +0 \| struct (\w+)$/m.exec(record)?.[1],
      {
        size: Number(/sizeof=(\d+)/.exec(record)?.[1]),
        offsets: [...record.matchAll(/^ *(\d+) \| {3}\S/gm)].map(([, offset]) => Number(offset)),
      },
    ]),
  );
}

/** @param {Node} node @param {string} kind */
const childrenOf = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);

/** @param {Node} node @returns {[number, number]} */
function spanOf({ range }) {
  const [begin, end] = [range?.begin, range?.end].map((place) => place?.expansionLoc ?? place);
  return [begin?.offset ?? 0, (end?.offset ?? 0) + (end?.tokLen ?? 0)];
}

/** @param {Node} node @returns {string | undefined} */
const valueIn = (node) => node.value ?? node.inner?.map(valueIn).find(Boolean);

/** @param {Node} node @returns {[string, number][]} */
function constantsOf(node) {
  let value = -1;
  return childrenOf(node, "EnumConstantDecl").map((constant) => {
    value = Number(valueIn(constant) ?? value + 1);
    return [constant.name ?? "", value];
  });
}

class Reader {
  /** @param {string} includes @param {string} target */
  constructor(includes, target) {
    /** All the headers in one text, with their comments and macros. */
    this.source = clang(includes, target, "-E", "-frewrite-includes");
    this.markers = [...this.source.matchAll(/^# \d+ "(.*)"/gm)];
    /** @param {string} dump */
    const ask = (dump) => clang(this.source, target, "-fsyntax-only", "-Xclang", dump);
    this.layouts = readLayouts(ask("-fdump-record-layouts-complete"));
    /** @type {(text: string) => Node} */
    const parse = JSON.parse;
    this.nodes = parse(ask("-ast-dump=json")).inner ?? [];
  }

  /** Takes in whole lines, and so a comment at the end of the last.
   * @param {string} name @param {[number, number]} span @returns {Written & { at: number }} */
  written(name, [begin, end]) {
    const at = this.source.lastIndexOf("\n", begin) + 1;
    const above = this.source.slice(this.source.lastIndexOf("\n/*", at - 2), at);
    const comment = /^\n\/\* (?!-|clang-format)((?:(?!\*\/)[^])*)\*\/\n$/.exec(above)?.[1] ?? "";
    return {
      name,
      at,
      header: this.markers.filter(({ index }) => index < at).pop()?.[1] ?? "",
      comment: comment.replace(/\n \*( |$)/gm, "\n").trim(),
      text: this.source.slice(at, this.source.indexOf("\n", end)),
    };
  }

  /** The comment at the end of a field's line, or else the one on the lines above it.
   * @param {Node} field */
  commentOn(field) {
    const { at, text } = this.written("", spanOf(field));
    const above = this.source.slice(
      this.source.lastIndexOf("\n", this.source.lastIndexOf("/*", at)),
      at,
    );
    const found = /\/\* (.*) \*\/$/.exec(text) ?? /^\s*\/\* ((?:(?!\*\/)[^])*)\*\/\n$/.exec(above);
    return (found?.[1] ?? "").replace(/\n *\*( |$)/gm, " ").trim();
  }

  /** An array parameter keeps its length, which clang's type has lost.
   * @param {Node} node @returns {Parameter} */
  parameter(node) {
    const type = parseType(node.type?.qualType ?? "");
    const length = Number(/\[(\d+)\]$/.exec(this.source.slice(...spanOf(node)))?.[1]);
    return {
      name: node.name ?? "",
      type: type.kind === "pointer" && length ? { ...type, length } : type,
    };
  }

  /** @param {Node} node @returns {(Declaration & { at: number })[]} */
  read(node) {
    const written = this.written(node.name ?? "", spanOf(node));
    const layout = this.layouts.get(node.name);
    if (node.kind === "EnumDecl")
      return [{ ...written, kind: "enum", constants: constantsOf(node) }];
    if (node.kind === "RecordDecl" && node.completeDefinition && layout) {
      const fields = childrenOf(node, "FieldDecl").map((field, i) => ({
        ...this.parameter(field),
        offset: layout.offsets[i] ?? NaN,
        comment: this.commentOn(field),
      }));
      return [{ ...written, kind: "struct", size: layout.size, fields }];
    }
    if (node.kind !== "FunctionDecl" && node.kind !== "TypedefDecl") return [];
    const type = parseType(node.type?.qualType ?? "");
    if (type.kind !== "function")
      return layout || !node.type?.qualType.startsWith("struct ")
        ? []
        : [{ ...written, kind: "opaque" }];
    const named = childrenOf(node, "ParmVarDecl").map((each) => this.parameter(each));
    const parameters = type.parameters.map((given, i) => named[i] ?? { name: "", type: given });
    const kind = node.kind === "FunctionDecl" ? "function" : "callback";
    return node.storageClass === "static"
      ? []
      : [{ ...written, kind, result: type.result, parameters }];
  }

  /** Those that have a body, so no include guard.
   * @returns {(Declaration & { at: number })[]} */
  macros() {
    return [...this.source.matchAll(/^#define (VISTA_\w+)[( ](?:.*\\\n)*.*/gm)].map(
      ({ 0: text, 1: name = "", index }) => ({
        ...this.written(name, [index, index + text.length]),
        kind: "macro",
      }),
    );
  }
}

/** @param {Node} node */
const isOurs = (node) =>
  /^vista_/i.test(node.name ?? node.inner?.find(({ name }) => name)?.name ?? "");

/** Vistalod's own declarations, in the order of the headers.
 * @param {string[]} headers As they are included. @param {string} target @returns {Declaration[]} */
export function describe(headers, target) {
  const reader = new Reader(headers.map((header) => `#include <${header}>\n`).join(""), target);
  const declarations = reader.nodes.filter(isOurs).flatMap((node) => reader.read(node));
  return [...declarations, ...reader.macros()].sort((a, b) => a.at - b.at);
}
