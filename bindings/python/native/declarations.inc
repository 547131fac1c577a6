/* scripts/api writes this from include/vistalod. */
extern type type_vista_status;
extern type type_vista_simd;
extern type type_vista_value_kind;
extern type type_vista_texture_format;
extern type type_vista_alpha_mode;
extern type type_vista_map_kind;
extern type type_vista_shading;
extern type type_vista_reason;
extern type type_vista_tier;
extern type type_vista_view_plan;
extern type type_vista_node_kind;
extern type type_vista_cause;
extern type type_vista_cull_stage;
extern type type_vista_hit_kind;
extern type type_vista_collider_shape;
extern type type_vista_log_level;
extern type type_vista_space;
extern type type_vista_edit_kind;
extern type type_vista_lease_phase;
extern type type_vista_mount_phase;
extern type type_vista_route_outcome;
extern type type_vista_particle_kind;
extern type type_vista_particle_field;
extern type type_vista_heights;
extern type type_vista_allocator;
extern type type_vista_config;
extern type type_vista_lod;
extern type type_vista_scene;
extern type type_vista_file_access;
extern type type_vista_task_runner;
extern type type_vista_planner;
extern type type_vista_zone_sink;
extern type type_vista_load;
extern type type_vista_source;
extern type type_vista_nav_job;
extern type type_vista_nav_worker;
extern type type_vista_particles;
extern type type_vista_profiler;
extern type type_vista_download;
extern type type_vista_http_access;
extern type type_vista_reader;
extern type type_vista_box;
extern type type_vista_value;
extern type type_vista_part;
extern type type_vista_mesh;
extern type type_vista_texture;
extern type type_vista_map;
extern type type_vista_material;
extern type type_vista_list;
extern type type_vista_rule;
extern type type_vista_passport;
extern type type_vista_group_def;
extern type type_vista_group_arrays;
extern type type_vista_state;
extern type type_vista_state_arrays;
extern type type_vista_events;
extern type type_vista_threshold;
extern type type_vista_rule_value;
extern type type_vista_explanation;
extern type type_vista_budget;
extern type type_vista_view_request;
extern type type_vista_lod_stats;
extern type type_vista_scene_options;
extern type type_vista_view;
extern type type_vista_tile_key;
extern type type_vista_node;
extern type type_vista_slot_range;
extern type type_vista_frame;
extern type type_vista_cost_model;
extern type type_vista_plan;
extern type type_vista_slot;
extern type type_vista_tile_draw;
extern type type_vista_batch;
extern type type_vista_draw_list;
extern type type_vista_cluster_record;
extern type type_vista_cluster_change;
extern type type_vista_cluster_frame;
extern type type_vista_cluster_range;
extern type type_vista_cluster_model;
extern type type_vista_cluster_view;
extern type type_vista_indirect_draw;
extern type type_vista_drawn_instance;
extern type type_vista_cluster_batch;
extern type type_vista_cluster_list;
extern type type_vista_hit;
extern type type_vista_filter;
extern type type_vista_ray;
extern type type_vista_instance;
extern type type_vista_sweep;
extern type type_vista_hit_arrays;
extern type type_vista_cast_arrays;
extern type type_vista_collider;
extern type type_vista_line_vertex;
extern type type_vista_zone;
extern type type_vista_instance_def;
extern type type_vista_stale_edit;
extern type type_vista_edit_stats;
extern type type_vista_ground_palette;
extern type type_vista_ground_frame;
extern type type_vista_water;
extern type type_vista_lease_def;
extern type type_vista_lease_state;
extern type type_vista_world_def;
extern type type_vista_mount_def;
extern type type_vista_index_range;
extern type type_vista_mount_state;
extern type type_vista_nav_options;
extern type type_vista_route_result;
extern type type_vista_route_cost;
extern type type_vista_route_def;
extern type type_vista_nav_stats;
extern type type_vista_paging_stats;
extern type type_vista_particles_options;
extern type type_vista_particle_key;
extern type type_vista_emitter_def;
extern type type_vista_emitter_state;
extern type type_vista_particle_draw;
extern type type_vista_particle_frame;
extern type type_vista_timed_zone;
extern type type_vista_trace_sink;
extern type type_vista_layer_def;
extern type type_vista_model;
extern type type_vista_world;
extern type type_vista_chain_input;
extern type type_vista_chain_vertex;
extern type type_vista_chain_level;
ENUM(vista_status)
ENUM(vista_simd)
ENUM(vista_value_kind)
ENUM(vista_texture_format)
ENUM(vista_alpha_mode)
ENUM(vista_map_kind)
ENUM(vista_shading)
ENUM(vista_reason)
ENUM(vista_tier)
ENUM(vista_view_plan)
ENUM(vista_node_kind)
ENUM(vista_cause)
ENUM(vista_cull_stage)
ENUM(vista_hit_kind)
ENUM(vista_collider_shape)
ENUM(vista_log_level)
ENUM(vista_space)
ENUM(vista_edit_kind)
ENUM(vista_lease_phase)
ENUM(vista_mount_phase)
ENUM(vista_route_outcome)
ENUM(vista_particle_kind)
ENUM(vista_particle_field)
ENUM(vista_heights)
HANDLE(vista_allocator, free)
HANDLE(vista_config, vista_config_destroy)
HANDLE(vista_lod, free)
HANDLE(vista_scene, vista_scene_destroy)
HANDLE(vista_file_access, free)
HANDLE(vista_task_runner, free)
HANDLE(vista_planner, vista_planner_destroy)
HANDLE(vista_zone_sink, free)
HANDLE(vista_load, free)
HANDLE(vista_source, free)
HANDLE(vista_nav_job, free)
HANDLE(vista_nav_worker, free)
HANDLE(vista_particles, vista_particles_destroy)
HANDLE(vista_profiler, vista_profiler_destroy)
HANDLE(vista_download, free)
HANDLE(vista_http_access, free)
HANDLE(vista_reader, vista_reader_close)

