// The entry point "vistalod/full". It brings a larger build of the core, which other pages need not
// download.
export type { Capsule, Collider, Collision, Filter, Sweep } from "./collision.js";
export { FullCore, type Heights, type LogLevel, type Plan } from "./core.js";
export type { Addition, Edits, EditStats, Pose, StaleEdit } from "./edits.js";
export type { Ground, GroundFrame, Palette, Water } from "./ground.js";
export type { Lines, LineVertices, Space } from "./lines.js";
export type { Mount, MountOptions, MountState } from "./mount.js";
export type {
  Agent,
  NavBlock,
  Navigation,
  NavigationOptions,
  NavigationStats,
  Place,
  Route,
  RouteOptions,
  RouteRequest,
} from "./navigation.js";
export type { ParticleDraw, ParticleFrame, ParticleTexture } from "./particle-draws.js";
export type {
  Emitter,
  EmitterDefinition,
  EmitterState,
  ParticleKey,
  ParticleOptions,
  Particles,
} from "./particles.js";
export { Recorder } from "./recorder.js";
