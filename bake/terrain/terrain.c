/* The terrain's tile tree, baked a level at a time from the roots down. */
#include "bake/terrain/terrain.h"

#include <stdlib.h>

#include "bake/base/parallel.h"
#include "bake/terrain/coast.h"
#include "bake/terrain/earthwork_files.h"
#include "bake/terrain/heights.h"
#include "bake/terrain/old_ground.h"
#include "bake/terrain/parcel.h"
#include "bake/terrain/pictures.h"
#include "bake/terrain/reuse.h"
#include "bake/terrain/tile_recipe.h"

/* Heights are stored in steps of at most this share of maxError. */
#define HEIGHT_STEP_SHARE 0.25

enum { BRANCHES_IN_SHARD = 8, SMALLEST_BRANCH = 16384 /* samples */ };

typedef VISTA_ARRAY(vista_tile_order) order_list;

typedef struct result {
    vista_baked_tile tile;
    uint64_t recipe;
    const vista_ground_note *old; /* if it is taken over; it then has only its children's orders */
} result;

typedef struct builder {
    const vista_terrain_stage *stage;
    vista_terrain terrain;
    order_list level, below;
    vista_tile_work *workers;
    vista_terrain_hashes hashes;
    vista_old_ground old;
    vista_ground_notes notes;
    result *results; /* by job, modulo `window` */
    size_t window;
    int root_level, levels_done, levels_expected;
} builder;

/* A shard bakes whole branches that are small enough to deal out evenly. Of the tiles above them it
 * needs only the borders. */
static bool is_left_to_merge(const builder *g, const vista_tile_order *order)
{
    if (!vista_shards_are_written(g->stage->shards))
        return false;
    const double all = vista_mosaic_count(g->stage->mosaic, g->terrain.extent);
    const vista_rect square = vista_tile_square(g->stage->layout, order->level, order->x, order->z);
    return vista_mosaic_count(g->stage->mosaic, square) >
           fmax(all / BRANCHES_IN_SHARD / g->stage->shard_count, SMALLEST_BRANCH);
}

static vista_status bake_tile(void *user, size_t index, unsigned worker, vista_error *error)
{
    builder *g = user;
    const vista_tile_order *order = &g->level.items[index];
    result *own = &g->results[index % g->window];
    vista_baked_tile *tile = &own->tile;
    vista_tile_work *work = &g->workers[worker];
    work->terrain = &g->terrain;
    if (is_left_to_merge(g, order))
        return vista_terrain_outline(work, order, tile, error);
    own->recipe = vista_tile_recipe(&g->hashes, &work->cache, order);
    if ((own->old = vista_old_ground_find(&g->old, vista_order_key(order), own->recipe)))
        return own->old->child_count ? vista_terrain_outline(work, order, tile, error) : VISTA_OK;
    vista_buffer parcel = {0};
    vista_status status =
        vista_shards_take(g->stage->shards, vista_order_key(order), 0, &parcel, error);
    if (status == VISTA_OK)
        status = parcel.count ? vista_parcel_take_tile(&(vista_bytes){parcel.items, parcel.count},
                                                       tile, error)
                              : vista_terrain_tile(work, order, tile, error);
    VISTA_FREE_ARRAY(NULL, parcel);
    return status;
}

static vista_status put_in_shard(vista_shards *shards, vista_tile_key key,
                                 const vista_baked_tile *tile, vista_error *error)
{
    vista_buffer parcel = {0};
    const vista_status status =
        vista_parcel_put_tile(&parcel, tile)
            ? vista_shards_put(shards, key, 0, (vista_bytes){parcel.items, parcel.count}, error)
            : VISTA_FAIL_MEMORY(error);
    VISTA_FREE_ARRAY(NULL, parcel);
    return status;
}

/* False when memory runs out. */
static bool order_if_ours(builder *g, order_list *list, const vista_tile_order *order,
                          bool is_dealt)
{
    const bool is_ours =
        is_dealt || is_left_to_merge(g, order) || vista_shards_deal(g->stage->shards);
    return !is_ours || VISTA_PUSH(NULL, *list, *order);
}

