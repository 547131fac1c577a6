#include "bake/terrain/tile_recipe.h"

#include <stdlib.h>
#include <xxhash.h>

#include "bake/terrain/reuse.h"

enum { BLOCK = 32, BATCH = 64 * BLOCK };

/* A tile reads beyond its borders, for slopes and for texels: at most this share of its side, and a
 * few samples. */
enum { SHARES_OF_SIDE = 64, MARGIN_SAMPLES = 4 };

/* A tile this many samples wide is fitted to a share of them, within the heights of the whole
 * terrain. */
enum { SPARSE_SIDE = 300 };

static size_t blocks_in(int cells)
{
    return (size_t)(cells + BLOCK - 1) / BLOCK;
}

static vista_status hash_blocks(const vista_cell_grid *grid, uint64_t *blocks, vista_error *error)
{
    vista_cell cells[BATCH];
    for (int row = 0; row < grid->height; row++)
        for (int first = 0; first < grid->width; first += BATCH) {
            const int count = VISTA_MIN(BATCH, grid->width - first);
            uint64_t *block = blocks + row / BLOCK * blocks_in(grid->width) + first / BLOCK;
            VISTA_TRY(vista_cell_grid_read(grid, first, row, count, cells, error));
            for (int i = 0; i < count; i += BLOCK, block++)
                *block = XXH3_64bits_withSeed(cells + i,
                                              VISTA_MIN(BLOCK, count - i) * sizeof *cells, *block);
        }
    return VISTA_OK;
}

/* `role` tells it from the same samples in another use. */
static vista_status add_raster(vista_terrain_hashes *h, const vista_raster *raster, uint64_t role,
                               bool is_picture, vista_error *error)
{
    const vista_warp *warp = &raster->to_world;
    const vista_hashed_raster hashed = {
        raster,
        XXH64(warp->nodes, sizeof *warp->nodes * warp->size * warp->size,
              XXH64(&warp->domain, sizeof warp->domain, role)),
        calloc(blocks_in(raster->width) * blocks_in(raster->height), sizeof *hashed.blocks),
        is_picture};
    if (hashed.blocks && VISTA_PUSH(NULL, h->rasters, hashed))
        return hash_blocks(&raster->grid, hashed.blocks, error);
    free(hashed.blocks);
    return VISTA_FAIL_MEMORY(error);
}

static vista_status add_picture(vista_terrain_hashes *h, const vista_picture *picture,
                                vista_error *error)
{
    const double traits[] = {picture->kind, picture->brightest == 1,
                             vista_picture_spacing(picture, vista_rect_everything())};
    h->settings = XXH64(traits, sizeof traits, h->settings);
    h->settings += vista_region_hash(&picture->region, vista_rect_everything());
    VISTA_EACH (const vista_picture_part, part, picture->parts)
        VISTA_TRY(add_raster(h, &part->raster, h->settings, true, error));
    return VISTA_OK;
}

vista_status vista_terrain_hash(vista_terrain_hashes *h, const vista_terrain *terrain,
                                vista_error *error)
{
    const vista_mosaic *mosaic = terrain->mosaic;
    const double tallest =
        fmax(mosaic->highest - mosaic->lowest, terrain->height_step * VISTA_TILE_STEPS);
    const double traits[] = {mosaic->spacing, tallest /* skirts allow for it */,
                             terrain->paint_spacing};
    *h = (vista_terrain_hashes){
        terrain, XXH64(traits, sizeof traits, vista_terrain_settings(terrain->layout, mosaic))};
    h->settings = XXH64(&terrain->extent, sizeof terrain->extent, h->settings);
    VISTA_EACH (const vista_height_map, map, mosaic->maps)
        VISTA_TRY(add_raster(h, &map->raster, 0, false, error));
    for (size_t i = 0; i < terrain->picture_count; i++)
        VISTA_TRY(add_picture(h, &terrain->pictures[i], error));
    return add_picture(h, &terrain->holes, error);
}

void vista_terrain_hashes_free(vista_terrain_hashes *h)
{
    VISTA_EACH (vista_hashed_raster, each, h->rasters)
        free(each->blocks);
    VISTA_FREE_ARRAY(NULL, h->rasters);
}

