#include "world.h"

#include <stdio.h>

/* It follows the cameras after they have moved, and holds bodies before they do. */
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
    static const char closed[] =
        "this VistaWorld3D is not open: it needs a source, and to be in the tree";
    if (!w->scene && *w->error.message) /* that says why it did not open */
        gd_report(closed);
    else if (!w->scene)
        world_refuse(w, closed);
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

void world_emit(world *w, const char *signal, variant argument)
{
    gd_call(w->object.self, "call_deferred", gd_name("_emit"), gd_int(w->closings), gd_name(signal),
            argument);
}

static variant emit(void *self, const variant *arguments)
{
    const world *w = self;
    if (gd_to_int(arguments[0]) == w->closings)
        gd_call_with(w->object.self, "emit_signal", arguments + 1,
                     gd_type_of(arguments[2]) == GD(NIL) ? 1 : 2);
    return gd_null;
}

/* ---- A pause. The node's process_mode is the game's, so the tree's signals drive it then. ---- */

static bool is_paused(const world *w)
{
    const variant self = w->object.self;
    return gd_is_true(gd_ask(self, "is_inside_tree")) &&
           gd_is_true(gd_ask(gd_ask(self, "get_tree"), "is_paused")) &&
           !gd_is_true(gd_ask(self, "can_process"));
}

static variant process_if_paused(void *self, const variant *arguments)
{
    (void)arguments;
    if (is_paused(self))
        world_process(self, true);
    return gd_null;
}

static variant step_if_paused(void *self, const variant *arguments)
{
    (void)arguments;
    if (is_paused(self))
        world_process_physics(self);
    return gd_null;
}

/* `verb` is connect or disconnect. */
static void follow_tree(variant self, const char *verb)
{
    const variant tree = gd_ask(self, "get_tree");
    gd_call(tree, verb, gd_name("process_frame"), gd_callable(self, "_process_if_paused"));
    gd_call(tree, verb, gd_name("physics_frame"), gd_callable(self, "_step_if_paused"));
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
        follow_tree(w->object.self, "connect");
        world_open(w);
    } else if (what == GD_EXIT_TREE) {
        follow_tree(w->object.self, "disconnect");
        world_close(w);
    } else if (what == GD_INTERNAL_PROCESS) {
        world_process(w, false);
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
    if (w->scene)
        world_check_property(w, property);
    gd_ask(w->object.self, "update_configuration_warnings");
}

static const char *warning(void *self)
{
    const world *w = self;
    if (!gd_is_true(world_value(w, WORLD_SOURCE)))
        return "Set Source to a world that you have baked.";
    return *w->error.message || !w->scene ? w->error.message : world_any_mistake(w);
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
                            "Only things within this distance of the camera cast shadows.",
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

static const gd_method internals[] = {
    {"_emit",
     emit,
     GD(NIL),
     "Sends a signal that was put off.",
     {{"closings", GD(INT)}, {"signal", GD(STRING_NAME)}, {"argument", GD_ANY}}},
    {"_process_if_paused", process_if_paused, GD(NIL), "The scene tree calls this in each frame."},
    {"_step_if_paused", step_if_paused, GD(NIL), "And this in each step of the physics."},
    {0}};

static const gd_method *const tables[] = {world_source, world_queries, world_edits,
                                          world_stats,  internals,     NULL};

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
