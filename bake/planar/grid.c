#include "bake/planar/planar.h"

static vista_rect square(double bucket_size, vista_tile_key key)
{
    const double side = ldexp(bucket_size, key.level);
    return (vista_rect){{key.x * side, key.z * side}, {(key.x + 1.0) * side, (key.z + 1.0) * side}};
}

static vista_vec3 origin(double bucket_size, vista_tile_key key)
{
    const vista_point corner = square(bucket_size, key).min;
    return (vista_vec3){corner.x, 0, corner.z};
}

static unsigned list_roots(int level, vista_tile_key roots[VISTA_MAX_GRID_ROOTS])
{
    for (int i = 0; i < 4; i++)
        roots[i] = (vista_tile_key){level, i % 2 - 1, i / 2 - 1};
    return 4;
}

static double x_scale(double z)
{
    (void)z;
    return 1;
}

static double x_reach(double z, double metres)
{
    (void)z;
    return metres;
}

static int32_t cell_of(double metres, double side)
{
    return (int32_t)VISTA_CLAMP(floor(metres / side), INT32_MIN, INT32_MAX);
}

static vista_tile_key tile_at(double bucket_size, int level, vista_point at)
{
    const double side = ldexp(bucket_size, level);
    return (vista_tile_key){level, cell_of(at.x, side), cell_of(at.z, side)};
}

static vista_vec3 wrap(vista_point at, double height)
{
    return (vista_vec3){at.x, height, at.z};
}

static vista_vec3 unwrap(vista_vec3 point, double near)
{
    (void)near;
    return point;
}

const vista_bake_grid vista_planar_bake_grid = {
    .kind = VISTA_GRID_PLANAR,
    .square = square,
    .origin = origin,
    .roots = list_roots,
    .x_scale = x_scale,
    .x_reach = x_reach,
    .tile_at = tile_at,
    .wrap = wrap,
    .unwrap = unwrap,
    .mapping = &vista_planar_mapping,
    .terrain = &vista_planar_terrain,
};
