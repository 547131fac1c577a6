// bindings/python/vistalod/_declarations.py, which has the enums, the results and the keyword
// arguments; and _native.pyi, which has the type of every C function.
import { EXTENDED, KEYWORDS, TABLES, VIEWS } from "./hints.js";
import { pascal, shortNames } from "./members.js";
import { forPython, pythonName } from "./python-tables.js";

/** @import { Call, Enum, Struct } from "./describe.js" */
/** @import { Member, Model } from "./members.js" */

/** @param {Member} member */
function numpyOf({ kind, of }) {
  if (kind === "id" || kind === "user" || of === "size_t") return "uint64";
  if (kind === "bool") return "bool_";
  return { float: "float32", double: "float64" }[of] ?? of.replace(/_t$/, "");
}

/** @param {Member} member @param {string} module Where the generated classes are. */
function elementOf({ kind, of }, module) {
  if (kind === "struct" && EXTENDED.has(of)) return `_results.${pascal(of)}`;
  if (kind === "struct" || kind === "enum") return module + pascal(of);
  if (kind === "number") return /^(float|double)$/.test(of) ? "float" : "int";
  if (of === "inbox") return "list[Any] | bytearray";
  /** @type {Record<string, string | undefined>} */
  const others = {
    bool: "bool",
    index: "int | None",
    text: "str",
    handle: "Handle",
    blob: "bytes",
  };
  return others[kind] ?? "int";
}

/** @param {Member} member @param {string} module */
function resultOf(member, module) {
  const { form, kind, of, width } = member;
  const element = elementOf(member, module);
  const orNone = member.isNullable ? " | None" : "";
  if (form === "value" || form === "pointer") {
    const several = width > 4 ? `${element}, ...` : `, ${element}`.repeat(width).slice(2);
    return (width ? `tuple[${several}]` : element) + orNone;
  }
  if (kind === "byte") return `bytes${orNone}`;
  if (TABLES.has(of)) return "NDArray[np.void]";
  if (kind === "struct" || kind === "text") return `tuple[${element}, ...]${orNone}`;
  return `NDArray[np.${numpyOf(member)}]${orNone}`;
}

/** @param {Member} member @param {string} module */
function argumentOf(member, module) {
  const { form, kind, name, of, width } = member;
  const text = name.endsWith("path") ? "Path" : "str";
  if (form === "array" && kind === "struct" && !TABLES.has(of))
    return member.isWritable ? "int" : "Sequence[Fields]";
  if (form === "array") return kind === "text" ? "Texts" : kind === "byte" ? "Bytes" : "ArrayLike";
  if (width) return "Vector";
  if (kind === "struct") return VIEWS.has(of) ? elementOf(member, module) : "Fields";
  if (kind === "enum") return `${module}${pascal(of)} | str`;
  return kind === "text" ? text : kind === "id" ? "SupportsIndex" : elementOf(member, module);
}

/** @param {string} comment @param {string} indent */
const docstring = (comment, indent = "    ") =>
  comment ? [`${indent}"""${comment.replace(/\s+/g, " ").replace(/"$/, '" ')}"""`] : [];

/** @param {Enum} each */
const writeEnum = ({ name, comment, constants }) => [
  `@enumeration("${name}")`,
  `class ${pascal(name)}(IntEnum):`,
  ...docstring(comment),
  ...shortNames(constants).map(([short, value]) => `    ${short} = ${String(value)}`),
];

/** @param {Model} model @param {Struct} struct */
function writeResult(model, struct) {
  const isView = VIEWS.has(struct.name);
  const lines = forPython(model.fieldsOf(struct)).flatMap((each, i) => {
    const [name, type] = [pythonName(each.name), resultOf(each, "")];
    const overrides = /^(index|count)$/.test(name) ? "  # type: ignore[assignment]" : "";
    if (!isView && each.isCount) return [];
    const line = isView ? `Field[${type}] = Field(${String(i)})` : type + overrides;
    return [`    ${name}: ${line}`, ...docstring(each.comment)];
  });
  const name = pascal(struct.name) + (EXTENDED.has(struct.name) ? "Fields" : "");
  return [
    `@result("${struct.name}")`,
    `class ${name}(${isView ? "View" : "NamedTuple"}):`,
    ...docstring(struct.comment),
    ...(isView ? ["    __slots__ = ()"] : []),
    ...lines,
  ];
}

/** @param {Model} model @param {Struct} struct */
function writeTable(model, struct) {
  const columns = model.fieldsOf(struct).map((each) => {
    const offset = struct.fields.find(({ name }) => name === each.name)?.offset;
    return `    ${each.name}=(${String(offset)}, np.${numpyOf(each)}, ${String(each.width)}),`;
  });
  const constant = `${struct.name.replace("vista_", "").toUpperCase()}_DTYPE`;
  return [`${constant} = table("${struct.name}", ${String(struct.size)},`, ...columns, ")"];
}

