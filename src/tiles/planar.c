/* The planar grid: Y is up everywhere, and tiles are squares of a quadtree. */
#include "src/tiles/grid.h"

static double height(vista_vec3 point)
{
    return point.y;
}

static vista_vec3 up(vista_vec3 point)
{
    (void)point;
    return (vista_vec3){0, 1, 0};
}

static void frame(vista_vec3 point, double rotation[4])
{
    (void)point;
    rotation[0] = rotation[1] = rotation[2] = 0;
    rotation[3] = 1;
}

static double horizon_distance(vista_vec3 eye)
{
    (void)eye;
    return 0;
}

static vista_horizon horizon(vista_vec3 eye, double lowest)
{
    (void)eye, (void)lowest;
    return (vista_horizon){0};
}

static vista_segment plumb_line(const vista_world *world, vista_vec3 point)
{
    return (vista_segment){{point.x, world->bounds.max[1] + 1, point.z}, {0, -1, 0}, 0, INFINITY};
}

static vista_box column(vista_box box, double reach)
{
    (void)reach;
    box.min[1] = -INFINITY;
    box.max[1] = INFINITY;
    return box;
}

static bool is_within(const vista_box *box, vista_vec3 point, double radius, double *distance)
{
    *distance = vista_box_ground_distance(box, point);
    return *distance <= radius;
}

static bool from_lonlat(const vista_mercator *map, vista_geodetic place, vista_vec3 *point)
{
    point->y = place.height;
    return vista_mercator_forward(map, place.longitude, place.latitude, &point->x, &point->z);
}

static bool to_lonlat(const vista_mercator *map, vista_vec3 point, vista_geodetic *place)
{
    place->height = point.y;
    return vista_mercator_inverse(map, point.x, point.z, &place->longitude, &place->latitude);
}

const vista_grid vista_planar_grid = {
    true,    0,          height, up,        frame,       horizon_distance,
    horizon, plumb_line, column, is_within, from_lonlat, to_lonlat};

static vista_tile_key parent_of(vista_tile_key key)
{
    return (vista_tile_key){key.level + 1, vista_half_down(key.x), vista_half_down(key.z)};
}

static unsigned children_of(vista_tile_key key, vista_tile_key children[4])
{
    for (int32_t i = 0; i < 4; i++)
        children[i] = (vista_tile_key){key.level - 1, 2 * key.x + i % 2, 2 * key.z + i / 2};
    return 4;
}

static vista_box footprint(vista_tile_key key, vista_box box)
{
    (void)key;
    return box;
}

const vista_tiling vista_planar_tiling = {parent_of, children_of, footprint};
