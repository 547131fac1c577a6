#include "src/draw/ground_gaps.h"

#include <stdlib.h>

enum { TOP_LEVEL = 31 };
static const double TOLERANCE = 0.002; /* in metres */

static void add_gap(vista_occlusion *o, vista_box gap)
{
    gap.min[0] -= o->eye.x, gap.max[0] -= o->eye.x;
    gap.min[2] -= o->eye.z, gap.max[2] -= o->eye.z;
    vista_skyline_add_gap(&o->occluders.skyline, &o->occluders.frame, &gap);
}

/* What a tile leaves open of its square. */
static void add_gaps_of(vista_occlusion *o, const vista_entry *entry, const vista_box *square)
{
    const vista_min_heights *covered = vista_min_heights_of(entry);
    if (!covered->is_unbroken) {
        add_gap(o, *square);
        return;
    }
    for (int side = 0, axis = 0; side < 2; side++, axis += 2) {
        const double zero = entry->node.origin[axis] + entry->node.mesh->offset[axis],
                     unit = entry->node.mesh->scale[axis];
        vista_box before = *square, after = *square;
        before.max[axis] = zero + unit * covered->min[side];
        after.min[axis] = zero + unit * covered->max[side];
        if (before.max[axis] - before.min[axis] > TOLERANCE)
            add_gap(o, before);
        if (after.max[axis] - after.min[axis] > TOLERANCE)
            add_gap(o, after);
    }
}

static bool lies_in(vista_tile_key tile, vista_tile_key square)
{
    const int up = VISTA_MIN(square.level - tile.level, 31); /* leaves only the sign */
    return up >= 0 && tile.x >> up == square.x && tile.z >> up == square.z;
}

/* Moves the tiles in the square to the front, and returns how many they are. */
static size_t gather(vista_drawn_ground *tiles, size_t count, vista_tile_key square)
{
    size_t inside = 0;
    for (size_t i = 0; i < count; i++) {
        const vista_drawn_ground tile = tiles[i];
        if (lies_in(tile.key, square)) {
            tiles[i] = tiles[inside];
            tiles[inside++] = tile;
        }
    }
    return inside;
}

/* Returns how many of the tiles were in the square; they are now the first. */
static size_t find_gaps(vista_occlusion *o, const vista_vec3 *origin, vista_drawn_ground *tiles,
                        size_t count, vista_tile_key key, double side, double weight)
{
    vista_box square = {{key.x * side, 0, key.z * side},
                        {(key.x + 1.0) * side, 0, (key.z + 1.0) * side}};
    if (VISTA_IS_FULL)
        square = vista_box_moved(square, (vista_vec3){origin->x, 0, origin->z});
    const size_t inside = gather(tiles, count, key);
    bool any_below = false;
    for (size_t i = 0; i < inside; i++) {
        any_below |= tiles[i].key.level < key.level;
        if (tiles[i].key.level == key.level) {
            weight += fabsf(tiles[i].weight);
            add_gaps_of(o, tiles[i].entry, &square);
        }
    }
    if (weight >= 1 - 1e-5)
        return inside;
    if (!any_below || abs(key.x) >= INT32_MAX / 2 || abs(key.z) >= INT32_MAX / 2) {
        add_gap(o, square);
        return inside;
    }
    for (size_t i = 0, done = 0; i < 4; i++)
        done += find_gaps(
            o, origin, tiles + done, inside - done,
            (vista_tile_key){key.level - 1, 2 * key.x + (int)(i & 1), 2 * key.z + (int)(i >> 1)},
            side / 2, weight);
    return inside;
}

/* It begins with the four squares about the eye that are large enough to hold all the tiles. */
void vista_find_ground_gaps(vista_occlusion *o, vista_vec3 origin, double bucket_size,
                            vista_drawn_ground *tiles, size_t count)
{
    vista_box all = vista_box_empty();
    int level = -TOP_LEVEL;
    for (size_t i = 0; i < count; i++) {
        vista_box_join(&all, &tiles[i].entry->box);
        level = VISTA_MAX(level, tiles[i].key.level);
    }
    const double reach = vista_box_farthest(&all, o->eye);
    while (level < 2 * TOP_LEVEL && ldexp(bucket_size, level) < 2 * reach)
        level++;
    const vista_vec3 eye = VISTA_IS_FULL ? vista_sub(o->eye, origin) : o->eye;
    const double side = ldexp(bucket_size, level), x = floor(eye.x / side - 0.5),
                 z = floor(eye.z / side - 0.5);
    for (size_t i = 0, done = 0; i < 4; i++)
        done += find_gaps(
            o, &origin, tiles + done, count - done,
            (vista_tile_key){level, (int32_t)x + (int)(i & 1), (int32_t)z + (int)(i >> 1)}, side,
            0);
}
