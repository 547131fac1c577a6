#include "world.h"

#include <stdio.h>

#include "camera.h"
#include "files.h"

/* It follows the cameras after they have moved, and pauses bodies before they do. */
enum { LATE = 1 << 20, EARLY = -LATE };
enum { HINT_RENDER_LAYERS = 10, HINT_PHYSICS_LAYERS = 11, HINT_SAVE_FILE = 27 };

static variant value_of(const world *w, int property)
{
    return w->object.values[property];
}

bool world_check(world *w, vista_status status)
{
    if (status != VISTA_OK)
        gd_report(w->error.message);
    return status == VISTA_OK;
}

bool world_is_open(world *w)
{
    if (!w->scene)
        gd_report("this VistaWorld3D is not open: it needs a source, and to be in the tree");
    return w->scene;
}

void world_take_position(const world *w, variant position, double out[3])
{
    gd_to_vector(position, out);
    pose_move(&w->to_world, out, out);
}

variant world_give_position(const world *w, const double position[3])
{
    double moved[3];
    pose_move(&w->to_godot, position, moved);
    return gd_vector(moved);
}

static void announce_failure(world *w, const char *message)
{
    if (message != w->error.message)
        snprintf(w->error.message, sizeof w->error.message, "%s", message);
    if (!gd_is_editor()) /* which shows it on the node */
        gd_report(message);
    gd_emit(w->object.self, gd_name("failed"), gd_string(message));
}

/* ---- Where it is ---------------------------------------------------------------------------- */

static pose node_pose(const world *w)
{
    return pose_from_godot(
        gd_ask(gd_ask(w->object.self, "get_global_transform"), "orthonormalized"));
}

/* A globe's middle is far from all that can be seen, so it is anchored amid its land. */
static void find_anchor(world *w)
{
    const vista_world *info = vista_scene_world(w->scene);
    const variant given = value_of(w, WORLD_ANCHOR);
    double at[3] = {0}, level[4];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = gd_to_float(gd_get(given, gd_int(axis)));
    if (info->geodetic && !gd_size(given))
        vista_world_from_lonlat(info, (double[]){info->longitude, info->latitude, 0}, at);
    vista_world_frame(info, at, level);
    w->anchor = pose_of(at, level);
}

static void place(world *w, bool is_forced)
{
    const pose node = node_pose(w), from_anchor = pose_inverse(&w->anchor);
    const pose to_godot = pose_product(&node, &from_anchor), to_node = pose_inverse(&node);
    if (!is_forced && pose_equals(&to_godot, &w->to_godot))
        return;
    w->to_godot = to_godot;
    w->to_world = pose_product(&w->anchor, &to_node);
    renderer_place(&w->renderer, &to_godot, (uint32_t)gd_to_int(value_of(w, WORLD_RENDER_LAYERS)));
    solids_place(&w->bodies.solids, &to_godot,
                 (uint32_t)gd_to_int(value_of(w, WORLD_COLLISION_LAYER)));
}

/* ---- Opening and closing -------------------------------------------------------------------- */

/* The game's keys lie over what suits Godot. Uploads are on the frame's thread, so few come at
 * once.
 */
static vista_status read_configuration(world *w, vista_config *config)
{
    vista_config_set(config, "textures.compression", VISTA_STRING(upload_compression()), NULL);
    vista_config_set(config, "textures.mips", VISTA_BOOL(true), NULL);
    vista_config_set(config, "impostors.octahedral", VISTA_BOOL(true), NULL);
    vista_config_set(config, "paging.deliverBytes", VISTA_NUMBER(1 << 20), NULL);
    return config_read_dictionary(config, value_of(w, WORLD_CONFIGURATION), &w->error);
}

static void configure(world *w)
{
    vista_config *config = vista_config_create(NULL);
    if (read_configuration(w, config) != VISTA_OK ||
        vista_scene_configure(w->scene, config, &w->error) != VISTA_OK)
        announce_failure(w, w->error.message);
    vista_config_destroy(config);
}

static void trace(world *w)
{
    const char *path = files_system_path(value_of(w, WORLD_TRACE_PATH));
    world_check(w, vista_trace_end(w->scene, &w->error));
    if (*path && !gd_is_editor())
        world_check(w, vista_trace_begin(w->scene, path, 0, &w->error));
}

static void close_world(world *w)
{
    if (!w->scene)
        return;
    world_remove_monitors(w);
    bodies_close(&w->bodies);
    renderer_close(&w->renderer);
    vista_scene_destroy(w->scene);
    w->scene = NULL;
    w->has_routes = false;
    w->progress = 0;
}