/* Beyond a raster its edge goes on, so the window is moved onto it and not cut off. */
static uint64_t hash_near(uint64_t hash, const vista_hashed_raster *hashed, vista_rect rect,
                          double margin)
{
    const vista_raster *raster = hashed->raster;
    const vista_rect reach = vista_rect_grown(rect, margin + MARGIN_SAMPLES * raster->spacing);
    if (!vista_rects_meet(reach, raster->to_samples.domain))
        return hash;
    const vista_rect window = vista_rect_grown(
        vista_warp_rect(&raster->to_samples, vista_rect_overlap(reach, raster->to_samples.domain)),
        MARGIN_SAMPLES);
    const vista_point low = vista_rect_nearest(vista_raster_samples(raster), window.min),
                      high = vista_rect_nearest(vista_raster_samples(raster), window.max);
    const size_t first = (size_t)low.x / BLOCK, count = (size_t)high.x / BLOCK - first + 1;
    hash = vista_hash_mix(hash, hashed->placement);
    for (size_t row = (size_t)low.z / BLOCK; row <= (size_t)high.z / BLOCK; row++)
        hash = XXH64(hashed->blocks + row * blocks_in(raster->width) + first,
                     count * sizeof *hashed->blocks, hash);
    return hash;
}

static bool holds(const vista_raster *raster, vista_rect rect)
{
    const vista_rect window = vista_warp_rect(&raster->to_samples, rect),
                     samples = vista_raster_samples(raster);
    return vista_rect_holds(raster->extent, rect.min) &&
           vista_rect_holds(raster->extent, rect.max) && vista_rect_holds(samples, window.min) &&
           vista_rect_holds(samples, window.max);
}

/* Where no map covers the ground, it takes after the nearest that does. */
static double way_to_maps(const vista_mosaic *mosaic, vista_cell_grid_cache *cache, vista_rect rect)
{
    double way = mosaic->maps.count > 1 ? vista_point_distance(rect.min, rect.max) : 0,
           farthest = 0;
    VISTA_EACH (const vista_height_map, map, mosaic->maps)
        if (vista_rects_meet(map->raster.extent, rect) && holds(&map->raster, rect))
            return 0;
    for (int i = 0; i < 4; i++) {
        const vista_point corner = vista_rect_at(rect, i & 1, i >> 1);
        farthest = fmax(farthest,
                        vista_point_distance(corner, vista_mosaic_nearest(mosaic, cache, corner)));
    }
    return way + farthest;
}

/* The ground that a tile's borders read. A globe's go on across the date line and the poles. */
static vista_rect reach_of(const vista_terrain *terrain, vista_rect rect, double side)
{
    const vista_mosaic *mosaic = terrain->mosaic;
    const double spacing = vista_mosaic_spacing(mosaic, rect);
    const double margin = side / SHARES_OF_SIDE + (isinf(spacing) ? 0 : 2 * spacing),
                 across = fmax(mosaic->grid->x_reach(rect.min.z, margin),
                               mosaic->grid->x_reach(rect.max.z, margin));
    const vista_rect reach = {{rect.min.x - across, rect.min.z - margin},
                              {rect.max.x + across, rect.max.z + margin}};
    const bool wraps = !vista_rect_holds(terrain->extent, reach.min) ||
                       !vista_rect_holds(terrain->extent, reach.max);
    return mosaic->grid->has_sea && wraps ? terrain->extent : reach;
}

uint64_t vista_tile_recipe(const vista_terrain_hashes *h, vista_cell_grid_cache *cache,
                           const vista_tile_order *order)
{
    const vista_terrain *terrain = h->terrain;
    const vista_mosaic *mosaic = terrain->mosaic;
    const double side = vista_tile_side(terrain->layout, order->level);
    const vista_rect rect = vista_rect_overlap(
        vista_tile_square(terrain->layout, order->level, order->x, order->z), terrain->extent);
    const vista_rect reach = reach_of(terrain, rect, side);
    const double way = way_to_maps(mosaic, cache, reach);
    const double texel = side / (vista_terrain_texture_size(terrain, side) - 1);
    uint64_t hash = XXH64(order, sizeof *order,
                          h->settings + vista_earthworks_hash(terrain->earthworks, reach));
    if (vista_rect_longest_side(rect) > SPARSE_SIDE * mosaic->spacing ||
        vista_mosaic_count(mosaic, rect) > SPARSE_SIDE * SPARSE_SIDE)
        hash = XXH64((double[]){mosaic->lowest, mosaic->highest}, sizeof(double[2]), hash);
    VISTA_EACH (const vista_hashed_raster, each, h->rasters)
        hash = hash_near(
            hash, each, reach,
            way + (each->is_picture && terrain->picture_count ? MARGIN_SAMPLES * texel : 0));
    return hash;
}
