/* Where a world lies, how far it reaches and how it is divided into tiles. */
#ifndef VISTA_BAKE_GEO_LAYOUT_H
#define VISTA_BAKE_GEO_LAYOUT_H

#include "bake/geo/crs.h"

typedef struct vista_layout {
    vista_site site;
    vista_rect area; /* what lies outside it is left out; it may be everything */
    double bucket_size;
    vista_rect far_area; /* on a globe, the part of the area that is across the date line */
} vista_layout;

static inline bool vista_area_holds(const vista_layout *layout, vista_point at)
{
    return vista_rect_holds(layout->area, at) ||
           (vista_rect_has_area(layout->far_area) && vista_rect_holds(layout->far_area, at));
}

static inline bool vista_area_meets(const vista_layout *layout, vista_rect rect)
{
    return vista_rects_meet(rect, layout->area) ||
           (vista_rect_has_area(layout->far_area) && vista_rects_meet(rect, layout->far_area));
}

static inline double vista_tile_side(const vista_layout *layout, int level)
{
    return ldexp(layout->bucket_size, level);
}

/* The tiles of that side that `rect` reaches into. */
static inline vista_rect vista_tiles_over(vista_rect rect, double side)
{
    return (vista_rect){{floor(rect.min.x / side), floor(rect.min.z / side)},
                        {ceil(rect.max.x / side) - 1, ceil(rect.max.z / side) - 1}};
}

/* A level at which the four tiles round the origin reach farther than `metres`. */
static inline int vista_level_reaching(const vista_layout *layout, double metres)
{
    return ilogb(1 + metres / layout->bucket_size) + 1;
}

/* A tile's rectangle on the plane, which may be wider than it is high. */
static inline vista_rect vista_tile_square(const vista_layout *layout, int level, int32_t x,
                                           int32_t z)
{
    return layout->site.grid->square(layout->bucket_size, (vista_tile_key){level, x, z});
}

/* Which of some tiles, listed row by row from the north-west, holds a point or is nearest to it.
 * `corners` are their north-west corners. */
static inline unsigned vista_tile_among(const vista_point *corners, unsigned count, vista_point at)
{
    unsigned found = 0;
    for (unsigned i = 1; i < count; i++) {
        const bool begins_row = corners[i].z != corners[i - 1].z;
        if (begins_row && at.z < corners[i].z)
            break;
        if (begins_row || at.x >= corners[i].x)
            found = i;
    }
    return found;
}

#endif
