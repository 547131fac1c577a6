/* Outlines of buildings: rings of corners, and the triangles that cover them. */
#ifndef VISTA_BAKE_OUTLINE_H
#define VISTA_BAKE_OUTLINE_H

#include "bake/base/rect.h"
#include "src/base/array.h"

enum { VISTA_OUTLINE_CORNERS = 4000 }; /* the most in one building */

/* The inside lies where vista_turn(corner, next, point) is positive. */
typedef struct vista_corner {
    vista_point at;
    uint32_t next; /* in its ring, counted from the building's first corner */
    float ground;  /* of a wall with windows: how far that rises over the building's foot */
} vista_corner;

typedef VISTA_ARRAY(uint16_t) vista_roof_indices;

/* Twice the triangle's area: positive if it turns from +X to +Z. */
static inline double vista_turn(vista_point a, vista_point b, vista_point c)
{
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

double vista_segment_distance(vista_point a, vista_point b, vista_point point);

/* Appends triangles that cover one polygon: corners `first` to before `end`, the outer ring and
 * then its courtyards. A ring that crosses itself is covered as well as may be. False when memory
 * runs out. */
bool vista_outline_cover(const vista_corner *corners, uint32_t first, uint32_t end,
                         vista_roof_indices *indices);

/* The smallest rectangle round the corners that lies along one of the walls. Returns about how far
 * it strays from them. */
double vista_outline_box(const vista_corner *corners, uint32_t count, vista_corner box[4]);

#endif
