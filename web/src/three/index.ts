export { VistaError } from "../error.js";
export { PHONE } from "../phone.js";
export { LEVEL_COLORS, type MaterialHook, type MaterialUse } from "./materials.js";
export { VistaWorld, type WorldIntersection, type WorldOptions } from "./world.js";
