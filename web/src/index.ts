export type { Config, ConfigValue, Level } from "./config.js";
export { type Batch, type DrawList, type Frame, SLOT_WORDS, type TileDraw } from "./draws.js";
export { type ErrorCode, VistaError } from "./error.js";
export type { Instance, Lease, LeaseOptions, LeaseState } from "./lease.js";
export type {
  GroupDefinition,
  GroupId,
  Lod,
  LodEvents,
  LodStats,
  Passport,
  Quaternion,
  State,
  Tier,
  Vector,
} from "./lod.js";
export {
  type Feature,
  IMPOSTOR,
  type MeshData,
  type Mip,
  type Part,
  type SceneNode,
  type TextureData,
} from "./node.js";
export { PHONE } from "./phone.js";
export type { Rule } from "./rule.js";
export {
  type Hit,
  type PagingStats,
  type Ray,
  type SceneOptions,
  type View,
  VistaScene,
} from "./scene.js";
export type { Box, MapInfo, MapKind, MaterialInfo, ModelInfo, WorldInfo } from "./world.js";
