/* Building models out of coloured triangles. */
#ifndef VISTA_TOOLS_ISLAND_SHAPES_H
#define VISTA_TOOLS_ISLAND_SHAPES_H

#include "tools/island/island.h"

vista_vertex shape_vertex(vista_vec3 position, vista_vec3 normal, vista_color color);
void shape_triangle(vista_geometry *shape, vista_vertex a, vista_vertex b, vista_vertex c);

/* A flat polygon whose corners run counter-clockwise. */
void shape_face(vista_geometry *shape, vista_color color, int count, const vista_vec3 *corners);

/* A box standing on `base` whose top may be another size: 0 one way makes a gable, both a spire. */
void shape_block(vista_geometry *shape, vista_color color, vista_vec3 base, vista_vec3 size,
                 double top_x, double top_z);

/* A closed surface of `rings` by `sectors` quads, which `at` shapes. It gets how far up, from 0 to
 * 1, and the level direction. */
typedef vista_vertex shape_profile(const void *user, double up, vista_vec3 outward);
void shape_lathe(vista_geometry *shape, int rings, int sectors, shape_profile *at,
                 const void *user);

/* plants.c */
typedef void shape_maker(vista_geometry *shape, double height, double radius, vista_color color);
shape_maker make_grass, make_flowers, make_fern;

#endif