static void open_world(world *w)
{
    const variant self = w->object.self, source = value_of(w, WORLD_SOURCE);
    close_world(w);
    w->error = (vista_error){0};
    w->stamp = files_stamp(source);
    if (!gd_is_true(source))
        return;
    vista_config *config = vista_config_create(NULL);
    const vista_scene_options options = {sizeof options, .config = config, .files = files_access()};
    if (read_configuration(w, config) == VISTA_OK)
        w->scene = vista_scene_open(files_world_path(source), &options, &w->error);
    vista_config_destroy(config);
    if (!w->scene) {
        announce_failure(w, w->error.message);
        return;
    }
    trace(w);
    renderer_open(&w->renderer, w->scene,
                  gd_to_rid(gd_ask(gd_ask(self, "get_world_3d"), "get_scenario")));
    renderer_override(&w->renderer, value_of(w, WORLD_MATERIAL_OVERRIDES));
    bodies_open(&w->bodies, w->scene, self);
    find_anchor(w);
    place(w, true);
    world_add_monitors(w);
}

static bool is_in_tree(const world *w)
{
    return gd_is_true(gd_ask(w->object.self, "is_inside_tree"));
}

static variant reload(void *self, const variant *arguments)
{
    (void)arguments;
    world *w = self;
    const variant source = value_of(w, WORLD_SOURCE);
    bool is_done = false;
    w->error = (vista_error){0};
    w->stamp = files_stamp(source);
    if (w->scene) {
        is_done =
            world_check(w, vista_scene_reload(w->scene, files_world_path(source), NULL, &w->error));
    } else if (is_in_tree(w)) {
        open_world(w);
        is_done = w->scene;
    }
    gd_ask(w->object.self, "update_configuration_warnings");
    return gd_bool(is_done);
}

/* ---- A frame -------------------------------------------------------------------------------- */

static void set_views(world *w)
{
    const variant camera = camera_of(w->object.self);
    const double range = gd_to_float(value_of(w, WORLD_SHADOW_RANGE));
    bool is_seen = gd_is_true(camera) && gd_is_true(gd_ask(w->object.self, "is_visible_in_tree"));
    const vista_view view = is_seen ? camera_view(camera, &w->to_world) : (vista_view){0};
    const vista_view casters = camera_shadow_view(&view, vista_scene_world(w->scene), range);
    /* A viewport of no size has no view. */
    is_seen = is_seen && vista_view_set(w->scene, CAMERA_VIEW, &view, NULL) == VISTA_OK;
    if (!is_seen)
        vista_view_set(w->scene, CAMERA_VIEW, NULL, NULL);
    vista_view_set(w->scene, SHADOW_VIEW, is_seen && range > 0 ? &casters : NULL, NULL);
}

static void announce(world *w, const vista_frame *frame)
{
    const variant self = w->object.self;
    const float progress = vista_view_progress(w->scene, CAMERA_VIEW);
    for (uint32_t i = 0; i < frame->failure_count; i++)
        announce_failure(w, frame->failures[i]);
    if (frame->world_changed)
        gd_emit(self, gd_name("world_changed"));
    if (progress == w->progress)
        return;
    w->progress = progress;
    gd_emit(self, gd_name("progress_changed"), gd_float(progress));
    if (progress == 1)
        gd_emit(self, gd_name("loaded"));
}

static void follow_bodies(world *w)
{
    place(w, false);
    if (!gd_is_editor())
        bodies_follow(&w->bodies, &w->to_world, gd_to_float(value_of(w, WORLD_BODY_RADIUS)));
}

static int64_t microseconds(void)
{
    return gd_to_int(gd_ask(gd_singleton("Time"), "get_ticks_usec"));
}

static void process(world *w)
{
    w->time += gd_to_float(gd_ask(w->object.self, "get_process_delta_time"));
    if (w->time >= w->next_check) {
        w->next_check = w->time + 1;
        if (gd_is_editor() && files_stamp(value_of(w, WORLD_SOURCE)) != w->stamp)
            reload(w, NULL);
    }
    if (!w->scene)
        return;
    const int64_t start = microseconds();
    place(w, false);
    set_views(w);
    const vista_frame *frame = vista_scene_update(w->scene, w->time);
    renderer_draw(&w->renderer, frame);
    const char *failure = bodies_take_frame(&w->bodies, frame);
    if (failure)
        announce_failure(w, failure);
    announce(w, frame);
    w->frame_microseconds = microseconds() - start;
}

/* ---- The class ------------------------------------------------------------------------------ */

static void create(void *self)
{
    const variant node = ((world *)self)->object.self;
    gd_call(node, "set_process_priority", gd_int(LATE));
    gd_call(node, "set_physics_process_priority", gd_int(EARLY));
}

static void notify(void *self, int what)
{
    world *w = self;
    if (what == GD_ENTER_TREE) {
        gd_find_singletons();
        gd_call(w->object.self, "set_process_internal", gd_bool(true));
        gd_call(w->object.self, "set_physics_process_internal", gd_bool(true));
        open_world(w);
    } else if (what == GD_EXIT_TREE) {
        close_world(w);
    } else if (what == GD_INTERNAL_PROCESS) {
        process(w);
    } else if (what == GD_INTERNAL_PHYSICS_PROCESS && w->scene) {
        follow_bodies(w);
    }
}

