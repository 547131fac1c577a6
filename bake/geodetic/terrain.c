/* The terrain of a globe. Tiles are fitted on the plane, allowing for the Earth's curve. */
#include "bake/geodetic/geodetic.h"
#include "bake/geodetic/ground.h"
#include "bake/geodetic/sea.h"
#include "bake/geodetic/wrapped.h"
#include "src/tiles/geodetic.h"

/* Land is rounded out to whole tiles, so that no tile is partly sea. They are a few dozen samples
 * wide, or buckets if those are smaller. */
static vista_rect land_of(const vista_layout *layout, const vista_raster *raster)
{
    enum { TILE_SAMPLES = 32 };
    const int sample_level = ilogb(raster->spacing / layout->bucket_size) + 1;
    const int level = VISTA_MIN(sample_level + ilogb(TILE_SAMPLES), VISTA_MAX(sample_level, 0));
    return vista_plane_snap(vista_rect_overlap(raster->extent, layout->area),
                            VISTA_MIN(level, VISTA_GEODETIC_ROOT_LEVEL));
}

static bool is_land(const vista_mosaic *mosaic, vista_point at)
{
    return isfinite(vista_mosaic_spacing(mosaic, (vista_rect){at, at}));
}

/* All longitudes at a pole are one place, and so are -180 and 180. */
static vista_point on_the_earth(const vista_mosaic *mosaic, vista_point at)
{
    const vista_rect earth = vista_plane_earth();
    at.x = remainder(at.x, 2 * earth.max.x);
    at.z = VISTA_CLAMP(at.z, earth.min.z, earth.max.z);
    if (at.x == earth.max.x && is_land(mosaic, at) && is_land(mosaic, (vista_point){-at.x, at.z}))
        at.x = -at.x;
    for (size_t i = 0; fabs(at.z) == earth.max.z && i < mosaic->maps.count; i++) {
        const vista_rect land = mosaic->maps.items[i].land;
        if (vista_rect_holds(land, (vista_point){land.min.x, at.z}))
            return (vista_point){land.min.x, at.z};
    }
    return at;
}

static bool find_land(const vista_mosaic *mosaic, vista_point *at)
{
    *at = on_the_earth(mosaic, *at);
    return is_land(mosaic, *at);
}

static int root_level(const vista_layout *layout, const vista_mosaic *mosaic, vista_rect *extent)
{
    (void)layout, (void)mosaic;
    *extent = vista_plane_earth();
    return VISTA_GEODETIC_ROOT_LEVEL;
}

static double bend_of(double step)
{
    return step * step / (2 * VISTA_EQUATOR_RADIUS);
}

static void begin_tile(vista_tile_work *w)
{
    const double radians = VISTA_RADIANS / VISTA_DEGREE;
    w->step.x = (w->square.max.x - w->square.min.x) / VISTA_TILE_STEPS;
    w->is_coast = vista_mosaic_shore(w->terrain->mosaic, w->rect) == VISTA_COAST;
    w->greedy.tin.bend = (vista_tin_bend){bend_of(w->step.x), bend_of(w->step.z),
                                          w->square.min.z * radians, w->step.z * radians};
}

static void begin_border(vista_tile_work *w, int border, vista_border_plan *plan)
{
    w->has_skirt[border] |= !plan->along_x;
    plan->bend = bend_of(plan->step * (plan->along_x ? vista_plane_shrink(plan->fixed) : 1));
}

/* A neighbour may be of another width, and so have a border that this tile does not know. */
static double skirt_margin(const vista_tile_work *w)
{
    return 60 + (w->square.max.z - w->square.min.z) / 200;
}

static double longest_side(const vista_tile_work *w)
{
    const vista_point size = vista_plane_size(w->rect);
    return fmax(size.x, size.z);
}

static vista_point place_texel(const void *patch, double u, double v)
{
    return vista_patch_texel(patch, u, v);
}

/* Wrapping moves triangles a little, so a leaf's error is measured again afterwards. */
static vista_status finish_wrapped(vista_tile_work *w, const vista_tile_order *order,
                                   vista_patch *patch, vista_baked_tile *tile, vista_error *error)
{
    const double limit = w->terrain->mosaic->spec->max_error;
    const double sag = vista_wrapped_shortfall(w);
    double measured = tile->draft.error;
    VISTA_TRY(vista_wrapped_patch(w, vista_order_key(order), patch, error));
    if (w->is_coast || (order->level > VISTA_SEA_LEAF_LEVEL && sag > limit)) {
        w->is_exact = false;
        measured = fmax(measured, sag);
    }
    if (w->is_exact)
        VISTA_TRY(vista_wrapped_error(w, patch, &measured, error));
    w->is_exact &= measured <= limit || vista_tile_must_be_leaf(w);
    tile->draft = patch->draft;
    tile->draft.error = (float)measured;
    tile->plan = patch->plan;
    vista_tile_decide_children(w, order, tile);
    if (w->has_holes && !w->has_ground)
        return VISTA_OK;
    if (vista_terrain_is_draped(w->terrain))
        vista_patch_drape(patch, w->texture_size);
    VISTA_TRY(vista_pack_mesh(&patch->mesh, NULL, 0, tile->blobs, error));
    tile->blob_count = 1;
    return vista_tile_add_textures(w, place_texel, patch, tile, error);
}

static vista_status finish_tile(vista_tile_work *w, const vista_tile_order *order,
                                vista_baked_tile *tile, vista_error *error)
{
    vista_patch patch = {0};
    const vista_status status = finish_wrapped(w, order, &patch, tile, error);
    vista_patch_free(&patch);
    return status;
}

const vista_grid_terrain vista_geodetic_terrain = {
    .error_share = 0.75, /* wrapping needs the rest */
    .max_height_steps = INFINITY,
    .border_pieces = 32, /* the Earth curves between samples */
    .land_of = land_of,
    .find_land = find_land,
    .root_level = root_level,
    .begin_tile = begin_tile,
    .begin_border = begin_border,
    .extra_samples = vista_wrapped_extra_samples,
    .skirt_margin = skirt_margin,
    .longest_side = longest_side,
    .finish_tile = finish_tile,
    .write_layer = vista_sea_finish,
    .sort = vista_ground_sort,
    .find = vista_ground_find,
    .draped_at = vista_tangent_sea_point,
    .leaf_at = vista_globe_leaf,
    .hit = vista_globe_hit,
};
