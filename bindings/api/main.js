// Writes the files that follow from the public headers; or with --check, fails if one is stale.
import * as fs from "node:fs";
import { join } from "node:path";
import { writeAbi } from "./abi.js";
import { writeCsharp } from "./csharp.js";
import { writeCsharpTypes } from "./csharp-types.js";
import { describe, ROOT } from "./describe.js";
import { Model } from "./members.js";
import { isInExtension, writePythonTables } from "./python-tables.js";
import { writePython, writePythonStubs } from "./python.js";
import { writeReference } from "./reference.js";

const headers = fs.readdirSync(join(ROOT, "include/vistalod")).sort();
const api = describe(
  ["vistalod.h", ...headers].map((name) => `vistalod/${name}`),
  "x86_64-linux-gnu",
);
const model = new Model(api);
const extension = new Model(api.filter(isInExtension));
const files = {
  "tests/compat/abi.txt": writeAbi(api),
  "bindings/csharp/Vistalod/Declarations.cs": writeCsharp(model),
  "bindings/csharp/Vistalod/Types.cs": writeCsharpTypes(model),
  "bindings/python/native/declarations.inc": writePythonTables(extension),
  "bindings/python/vistalod/_declarations.py": writePython(extension),
  "bindings/python/vistalod/_native.pyi": writePythonStubs(extension),
  "docs/api.md": writeReference(api),
};

for (const [name, text] of Object.entries(files)) {
  const path = join(ROOT, name);
  const bytes = Buffer.from(text, "latin1");
  if (!process.argv.includes("--check")) {
    fs.writeFileSync(path, bytes);
  } else if (!fs.existsSync(path) || !fs.readFileSync(path).equals(bytes)) {
    console.error(`${name} is stale: run scripts/api`);
    process.exitCode = 1;
  }
}
