#include "src/ground/space.h"

#include "src/tiles/geodetic.h"
#include "src/tiles/ground_layout.h"

/* No one pattern lies level all over a globe. So each block of this many degrees has its own, which
 * is level in its middle. The tiles of the finer levels divide the blocks evenly. */
enum { BLOCK_DEGREES = 8, BLOCKS_TO_POLE = 11 };

/* The cosine and sine of the middle of a block, as x and y. They come from products, since libm's
 * differ between machines. */
static vista_vec3 middle_of_block(int block)
{
    const double cosine = 0.9975640502598242, sine = 0.0697564737441253; /* of half a block */
    vista_vec3 way = {1, 0, 0};
    for (int halves = block < 0 ? -2 * block - 1 : 2 * block + 1; halves > 0; halves--)
        way = (vista_vec3){way.x * cosine - way.y * sine, way.x * sine + way.y * cosine, 0};
    return (vista_vec3){way.x, block < 0 ? -way.y : way.y, 0};
}

static int block_of(double degrees, int count)
{
    const double block = floor(degrees / BLOCK_DEGREES);
    return block >= count ? count - 1 : block > -count ? (int)block : -count;
}

static void find_pattern(vista_tile_key key, double pattern[4])
{
    const vista_degrees square = vista_geodetic_square(key);
    const vista_vec3 round = middle_of_block(block_of(square.west, 180 / BLOCK_DEGREES + 1)),
                     up = middle_of_block(block_of(square.south, BLOCKS_TO_POLE));
    vista_ellipsoid_frame(
        vista_times((vista_vec3){up.x * round.x, up.x * round.y, up.y}, VISTA_EQUATOR_RADIUS),
        pattern);
}

vista_tile_space vista_space_of_tile(const vista_node *node, const vista_mesh *mesh,
                                     double bucket_size)
{
    if (vista_is_unturned(node->rotation)) {
        const double side = ldexp(bucket_size, node->tile.level);
        return (vista_tile_space){
            {0}, {0, 0, 0, 1}, {node->origin[0], node->origin[2]}, {side, side}, {0, 0, 0, 1}};
    }
    vista_tile_space space = {
        vista_vec3_load(node->origin),
        .corner = {mesh->offset[0], mesh->offset[2]},
        {(double)mesh->scale[0] * UINT16_MAX, (double)mesh->scale[2] * UINT16_MAX}};
    memcpy(space.rotation, node->rotation, sizeof space.rotation);
    find_pattern(node->tile, space.pattern);
    return space;
}

static double within_period(double metres)
{
    return metres - VISTA_GROUND_PERIOD * floor(metres / VISTA_GROUND_PERIOD + 0.5);
}

vista_ground_frame vista_frame_of_ground(const vista_node *node, double bucket_size)
{
    const vista_tile_space space = vista_space_of_tile(node, node->mesh, bucket_size);
    const vista_vec3 origin = vista_vec3_load(node->origin),
                     zero = vista_space_enter(&space, origin),
                     place = vista_pattern_place(&space, origin);
    vista_ground_frame frame = {sizeof frame, .place[15] = 1};
    for (size_t k = 0; k < 3; k++) {
        const vista_vec3 axis = vista_rotate(space.rotation, (vista_vec3){k == 0, k == 1, k == 2});
        vista_vec3_narrow(frame.place + 4 * k, vista_pattern_place(&space, axis));
    }
    vista_vec3_narrow(frame.place + 12, (vista_vec3){within_period(place.x), within_period(place.y),
                                                     within_period(place.z)});
    for (size_t k = 0; k < 2; k++) {
        const double stretch =
            space.size[k] > 0 ? ldexp(bucket_size, node->tile.level) / space.size[k] : 1;
        frame.in_tile[k] = (float)stretch;
        frame.in_tile[2 + k] = (float)(((k ? zero.z : zero.x) - space.corner[k]) * stretch);
    }
    return frame;
}
