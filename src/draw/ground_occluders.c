/* The ground as an occluder: that of the first world, where its tiles are not turned. */
#include <stdlib.h>

#include "src/content/mesh_ray.h"
#include "src/draw/culler.h"

enum { CELLS = VISTA_HEIGHT_CELLS, MAX_GROUND_TILES = 1024, TOP_LEVEL = 31 };
_Static_assert((int)CELLS <= VISTA_RIDGE_STEPS, "a line of cells is one ridge");
static const double TOLERANCE = 0.002; /* in metres, and in weights */

typedef struct ground {
    const vista_culler *culler;
    vista_occlusion *occlusion;
    const vista_visible_tile *tiles[MAX_GROUND_TILES];
    size_t count;
} ground;

static const vista_min_heights *min_heights_of(const vista_visible_tile *tile)
{
    return ((const vista_mesh_content *)tile->entry->content)->min_heights;
}

/* What its lowest heights cover; its heights are not set. */
static vista_box rectangle_of(const vista_visible_tile *tile)
{
    const vista_node *node = &tile->entry->node;
    vista_box box = {0};
    for (int side = 0, axis = 0; side < 2; side++, axis += 2) {
        const double zero = node->origin[axis] + node->mesh->offset[axis];
        box.min[axis] = zero + (double)node->mesh->scale[axis] * min_heights_of(tile)->min[side];
        box.max[axis] = zero + (double)node->mesh->scale[axis] * min_heights_of(tile)->max[side];
    }
    return box;
}

static vista_box square_of(const ground *g, vista_tile_key key)
{
    const double side = ldexp(g->culler->step->worlds->shown->world.bucket_size, key.level);
    return (vista_box){{key.x * side, 0, key.z * side},
                       {(key.x + 1.0) * side, 0, (key.z + 1.0) * side}};
}

static void add_gaps_of(const ground *g, const vista_visible_tile *tile, const vista_box *square)
{
    const vista_box covered = rectangle_of(tile);
    if (!min_heights_of(tile)->is_unbroken) {
        vista_occlusion_add_gap(g->occlusion, square);
        return;
    }
    for (int axis = 0; axis < 3; axis += 2) {
        vista_box before = *square, after = *square;
        before.max[axis] = covered.min[axis];
        after.min[axis] = covered.max[axis];
        if (before.max[axis] - before.min[axis] > TOLERANCE)
            vista_occlusion_add_gap(g->occlusion, &before);
        if (after.max[axis] - after.min[axis] > TOLERANCE)
            vista_occlusion_add_gap(g->occlusion, &after);
    }
}

static bool lies_in(vista_tile_key tile, vista_tile_key square)
{
    const int up = VISTA_MIN(square.level - tile.level, 31); /* leaves only the sign */
    return up >= 0 && tile.x >> up == square.x && tile.z >> up == square.z;
}

/* Moves the tiles in the square to the front, and returns how many they are. */
static size_t gather(const vista_visible_tile **tiles, size_t count, vista_tile_key square)
{
    size_t inside = 0;
    for (size_t i = 0; i < count; i++) {
        const vista_visible_tile *tile = tiles[i];
        if (lies_in(tile->entry->node.tile, square)) {
            tiles[i] = tiles[inside];
            tiles[inside++] = tile;
        }
    }
    return inside;
}

/* Wherever the weights of what is drawn fall short of 1, one can see through the ground. Returns
 * how many of the tiles were in the square; they are now the first. */
static size_t find_gaps(const ground *g, const vista_visible_tile **tiles, size_t count,
                        vista_tile_key key, double weight)
{
    const vista_box square = square_of(g, key);
    const size_t inside = gather(tiles, count, key);
    bool any_below = false;
    for (size_t i = 0; i < inside; i++) {
        any_below |= tiles[i]->entry->node.tile.level < key.level;
        if (tiles[i]->entry->node.tile.level == key.level) {
            weight += fabsf(tiles[i]->weight);
            add_gaps_of(g, tiles[i], &square);
        }
    }
    if (weight >= 1 - 1e-5)
        return inside;
    if (!any_below || abs(key.x) >= INT32_MAX / 2 || abs(key.z) >= INT32_MAX / 2) {
        vista_occlusion_add_gap(g->occlusion, &square);
        return inside;
    }
    for (size_t i = 0, done = 0; i < 4; i++)
        done += find_gaps(
            g, tiles + done, inside - done,
            (vista_tile_key){key.level - 1, 2 * key.x + (int)(i & 1), 2 * key.z + (int)(i >> 1)},
            weight);
    return inside;
}

/* The four squares about the eye that are large enough to hold all the ground that is drawn. */
static void add_gaps(ground *g)
{
    const vista_vec3 eye = g->occlusion->eye;
    const double bucket = g->culler->step->worlds->shown->world.bucket_size;
    double reach = 0;
    int level = -TOP_LEVEL;
    for (size_t i = 0; i < g->count; i++) {
        reach = fmax(reach, vista_box_farthest(&g->tiles[i]->entry->box, eye));
        level = VISTA_MAX(level, g->tiles[i]->entry->node.tile.level);
    }
    while (level < 2 * TOP_LEVEL && ldexp(bucket, level) < 2 * reach)
        level++;
    const double side = ldexp(bucket, level), x = floor(eye.x / side - 0.5),
                 z = floor(eye.z / side - 0.5);
    for (int i = 0; i < 4; i++)
        find_gaps(g, g->tiles, g->count,
                  (vista_tile_key){level, (int32_t)x + (i & 1), (int32_t)z + (i >> 1)}, 0);
}

