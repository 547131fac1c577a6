/* What a mesh can hide things behind. It is worked out on the thread that loads the mesh, and is in
 * the units of its positions. */
#ifndef VISTA_SCENE_OCCLUDER_SHAPES_H
#define VISTA_SCENE_OCCLUDER_SHAPES_H

#include "src/tiles/blob.h"

enum { VISTA_FLOOR_CELLS = 32 };

/* A grid of heights that the ground never falls below. */
typedef struct vista_floor {
    uint16_t min[2], max[2]; /* x and z */
    bool is_unbroken;        /* the ground covers all of that rectangle */
    uint16_t heights[VISTA_FLOOR_CELLS][VISTA_FLOOR_CELLS]; /* by z, then x */
} vista_floor;

/* The floor's `min` and `max` must already bound the mesh's surface. */
void vista_floor_measure(const vista_mesh *mesh, vista_floor *floor);

/* Two triangles of the mesh, 0 1 2 and 0 2 3; or one, and then corner 3 is corner 2. */
typedef struct vista_face {
    uint16_t corners[4][3];
    uint32_t material;
    float area; /* in square metres */
} vista_face;

/* Finds up to `capacity` of the largest, largest first, and returns how many. */
uint32_t vista_faces_find(const vista_mesh *mesh, vista_face *faces, uint32_t capacity);

#endif
