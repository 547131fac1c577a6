// The entry point "vistalod/full/three": three.js objects for what only the full core has.
export { ParticleView } from "./particle-view.js";
export { Shading } from "./shading.js";
