/* Static bodies in the PhysicsServer3D for the tiles and instances that leases hold. */
#ifndef VISTA_GODOT_SOLIDS_H
#define VISTA_GODOT_SOLIDS_H

#include <vistalod/vistalod.h>

#include "pose.h"

/* A tile goes by its node's index, and an instance by its id. */
typedef enum solid_kind { SOLID_TILE, SOLID_INSTANCE, SOLID_KINDS } solid_kind;

typedef struct solids {
    const vista_scene *scene;
    variant server, space, owner;
    pose to_godot;
    uint32_t layers;
    variant by_key[SOLID_KINDS]; /* dictionaries of places in `items` */
    struct solid *items;
    size_t count, capacity, unbuilt_count;
} solids;

/* Godot reports `owner` as the collider of a hit. */
void solids_open(solids *s, const vista_scene *scene, variant owner);
void solids_close(solids *s);

void solids_place(solids *s, const pose *to_godot, uint32_t layers);

/* Several leases may hold one. It goes when the last has dropped it. */
void solids_hold_tile(solids *s, const vista_node *node);
void solids_hold_instance(solids *s, const vista_instance *instance);
void solids_drop(solids *s, solid_kind kind, int64_t key);

/* A tile takes too long for one frame. This adds a piece of one, or if it is urgent all of each. */
void solids_build(solids *s, bool is_urgent);

/* The id of the instance or building that Godot's physics hit, or 0. `position` is the world's. */
uint64_t solids_id_of_hit(const solids *s, rid body, const double position[3]);

#endif
