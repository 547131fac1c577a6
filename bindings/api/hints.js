// What the headers say only in their comments, and the bindings need. A key is "struct.field" or
// "function.parameter", where a function's result is "result". members.js has the conventions that
// make most hints needless.

/** @param {string} text Each word is "owner.a,b,c", or an owner alone. */
const setOf = (text) =>
  new Set(
    (text.match(/\S+/g) ?? []).flatMap((word) => {
      const [owner = "", names] = `vista_${word}`.split(".");
      return names?.split(",").map((name) => `${owner}.${name}`) ?? owner;
    }),
  );

/** How many numbers make one element of an array of floats or doubles with this name.
 * @type {Record<string, number | undefined>} */
export const WIDTHS = Object.fromEntries([
  ..."positions normals origins directions points places vertices".split(" ").map(withWidth(3)),
  ..."radii distances max_distances heights depths errors weights costs benefits floats"
    .split(" ")
    .map(withWidth(1)),
]);

/** @param {number} width @returns {(name: string) => [string, number]} */
function withWidth(width) {
  return (name) => [name, width];
}

/** `count` is another member, or an expression of the record `p`; or "" where the caller must make
 * the array long enough. A list gives several readings of one member, each with a `name`, a place
 * `at`, a type `of`, or a condition `when` of its own.
 * @typedef {{ count: string, width?: number, name?: string, at?: string, of?: string, when?: string }} Shape
 * @type {Record<string, Shape | Shape[] | undefined>} */
export const SHAPES = {
  "vista_value.numbers": [
    { count: "count", width: 1 },
    { count: "count", width: 2, name: "levels", when: "p->kind == VISTA_VALUE_LEVELS" },
  ],
  "vista_mesh.positions": { count: "vertex_count", width: 4 },
  "vista_mesh.normals": { count: "vertex_count", width: 4 },
  "vista_mesh.tangents": { count: "vertex_count", width: 4 },
  "vista_mesh.colors": { count: "vertex_count", width: 4 },
  "vista_mesh.uvs": [
    { count: "vertex_count", width: 2, at: "uvs[0]" },
    { count: "vertex_count", width: 2, at: "uvs[1]", name: "second_uvs" },
  ],
  "vista_mesh.indices": [
    { count: "index_count", when: "p->index_size == 2", of: "uint16_t", name: "indices16" },
    { count: "index_count", when: "p->index_size == 4", of: "uint32_t", name: "indices32" },
  ],
  "vista_material.maps": { count: "VISTA_MAP_COUNT" },
  "vista_ground_palette.uniforms": { count: "p->layer_count", width: 4 },
  "vista_model.triangles": { count: "p->level_count" },
  "vista_model.errors": { count: "p->level_count" },
  "vista_draw_list.occluded_tiles": { count: "p->tiles_removed[VISTA_CULL_OCCLUSION]" },
  "vista_cluster_list.ranges": { count: "p->view->range_count" },
  "vista_cluster_list.draws": { count: "p->view->draw_count" },
  "vista_particle_draw.changes": { count: "change_count", width: 2 },
  "vista_particle_draw.uniforms": { count: "uniform_count", width: 4 },
  "vista_layer_def.keys": { count: "tile_count" },
  "vista_layer_def.data": { count: "tile_count" },
  "vista_layer_def.sizes": { count: "tile_count" },
  "vista_chain_input.positions": { count: "vertex_count" },
  "vista_chain_input.normals": { count: "vertex_count" },
  "vista_chain_input.foliage": { count: "vertex_count" },
  "vista_chain_input.locked": { count: "vertex_count" },
  "vista_chain_input.attributes": { count: "" },
  "vista_groups_add.groups": { count: "" },
  "vista_scene_mounts.mounts": { count: "" },
  "vista_batch_matrices.matrices": { count: "", width: 16 },
  "vista_scene_set_occluders.corners": { count: "count", width: 12 },
  "vista_ground_at_many.points": { count: "count", width: 2 },
  "vista_view_depth.result": { count: "p->width * p->height", width: 1 },
};

/** Pointers that may be NULL. In a struct that the caller fills, all may. */
export const NULLABLE = setOf(`
  state.category,name value.string,numbers,strings hit.refusal zone.name
  node.mesh,texture,data batch.weights texture.data particle_draw.texture
  mesh.positions,normals,tangents,colors,uvs,indices
  group_pose.rotation,scale edit_move.rotation,scale edits_review.within edits_replace.bytes
  config_read_json.name config_warning.result
  lod_rule.category lod_evaluate.category lod_set_profile.profile lines_read.camera
  view_set.view view_depth.result node_next.previous,result lease_read.result nav_set_worker.worker
  node_palette.result scene_world.result scene_plan.result scene_texture.result scene_clusters.result
  scene_reload.options scene_set_cost_model.model scene_set_task_runner.runner
  scene_set_zone_sink.sink`);