/* False too where the tile has no ground below the eye. */
static bool is_ground_below(const vista_entry *entry, vista_vec3 eye, double height)
{
    const vista_segment down = {{eye.x, entry->box.max[1] + 1, eye.z}, {0, -1, 0}, 0, INFINITY};
    vista_mesh_hit hit;
    return vista_mesh_cast(entry, down, &hit) && down.origin.y - hit.distance < height;
}

static bool is_eye_above(const ground *g)
{
    const vista_vec3 eye = g->occlusion->eye;
    bool is_over_ground = false;
    for (size_t i = 0; i < g->count; i++) {
        const vista_entry *entry = g->tiles[i]->entry;
        const double lowest_eye = eye.y - 2.0 * g->occlusion->near_radius - TOLERANCE;
        if (vista_box_ground_distance(&entry->box, eye) > 0)
            continue;
        if (lowest_eye <= entry->box.max[1] && !is_ground_below(entry, eye, lowest_eye))
            return false;
        is_over_ground = true;
    }
    return is_over_ground &&
           fabs(eye.x) + fabs(eye.z) < 1e9 * g->culler->step->worlds->shown->world.bucket_size;
}

/* How many cells make a step that is still no wider than a column of the buffer. */
static int cells_to_a_step(const vista_occlusion *o, const vista_box *area, double cell)
{
    const double column = vista_box_ground_distance(area, o->eye) / o->buffer.scale[0];
    int cells = 1;
    while (cells < CELLS / 2 && 2 * cells * cell <= column)
        cells *= 2;
    return cells;
}

/* A ridge along one line of cells, each of its steps as low as the lowest of `merged` cells. */
static void add_line(vista_occlusion *o, vista_ridge ridge, const uint16_t *cells, int stride,
                     int merged)
{
    uint16_t heights[CELLS];
    ridge.heights = merged > 1 ? heights : cells;
    ridge.stride = merged > 1 ? 1 : stride;
    ridge.count = CELLS / merged;
    for (int step = 0; merged > 1 && step < ridge.count; step++) {
        heights[step] = UINT16_MAX;
        for (int i = 0; i < merged; i++, cells += stride)
            heights[step] = VISTA_MIN(heights[step], *cells);
    }
    vista_occlusion_add_ridge(o, &ridge);
}

/* Along the middle of rows or of columns of cells, whichever run across the line of sight. Lines
 * closer together than a column is wide would add little. */
static void add_ridges(vista_occlusion *o, const vista_visible_tile *tile)
{
    const vista_node *node = &tile->entry->node;
    const uint16_t *cells = (const uint16_t *)min_heights_of(tile)->heights;
    const vista_box area = rectangle_of(tile);
    const vista_vec3 corner = {area.min[0] - o->eye.x,
                               node->origin[1] + node->mesh->offset[1] - o->eye.y - TOLERANCE,
                               area.min[2] - o->eye.z};
    const double wide = (area.max[0] - area.min[0]) / CELLS,
                 deep = (area.max[2] - area.min[2]) / CELLS;
    const double rise = node->mesh->scale[1];
    const bool is_near = vista_box_ground_distance(&area, o->eye) < wide * CELLS / 4;
    const bool lies_along_z = fabs(corner.z + deep * CELLS / 2) > fabs(corner.x + wide * CELLS / 2);
    const int merged = cells_to_a_step(o, &area, fmax(wide, deep));
    for (int i = merged / 2; i < CELLS; i += merged) {
        if (is_near || lies_along_z)
            add_line(o,
                     (vista_ridge){{corner.x, corner.y, corner.z + (i + 0.5) * deep},
                                   {merged * wide, rise, 0}},
                     cells + (ptrdiff_t)i * CELLS, 1, merged);
        if (is_near || !lies_along_z)
            add_line(o,
                     (vista_ridge){{corner.x + (i + 0.5) * wide, corner.y, corner.z},
                                   {0, rise, merged * deep}},
                     cells + i, CELLS, merged);
    }
}

void vista_draw_ground_occluders(const vista_culler *c, vista_occlusion *occlusion)
{
    ground g;
    g.culler = c;
    g.occlusion = occlusion;
    g.count = 0;
    VISTA_EACH (const vista_visible_tile, visible,
                c->tiles->visible_tiles) /* one that is left out is a gap */
        if (visible->tile.layer->role == VISTA_ROLE_TERRAIN && !visible->instance_memory &&
            !visible->entry->source && min_heights_of(visible) && g.count < MAX_GROUND_TILES &&
            vista_view_takes_layer(c->view, visible->tile.layer))
            g.tiles[g.count++] = visible;
    if (!is_eye_above(&g))
        return;
    add_gaps(&g);
    for (size_t i = 0; i < g.count; i++)
        if (g.tiles[i]->weight == 1 && min_heights_of(g.tiles[i])->is_unbroken &&
            vista_frustum_touches(&c->view->camera->frustum, &g.tiles[i]->entry->box, NULL))
            add_ridges(occlusion, g.tiles[i]);
    vista_occlusion_end_ground(occlusion);
}
