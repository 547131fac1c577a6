/* A tile within maxError of its samples is a leaf, however large. Any other gets a coarse mesh and
 * children. */
#include "bake/terrain/tile.h"

#include <stdlib.h>

#include "bake/terrain/drape.h"

#define BORDER_TOLERANCE 0.6    /* of maxError: samples next to a border need the rest */
#define UNCUT_SHARE (1.0 / 64)  /* of a tile's side: the error that holes not yet cut count as */
#define SHORE_SHARE (1.0 / 256) /* and that a shore not yet followed does */

static const vista_grid_terrain *grid_of(const vista_tile_work *w)
{
    return w->terrain->mosaic->grid->terrain;
}

static vista_tin_point nearest_vertex(const vista_tile_work *w, vista_point at)
{
    return (vista_tin_point){(int32_t)lround((at.x - w->square.min.x) / w->step.x),
                             (int32_t)lround((at.z - w->square.min.z) / w->step.z), 0};
}

static vista_status fit_border(vista_tile_work *w, const vista_tile_order *order, int border,
                               vista_error *error)
{
    const vista_terrain *terrain = w->terrain;
    bool along_x = border < 2, far = border % 2;
    vista_tin_point low = w->corners[0], high = w->corners[1];
    vista_point side = far ? w->rect.max : w->rect.min;
    vista_point world_side = far ? terrain->extent.max : terrain->extent.min;
    int first = along_x ? 2 * far : far, last = first + (along_x ? 1 : 2);
    vista_border_plan plan = {
        .along_x = along_x,
        .fixed = along_x ? side.z : side.x,
        .start = along_x ? w->square.min.x : w->square.min.z,
        .step = along_x ? w->step.x : w->step.z,
        .ends = {along_x ? low.x : low.z, along_x ? high.x : high.z},
        .heights = {order->corner_heights[first], order->corner_heights[last]},
        .tolerance = BORDER_TOLERANCE * terrain->max_error,
        .height_step = terrain->height_step,
        .skirt_margin = grid_of(w)->skirt_margin(w),
        .holes = &terrain->holes,
        .imagery = vista_terrain_imagery(terrain),
        .earthworks = terrain->earthworks,
        .tells_sea = terrain->mosaic->grid->has_sea,
        .ancestry = order->borders[border]};
    w->has_skirt[border] = plan.fixed != (along_x ? world_side.z : world_side.x);
    if (grid_of(w)->begin_border)
        grid_of(w)->begin_border(w, border, &plan);
    return vista_border_fit(terrain->mosaic, &w->cache, &plan, &w->borders[border], error);
}

/* Where the terrain ends short of the middle, the children's corners fall on the borders. */
static float centre_height(vista_tile_work *w)
{
    vista_point middle = vista_rect_at(w->square, 0.5, 0.5);
    bool beyond[4] = {middle.z <= w->rect.min.z, middle.z >= w->rect.max.z,
                      middle.x <= w->rect.min.x, middle.x >= w->rect.max.x};
    for (int border = 0; border < 4; border++)
        if (beyond[border])
            return w->borders[border].middle_height;
    return (float)vista_terrain_height(w->terrain->mosaic, w->terrain->earthworks, &w->cache,
                                       middle);
}

static void order_children(vista_tile_work *w, const vista_tile_order *order,
                           vista_baked_tile *tile)
{
    const float *corners = order->corner_heights;
    const vista_border *b = w->borders;
    const float heights[3][3] = {{corners[0], b[0].middle_height, corners[1]},
                                 {b[2].middle_height, centre_height(w), b[3].middle_height},
                                 {corners[2], b[1].middle_height, corners[3]}};
    vista_tile_key keys[4];
    const unsigned count =
        vista_tiling_of(w->terrain->mosaic->grid->kind)->children(vista_order_key(order), keys);
    for (unsigned i = 0; i < count; i++) {
        const vista_rect square =
            vista_tile_square(w->terrain->layout, keys[i].level, keys[i].x, keys[i].z);
        const int z = keys[i].z - 2 * order->z;
        const int west = square.min.x > w->square.min.x,
                  east = square.max.x < w->square.max.x ? 1 : 2;
        vista_tile_order child = {
            keys[i].level,
            keys[i].x,
            keys[i].z,
            {heights[z][west], heights[z][east], heights[z + 1][west], heights[z + 1][east]},
            {vista_border_fresh(), vista_border_fresh(),
             west == 0 ? b[2].halves[z] : vista_border_fresh(),
             east == 2 ? b[3].halves[z] : vista_border_fresh()}};
        child.borders[z] = east - west == 2 ? b[z].whole : b[z].halves[west];
        if (vista_terrain_reaches(w->terrain, vista_rect_overlap(square, w->rect)))
            tile->children[tile->child_count++] = child;
    }
}