static void changed(void *self, int property)
{
    world *w = self;
    if (!is_in_tree(w))
        return;
    if (property == WORLD_SOURCE || (property == WORLD_CONFIGURATION && !w->scene)) {
        open_world(w);
    } else if (property == WORLD_CONFIGURATION) {
        w->error = (vista_error){0};
        configure(w);
    } else if (w->scene && property == WORLD_MATERIAL_OVERRIDES) {
        renderer_override(&w->renderer, value_of(w, property));
    } else if (w->scene && property == WORLD_TRACE_PATH) {
        trace(w);
    } else if (w->scene) {
        find_anchor(w);
        place(w, true);
    }
    gd_ask(w->object.self, "update_configuration_warnings");
}

static const char *warning(void *self)
{
    const world *w = self;
    return gd_is_true(value_of(w, WORLD_SOURCE)) ? w->error.message
                                                 : "Set Source to a world that you have baked.";
}

static variant is_open(void *self, const variant *arguments)
{
    (void)arguments;
    return gd_bool(((world *)self)->scene);
}

static variant get_last_error(void *self, const variant *arguments)
{
    (void)arguments;
    return gd_string(((world *)self)->error.message);
}

static variant wait_for_loads(void *self, const variant *arguments)
{
    (void)arguments;
    world *w = self;
    if (w->scene)
        (w->has_routes ? vista_nav_wait : vista_scene_wait)(w->scene);
    return gd_null;
}

static const gd_property properties[] = {
    [WORLD_SOURCE] = {"source", GD(STRING), "A world file, or a bundle's folder.", GD_HINT_FILE,
                      "*.vista"},
    [WORLD_CONFIGURATION] = {"configuration", GD(DICTIONARY),
                             "The keys of Vistalod's configuration, nested as in its JSON. Assign "
                             "the whole dictionary to change one."},
    [WORLD_MATERIAL_OVERRIDES] = {"material_overrides", GD(DICTIONARY),
                                  "A [Material] for each of some of the world's, by name. Bare "
                                  "ground is [code]terrain[/code]."},
    [WORLD_ANCHOR] = {"anchor", GD(PACKED_FLOAT64_ARRAY),
                      "The x, y and z in the world that lie at this node. With none it is the "
                      "origin, or on a globe the middle of its land."},
    [WORLD_RENDER_LAYERS] = {"render_layers", GD(INT), "The layers that it is drawn in.",
                             HINT_RENDER_LAYERS, "", 1},
    [WORLD_SHADOW_RANGE] = {"shadow_range", GD(FLOAT),
                            "What is this near the camera may cast shadows. At 0 nothing does.",
                            GD_HINT_RANGE, "0,2000,1,or_greater,suffix:m", 200},
    [WORLD_COLLISION_LAYER] = {"collision_layer", GD(INT), "The physics layers of its colliders.",
                               HINT_PHYSICS_LAYERS, "", 1},
    [WORLD_BODY_RADIUS] = {"body_radius", GD(FLOAT),
                           "The world is solid this far round each node in the group "
                           "[code]" BODY_GROUP "[/code].",
                           GD_HINT_RANGE, "8,1000,1,or_greater,suffix:m", 64},
    [WORLD_TRACE_PATH] = {"trace_path", GD(STRING),
                          "A file to record a trace in, for [code]vistalod inspect[/code].",
                          HINT_SAVE_FILE, "*.trace"},
    {0}};

static const gd_method methods[] = {
    {"is_open", is_open, GD(BOOL), "Whether it is in the tree, and its source has opened."},
    {"get_last_error", get_last_error, GD(STRING), "Why the last call or load failed."},
    {"reload", reload, GD(BOOL), "Reads the source again, and loads only what a rebake changed."},
    {"wait_for_loads", wait_for_loads, GD(NIL), "Blocks until the loads in flight are done."},
    {0}};

static const gd_method signals[] = {
    {"progress_changed", .help = "The share of what the camera wants that has arrived.",
     .parameters = {{"progress", GD(FLOAT)}}},
    {"loaded", .help = "The progress has reached 1. That happens again as the camera travels."},
    {"failed", .help = "The source, the configuration, a load or a body's ground has failed.",
     .parameters = {{"message", GD(STRING)}}},
    {"world_changed", .help = "A reload, a mount or an unmount has taken effect."},
    {"route_finished", .help = "A route has its points, or else a reason for having none.",
     .parameters = {{"route", GD(INT)},
                    {"points", GD(PACKED_VECTOR3_ARRAY)},
                    {"reason", GD(STRING)}}},
    {0}};

static const gd_method *const tables[] = {methods, world_queries, world_edits, world_stats, NULL};

const gd_class world_class = {.name = "VistaWorld3D",
                              .parent = "Node3D",
                              .help = "Streams a Vistalod world round the current camera.",
                              .size = sizeof(world),
                              .runs_in_editor = true,
                              .properties = properties,
                              .methods = tables,
                              .signals = signals,
                              .create = create,
                              .notify = notify,
                              .changed = changed,
                              .warning = warning};