/** @param {Model} model @param {Struct} struct @param {string[]} keywords */
const writeKeywords = (model, struct, [name = "", ...own]) => [
  `class ${name}(TypedDict, total=False):`,
  ...docstring(`The fields of ${struct.name}. One that is left out or None takes its default.`),
  ...forPython(model.fieldsOf(struct))
    .filter((each) => !each.isCount && !own.includes(each.name))
    .flatMap((each) => [
      `    ${each.name}: ${argumentOf(each, "")} | None`,
      ...docstring(each.comment),
    ]),
];

/** What the package has something better for. */
const PRIVATE = /Fields$|^(List|Rule|Status|Value|ValueKind|Zone|FORCE_.*|BATCH_.*)$/;

const NOTE = "# scripts/api writes this from include/vistalod.";

/** @param {Model} model */
export function writePython(model) {
  const results = model.results();
  const constants = model.enums.flatMap((each) => (each.name ? [] : each.constants));
  const blocks = [
    constants.map(([name, value]) => `${name.replace("VISTA_", "")} = ${String(value)}`),
    ...model.enums.filter(({ name }) => name).map(writeEnum),
    ...model.structs.flatMap((struct) => {
      const keywords = KEYWORDS[struct.name];
      return [
        ...(TABLES.has(struct.name) ? [writeTable(model, struct)] : []),
        ...(results.has(struct.name) ? [writeResult(model, struct)] : []),
        ...(keywords ? [writeKeywords(model, struct, keywords)] : []),
      ];
    }),
  ];
  const code = blocks.map((lines) => lines.join("\n")).join("\n\n\n");
  const names = [...code.matchAll(/^(?:class (\w+)|(\w+) =)/gm)].map(([, a, b]) => a ?? b ?? "");
  return `${NOTE}
from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._convert import Field, Path, Texts, Vector, enumeration, result, table
from ._native import View

if TYPE_CHECKING:
    from . import _results

${code}


__all__ = [
${names.flatMap((name) => (PRIVATE.test(name) ? [] : `    "${name}",`)).join("\n")}
]
`;
}

/** As call.c returns them. @param {Member[]} members @param {boolean} alwaysAnswers */
function resultsOf(members, alwaysAnswers) {
  const result = members.find(({ name, of }) => name === "result" && of !== "vista_status");
  const outs = members.filter(
    ({ isOut, isCount, isWritable, kind, of }) =>
      (isOut && !isCount) ?? (isWritable && kind === "struct" && !TABLES.has(of)),
  );
  const isFound = result?.kind === "bool" && outs.length > 0;
  const types = (result && !isFound ? [result, ...outs] : outs).map((each) => resultOf(each, "d."));
  const all = types.length > 1 ? `tuple[${types.join(", ")}]` : (types[0] ?? "None");
  return isFound && !alwaysAnswers ? `${all} | None` : all;
}

/** @param {Model} model @param {Call} call */
function writeStub(model, call) {
  const members = forPython(model.parametersOf(call));
  const list = members
    .filter((each) => !each.isOut && !each.isCount && each.name !== "result")
    .map(
      (each) =>
        `${pythonName(each.name)}: ${argumentOf(each, "d.")}${each.isNullable ? " | None" : ""}`,
    );
  return `def ${call.name}(${list.length ? [...list, "/"].join(", ") : ""}) -> ${resultsOf(members, model.alwaysAnswers(call))}: ...`;
}

/** What bindings/python/native adds by hand. */
const SUPPORT = `class Handle:
    @property
    def closed(self) -> bool: ...

class View:
    def _read(self, member: int, /) -> Any: ...
    @property
    def _serial(self) -> int: ...

def set_up(errors: tuple[type, ...], stale: type, empty: Any, as_array: Any, /) -> None: ...
def register(name: str, python: Any, dtype: Any, /) -> None: ...
def load_chains(path: Path, /) -> None: ...
def note_fork() -> None: ...
def heap() -> Handle: ...
def heap_bytes() -> int: ...
def new_downloads(get: Any, /) -> Handle: ...
def new_files(files: dict[bytes, memoryview], /) -> Handle: ...
def new_source() -> Handle: ...
def wanted_blobs(scene: Handle, source: Handle, /) -> list[int]: ...
def deliver(scene: Handle, source: Handle, hash: int, blob: bytes | str, stored: bool, /) -> None: ...
def new_nav_worker() -> Handle: ...
def run_nav_job(scene: Handle, worker: Handle, /) -> bool: ...
`;

/** @param {Model} model */
export const writePythonStubs = (model) => `${NOTE}
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _declarations as d
from . import _results
from ._convert import Bytes, Fields, Path, Texts, Vector

${SUPPORT}
${model.calls.map((call) => writeStub(model, call)).join("\n")}
`;
