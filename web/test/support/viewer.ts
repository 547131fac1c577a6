import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { PROGRAM, SCRATCH } from "./worlds.js";

/** Runs `vistalod view` on the world that is beside a bundle's folder. */
export async function startView(world: string, words: string[]) {
  const temporary = fs.mkdtempSync(join(SCRATCH, "view-"));
  const child = spawn(PROGRAM, ["view", `${world}.vista`, "--json", ...words], {
    env: { TMPDIR: temporary },
  });
  const [line] = (await once(child.stdout, "data")) as [Buffer];
  return { child, temporary, ...(JSON.parse(line.toString()) as { url: string }) };
}
