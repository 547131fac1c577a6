/* Ground that is taken, for scatter to keep clear of. */
#ifndef VISTA_BAKE_OBSTACLES_H
#define VISTA_BAKE_OBSTACLES_H

#include "bake/grid/grid.h"
#include "bake/world/footprint.h"
#include "src/base/array.h"

/* All within `radius` of a triangle that turns from +X to +Z. Its corners may be one point. */
typedef struct vista_obstacle {
    vista_point corners[3];
    double radius;
    /* Of an instance, which is a disc: what it really covers of that. */
    vista_projection projection;
    const vista_footprint *footprint; /* or NULL */
} vista_obstacle;

/* `rotation` is a quaternion of any length. */
vista_obstacle vista_instance_obstacle(const vista_footprint *footprint, const vista_box *bounds,
                                       vista_point at, const double rotation[4], vista_vec3 scale);

uint64_t vista_obstacle_hash(const vista_obstacle *obstacle);

typedef struct vista_obstacle_entry {
    uint64_t cell;
    size_t obstacle;
} vista_obstacle_entry;

/* Start from zero and push onto `list`. */
typedef struct vista_obstacles {
    VISTA_ARRAY(vista_obstacle) list;
    VISTA_ARRAY(vista_obstacle_entry) entries; /* sorted by cell */
    const vista_bake_grid *grid;
    double cell_size;
    uint64_t has_entries[64]; /* a bit for each cell, by its z and x modulo 64 */
} vista_obstacles;

/* Bounds all that lies within `distance` of an obstacle. */
vista_rect vista_obstacle_reach(const vista_bake_grid *grid, const vista_obstacle *obstacle,
                                double distance);

/* On a globe, lists again on the date line's other side those that reach it. False when memory runs
 * out. */
bool vista_obstacles_wrap(vista_obstacles *obstacles, const vista_bake_grid *grid, double reach);

/* Readies them for distances up to `reach`. False when memory runs out. */
bool vista_obstacles_index(vista_obstacles *obstacles, double reach);
bool vista_obstacles_near(const vista_obstacles *obstacles, vista_point at, double distance);
void vista_obstacles_free(vista_obstacles *obstacles);

#endif
