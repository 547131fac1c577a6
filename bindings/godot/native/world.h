/* VistaWorld3D. world.c has its life and its frame, and the other world_*.c its methods. */
#ifndef VISTA_GODOT_WORLD_H
#define VISTA_GODOT_WORLD_H

#include "bodies.h"
#include "class.h"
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
    WORLD_TRACE_PATH
};

typedef struct world {
    gd_object object;
    vista_scene *scene; /* NULL unless it is in the tree, with a source that opened */
    renderer renderer;
    bodies bodies;
    pose anchor;             /* the place of the world that is at the node */
    pose to_godot, to_world; /* between the world's space and Godot's global one */
    double time, next_check;
    uint64_t stamp; /* of the source's file */
    float progress;
    int64_t frame_microseconds;
    bool has_routes, has_monitors;
    vista_error error;
} world;

extern const gd_class world_class;
extern const gd_method world_queries[], world_edits[], world_stats[];

/* Each reports what is wrong, and returns whether all is well. The first takes the status of a call
 * that was given the world's `error`. */
bool world_check(world *w, vista_status status);
bool world_is_open(world *w);

void world_take_position(const world *w, variant position, double out[3]);
variant world_give_position(const world *w, const double position[3]);

/* The first world that opens has the debugger's monitors. */
void world_add_monitors(world *w);
void world_remove_monitors(world *w);

#endif