static vista_status add_to_ground(builder *g, const vista_baked_tile *tile, uint64_t recipe,
                                  vista_error *error)
{
    const vista_tile_draft *draft = &tile->draft;
    const vista_ground_note note = {
        recipe,      {draft->level, draft->x, draft->z}, tile->child_count, draft->box, tile->plan,
        draft->error};
    VISTA_TRY(vista_ground_add(g->stage->ground, g->stage->writer, draft, &tile->plan, tile->blobs,
                               tile->blob_count, tile->child_count, error));
    return VISTA_PUSH(NULL, g->notes, note) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status store_tile(void *user, size_t index, vista_error *error)
{
    builder *g = user;
    result *own = &g->results[index % g->window];
    vista_baked_tile *tile = &own->tile;
    const bool is_dealt = !is_left_to_merge(g, &g->level.items[index]);
    if (own->old)
        VISTA_TRY(vista_old_ground_copy(&g->old, own->old, tile, error));
    if (!vista_shards_are_written(g->stage->shards))
        VISTA_TRY(add_to_ground(g, tile, own->recipe, error));
    else if (is_dealt)
        VISTA_TRY(
            put_in_shard(g->stage->shards, vista_order_key(&g->level.items[index]), tile, error));
    for (uint32_t i = 0; i < tile->child_count; i++)
        if (!order_if_ours(g, &g->below, &tile->children[i], is_dealt))
            return VISTA_FAIL_MEMORY(error);
    vista_baked_tile_free(tile);
    double levels = g->levels_done + (index + 1.0) / (double)g->level.count;
    if (!own->old)
        VISTA_TRY(vista_report_progress(g->stage->reporter, "terrain", levels / g->levels_expected,
                                        error));
    return VISTA_OK;
}

static vista_status order_roots(builder *g, vista_error *error)
{
    int level = g->root_level;
    vista_rect roots =
        vista_tiles_over(g->terrain.extent, vista_tile_side(g->stage->layout, level));
    for (int32_t z = (int32_t)roots.min.z; z <= roots.max.z; z++)
        for (int32_t x = (int32_t)roots.min.x; x <= roots.max.x; x++) {
            vista_tile_order order = {.level = level, .x = x, .z = z};
            vista_rect rect = vista_rect_overlap(vista_tile_square(g->stage->layout, level, x, z),
                                                 g->terrain.extent);
            for (int i = 0; i < 4; i++) {
                vista_point corner = vista_rect_at(rect, i & 1, i >> 1);
                order.corner_heights[i] = (float)vista_terrain_height(
                    g->stage->mosaic, g->stage->earthworks, &g->workers->cache, corner);
                order.borders[i] = vista_border_fresh();
            }
            if (vista_terrain_reaches(&g->terrain, rect) &&
                !order_if_ours(g, &g->level, &order, false))
                return VISTA_FAIL_MEMORY(error);
        }
    return VISTA_OK;
}

static vista_status load_pictures(const vista_terrain_stage *stage, vista_terrain *terrain,
                                  vista_error *error)
{
    const vista_terrain_spec *spec = stage->mosaic->spec;
    if (spec->imagery.count)
        VISTA_TRY(vista_pictures_load(stage->layout, stage->mosaic, stage->spill, stage->reporter,
                                      spec->imagery, &terrain->pictures[terrain->picture_count++],
                                      error));
    VISTA_EACH (const vista_raster_spec, raster, spec->rasters) {
        vista_picture *picture = &terrain->pictures[terrain->picture_count++];
        picture->kind = VISTA_PICTURE_DATA;
        VISTA_TRY(vista_pictures_load(stage->layout, stage->mosaic, stage->spill, stage->reporter,
                                      raster->sources, picture, error));
    }
    terrain->holes.kind = VISTA_PICTURE_MASK;
    return vista_pictures_load(stage->layout, stage->mosaic, stage->spill, stage->reporter,
                               spec->holes, &terrain->holes, error);
}

static vista_status build_levels(builder *g, vista_error *error)
{
    VISTA_TRY(vista_heights_load(g->stage->mosaic, g->stage->spill, g->stage->reporter, error));
    if (g->stage->mosaic->spec->coast)
        VISTA_TRY(vista_coast_shape(g->stage->layout, g->stage->mosaic, g->stage->reporter,
                                    g->stage->earthworks, error));
    VISTA_TRY(load_pictures(g->stage, &g->terrain, error));
    VISTA_TRY(
        vista_earthworks_settle(g->stage->earthworks, g->stage->mosaic, g->stage->reporter, error));
    VISTA_TRY(vista_terrain_hash(&g->hashes, &g->terrain, error));
    VISTA_TRY(order_roots(g, error));
    vista_ground_begin(g->stage->ground, (uint32_t)g->level.count);
    for (; g->level.count; g->levels_done++) {
        vista_jobs jobs = {g->level.count, g->stage->threads, g, bake_tile, store_tile};
        VISTA_TRY(vista_jobs_run(&jobs, error));
        order_list done = g->level;
        g->level = g->below;
        g->below = done;
        g->below.count = 0;
    }
    return VISTA_OK;
}

static void hand_over_imagery(builder *g)
{
    *g->stage->texel_spacing = vista_terrain_texel_spacing(&g->terrain, vista_rect_everything());
    if (!vista_terrain_imagery(&g->terrain))
        return;
    *g->stage->imagery = g->terrain.pictures[0];
    g->terrain.pictures[0] = (vista_picture){0};
}

static vista_status bake_tiles(builder *g, vista_error *error)
{
    unsigned threads = vista_jobs_threads(g->stage->threads);
    g->window = vista_jobs_window(threads);
    g->workers = calloc(threads, sizeof *g->workers);
    g->results = calloc(g->window, sizeof *g->results);
    vista_status status =
        g->workers && g->results ? build_levels(g, error) : VISTA_FAIL_MEMORY(error);
    for (size_t i = 0; g->results && i < g->window; i++)
        vista_baked_tile_free(&g->results[i].tile);
    for (unsigned i = 0; g->workers && i < threads; i++) {
        VISTA_FREE_ARRAY(NULL, g->workers[i].greedy.candidates);
        VISTA_FREE_ARRAY(NULL, g->workers[i].segments);
    }
    if (g->stage->mosaic->spec->is_painted)
        hand_over_imagery(g);
    for (size_t i = 0; i < g->terrain.picture_count; i++)
        vista_picture_free(&g->terrain.pictures[i]);
    vista_picture_free(&g->terrain.holes);
    vista_terrain_hashes_free(&g->hashes);
    free(g->workers);
    free(g->results);
    VISTA_FREE_ARRAY(NULL, g->level);
    VISTA_FREE_ARRAY(NULL, g->below);
    return status;
}

/* With no need to read the rasters. */
static vista_status copy_tiles(builder *g, vista_error *error)
{
    vista_status status = VISTA_OK;
    uint32_t root_count = 0;
    VISTA_EACH (const vista_ground_note, note, g->old.notes)
        root_count += note->key.level == g->root_level;
    vista_ground_begin(g->stage->ground, root_count);
    for (size_t i = 0; i < g->old.notes.count && status == VISTA_OK; i++) {
        vista_baked_tile tile = {0};
        status = vista_old_ground_copy(&g->old, &g->old.notes.items[i], &tile, error);
        if (status == VISTA_OK)
            status = add_to_ground(g, &tile, g->old.notes.items[i].recipe, error);
        vista_baked_tile_free(&tile);
    }
    return status;
}

static vista_status bake_or_copy(builder *g, uint64_t recipe, vista_error *error)
{
    const vista_terrain_stage *stage = g->stage;
    uint64_t old_recipe;
    vista_old_ground_open(&g->old, stage->previous, stage->mosaic->spec);
    const bool is_unchanged =
        g->old.is_whole && !stage->mosaic->grid->has_sea && /* a sea needs the maps */
        !stage->mosaic->spec->is_painted &&                 /* and so does painting */
        vista_previous_recipe(stage->previous, "terrain", &old_recipe) && old_recipe == recipe;
    vista_status status = is_unchanged ? copy_tiles(g, error) : bake_tiles(g, error);
    if (status == VISTA_OK)
        status = vista_ground_notes_write(g->notes, stage->writer, error);
    vista_old_ground_close(&g->old);
    VISTA_FREE_ARRAY(NULL, g->notes);
    return status == VISTA_OK ? vista_writer_note_recipe(stage->writer, "terrain", recipe, error)
                              : status;
}

static bool list_rasters(const vista_terrain_spec *spec, vista_manifest_draft *manifest)
{
    bool room = !(spec->imagery.count || spec->has_far_color) ||
                VISTA_PUSH(NULL, manifest->rasters, vista_manifest_text(manifest, "imagery"));
    VISTA_EACH (const vista_raster_spec, raster, spec->rasters)
        room = room &&
               VISTA_PUSH(NULL, manifest->rasters, vista_manifest_text(manifest, raster->name));
    return room &&
           (!spec->has_weights || VISTA_PUSH(NULL, manifest->rasters,
                                             vista_manifest_text(manifest, VISTA_WEIGHTS_RASTER)));
}

static void warn_of_cliffs(const vista_mosaic *mosaic, const vista_ground *ground,
                           const vista_reporter *reporter)
{
    double worst = 0;
    VISTA_EACH (const vista_ground_tile, tile, ground->tiles)
        if (tile->child_count == 0 && tile->blob_count)
            worst = fmax(worst, tile->draft.error);
    if (worst > mosaic->spec->max_error)
        vista_warn(reporter, "the terrain is too steep for its maxError, and is off by %.3g m",
                   worst);
}

vista_status vista_bake_terrain(const vista_terrain_stage *stage, vista_error *error)
{
    const vista_terrain_spec *spec = stage->mosaic->spec;
    const vista_bake_grid *grid = stage->layout->site.grid;
    if (stage->mosaic->maps.count == 0)
        return VISTA_OK;
    builder g = {.stage = stage,
                 .terrain = {.layout = stage->layout,
                             .mosaic = stage->mosaic,
                             .max_error = spec->max_error * grid->terrain->error_share,
                             .height_step = ldexp(1, ilogb(HEIGHT_STEP_SHARE * spec->max_error)),
                             .earthworks = stage->earthworks,
                             .paint_spacing = stage->paint_spacing}};
    uint64_t recipe;
    g.root_level = grid->terrain->root_level(stage->layout, stage->mosaic, &g.terrain.extent);
    g.levels_expected = VISTA_MAX(
        ilogb(vista_tile_side(stage->layout, g.root_level) / stage->mosaic->spacing) - 5, 1);
    VISTA_TRY(vista_terrain_recipe(stage->layout, stage->mosaic, stage->reporter, &recipe, error));
    if (spec->is_painted)
        recipe = vista_hash_bytes(
            recipe + vista_earthworks_hash(stage->earthworks, vista_rect_everything()),
            &stage->paint_spacing, sizeof stage->paint_spacing);
    VISTA_TRY(vista_shards_agree(stage->shards, recipe, error));
    if (vista_shards_are_written(stage->shards))
        return bake_tiles(&g, error);
    VISTA_TRY(bake_or_copy(&g, recipe, error));
    if (grid->terrain->sort)
        grid->terrain->sort(stage->ground);
    VISTA_TRY(vista_heights_warn(stage->mosaic, stage->reporter, error));
    warn_of_cliffs(stage->mosaic, stage->ground, stage->reporter);
    return list_rasters(spec, vista_writer_manifest(stage->writer)) ? VISTA_OK
                                                                    : VISTA_FAIL_MEMORY(error);
}
