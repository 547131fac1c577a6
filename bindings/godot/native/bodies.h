/* Keeps a lease round each of the game's bodies that asks for one, and holds a body for as long as
 * the ground under it is missing. */
#ifndef VISTA_GODOT_BODIES_H
#define VISTA_GODOT_BODIES_H

#include "solids.h"

#define BODY_GROUP "vistalod_bodies"

typedef struct bodies {
    variant owner;
    vista_scene *scene;
    solids solids;
    struct body *items;
    size_t count, capacity;
    char failure[512];
} bodies;

/* Bodies are held from now on, until there is a scene and it has their ground. */
void bodies_open(bodies *b, variant owner);
void bodies_take_scene(bodies *b, vista_scene *scene);
/* It need not be open. */
void bodies_close(bodies *b);

/* Call it before each step of the physics. */
void bodies_follow(bodies *b, const pose *to_world, double radius);

/* Call it when the world has moved. */
void bodies_place(bodies *b, const pose *to_godot, uint32_t layers);

bool bodies_is_holding(const bodies *b, variant node);

/* Call it after every update. Returns why a lease has just failed, or NULL. */
const char *bodies_take_frame(bodies *b, const vista_frame *frame);

#endif