/** Indices that may be VISTA_NONE. */
export const MAY_BE_NONE = setOf(`
  hit.material,model water.material ground_palette.weights node.source instance.set map.texture
  group_draw_slot.result bucket_index.result profiler_batch.result`);

/** Structs that belong to a scene and are read where they lie. Others are copied. */
export const VIEWS = setOf(`
  frame node mesh texture draw_list tile_draw batch
  particle_frame particle_draw cluster_frame cluster_list cluster_batch`);

/** Calls that end the life of the views of their first argument. */
export const EXPIRING = setOf("scene_update particles_update emitter_remove");

/** Calls that take a const object and still need it to themselves. */
export const EXCLUSIVE = setOf("view_depth");

/** Structs of callbacks, and what those are given. Each binding has code of its own for them. */
export const INTERFACES = setOf(
  "allocator file_access http_access download task_runner zone_sink source load nav_worker nav_job",
);

/** What the library goes on using after the call. */
export const KEPT = setOf(`
  scene_options.files,http scene_set_zone_sink.sink world_def.source nav_set_worker.worker
  scene_set_stored_world.source scene_mount_stored_world.source
  profiler_batch.name profiler_add.name zone_begin.name zone.name`);

// ---- Python -------------------------------------------------------------------------------------

/** Arrays of these are NumPy's structured arrays. */
export const TABLES = setOf(`
  slot part instance line_vertex chain_vertex
  cluster_record cluster_range cluster_model indirect_draw`);

/** Arrays that are not copied, since it is harmless if another thread writes to them meanwhile. */
export const BORROWED = setOf(`
  groups_move.positions ground_at_many.points ground_under_many.positions
  cast_arrays.origins,directions,max_distances`);

/** Calls that take less time than releasing the interpreter's lock would lose. */
export const QUICK =
  /^vista_(group_|ground_(at|under)$|water_(at|under)|view_(set|progress)|zone_|lod_(set_v|report)|lines_add$)/;

/** Results that bindings/python/vistalod/_results.py adds methods to. */
export const EXTENDED = setOf("hit node mesh texture particle_draw explanation");

/** Structs that a method takes as keyword arguments, and the fields that it fills in itself.
 * @type {Record<string, [name: string, ...own: string[]] | undefined>} */
export const KEYWORDS = {
  vista_scene_options: ["SceneOptions", "allocator", "config", "files", "http"],
  vista_view: ["ViewOptions"],
  vista_group_def: ["GroupOptions", "position", "radius", "numbered"],
  vista_filter: ["Filter"],
  vista_lease_def: ["LeaseOptions", "center", "radius"],
  vista_instance_def: ["InstanceOptions", "model", "position"],
  vista_mount_def: ["MountOptions", "has_offset"],
  vista_nav_options: ["NavOptions", "has_sea"],
  vista_route_def: ["RouteOptions", "from", "to", "user", "costs"],
  vista_emitter_def: ["EmitterOptions", "keys", "texture"],
  vista_particles_options: ["ParticlesOptions"],
};

// ---- C# -----------------------------------------------------------------------------------------

/** Names that are not the struct's own.
 * @type {Record<string, string | undefined>} */
export const CSHARP_NAMES = {
  vista_mesh: "MeshData",
  vista_texture: "TextureData",
  vista_state: "GroupState",
  vista_events: "LodEvents",
  vista_budget: "FrameBudget",
  vista_instance: "InstanceData",
  "vista_instance*": "Instance",
};

/** Structs that bindings/csharp/Vistalod has by hand, with C's layout. */
export const MIRRORED = setOf("box tile_key part slot map");

/** Structs that it converts by hand, or does not show. */
export const UNLISTED = setOf(`
  error value list rule passport zone trace_sink world_def layer_def chain_input
  group_arrays state_arrays hit_arrays cast_arrays`);

/** Results that are copied into objects, which outlive their scene. */
export const COPIED = setOf("world model material chain_level stale_edit timed_zone");

/** Fields that are nullable, and the flag that says whether they are set.
 * @type {Record<string, string | undefined>} */
export const FLAGGED = {
  "vista_group_def.number": "numbered",
  "vista_mount_def.offset": "has_offset",
  "vista_nav_options.sea_level": "has_sea",
};
