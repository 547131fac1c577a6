/* The terrain of a flat world. Its tiles are listed breadth first. */
#include "bake/planar/planar.h"
#include "bake/terrain/ground.h"
#include "bake/terrain/tile.h"

static vista_rect land_of(const vista_layout *layout, const vista_raster *raster)
{
    (void)layout;
    return raster->extent;
}

/* The finest level at which four tiles cover the mosaic. The extent's edges lie on their lattice,
 * which every finer tile's includes. */
static int root_level(const vista_layout *layout, const vista_mosaic *mosaic, vista_rect *extent)
{
    const vista_rect inner = vista_rect_grown(mosaic->extent, -1e-7); /* ignores rounding noise */
    int level = ilogb(vista_rect_longest_side(mosaic->extent) / layout->bucket_size) - 1;
    while (vista_rect_longest_side(vista_tiles_over(inner, vista_tile_side(layout, level))) > 1)
        level++;
    const double step = vista_tile_side(layout, level) / VISTA_TILE_STEPS;
    const vista_rect steps = vista_tiles_over(inner, step);
    *extent = (vista_rect){{steps.min.x * step, steps.min.z * step},
                           {(steps.max.x + 1) * step, (steps.max.z + 1) * step}};
    return level;
}

/* Enough for the quantization that comes later. */
static double skirt_margin(const vista_tile_work *w)
{
    const vista_mosaic *mosaic = w->terrain->mosaic;
    return 2 * fmax((mosaic->highest - mosaic->lowest) / VISTA_TILE_STEPS, w->terrain->height_step);
}

static double longest_side(const vista_tile_work *w)
{
    return vista_rect_longest_side(w->square);
}

static vista_point place_texel(const void *square, double u, double v)
{
    return vista_rect_at(*(const vista_rect *)square, u, v);
}

static vista_status finish_tile(vista_tile_work *w, const vista_tile_order *order,
                                vista_baked_tile *tile, vista_error *error)
{
    tile->draft.origin[0] = w->square.min.x;
    tile->draft.origin[2] = w->square.min.z;
    vista_tile_decide_children(w, order, tile);
    if (!tile->blob_count)
        VISTA_TRY((w->is_on_window ? vista_encode_sweep : vista_terrain_mesh)(w, tile, error));
    return vista_tile_add_textures(w, place_texel, &w->square, tile, error);
}

static vista_status add_branch(const vista_ground *ground, uint32_t index, vista_tile_tree *tree,
                               uint32_t *added, vista_error *error)
{
    const vista_ground_tile *tile = &ground->tiles.items[index];
    uint32_t children[4];
    for (uint32_t i = 0; i < tile->child_count; i++)
        VISTA_TRY(add_branch(ground, tile->first_child + i, tree, &children[i], error));
    return vista_tree_add(tree, &tile->draft,
                          tile->blob_count ? &ground->blobs.items[tile->first_blob] : NULL,
                          tile->blob_count, children, tile->child_count, added, error);
}

static vista_status write_layer(const vista_mosaic *mosaic, vista_ground *ground,
                                vista_writer *writer, const vista_reporter *reporter,
                                vista_error *error)
{
    (void)reporter;
    if (mosaic->maps.count == 0)
        return VISTA_OK;
    vista_tile_tree tree = {0};
    vista_status status = VISTA_OK;
    for (uint32_t root = 0; root < ground->root_count && status == VISTA_OK; root++)
        status = add_branch(ground, root, &tree, NULL, error);
    if (status == VISTA_OK)
        status = vista_writer_add_layer(writer, "terrain", VISTA_ROLE_TERRAIN, 0, &tree, error);
    vista_tree_free(&tree);
    return status;
}

static const vista_ground_tile *leaf_at(const vista_ground *ground, vista_point at)
{
    uint32_t first = 0, count = ground->root_count;
    while (count > 0) {
        const vista_ground_tile *tile = &ground->tiles.items[first + --count];
        if (!vista_rect_holds(vista_rect_under(&tile->plan), at))
            continue;
        if (tile->child_count == 0)
            return tile;
        first = tile->first_child, count = tile->child_count;
    }
    return NULL;
}

static vista_ground_hit hit_leaf(const vista_ground_probe *probe, vista_point at)
{
    const double *origin = probe->leaf->draft.origin;
    vista_vec3 normal;
    double y;
    if (!vista_bins_hit(&probe->bins, (vista_point){at.x - origin[0], at.z - origin[2]}, &y,
                        &normal))
        return (vista_ground_hit){0};
    return (vista_ground_hit){true, y, vista_gradient(normal, (vista_vec3){0, 1, 0})};
}

const vista_grid_terrain vista_planar_terrain = {
    .error_share = 1,
    .max_height_steps = UINT16_MAX - 4,
    .fits_windows = true,
    .border_pieces = 1,
    .land_of = land_of,
    .root_level = root_level,
    .skirt_margin = skirt_margin,
    .longest_side = longest_side,
    .finish_tile = finish_tile,
    .write_layer = write_layer,
    .leaf_at = leaf_at,
    .hit = hit_leaf,
};
