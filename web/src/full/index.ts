// The entry point "vistalod/full". It brings a larger build of the core, which other pages need not
// download.
export { FullCore, type LogLevel, type Plan } from "./core.js";
export type { Lines, LineVertices, Space } from "./lines.js";
export { Recorder } from "./recorder.js";
