/* Axes in which a tile of ground lies level: a planar world's own, or on a globe the tile's. */
#ifndef VISTA_GROUND_SPACE_H
#define VISTA_GROUND_SPACE_H

#include <vistalod/ground.h>

#include "src/base/vector.h"

typedef struct vista_tile_space {
    vista_vec3 origin; /* with `rotation`, it takes them into the world */
    double rotation[4];
    double corner[2], size[2]; /* x and z of what the tile's weights cover */
    /* Turns the axes of textures, noise and clumps into the world's. Neighbours share them. */
    double pattern[4];
} vista_tile_space;

/* `node` is any of the tile's, and `mesh` its ground. */
vista_tile_space vista_space_of_tile(const vista_node *node, const vista_mesh *mesh,
                                     double bucket_size);

static inline vista_vec3 vista_space_enter(const vista_tile_space *space, vista_vec3 point)
{
    return vista_unrotate(space->rotation, vista_sub(point, space->origin));
}

static inline vista_vec3 vista_space_leave(const vista_tile_space *space, vista_vec3 local)
{
    return vista_add(space->origin, vista_rotate(space->rotation, local));
}

/* Of a point of the world. */
static inline vista_vec3 vista_pattern_place(const vista_tile_space *space, vista_vec3 point)
{
    return vista_unrotate(space->pattern, point);
}

/* As vista_node_ground_frame gives it. */
vista_ground_frame vista_frame_of_ground(const vista_node *node, double bucket_size);

#endif
