/* VistaWorld3D. world.c has the class, and each other world_*.c one side of it. */
#ifndef VISTA_GODOT_WORLD_H
#define VISTA_GODOT_WORLD_H

#include "bodies.h"
#include "class.h"
#include "downloads.h"
#include "overlay.h"
#include "renderer.h"

enum {
    WORLD_SOURCE,
    WORLD_CONFIGURATION,
    WORLD_MATERIAL_OVERRIDES,
    WORLD_ANCHOR,
    WORLD_RENDER_LAYERS,
    WORLD_SHADOW_RANGE,
    WORLD_COLLISION_LAYER,
    WORLD_BODY_RADIUS,
    WORLD_CACHE_PATH,
    WORLD_DEBUG_OVERLAY,
    WORLD_TRACE_PATH
};

/* What opening a source takes and gives. For a URL it is a thread's until that has ended. */
typedef struct opening {
    gd_task task;
    variant thread, path, cache_path;
    vista_config *config;
    vista_scene *scene;
    vista_error error;
} opening;

typedef struct world {
    gd_object object;
    vista_scene *scene; /* NULL unless it is in the tree, with a source that opened */
    opening opening;
    vista_http_access downloads;
    atomic_bool is_closing;
    renderer renderer;
    overlay overlay;
    bodies bodies;
    pose anchor;             /* the place of the world that is at the node */
    pose to_godot, to_world; /* between the world's space and Godot's global one */
    vista_view first_view;
    uint32_t camera_count;
    double time, next_check;
    uint64_t stamp;   /* of the source's file */
    int64_t closings; /* tells the signals of an earlier source */
    float progress;
    int64_t frame_microseconds;
    bool is_loading, has_routes, has_monitors, is_scaled;
    vista_error error;
} world;

extern const gd_class world_class;
extern const gd_method world_source[], world_queries[], world_edits[], world_stats[];

static inline variant world_value(const world *w, int property)
{
    return w->object.values[property];
}

/* Each reports what is wrong, and returns whether all is well. The first takes the status of a call
 * that was given the world's `error`. */
bool world_check(world *w, vista_status status);
bool world_is_open(world *w);
/* Reports it, and signals `failed`. */
void world_fail(world *w, const char *message);

/* Signals once the add-on has returned, unless the source has closed by then. `argument` may be
 * null. */
void world_emit(world *w, const char *signal, variant argument);

void world_take_position(const world *w, variant position, double out[3]);
variant world_give_position(const world *w, const double position[3]);

/* ---- world_mistakes.c ----------------------------------------------------------------------- */

/* Reports a call that is wrong, and keeps that as the last error. */
void world_refuse(world *w, const char *message);

/* These need an open world. */
void world_check_property(world *w, int property);
void world_check_scale(world *w, variant global_transform);
/* The first that there is, or "". */
const char *world_any_mistake(const world *w);

bool is_place(variant anchor);
variant world_material_names(const world *w);

/* ---- world_source.c ------------------------------------------------------------------------- */

void world_open(world *w);
void world_close(world *w);
void world_configure(world *w);
void world_trace(world *w);
/* Call it in each frame. It ends the opening of a URL, and in the editor follows a rebake. */
void world_follow_source(world *w);

/* ---- world_frame.c -------------------------------------------------------------------------- */

/* Call it when a property that places the world has changed. */
void world_place_anew(world *w);
void world_process(world *w, bool is_paused);
void world_process_physics(world *w);

/* ---- world_stats.c. The first world that opens has the debugger's monitors. ----------------- */

void world_add_monitors(world *w);
void world_remove_monitors(world *w);

#endif
