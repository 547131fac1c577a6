#include "bake/world/obstacles.h"

#include <stdlib.h>

#define SMALLEST_CELL 32.0   /* metres */
#define CELLS_IN_LARGEST 256 /* across the largest obstacle */

static vista_rect extent_of(const vista_obstacle *obstacle)
{
    vista_rect extent = vista_rect_empty();
    for (int i = 0; i < 3; i++)
        vista_rect_include(&extent, obstacle->corners[i]);
    return vista_rect_grown(extent, obstacle->radius);
}

static int32_t cell_of(const vista_obstacles *obstacles, double metres)
{
    return (int32_t)floor(metres / obstacles->cell_size);
}

static uint64_t key_of(int32_t x, int32_t z)
{
    return (uint64_t)(uint32_t)z << 32 | (uint32_t)x;
}

static int compare_entries(const void *left, const void *right)
{
    const vista_obstacle_entry *a = left, *b = right;
    return (a->cell > b->cell) - (a->cell < b->cell);
}

vista_obstacle vista_instance_obstacle(const vista_footprint *footprint, const vista_box *bounds,
                                       vista_point at, const double rotation[4], vista_vec3 scale)
{
    vista_obstacle disc = {{at, at, at}, 0, vista_projection_of(rotation, scale), footprint};
    for (int i = 0; i < 8; i++) {
        const vista_vec3 corner = {(i & 1 ? bounds->max : bounds->min)[0],
                                   (i & 2 ? bounds->max : bounds->min)[1],
                                   (i & 4 ? bounds->max : bounds->min)[2]};
        disc.radius = fmax(disc.radius, hypot(vista_dot(corner, disc.projection.x),
                                              vista_dot(corner, disc.projection.z)));
    }
    return disc;
}

uint64_t vista_obstacle_hash(const vista_obstacle *obstacle)
{
    return vista_hash_mix(
        vista_hash_bytes(VISTA_FNV_START, obstacle, offsetof(vista_obstacle, footprint)),
        obstacle->footprint ? vista_footprint_hash(obstacle->footprint) : 0);
}

vista_rect vista_obstacle_reach(const vista_bake_grid *grid, const vista_obstacle *obstacle,
                                double distance)
{
    const vista_rect r = vista_rect_grown(extent_of(obstacle), distance);
    const double wider =
        (r.max.x - r.min.x) / 2 * (1 / vista_x_metres(grid, obstacle->corners[0].z) - 1);
    return (vista_rect){{r.min.x - wider, r.min.z}, {r.max.x + wider, r.max.z}};
}

bool vista_obstacles_wrap(vista_obstacles *o, const vista_bake_grid *grid, double reach)
{
    const double half = 180 * VISTA_DEGREE;
    for (size_t i = 0, count = vista_has_map_axes(grid) ? 0 : o->list.count; i < count; i++) {
        vista_point *corners = o->list.items[i].corners;
        for (int k = 1; k < 3; k++)
            corners[k].x = vista_x_beside(grid, corners[k].x, corners[0].x);
        vista_obstacle twin = o->list.items[i];
        const vista_rect r = vista_obstacle_reach(grid, &twin, reach);
        if (!(r.min.x < -half || r.max.x > half))
            continue;
        for (int k = 0; k < 3; k++)
            twin.corners[k].x += r.max.x > half ? -2 * half : 2 * half;
        if (!VISTA_PUSH(NULL, o->list, twin))
            return false;
    }
    return true;
}

bool vista_obstacles_index(vista_obstacles *o, double reach)
{
    o->entries.count = 0;
    memset(o->has_entries, 0, sizeof o->has_entries);
    o->cell_size = fmax(SMALLEST_CELL, reach);
    VISTA_EACH (const vista_obstacle, each, o->list)
        o->cell_size =
            fmax(o->cell_size, vista_rect_longest_side(extent_of(each)) / CELLS_IN_LARGEST);
    for (size_t i = 0; i < o->list.count; i++) {
        const vista_rect r = vista_obstacle_reach(o->grid, &o->list.items[i], reach);
        for (int32_t z = cell_of(o, r.min.z); z <= cell_of(o, r.max.z); z++)
            for (int32_t x = cell_of(o, r.min.x); x <= cell_of(o, r.max.x); x++) {
                o->has_entries[z & 63] |= UINT64_C(1) << (x & 63);
                if (!VISTA_PUSH(NULL, o->entries, (vista_obstacle_entry){key_of(x, z), i}))
                    return false;
            }
    }
    if (o->entries.count)
        qsort(o->entries.items, o->entries.count, sizeof *o->entries.items, compare_entries);
    return true;
}

static bool is_within(const vista_obstacles *o, const vista_obstacle *obstacle, vista_point at,
                      double distance)
{
    const vista_point origin = obstacle->corners[0];
    const double shrink = vista_x_metres(o->grid, origin.z);
    const vista_point from_origin = {(at.x - origin.x) * shrink, at.z - origin.z};
    if (!obstacle->footprint) {
        const vista_point *c = obstacle->corners;
        const vista_point corners[3] = {
            {c[0].x * shrink, c[0].z}, {c[1].x * shrink, c[1].z}, {c[2].x * shrink, c[2].z}};
        return vista_triangle_is_near(corners, (vista_point){at.x * shrink, at.z},
                                      obstacle->radius + distance);
    }
    return hypot(from_origin.x, from_origin.z) <= obstacle->radius + distance &&
           vista_footprint_is_near(obstacle->footprint, &obstacle->projection, from_origin,
                                   distance);
}

bool vista_obstacles_near(const vista_obstacles *o, vista_point at, double distance)
{
    const int32_t x = cell_of(o, at.x), z = cell_of(o, at.z);
    if (!(o->has_entries[z & 63] >> (x & 63) & 1))
        return false;
    const uint64_t cell = key_of(x, z);
    size_t low = 0;
    for (size_t high = o->entries.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (o->entries.items[middle].cell < cell)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < o->entries.count && o->entries.items[low].cell == cell; low++)
        if (is_within(o, &o->list.items[o->entries.items[low].obstacle], at, distance))
            return true;
    return false;
}

void vista_obstacles_free(vista_obstacles *obstacles)
{
    VISTA_FREE_ARRAY(NULL, obstacles->list);
    VISTA_FREE_ARRAY(NULL, obstacles->entries);
}