static const member members_vista_box[] = {
    {"min", offsetof(vista_box, min), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"max", offsetof(vista_box, max), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_box initial_vista_box;
STRUCT(vista_box, KIND_STRUCT)

LENGTH(length_vista_value_levels, vista_value, p->kind == VISTA_VALUE_LEVELS ? p->count : 0)
static const member members_vista_value[] = {
    {"kind", offsetof(vista_value, kind), FORM_VALUE, &type_vista_value_kind, 0, IS_OPTIONAL, -1, NULL},
    {"number", offsetof(vista_value, number), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"string", offsetof(vista_value, string), FORM_VALUE, &type_text, 0, IS_NULLABLE | IS_OPTIONAL, -1, NULL},
    {"count", offsetof(vista_value, count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"numbers", offsetof(vista_value, numbers), FORM_ARRAY, &type_double, 0, IS_NULLABLE | IS_OPTIONAL, 3, NULL},
    {"levels", offsetof(vista_value, numbers), FORM_ARRAY, &type_double, 2, IS_NULLABLE | IS_OPTIONAL, 3, length_vista_value_levels},
    {"strings", offsetof(vista_value, strings), FORM_ARRAY, &type_text, 0, IS_NULLABLE | IS_OPTIONAL, 3, NULL},
    {NULL}};
static const vista_value initial_vista_value = {.size = sizeof(vista_value)};
STRUCT(vista_value, KIND_STRUCT)

static const member members_vista_part[] = {
    {"first_index", offsetof(vista_part, first_index), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"index_count", offsetof(vista_part, index_count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"material", offsetof(vista_part, material), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"texture_span", offsetof(vista_part, texture_span), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_part initial_vista_part;
STRUCT(vista_part, KIND_ROW)

LENGTH(length_vista_mesh_indices16, vista_mesh, p->index_size == 2 ? p->index_count : 0)
LENGTH(length_vista_mesh_indices32, vista_mesh, p->index_size == 4 ? p->index_count : 0)
static const member members_vista_mesh[] = {
    {"vertex_count", offsetof(vista_mesh, vertex_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"positions", offsetof(vista_mesh, positions), FORM_ARRAY, &type_uint16_t, 4, IS_NULLABLE | IS_OPTIONAL, 0, NULL},
    {"offset", offsetof(vista_mesh, offset), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"scale", offsetof(vista_mesh, scale), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"normals", offsetof(vista_mesh, normals), FORM_ARRAY, &type_int8_t, 4, IS_NULLABLE | IS_OPTIONAL, 0, NULL},
    {"tangents", offsetof(vista_mesh, tangents), FORM_ARRAY, &type_int8_t, 4, IS_NULLABLE | IS_OPTIONAL, 0, NULL},
    {"uvs", offsetof(vista_mesh, uvs[0]), FORM_ARRAY, &type_float, 2, IS_NULLABLE | IS_OPTIONAL, 0, NULL},
    {"second_uvs", offsetof(vista_mesh, uvs[1]), FORM_ARRAY, &type_float, 2, IS_NULLABLE | IS_OPTIONAL, 0, NULL},
    {"colors", offsetof(vista_mesh, colors), FORM_ARRAY, &type_uint8_t, 4, IS_NULLABLE | IS_OPTIONAL, 0, NULL},
    {"drape", offsetof(vista_mesh, drape), FORM_VALUE, &type_float, 4, IS_OPTIONAL, -1, NULL},
    {"index_count", offsetof(vista_mesh, index_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"index_size", offsetof(vista_mesh, index_size), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"indices16", offsetof(vista_mesh, indices), FORM_ARRAY, &type_uint16_t, 0, IS_NULLABLE | IS_OPTIONAL, 10, length_vista_mesh_indices16},
    {"indices32", offsetof(vista_mesh, indices), FORM_ARRAY, &type_uint32_t, 0, IS_NULLABLE | IS_OPTIONAL, 10, length_vista_mesh_indices32},
    {"surface_index_count", offsetof(vista_mesh, surface_index_count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"part_count", offsetof(vista_mesh, part_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"parts", offsetof(vista_mesh, parts), FORM_ARRAY, &type_vista_part, 0, IS_OPTIONAL, 15, NULL},
    {NULL}};
static const vista_mesh initial_vista_mesh;
STRUCT(vista_mesh, KIND_VIEW)

static const member members_vista_texture[] = {
    {"width", offsetof(vista_texture, width), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"height", offsetof(vista_texture, height), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"format", offsetof(vista_texture, format), FORM_VALUE, &type_vista_texture_format, 0, IS_OPTIONAL, -1, NULL},
    {"srgb", offsetof(vista_texture, srgb), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"data", offsetof(vista_texture, data), FORM_ARRAY, &type_uint8_t, 0, IS_NULLABLE | IS_OPTIONAL, 5, NULL},
    {"data_size", offsetof(vista_texture, data_size), FORM_VALUE, &type_size_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_texture initial_vista_texture;
STRUCT(vista_texture, KIND_VIEW)

static const member members_vista_map[] = {
    {"texture", offsetof(vista_map, texture), FORM_VALUE, &type_index, 0, IS_OPTIONAL, -1, NULL},
    {"uv_set", offsetof(vista_map, uv_set), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"wrap_u", offsetof(vista_map, wrap_u), FORM_VALUE, &type_uint16_t, 0, IS_OPTIONAL, -1, NULL},
    {"wrap_v", offsetof(vista_map, wrap_v), FORM_VALUE, &type_uint16_t, 0, IS_OPTIONAL, -1, NULL},
    {"min_filter", offsetof(vista_map, min_filter), FORM_VALUE, &type_uint16_t, 0, IS_OPTIONAL, -1, NULL},
    {"mag_filter", offsetof(vista_map, mag_filter), FORM_VALUE, &type_uint16_t, 0, IS_OPTIONAL, -1, NULL},
    {"strength", offsetof(vista_map, strength), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"transform", offsetof(vista_map, transform), FORM_VALUE, &type_float, 6, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_map initial_vista_map;
STRUCT(vista_map, KIND_STRUCT)

LENGTH(length_vista_material_maps, vista_material, VISTA_MAP_COUNT)
static const member members_vista_material[] = {
    {"name", offsetof(vista_material, name), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"extras", offsetof(vista_material, extras), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"base_color", offsetof(vista_material, base_color), FORM_VALUE, &type_float, 4, IS_OPTIONAL, -1, NULL},
    {"emissive", offsetof(vista_material, emissive), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"metallic", offsetof(vista_material, metallic), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"roughness", offsetof(vista_material, roughness), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"alpha_mode", offsetof(vista_material, alpha_mode), FORM_VALUE, &type_vista_alpha_mode, 0, IS_OPTIONAL, -1, NULL},
    {"alpha_cutoff", offsetof(vista_material, alpha_cutoff), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"double_sided", offsetof(vista_material, double_sided), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"unlit", offsetof(vista_material, unlit), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"maps", offsetof(vista_material, maps), FORM_ARRAY, &type_vista_map, 0, IS_OPTIONAL, -1, length_vista_material_maps},
    {"shading", offsetof(vista_material, shading), FORM_VALUE, &type_vista_shading, 0, IS_OPTIONAL, -1, NULL},
    {"shading_value", offsetof(vista_material, shading_value), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_material initial_vista_material;
STRUCT(vista_material, KIND_STRUCT)

static const member members_vista_list[] = {
    {"count", offsetof(vista_list, count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"values", offsetof(vista_list, values), FORM_VALUE, &type_double, 7, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_list initial_vista_list;
STRUCT(vista_list, KIND_STRUCT)

static const member members_vista_rule[] = {
    {"scale", offsetof(vista_rule, scale), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"pixel_error", offsetof(vista_rule, pixel_error), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"draw_distance", offsetof(vista_rule, draw_distance), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"min_screen_size", offsetof(vista_rule, min_screen_size), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"impostor_distance", offsetof(vista_rule, impostor_distance), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"shadow_distance", offsetof(vista_rule, shadow_distance), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"max_instances", offsetof(vista_rule, max_instances), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"max_level", offsetof(vista_rule, max_level), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"screen_sizes", offsetof(vista_rule, screen_sizes), FORM_VALUE, &type_vista_list, 0, IS_OPTIONAL, -1, NULL},
    {"distances", offsetof(vista_rule, distances), FORM_VALUE, &type_vista_list, 0, IS_OPTIONAL, -1, NULL},
    {"update_distances", offsetof(vista_rule, update_distances), FORM_VALUE, &type_vista_list, 0, IS_OPTIONAL, -1, NULL},
    {"update_intervals", offsetof(vista_rule, update_intervals), FORM_VALUE, &type_vista_list, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_rule initial_vista_rule = {.size = sizeof(vista_rule)};
STRUCT(vista_rule, KIND_STRUCT)

static const member members_vista_passport[] = {
    {"name", offsetof(vista_passport, name), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"level_count", offsetof(vista_passport, level_count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"ratios", offsetof(vista_passport, ratios), FORM_VALUE, &type_float, 8, IS_OPTIONAL, -1, NULL},
    {"errors", offsetof(vista_passport, errors), FORM_VALUE, &type_float, 8, IS_OPTIONAL, -1, NULL},
    {"triangles", offsetof(vista_passport, triangles), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"impostor", offsetof(vista_passport, impostor), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"casts_no_shadow", offsetof(vista_passport, casts_no_shadow), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"rule", offsetof(vista_passport, rule), FORM_POINTER, &type_vista_rule, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_passport initial_vista_passport = {.size = sizeof(vista_passport)};
STRUCT(vista_passport, KIND_STRUCT)

static const member members_vista_group_def[] = {
    {"name", offsetof(vista_group_def, name), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"numbered", offsetof(vista_group_def, numbered), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"number", offsetof(vista_group_def, number), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"user", offsetof(vista_group_def, user), FORM_VALUE, &type_user, 0, IS_OPTIONAL, -1, NULL},
    {"position", offsetof(vista_group_def, position), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"radius", offsetof(vista_group_def, radius), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"rotation", offsetof(vista_group_def, rotation), FORM_VALUE, &type_float, 4, IS_OPTIONAL, -1, NULL},
    {"scale", offsetof(vista_group_def, scale), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"count", offsetof(vista_group_def, count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"category", offsetof(vista_group_def, category), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"kind", offsetof(vista_group_def, kind), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"tags", offsetof(vista_group_def, tags), FORM_ARRAY, &type_text, 0, IS_OPTIONAL, 12, NULL},
    {"tag_count", offsetof(vista_group_def, tag_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"model", offsetof(vista_group_def, model), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"level_count", offsetof(vista_group_def, level_count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"impostor", offsetof(vista_group_def, impostor), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_group_def initial_vista_group_def = {.size = sizeof(vista_group_def)};
STRUCT(vista_group_def, KIND_STRUCT)

static const member members_vista_group_arrays[] = {
    {"count", offsetof(vista_group_arrays, count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"positions", offsetof(vista_group_arrays, positions), FORM_ARRAY, &type_double, 3, IS_OPTIONAL, 0, NULL},
    {"radii", offsetof(vista_group_arrays, radii), FORM_ARRAY, &type_float, 0, IS_OPTIONAL, 0, NULL},
    {"numbers", offsetof(vista_group_arrays, numbers), FORM_ARRAY, &type_uint64_t, 0, IS_OPTIONAL, 0, NULL},
    {"users", offsetof(vista_group_arrays, users), FORM_ARRAY, &type_user, 0, IS_OPTIONAL, 0, NULL},
    {NULL}};
static const vista_group_arrays initial_vista_group_arrays = {.size = sizeof(vista_group_arrays)};
STRUCT(vista_group_arrays, KIND_STRUCT)

static const member members_vista_state[] = {
    {"category", offsetof(vista_state, category), FORM_VALUE, &type_text, 0, IS_NULLABLE | IS_OPTIONAL, -1, NULL},
    {"distance", offsetof(vista_state, distance), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"level", offsetof(vista_state, level), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"visible", offsetof(vista_state, visible), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"shadows", offsetof(vista_state, shadows), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"impostor", offsetof(vista_state, impostor), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"update_every", offsetof(vista_state, update_every), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"reason", offsetof(vista_state, reason), FORM_VALUE, &type_vista_reason, 0, IS_OPTIONAL, -1, NULL},
    {"name", offsetof(vista_state, name), FORM_VALUE, &type_text, 0, IS_NULLABLE | IS_OPTIONAL, -1, NULL},
    {"number", offsetof(vista_state, number), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"user", offsetof(vista_state, user), FORM_VALUE, &type_user, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_state initial_vista_state = {.size = sizeof(vista_state)};
STRUCT(vista_state, KIND_STRUCT)

static const member members_vista_state_arrays[] = {
    {"levels", offsetof(vista_state_arrays, levels), FORM_ARRAY, &type_int8_t, 0, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {"impostors", offsetof(vista_state_arrays, impostors), FORM_ARRAY, &type__Bool, 0, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {"shadows", offsetof(vista_state_arrays, shadows), FORM_ARRAY, &type__Bool, 0, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {"should_update", offsetof(vista_state_arrays, should_update), FORM_ARRAY, &type__Bool, 0, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {"update_every", offsetof(vista_state_arrays, update_every), FORM_ARRAY, &type_uint32_t, 0, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {"distances", offsetof(vista_state_arrays, distances), FORM_ARRAY, &type_float, 0, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_state_arrays initial_vista_state_arrays = {.size = sizeof(vista_state_arrays)};
STRUCT(vista_state_arrays, KIND_STRUCT)

static const member members_vista_events[] = {
    {"level_changed_count", offsetof(vista_events, level_changed_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"shown_count", offsetof(vista_events, shown_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"hidden_count", offsetof(vista_events, hidden_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"level_changed", offsetof(vista_events, level_changed), FORM_ARRAY, &type_id, 0, IS_OPTIONAL, 0, NULL},
    {"shown", offsetof(vista_events, shown), FORM_ARRAY, &type_id, 0, IS_OPTIONAL, 1, NULL},
    {"hidden", offsetof(vista_events, hidden), FORM_ARRAY, &type_id, 0, IS_OPTIONAL, 2, NULL},
    {"profile_changed", offsetof(vista_events, profile_changed), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"scale_changed", offsetof(vista_events, scale_changed), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_events initial_vista_events;
STRUCT(vista_events, KIND_STRUCT)

static const member members_vista_threshold[] = {
    {"name", offsetof(vista_threshold, name), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"metres", offsetof(vista_threshold, metres), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"passed", offsetof(vista_threshold, passed), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"key", offsetof(vista_threshold, key), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"by_height", offsetof(vista_threshold, by_height), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"held", offsetof(vista_threshold, held), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_threshold initial_vista_threshold;
STRUCT(vista_threshold, KIND_STRUCT)

static const member members_vista_rule_value[] = {
    {"key", offsetof(vista_rule_value, key), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"value", offsetof(vista_rule_value, value), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"set_by", offsetof(vista_rule_value, set_by), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_rule_value initial_vista_rule_value;
STRUCT(vista_rule_value, KIND_STRUCT)

static const member members_vista_explanation[] = {
    {"state", offsetof(vista_explanation, state), FORM_POINTER, &type_vista_state, 0, IS_OPTIONAL, -1, NULL},
    {"metric", offsetof(vista_explanation, metric), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"radius", offsetof(vista_explanation, radius), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"scale", offsetof(vista_explanation, scale), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"threshold_count", offsetof(vista_explanation, threshold_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"value_count", offsetof(vista_explanation, value_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"thresholds", offsetof(vista_explanation, thresholds), FORM_LIST, &type_vista_threshold, 0, IS_OPTIONAL, 4, NULL},
    {"values", offsetof(vista_explanation, values), FORM_LIST, &type_vista_rule_value, 0, IS_OPTIONAL, 5, NULL},
    {"text", offsetof(vista_explanation, text), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_explanation initial_vista_explanation;
STRUCT(vista_explanation, KIND_STRUCT)

static const member members_vista_budget[] = {
    {"enabled", offsetof(vista_budget, enabled), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"scale", offsetof(vista_budget, scale), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"target_ms", offsetof(vista_budget, target_ms), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"average_ms", offsetof(vista_budget, average_ms), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_budget initial_vista_budget;
STRUCT(vista_budget, KIND_STRUCT)

static const member members_vista_view_request[] = {
    {"attested", offsetof(vista_view_request, attested), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"has_rights", offsetof(vista_view_request, has_rights), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"is_2d", offsetof(vista_view_request, is_2d), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"tier", offsetof(vista_view_request, tier), FORM_VALUE, &type_vista_tier, 0, IS_OPTIONAL, -1, NULL},
    {"level_count", offsetof(vista_view_request, level_count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_view_request initial_vista_view_request = {.size = sizeof(vista_view_request)};
STRUCT(vista_view_request, KIND_STRUCT)

static const member members_vista_lod_stats[] = {
    {"objects", offsetof(vista_lod_stats, objects), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"visible", offsetof(vista_lod_stats, visible), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"culled", offsetof(vista_lod_stats, culled), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"impostors", offsetof(vista_lod_stats, impostors), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"shadow_casters", offsetof(vista_lod_stats, shadow_casters), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"levels", offsetof(vista_lod_stats, levels), FORM_VALUE, &type_uint64_t, 8, IS_OPTIONAL, -1, NULL},
    {"triangles", offsetof(vista_lod_stats, triangles), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_lod_stats initial_vista_lod_stats = {.size = sizeof(vista_lod_stats)};
STRUCT(vista_lod_stats, KIND_STRUCT)

static const member members_vista_scene_options[] = {
    {"allocator", offsetof(vista_scene_options, allocator), FORM_VALUE, &type_vista_allocator, 0, IS_OPTIONAL, -1, NULL},
    {"config", offsetof(vista_scene_options, config), FORM_VALUE, &type_vista_config, 0, IS_OPTIONAL, -1, NULL},
    {"simd", offsetof(vista_scene_options, simd), FORM_VALUE, &type_vista_simd, 0, IS_OPTIONAL, -1, NULL},
    {"confirm_uploads", offsetof(vista_scene_options, confirm_uploads), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"synchronous", offsetof(vista_scene_options, synchronous), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"allow_trace_variable", offsetof(vista_scene_options, allow_trace_variable), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"loader_threads", offsetof(vista_scene_options, loader_threads), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"cache_path", offsetof(vista_scene_options, cache_path), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"cache_bytes", offsetof(vista_scene_options, cache_bytes), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"stall_seconds", offsetof(vista_scene_options, stall_seconds), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"files", offsetof(vista_scene_options, files), FORM_VALUE, &type_vista_file_access, 0, IS_OPTIONAL | IS_KEPT, -1, NULL},
    {"http", offsetof(vista_scene_options, http), FORM_VALUE, &type_vista_http_access, 0, IS_OPTIONAL | IS_KEPT, -1, NULL},
    {NULL}};
static const vista_scene_options initial_vista_scene_options = {.size = sizeof(vista_scene_options)};
STRUCT(vista_scene_options, KIND_STRUCT)

static const member members_vista_view[] = {
    {"viewer", offsetof(vista_view, viewer), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"position", offsetof(vista_view, position), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"forward", offsetof(vista_view, forward), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"up", offsetof(vista_view, up), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"fov", offsetof(vista_view, fov), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"aspect", offsetof(vista_view, aspect), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"viewport_height", offsetof(vista_view, viewport_height), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"ortho_height", offsetof(vista_view, ortho_height), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"near_distance", offsetof(vista_view, near_distance), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"far_distance", offsetof(vista_view, far_distance), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"shift", offsetof(vista_view, shift), FORM_VALUE, &type_float, 2, IS_OPTIONAL, -1, NULL},
    {"shadow", offsetof(vista_view, shadow), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"min_pixels", offsetof(vista_view, min_pixels), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"only_tag_count", offsetof(vista_view, only_tag_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"without_tag_count", offsetof(vista_view, without_tag_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"only_tags", offsetof(vista_view, only_tags), FORM_ARRAY, &type_text, 0, IS_OPTIONAL, 13, NULL},
    {"without_tags", offsetof(vista_view, without_tags), FORM_ARRAY, &type_text, 0, IS_OPTIONAL, 14, NULL},
    {"clusters", offsetof(vista_view, clusters), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_view initial_vista_view = {.size = sizeof(vista_view)};
STRUCT(vista_view, KIND_STRUCT)

static const member members_vista_tile_key[] = {
    {"level", offsetof(vista_tile_key, level), FORM_VALUE, &type_int32_t, 0, IS_OPTIONAL, -1, NULL},
    {"x", offsetof(vista_tile_key, x), FORM_VALUE, &type_int32_t, 0, IS_OPTIONAL, -1, NULL},
    {"z", offsetof(vista_tile_key, z), FORM_VALUE, &type_int32_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_tile_key initial_vista_tile_key;
STRUCT(vista_tile_key, KIND_STRUCT)

static const member members_vista_node[] = {
    {"user", offsetof(vista_node, user), FORM_VALUE, &type_user, 0, IS_OPTIONAL, -1, NULL},
    {"index", offsetof(vista_node, index), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"kind", offsetof(vista_node, kind), FORM_VALUE, &type_vista_node_kind, 0, IS_OPTIONAL, -1, NULL},
    {"mesh", offsetof(vista_node, mesh), FORM_POINTER, &type_vista_mesh, 0, IS_NULLABLE | IS_OPTIONAL, -1, NULL},
    {"texture", offsetof(vista_node, texture), FORM_POINTER, &type_vista_texture, 0, IS_NULLABLE | IS_OPTIONAL, -1, NULL},
    {"data", offsetof(vista_node, data), FORM_ARRAY, &type_byte, 0, IS_NULLABLE | IS_OPTIONAL, 6, NULL},
    {"data_size", offsetof(vista_node, data_size), FORM_VALUE, &type_size_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"layer", offsetof(vista_node, layer), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"tile", offsetof(vista_node, tile), FORM_VALUE, &type_vista_tile_key, 0, IS_OPTIONAL, -1, NULL},
    {"origin", offsetof(vista_node, origin), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"rotation", offsetof(vista_node, rotation), FORM_VALUE, &type_double, 4, IS_OPTIONAL, -1, NULL},
    {"source", offsetof(vista_node, source), FORM_VALUE, &type_index, 0, IS_OPTIONAL, -1, NULL},
    {"level", offsetof(vista_node, level), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"hash", offsetof(vista_node, hash), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"bytes", offsetof(vista_node, bytes), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"requested_by", offsetof(vista_node, requested_by), FORM_VALUE, &type_vista_cause, 0, IS_OPTIONAL, -1, NULL},
    {"kept_because", offsetof(vista_node, kept_because), FORM_VALUE, &type_vista_cause, 0, IS_OPTIONAL, -1, NULL},
    {"dropped_because", offsetof(vista_node, dropped_because), FORM_VALUE, &type_vista_cause, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_node initial_vista_node;
STRUCT(vista_node, KIND_VIEW)

static const member members_vista_slot_range[] = {
    {"first", offsetof(vista_slot_range, first), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"count", offsetof(vista_slot_range, count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"slots", offsetof(vista_slot_range, slots), FORM_ARRAY, &type_vista_slot, 0, IS_OPTIONAL, 1, NULL},
    {NULL}};
static const vista_slot_range initial_vista_slot_range;
STRUCT(vista_slot_range, KIND_STRUCT)

static const member members_vista_frame[] = {
    {"loaded_count", offsetof(vista_frame, loaded_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"unloaded_count", offsetof(vista_frame, unloaded_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"slot_range_count", offsetof(vista_frame, slot_range_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"failure_count", offsetof(vista_frame, failure_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"loaded", offsetof(vista_frame, loaded), FORM_LIST, &type_vista_node, 0, IS_OPTIONAL, 0, NULL},
    {"unloaded", offsetof(vista_frame, unloaded), FORM_LIST, &type_vista_node, 0, IS_OPTIONAL, 1, NULL},
    {"slot_ranges", offsetof(vista_frame, slot_ranges), FORM_LIST, &type_vista_slot_range, 0, IS_OPTIONAL, 2, NULL},
    {"failures", offsetof(vista_frame, failures), FORM_ARRAY, &type_text, 0, IS_OPTIONAL, 3, NULL},
    {"slot_capacity", offsetof(vista_frame, slot_capacity), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"world_changed", offsetof(vista_frame, world_changed), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_frame initial_vista_frame;
STRUCT(vista_frame, KIND_VIEW)

static const member members_vista_cost_model[] = {
    {"base", offsetof(vista_cost_model, base), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"per_batch", offsetof(vista_cost_model, per_batch), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"per_instance", offsetof(vista_cost_model, per_instance), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"per_triangle", offsetof(vista_cost_model, per_triangle), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"per_pixel", offsetof(vista_cost_model, per_pixel), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_cost_model initial_vista_cost_model = {.size = sizeof(vista_cost_model)};
STRUCT(vista_cost_model, KIND_STRUCT)

static const member members_vista_plan[] = {
    {"model", offsetof(vista_plan, model), FORM_POINTER, &type_vista_cost_model, 0, IS_OPTIONAL, -1, NULL},
    {"predicted", offsetof(vista_plan, predicted), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"price", offsetof(vista_plan, price), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"fits", offsetof(vista_plan, fits), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"items", offsetof(vista_plan, items), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"reduced_items", offsetof(vista_plan, reduced_items), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"ground_error_scale", offsetof(vista_plan, ground_error_scale), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_plan initial_vista_plan;
STRUCT(vista_plan, KIND_STRUCT)

static const member members_vista_slot[] = {
    {"offset", offsetof(vista_slot, offset), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"scale", offsetof(vista_slot, scale), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"rotation", offsetof(vista_slot, rotation), FORM_VALUE, &type_int16_t, 4, IS_OPTIONAL, -1, NULL},
    {"cell", offsetof(vista_slot, cell), FORM_VALUE, &type_int16_t, 3, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_slot initial_vista_slot;
STRUCT(vista_slot, KIND_ROW)

static const member members_vista_tile_draw[] = {
    {"node", offsetof(vista_tile_draw, node), FORM_POINTER, &type_vista_node, 0, IS_OPTIONAL, -1, NULL},
    {"position", offsetof(vista_tile_draw, position), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"weight", offsetof(vista_tile_draw, weight), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"ground", offsetof(vista_tile_draw, ground), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"part_count", offsetof(vista_tile_draw, part_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"parts", offsetof(vista_tile_draw, parts), FORM_ARRAY, &type_vista_part, 0, IS_OPTIONAL, 4, NULL},
    {"raster_count", offsetof(vista_tile_draw, raster_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"rasters", offsetof(vista_tile_draw, rasters), FORM_LIST, &type_vista_node, 0, IS_OPTIONAL, 6, NULL},
    {NULL}};
static const vista_tile_draw initial_vista_tile_draw;
STRUCT(vista_tile_draw, KIND_VIEW)

static const member members_vista_batch[] = {
    {"node", offsetof(vista_batch, node), FORM_POINTER, &type_vista_node, 0, IS_OPTIONAL, -1, NULL},
    {"mirrored", offsetof(vista_batch, mirrored), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"count", offsetof(vista_batch, count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"slots", offsetof(vista_batch, slots), FORM_ARRAY, &type_uint32_t, 0, IS_OPTIONAL, 2, NULL},
    {"weights", offsetof(vista_batch, weights), FORM_ARRAY, &type_float, 0, IS_NULLABLE | IS_OPTIONAL, 2, NULL},
    {"key", offsetof(vista_batch, key), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"changed", offsetof(vista_batch, changed), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_batch initial_vista_batch;
STRUCT(vista_batch, KIND_VIEW)

LENGTH(length_vista_draw_list_occluded_tiles, vista_draw_list, p->tiles_removed[VISTA_CULL_OCCLUSION])
static const member members_vista_draw_list[] = {
    {"origin", offsetof(vista_draw_list, origin), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"origin_cell", offsetof(vista_draw_list, origin_cell), FORM_VALUE, &type_int16_t, 3, IS_OPTIONAL, -1, NULL},
    {"tile_count", offsetof(vista_draw_list, tile_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"batch_count", offsetof(vista_draw_list, batch_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"tiles", offsetof(vista_draw_list, tiles), FORM_LIST, &type_vista_tile_draw, 0, IS_OPTIONAL, 2, NULL},
    {"batches", offsetof(vista_draw_list, batches), FORM_LIST, &type_vista_batch, 0, IS_OPTIONAL, 3, NULL},
    {"triangle_count", offsetof(vista_draw_list, triangle_count), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"instance_count", offsetof(vista_draw_list, instance_count), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"coarse", offsetof(vista_draw_list, coarse), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"tiles_removed", offsetof(vista_draw_list, tiles_removed), FORM_VALUE, &type_uint32_t, 8, IS_OPTIONAL, -1, NULL},
    {"instances_removed", offsetof(vista_draw_list, instances_removed), FORM_VALUE, &type_uint64_t, 8, IS_OPTIONAL, -1, NULL},
    {"occluded_tiles", offsetof(vista_draw_list, occluded_tiles), FORM_LIST, &type_vista_tile_draw, 0, IS_OPTIONAL, -1, length_vista_draw_list_occluded_tiles},
    {NULL}};
static const vista_draw_list initial_vista_draw_list;
STRUCT(vista_draw_list, KIND_VIEW)

static const member members_vista_cluster_record[] = {
    {"offset", offsetof(vista_cluster_record, offset), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"radius", offsetof(vista_cluster_record, radius), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"cell", offsetof(vista_cluster_record, cell), FORM_VALUE, &type_int16_t, 3, IS_OPTIONAL, -1, NULL},
    {"count", offsetof(vista_cluster_record, count), FORM_VALUE, &type_uint16_t, 0, IS_OPTIONAL, -1, NULL},
    {"first_slot", offsetof(vista_cluster_record, first_slot), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"model", offsetof(vista_cluster_record, model), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"hidden", offsetof(vista_cluster_record, hidden), FORM_VALUE, &type_uint32_t, 2, IS_OPTIONAL, -1, NULL},
    {"max_radius", offsetof(vista_cluster_record, max_radius), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"mirrored", offsetof(vista_cluster_record, mirrored), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_cluster_record initial_vista_cluster_record;
STRUCT(vista_cluster_record, KIND_ROW)

static const member members_vista_cluster_change[] = {
    {"first", offsetof(vista_cluster_change, first), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"count", offsetof(vista_cluster_change, count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"records", offsetof(vista_cluster_change, records), FORM_ARRAY, &type_vista_cluster_record, 0, IS_OPTIONAL, 1, NULL},
    {NULL}};
static const vista_cluster_change initial_vista_cluster_change;
STRUCT(vista_cluster_change, KIND_STRUCT)

static const member members_vista_cluster_frame[] = {
    {"capacity", offsetof(vista_cluster_frame, capacity), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"change_count", offsetof(vista_cluster_frame, change_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"changes", offsetof(vista_cluster_frame, changes), FORM_LIST, &type_vista_cluster_change, 0, IS_OPTIONAL, 1, NULL},
    {NULL}};
static const vista_cluster_frame initial_vista_cluster_frame;
STRUCT(vista_cluster_frame, KIND_VIEW)

static const member members_vista_cluster_range[] = {
    {"first", offsetof(vista_cluster_range, first), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"end", offsetof(vista_cluster_range, end), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"weight", offsetof(vista_cluster_range, weight), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"flags", offsetof(vista_cluster_range, flags), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_cluster_range initial_vista_cluster_range;
STRUCT(vista_cluster_range, KIND_ROW)

static const member members_vista_cluster_model[] = {
    {"center", offsetof(vista_cluster_model, center), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"radius", offsetof(vista_cluster_model, radius), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"thresholds", offsetof(vista_cluster_model, thresholds), FORM_VALUE, &type_float, 11, IS_OPTIONAL, -1, NULL},
    {"by_radius", offsetof(vista_cluster_model, by_radius), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"by_height", offsetof(vista_cluster_model, by_height), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"substitutes", offsetof(vista_cluster_model, substitutes), FORM_VALUE, &type_uint32_t, 9, IS_OPTIONAL, -1, NULL},
    {"draws", offsetof(vista_cluster_model, draws), FORM_VALUE, &type_uint32_t, 9, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_cluster_model initial_vista_cluster_model;
STRUCT(vista_cluster_model, KIND_ROW)

static const member members_vista_cluster_view[] = {
    {"planes", offsetof(vista_cluster_view, planes), FORM_VALUE, &type_float, 24, IS_OPTIONAL, -1, NULL},
    {"viewer", offsetof(vista_cluster_view, viewer), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"hysteresis", offsetof(vista_cluster_view, hysteresis), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"eye", offsetof(vista_cluster_view, eye), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"smallest", offsetof(vista_cluster_view, smallest), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"origin_cell", offsetof(vista_cluster_view, origin_cell), FORM_VALUE, &type_int32_t, 3, IS_OPTIONAL, -1, NULL},
    {"smallest_per_metre", offsetof(vista_cluster_view, smallest_per_metre), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"half_height", offsetof(vista_cluster_view, half_height), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"thinning", offsetof(vista_cluster_view, thinning), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"flags", offsetof(vista_cluster_view, flags), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"fade_ticks", offsetof(vista_cluster_view, fade_ticks), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"range_count", offsetof(vista_cluster_view, range_count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"draw_count", offsetof(vista_cluster_view, draw_count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"decided_count", offsetof(vista_cluster_view, decided_count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"in_view_count", offsetof(vista_cluster_view, in_view_count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_cluster_view initial_vista_cluster_view;
STRUCT(vista_cluster_view, KIND_STRUCT)

static const member members_vista_indirect_draw[] = {
    {"index_count", offsetof(vista_indirect_draw, index_count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"instance_count", offsetof(vista_indirect_draw, instance_count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"first_index", offsetof(vista_indirect_draw, first_index), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"base_vertex", offsetof(vista_indirect_draw, base_vertex), FORM_VALUE, &type_int32_t, 0, IS_OPTIONAL, -1, NULL},
    {"first_instance", offsetof(vista_indirect_draw, first_instance), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"part_count", offsetof(vista_indirect_draw, part_count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"scratch", offsetof(vista_indirect_draw, scratch), FORM_VALUE, &type_uint32_t, 2, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_indirect_draw initial_vista_indirect_draw;
STRUCT(vista_indirect_draw, KIND_ROW)

static const member members_vista_drawn_instance[] = {
    {"slot", offsetof(vista_drawn_instance, slot), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"weight", offsetof(vista_drawn_instance, weight), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_drawn_instance initial_vista_drawn_instance;
STRUCT(vista_drawn_instance, KIND_STRUCT)

static const member members_vista_cluster_batch[] = {
    {"node", offsetof(vista_cluster_batch, node), FORM_POINTER, &type_vista_node, 0, IS_OPTIONAL, -1, NULL},
    {"mirrored", offsetof(vista_cluster_batch, mirrored), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"first_draw", offsetof(vista_cluster_batch, first_draw), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_cluster_batch initial_vista_cluster_batch;
STRUCT(vista_cluster_batch, KIND_VIEW)

LENGTH(length_vista_cluster_list_ranges, vista_cluster_list, p->view->range_count)
LENGTH(length_vista_cluster_list_draws, vista_cluster_list, p->view->draw_count)
static const member members_vista_cluster_list[] = {
    {"view", offsetof(vista_cluster_list, view), FORM_POINTER, &type_vista_cluster_view, 0, IS_OPTIONAL, -1, NULL},
    {"ranges", offsetof(vista_cluster_list, ranges), FORM_ARRAY, &type_vista_cluster_range, 0, IS_OPTIONAL, -1, length_vista_cluster_list_ranges},
    {"models", offsetof(vista_cluster_list, models), FORM_ARRAY, &type_vista_cluster_model, 0, IS_OPTIONAL, 5, NULL},
    {"draws", offsetof(vista_cluster_list, draws), FORM_ARRAY, &type_vista_indirect_draw, 0, IS_OPTIONAL, -1, length_vista_cluster_list_draws},
    {"batches", offsetof(vista_cluster_list, batches), FORM_LIST, &type_vista_cluster_batch, 0, IS_OPTIONAL, 6, NULL},
    {"model_count", offsetof(vista_cluster_list, model_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"batch_count", offsetof(vista_cluster_list, batch_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"viewer", offsetof(vista_cluster_list, viewer), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"work_groups", offsetof(vista_cluster_list, work_groups), FORM_VALUE, &type_uint32_t, 4, IS_OPTIONAL, -1, NULL},
    {"max_instances", offsetof(vista_cluster_list, max_instances), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"coarse", offsetof(vista_cluster_list, coarse), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_cluster_list initial_vista_cluster_list;
STRUCT(vista_cluster_list, KIND_VIEW)

static const member members_vista_hit[] = {
    {"kind", offsetof(vista_hit, kind), FORM_VALUE, &type_vista_hit_kind, 0, IS_OPTIONAL, -1, NULL},
    {"position", offsetof(vista_hit, position), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"normal", offsetof(vista_hit, normal), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"distance", offsetof(vista_hit, distance), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"id", offsetof(vista_hit, id), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"error", offsetof(vista_hit, error), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"exact", offsetof(vista_hit, exact), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"refusal", offsetof(vista_hit, refusal), FORM_VALUE, &type_text, 0, IS_NULLABLE | IS_OPTIONAL, -1, NULL},
    {"material", offsetof(vista_hit, material), FORM_VALUE, &type_index, 0, IS_OPTIONAL, -1, NULL},
    {"model", offsetof(vista_hit, model), FORM_VALUE, &type_index, 0, IS_OPTIONAL, -1, NULL},
    {"group", offsetof(vista_hit, group), FORM_VALUE, &type_id, 0, IS_OPTIONAL, -1, NULL},
    {"depth", offsetof(vista_hit, depth), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_hit initial_vista_hit = {.size = sizeof(vista_hit)};
STRUCT(vista_hit, KIND_STRUCT)

static const member members_vista_filter[] = {
    {"only_tag_count", offsetof(vista_filter, only_tag_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"without_tag_count", offsetof(vista_filter, without_tag_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"only_tags", offsetof(vista_filter, only_tags), FORM_ARRAY, &type_text, 0, IS_OPTIONAL, 0, NULL},
    {"without_tags", offsetof(vista_filter, without_tags), FORM_ARRAY, &type_text, 0, IS_OPTIONAL, 1, NULL},
    {"skip_id", offsetof(vista_filter, skip_id), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"skip_group", offsetof(vista_filter, skip_group), FORM_VALUE, &type_id, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_filter initial_vista_filter = {.size = sizeof(vista_filter)};
STRUCT(vista_filter, KIND_STRUCT)

static const member members_vista_ray[] = {
    {"origin", offsetof(vista_ray, origin), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"direction", offsetof(vista_ray, direction), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"max_distance", offsetof(vista_ray, max_distance), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"ground_only", offsetof(vista_ray, ground_only), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"filter", offsetof(vista_ray, filter), FORM_POINTER, &type_vista_filter, 0, IS_OPTIONAL, -1, NULL},
    {"drawn", offsetof(vista_ray, drawn), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_ray initial_vista_ray = {.size = sizeof(vista_ray)};
STRUCT(vista_ray, KIND_STRUCT)

static const member members_vista_instance[] = {
    {"model", offsetof(vista_instance, model), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"set", offsetof(vista_instance, set), FORM_VALUE, &type_index, 0, IS_OPTIONAL, -1, NULL},
    {"id", offsetof(vista_instance, id), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"position", offsetof(vista_instance, position), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"rotation", offsetof(vista_instance, rotation), FORM_VALUE, &type_float, 4, IS_OPTIONAL, -1, NULL},
    {"scale", offsetof(vista_instance, scale), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"slot", offsetof(vista_instance, slot), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_instance initial_vista_instance = {.size = sizeof(vista_instance)};
STRUCT(vista_instance, KIND_ROW)

static const member members_vista_sweep[] = {
    {"origin", offsetof(vista_sweep, origin), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"direction", offsetof(vista_sweep, direction), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"max_distance", offsetof(vista_sweep, max_distance), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"radius", offsetof(vista_sweep, radius), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"half_axis", offsetof(vista_sweep, half_axis), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"filter", offsetof(vista_sweep, filter), FORM_POINTER, &type_vista_filter, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_sweep initial_vista_sweep = {.size = sizeof(vista_sweep)};
STRUCT(vista_sweep, KIND_STRUCT)

static const member members_vista_hit_arrays[] = {
    {"kinds", offsetof(vista_hit_arrays, kinds), FORM_ARRAY, &type_uint8_t, 0, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {"positions", offsetof(vista_hit_arrays, positions), FORM_ARRAY, &type_double, 3, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {"heights", offsetof(vista_hit_arrays, heights), FORM_ARRAY, &type_double, 0, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {"normals", offsetof(vista_hit_arrays, normals), FORM_ARRAY, &type_float, 3, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {"distances", offsetof(vista_hit_arrays, distances), FORM_ARRAY, &type_double, 0, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {"ids", offsetof(vista_hit_arrays, ids), FORM_ARRAY, &type_uint64_t, 0, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {"errors", offsetof(vista_hit_arrays, errors), FORM_ARRAY, &type_float, 0, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {"exact", offsetof(vista_hit_arrays, exact), FORM_ARRAY, &type__Bool, 0, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {"materials", offsetof(vista_hit_arrays, materials), FORM_ARRAY, &type_uint32_t, 0, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {"models", offsetof(vista_hit_arrays, models), FORM_ARRAY, &type_uint32_t, 0, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {"groups", offsetof(vista_hit_arrays, groups), FORM_ARRAY, &type_id, 0, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {"depths", offsetof(vista_hit_arrays, depths), FORM_ARRAY, &type_float, 0, IS_WRITABLE | IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_hit_arrays initial_vista_hit_arrays = {.size = sizeof(vista_hit_arrays)};
STRUCT(vista_hit_arrays, KIND_STRUCT)

static const member members_vista_cast_arrays[] = {
    {"count", offsetof(vista_cast_arrays, count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"origins", offsetof(vista_cast_arrays, origins), FORM_ARRAY, &type_double, 3, IS_OPTIONAL | IS_BORROWED, 0, NULL},
    {"directions", offsetof(vista_cast_arrays, directions), FORM_ARRAY, &type_double, 3, IS_OPTIONAL | IS_BORROWED, 0, NULL},
    {"max_distances", offsetof(vista_cast_arrays, max_distances), FORM_ARRAY, &type_double, 0, IS_OPTIONAL | IS_BORROWED, 0, NULL},
    {NULL}};
static const vista_cast_arrays initial_vista_cast_arrays = {.size = sizeof(vista_cast_arrays)};
STRUCT(vista_cast_arrays, KIND_STRUCT)

static const member members_vista_collider[] = {
    {"shape", offsetof(vista_collider, shape), FORM_VALUE, &type_vista_collider_shape, 0, IS_OPTIONAL, -1, NULL},
    {"error", offsetof(vista_collider, error), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"low", offsetof(vista_collider, low), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"high", offsetof(vista_collider, high), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"radius", offsetof(vista_collider, radius), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"material", offsetof(vista_collider, material), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"vertex_count", offsetof(vista_collider, vertex_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"index_count", offsetof(vista_collider, index_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"part_count", offsetof(vista_collider, part_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"vertices", offsetof(vista_collider, vertices), FORM_ARRAY, &type_float, 3, IS_OPTIONAL, 6, NULL},
    {"indices", offsetof(vista_collider, indices), FORM_ARRAY, &type_uint32_t, 0, IS_OPTIONAL, 7, NULL},
    {"parts", offsetof(vista_collider, parts), FORM_ARRAY, &type_vista_part, 0, IS_OPTIONAL, 8, NULL},
    {NULL}};
static const vista_collider initial_vista_collider = {.size = sizeof(vista_collider)};
STRUCT(vista_collider, KIND_STRUCT)

static const member members_vista_line_vertex[] = {
    {"position", offsetof(vista_line_vertex, position), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"color", offsetof(vista_line_vertex, color), FORM_VALUE, &type_uint8_t, 4, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_line_vertex initial_vista_line_vertex;
STRUCT(vista_line_vertex, KIND_ROW)

static const member members_vista_zone[] = {
    {"name", offsetof(vista_zone, name), FORM_VALUE, &type_text, 0, IS_NULLABLE | IS_OPTIONAL | IS_KEPT, -1, NULL},
    {"start", offsetof(vista_zone, start), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"batch", offsetof(vista_zone, batch), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_zone initial_vista_zone;
STRUCT(vista_zone, KIND_STRUCT)

static const member members_vista_instance_def[] = {
    {"model", offsetof(vista_instance_def, model), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"position", offsetof(vista_instance_def, position), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"rotation", offsetof(vista_instance_def, rotation), FORM_VALUE, &type_float, 4, IS_OPTIONAL, -1, NULL},
    {"scale", offsetof(vista_instance_def, scale), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"id", offsetof(vista_instance_def, id), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"set", offsetof(vista_instance_def, set), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_instance_def initial_vista_instance_def = {.size = sizeof(vista_instance_def)};
STRUCT(vista_instance_def, KIND_STRUCT)

static const member members_vista_stale_edit[] = {
    {"kind", offsetof(vista_stale_edit, kind), FORM_VALUE, &type_vista_edit_kind, 0, IS_OPTIONAL, -1, NULL},
    {"id", offsetof(vista_stale_edit, id), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"position", offsetof(vista_stale_edit, position), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"reason", offsetof(vista_stale_edit, reason), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_stale_edit initial_vista_stale_edit;
STRUCT(vista_stale_edit, KIND_STRUCT)

static const member members_vista_edit_stats[] = {
    {"additions", offsetof(vista_edit_stats, additions), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"removals", offsetof(vista_edit_stats, removals), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"strokes", offsetof(vista_edit_stats, strokes), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"unsaved", offsetof(vista_edit_stats, unsaved), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"bytes", offsetof(vista_edit_stats, bytes), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_edit_stats initial_vista_edit_stats = {.size = sizeof(vista_edit_stats)};
STRUCT(vista_edit_stats, KIND_STRUCT)

LENGTH(length_vista_ground_palette_uniforms, vista_ground_palette, p->layer_count)
static const member members_vista_ground_palette[] = {
    {"layer_count", offsetof(vista_ground_palette, layer_count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"first_material", offsetof(vista_ground_palette, first_material), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"albedos", offsetof(vista_ground_palette, albedos), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"surfaces", offsetof(vista_ground_palette, surfaces), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"weights", offsetof(vista_ground_palette, weights), FORM_VALUE, &type_index, 0, IS_OPTIONAL, -1, NULL},
    {"uniforms", offsetof(vista_ground_palette, uniforms), FORM_ARRAY, &type_float, 4, IS_OPTIONAL, -1, length_vista_ground_palette_uniforms},
    {"bucket_size", offsetof(vista_ground_palette, bucket_size), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_ground_palette initial_vista_ground_palette;
STRUCT(vista_ground_palette, KIND_STRUCT)

static const member members_vista_ground_frame[] = {
    {"place", offsetof(vista_ground_frame, place), FORM_VALUE, &type_float, 16, IS_OPTIONAL, -1, NULL},
    {"in_tile", offsetof(vista_ground_frame, in_tile), FORM_VALUE, &type_float, 4, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_ground_frame initial_vista_ground_frame = {.size = sizeof(vista_ground_frame)};
STRUCT(vista_ground_frame, KIND_STRUCT)

static const member members_vista_water[] = {
    {"level", offsetof(vista_water, level), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"depth", offsetof(vista_water, depth), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"material", offsetof(vista_water, material), FORM_VALUE, &type_index, 0, IS_OPTIONAL, -1, NULL},
    {"exact", offsetof(vista_water, exact), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_water initial_vista_water = {.size = sizeof(vista_water)};
STRUCT(vista_water, KIND_STRUCT)

static const member members_vista_lease_def[] = {
    {"center", offsetof(vista_lease_def, center), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"radius", offsetof(vista_lease_def, radius), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"max_error", offsetof(vista_lease_def, max_error), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"seconds", offsetof(vista_lease_def, seconds), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"priority", offsetof(vista_lease_def, priority), FORM_VALUE, &type_int32_t, 0, IS_OPTIONAL, -1, NULL},
    {"layers", offsetof(vista_lease_def, layers), FORM_ARRAY, &type_text, 0, IS_OPTIONAL, 6, NULL},
    {"layer_count", offsetof(vista_lease_def, layer_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"only_tags", offsetof(vista_lease_def, only_tags), FORM_ARRAY, &type_text, 0, IS_OPTIONAL, 9, NULL},
    {"without_tags", offsetof(vista_lease_def, without_tags), FORM_ARRAY, &type_text, 0, IS_OPTIONAL, 10, NULL},
    {"only_tag_count", offsetof(vista_lease_def, only_tag_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"without_tag_count", offsetof(vista_lease_def, without_tag_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_lease_def initial_vista_lease_def = {.size = sizeof(vista_lease_def)};
STRUCT(vista_lease_def, KIND_STRUCT)

static const member members_vista_lease_state[] = {
    {"phase", offsetof(vista_lease_state, phase), FORM_VALUE, &type_vista_lease_phase, 0, IS_OPTIONAL, -1, NULL},
    {"progress", offsetof(vista_lease_state, progress), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"reason", offsetof(vista_lease_state, reason), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"node_count", offsetof(vista_lease_state, node_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"entered_node_count", offsetof(vista_lease_state, entered_node_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"left_node_count", offsetof(vista_lease_state, left_node_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"nodes", offsetof(vista_lease_state, nodes), FORM_LIST, &type_vista_node, 0, IS_OPTIONAL, 3, NULL},
    {"entered_nodes", offsetof(vista_lease_state, entered_nodes), FORM_LIST, &type_vista_node, 0, IS_OPTIONAL, 4, NULL},
    {"left_nodes", offsetof(vista_lease_state, left_nodes), FORM_LIST, &type_vista_node, 0, IS_OPTIONAL, 5, NULL},
    {"entered_count", offsetof(vista_lease_state, entered_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"left_count", offsetof(vista_lease_state, left_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"entered", offsetof(vista_lease_state, entered), FORM_LIST, &type_vista_instance, 0, IS_OPTIONAL, 9, NULL},
    {"left", offsetof(vista_lease_state, left), FORM_ARRAY, &type_uint64_t, 0, IS_OPTIONAL, 10, NULL},
    {NULL}};
static const vista_lease_state initial_vista_lease_state;
STRUCT(vista_lease_state, KIND_STRUCT)

static const member members_vista_world_def[] = {
    {"manifest", offsetof(vista_world_def, manifest), FORM_ARRAY, &type_byte, 0, IS_OPTIONAL, 1, NULL},
    {"manifest_size", offsetof(vista_world_def, manifest_size), FORM_VALUE, &type_size_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"content_hash", offsetof(vista_world_def, content_hash), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"config", offsetof(vista_world_def, config), FORM_VALUE, &type_vista_config, 0, IS_OPTIONAL, -1, NULL},
    {"source", offsetof(vista_world_def, source), FORM_VALUE, &type_vista_source, 0, IS_OPTIONAL | IS_KEPT, -1, NULL},
    {NULL}};
static const vista_world_def initial_vista_world_def = {.size = sizeof(vista_world_def)};
STRUCT(vista_world_def, KIND_STRUCT)

static const member members_vista_mount_def[] = {
    {"priority", offsetof(vista_mount_def, priority), FORM_VALUE, &type_int32_t, 0, IS_OPTIONAL, -1, NULL},
    {"has_offset", offsetof(vista_mount_def, has_offset), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"offset", offsetof(vista_mount_def, offset), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"name", offsetof(vista_mount_def, name), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"hidden_id_count", offsetof(vista_mount_def, hidden_id_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"hidden_set_count", offsetof(vista_mount_def, hidden_set_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"hidden_ids", offsetof(vista_mount_def, hidden_ids), FORM_ARRAY, &type_uint64_t, 0, IS_OPTIONAL, 4, NULL},
    {"hidden_sets", offsetof(vista_mount_def, hidden_sets), FORM_ARRAY, &type_text, 0, IS_OPTIONAL, 5, NULL},
    {"replaces", offsetof(vista_mount_def, replaces), FORM_VALUE, &type_id, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_mount_def initial_vista_mount_def = {.size = sizeof(vista_mount_def)};
STRUCT(vista_mount_def, KIND_STRUCT)

static const member members_vista_index_range[] = {
    {"first", offsetof(vista_index_range, first), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"count", offsetof(vista_index_range, count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_index_range initial_vista_index_range;
STRUCT(vista_index_range, KIND_STRUCT)

static const member members_vista_mount_state[] = {
    {"phase", offsetof(vista_mount_state, phase), FORM_VALUE, &type_vista_mount_phase, 0, IS_OPTIONAL, -1, NULL},
    {"failing", offsetof(vista_mount_state, failing), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"name", offsetof(vista_mount_state, name), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"credits", offsetof(vista_mount_state, credits), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"content_hash", offsetof(vista_mount_state, content_hash), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"priority", offsetof(vista_mount_state, priority), FORM_VALUE, &type_int32_t, 0, IS_OPTIONAL, -1, NULL},
    {"rank", offsetof(vista_mount_state, rank), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"offset", offsetof(vista_mount_state, offset), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"id_mask", offsetof(vista_mount_state, id_mask), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"bounds", offsetof(vista_mount_state, bounds), FORM_VALUE, &type_vista_box, 0, IS_OPTIONAL, -1, NULL},
    {"has_ground", offsetof(vista_mount_state, has_ground), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"ground", offsetof(vista_mount_state, ground), FORM_VALUE, &type_vista_box, 0, IS_OPTIONAL, -1, NULL},
    {"layers", offsetof(vista_mount_state, layers), FORM_VALUE, &type_vista_index_range, 0, IS_OPTIONAL, -1, NULL},
    {"models", offsetof(vista_mount_state, models), FORM_VALUE, &type_vista_index_range, 0, IS_OPTIONAL, -1, NULL},
    {"materials", offsetof(vista_mount_state, materials), FORM_VALUE, &type_vista_index_range, 0, IS_OPTIONAL, -1, NULL},
    {"textures", offsetof(vista_mount_state, textures), FORM_VALUE, &type_vista_index_range, 0, IS_OPTIONAL, -1, NULL},
    {"sets", offsetof(vista_mount_state, sets), FORM_VALUE, &type_vista_index_range, 0, IS_OPTIONAL, -1, NULL},
    {"rasters", offsetof(vista_mount_state, rasters), FORM_VALUE, &type_vista_index_range, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_mount_state initial_vista_mount_state = {.size = sizeof(vista_mount_state)};
STRUCT(vista_mount_state, KIND_STRUCT)

static const member members_vista_nav_options[] = {
    {"radius", offsetof(vista_nav_options, radius), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"height", offsetof(vista_nav_options, height), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"step", offsetof(vista_nav_options, step), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"slope", offsetof(vista_nav_options, slope), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"cell_size", offsetof(vista_nav_options, cell_size), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"sea_level", offsetof(vista_nav_options, sea_level), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"has_sea", offsetof(vista_nav_options, has_sea), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"ignore_layer", offsetof(vista_nav_options, ignore_layer), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"range", offsetof(vista_nav_options, range), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"steps_per_update", offsetof(vista_nav_options, steps_per_update), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"max_tiles", offsetof(vista_nav_options, max_tiles), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"max_bytes", offsetof(vista_nav_options, max_bytes), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_nav_options initial_vista_nav_options = {.size = sizeof(vista_nav_options)};
STRUCT(vista_nav_options, KIND_STRUCT)

static const member members_vista_route_result[] = {
    {"route", offsetof(vista_route_result, route), FORM_VALUE, &type_id, 0, IS_OPTIONAL, -1, NULL},
    {"outcome", offsetof(vista_route_result, outcome), FORM_VALUE, &type_vista_route_outcome, 0, IS_OPTIONAL, -1, NULL},
    {"reason", offsetof(vista_route_result, reason), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"length", offsetof(vista_route_result, length), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"point_count", offsetof(vista_route_result, point_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"points", offsetof(vista_route_result, points), FORM_ARRAY, &type_double, 3, IS_OPTIONAL, 4, NULL},
    {"cell_size", offsetof(vista_route_result, cell_size), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"is_baked", offsetof(vista_route_result, is_baked), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_route_result initial_vista_route_result;
STRUCT(vista_route_result, KIND_STRUCT)

static const member members_vista_route_cost[] = {
    {"material", offsetof(vista_route_cost, material), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"cost", offsetof(vista_route_cost, cost), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_route_cost initial_vista_route_cost;
STRUCT(vista_route_cost, KIND_STRUCT)

static const member members_vista_route_def[] = {
    {"from_", offsetof(vista_route_def, from), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"to", offsetof(vista_route_def, to), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"reach", offsetof(vista_route_def, reach), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"user", offsetof(vista_route_def, user), FORM_VALUE, &type_inbox, 0, IS_OPTIONAL | IS_KEPT, -1, NULL},
    {"priority", offsetof(vista_route_def, priority), FORM_VALUE, &type_int32_t, 0, IS_OPTIONAL, -1, NULL},
    {"cost_count", offsetof(vista_route_def, cost_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"costs", offsetof(vista_route_def, costs), FORM_ARRAY, &type_vista_route_cost, 0, IS_OPTIONAL, 5, NULL},
    {"radius", offsetof(vista_route_def, radius), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"height", offsetof(vista_route_def, height), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"step", offsetof(vista_route_def, step), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"slope", offsetof(vista_route_def, slope), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_route_def initial_vista_route_def = {.size = sizeof(vista_route_def), .done = hook_vista_route_callback};
STRUCT(vista_route_def, KIND_STRUCT)

static const member members_vista_nav_stats[] = {
    {"routes", offsetof(vista_nav_stats, routes), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"steps", offsetof(vista_nav_stats, steps), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"jobs", offsetof(vista_nav_stats, jobs), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"bytes", offsetof(vista_nav_stats, bytes), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"tiles_read", offsetof(vista_nav_stats, tiles_read), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"tiles_made", offsetof(vista_nav_stats, tiles_made), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"cell_size", offsetof(vista_nav_stats, cell_size), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"tile_size", offsetof(vista_nav_stats, tile_size), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"is_baked", offsetof(vista_nav_stats, is_baked), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_nav_stats initial_vista_nav_stats = {.size = sizeof(vista_nav_stats)};
STRUCT(vista_nav_stats, KIND_STRUCT)

static const member members_vista_paging_stats[] = {
    {"bytes", offsetof(vista_paging_stats, bytes), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"wanted_bytes", offsetof(vista_paging_stats, wanted_bytes), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"instances", offsetof(vista_paging_stats, instances), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"nodes", offsetof(vista_paging_stats, nodes), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"in_flight", offsetof(vista_paging_stats, in_flight), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"queued", offsetof(vista_paging_stats, queued), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"given_up", offsetof(vista_paging_stats, given_up), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"tiles_visited", offsetof(vista_paging_stats, tiles_visited), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"budget_limited", offsetof(vista_paging_stats, budget_limited), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"out_of_memory", offsetof(vista_paging_stats, out_of_memory), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"loads", offsetof(vista_paging_stats, loads), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"evictions", offsetof(vista_paging_stats, evictions), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"failed_loads", offsetof(vista_paging_stats, failed_loads), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"cancelled_loads", offsetof(vista_paging_stats, cancelled_loads), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"hit_rate", offsetof(vista_paging_stats, hit_rate), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"mean_latency", offsetof(vista_paging_stats, mean_latency), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"max_latency", offsetof(vista_paging_stats, max_latency), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"retrying", offsetof(vista_paging_stats, retrying), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_paging_stats initial_vista_paging_stats = {.size = sizeof(vista_paging_stats)};
STRUCT(vista_paging_stats, KIND_STRUCT)

static const member members_vista_particles_options[] = {
    {"max_world_particles", offsetof(vista_particles_options, max_world_particles), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_particles_options initial_vista_particles_options = {.size = sizeof(vista_particles_options)};
STRUCT(vista_particles_options, KIND_STRUCT)

static const member members_vista_particle_key[] = {
    {"at", offsetof(vista_particle_key, at), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"scale", offsetof(vista_particle_key, scale), FORM_VALUE, &type_float, 2, IS_OPTIONAL, -1, NULL},
    {"angle", offsetof(vista_particle_key, angle), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"glow", offsetof(vista_particle_key, glow), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"color", offsetof(vista_particle_key, color), FORM_VALUE, &type_float, 4, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_particle_key initial_vista_particle_key;
STRUCT(vista_particle_key, KIND_STRUCT)

static const member members_vista_emitter_def[] = {
    {"kind", offsetof(vista_emitter_def, kind), FORM_VALUE, &type_vista_particle_kind, 0, IS_OPTIONAL, -1, NULL},
    {"seed", offsetof(vista_emitter_def, seed), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"burst", offsetof(vista_emitter_def, burst), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"disabled", offsetof(vista_emitter_def, disabled), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"count", offsetof(vista_emitter_def, count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"rate", offsetof(vista_emitter_def, rate), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"head_start", offsetof(vista_emitter_def, head_start), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"position", offsetof(vista_emitter_def, position), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"box", offsetof(vista_emitter_def, box), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"direction", offsetof(vista_emitter_def, direction), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"spread", offsetof(vista_emitter_def, spread), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"speed", offsetof(vista_emitter_def, speed), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"speed_jitter", offsetof(vista_emitter_def, speed_jitter), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"acceleration", offsetof(vista_emitter_def, acceleration), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"gravity", offsetof(vista_emitter_def, gravity), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"particle_size", offsetof(vista_emitter_def, particle_size), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"size_jitter", offsetof(vista_emitter_def, size_jitter), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"lifetime", offsetof(vista_emitter_def, lifetime), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"lifetime_jitter", offsetof(vista_emitter_def, lifetime_jitter), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"angle_jitter", offsetof(vista_emitter_def, angle_jitter), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"spin", offsetof(vista_emitter_def, spin), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"keys", offsetof(vista_emitter_def, keys), FORM_ARRAY, &type_vista_particle_key, 0, IS_OPTIONAL, 22, NULL},
    {"key_count", offsetof(vista_emitter_def, key_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"texture", offsetof(vista_emitter_def, texture), FORM_POINTER, &type_vista_texture, 0, IS_OPTIONAL, -1, NULL},
    {"category", offsetof(vista_emitter_def, category), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"tags", offsetof(vista_emitter_def, tags), FORM_ARRAY, &type_text, 0, IS_OPTIONAL, 26, NULL},
    {"tag_count", offsetof(vista_emitter_def, tag_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_emitter_def initial_vista_emitter_def = {.size = sizeof(vista_emitter_def)};
STRUCT(vista_emitter_def, KIND_STRUCT)

static const member members_vista_emitter_state[] = {
    {"group", offsetof(vista_emitter_state, group), FORM_VALUE, &type_id, 0, IS_OPTIONAL, -1, NULL},
    {"finished", offsetof(vista_emitter_state, finished), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"bounds", offsetof(vista_emitter_state, bounds), FORM_VALUE, &type_vista_box, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_emitter_state initial_vista_emitter_state = {.size = sizeof(vista_emitter_state)};
STRUCT(vista_emitter_state, KIND_STRUCT)

static const member members_vista_particle_draw[] = {
    {"emitter", offsetof(vista_particle_draw, emitter), FORM_VALUE, &type_id, 0, IS_OPTIONAL, -1, NULL},
    {"kind", offsetof(vista_particle_draw, kind), FORM_VALUE, &type_vista_particle_kind, 0, IS_OPTIONAL, -1, NULL},
    {"views", offsetof(vista_particle_draw, views), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"count", offsetof(vista_particle_draw, count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"origin", offsetof(vista_particle_draw, origin), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"floats", offsetof(vista_particle_draw, floats), FORM_ARRAY, &type_float, 0, IS_OPTIONAL, 6, NULL},
    {"float_count", offsetof(vista_particle_draw, float_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"field_step", offsetof(vista_particle_draw, field_step), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"particle_step", offsetof(vista_particle_draw, particle_step), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"changes", offsetof(vista_particle_draw, changes), FORM_ARRAY, &type_uint32_t, 2, IS_OPTIONAL, 10, NULL},
    {"change_count", offsetof(vista_particle_draw, change_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"uniforms", offsetof(vista_particle_draw, uniforms), FORM_ARRAY, &type_float, 4, IS_OPTIONAL, 12, NULL},
    {"uniform_count", offsetof(vista_particle_draw, uniform_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"texture", offsetof(vista_particle_draw, texture), FORM_POINTER, &type_vista_texture, 0, IS_NULLABLE | IS_OPTIONAL, -1, NULL},
    {"texture_hash", offsetof(vista_particle_draw, texture_hash), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_particle_draw initial_vista_particle_draw;
STRUCT(vista_particle_draw, KIND_VIEW)

static const member members_vista_particle_frame[] = {
    {"draw_count", offsetof(vista_particle_frame, draw_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"failure_count", offsetof(vista_particle_frame, failure_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"draws", offsetof(vista_particle_frame, draws), FORM_LIST, &type_vista_particle_draw, 0, IS_OPTIONAL, 0, NULL},
    {"failures", offsetof(vista_particle_frame, failures), FORM_ARRAY, &type_text, 0, IS_OPTIONAL, 1, NULL},
    {"emitter_count", offsetof(vista_particle_frame, emitter_count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"starved_count", offsetof(vista_particle_frame, starved_count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"drawn_particles", offsetof(vista_particle_frame, drawn_particles), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"stepped_particles", offsetof(vista_particle_frame, stepped_particles), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_particle_frame initial_vista_particle_frame;
STRUCT(vista_particle_frame, KIND_VIEW)

static const member members_vista_timed_zone[] = {
    {"batch", offsetof(vista_timed_zone, batch), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"name", offsetof(vista_timed_zone, name), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"track", offsetof(vista_timed_zone, track), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"start", offsetof(vista_timed_zone, start), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"end", offsetof(vista_timed_zone, end), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_timed_zone initial_vista_timed_zone;
STRUCT(vista_timed_zone, KIND_STRUCT)

static const member members_vista_trace_sink[] = {
    {"user", offsetof(vista_trace_sink, user), FORM_VALUE, &type_inbox, 0, IS_OPTIONAL | IS_KEPT, -1, NULL},
    {NULL}};
static const vista_trace_sink initial_vista_trace_sink = {.size = sizeof(vista_trace_sink), .write = hook_vista_trace_sink_write, .clock = hook_vista_trace_sink_clock, .close = hook_vista_trace_sink_close};
STRUCT(vista_trace_sink, KIND_STRUCT)

static const member members_vista_layer_def[] = {
    {"name", offsetof(vista_layer_def, name), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"range", offsetof(vista_layer_def, range), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"tile_count", offsetof(vista_layer_def, tile_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"keys", offsetof(vista_layer_def, keys), FORM_ARRAY, &type_vista_tile_key, 0, IS_OPTIONAL, 2, NULL},
    {"data", offsetof(vista_layer_def, data), FORM_ARRAY, &type_blob, 0, IS_OPTIONAL, 2, NULL},
    {"sizes", offsetof(vista_layer_def, sizes), FORM_ARRAY, &type_size_t, 0, IS_OPTIONAL, 2, NULL},
    {NULL}};
static const vista_layer_def initial_vista_layer_def = {.size = sizeof(vista_layer_def)};
STRUCT(vista_layer_def, KIND_STRUCT)

LENGTH(length_vista_model_triangles, vista_model, p->level_count)
LENGTH(length_vista_model_errors, vista_model, p->level_count)
static const member members_vista_model[] = {
    {"name", offsetof(vista_model, name), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"category", offsetof(vista_model, category), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"bounds", offsetof(vista_model, bounds), FORM_VALUE, &type_vista_box, 0, IS_OPTIONAL, -1, NULL},
    {"center", offsetof(vista_model, center), FORM_VALUE, &type_double, 3, IS_OPTIONAL, -1, NULL},
    {"radius", offsetof(vista_model, radius), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"level_count", offsetof(vista_model, level_count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"triangles", offsetof(vista_model, triangles), FORM_ARRAY, &type_uint32_t, 0, IS_OPTIONAL, -1, length_vista_model_triangles},
    {"errors", offsetof(vista_model, errors), FORM_ARRAY, &type_float, 0, IS_OPTIONAL, -1, length_vista_model_errors},
    {"has_impostor", offsetof(vista_model, has_impostor), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"casts_shadows", offsetof(vista_model, casts_shadows), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_model initial_vista_model;
STRUCT(vista_model, KIND_STRUCT)

static const member members_vista_world[] = {
    {"format_version", offsetof(vista_world, format_version), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"content_hash", offsetof(vista_world, content_hash), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"bounds", offsetof(vista_world, bounds), FORM_VALUE, &type_vista_box, 0, IS_OPTIONAL, -1, NULL},
    {"bucket_size", offsetof(vista_world, bucket_size), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"georeferenced", offsetof(vista_world, georeferenced), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"longitude", offsetof(vista_world, longitude), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"latitude", offsetof(vista_world, latitude), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"geodetic", offsetof(vista_world, geodetic), FORM_VALUE, &type__Bool, 0, IS_OPTIONAL, -1, NULL},
    {"area", offsetof(vista_world, area), FORM_VALUE, &type_double, 4, IS_OPTIONAL, -1, NULL},
    {"lowest", offsetof(vista_world, lowest), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"highest", offsetof(vista_world, highest), FORM_VALUE, &type_double, 0, IS_OPTIONAL, -1, NULL},
    {"credits", offsetof(vista_world, credits), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"config", offsetof(vista_world, config), FORM_VALUE, &type_text, 0, IS_OPTIONAL, -1, NULL},
    {"tile_count", offsetof(vista_world, tile_count), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"instance_count", offsetof(vista_world, instance_count), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"terrain_triangles", offsetof(vista_world, terrain_triangles), FORM_VALUE, &type_uint64_t, 0, IS_OPTIONAL, -1, NULL},
    {"layer_count", offsetof(vista_world, layer_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"model_count", offsetof(vista_world, model_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"material_count", offsetof(vista_world, material_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"texture_count", offsetof(vista_world, texture_count), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"set_count", offsetof(vista_world, set_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"raster_count", offsetof(vista_world, raster_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"layers", offsetof(vista_world, layers), FORM_ARRAY, &type_text, 0, IS_OPTIONAL, 16, NULL},
    {"models", offsetof(vista_world, models), FORM_LIST, &type_vista_model, 0, IS_OPTIONAL, 17, NULL},
    {"materials", offsetof(vista_world, materials), FORM_LIST, &type_vista_material, 0, IS_OPTIONAL, 18, NULL},
    {"sets", offsetof(vista_world, sets), FORM_ARRAY, &type_text, 0, IS_OPTIONAL, 20, NULL},
    {"rasters", offsetof(vista_world, rasters), FORM_ARRAY, &type_text, 0, IS_OPTIONAL, 21, NULL},
    {NULL}};
static const vista_world initial_vista_world;
STRUCT(vista_world, KIND_STRUCT)

static const member members_vista_chain_input[] = {
    {"vertex_count", offsetof(vista_chain_input, vertex_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"index_count", offsetof(vista_chain_input, index_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"indices", offsetof(vista_chain_input, indices), FORM_ARRAY, &type_uint32_t, 0, IS_OPTIONAL, 1, NULL},
    {"positions", offsetof(vista_chain_input, positions), FORM_ARRAY, &type_float, 3, IS_OPTIONAL, 0, NULL},
    {"normals", offsetof(vista_chain_input, normals), FORM_ARRAY, &type_float, 3, IS_OPTIONAL, 0, NULL},
    {"attributes", offsetof(vista_chain_input, attributes), FORM_ARRAY, &type_byte, 0, IS_OPTIONAL, -1, NULL},
    {"attribute_size", offsetof(vista_chain_input, attribute_size), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"stride", offsetof(vista_chain_input, stride), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"foliage", offsetof(vista_chain_input, foliage), FORM_ARRAY, &type__Bool, 0, IS_OPTIONAL, 0, NULL},
    {"locked", offsetof(vista_chain_input, locked), FORM_ARRAY, &type__Bool, 0, IS_OPTIONAL, 0, NULL},
    {"levels", offsetof(vista_chain_input, levels), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {"ratio", offsetof(vista_chain_input, ratio), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"max_error", offsetof(vista_chain_input, max_error), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"threads", offsetof(vista_chain_input, threads), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_chain_input initial_vista_chain_input = {.size = sizeof(vista_chain_input)};
STRUCT(vista_chain_input, KIND_STRUCT)

static const member members_vista_chain_vertex[] = {
    {"position", offsetof(vista_chain_vertex, position), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"normal", offsetof(vista_chain_vertex, normal), FORM_VALUE, &type_float, 3, IS_OPTIONAL, -1, NULL},
    {"source", offsetof(vista_chain_vertex, source), FORM_VALUE, &type_uint32_t, 0, IS_OPTIONAL, -1, NULL},
    {NULL}};
static const vista_chain_vertex initial_vista_chain_vertex;
STRUCT(vista_chain_vertex, KIND_ROW)

static const member members_vista_chain_level[] = {
    {"vertex_count", offsetof(vista_chain_level, vertex_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"index_count", offsetof(vista_chain_level, index_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT | IS_OPTIONAL, -1, NULL},
    {"error", offsetof(vista_chain_level, error), FORM_VALUE, &type_float, 0, IS_OPTIONAL, -1, NULL},
    {"offset", offsetof(vista_chain_level, offset), FORM_VALUE, &type_size_t, 0, IS_OPTIONAL, -1, NULL},
    {"bytes", offsetof(vista_chain_level, bytes), FORM_VALUE, &type_size_t, 0, IS_OPTIONAL, -1, NULL},
    {"vertices", offsetof(vista_chain_level, vertices), FORM_ARRAY, &type_vista_chain_vertex, 0, IS_OPTIONAL, 0, NULL},
    {"indices", offsetof(vista_chain_level, indices), FORM_ARRAY, &type_uint32_t, 0, IS_OPTIONAL, 1, NULL},
    {NULL}};
static const vista_chain_level initial_vista_chain_level = {.size = sizeof(vista_chain_level)};
STRUCT(vista_chain_level, KIND_STRUCT)

typedef struct { char const* result; } frame_vista_version;
CALL(vista_version, p->result = vista_version())
static const member members_vista_version[] = {
    {"result", offsetof(frame_vista_version, result), FORM_VALUE, &type_text, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_version, 0)

typedef struct { vista_allocator const* allocator; vista_config* result; } frame_vista_config_create;
CALL(vista_config_create, p->result = vista_config_create(p->allocator))
static const member members_vista_config_create[] = {
    {"allocator", offsetof(frame_vista_config_create, allocator), FORM_VALUE, &type_vista_allocator, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_config_create, result), FORM_VALUE, &type_vista_config, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_config_create, ONLY_READS | CREATES)

typedef struct { vista_config* config; } frame_vista_config_destroy;
CALL(vista_config_destroy, vista_config_destroy(p->config))
static const member members_vista_config_destroy[] = {
    {"config", offsetof(frame_vista_config_destroy, config), FORM_VALUE, &type_vista_config, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_config_destroy, DESTROYS)

typedef struct { vista_config* config; char const* key; vista_value const* value; vista_status result; } frame_vista_config_set;
CALL(vista_config_set, p->result = vista_config_set(p->config, p->key, p->value, error))
static const member members_vista_config_set[] = {
    {"config", offsetof(frame_vista_config_set, config), FORM_VALUE, &type_vista_config, 0, 0, -1, NULL},
    {"key", offsetof(frame_vista_config_set, key), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"value", offsetof(frame_vista_config_set, value), FORM_POINTER, &type_vista_value, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_config_set, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_config_set, 0)

typedef struct { vista_config* config; vista_config const* mod; vista_status result; } frame_vista_config_add_mod;
CALL(vista_config_add_mod, p->result = vista_config_add_mod(p->config, p->mod, error))
static const member members_vista_config_add_mod[] = {
    {"config", offsetof(frame_vista_config_add_mod, config), FORM_VALUE, &type_vista_config, 0, 0, -1, NULL},
    {"mod", offsetof(frame_vista_config_add_mod, mod), FORM_VALUE, &type_vista_config, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_config_add_mod, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_config_add_mod, 0)

typedef struct { vista_config const* config; uint32_t index; char const* result; } frame_vista_config_warning;
CALL(vista_config_warning, p->result = vista_config_warning(p->config, p->index))
static const member members_vista_config_warning[] = {
    {"config", offsetof(frame_vista_config_warning, config), FORM_VALUE, &type_vista_config, 0, 0, -1, NULL},
    {"index", offsetof(frame_vista_config_warning, index), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_config_warning, result), FORM_VALUE, &type_text, 0, IS_OUT | IS_NULLABLE, -1, NULL},
    {NULL}};
FUNCTION(vista_config_warning, ONLY_READS)

typedef struct { vista_texture const* texture; uint32_t result; } frame_vista_texture_mip_count;
CALL(vista_texture_mip_count, p->result = vista_texture_mip_count(p->texture))
static const member members_vista_texture_mip_count[] = {
    {"texture", offsetof(frame_vista_texture_mip_count, texture), FORM_POINTER, &type_vista_texture, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_texture_mip_count, result), FORM_VALUE, &type_uint32_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_texture_mip_count, ONLY_READS)

typedef struct { vista_texture const* texture; uint32_t mip; size_t result; } frame_vista_texture_mip_size;
CALL(vista_texture_mip_size, p->result = vista_texture_mip_size(p->texture, p->mip))
static const member members_vista_texture_mip_size[] = {
    {"texture", offsetof(frame_vista_texture_mip_size, texture), FORM_POINTER, &type_vista_texture, 0, 0, -1, NULL},
    {"mip", offsetof(frame_vista_texture_mip_size, mip), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_texture_mip_size, result), FORM_VALUE, &type_size_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_texture_mip_size, ONLY_READS)

typedef struct { vista_lod* lod; vista_passport const* passport; vista_status result; } frame_vista_lod_add_model;
CALL(vista_lod_add_model, p->result = vista_lod_add_model(p->lod, p->passport, error))
static const member members_vista_lod_add_model[] = {
    {"lod", offsetof(frame_vista_lod_add_model, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"passport", offsetof(frame_vista_lod_add_model, passport), FORM_POINTER, &type_vista_passport, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_lod_add_model, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_add_model, 0)

typedef struct { vista_lod const* lod; char const* category; char const* const* tags; uint32_t tag_count; vista_rule rule; vista_status result; } frame_vista_lod_rule;
CALL(vista_lod_rule, p->result = vista_lod_rule(p->lod, p->category, p->tags, p->tag_count, &p->rule, error))
static const member members_vista_lod_rule[] = {
    {"lod", offsetof(frame_vista_lod_rule, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"category", offsetof(frame_vista_lod_rule, category), FORM_VALUE, &type_text, 0, IS_NULLABLE, -1, NULL},
    {"tags", offsetof(frame_vista_lod_rule, tags), FORM_ARRAY, &type_text, 0, 0, 3, NULL},
    {"tag_count", offsetof(frame_vista_lod_rule, tag_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT, -1, NULL},
    {"rule", offsetof(frame_vista_lod_rule, rule), FORM_VALUE, &type_vista_rule, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_lod_rule, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_rule, ONLY_READS)

typedef struct { vista_lod* lod; vista_group_def const* def; vista_group group; vista_status result; } frame_vista_group_add;
CALL(vista_group_add, p->result = vista_group_add(p->lod, p->def, &p->group, error))
static const member members_vista_group_add[] = {
    {"lod", offsetof(frame_vista_group_add, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"def_", offsetof(frame_vista_group_add, def), FORM_POINTER, &type_vista_group_def, 0, 0, -1, NULL},
    {"group", offsetof(frame_vista_group_add, group), FORM_VALUE, &type_id, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_group_add, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_group_add, IS_QUICK)

typedef struct { vista_lod* lod; vista_group group; double const* position; vista_status result; } frame_vista_group_move;
CALL(vista_group_move, p->result = vista_group_move(p->lod, p->group, p->position, error))
static const member members_vista_group_move[] = {
    {"lod", offsetof(frame_vista_group_move, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"group", offsetof(frame_vista_group_move, group), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"position", offsetof(frame_vista_group_move, position), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"result", offsetof(frame_vista_group_move, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_group_move, IS_QUICK)

typedef struct { vista_lod* lod; vista_group group; float const* rotation; float const* scale; vista_status result; } frame_vista_group_pose;
CALL(vista_group_pose, p->result = vista_group_pose(p->lod, p->group, p->rotation, p->scale, error))
static const member members_vista_group_pose[] = {
    {"lod", offsetof(frame_vista_group_pose, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"group", offsetof(frame_vista_group_pose, group), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"rotation", offsetof(frame_vista_group_pose, rotation), FORM_POINTER, &type_float, 4, IS_NULLABLE, -1, NULL},
    {"scale", offsetof(frame_vista_group_pose, scale), FORM_POINTER, &type_float, 3, IS_NULLABLE, -1, NULL},
    {"result", offsetof(frame_vista_group_pose, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_group_pose, IS_QUICK)

typedef struct { vista_lod* lod; vista_group group; vista_status result; } frame_vista_group_remove;
CALL(vista_group_remove, p->result = vista_group_remove(p->lod, p->group, error))
static const member members_vista_group_remove[] = {
    {"lod", offsetof(frame_vista_group_remove, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"group", offsetof(frame_vista_group_remove, group), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_group_remove, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_group_remove, IS_QUICK)

typedef struct { vista_lod* lod; vista_group group; int level; vista_status result; } frame_vista_group_force;
CALL(vista_group_force, p->result = vista_group_force(p->lod, p->group, p->level, error))
static const member members_vista_group_force[] = {
    {"lod", offsetof(frame_vista_group_force, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"group", offsetof(frame_vista_group_force, group), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"level", offsetof(frame_vista_group_force, level), FORM_VALUE, &type_int, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_group_force, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_group_force, IS_QUICK)

typedef struct { vista_lod const* lod; char const* name; vista_group result; } frame_vista_group_named;
CALL(vista_group_named, p->result = vista_group_named(p->lod, p->name))
static const member members_vista_group_named[] = {
    {"lod", offsetof(frame_vista_group_named, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"name", offsetof(frame_vista_group_named, name), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_group_named, result), FORM_VALUE, &type_id, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_group_named, ONLY_READS | IS_QUICK)

typedef struct { vista_lod const* lod; uint64_t number; vista_group result; } frame_vista_group_numbered;
CALL(vista_group_numbered, p->result = vista_group_numbered(p->lod, p->number))
static const member members_vista_group_numbered[] = {
    {"lod", offsetof(frame_vista_group_numbered, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"number", offsetof(frame_vista_group_numbered, number), FORM_VALUE, &type_uint64_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_group_numbered, result), FORM_VALUE, &type_id, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_group_numbered, ONLY_READS | IS_QUICK)

typedef struct { vista_lod* lod; vista_group_def const* shared; vista_group_arrays const* arrays; vista_group* groups; vista_status result; } frame_vista_groups_add;
CALL(vista_groups_add, p->result = vista_groups_add(p->lod, p->shared, p->arrays, p->groups, error))
static const member members_vista_groups_add[] = {
    {"lod", offsetof(frame_vista_groups_add, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"shared", offsetof(frame_vista_groups_add, shared), FORM_POINTER, &type_vista_group_def, 0, 0, -1, NULL},
    {"arrays", offsetof(frame_vista_groups_add, arrays), FORM_POINTER, &type_vista_group_arrays, 0, 0, -1, NULL},
    {"groups", offsetof(frame_vista_groups_add, groups), FORM_ARRAY, &type_id, 0, IS_WRITABLE, -1, NULL},
    {"result", offsetof(frame_vista_groups_add, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_groups_add, 0)

typedef struct { vista_lod* lod; vista_group const* groups; double const* positions; size_t count; vista_status result; } frame_vista_groups_move;
CALL(vista_groups_move, p->result = vista_groups_move(p->lod, p->groups, p->positions, p->count, error))
static const member members_vista_groups_move[] = {
    {"lod", offsetof(frame_vista_groups_move, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"groups", offsetof(frame_vista_groups_move, groups), FORM_ARRAY, &type_id, 0, 0, 3, NULL},
    {"positions", offsetof(frame_vista_groups_move, positions), FORM_ARRAY, &type_double, 3, IS_BORROWED, 3, NULL},
    {"count", offsetof(frame_vista_groups_move, count), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_groups_move, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_groups_move, 0)

typedef struct { vista_lod* lod; vista_group const* groups; size_t count; vista_status result; } frame_vista_groups_remove;
CALL(vista_groups_remove, p->result = vista_groups_remove(p->lod, p->groups, p->count, error))
static const member members_vista_groups_remove[] = {
    {"lod", offsetof(frame_vista_groups_remove, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"groups", offsetof(frame_vista_groups_remove, groups), FORM_ARRAY, &type_id, 0, 0, 2, NULL},
    {"count", offsetof(frame_vista_groups_remove, count), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_groups_remove, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_groups_remove, 0)

typedef struct { vista_reason reason; char const* result; } frame_vista_reason_name;
CALL(vista_reason_name, p->result = vista_reason_name(p->reason))
static const member members_vista_reason_name[] = {
    {"reason", offsetof(frame_vista_reason_name, reason), FORM_VALUE, &type_vista_reason, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_reason_name, result), FORM_VALUE, &type_text, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_reason_name, 0)

typedef struct { vista_lod const* lod; vista_group group; vista_state state; vista_status result; } frame_vista_group_state;
CALL(vista_group_state, p->result = vista_group_state(p->lod, p->group, &p->state, error))
static const member members_vista_group_state[] = {
    {"lod", offsetof(frame_vista_group_state, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"group", offsetof(frame_vista_group_state, group), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"state", offsetof(frame_vista_group_state, state), FORM_VALUE, &type_vista_state, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_group_state, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_group_state, ONLY_READS | IS_QUICK)

typedef struct { vista_lod const* lod; vista_group group; int result; } frame_vista_group_level;
CALL(vista_group_level, p->result = vista_group_level(p->lod, p->group))
static const member members_vista_group_level[] = {
    {"lod", offsetof(frame_vista_group_level, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"group", offsetof(frame_vista_group_level, group), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_group_level, result), FORM_VALUE, &type_int, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_group_level, ONLY_READS | IS_QUICK)

typedef struct { vista_lod const* lod; vista_group group; _Bool result; } frame_vista_group_is_visible;
CALL(vista_group_is_visible, p->result = vista_group_is_visible(p->lod, p->group))
static const member members_vista_group_is_visible[] = {
    {"lod", offsetof(frame_vista_group_is_visible, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"group", offsetof(frame_vista_group_is_visible, group), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_group_is_visible, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_group_is_visible, ONLY_READS | IS_QUICK)

typedef struct { vista_lod const* lod; vista_group group; _Bool result; } frame_vista_group_casts_shadow;
CALL(vista_group_casts_shadow, p->result = vista_group_casts_shadow(p->lod, p->group))
static const member members_vista_group_casts_shadow[] = {
    {"lod", offsetof(frame_vista_group_casts_shadow, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"group", offsetof(frame_vista_group_casts_shadow, group), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_group_casts_shadow, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_group_casts_shadow, ONLY_READS | IS_QUICK)

typedef struct { vista_lod const* lod; vista_group group; uint32_t result; } frame_vista_group_update_every;
CALL(vista_group_update_every, p->result = vista_group_update_every(p->lod, p->group))
static const member members_vista_group_update_every[] = {
    {"lod", offsetof(frame_vista_group_update_every, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"group", offsetof(frame_vista_group_update_every, group), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_group_update_every, result), FORM_VALUE, &type_uint32_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_group_update_every, ONLY_READS | IS_QUICK)

typedef struct { vista_lod const* lod; vista_group group; _Bool result; } frame_vista_group_should_update;
CALL(vista_group_should_update, p->result = vista_group_should_update(p->lod, p->group))
static const member members_vista_group_should_update[] = {
    {"lod", offsetof(frame_vista_group_should_update, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"group", offsetof(frame_vista_group_should_update, group), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_group_should_update, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_group_should_update, ONLY_READS | IS_QUICK)

typedef struct { vista_lod const* lod; vista_group const* groups; size_t count; vista_state_arrays const* arrays; vista_status result; } frame_vista_groups_read;
CALL(vista_groups_read, p->result = vista_groups_read(p->lod, p->groups, p->count, p->arrays, error))
static const member members_vista_groups_read[] = {
    {"lod", offsetof(frame_vista_groups_read, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"groups", offsetof(frame_vista_groups_read, groups), FORM_ARRAY, &type_id, 0, 0, 2, NULL},
    {"count", offsetof(frame_vista_groups_read, count), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"arrays", offsetof(frame_vista_groups_read, arrays), FORM_POINTER, &type_vista_state_arrays, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_groups_read, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_groups_read, ONLY_READS)

typedef struct { vista_lod const* lod; char const* category; double distance; double radius; uint32_t level_count; vista_state state; vista_status result; } frame_vista_lod_evaluate;
CALL(vista_lod_evaluate, p->result = vista_lod_evaluate(p->lod, p->category, p->distance, p->radius, p->level_count, &p->state, error))
static const member members_vista_lod_evaluate[] = {
    {"lod", offsetof(frame_vista_lod_evaluate, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"category", offsetof(frame_vista_lod_evaluate, category), FORM_VALUE, &type_text, 0, IS_NULLABLE, -1, NULL},
    {"distance", offsetof(frame_vista_lod_evaluate, distance), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"radius", offsetof(frame_vista_lod_evaluate, radius), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"level_count", offsetof(frame_vista_lod_evaluate, level_count), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"state", offsetof(frame_vista_lod_evaluate, state), FORM_VALUE, &type_vista_state, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_lod_evaluate, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_evaluate, ONLY_READS)

typedef struct { vista_lod const* lod; vista_events const* result; } frame_vista_lod_events;
CALL(vista_lod_events, p->result = vista_lod_events(p->lod))
static const member members_vista_lod_events[] = {
    {"lod", offsetof(frame_vista_lod_events, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_lod_events, result), FORM_POINTER, &type_vista_events, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_events, ONLY_READS)

typedef struct { vista_lod* lod; vista_group group; vista_explanation const* result; } frame_vista_group_explain;
CALL(vista_group_explain, p->result = vista_group_explain(p->lod, p->group, error))
static const member members_vista_group_explain[] = {
    {"lod", offsetof(frame_vista_group_explain, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"group", offsetof(frame_vista_group_explain, group), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_group_explain, result), FORM_POINTER, &type_vista_explanation, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_group_explain, IS_QUICK)

typedef struct { vista_lod const* lod; char const* result; } frame_vista_lod_profile;
CALL(vista_lod_profile, p->result = vista_lod_profile(p->lod))
static const member members_vista_lod_profile[] = {
    {"lod", offsetof(frame_vista_lod_profile, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_lod_profile, result), FORM_VALUE, &type_text, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_profile, ONLY_READS)

typedef struct { vista_lod* lod; char const* profile; vista_status result; } frame_vista_lod_set_profile;
CALL(vista_lod_set_profile, p->result = vista_lod_set_profile(p->lod, p->profile, error))
static const member members_vista_lod_set_profile[] = {
    {"lod", offsetof(frame_vista_lod_set_profile, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"profile", offsetof(frame_vista_lod_set_profile, profile), FORM_VALUE, &type_text, 0, IS_NULLABLE, -1, NULL},
    {"result", offsetof(frame_vista_lod_set_profile, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_set_profile, 0)

typedef struct { vista_lod* lod; double const* position; vista_status result; } frame_vista_lod_set_viewer;
CALL(vista_lod_set_viewer, p->result = vista_lod_set_viewer(p->lod, p->position, error))
static const member members_vista_lod_set_viewer[] = {
    {"lod", offsetof(frame_vista_lod_set_viewer, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"position", offsetof(frame_vista_lod_set_viewer, position), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"result", offsetof(frame_vista_lod_set_viewer, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_set_viewer, IS_QUICK)

typedef struct { vista_lod* lod; double fov; vista_status result; } frame_vista_lod_set_fov;
CALL(vista_lod_set_fov, p->result = vista_lod_set_fov(p->lod, p->fov, error))
static const member members_vista_lod_set_fov[] = {
    {"lod", offsetof(frame_vista_lod_set_fov, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"fov", offsetof(frame_vista_lod_set_fov, fov), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_lod_set_fov, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_set_fov, 0)

typedef struct { vista_lod* lod; double const* positions; size_t count; vista_status result; } frame_vista_lod_set_points_of_interest;
CALL(vista_lod_set_points_of_interest, p->result = vista_lod_set_points_of_interest(p->lod, p->positions, p->count, error))
static const member members_vista_lod_set_points_of_interest[] = {
    {"lod", offsetof(frame_vista_lod_set_points_of_interest, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"positions", offsetof(frame_vista_lod_set_points_of_interest, positions), FORM_ARRAY, &type_double, 3, 0, 2, NULL},
    {"count", offsetof(frame_vista_lod_set_points_of_interest, count), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_lod_set_points_of_interest, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_set_points_of_interest, 0)

typedef struct { vista_lod* lod; double factor; vista_status result; } frame_vista_lod_set_view_distance;
CALL(vista_lod_set_view_distance, p->result = vista_lod_set_view_distance(p->lod, p->factor, error))
static const member members_vista_lod_set_view_distance[] = {
    {"lod", offsetof(frame_vista_lod_set_view_distance, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"factor", offsetof(frame_vista_lod_set_view_distance, factor), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_lod_set_view_distance, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_set_view_distance, IS_QUICK)

typedef struct { vista_lod* lod; _Bool debug; } frame_vista_lod_set_debug;
CALL(vista_lod_set_debug, vista_lod_set_debug(p->lod, p->debug))
static const member members_vista_lod_set_debug[] = {
    {"lod", offsetof(frame_vista_lod_set_debug, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"debug", offsetof(frame_vista_lod_set_debug, debug), FORM_VALUE, &type__Bool, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_set_debug, 0)

typedef struct { vista_lod* lod; } frame_vista_lod_refresh;
CALL(vista_lod_refresh, vista_lod_refresh(p->lod))
static const member members_vista_lod_refresh[] = {
    {"lod", offsetof(frame_vista_lod_refresh, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_refresh, 0)

typedef struct { vista_lod* lod; double milliseconds; vista_status result; } frame_vista_lod_report_frame;
CALL(vista_lod_report_frame, p->result = vista_lod_report_frame(p->lod, p->milliseconds, error))
static const member members_vista_lod_report_frame[] = {
    {"lod", offsetof(frame_vista_lod_report_frame, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"milliseconds", offsetof(frame_vista_lod_report_frame, milliseconds), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_lod_report_frame, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_report_frame, IS_QUICK)

typedef struct { vista_lod const* lod; vista_budget const* result; } frame_vista_lod_budget;
CALL(vista_lod_budget, p->result = vista_lod_budget(p->lod))
static const member members_vista_lod_budget[] = {
    {"lod", offsetof(frame_vista_lod_budget, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_lod_budget, result), FORM_POINTER, &type_vista_budget, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_budget, ONLY_READS)

typedef struct { vista_tier tier; uint32_t level_count; uint32_t result; } frame_vista_tier_level;
CALL(vista_tier_level, p->result = vista_tier_level(p->tier, p->level_count))
static const member members_vista_tier_level[] = {
    {"tier", offsetof(frame_vista_tier_level, tier), FORM_VALUE, &type_vista_tier, 0, 0, -1, NULL},
    {"level_count", offsetof(frame_vista_tier_level, level_count), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_tier_level, result), FORM_VALUE, &type_uint32_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_tier_level, 0)

typedef struct { vista_lod* lod; vista_tier tier; vista_status result; } frame_vista_lod_set_tier;
CALL(vista_lod_set_tier, p->result = vista_lod_set_tier(p->lod, p->tier, error))
static const member members_vista_lod_set_tier[] = {
    {"lod", offsetof(frame_vista_lod_set_tier, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"tier", offsetof(frame_vista_lod_set_tier, tier), FORM_VALUE, &type_vista_tier, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_lod_set_tier, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_set_tier, 0)

typedef struct { vista_view_request const* request; uint32_t level; vista_view_plan result; } frame_vista_plan_view;
CALL(vista_plan_view, p->result = vista_plan_view(p->request, &p->level))
static const member members_vista_plan_view[] = {
    {"request", offsetof(frame_vista_plan_view, request), FORM_POINTER, &type_vista_view_request, 0, 0, -1, NULL},
    {"level", offsetof(frame_vista_plan_view, level), FORM_VALUE, &type_uint32_t, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_plan_view, result), FORM_VALUE, &type_vista_view_plan, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_plan_view, ONLY_READS)

typedef struct { vista_lod const* lod; vista_lod_stats stats; } frame_vista_lod_read_stats;
CALL(vista_lod_read_stats, vista_lod_read_stats(p->lod, &p->stats))
static const member members_vista_lod_read_stats[] = {
    {"lod", offsetof(frame_vista_lod_read_stats, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"stats", offsetof(frame_vista_lod_read_stats, stats), FORM_VALUE, &type_vista_lod_stats, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_read_stats, ONLY_READS)

typedef struct { vista_lod const* lod; char const* language; char* text; size_t size; size_t result; } frame_vista_lod_stats_lines;
CALL(vista_lod_stats_lines, p->result = vista_lod_stats_lines(p->lod, p->language, p->text, p->size))
static const member members_vista_lod_stats_lines[] = {
    {"lod", offsetof(frame_vista_lod_stats_lines, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"language", offsetof(frame_vista_lod_stats_lines, language), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"text", offsetof(frame_vista_lod_stats_lines, text), FORM_ARRAY, &type_byte, 0, IS_WRITABLE, 3, NULL},
    {"size", offsetof(frame_vista_lod_stats_lines, size), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_lod_stats_lines, result), FORM_VALUE, &type_size_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_stats_lines, ONLY_READS)

typedef struct { vista_lod const* lod; char const* name; vista_value value; _Bool result; } frame_vista_lod_variable;
CALL(vista_lod_variable, p->result = vista_lod_variable(p->lod, p->name, &p->value))
static const member members_vista_lod_variable[] = {
    {"lod", offsetof(frame_vista_lod_variable, lod), FORM_VALUE, &type_vista_lod, 0, 0, -1, NULL},
    {"name", offsetof(frame_vista_lod_variable, name), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"value", offsetof(frame_vista_lod_variable, value), FORM_VALUE, &type_vista_value, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_lod_variable, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lod_variable, ONLY_READS)

typedef struct { vista_scene_options const* options; vista_scene* result; } frame_vista_scene_create;
CALL(vista_scene_create, p->result = vista_scene_create(p->options, error))
static const member members_vista_scene_create[] = {
    {"options", offsetof(frame_vista_scene_create, options), FORM_POINTER, &type_vista_scene_options, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_create, result), FORM_VALUE, &type_vista_scene, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_create, ONLY_READS | CREATES)

typedef struct { vista_scene* scene; } frame_vista_scene_destroy;
CALL(vista_scene_destroy, vista_scene_destroy(p->scene))
static const member members_vista_scene_destroy[] = {
    {"scene", offsetof(frame_vista_scene_destroy, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_destroy, DESTROYS)

typedef struct { vista_scene const* scene; char const* result; } frame_vista_scene_simd;
CALL(vista_scene_simd, p->result = vista_scene_simd(p->scene))
static const member members_vista_scene_simd[] = {
    {"scene", offsetof(frame_vista_scene_simd, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_simd, result), FORM_VALUE, &type_text, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_simd, ONLY_READS)

typedef struct { vista_scene* scene; vista_lod* result; } frame_vista_scene_lod;
CALL(vista_scene_lod, p->result = vista_scene_lod(p->scene))
static const member members_vista_scene_lod[] = {
    {"scene", offsetof(frame_vista_scene_lod, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_lod, result), FORM_VALUE, &type_vista_lod, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_lod, 0)

typedef struct { vista_scene* scene; vista_config const* config; vista_status result; } frame_vista_scene_configure;
CALL(vista_scene_configure, p->result = vista_scene_configure(p->scene, p->config, error))
static const member members_vista_scene_configure[] = {
    {"scene", offsetof(frame_vista_scene_configure, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"config", offsetof(frame_vista_scene_configure, config), FORM_VALUE, &type_vista_config, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_configure, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_configure, 0)

typedef struct { vista_scene* scene; char const* key; vista_value const* value; vista_status result; } frame_vista_scene_set;
CALL(vista_scene_set, p->result = vista_scene_set(p->scene, p->key, p->value, error))
static const member members_vista_scene_set[] = {
    {"scene", offsetof(frame_vista_scene_set, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"key", offsetof(frame_vista_scene_set, key), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"value", offsetof(frame_vista_scene_set, value), FORM_POINTER, &type_vista_value, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_set, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_set, 0)

typedef struct { vista_scene const* scene; char const* key; vista_value value; _Bool result; } frame_vista_scene_get;
CALL(vista_scene_get, p->result = vista_scene_get(p->scene, p->key, &p->value))
static const member members_vista_scene_get[] = {
    {"scene", offsetof(frame_vista_scene_get, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"key", offsetof(frame_vista_scene_get, key), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"value", offsetof(frame_vista_scene_get, value), FORM_VALUE, &type_vista_value, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_scene_get, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_get, ONLY_READS)

typedef struct { vista_scene const* scene; void* user; } frame_vista_scene_visit_config;
CALL(vista_scene_visit_config, vista_scene_visit_config(p->scene, hook_vista_config_visitor, p->user))
static const member members_vista_scene_visit_config[] = {
    {"scene", offsetof(frame_vista_scene_visit_config, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"user", offsetof(frame_vista_scene_visit_config, user), FORM_VALUE, &type_inbox, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_visit_config, ONLY_READS)

typedef struct { vista_scene* scene; uint32_t index; vista_view const* view; vista_status result; } frame_vista_view_set;
CALL(vista_view_set, p->result = vista_view_set(p->scene, p->index, p->view, error))
static const member members_vista_view_set[] = {
    {"scene", offsetof(frame_vista_view_set, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"index", offsetof(frame_vista_view_set, index), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"view", offsetof(frame_vista_view_set, view), FORM_POINTER, &type_vista_view, 0, IS_NULLABLE, -1, NULL},
    {"result", offsetof(frame_vista_view_set, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_view_set, IS_QUICK)

typedef struct { vista_scene const* scene; uint32_t index; float result; } frame_vista_view_progress;
CALL(vista_view_progress, p->result = vista_view_progress(p->scene, p->index))
static const member members_vista_view_progress[] = {
    {"scene", offsetof(frame_vista_view_progress, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"index", offsetof(frame_vista_view_progress, index), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_view_progress, result), FORM_VALUE, &type_float, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_view_progress, ONLY_READS | IS_QUICK)

typedef struct { vista_scene* scene; vista_task_runner const* runner; vista_status result; } frame_vista_scene_set_task_runner;
CALL(vista_scene_set_task_runner, p->result = vista_scene_set_task_runner(p->scene, p->runner, error))
static const member members_vista_scene_set_task_runner[] = {
    {"scene", offsetof(frame_vista_scene_set_task_runner, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"runner", offsetof(frame_vista_scene_set_task_runner, runner), FORM_VALUE, &type_vista_task_runner, 0, IS_NULLABLE, -1, NULL},
    {"result", offsetof(frame_vista_scene_set_task_runner, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_set_task_runner, 0)

typedef struct { vista_scene* scene; double time; vista_frame const* result; } frame_vista_scene_update;
CALL(vista_scene_update, p->result = vista_scene_update(p->scene, p->time))
static const member members_vista_scene_update[] = {
    {"scene", offsetof(frame_vista_scene_update, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"time", offsetof(frame_vista_scene_update, time), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_update, result), FORM_POINTER, &type_vista_frame, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_update, EXPIRES_VIEWS)

typedef struct { vista_scene* scene; } frame_vista_scene_wait;
CALL(vista_scene_wait, vista_scene_wait(p->scene))
static const member members_vista_scene_wait[] = {
    {"scene", offsetof(frame_vista_scene_wait, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_wait, 0)

typedef struct { vista_allocator const* allocator; vista_planner* result; } frame_vista_planner_create;
CALL(vista_planner_create, p->result = vista_planner_create(p->allocator))
static const member members_vista_planner_create[] = {
    {"allocator", offsetof(frame_vista_planner_create, allocator), FORM_VALUE, &type_vista_allocator, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_planner_create, result), FORM_VALUE, &type_vista_planner, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_planner_create, ONLY_READS | CREATES)

typedef struct { vista_planner* planner; } frame_vista_planner_destroy;
CALL(vista_planner_destroy, vista_planner_destroy(p->planner))
static const member members_vista_planner_destroy[] = {
    {"planner", offsetof(frame_vista_planner_destroy, planner), FORM_VALUE, &type_vista_planner, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_planner_destroy, DESTROYS)

typedef struct { vista_planner* planner; float const* costs; float const* benefits; uint32_t count; vista_setting setting; vista_status result; } frame_vista_setting_add;
CALL(vista_setting_add, p->result = vista_setting_add(p->planner, p->costs, p->benefits, p->count, &p->setting, error))
static const member members_vista_setting_add[] = {
    {"planner", offsetof(frame_vista_setting_add, planner), FORM_VALUE, &type_vista_planner, 0, 0, -1, NULL},
    {"costs", offsetof(frame_vista_setting_add, costs), FORM_ARRAY, &type_float, 0, 0, 3, NULL},
    {"benefits", offsetof(frame_vista_setting_add, benefits), FORM_ARRAY, &type_float, 0, 0, 3, NULL},
    {"count", offsetof(frame_vista_setting_add, count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT, -1, NULL},
    {"setting", offsetof(frame_vista_setting_add, setting), FORM_VALUE, &type_id, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_setting_add, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_setting_add, 0)

typedef struct { vista_planner* planner; vista_setting setting; float const* costs; float const* benefits; uint32_t count; vista_status result; } frame_vista_setting_change;
CALL(vista_setting_change, p->result = vista_setting_change(p->planner, p->setting, p->costs, p->benefits, p->count, error))
static const member members_vista_setting_change[] = {
    {"planner", offsetof(frame_vista_setting_change, planner), FORM_VALUE, &type_vista_planner, 0, 0, -1, NULL},
    {"setting", offsetof(frame_vista_setting_change, setting), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"costs", offsetof(frame_vista_setting_change, costs), FORM_ARRAY, &type_float, 0, 0, 4, NULL},
    {"benefits", offsetof(frame_vista_setting_change, benefits), FORM_ARRAY, &type_float, 0, 0, 4, NULL},
    {"count", offsetof(frame_vista_setting_change, count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_setting_change, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_setting_change, 0)

typedef struct { vista_planner* planner; vista_setting setting; vista_status result; } frame_vista_setting_remove;
CALL(vista_setting_remove, p->result = vista_setting_remove(p->planner, p->setting, error))
static const member members_vista_setting_remove[] = {
    {"planner", offsetof(frame_vista_setting_remove, planner), FORM_VALUE, &type_vista_planner, 0, 0, -1, NULL},
    {"setting", offsetof(frame_vista_setting_remove, setting), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_setting_remove, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_setting_remove, 0)

typedef struct { vista_planner* planner; double budget; vista_status result; } frame_vista_planner_solve;
CALL(vista_planner_solve, p->result = vista_planner_solve(p->planner, p->budget, error))
static const member members_vista_planner_solve[] = {
    {"planner", offsetof(frame_vista_planner_solve, planner), FORM_VALUE, &type_vista_planner, 0, 0, -1, NULL},
    {"budget", offsetof(frame_vista_planner_solve, budget), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_planner_solve, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_planner_solve, 0)

typedef struct { vista_planner const* planner; vista_setting setting; int result; } frame_vista_setting_choice;
CALL(vista_setting_choice, p->result = vista_setting_choice(p->planner, p->setting))
static const member members_vista_setting_choice[] = {
    {"planner", offsetof(frame_vista_setting_choice, planner), FORM_VALUE, &type_vista_planner, 0, 0, -1, NULL},
    {"setting", offsetof(frame_vista_setting_choice, setting), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_setting_choice, result), FORM_VALUE, &type_int, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_setting_choice, ONLY_READS)

typedef struct { vista_scene* scene; vista_planner* result; } frame_vista_scene_planner;
CALL(vista_scene_planner, p->result = vista_scene_planner(p->scene))
static const member members_vista_scene_planner[] = {
    {"scene", offsetof(frame_vista_scene_planner, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_planner, result), FORM_VALUE, &type_vista_planner, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_planner, 0)

typedef struct { vista_scene* scene; vista_cost_model const* model; vista_status result; } frame_vista_scene_set_cost_model;
CALL(vista_scene_set_cost_model, p->result = vista_scene_set_cost_model(p->scene, p->model, error))
static const member members_vista_scene_set_cost_model[] = {
    {"scene", offsetof(frame_vista_scene_set_cost_model, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"model", offsetof(frame_vista_scene_set_cost_model, model), FORM_POINTER, &type_vista_cost_model, 0, IS_NULLABLE, -1, NULL},
    {"result", offsetof(frame_vista_scene_set_cost_model, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_set_cost_model, 0)

typedef struct { vista_scene const* scene; vista_plan const* result; } frame_vista_scene_plan;
CALL(vista_scene_plan, p->result = vista_scene_plan(p->scene))
static const member members_vista_scene_plan[] = {
    {"scene", offsetof(frame_vista_scene_plan, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_plan, result), FORM_POINTER, &type_vista_plan, 0, IS_OUT | IS_NULLABLE, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_plan, ONLY_READS)

typedef struct { vista_scene const* scene; uint32_t index; vista_draw_list const* result; } frame_vista_scene_draws;
CALL(vista_scene_draws, p->result = vista_scene_draws(p->scene, p->index))
static const member members_vista_scene_draws[] = {
    {"scene", offsetof(frame_vista_scene_draws, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"index", offsetof(frame_vista_scene_draws, index), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_draws, result), FORM_POINTER, &type_vista_draw_list, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_draws, ONLY_READS)

typedef struct { vista_scene const* scene; vista_draw_list const* list; vista_batch const* batch; float* matrices; } frame_vista_batch_matrices;
CALL(vista_batch_matrices, vista_batch_matrices(p->scene, p->list, p->batch, p->matrices))
static const member members_vista_batch_matrices[] = {
    {"scene", offsetof(frame_vista_batch_matrices, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"list", offsetof(frame_vista_batch_matrices, list), FORM_POINTER, &type_vista_draw_list, 0, 0, -1, NULL},
    {"batch", offsetof(frame_vista_batch_matrices, batch), FORM_POINTER, &type_vista_batch, 0, 0, -1, NULL},
    {"matrices", offsetof(frame_vista_batch_matrices, matrices), FORM_ARRAY, &type_float, 16, IS_WRITABLE, -1, NULL},
    {NULL}};
FUNCTION(vista_batch_matrices, ONLY_READS)

typedef struct { vista_scene const* scene; vista_group group; uint32_t result; } frame_vista_group_draw_slot;
CALL(vista_group_draw_slot, p->result = vista_group_draw_slot(p->scene, p->group))
static const member members_vista_group_draw_slot[] = {
    {"scene", offsetof(frame_vista_group_draw_slot, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"group", offsetof(frame_vista_group_draw_slot, group), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_group_draw_slot, result), FORM_VALUE, &type_index, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_group_draw_slot, ONLY_READS | IS_QUICK)

typedef struct { vista_scene const* scene; uint32_t texture; vista_node const* result; } frame_vista_scene_texture;
CALL(vista_scene_texture, p->result = vista_scene_texture(p->scene, p->texture))
static const member members_vista_scene_texture[] = {
    {"scene", offsetof(frame_vista_scene_texture, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"texture", offsetof(frame_vista_scene_texture, texture), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_texture, result), FORM_POINTER, &type_vista_node, 0, IS_OUT | IS_NULLABLE, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_texture, ONLY_READS)

typedef struct { vista_scene* scene; double const* corners; size_t count; vista_status result; } frame_vista_scene_set_occluders;
CALL(vista_scene_set_occluders, p->result = vista_scene_set_occluders(p->scene, p->corners, p->count, error))
static const member members_vista_scene_set_occluders[] = {
    {"scene", offsetof(frame_vista_scene_set_occluders, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"corners", offsetof(frame_vista_scene_set_occluders, corners), FORM_ARRAY, &type_double, 12, 0, 2, NULL},
    {"count", offsetof(frame_vista_scene_set_occluders, count), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_scene_set_occluders, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_set_occluders, 0)

typedef struct { vista_scene const* scene; uint32_t index; uint32_t width; uint32_t height; float const* result; } frame_vista_view_depth;
CALL(vista_view_depth, p->result = vista_view_depth(p->scene, p->index, &p->width, &p->height))
LENGTH(length_vista_view_depth_result, frame_vista_view_depth, p->width * p->height)
static const member members_vista_view_depth[] = {
    {"scene", offsetof(frame_vista_view_depth, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"index", offsetof(frame_vista_view_depth, index), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"width", offsetof(frame_vista_view_depth, width), FORM_VALUE, &type_uint32_t, 0, IS_OUT, -1, NULL},
    {"height", offsetof(frame_vista_view_depth, height), FORM_VALUE, &type_uint32_t, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_view_depth, result), FORM_ARRAY, &type_float, 0, IS_OUT | IS_NULLABLE, -1, length_vista_view_depth_result},
    {NULL}};
FUNCTION(vista_view_depth, 0)

typedef struct { vista_scene const* scene; vista_cluster_frame const* result; } frame_vista_scene_cluster_frame;
CALL(vista_scene_cluster_frame, p->result = vista_scene_cluster_frame(p->scene))
static const member members_vista_scene_cluster_frame[] = {
    {"scene", offsetof(frame_vista_scene_cluster_frame, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_cluster_frame, result), FORM_POINTER, &type_vista_cluster_frame, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_cluster_frame, ONLY_READS)

typedef struct { vista_scene const* scene; uint32_t index; vista_cluster_list const* result; } frame_vista_scene_clusters;
CALL(vista_scene_clusters, p->result = vista_scene_clusters(p->scene, p->index))
static const member members_vista_scene_clusters[] = {
    {"scene", offsetof(frame_vista_scene_clusters, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"index", offsetof(frame_vista_scene_clusters, index), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_clusters, result), FORM_POINTER, &type_vista_cluster_list, 0, IS_OUT | IS_NULLABLE, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_clusters, ONLY_READS)

typedef struct { vista_scene const* scene; double const* position; vista_hit hit; _Bool result; } frame_vista_ground_under;
CALL(vista_ground_under, p->result = vista_ground_under(p->scene, p->position, &p->hit))
static const member members_vista_ground_under[] = {
    {"scene", offsetof(frame_vista_ground_under, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"position", offsetof(frame_vista_ground_under, position), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"hit", offsetof(frame_vista_ground_under, hit), FORM_VALUE, &type_vista_hit, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_ground_under, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_ground_under, ONLY_READS | IS_QUICK | ALWAYS_ANSWERS)

typedef struct { vista_scene const* scene; double x; double z; vista_hit hit; _Bool result; } frame_vista_ground_at;
CALL(vista_ground_at, p->result = vista_ground_at(p->scene, p->x, p->z, &p->hit))
static const member members_vista_ground_at[] = {
    {"scene", offsetof(frame_vista_ground_at, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"x", offsetof(frame_vista_ground_at, x), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"z", offsetof(frame_vista_ground_at, z), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"hit", offsetof(frame_vista_ground_at, hit), FORM_VALUE, &type_vista_hit, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_ground_at, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_ground_at, ONLY_READS | IS_QUICK | ALWAYS_ANSWERS)

typedef struct { vista_scene const* scene; vista_ray const* ray; vista_hit hit; _Bool result; } frame_vista_ray_cast;
CALL(vista_ray_cast, p->result = vista_ray_cast(p->scene, p->ray, &p->hit))
static const member members_vista_ray_cast[] = {
    {"scene", offsetof(frame_vista_ray_cast, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"ray", offsetof(frame_vista_ray_cast, ray), FORM_POINTER, &type_vista_ray, 0, 0, -1, NULL},
    {"hit", offsetof(frame_vista_ray_cast, hit), FORM_VALUE, &type_vista_hit, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_ray_cast, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_ray_cast, ONLY_READS | ALWAYS_ANSWERS)

typedef struct { vista_scene const* scene; double const* center; double radius; void* user; size_t result; } frame_vista_instances_within;
CALL(vista_instances_within, p->result = vista_instances_within(p->scene, p->center, p->radius, hook_vista_instance_visitor, p->user))
static const member members_vista_instances_within[] = {
    {"scene", offsetof(frame_vista_instances_within, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"center", offsetof(frame_vista_instances_within, center), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"radius", offsetof(frame_vista_instances_within, radius), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"user", offsetof(frame_vista_instances_within, user), FORM_VALUE, &type_inbox, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_instances_within, result), FORM_VALUE, &type_size_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_instances_within, ONLY_READS)

typedef struct { vista_scene const* scene; uint64_t id; vista_instance instance; _Bool result; } frame_vista_instance_find;
CALL(vista_instance_find, p->result = vista_instance_find(p->scene, p->id, &p->instance))
static const member members_vista_instance_find[] = {
    {"scene", offsetof(frame_vista_instance_find, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"id", offsetof(frame_vista_instance_find, id), FORM_VALUE, &type_uint64_t, 0, 0, -1, NULL},
    {"instance", offsetof(frame_vista_instance_find, instance), FORM_VALUE, &type_vista_instance, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_instance_find, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_instance_find, ONLY_READS)

typedef struct { vista_scene* scene; uint64_t id; vista_explanation const* result; } frame_vista_instance_explain;
CALL(vista_instance_explain, p->result = vista_instance_explain(p->scene, p->id, error))
static const member members_vista_instance_explain[] = {
    {"scene", offsetof(frame_vista_instance_explain, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"id", offsetof(frame_vista_instance_explain, id), FORM_VALUE, &type_uint64_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_instance_explain, result), FORM_POINTER, &type_vista_explanation, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_instance_explain, 0)

typedef struct { vista_scene* scene; uint64_t const* ids; size_t count; _Bool hidden; vista_status result; } frame_vista_scene_hide_ids;
CALL(vista_scene_hide_ids, p->result = vista_scene_hide_ids(p->scene, p->ids, p->count, p->hidden, error))
static const member members_vista_scene_hide_ids[] = {
    {"scene", offsetof(frame_vista_scene_hide_ids, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"ids", offsetof(frame_vista_scene_hide_ids, ids), FORM_ARRAY, &type_uint64_t, 0, 0, 2, NULL},
    {"count", offsetof(frame_vista_scene_hide_ids, count), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"hidden", offsetof(frame_vista_scene_hide_ids, hidden), FORM_VALUE, &type__Bool, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_hide_ids, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_hide_ids, 0)

typedef struct { vista_scene* scene; char const* set; _Bool hidden; vista_status result; } frame_vista_scene_hide_set;
CALL(vista_scene_hide_set, p->result = vista_scene_hide_set(p->scene, p->set, p->hidden, error))
static const member members_vista_scene_hide_set[] = {
    {"scene", offsetof(frame_vista_scene_hide_set, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"set", offsetof(frame_vista_scene_hide_set, set), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"hidden", offsetof(frame_vista_scene_hide_set, hidden), FORM_VALUE, &type__Bool, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_hide_set, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_hide_set, 0)

typedef struct { vista_scene const* scene; uint64_t* ids; size_t capacity; size_t result; } frame_vista_scene_hidden_ids;
CALL(vista_scene_hidden_ids, p->result = vista_scene_hidden_ids(p->scene, p->ids, p->capacity))
static const member members_vista_scene_hidden_ids[] = {
    {"scene", offsetof(frame_vista_scene_hidden_ids, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"ids", offsetof(frame_vista_scene_hidden_ids, ids), FORM_ARRAY, &type_uint64_t, 0, IS_WRITABLE, 2, NULL},
    {"capacity", offsetof(frame_vista_scene_hidden_ids, capacity), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_scene_hidden_ids, result), FORM_VALUE, &type_size_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_hidden_ids, ONLY_READS)

typedef struct { vista_scene const* scene; char const* set; _Bool result; } frame_vista_scene_hides_set;
CALL(vista_scene_hides_set, p->result = vista_scene_hides_set(p->scene, p->set))
static const member members_vista_scene_hides_set[] = {
    {"scene", offsetof(frame_vista_scene_hides_set, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"set", offsetof(frame_vista_scene_hides_set, set), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_hides_set, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_hides_set, ONLY_READS)

typedef struct { vista_scene const* scene; vista_sweep const* sweep; vista_hit hit; _Bool result; } frame_vista_sweep_cast;
CALL(vista_sweep_cast, p->result = vista_sweep_cast(p->scene, p->sweep, &p->hit))
static const member members_vista_sweep_cast[] = {
    {"scene", offsetof(frame_vista_sweep_cast, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"sweep", offsetof(frame_vista_sweep_cast, sweep), FORM_POINTER, &type_vista_sweep, 0, 0, -1, NULL},
    {"hit", offsetof(frame_vista_sweep_cast, hit), FORM_VALUE, &type_vista_hit, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_sweep_cast, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_sweep_cast, ONLY_READS | ALWAYS_ANSWERS)

typedef struct { vista_scene const* scene; vista_sweep const* shape; vista_hit* hits; size_t capacity; size_t result; } frame_vista_overlap;
CALL(vista_overlap, p->result = vista_overlap(p->scene, p->shape, p->hits, p->capacity))
static const member members_vista_overlap[] = {
    {"scene", offsetof(frame_vista_overlap, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"shape", offsetof(frame_vista_overlap, shape), FORM_POINTER, &type_vista_sweep, 0, 0, -1, NULL},
    {"hits", offsetof(frame_vista_overlap, hits), FORM_ARRAY, &type_vista_hit, 0, IS_WRITABLE, 3, NULL},
    {"capacity", offsetof(frame_vista_overlap, capacity), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_overlap, result), FORM_VALUE, &type_size_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_overlap, ONLY_READS)

typedef struct { vista_scene const* scene; vista_ray const* rays; size_t count; vista_hit* hits; size_t result; } frame_vista_rays_cast;
CALL(vista_rays_cast, p->result = vista_rays_cast(p->scene, p->rays, p->count, p->hits))
static const member members_vista_rays_cast[] = {
    {"scene", offsetof(frame_vista_rays_cast, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"rays", offsetof(frame_vista_rays_cast, rays), FORM_ARRAY, &type_vista_ray, 0, 0, 2, NULL},
    {"count", offsetof(frame_vista_rays_cast, count), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"hits", offsetof(frame_vista_rays_cast, hits), FORM_ARRAY, &type_vista_hit, 0, IS_WRITABLE, 2, NULL},
    {"result", offsetof(frame_vista_rays_cast, result), FORM_VALUE, &type_size_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_rays_cast, ONLY_READS)

typedef struct { vista_scene const* scene; vista_sweep const* sweeps; size_t count; vista_hit* hits; size_t result; } frame_vista_sweeps_cast;
CALL(vista_sweeps_cast, p->result = vista_sweeps_cast(p->scene, p->sweeps, p->count, p->hits))
static const member members_vista_sweeps_cast[] = {
    {"scene", offsetof(frame_vista_sweeps_cast, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"sweeps", offsetof(frame_vista_sweeps_cast, sweeps), FORM_ARRAY, &type_vista_sweep, 0, 0, 2, NULL},
    {"count", offsetof(frame_vista_sweeps_cast, count), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"hits", offsetof(frame_vista_sweeps_cast, hits), FORM_ARRAY, &type_vista_hit, 0, IS_WRITABLE, 2, NULL},
    {"result", offsetof(frame_vista_sweeps_cast, result), FORM_VALUE, &type_size_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_sweeps_cast, ONLY_READS)

typedef struct { vista_scene const* scene; double const* points; size_t count; vista_hit_arrays const* hits; vista_status result; } frame_vista_ground_at_many;
CALL(vista_ground_at_many, p->result = vista_ground_at_many(p->scene, p->points, p->count, p->hits, error))
static const member members_vista_ground_at_many[] = {
    {"scene", offsetof(frame_vista_ground_at_many, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"points", offsetof(frame_vista_ground_at_many, points), FORM_ARRAY, &type_double, 2, IS_BORROWED, 2, NULL},
    {"count", offsetof(frame_vista_ground_at_many, count), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"hits", offsetof(frame_vista_ground_at_many, hits), FORM_POINTER, &type_vista_hit_arrays, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_ground_at_many, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_ground_at_many, ONLY_READS)

typedef struct { vista_scene const* scene; double const* positions; size_t count; vista_hit_arrays const* hits; vista_status result; } frame_vista_ground_under_many;
CALL(vista_ground_under_many, p->result = vista_ground_under_many(p->scene, p->positions, p->count, p->hits, error))
static const member members_vista_ground_under_many[] = {
    {"scene", offsetof(frame_vista_ground_under_many, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"positions", offsetof(frame_vista_ground_under_many, positions), FORM_ARRAY, &type_double, 3, IS_BORROWED, 2, NULL},
    {"count", offsetof(frame_vista_ground_under_many, count), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"hits", offsetof(frame_vista_ground_under_many, hits), FORM_POINTER, &type_vista_hit_arrays, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_ground_under_many, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_ground_under_many, ONLY_READS)

typedef struct { vista_scene const* scene; vista_ray const* shared; vista_cast_arrays const* arrays; vista_hit_arrays const* hits; vista_status result; } frame_vista_ray_cast_many;
CALL(vista_ray_cast_many, p->result = vista_ray_cast_many(p->scene, p->shared, p->arrays, p->hits, error))
static const member members_vista_ray_cast_many[] = {
    {"scene", offsetof(frame_vista_ray_cast_many, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"shared", offsetof(frame_vista_ray_cast_many, shared), FORM_POINTER, &type_vista_ray, 0, 0, -1, NULL},
    {"arrays", offsetof(frame_vista_ray_cast_many, arrays), FORM_POINTER, &type_vista_cast_arrays, 0, 0, -1, NULL},
    {"hits", offsetof(frame_vista_ray_cast_many, hits), FORM_POINTER, &type_vista_hit_arrays, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_ray_cast_many, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_ray_cast_many, ONLY_READS)

typedef struct { vista_scene const* scene; vista_sweep const* shared; vista_cast_arrays const* arrays; vista_hit_arrays const* hits; vista_status result; } frame_vista_sweep_cast_many;
CALL(vista_sweep_cast_many, p->result = vista_sweep_cast_many(p->scene, p->shared, p->arrays, p->hits, error))
static const member members_vista_sweep_cast_many[] = {
    {"scene", offsetof(frame_vista_sweep_cast_many, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"shared", offsetof(frame_vista_sweep_cast_many, shared), FORM_POINTER, &type_vista_sweep, 0, 0, -1, NULL},
    {"arrays", offsetof(frame_vista_sweep_cast_many, arrays), FORM_POINTER, &type_vista_cast_arrays, 0, 0, -1, NULL},
    {"hits", offsetof(frame_vista_sweep_cast_many, hits), FORM_POINTER, &type_vista_hit_arrays, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_sweep_cast_many, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_sweep_cast_many, ONLY_READS)

typedef struct { vista_scene const* scene; uint32_t model; vista_collider collider; _Bool result; } frame_vista_collider_read;
CALL(vista_collider_read, p->result = vista_collider_read(p->scene, p->model, &p->collider))
static const member members_vista_collider_read[] = {
    {"scene", offsetof(frame_vista_collider_read, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"model", offsetof(frame_vista_collider_read, model), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"collider", offsetof(frame_vista_collider_read, collider), FORM_VALUE, &type_vista_collider, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_collider_read, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_collider_read, ONLY_READS)

typedef struct { vista_scene* scene; void* user; } frame_vista_log_set_callback;
CALL(vista_log_set_callback, vista_log_set_callback(p->scene, hook_vista_log_callback, p->user))
static const member members_vista_log_set_callback[] = {
    {"scene", offsetof(frame_vista_log_set_callback, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"user", offsetof(frame_vista_log_set_callback, user), FORM_VALUE, &type_inbox, 0, IS_KEPT, -1, NULL},
    {NULL}};
FUNCTION(vista_log_set_callback, 0)

typedef struct { vista_scene* scene; char const* subsystem; vista_log_level level; char const* text; } frame_vista_log;
CALL(vista_log, vista_log(p->scene, p->subsystem, p->level, p->text))
static const member members_vista_log[] = {
    {"scene", offsetof(frame_vista_log, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"subsystem", offsetof(frame_vista_log, subsystem), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"level", offsetof(frame_vista_log, level), FORM_VALUE, &type_vista_log_level, 0, 0, -1, NULL},
    {"text", offsetof(frame_vista_log, text), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_log, 0)

typedef struct { vista_scene const* scene; char const* language; char* text; size_t size; size_t result; } frame_vista_overlay_text;
CALL(vista_overlay_text, p->result = vista_overlay_text(p->scene, p->language, p->text, p->size))
static const member members_vista_overlay_text[] = {
    {"scene", offsetof(frame_vista_overlay_text, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"language", offsetof(frame_vista_overlay_text, language), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"text", offsetof(frame_vista_overlay_text, text), FORM_ARRAY, &type_byte, 0, IS_WRITABLE, 3, NULL},
    {"size", offsetof(frame_vista_overlay_text, size), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_overlay_text, result), FORM_VALUE, &type_size_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_overlay_text, ONLY_READS)

typedef struct { vista_scene* scene; vista_space space; vista_lines lines; vista_status result; } frame_vista_lines_create;
CALL(vista_lines_create, p->result = vista_lines_create(p->scene, p->space, &p->lines, error))
static const member members_vista_lines_create[] = {
    {"scene", offsetof(frame_vista_lines_create, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"space", offsetof(frame_vista_lines_create, space), FORM_VALUE, &type_vista_space, 0, 0, -1, NULL},
    {"lines", offsetof(frame_vista_lines_create, lines), FORM_VALUE, &type_id, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_lines_create, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lines_create, CREATES)

typedef struct { vista_scene* scene; vista_lines lines; vista_status result; } frame_vista_lines_clear;
CALL(vista_lines_clear, p->result = vista_lines_clear(p->scene, p->lines, error))
static const member members_vista_lines_clear[] = {
    {"scene", offsetof(frame_vista_lines_clear, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"lines", offsetof(frame_vista_lines_clear, lines), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_lines_clear, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lines_clear, 0)

typedef struct { vista_scene* scene; vista_lines lines; vista_status result; } frame_vista_lines_destroy;
CALL(vista_lines_destroy, p->result = vista_lines_destroy(p->scene, p->lines, error))
static const member members_vista_lines_destroy[] = {
    {"scene", offsetof(frame_vista_lines_destroy, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"lines", offsetof(frame_vista_lines_destroy, lines), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_lines_destroy, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lines_destroy, 0)

typedef struct { vista_scene* scene; vista_lines lines; double const* from; double const* to; uint32_t from_color; uint32_t to_color; vista_status result; } frame_vista_lines_add;
CALL(vista_lines_add, p->result = vista_lines_add(p->scene, p->lines, p->from, p->to, p->from_color, p->to_color, error))
static const member members_vista_lines_add[] = {
    {"scene", offsetof(frame_vista_lines_add, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"lines", offsetof(frame_vista_lines_add, lines), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"from_", offsetof(frame_vista_lines_add, from), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"to", offsetof(frame_vista_lines_add, to), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"from_color", offsetof(frame_vista_lines_add, from_color), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"to_color", offsetof(frame_vista_lines_add, to_color), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_lines_add, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lines_add, IS_QUICK)

typedef struct { vista_scene* scene; vista_lines lines; uint32_t index; vista_status result; } frame_vista_lines_add_tiles;
CALL(vista_lines_add_tiles, p->result = vista_lines_add_tiles(p->scene, p->lines, p->index, error))
static const member members_vista_lines_add_tiles[] = {
    {"scene", offsetof(frame_vista_lines_add_tiles, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"lines", offsetof(frame_vista_lines_add_tiles, lines), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"index", offsetof(frame_vista_lines_add_tiles, index), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_lines_add_tiles, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lines_add_tiles, 0)

typedef struct { vista_scene* scene; vista_lines lines; uint32_t index; double length; uint32_t color; vista_status result; } frame_vista_lines_add_frustum;
CALL(vista_lines_add_frustum, p->result = vista_lines_add_frustum(p->scene, p->lines, p->index, p->length, p->color, error))
static const member members_vista_lines_add_frustum[] = {
    {"scene", offsetof(frame_vista_lines_add_frustum, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"lines", offsetof(frame_vista_lines_add_frustum, lines), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"index", offsetof(frame_vista_lines_add_frustum, index), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"length", offsetof(frame_vista_lines_add_frustum, length), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"color", offsetof(frame_vista_lines_add_frustum, color), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_lines_add_frustum, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lines_add_frustum, 0)

typedef struct { int32_t level; uint32_t result; } frame_vista_level_color;
CALL(vista_level_color, p->result = vista_level_color(p->level))
static const member members_vista_level_color[] = {
    {"level", offsetof(frame_vista_level_color, level), FORM_VALUE, &type_int32_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_level_color, result), FORM_VALUE, &type_uint32_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_level_color, 0)

typedef struct { vista_scene const* scene; vista_view const* camera; double const* origin; vista_line_vertex* vertices; size_t capacity; size_t result; } frame_vista_lines_read;
CALL(vista_lines_read, p->result = vista_lines_read(p->scene, p->camera, p->origin, p->vertices, p->capacity))
static const member members_vista_lines_read[] = {
    {"scene", offsetof(frame_vista_lines_read, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"camera", offsetof(frame_vista_lines_read, camera), FORM_POINTER, &type_vista_view, 0, IS_NULLABLE, -1, NULL},
    {"origin", offsetof(frame_vista_lines_read, origin), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"vertices", offsetof(frame_vista_lines_read, vertices), FORM_ARRAY, &type_vista_line_vertex, 0, IS_WRITABLE, 4, NULL},
    {"capacity", offsetof(frame_vista_lines_read, capacity), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_lines_read, result), FORM_VALUE, &type_size_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lines_read, ONLY_READS)

typedef struct { vista_scene* scene; vista_zone_sink const* sink; } frame_vista_scene_set_zone_sink;
CALL(vista_scene_set_zone_sink, vista_scene_set_zone_sink(p->scene, p->sink))
static const member members_vista_scene_set_zone_sink[] = {
    {"scene", offsetof(frame_vista_scene_set_zone_sink, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"sink", offsetof(frame_vista_scene_set_zone_sink, sink), FORM_VALUE, &type_vista_zone_sink, 0, IS_NULLABLE | IS_KEPT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_set_zone_sink, 0)

typedef struct { vista_scene* scene; vista_instance_def const* def; uint64_t id; vista_status result; } frame_vista_edit_add;
CALL(vista_edit_add, p->result = vista_edit_add(p->scene, p->def, &p->id, error))
static const member members_vista_edit_add[] = {
    {"scene", offsetof(frame_vista_edit_add, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"def_", offsetof(frame_vista_edit_add, def), FORM_POINTER, &type_vista_instance_def, 0, 0, -1, NULL},
    {"id", offsetof(frame_vista_edit_add, id), FORM_VALUE, &type_uint64_t, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_edit_add, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_edit_add, 0)

typedef struct { vista_scene* scene; uint64_t id; double const* position; float const* rotation; float const* scale; vista_status result; } frame_vista_edit_move;
CALL(vista_edit_move, p->result = vista_edit_move(p->scene, p->id, p->position, p->rotation, p->scale, error))
static const member members_vista_edit_move[] = {
    {"scene", offsetof(frame_vista_edit_move, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"id", offsetof(frame_vista_edit_move, id), FORM_VALUE, &type_uint64_t, 0, 0, -1, NULL},
    {"position", offsetof(frame_vista_edit_move, position), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"rotation", offsetof(frame_vista_edit_move, rotation), FORM_POINTER, &type_float, 4, IS_NULLABLE, -1, NULL},
    {"scale", offsetof(frame_vista_edit_move, scale), FORM_POINTER, &type_float, 3, IS_NULLABLE, -1, NULL},
    {"result", offsetof(frame_vista_edit_move, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_edit_move, 0)

typedef struct { vista_scene* scene; uint64_t id; vista_status result; } frame_vista_edit_remove;
CALL(vista_edit_remove, p->result = vista_edit_remove(p->scene, p->id, error))
static const member members_vista_edit_remove[] = {
    {"scene", offsetof(frame_vista_edit_remove, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"id", offsetof(frame_vista_edit_remove, id), FORM_VALUE, &type_uint64_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_edit_remove, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_edit_remove, 0)

typedef struct { vista_scene* scene; double const* center; double radius; double height; vista_status result; } frame_vista_edit_raise;
CALL(vista_edit_raise, p->result = vista_edit_raise(p->scene, p->center, p->radius, p->height, error))
static const member members_vista_edit_raise[] = {
    {"scene", offsetof(frame_vista_edit_raise, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"center", offsetof(frame_vista_edit_raise, center), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"radius", offsetof(frame_vista_edit_raise, radius), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"height", offsetof(frame_vista_edit_raise, height), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_edit_raise, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_edit_raise, 0)

typedef struct { vista_scene* scene; double const* center; double radius; vista_status result; } frame_vista_edit_hole;
CALL(vista_edit_hole, p->result = vista_edit_hole(p->scene, p->center, p->radius, error))
static const member members_vista_edit_hole[] = {
    {"scene", offsetof(frame_vista_edit_hole, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"center", offsetof(frame_vista_edit_hole, center), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"radius", offsetof(frame_vista_edit_hole, radius), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_edit_hole, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_edit_hole, 0)

typedef struct { vista_scene* scene; double const* center; double radius; vista_status result; } frame_vista_edit_fill;
CALL(vista_edit_fill, p->result = vista_edit_fill(p->scene, p->center, p->radius, error))
static const member members_vista_edit_fill[] = {
    {"scene", offsetof(frame_vista_edit_fill, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"center", offsetof(frame_vista_edit_fill, center), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"radius", offsetof(frame_vista_edit_fill, radius), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_edit_fill, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_edit_fill, 0)

typedef struct { vista_scene const* scene; _Bool result; } frame_vista_edits_are_shown;
CALL(vista_edits_are_shown, p->result = vista_edits_are_shown(p->scene))
static const member members_vista_edits_are_shown[] = {
    {"scene", offsetof(frame_vista_edits_are_shown, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_edits_are_shown, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_edits_are_shown, ONLY_READS)

typedef struct { vista_scene const* scene; uint64_t result; } frame_vista_edits_moment;
CALL(vista_edits_moment, p->result = vista_edits_moment(p->scene))
static const member members_vista_edits_moment[] = {
    {"scene", offsetof(frame_vista_edits_moment, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_edits_moment, result), FORM_VALUE, &type_uint64_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_edits_moment, ONLY_READS)

typedef struct { vista_scene* scene; uint64_t since; void const* bytes; size_t size; vista_status result; } frame_vista_edits_take;
CALL(vista_edits_take, p->result = vista_edits_take(p->scene, p->since, &p->bytes, &p->size, error))
static const member members_vista_edits_take[] = {
    {"scene", offsetof(frame_vista_edits_take, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"since", offsetof(frame_vista_edits_take, since), FORM_VALUE, &type_uint64_t, 0, 0, -1, NULL},
    {"bytes", offsetof(frame_vista_edits_take, bytes), FORM_ARRAY, &type_byte, 0, IS_OUT, 3, NULL},
    {"size", offsetof(frame_vista_edits_take, size), FORM_VALUE, &type_size_t, 0, IS_OUT | IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_edits_take, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_edits_take, 0)

typedef struct { vista_scene* scene; void const* bytes; size_t size; vista_status result; } frame_vista_edits_apply;
CALL(vista_edits_apply, p->result = vista_edits_apply(p->scene, p->bytes, p->size, error))
static const member members_vista_edits_apply[] = {
    {"scene", offsetof(frame_vista_edits_apply, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"bytes", offsetof(frame_vista_edits_apply, bytes), FORM_ARRAY, &type_byte, 0, 0, 2, NULL},
    {"size", offsetof(frame_vista_edits_apply, size), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_edits_apply, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_edits_apply, 0)

typedef struct { vista_scene* scene; void const* bytes; size_t size; vista_status result; } frame_vista_edits_replace;
CALL(vista_edits_replace, p->result = vista_edits_replace(p->scene, p->bytes, p->size, error))
static const member members_vista_edits_replace[] = {
    {"scene", offsetof(frame_vista_edits_replace, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"bytes", offsetof(frame_vista_edits_replace, bytes), FORM_ARRAY, &type_byte, 0, IS_NULLABLE, 2, NULL},
    {"size", offsetof(frame_vista_edits_replace, size), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_edits_replace, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_edits_replace, 0)

typedef struct { vista_scene* scene; vista_box const* within; void* user; vista_status result; } frame_vista_edits_review;
CALL(vista_edits_review, p->result = vista_edits_review(p->scene, p->within, hook_vista_stale_edit_visitor, p->user, error))
static const member members_vista_edits_review[] = {
    {"scene", offsetof(frame_vista_edits_review, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"within", offsetof(frame_vista_edits_review, within), FORM_POINTER, &type_vista_box, 0, IS_NULLABLE, -1, NULL},
    {"user", offsetof(frame_vista_edits_review, user), FORM_VALUE, &type_inbox, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_edits_review, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_edits_review, 0)

typedef struct { vista_scene const* scene; vista_edit_stats stats; } frame_vista_edits_read_stats;
CALL(vista_edits_read_stats, vista_edits_read_stats(p->scene, &p->stats))
static const member members_vista_edits_read_stats[] = {
    {"scene", offsetof(frame_vista_edits_read_stats, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"stats", offsetof(frame_vista_edits_read_stats, stats), FORM_VALUE, &type_vista_edit_stats, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_edits_read_stats, ONLY_READS)

typedef struct { vista_scene const* scene; vista_node const* node; vista_ground_palette const* result; } frame_vista_node_palette;
CALL(vista_node_palette, p->result = vista_node_palette(p->scene, p->node))
static const member members_vista_node_palette[] = {
    {"scene", offsetof(frame_vista_node_palette, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"node", offsetof(frame_vista_node_palette, node), FORM_POINTER, &type_vista_node, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_node_palette, result), FORM_POINTER, &type_vista_ground_palette, 0, IS_OUT | IS_NULLABLE, -1, NULL},
    {NULL}};
FUNCTION(vista_node_palette, ONLY_READS)

typedef struct { vista_scene const* scene; vista_node const* node; vista_ground_frame frame; _Bool result; } frame_vista_node_ground_frame;
CALL(vista_node_ground_frame, p->result = vista_node_ground_frame(p->scene, p->node, &p->frame))
static const member members_vista_node_ground_frame[] = {
    {"scene", offsetof(frame_vista_node_ground_frame, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"node", offsetof(frame_vista_node_ground_frame, node), FORM_POINTER, &type_vista_node, 0, 0, -1, NULL},
    {"frame", offsetof(frame_vista_node_ground_frame, frame), FORM_VALUE, &type_vista_ground_frame, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_node_ground_frame, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_node_ground_frame, ONLY_READS)

typedef struct { vista_scene const* scene; double x; double z; vista_water water; _Bool result; } frame_vista_water_at;
CALL(vista_water_at, p->result = vista_water_at(p->scene, p->x, p->z, &p->water))
static const member members_vista_water_at[] = {
    {"scene", offsetof(frame_vista_water_at, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"x", offsetof(frame_vista_water_at, x), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"z", offsetof(frame_vista_water_at, z), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"water", offsetof(frame_vista_water_at, water), FORM_VALUE, &type_vista_water, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_water_at, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_water_at, ONLY_READS | IS_QUICK | ALWAYS_ANSWERS)

typedef struct { vista_scene const* scene; double const* position; vista_water water; _Bool result; } frame_vista_water_under;
CALL(vista_water_under, p->result = vista_water_under(p->scene, p->position, &p->water))
static const member members_vista_water_under[] = {
    {"scene", offsetof(frame_vista_water_under, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"position", offsetof(frame_vista_water_under, position), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"water", offsetof(frame_vista_water_under, water), FORM_VALUE, &type_vista_water, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_water_under, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_water_under, ONLY_READS | IS_QUICK | ALWAYS_ANSWERS)

typedef struct { vista_scene* scene; vista_lease_def const* def; vista_lease lease; vista_status result; } frame_vista_lease_take;
CALL(vista_lease_take, p->result = vista_lease_take(p->scene, p->def, &p->lease, error))
static const member members_vista_lease_take[] = {
    {"scene", offsetof(frame_vista_lease_take, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"def_", offsetof(frame_vista_lease_take, def), FORM_POINTER, &type_vista_lease_def, 0, 0, -1, NULL},
    {"lease", offsetof(frame_vista_lease_take, lease), FORM_VALUE, &type_id, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_lease_take, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lease_take, 0)

typedef struct { vista_scene* scene; vista_lease lease; double const* center; vista_status result; } frame_vista_lease_move;
CALL(vista_lease_move, p->result = vista_lease_move(p->scene, p->lease, p->center, error))
static const member members_vista_lease_move[] = {
    {"scene", offsetof(frame_vista_lease_move, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"lease", offsetof(frame_vista_lease_move, lease), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"center", offsetof(frame_vista_lease_move, center), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"result", offsetof(frame_vista_lease_move, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lease_move, 0)

typedef struct { vista_scene* scene; vista_lease lease; vista_status result; } frame_vista_lease_release;
CALL(vista_lease_release, p->result = vista_lease_release(p->scene, p->lease, error))
static const member members_vista_lease_release[] = {
    {"scene", offsetof(frame_vista_lease_release, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"lease", offsetof(frame_vista_lease_release, lease), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_lease_release, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lease_release, 0)

typedef struct { vista_scene const* scene; vista_lease lease; vista_lease_state const* result; } frame_vista_lease_read;
CALL(vista_lease_read, p->result = vista_lease_read(p->scene, p->lease))
static const member members_vista_lease_read[] = {
    {"scene", offsetof(frame_vista_lease_read, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"lease", offsetof(frame_vista_lease_read, lease), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_lease_read, result), FORM_POINTER, &type_vista_lease_state, 0, IS_OUT | IS_NULLABLE, -1, NULL},
    {NULL}};
FUNCTION(vista_lease_read, ONLY_READS)

typedef struct { vista_load* load; void* result; } frame_vista_load_buffer;
CALL(vista_load_buffer, p->result = vista_load_buffer(p->load))
static const member members_vista_load_buffer[] = {
    {"load", offsetof(frame_vista_load_buffer, load), FORM_VALUE, &type_vista_load, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_load_buffer, result), FORM_VALUE, &type_user, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_load_buffer, 0)

typedef struct { vista_load* load; } frame_vista_load_finish;
CALL(vista_load_finish, vista_load_finish(p->load))
static const member members_vista_load_finish[] = {
    {"load", offsetof(frame_vista_load_finish, load), FORM_VALUE, &type_vista_load, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_load_finish, 0)

typedef struct { vista_load* load; char const* message; } frame_vista_load_fail;
CALL(vista_load_fail, vista_load_fail(p->load, p->message))
static const member members_vista_load_fail[] = {
    {"load", offsetof(frame_vista_load_fail, load), FORM_VALUE, &type_vista_load, 0, 0, -1, NULL},
    {"message", offsetof(frame_vista_load_fail, message), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_load_fail, 0)

typedef struct { vista_scene* scene; vista_world_def const* def; vista_status result; } frame_vista_scene_set_world;
CALL(vista_scene_set_world, p->result = vista_scene_set_world(p->scene, p->def, error))
static const member members_vista_scene_set_world[] = {
    {"scene", offsetof(frame_vista_scene_set_world, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"def_", offsetof(frame_vista_scene_set_world, def), FORM_POINTER, &type_vista_world_def, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_set_world, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_set_world, 0)

typedef struct { vista_scene* scene; vista_world_def const* world; vista_mount_def const* def; vista_mount mount; vista_status result; } frame_vista_scene_mount_world;
CALL(vista_scene_mount_world, p->result = vista_scene_mount_world(p->scene, p->world, p->def, &p->mount, error))
static const member members_vista_scene_mount_world[] = {
    {"scene", offsetof(frame_vista_scene_mount_world, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"world", offsetof(frame_vista_scene_mount_world, world), FORM_POINTER, &type_vista_world_def, 0, 0, -1, NULL},
    {"def_", offsetof(frame_vista_scene_mount_world, def), FORM_POINTER, &type_vista_mount_def, 0, 0, -1, NULL},
    {"mount", offsetof(frame_vista_scene_mount_world, mount), FORM_VALUE, &type_id, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_scene_mount_world, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_mount_world, 0)

typedef struct { vista_scene* scene; vista_mount mount; vista_status result; } frame_vista_scene_unmount;
CALL(vista_scene_unmount, p->result = vista_scene_unmount(p->scene, p->mount, error))
static const member members_vista_scene_unmount[] = {
    {"scene", offsetof(frame_vista_scene_unmount, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"mount", offsetof(frame_vista_scene_unmount, mount), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_unmount, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_unmount, 0)

typedef struct { vista_scene const* scene; vista_mount mount; vista_mount_state state; _Bool result; } frame_vista_mount_read;
CALL(vista_mount_read, p->result = vista_mount_read(p->scene, p->mount, &p->state))
static const member members_vista_mount_read[] = {
    {"scene", offsetof(frame_vista_mount_read, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"mount", offsetof(frame_vista_mount_read, mount), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"state", offsetof(frame_vista_mount_read, state), FORM_VALUE, &type_vista_mount_state, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_mount_read, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_mount_read, ONLY_READS)

typedef struct { vista_scene const* scene; vista_mount* mounts; uint32_t result; } frame_vista_scene_mounts;
CALL(vista_scene_mounts, p->result = vista_scene_mounts(p->scene, p->mounts))
static const member members_vista_scene_mounts[] = {
    {"scene", offsetof(frame_vista_scene_mounts, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"mounts", offsetof(frame_vista_scene_mounts, mounts), FORM_ARRAY, &type_id, 0, IS_WRITABLE, -1, NULL},
    {"result", offsetof(frame_vista_scene_mounts, result), FORM_VALUE, &type_uint32_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_mounts, ONLY_READS)

typedef struct { vista_scene const* scene; vista_node const* node; vista_mount result; } frame_vista_node_mount;
CALL(vista_node_mount, p->result = vista_node_mount(p->scene, p->node))
static const member members_vista_node_mount[] = {
    {"scene", offsetof(frame_vista_node_mount, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"node", offsetof(frame_vista_node_mount, node), FORM_POINTER, &type_vista_node, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_node_mount, result), FORM_VALUE, &type_id, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_node_mount, ONLY_READS)

typedef struct { vista_scene* scene; vista_nav_options const* options; vista_status result; } frame_vista_nav_start;
CALL(vista_nav_start, p->result = vista_nav_start(p->scene, p->options, error))
static const member members_vista_nav_start[] = {
    {"scene", offsetof(frame_vista_nav_start, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"options", offsetof(frame_vista_nav_start, options), FORM_POINTER, &type_vista_nav_options, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_nav_start, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_nav_start, 0)

typedef struct { vista_scene* scene; } frame_vista_nav_stop;
CALL(vista_nav_stop, vista_nav_stop(p->scene))
static const member members_vista_nav_stop[] = {
    {"scene", offsetof(frame_vista_nav_stop, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_nav_stop, 0)

typedef struct { vista_scene* scene; vista_route_def const* def; vista_route route; vista_status result; } frame_vista_route_request;
CALL(vista_route_request, p->result = vista_route_request(p->scene, p->def, &p->route, error))
static const member members_vista_route_request[] = {
    {"scene", offsetof(frame_vista_route_request, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"def_", offsetof(frame_vista_route_request, def), FORM_POINTER, &type_vista_route_def, 0, 0, -1, NULL},
    {"route", offsetof(frame_vista_route_request, route), FORM_VALUE, &type_id, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_route_request, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_route_request, 0)

typedef struct { vista_scene* scene; vista_route route; vista_status result; } frame_vista_route_cancel;
CALL(vista_route_cancel, p->result = vista_route_cancel(p->scene, p->route, error))
static const member members_vista_route_cancel[] = {
    {"scene", offsetof(frame_vista_route_cancel, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"route", offsetof(frame_vista_route_cancel, route), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_route_cancel, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_route_cancel, 0)

typedef struct { vista_scene* scene; vista_box const* box; vista_nav_block block; vista_status result; } frame_vista_nav_block_box;
CALL(vista_nav_block_box, p->result = vista_nav_block_box(p->scene, p->box, &p->block, error))
static const member members_vista_nav_block_box[] = {
    {"scene", offsetof(frame_vista_nav_block_box, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"box", offsetof(frame_vista_nav_block_box, box), FORM_POINTER, &type_vista_box, 0, 0, -1, NULL},
    {"block", offsetof(frame_vista_nav_block_box, block), FORM_VALUE, &type_id, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_nav_block_box, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_nav_block_box, 0)

typedef struct { vista_scene* scene; vista_nav_block block; vista_status result; } frame_vista_nav_unblock;
CALL(vista_nav_unblock, p->result = vista_nav_unblock(p->scene, p->block, error))
static const member members_vista_nav_unblock[] = {
    {"scene", offsetof(frame_vista_nav_unblock, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"block", offsetof(frame_vista_nav_unblock, block), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_nav_unblock, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_nav_unblock, 0)

typedef struct { vista_nav_job* job; } frame_vista_nav_job_run;
CALL(vista_nav_job_run, vista_nav_job_run(p->job))
static const member members_vista_nav_job_run[] = {
    {"job", offsetof(frame_vista_nav_job_run, job), FORM_VALUE, &type_vista_nav_job, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_nav_job_run, 0)

typedef struct { vista_scene* scene; vista_nav_worker const* worker; vista_status result; } frame_vista_nav_set_worker;
CALL(vista_nav_set_worker, p->result = vista_nav_set_worker(p->scene, p->worker, error))
static const member members_vista_nav_set_worker[] = {
    {"scene", offsetof(frame_vista_nav_set_worker, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"worker", offsetof(frame_vista_nav_set_worker, worker), FORM_VALUE, &type_vista_nav_worker, 0, IS_NULLABLE | IS_KEPT, -1, NULL},
    {"result", offsetof(frame_vista_nav_set_worker, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_nav_set_worker, 0)

typedef struct { vista_scene* scene; vista_nav_options const* options; uint32_t threads; vista_status result; } frame_vista_nav_start_threaded;
CALL(vista_nav_start_threaded, p->result = vista_nav_start_threaded(p->scene, p->options, p->threads, error))
static const member members_vista_nav_start_threaded[] = {
    {"scene", offsetof(frame_vista_nav_start_threaded, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"options", offsetof(frame_vista_nav_start_threaded, options), FORM_POINTER, &type_vista_nav_options, 0, 0, -1, NULL},
    {"threads", offsetof(frame_vista_nav_start_threaded, threads), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_nav_start_threaded, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_nav_start_threaded, 0)

typedef struct { vista_scene* scene; } frame_vista_nav_wait;
CALL(vista_nav_wait, vista_nav_wait(p->scene))
static const member members_vista_nav_wait[] = {
    {"scene", offsetof(frame_vista_nav_wait, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_nav_wait, 0)

typedef struct { vista_scene const* scene; vista_nav_stats stats; } frame_vista_nav_read_stats;
CALL(vista_nav_read_stats, vista_nav_read_stats(p->scene, &p->stats))
static const member members_vista_nav_read_stats[] = {
    {"scene", offsetof(frame_vista_nav_read_stats, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"stats", offsetof(frame_vista_nav_read_stats, stats), FORM_VALUE, &type_vista_nav_stats, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_nav_read_stats, ONLY_READS)

typedef struct { vista_scene* scene; vista_lines lines; double const* points; uint32_t point_count; uint32_t color; vista_status result; } frame_vista_lines_add_route;
CALL(vista_lines_add_route, p->result = vista_lines_add_route(p->scene, p->lines, p->points, p->point_count, p->color, error))
static const member members_vista_lines_add_route[] = {
    {"scene", offsetof(frame_vista_lines_add_route, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"lines", offsetof(frame_vista_lines_add_route, lines), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"points", offsetof(frame_vista_lines_add_route, points), FORM_ARRAY, &type_double, 3, 0, 3, NULL},
    {"point_count", offsetof(frame_vista_lines_add_route, point_count), FORM_VALUE, &type_uint32_t, 0, IS_COUNT, -1, NULL},
    {"color", offsetof(frame_vista_lines_add_route, color), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_lines_add_route, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lines_add_route, 0)

typedef struct { vista_scene* scene; vista_lines lines; double const* center; double radius; uint32_t color; vista_status result; } frame_vista_lines_add_nav;
CALL(vista_lines_add_nav, p->result = vista_lines_add_nav(p->scene, p->lines, p->center, p->radius, p->color, error))
static const member members_vista_lines_add_nav[] = {
    {"scene", offsetof(frame_vista_lines_add_nav, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"lines", offsetof(frame_vista_lines_add_nav, lines), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"center", offsetof(frame_vista_lines_add_nav, center), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"radius", offsetof(frame_vista_lines_add_nav, radius), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"color", offsetof(frame_vista_lines_add_nav, color), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_lines_add_nav, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_lines_add_nav, 0)

typedef struct { vista_scene* scene; vista_node* node; } frame_vista_node_confirm;
CALL(vista_node_confirm, vista_node_confirm(p->scene, p->node))
static const member members_vista_node_confirm[] = {
    {"scene", offsetof(frame_vista_node_confirm, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"node", offsetof(frame_vista_node_confirm, node), FORM_POINTER, &type_vista_node, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_node_confirm, 0)

typedef struct { vista_scene* scene; vista_node* node; _Bool result; } frame_vista_node_release_data;
CALL(vista_node_release_data, p->result = vista_node_release_data(p->scene, p->node))
static const member members_vista_node_release_data[] = {
    {"scene", offsetof(frame_vista_node_release_data, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"node", offsetof(frame_vista_node_release_data, node), FORM_POINTER, &type_vista_node, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_node_release_data, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_node_release_data, 0)

typedef struct { vista_scene const* scene; vista_node const* previous; vista_node* result; } frame_vista_node_next;
CALL(vista_node_next, p->result = vista_node_next(p->scene, p->previous))
static const member members_vista_node_next[] = {
    {"scene", offsetof(frame_vista_node_next, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"previous", offsetof(frame_vista_node_next, previous), FORM_POINTER, &type_vista_node, 0, IS_NULLABLE, -1, NULL},
    {"result", offsetof(frame_vista_node_next, result), FORM_POINTER, &type_vista_node, 0, IS_OUT | IS_NULLABLE, -1, NULL},
    {NULL}};
FUNCTION(vista_node_next, ONLY_READS)

typedef struct { vista_cause cause; char const* result; } frame_vista_cause_text;
CALL(vista_cause_text, p->result = vista_cause_text(p->cause))
static const member members_vista_cause_text[] = {
    {"cause", offsetof(frame_vista_cause_text, cause), FORM_VALUE, &type_vista_cause, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_cause_text, result), FORM_VALUE, &type_text, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_cause_text, 0)

typedef struct { vista_scene* scene; } frame_vista_paging_reset_failures;
CALL(vista_paging_reset_failures, vista_paging_reset_failures(p->scene))
static const member members_vista_paging_reset_failures[] = {
    {"scene", offsetof(frame_vista_paging_reset_failures, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_paging_reset_failures, 0)

typedef struct { vista_scene const* scene; vista_paging_stats stats; } frame_vista_paging_read_stats;
CALL(vista_paging_read_stats, vista_paging_read_stats(p->scene, &p->stats))
static const member members_vista_paging_read_stats[] = {
    {"scene", offsetof(frame_vista_paging_read_stats, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"stats", offsetof(frame_vista_paging_read_stats, stats), FORM_VALUE, &type_vista_paging_stats, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_paging_read_stats, ONLY_READS)

typedef struct { vista_scene const* scene; char const* layer; uint64_t result; } frame_vista_paging_layer_bytes;
CALL(vista_paging_layer_bytes, p->result = vista_paging_layer_bytes(p->scene, p->layer))
static const member members_vista_paging_layer_bytes[] = {
    {"scene", offsetof(frame_vista_paging_layer_bytes, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"layer", offsetof(frame_vista_paging_layer_bytes, layer), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_paging_layer_bytes, result), FORM_VALUE, &type_uint64_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_paging_layer_bytes, ONLY_READS)

typedef struct { vista_scene* scene; vista_particles_options const* options; vista_particles* result; } frame_vista_particles_create;
CALL(vista_particles_create, p->result = vista_particles_create(p->scene, p->options, error))
static const member members_vista_particles_create[] = {
    {"scene", offsetof(frame_vista_particles_create, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"options", offsetof(frame_vista_particles_create, options), FORM_POINTER, &type_vista_particles_options, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_particles_create, result), FORM_VALUE, &type_vista_particles, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_particles_create, CREATES)

typedef struct { vista_particles* particles; } frame_vista_particles_destroy;
CALL(vista_particles_destroy, vista_particles_destroy(p->particles))
static const member members_vista_particles_destroy[] = {
    {"particles", offsetof(frame_vista_particles_destroy, particles), FORM_VALUE, &type_vista_particles, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_particles_destroy, DESTROYS)

typedef struct { vista_particles* particles; _Bool paused; } frame_vista_particles_set_paused;
CALL(vista_particles_set_paused, vista_particles_set_paused(p->particles, p->paused))
static const member members_vista_particles_set_paused[] = {
    {"particles", offsetof(frame_vista_particles_set_paused, particles), FORM_VALUE, &type_vista_particles, 0, 0, -1, NULL},
    {"paused", offsetof(frame_vista_particles_set_paused, paused), FORM_VALUE, &type__Bool, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_particles_set_paused, 0)

typedef struct { vista_particles* particles; vista_emitter_def const* def; vista_emitter emitter; vista_status result; } frame_vista_emitter_add;
CALL(vista_emitter_add, p->result = vista_emitter_add(p->particles, p->def, &p->emitter, error))
static const member members_vista_emitter_add[] = {
    {"particles", offsetof(frame_vista_emitter_add, particles), FORM_VALUE, &type_vista_particles, 0, 0, -1, NULL},
    {"def_", offsetof(frame_vista_emitter_add, def), FORM_POINTER, &type_vista_emitter_def, 0, 0, -1, NULL},
    {"emitter", offsetof(frame_vista_emitter_add, emitter), FORM_VALUE, &type_id, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_emitter_add, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_emitter_add, 0)

typedef struct { vista_particles* particles; vista_emitter emitter; vista_status result; } frame_vista_emitter_remove;
CALL(vista_emitter_remove, p->result = vista_emitter_remove(p->particles, p->emitter, error))
static const member members_vista_emitter_remove[] = {
    {"particles", offsetof(frame_vista_emitter_remove, particles), FORM_VALUE, &type_vista_particles, 0, 0, -1, NULL},
    {"emitter", offsetof(frame_vista_emitter_remove, emitter), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_emitter_remove, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_emitter_remove, EXPIRES_VIEWS)

typedef struct { vista_particles* particles; vista_emitter emitter; _Bool enabled; vista_status result; } frame_vista_emitter_enable;
CALL(vista_emitter_enable, p->result = vista_emitter_enable(p->particles, p->emitter, p->enabled, error))
static const member members_vista_emitter_enable[] = {
    {"particles", offsetof(frame_vista_emitter_enable, particles), FORM_VALUE, &type_vista_particles, 0, 0, -1, NULL},
    {"emitter", offsetof(frame_vista_emitter_enable, emitter), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"enabled", offsetof(frame_vista_emitter_enable, enabled), FORM_VALUE, &type__Bool, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_emitter_enable, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_emitter_enable, 0)

typedef struct { vista_particles* particles; vista_emitter emitter; float speed; vista_status result; } frame_vista_emitter_set_speed;
CALL(vista_emitter_set_speed, p->result = vista_emitter_set_speed(p->particles, p->emitter, p->speed, error))
static const member members_vista_emitter_set_speed[] = {
    {"particles", offsetof(frame_vista_emitter_set_speed, particles), FORM_VALUE, &type_vista_particles, 0, 0, -1, NULL},
    {"emitter", offsetof(frame_vista_emitter_set_speed, emitter), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"speed", offsetof(frame_vista_emitter_set_speed, speed), FORM_VALUE, &type_float, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_emitter_set_speed, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_emitter_set_speed, 0)

typedef struct { vista_particles* particles; vista_emitter emitter; float const* gravity; vista_status result; } frame_vista_emitter_set_gravity;
CALL(vista_emitter_set_gravity, p->result = vista_emitter_set_gravity(p->particles, p->emitter, p->gravity, error))
static const member members_vista_emitter_set_gravity[] = {
    {"particles", offsetof(frame_vista_emitter_set_gravity, particles), FORM_VALUE, &type_vista_particles, 0, 0, -1, NULL},
    {"emitter", offsetof(frame_vista_emitter_set_gravity, emitter), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"gravity", offsetof(frame_vista_emitter_set_gravity, gravity), FORM_POINTER, &type_float, 3, 0, -1, NULL},
    {"result", offsetof(frame_vista_emitter_set_gravity, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_emitter_set_gravity, 0)

typedef struct { vista_particles* particles; vista_emitter emitter; float scale; vista_status result; } frame_vista_emitter_set_time_scale;
CALL(vista_emitter_set_time_scale, p->result = vista_emitter_set_time_scale(p->particles, p->emitter, p->scale, error))
static const member members_vista_emitter_set_time_scale[] = {
    {"particles", offsetof(frame_vista_emitter_set_time_scale, particles), FORM_VALUE, &type_vista_particles, 0, 0, -1, NULL},
    {"emitter", offsetof(frame_vista_emitter_set_time_scale, emitter), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"scale", offsetof(frame_vista_emitter_set_time_scale, scale), FORM_VALUE, &type_float, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_emitter_set_time_scale, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_emitter_set_time_scale, 0)

typedef struct { vista_particles* particles; vista_emitter emitter; double const* matrix; vista_status result; } frame_vista_emitter_set_matrix;
CALL(vista_emitter_set_matrix, p->result = vista_emitter_set_matrix(p->particles, p->emitter, p->matrix, error))
static const member members_vista_emitter_set_matrix[] = {
    {"particles", offsetof(frame_vista_emitter_set_matrix, particles), FORM_VALUE, &type_vista_particles, 0, 0, -1, NULL},
    {"emitter", offsetof(frame_vista_emitter_set_matrix, emitter), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"matrix", offsetof(frame_vista_emitter_set_matrix, matrix), FORM_POINTER, &type_double, 16, 0, -1, NULL},
    {"result", offsetof(frame_vista_emitter_set_matrix, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_emitter_set_matrix, 0)

typedef struct { vista_particles* particles; vista_emitter emitter; vista_group group; vista_status result; } frame_vista_emitter_follow;
CALL(vista_emitter_follow, p->result = vista_emitter_follow(p->particles, p->emitter, p->group, error))
static const member members_vista_emitter_follow[] = {
    {"particles", offsetof(frame_vista_emitter_follow, particles), FORM_VALUE, &type_vista_particles, 0, 0, -1, NULL},
    {"emitter", offsetof(frame_vista_emitter_follow, emitter), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"group", offsetof(frame_vista_emitter_follow, group), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_emitter_follow, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_emitter_follow, 0)

typedef struct { vista_particles const* particles; vista_emitter emitter; vista_emitter_state state; vista_status result; } frame_vista_emitter_read;
CALL(vista_emitter_read, p->result = vista_emitter_read(p->particles, p->emitter, &p->state, error))
static const member members_vista_emitter_read[] = {
    {"particles", offsetof(frame_vista_emitter_read, particles), FORM_VALUE, &type_vista_particles, 0, 0, -1, NULL},
    {"emitter", offsetof(frame_vista_emitter_read, emitter), FORM_VALUE, &type_id, 0, 0, -1, NULL},
    {"state", offsetof(frame_vista_emitter_read, state), FORM_VALUE, &type_vista_emitter_state, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_emitter_read, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_emitter_read, ONLY_READS)

typedef struct { vista_particles* particles; vista_particle_frame const* result; } frame_vista_particles_update;
CALL(vista_particles_update, p->result = vista_particles_update(p->particles))
static const member members_vista_particles_update[] = {
    {"particles", offsetof(frame_vista_particles_update, particles), FORM_VALUE, &type_vista_particles, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_particles_update, result), FORM_POINTER, &type_vista_particle_frame, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_particles_update, EXPIRES_VIEWS)

typedef struct { char const* result; } frame_vista_particle_glsl;
CALL(vista_particle_glsl, p->result = vista_particle_glsl())
static const member members_vista_particle_glsl[] = {
    {"result", offsetof(frame_vista_particle_glsl, result), FORM_VALUE, &type_text, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_particle_glsl, 0)

typedef struct { vista_profiler* result; } frame_vista_profiler_create;
CALL(vista_profiler_create, p->result = vista_profiler_create())
static const member members_vista_profiler_create[] = {
    {"result", offsetof(frame_vista_profiler_create, result), FORM_VALUE, &type_vista_profiler, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_profiler_create, CREATES)

typedef struct { vista_allocator const* allocator; vista_profiler* result; } frame_vista_profiler_create_with;
CALL(vista_profiler_create_with, p->result = vista_profiler_create_with(p->allocator))
static const member members_vista_profiler_create_with[] = {
    {"allocator", offsetof(frame_vista_profiler_create_with, allocator), FORM_VALUE, &type_vista_allocator, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_profiler_create_with, result), FORM_VALUE, &type_vista_profiler, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_profiler_create_with, ONLY_READS | CREATES)

typedef struct { vista_profiler* profiler; } frame_vista_profiler_destroy;
CALL(vista_profiler_destroy, vista_profiler_destroy(p->profiler))
static const member members_vista_profiler_destroy[] = {
    {"profiler", offsetof(frame_vista_profiler_destroy, profiler), FORM_VALUE, &type_vista_profiler, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_profiler_destroy, DESTROYS)

typedef struct { vista_profiler* profiler; vista_zone_sink const* result; } frame_vista_profiler_sink;
CALL(vista_profiler_sink, p->result = vista_profiler_sink(p->profiler))
static const member members_vista_profiler_sink[] = {
    {"profiler", offsetof(frame_vista_profiler_sink, profiler), FORM_VALUE, &type_vista_profiler, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_profiler_sink, result), FORM_VALUE, &type_vista_zone_sink, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_profiler_sink, 0)

typedef struct { vista_profiler* profiler; char const* name; uint32_t result; } frame_vista_profiler_batch;
CALL(vista_profiler_batch, p->result = vista_profiler_batch(p->profiler, p->name))
static const member members_vista_profiler_batch[] = {
    {"profiler", offsetof(frame_vista_profiler_batch, profiler), FORM_VALUE, &type_vista_profiler, 0, 0, -1, NULL},
    {"name", offsetof(frame_vista_profiler_batch, name), FORM_VALUE, &type_text, 0, IS_KEPT, -1, NULL},
    {"result", offsetof(frame_vista_profiler_batch, result), FORM_VALUE, &type_index, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_profiler_batch, 0)

typedef struct { vista_profiler* profiler; uint32_t batch; _Bool on; } frame_vista_profiler_switch;
CALL(vista_profiler_switch, vista_profiler_switch(p->profiler, p->batch, p->on))
static const member members_vista_profiler_switch[] = {
    {"profiler", offsetof(frame_vista_profiler_switch, profiler), FORM_VALUE, &type_vista_profiler, 0, 0, -1, NULL},
    {"batch", offsetof(frame_vista_profiler_switch, batch), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"on", offsetof(frame_vista_profiler_switch, on), FORM_VALUE, &type__Bool, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_profiler_switch, 0)

typedef struct { vista_profiler* profiler; uint32_t batch; char const* name; vista_zone result; } frame_vista_zone_begin;
CALL(vista_zone_begin, p->result = vista_zone_begin(p->profiler, p->batch, p->name))
static const member members_vista_zone_begin[] = {
    {"profiler", offsetof(frame_vista_zone_begin, profiler), FORM_VALUE, &type_vista_profiler, 0, 0, -1, NULL},
    {"batch", offsetof(frame_vista_zone_begin, batch), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"name", offsetof(frame_vista_zone_begin, name), FORM_VALUE, &type_text, 0, IS_KEPT, -1, NULL},
    {"result", offsetof(frame_vista_zone_begin, result), FORM_VALUE, &type_vista_zone, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_zone_begin, IS_QUICK)

typedef struct { vista_profiler* profiler; vista_zone const* zone; } frame_vista_zone_end;
CALL(vista_zone_end, vista_zone_end(p->profiler, p->zone))
static const member members_vista_zone_end[] = {
    {"profiler", offsetof(frame_vista_zone_end, profiler), FORM_VALUE, &type_vista_profiler, 0, 0, -1, NULL},
    {"zone", offsetof(frame_vista_zone_end, zone), FORM_POINTER, &type_vista_zone, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_zone_end, IS_QUICK)

typedef struct { vista_profiler const* profiler; double result; } frame_vista_profiler_now;
CALL(vista_profiler_now, p->result = vista_profiler_now(p->profiler))
static const member members_vista_profiler_now[] = {
    {"profiler", offsetof(frame_vista_profiler_now, profiler), FORM_VALUE, &type_vista_profiler, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_profiler_now, result), FORM_VALUE, &type_double, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_profiler_now, ONLY_READS)

typedef struct { vista_profiler* profiler; uint32_t batch; char const* name; double start; double end; } frame_vista_profiler_add;
CALL(vista_profiler_add, vista_profiler_add(p->profiler, p->batch, p->name, p->start, p->end))
static const member members_vista_profiler_add[] = {
    {"profiler", offsetof(frame_vista_profiler_add, profiler), FORM_VALUE, &type_vista_profiler, 0, 0, -1, NULL},
    {"batch", offsetof(frame_vista_profiler_add, batch), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"name", offsetof(frame_vista_profiler_add, name), FORM_VALUE, &type_text, 0, IS_KEPT, -1, NULL},
    {"start", offsetof(frame_vista_profiler_add, start), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"end", offsetof(frame_vista_profiler_add, end), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_profiler_add, 0)

typedef struct { vista_profiler* profiler; double since; void* user; } frame_vista_profiler_visit;
CALL(vista_profiler_visit, vista_profiler_visit(p->profiler, p->since, hook_vista_zone_visitor, p->user))
static const member members_vista_profiler_visit[] = {
    {"profiler", offsetof(frame_vista_profiler_visit, profiler), FORM_VALUE, &type_vista_profiler, 0, 0, -1, NULL},
    {"since", offsetof(frame_vista_profiler_visit, since), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"user", offsetof(frame_vista_profiler_visit, user), FORM_VALUE, &type_inbox, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_profiler_visit, 0)

typedef struct { vista_profiler* profiler; char const* path; vista_status result; } frame_vista_profiler_save;
CALL(vista_profiler_save, p->result = vista_profiler_save(p->profiler, p->path, error))
static const member members_vista_profiler_save[] = {
    {"profiler", offsetof(frame_vista_profiler_save, profiler), FORM_VALUE, &type_vista_profiler, 0, 0, -1, NULL},
    {"path", offsetof(frame_vista_profiler_save, path), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_profiler_save, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_profiler_save, 0)

typedef struct { char const* set; char const* own_id; uint64_t result; } frame_vista_id_in_set;
CALL(vista_id_in_set, p->result = vista_id_in_set(p->set, p->own_id))
static const member members_vista_id_in_set[] = {
    {"set", offsetof(frame_vista_id_in_set, set), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"own_id", offsetof(frame_vista_id_in_set, own_id), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_id_in_set, result), FORM_VALUE, &type_uint64_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_id_in_set, ONLY_READS)

typedef struct { char const* path; uint64_t id; char* json; vista_status result; } frame_vista_properties_read;
CALL(vista_properties_read, p->result = vista_properties_read(p->path, p->id, &p->json, error))
static const member members_vista_properties_read[] = {
    {"path", offsetof(frame_vista_properties_read, path), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"id", offsetof(frame_vista_properties_read, id), FORM_VALUE, &type_uint64_t, 0, 0, -1, NULL},
    {"json", offsetof(frame_vista_properties_read, json), FORM_VALUE, &type_owned_text, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_properties_read, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_properties_read, ONLY_READS)

typedef struct { char* json; } frame_vista_properties_free;
CALL(vista_properties_free, vista_properties_free(p->json))
static const member members_vista_properties_free[] = {
    {"json", offsetof(frame_vista_properties_free, json), FORM_VALUE, &type_owned_text, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_properties_free, 0)

typedef struct { vista_scene* scene; vista_trace_sink const* sink; vista_status result; } frame_vista_trace_begin_with;
CALL(vista_trace_begin_with, p->result = vista_trace_begin_with(p->scene, p->sink, error))
static const member members_vista_trace_begin_with[] = {
    {"scene", offsetof(frame_vista_trace_begin_with, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"sink", offsetof(frame_vista_trace_begin_with, sink), FORM_POINTER, &type_vista_trace_sink, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_trace_begin_with, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_trace_begin_with, 0)

typedef struct { vista_scene const* scene; _Bool result; } frame_vista_trace_is_recording;
CALL(vista_trace_is_recording, p->result = vista_trace_is_recording(p->scene))
static const member members_vista_trace_is_recording[] = {
    {"scene", offsetof(frame_vista_trace_is_recording, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_trace_is_recording, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_trace_is_recording, ONLY_READS)

typedef struct { vista_scene* scene; vista_status result; } frame_vista_trace_end;
CALL(vista_trace_end, p->result = vista_trace_end(p->scene, error))
static const member members_vista_trace_end[] = {
    {"scene", offsetof(frame_vista_trace_end, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_trace_end, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_trace_end, 0)

typedef struct { char const* path; vista_scene_options const* options; vista_scene* result; } frame_vista_scene_open;
CALL(vista_scene_open, p->result = vista_scene_open(p->path, p->options, error))
static const member members_vista_scene_open[] = {
    {"path", offsetof(frame_vista_scene_open, path), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"options", offsetof(frame_vista_scene_open, options), FORM_POINTER, &type_vista_scene_options, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_open, result), FORM_VALUE, &type_vista_scene, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_open, ONLY_READS | CREATES)

typedef struct { vista_scene* scene; char const* path; vista_scene_options const* options; vista_status result; } frame_vista_scene_reload;
CALL(vista_scene_reload, p->result = vista_scene_reload(p->scene, p->path, p->options, error))
static const member members_vista_scene_reload[] = {
    {"scene", offsetof(frame_vista_scene_reload, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"path", offsetof(frame_vista_scene_reload, path), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"options", offsetof(frame_vista_scene_reload, options), FORM_POINTER, &type_vista_scene_options, 0, IS_NULLABLE, -1, NULL},
    {"result", offsetof(frame_vista_scene_reload, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_reload, 0)

typedef struct { vista_scene* scene; char const* path; vista_mount_def const* def; vista_mount mount; vista_status result; } frame_vista_scene_mount;
CALL(vista_scene_mount, p->result = vista_scene_mount(p->scene, p->path, p->def, &p->mount, error))
static const member members_vista_scene_mount[] = {
    {"scene", offsetof(frame_vista_scene_mount, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"path", offsetof(frame_vista_scene_mount, path), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"def_", offsetof(frame_vista_scene_mount, def), FORM_POINTER, &type_vista_mount_def, 0, 0, -1, NULL},
    {"mount", offsetof(frame_vista_scene_mount, mount), FORM_VALUE, &type_id, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_scene_mount, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_mount, 0)

typedef struct { vista_scene* scene; uint32_t threads; vista_status result; } frame_vista_scene_use_threads;
CALL(vista_scene_use_threads, p->result = vista_scene_use_threads(p->scene, p->threads, error))
static const member members_vista_scene_use_threads[] = {
    {"scene", offsetof(frame_vista_scene_use_threads, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"threads", offsetof(frame_vista_scene_use_threads, threads), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_use_threads, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_use_threads, 0)

typedef struct { vista_scene* scene; char const* path; uint64_t max_bytes; vista_status result; } frame_vista_trace_begin;
CALL(vista_trace_begin, p->result = vista_trace_begin(p->scene, p->path, p->max_bytes, error))
static const member members_vista_trace_begin[] = {
    {"scene", offsetof(frame_vista_trace_begin, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"path", offsetof(frame_vista_trace_begin, path), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"max_bytes", offsetof(frame_vista_trace_begin, max_bytes), FORM_VALUE, &type_uint64_t, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_trace_begin, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_trace_begin, 0)

typedef struct { vista_scene* scene; char const* path; vista_status result; } frame_vista_edits_save;
CALL(vista_edits_save, p->result = vista_edits_save(p->scene, p->path, error))
static const member members_vista_edits_save[] = {
    {"scene", offsetof(frame_vista_edits_save, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"path", offsetof(frame_vista_edits_save, path), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_edits_save, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_edits_save, 0)

typedef struct { vista_scene* scene; char const* path; vista_status result; } frame_vista_edits_load;
CALL(vista_edits_load, p->result = vista_edits_load(p->scene, p->path, error))
static const member members_vista_edits_load[] = {
    {"scene", offsetof(frame_vista_edits_load, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"path", offsetof(frame_vista_edits_load, path), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_edits_load, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_edits_load, 0)

typedef struct { char const* path; vista_layer_def const* def; vista_status result; } frame_vista_world_put_layer;
CALL(vista_world_put_layer, p->result = vista_world_put_layer(p->path, p->def, error))
static const member members_vista_world_put_layer[] = {
    {"path", offsetof(frame_vista_world_put_layer, path), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"def_", offsetof(frame_vista_world_put_layer, def), FORM_POINTER, &type_vista_layer_def, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_world_put_layer, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_world_put_layer, ONLY_READS)

typedef struct { vista_allocator const* allocator; vista_status result; } frame_vista_sqlite_set_allocator;
CALL(vista_sqlite_set_allocator, p->result = vista_sqlite_set_allocator(p->allocator, error))
static const member members_vista_sqlite_set_allocator[] = {
    {"allocator", offsetof(frame_vista_sqlite_set_allocator, allocator), FORM_VALUE, &type_vista_allocator, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_sqlite_set_allocator, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_sqlite_set_allocator, ONLY_READS)

typedef struct { vista_download* download; void const* bytes; size_t count; _Bool result; } frame_vista_download_receive;
CALL(vista_download_receive, p->result = vista_download_receive(p->download, p->bytes, p->count))
static const member members_vista_download_receive[] = {
    {"download", offsetof(frame_vista_download_receive, download), FORM_VALUE, &type_vista_download, 0, 0, -1, NULL},
    {"bytes", offsetof(frame_vista_download_receive, bytes), FORM_ARRAY, &type_byte, 0, 0, 2, NULL},
    {"count", offsetof(frame_vista_download_receive, count), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_download_receive, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_download_receive, 0)

typedef struct { vista_scene* scene; void const* manifest; size_t size; vista_source const* source; vista_status result; } frame_vista_scene_set_stored_world;
CALL(vista_scene_set_stored_world, p->result = vista_scene_set_stored_world(p->scene, p->manifest, p->size, p->source, error))
static const member members_vista_scene_set_stored_world[] = {
    {"scene", offsetof(frame_vista_scene_set_stored_world, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"manifest", offsetof(frame_vista_scene_set_stored_world, manifest), FORM_ARRAY, &type_byte, 0, 0, 2, NULL},
    {"size", offsetof(frame_vista_scene_set_stored_world, size), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"source", offsetof(frame_vista_scene_set_stored_world, source), FORM_VALUE, &type_vista_source, 0, IS_KEPT, -1, NULL},
    {"result", offsetof(frame_vista_scene_set_stored_world, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_set_stored_world, 0)

typedef struct { vista_scene* scene; void const* manifest; size_t size; vista_source const* source; vista_mount_def const* def; vista_mount mount; vista_status result; } frame_vista_scene_mount_stored_world;
CALL(vista_scene_mount_stored_world, p->result = vista_scene_mount_stored_world(p->scene, p->manifest, p->size, p->source, p->def, &p->mount, error))
static const member members_vista_scene_mount_stored_world[] = {
    {"scene", offsetof(frame_vista_scene_mount_stored_world, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"manifest", offsetof(frame_vista_scene_mount_stored_world, manifest), FORM_ARRAY, &type_byte, 0, 0, 2, NULL},
    {"size", offsetof(frame_vista_scene_mount_stored_world, size), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"source", offsetof(frame_vista_scene_mount_stored_world, source), FORM_VALUE, &type_vista_source, 0, IS_KEPT, -1, NULL},
    {"def_", offsetof(frame_vista_scene_mount_stored_world, def), FORM_POINTER, &type_vista_mount_def, 0, 0, -1, NULL},
    {"mount", offsetof(frame_vista_scene_mount_stored_world, mount), FORM_VALUE, &type_id, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_scene_mount_stored_world, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_mount_stored_world, 0)

typedef struct { vista_load* load; void const* stored; size_t size; } frame_vista_load_decode;
CALL(vista_load_decode, vista_load_decode(p->load, p->stored, p->size))
static const member members_vista_load_decode[] = {
    {"load", offsetof(frame_vista_load_decode, load), FORM_VALUE, &type_vista_load, 0, 0, -1, NULL},
    {"stored", offsetof(frame_vista_load_decode, stored), FORM_ARRAY, &type_byte, 0, 0, 2, NULL},
    {"size", offsetof(frame_vista_load_decode, size), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {NULL}};
FUNCTION(vista_load_decode, 0)

typedef struct { char const* path; vista_reader* result; } frame_vista_reader_open;
CALL(vista_reader_open, p->result = vista_reader_open(p->path, error))
static const member members_vista_reader_open[] = {
    {"path", offsetof(frame_vista_reader_open, path), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_reader_open, result), FORM_VALUE, &type_vista_reader, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_reader_open, ONLY_READS | CREATES)

typedef struct { char const* path; vista_scene_options const* options; vista_reader* result; } frame_vista_reader_open_with;
CALL(vista_reader_open_with, p->result = vista_reader_open_with(p->path, p->options, error))
static const member members_vista_reader_open_with[] = {
    {"path", offsetof(frame_vista_reader_open_with, path), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"options", offsetof(frame_vista_reader_open_with, options), FORM_POINTER, &type_vista_scene_options, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_reader_open_with, result), FORM_VALUE, &type_vista_reader, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_reader_open_with, ONLY_READS | CREATES)

typedef struct { vista_reader* reader; } frame_vista_reader_close;
CALL(vista_reader_close, vista_reader_close(p->reader))
static const member members_vista_reader_close[] = {
    {"reader", offsetof(frame_vista_reader_close, reader), FORM_VALUE, &type_vista_reader, 0, 0, -1, NULL},
    {NULL}};
FUNCTION(vista_reader_close, DESTROYS)

typedef struct { vista_reader const* reader; uint64_t result; } frame_vista_reader_content_hash;
CALL(vista_reader_content_hash, p->result = vista_reader_content_hash(p->reader))
static const member members_vista_reader_content_hash[] = {
    {"reader", offsetof(frame_vista_reader_content_hash, reader), FORM_VALUE, &type_vista_reader, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_reader_content_hash, result), FORM_VALUE, &type_uint64_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_reader_content_hash, ONLY_READS)

typedef struct { vista_reader* reader; uint64_t hash; void const* stored; size_t size; vista_status result; } frame_vista_reader_blob;
CALL(vista_reader_blob, p->result = vista_reader_blob(p->reader, p->hash, &p->stored, &p->size, error))
static const member members_vista_reader_blob[] = {
    {"reader", offsetof(frame_vista_reader_blob, reader), FORM_VALUE, &type_vista_reader, 0, 0, -1, NULL},
    {"hash", offsetof(frame_vista_reader_blob, hash), FORM_VALUE, &type_uint64_t, 0, 0, -1, NULL},
    {"stored", offsetof(frame_vista_reader_blob, stored), FORM_ARRAY, &type_byte, 0, IS_OUT, 3, NULL},
    {"size", offsetof(frame_vista_reader_blob, size), FORM_VALUE, &type_size_t, 0, IS_OUT | IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_reader_blob, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_reader_blob, 0)

typedef struct { vista_reader* reader; uint64_t hash; void const* decoded; size_t size; vista_status result; } frame_vista_reader_decode;
CALL(vista_reader_decode, p->result = vista_reader_decode(p->reader, p->hash, &p->decoded, &p->size, error))
static const member members_vista_reader_decode[] = {
    {"reader", offsetof(frame_vista_reader_decode, reader), FORM_VALUE, &type_vista_reader, 0, 0, -1, NULL},
    {"hash", offsetof(frame_vista_reader_decode, hash), FORM_VALUE, &type_uint64_t, 0, 0, -1, NULL},
    {"decoded", offsetof(frame_vista_reader_decode, decoded), FORM_ARRAY, &type_byte, 0, IS_OUT, 3, NULL},
    {"size", offsetof(frame_vista_reader_decode, size), FORM_VALUE, &type_size_t, 0, IS_OUT | IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_reader_decode, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_reader_decode, 0)

typedef struct { vista_reader* reader; uint64_t const* hashes; size_t count; vista_status result; } frame_vista_reader_hashes;
CALL(vista_reader_hashes, p->result = vista_reader_hashes(p->reader, &p->hashes, &p->count, error))
static const member members_vista_reader_hashes[] = {
    {"reader", offsetof(frame_vista_reader_hashes, reader), FORM_VALUE, &type_vista_reader, 0, 0, -1, NULL},
    {"hashes", offsetof(frame_vista_reader_hashes, hashes), FORM_ARRAY, &type_uint64_t, 0, IS_OUT, 2, NULL},
    {"count", offsetof(frame_vista_reader_hashes, count), FORM_VALUE, &type_size_t, 0, IS_OUT | IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_reader_hashes, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_reader_hashes, 0)

typedef struct { vista_reader* reader; uint64_t id; char const* json; vista_status result; } frame_vista_reader_properties;
CALL(vista_reader_properties, p->result = vista_reader_properties(p->reader, p->id, &p->json, error))
static const member members_vista_reader_properties[] = {
    {"reader", offsetof(frame_vista_reader_properties, reader), FORM_VALUE, &type_vista_reader, 0, 0, -1, NULL},
    {"id", offsetof(frame_vista_reader_properties, id), FORM_VALUE, &type_uint64_t, 0, 0, -1, NULL},
    {"json", offsetof(frame_vista_reader_properties, json), FORM_VALUE, &type_text, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_reader_properties, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_reader_properties, 0)

typedef struct { vista_config* config; char const* text; size_t size; char const* name; vista_status result; } frame_vista_config_read_json;
CALL(vista_config_read_json, p->result = vista_config_read_json(p->config, p->text, p->size, p->name, error))
static const member members_vista_config_read_json[] = {
    {"config", offsetof(frame_vista_config_read_json, config), FORM_VALUE, &type_vista_config, 0, 0, -1, NULL},
    {"text", offsetof(frame_vista_config_read_json, text), FORM_ARRAY, &type_byte, 0, 0, 2, NULL},
    {"size", offsetof(frame_vista_config_read_json, size), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"name", offsetof(frame_vista_config_read_json, name), FORM_VALUE, &type_text, 0, IS_NULLABLE, -1, NULL},
    {"result", offsetof(frame_vista_config_read_json, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_config_read_json, 0)

typedef struct { vista_config* config; char const* path; vista_status result; } frame_vista_config_read_file;
CALL(vista_config_read_file, p->result = vista_config_read_file(p->config, p->path, error))
static const member members_vista_config_read_file[] = {
    {"config", offsetof(frame_vista_config_read_file, config), FORM_VALUE, &type_vista_config, 0, 0, -1, NULL},
    {"path", offsetof(frame_vista_config_read_file, path), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_config_read_file, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_config_read_file, 0)

typedef struct { vista_config* config; char const* setting; vista_status result; } frame_vista_config_read_setting;
CALL(vista_config_read_setting, p->result = vista_config_read_setting(p->config, p->setting, error))
static const member members_vista_config_read_setting[] = {
    {"config", offsetof(frame_vista_config_read_setting, config), FORM_VALUE, &type_vista_config, 0, 0, -1, NULL},
    {"setting", offsetof(frame_vista_config_read_setting, setting), FORM_VALUE, &type_text, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_config_read_setting, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_config_read_setting, 0)

typedef struct { vista_scene const* scene; vista_world const* result; } frame_vista_scene_world;
CALL(vista_scene_world, p->result = vista_scene_world(p->scene))
static const member members_vista_scene_world[] = {
    {"scene", offsetof(frame_vista_scene_world, scene), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_scene_world, result), FORM_POINTER, &type_vista_world, 0, IS_OUT | IS_NULLABLE, -1, NULL},
    {NULL}};
FUNCTION(vista_scene_world, ONLY_READS)

typedef struct { vista_world const* world; double const* place; double position[3]; _Bool result; } frame_vista_world_from_lonlat;
CALL(vista_world_from_lonlat, p->result = vista_world_from_lonlat(vista_scene_world((const void *)p->world), p->place, p->position))
static const member members_vista_world_from_lonlat[] = {
    {"world", offsetof(frame_vista_world_from_lonlat, world), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"place", offsetof(frame_vista_world_from_lonlat, place), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"position", offsetof(frame_vista_world_from_lonlat, position), FORM_VALUE, &type_double, 3, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_world_from_lonlat, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_world_from_lonlat, ONLY_READS)

typedef struct { vista_world const* world; double const* position; double place[3]; _Bool result; } frame_vista_world_to_lonlat;
CALL(vista_world_to_lonlat, p->result = vista_world_to_lonlat(vista_scene_world((const void *)p->world), p->position, p->place))
static const member members_vista_world_to_lonlat[] = {
    {"world", offsetof(frame_vista_world_to_lonlat, world), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"position", offsetof(frame_vista_world_to_lonlat, position), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"place", offsetof(frame_vista_world_to_lonlat, place), FORM_VALUE, &type_double, 3, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_world_to_lonlat, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_world_to_lonlat, ONLY_READS)

typedef struct { vista_world const* world; double const* places; size_t count; double* positions; size_t result; } frame_vista_world_from_lonlat_many;
CALL(vista_world_from_lonlat_many, p->result = vista_world_from_lonlat_many(vista_scene_world((const void *)p->world), p->places, p->count, p->positions))
static const member members_vista_world_from_lonlat_many[] = {
    {"world", offsetof(frame_vista_world_from_lonlat_many, world), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"places", offsetof(frame_vista_world_from_lonlat_many, places), FORM_ARRAY, &type_double, 3, 0, 2, NULL},
    {"count", offsetof(frame_vista_world_from_lonlat_many, count), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"positions", offsetof(frame_vista_world_from_lonlat_many, positions), FORM_ARRAY, &type_double, 3, IS_WRITABLE, 2, NULL},
    {"result", offsetof(frame_vista_world_from_lonlat_many, result), FORM_VALUE, &type_size_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_world_from_lonlat_many, ONLY_READS)

typedef struct { vista_world const* world; double const* positions; size_t count; double* places; size_t result; } frame_vista_world_to_lonlat_many;
CALL(vista_world_to_lonlat_many, p->result = vista_world_to_lonlat_many(vista_scene_world((const void *)p->world), p->positions, p->count, p->places))
static const member members_vista_world_to_lonlat_many[] = {
    {"world", offsetof(frame_vista_world_to_lonlat_many, world), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"positions", offsetof(frame_vista_world_to_lonlat_many, positions), FORM_ARRAY, &type_double, 3, 0, 2, NULL},
    {"count", offsetof(frame_vista_world_to_lonlat_many, count), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"places", offsetof(frame_vista_world_to_lonlat_many, places), FORM_ARRAY, &type_double, 3, IS_WRITABLE, 2, NULL},
    {"result", offsetof(frame_vista_world_to_lonlat_many, result), FORM_VALUE, &type_size_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_world_to_lonlat_many, ONLY_READS)

typedef struct { vista_world const* world; vista_heights result; } frame_vista_world_heights;
CALL(vista_world_heights, p->result = vista_world_heights(vista_scene_world((const void *)p->world)))
static const member members_vista_world_heights[] = {
    {"world", offsetof(frame_vista_world_heights, world), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_world_heights, result), FORM_VALUE, &type_vista_heights, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_world_heights, ONLY_READS)

typedef struct { vista_world const* world; double const* place; vista_heights from; vista_heights to; double height; _Bool result; } frame_vista_world_convert_height;
CALL(vista_world_convert_height, p->result = vista_world_convert_height(vista_scene_world((const void *)p->world), p->place, p->from, p->to, &p->height))
static const member members_vista_world_convert_height[] = {
    {"world", offsetof(frame_vista_world_convert_height, world), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"place", offsetof(frame_vista_world_convert_height, place), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"from_", offsetof(frame_vista_world_convert_height, from), FORM_VALUE, &type_vista_heights, 0, 0, -1, NULL},
    {"to", offsetof(frame_vista_world_convert_height, to), FORM_VALUE, &type_vista_heights, 0, 0, -1, NULL},
    {"height", offsetof(frame_vista_world_convert_height, height), FORM_VALUE, &type_double, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_world_convert_height, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_world_convert_height, ONLY_READS)

typedef struct { vista_world const* world; double const* position; double rotation[4]; } frame_vista_world_frame;
CALL(vista_world_frame, vista_world_frame(vista_scene_world((const void *)p->world), p->position, p->rotation))
static const member members_vista_world_frame[] = {
    {"world", offsetof(frame_vista_world_frame, world), FORM_VALUE, &type_vista_scene, 0, 0, -1, NULL},
    {"position", offsetof(frame_vista_world_frame, position), FORM_POINTER, &type_double, 3, 0, -1, NULL},
    {"rotation", offsetof(frame_vista_world_frame, rotation), FORM_VALUE, &type_double, 4, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_world_frame, ONLY_READS)

typedef struct { double longitude; double latitude; uint32_t result; } frame_vista_bucket_index;
CALL(vista_bucket_index, p->result = vista_bucket_index(p->longitude, p->latitude))
static const member members_vista_bucket_index[] = {
    {"longitude", offsetof(frame_vista_bucket_index, longitude), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"latitude", offsetof(frame_vista_bucket_index, latitude), FORM_VALUE, &type_double, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_bucket_index, result), FORM_VALUE, &type_index, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_bucket_index, 0)

typedef struct { uint32_t index; double area[4]; _Bool result; } frame_vista_bucket_area;
CALL(vista_bucket_area, p->result = vista_bucket_area(p->index, p->area))
static const member members_vista_bucket_area[] = {
    {"index", offsetof(frame_vista_bucket_area, index), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"area", offsetof(frame_vista_bucket_area, area), FORM_VALUE, &type_double, 4, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_bucket_area, result), FORM_VALUE, &type__Bool, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_bucket_area, 0)

typedef struct { vista_chain_input const* input; size_t result; } frame_vista_chain_bound;
CALL(vista_chain_bound, p->result = FROM_CHAINS(vista_chain_bound)(p->input))
static const member members_vista_chain_bound[] = {
    {"input", offsetof(frame_vista_chain_bound, input), FORM_POINTER, &type_vista_chain_input, 0, 0, -1, NULL},
    {"result", offsetof(frame_vista_chain_bound, result), FORM_VALUE, &type_size_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_chain_bound, ONLY_READS | NEEDS_CHAINS)

typedef struct { vista_chain_input const* input; void* buffer; size_t capacity; size_t size; vista_status result; } frame_vista_chain_build;
CALL(vista_chain_build, p->result = FROM_CHAINS(vista_chain_build)(p->input, p->buffer, p->capacity, &p->size, error))
static const member members_vista_chain_build[] = {
    {"input", offsetof(frame_vista_chain_build, input), FORM_POINTER, &type_vista_chain_input, 0, 0, -1, NULL},
    {"buffer", offsetof(frame_vista_chain_build, buffer), FORM_ARRAY, &type_byte, 0, IS_WRITABLE, 2, NULL},
    {"capacity", offsetof(frame_vista_chain_build, capacity), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"size", offsetof(frame_vista_chain_build, size), FORM_VALUE, &type_size_t, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_chain_build, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_chain_build, ONLY_READS | NEEDS_CHAINS)

typedef struct { void const* chain; size_t size; uint32_t result; } frame_vista_chain_level_count;
CALL(vista_chain_level_count, p->result = FROM_CHAINS(vista_chain_level_count)(p->chain, p->size))
static const member members_vista_chain_level_count[] = {
    {"chain", offsetof(frame_vista_chain_level_count, chain), FORM_ARRAY, &type_byte, 0, 0, 1, NULL},
    {"size", offsetof(frame_vista_chain_level_count, size), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_chain_level_count, result), FORM_VALUE, &type_uint32_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_chain_level_count, ONLY_READS | NEEDS_CHAINS)

typedef struct { void const* chain; size_t size; uint32_t index; vista_chain_level level; vista_status result; } frame_vista_chain_parse;
CALL(vista_chain_parse, p->result = FROM_CHAINS(vista_chain_parse)(p->chain, p->size, p->index, &p->level, error))
static const member members_vista_chain_parse[] = {
    {"chain", offsetof(frame_vista_chain_parse, chain), FORM_ARRAY, &type_byte, 0, 0, 1, NULL},
    {"size", offsetof(frame_vista_chain_parse, size), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"index", offsetof(frame_vista_chain_parse, index), FORM_VALUE, &type_uint32_t, 0, 0, -1, NULL},
    {"level", offsetof(frame_vista_chain_parse, level), FORM_VALUE, &type_vista_chain_level, 0, IS_OUT, -1, NULL},
    {"result", offsetof(frame_vista_chain_parse, result), FORM_VALUE, &type_vista_status, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_chain_parse, ONLY_READS | NEEDS_CHAINS)

typedef struct { void const* chain; size_t size; uint64_t result; } frame_vista_chain_hash;
CALL(vista_chain_hash, p->result = FROM_CHAINS(vista_chain_hash)(p->chain, p->size))
static const member members_vista_chain_hash[] = {
    {"chain", offsetof(frame_vista_chain_hash, chain), FORM_ARRAY, &type_byte, 0, 0, 1, NULL},
    {"size", offsetof(frame_vista_chain_hash, size), FORM_VALUE, &type_size_t, 0, IS_COUNT, -1, NULL},
    {"result", offsetof(frame_vista_chain_hash, result), FORM_VALUE, &type_uint64_t, 0, IS_OUT, -1, NULL},
    {NULL}};
FUNCTION(vista_chain_hash, ONLY_READS | NEEDS_CHAINS)

type *const declared_types[] = {
    BASIC_TYPES
    &type_vista_status,
    &type_vista_simd,
    &type_vista_value_kind,
    &type_vista_texture_format,
    &type_vista_alpha_mode,
    &type_vista_map_kind,
    &type_vista_shading,
    &type_vista_reason,
    &type_vista_tier,
    &type_vista_view_plan,
    &type_vista_node_kind,
    &type_vista_cause,
    &type_vista_cull_stage,
    &type_vista_hit_kind,
    &type_vista_collider_shape,
    &type_vista_log_level,
    &type_vista_space,
    &type_vista_edit_kind,
    &type_vista_lease_phase,
    &type_vista_mount_phase,
    &type_vista_route_outcome,
    &type_vista_particle_kind,
    &type_vista_particle_field,
    &type_vista_heights,
    &type_vista_allocator,
    &type_vista_config,
    &type_vista_lod,
    &type_vista_scene,
    &type_vista_file_access,
    &type_vista_task_runner,
    &type_vista_planner,
    &type_vista_zone_sink,
    &type_vista_load,
    &type_vista_source,
    &type_vista_nav_job,
    &type_vista_nav_worker,
    &type_vista_particles,
    &type_vista_profiler,
    &type_vista_download,
    &type_vista_http_access,
    &type_vista_reader,
    &type_vista_box,
    &type_vista_value,
    &type_vista_part,
    &type_vista_mesh,
    &type_vista_texture,
    &type_vista_map,
    &type_vista_material,
    &type_vista_list,
    &type_vista_rule,
    &type_vista_passport,
    &type_vista_group_def,
    &type_vista_group_arrays,
    &type_vista_state,
    &type_vista_state_arrays,
    &type_vista_events,
    &type_vista_threshold,
    &type_vista_rule_value,
    &type_vista_explanation,
    &type_vista_budget,
    &type_vista_view_request,
    &type_vista_lod_stats,
    &type_vista_scene_options,
    &type_vista_view,
    &type_vista_tile_key,
    &type_vista_node,
    &type_vista_slot_range,
    &type_vista_frame,
    &type_vista_cost_model,
    &type_vista_plan,
    &type_vista_slot,
    &type_vista_tile_draw,
    &type_vista_batch,
    &type_vista_draw_list,
    &type_vista_cluster_record,
    &type_vista_cluster_change,
    &type_vista_cluster_frame,
    &type_vista_cluster_range,
    &type_vista_cluster_model,
    &type_vista_cluster_view,
    &type_vista_indirect_draw,
    &type_vista_drawn_instance,
    &type_vista_cluster_batch,
    &type_vista_cluster_list,
    &type_vista_hit,
    &type_vista_filter,
    &type_vista_ray,
    &type_vista_instance,
    &type_vista_sweep,
    &type_vista_hit_arrays,
    &type_vista_cast_arrays,
    &type_vista_collider,
    &type_vista_line_vertex,
    &type_vista_zone,
    &type_vista_instance_def,
    &type_vista_stale_edit,
    &type_vista_edit_stats,
    &type_vista_ground_palette,
    &type_vista_ground_frame,
    &type_vista_water,
    &type_vista_lease_def,
    &type_vista_lease_state,
    &type_vista_world_def,
    &type_vista_mount_def,
    &type_vista_index_range,
    &type_vista_mount_state,
    &type_vista_nav_options,
    &type_vista_route_result,
    &type_vista_route_cost,
    &type_vista_route_def,
    &type_vista_nav_stats,
    &type_vista_paging_stats,
    &type_vista_particles_options,
    &type_vista_particle_key,
    &type_vista_emitter_def,
    &type_vista_emitter_state,
    &type_vista_particle_draw,
    &type_vista_particle_frame,
    &type_vista_timed_zone,
    &type_vista_trace_sink,
    &type_vista_layer_def,
    &type_vista_model,
    &type_vista_world,
    &type_vista_chain_input,
    &type_vista_chain_vertex,
    &type_vista_chain_level,
    NULL};
function *const declared_functions[] = {
    &function_vista_version,
    &function_vista_config_create,
    &function_vista_config_destroy,
    &function_vista_config_set,
    &function_vista_config_add_mod,
    &function_vista_config_warning,
    &function_vista_texture_mip_count,
    &function_vista_texture_mip_size,
    &function_vista_lod_add_model,
    &function_vista_lod_rule,
    &function_vista_group_add,
    &function_vista_group_move,
    &function_vista_group_pose,
    &function_vista_group_remove,
    &function_vista_group_force,
    &function_vista_group_named,
    &function_vista_group_numbered,
    &function_vista_groups_add,
    &function_vista_groups_move,
    &function_vista_groups_remove,
    &function_vista_reason_name,
    &function_vista_group_state,
    &function_vista_group_level,
    &function_vista_group_is_visible,
    &function_vista_group_casts_shadow,
    &function_vista_group_update_every,
    &function_vista_group_should_update,
    &function_vista_groups_read,
    &function_vista_lod_evaluate,
    &function_vista_lod_events,
    &function_vista_group_explain,
    &function_vista_lod_profile,
    &function_vista_lod_set_profile,
    &function_vista_lod_set_viewer,
    &function_vista_lod_set_fov,
    &function_vista_lod_set_points_of_interest,
    &function_vista_lod_set_view_distance,
    &function_vista_lod_set_debug,
    &function_vista_lod_refresh,
    &function_vista_lod_report_frame,
    &function_vista_lod_budget,
    &function_vista_tier_level,
    &function_vista_lod_set_tier,
    &function_vista_plan_view,
    &function_vista_lod_read_stats,
    &function_vista_lod_stats_lines,
    &function_vista_lod_variable,
    &function_vista_scene_create,
    &function_vista_scene_destroy,
    &function_vista_scene_simd,
    &function_vista_scene_lod,
    &function_vista_scene_configure,
    &function_vista_scene_set,
    &function_vista_scene_get,
    &function_vista_scene_visit_config,
    &function_vista_view_set,
    &function_vista_view_progress,
    &function_vista_scene_set_task_runner,
    &function_vista_scene_update,
    &function_vista_scene_wait,
    &function_vista_planner_create,
    &function_vista_planner_destroy,
    &function_vista_setting_add,
    &function_vista_setting_change,
    &function_vista_setting_remove,
    &function_vista_planner_solve,
    &function_vista_setting_choice,
    &function_vista_scene_planner,
    &function_vista_scene_set_cost_model,
    &function_vista_scene_plan,
    &function_vista_scene_draws,
    &function_vista_batch_matrices,
    &function_vista_group_draw_slot,
    &function_vista_scene_texture,
    &function_vista_scene_set_occluders,
    &function_vista_view_depth,
    &function_vista_scene_cluster_frame,
    &function_vista_scene_clusters,
    &function_vista_ground_under,
    &function_vista_ground_at,
    &function_vista_ray_cast,
    &function_vista_instances_within,
    &function_vista_instance_find,
    &function_vista_instance_explain,
    &function_vista_scene_hide_ids,
    &function_vista_scene_hide_set,
    &function_vista_scene_hidden_ids,
    &function_vista_scene_hides_set,
    &function_vista_sweep_cast,
    &function_vista_overlap,
    &function_vista_rays_cast,
    &function_vista_sweeps_cast,
    &function_vista_ground_at_many,
    &function_vista_ground_under_many,
    &function_vista_ray_cast_many,
    &function_vista_sweep_cast_many,
    &function_vista_collider_read,
    &function_vista_log_set_callback,
    &function_vista_log,
    &function_vista_overlay_text,
    &function_vista_lines_create,
    &function_vista_lines_clear,
    &function_vista_lines_destroy,
    &function_vista_lines_add,
    &function_vista_lines_add_tiles,
    &function_vista_lines_add_frustum,
    &function_vista_level_color,
    &function_vista_lines_read,
    &function_vista_scene_set_zone_sink,
    &function_vista_edit_add,
    &function_vista_edit_move,
    &function_vista_edit_remove,
    &function_vista_edit_raise,
    &function_vista_edit_hole,
    &function_vista_edit_fill,
    &function_vista_edits_are_shown,
    &function_vista_edits_moment,
    &function_vista_edits_take,
    &function_vista_edits_apply,
    &function_vista_edits_replace,
    &function_vista_edits_review,
    &function_vista_edits_read_stats,
    &function_vista_node_palette,
    &function_vista_node_ground_frame,
    &function_vista_water_at,
    &function_vista_water_under,
    &function_vista_lease_take,
    &function_vista_lease_move,
    &function_vista_lease_release,
    &function_vista_lease_read,
    &function_vista_load_buffer,
    &function_vista_load_finish,
    &function_vista_load_fail,
    &function_vista_scene_set_world,
    &function_vista_scene_mount_world,
    &function_vista_scene_unmount,
    &function_vista_mount_read,
    &function_vista_scene_mounts,
    &function_vista_node_mount,
    &function_vista_nav_start,
    &function_vista_nav_stop,
    &function_vista_route_request,
    &function_vista_route_cancel,
    &function_vista_nav_block_box,
    &function_vista_nav_unblock,
    &function_vista_nav_job_run,
    &function_vista_nav_set_worker,
    &function_vista_nav_start_threaded,
    &function_vista_nav_wait,
    &function_vista_nav_read_stats,
    &function_vista_lines_add_route,
    &function_vista_lines_add_nav,
    &function_vista_node_confirm,
    &function_vista_node_release_data,
    &function_vista_node_next,
    &function_vista_cause_text,
    &function_vista_paging_reset_failures,
    &function_vista_paging_read_stats,
    &function_vista_paging_layer_bytes,
    &function_vista_particles_create,
    &function_vista_particles_destroy,
    &function_vista_particles_set_paused,
    &function_vista_emitter_add,
    &function_vista_emitter_remove,
    &function_vista_emitter_enable,
    &function_vista_emitter_set_speed,
    &function_vista_emitter_set_gravity,
    &function_vista_emitter_set_time_scale,
    &function_vista_emitter_set_matrix,
    &function_vista_emitter_follow,
    &function_vista_emitter_read,
    &function_vista_particles_update,
    &function_vista_particle_glsl,
    &function_vista_profiler_create,
    &function_vista_profiler_create_with,
    &function_vista_profiler_destroy,
    &function_vista_profiler_sink,
    &function_vista_profiler_batch,
    &function_vista_profiler_switch,
    &function_vista_zone_begin,
    &function_vista_zone_end,
    &function_vista_profiler_now,
    &function_vista_profiler_add,
    &function_vista_profiler_visit,
    &function_vista_profiler_save,
    &function_vista_id_in_set,
    &function_vista_properties_read,
    &function_vista_properties_free,
    &function_vista_trace_begin_with,
    &function_vista_trace_is_recording,
    &function_vista_trace_end,
    &function_vista_scene_open,
    &function_vista_scene_reload,
    &function_vista_scene_mount,
    &function_vista_scene_use_threads,
    &function_vista_trace_begin,
    &function_vista_edits_save,
    &function_vista_edits_load,
    &function_vista_world_put_layer,
    &function_vista_sqlite_set_allocator,
    &function_vista_download_receive,
    &function_vista_scene_set_stored_world,
    &function_vista_scene_mount_stored_world,
    &function_vista_load_decode,
    &function_vista_reader_open,
    &function_vista_reader_open_with,
    &function_vista_reader_close,
    &function_vista_reader_content_hash,
    &function_vista_reader_blob,
    &function_vista_reader_decode,
    &function_vista_reader_hashes,
    &function_vista_reader_properties,
    &function_vista_config_read_json,
    &function_vista_config_read_file,
    &function_vista_config_read_setting,
    &function_vista_scene_world,
    &function_vista_world_from_lonlat,
    &function_vista_world_to_lonlat,
    &function_vista_world_from_lonlat_many,
    &function_vista_world_to_lonlat_many,
    &function_vista_world_heights,
    &function_vista_world_convert_height,
    &function_vista_world_frame,
    &function_vista_bucket_index,
    &function_vista_bucket_area,
    &function_vista_chain_bound,
    &function_vista_chain_build,
    &function_vista_chain_level_count,
    &function_vista_chain_parse,
    &function_vista_chain_hash,
    NULL};
