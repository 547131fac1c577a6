/* A part of the plane, given by its outlines. Its edges are exact, and its memory goes with its
 * corners, whatever its area. Once it is indexed, any thread may ask it. */
#ifndef VISTA_BAKE_GEO_REGION_H
#define VISTA_BAKE_GEO_REGION_H

#include "bake/geo/reproject.h"

/* A box round a run of one ring's edges, or round several whole rings. */
typedef struct vista_region_node {
    vista_rect box;
    size_t first, last; /* the points at the run's ends; equal for whole rings */
    size_t end;         /* the node after those below it */
} vista_region_node;

/* A zeroed one is empty. */
typedef struct vista_region {
    vista_points points;
    VISTA_ARRAY(vista_region_node) rings, nodes;
} vista_region;

/* Positive if it turns from +X to +Z. */
double vista_ring_area(const vista_point *points, size_t count);

/* These are false when memory runs out. Shapes may overlap. A ring ends with its first point, and a
 * hole takes away only from its own polygon. A line has round ends, and its width is in metres. */
bool vista_region_add_ring(vista_region *region, const vista_point *points, size_t count,
                           bool is_hole);
bool vista_region_add_line(vista_region *region, const vista_point *points, size_t count,
                           double width, const vista_bake_grid *grid);
bool vista_region_index(vista_region *region);
void vista_region_free(vista_region *region);

static inline vista_rect vista_region_bounds(const vista_region *region)
{
    return region->nodes.count ? region->nodes.items->box : vista_rect_empty();
}

bool vista_region_holds(const vista_region *region, vista_point at);
/* The distance to the nearest outline, from either side, or `limit` if that is less. Both are
 * in metres. */
double vista_region_gap(const vista_region *region, const vista_bake_grid *grid, vista_point at,
                        double limit);

/* Changes with what the region holds of `rect`, and not with shapes elsewhere. It is 0 only if the
 * region holds none of it. */
uint64_t vista_region_hash(const vista_region *region, vista_rect rect);

#endif