vista_status vista_tile_add_textures(vista_tile_work *w, vista_texel_placer *place,
                                     const void *surface, vista_baked_tile *tile,
                                     vista_error *error)
{
    const vista_drape drape = {w->terrain->mosaic, &w->cache, w->square, place, surface,
                               w->texture_size};
    const vista_terrain_spec *spec = w->terrain->mosaic->spec;
    /* A painted tile's far colour comes later, and is the first of the rasters. */
    const uint32_t first = spec->is_painted && spec->imagery.count,
                   shift = spec->has_far_color && !spec->imagery.count;
    for (uint32_t i = first; i < w->terrain->picture_count && tile->blob_count; i++) {
        vista_packed *packed = &tile->blobs[tile->blob_count];
        VISTA_TRY(vista_drape_pack(&w->terrain->pictures[i], &drape, packed, error));
        packed->ref.extra = i + shift;
        tile->blob_count++;
    }
    return VISTA_OK;
}

/* Uncut holes and coarse texels count as error too, so that a viewer refines for them. */
void vista_tile_decide_children(vista_tile_work *w, const vista_tile_order *order,
                                vista_baked_tile *tile)
{
    const vista_terrain *t = w->terrain;
    if (w->has_holes && !w->has_ground)
        return;
    const double side = grid_of(w)->longest_side(w);
    double texel = vista_drape_shortfall(vista_terrain_texel_spacing(t, w->rect), side);
    double share = w->has_holes ? UNCUT_SHARE : SHORE_SHARE;
    w->is_exact &= w->takes_earthworks || !w->has_earthworks || vista_tile_must_be_leaf(w);
    double uncut = vista_tile_has_edges(w) && !w->is_exact ? share * side : 0;
    tile->draft.error = fmaxf(tile->draft.error, (float)fmax(texel, uncut));
    if (!w->is_exact || texel > 0)
        order_children(w, order, tile);
}

bool vista_tile_must_be_leaf(const vista_tile_work *w)
{
    const double smallest =
        w->has_earthworks ? fmin(w->spacing, VISTA_SECTION_SPACING) : w->spacing;
    return w->step.z * VISTA_TILE_STEPS <= smallest && !w->is_coast;
}

static vista_status fit_borders(vista_tile_work *w, const vista_tile_order *order,
                                vista_error *error)
{
    w->square = vista_tile_square(w->terrain->layout, order->level, order->x, order->z);
    w->rect = vista_rect_overlap(w->square, w->terrain->extent);
    w->step.x = w->step.z = vista_tile_side(w->terrain->layout, order->level) / VISTA_TILE_STEPS;
    if (grid_of(w)->begin_tile)
        grid_of(w)->begin_tile(w);
    w->x_metres = vista_x_metres(w->terrain->mosaic->grid, vista_rect_at(w->rect, 0.5, 0.5).z);
    w->corners[0] = nearest_vertex(w, w->rect.min);
    w->corners[1] = nearest_vertex(w, w->rect.max);
    w->spacing = vista_mosaic_spacing(w->terrain->mosaic, w->rect);
    for (int border = 0; border < 4; border++)
        VISTA_TRY(fit_border(w, order, border, error));
    return VISTA_OK;
}

vista_status vista_terrain_outline(vista_tile_work *w, const vista_tile_order *order,
                                   vista_baked_tile *tile, vista_error *error)
{
    VISTA_TRY(fit_borders(w, order, error));
    order_children(w, order, tile);
    return vista_cell_grid_cache_check(&w->cache, error);
}

vista_status vista_terrain_tile(vista_tile_work *w, const vista_tile_order *order,
                                vista_baked_tile *tile, vista_error *error)
{
    const vista_terrain *terrain = w->terrain;
    double measured;

    VISTA_TRY(fit_borders(w, order, error));
    const double side = vista_tile_side(terrain->layout, order->level);
    w->texture_size = vista_terrain_texture_size(terrain, side);
    w->has_earthworks = vista_earthworks_reach(terrain->earthworks, w->rect);
    w->takes_earthworks = w->has_earthworks && w->step.x <= VISTA_EARTHWORK_STEP && !w->is_coast &&
                          vista_drape_shortfall(vista_terrain_texel_spacing(terrain, w->rect),
                                                grid_of(w)->longest_side(w)) == 0;
    if (w->takes_earthworks && !vista_tile_list_segments(w))
        return VISTA_FAIL_MEMORY(error);
    tile->draft = (vista_tile_draft){order->level, order->x, order->z};
    VISTA_TRY(vista_tile_fit(w, tile, &measured, error));
    tile->draft.error = (float)measured;
    VISTA_TRY(grid_of(w)->finish_tile(w, order, tile, error));
    return vista_cell_grid_cache_check(&w->cache, error);
}

void vista_baked_tile_free(vista_baked_tile *tile)
{
    for (uint32_t i = 0; i < tile->blob_count; i++)
        free(tile->blobs[i].frame);
    tile->blob_count = tile->child_count = 0;
}
