export { VistaError } from "../error.js";
export { PHONE } from "../phone.js";
export type { MaterialHook, MaterialUse } from "./materials.js";
export { VistaWorld, type WorldIntersection, type WorldOptions } from "./world.js";
