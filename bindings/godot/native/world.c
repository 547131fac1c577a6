#include "world.h"

#include <stdio.h>

/* It follows the cameras after they have moved, and pauses bodies before they do. */
enum { LATE = 1 << 20, EARLY = -LATE };
enum { HINT_RENDER_LAYERS = 10, HINT_PHYSICS_LAYERS = 11, HINT_SAVE_FILE = 27 };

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

void world_fail(world *w, const char *message)
{
    if (message != w->error.message)
        snprintf(w->error.message, sizeof w->error.message, "%s", message);
    if (!gd_is_editor()) /* which shows it on the node */
        gd_report(message);
    gd_emit(w->object.self, gd_name("failed"), gd_string(message));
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
        world_open(w);
    } else if (what == GD_EXIT_TREE) {
        world_close(w);
    } else if (what == GD_INTERNAL_PROCESS) {
        world_process(w);
    } else if (what == GD_INTERNAL_PHYSICS_PROCESS) {
        world_process_physics(w);
    }
}

static void changed(void *self, int property)
{
    world *w = self;
    const bool configures = property == WORLD_CONFIGURATION || property == WORLD_DEBUG_OVERLAY;
    if (!gd_is_true(gd_ask(w->object.self, "is_inside_tree")))
        return;
    if (property == WORLD_SOURCE || (configures && !w->scene))
        world_open(w);
    else if (configures)
        world_configure(w);
    else if (w->scene && property == WORLD_MATERIAL_OVERRIDES)
        renderer_override(&w->renderer, world_value(w, property));
    else if (w->scene && property == WORLD_TRACE_PATH)
        world_trace(w);
    else if (w->scene)
        world_place_anew(w);
    gd_ask(w->object.self, "update_configuration_warnings");
}

static const char *warning(void *self)
{
    const world *w = self;
    return gd_is_true(world_value(w, WORLD_SOURCE)) ? w->error.message
                                                    : "Set Source to a world that you have baked.";
}

static const gd_property properties[] = {
    [WORLD_SOURCE] = {"source", GD(STRING), "A world file, or the URL of a bundle.", GD_HINT_FILE,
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
    [WORLD_CACHE_PATH] =
        {"cache_path", GD(STRING),
         "A file that keeps what is downloaded from a URL. With none, nothing is kept.",
         HINT_SAVE_FILE, "*.cache", .initial_text = "user://vistalod.cache"},
    [WORLD_DEBUG_OVERLAY] =
        {"debug_overlay", GD(BOOL),
         "Shows the figures, the log and the box of each tile, coloured by level."},
    [WORLD_TRACE_PATH] = {"trace_path", GD(STRING),
                          "A file to record a trace in, for [code]vistalod inspect[/code].",
                          HINT_SAVE_FILE, "*.trace"},
    {0}};

static const gd_method signals[] = {
    {"opened",
     .help = "The source has opened. A file does so at once, and a URL some frames later."},
    {"progress_changed", .help = "The share of what the cameras want that has arrived.",
     .parameters = {{"progress", GD(FLOAT)}}},
    {"loaded", .help = "The progress has reached 1: at the start, and after it fell below half."},
    {"failed", .help = "The source, the configuration, a load or a body's ground has failed.",
     .parameters = {{"message", GD(STRING)}}},
    {"world_changed", .help = "A reload, a mount or an unmount has taken effect."},
    {"route_finished", .help = "A route has its points, or else a reason for having none.",
     .parameters = {{"route", GD(INT)},
                    {"points", GD(PACKED_VECTOR3_ARRAY)},
                    {"reason", GD(STRING)}}},
    {0}};

static const gd_method *const tables[] = {world_source, world_queries, world_edits, world_stats,
                                          NULL};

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
