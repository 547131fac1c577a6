// node validate.js FILE...: prints each error that the validator finds, and exits 1 if there is any.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

for (const file of process.argv.slice(2)) {
  const report = await validator.validateBytes(new Uint8Array(readFileSync(file)));
  for (const issue of report.issues.messages.filter((each) => each.severity === 0)) {
    console.log(`${file}: ${issue.pointer}: ${issue.code}: ${issue.message}`);
    process.exitCode = 1;
  }
}
