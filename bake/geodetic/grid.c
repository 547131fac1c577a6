#include "bake/geodetic/geodetic.h"
#include "bake/geodetic/plane.h"
#include "bake/world/placed.h"
#include "src/tiles/geodetic.h"

static vista_rect square(double bucket_size, vista_tile_key key)
{
    (void)bucket_size;
    return vista_plane_square(key);
}

static vista_vec3 origin(double bucket_size, vista_tile_key key)
{
    (void)bucket_size;
    return vista_tangent_of_tile(key).origin;
}

static unsigned list_roots(int level, vista_tile_key roots[VISTA_MAX_GRID_ROOTS])
{
    _Static_assert((int)VISTA_GEODETIC_ROOTS <= (int)VISTA_MAX_GRID_ROOTS, "they must fit");
    (void)level;
    for (unsigned i = 0; i < VISTA_GEODETIC_ROOTS; i++)
        roots[i] = vista_geodetic_root(i);
    return VISTA_GEODETIC_ROOTS;
}

static double x_reach(double z, double metres)
{
    return fmin(metres / vista_plane_shrink(z), 90 * VISTA_DEGREE);
}

static vista_tile_key tile_at(double bucket_size, int level, vista_point at)
{
    (void)bucket_size;
    return vista_plane_tile_at(level, at);
}

static vista_placed to_world(vista_placed placed)
{
    const vista_vec3 at = vista_placed_position(&placed);
    const vista_point footing = {at.x, at.z};
    const vista_vec3 point = vista_plane_wrap(footing, at.y);
    double turn[4];
    for (int i = 0; i < 4; i++)
        turn[i] = placed.rotation[i] / (double)INT16_MAX;
    vista_chain_rotations(turn, vista_tangent_at(vista_plane_wrap(footing, 0)).rotation, turn);
    for (int i = 0; i < 4; i++)
        placed.rotation[i] = (int16_t)lround(VISTA_CLAMP(turn[i], -1, 1) * INT16_MAX);
    placed.place[0] = vista_to_lattice(point.x);
    placed.place[1] = vista_to_lattice(point.y);
    placed.place[2] = vista_to_lattice(point.z);
    placed.lists_id = true; /* the two hemispheres share their x and z */
    return placed;
}

const vista_bake_grid vista_geodetic_bake_grid = {
    .kind = VISTA_GRID_GEODETIC,
    .has_sea = true,
    .leaf_level = -3,
    .square = square,
    .origin = origin,
    .roots = list_roots,
    .x_scale = vista_plane_shrink,
    .x_reach = x_reach,
    .tile_at = tile_at,
    .wrap = vista_plane_wrap,
    .unwrap = vista_plane_unwrap,
    .to_world = to_world,
    .mapping = &vista_geodetic_mapping,
    .terrain = &vista_geodetic_terrain,
};
