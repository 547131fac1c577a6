/* Painting the terrain's tiles, a level at a time from the leaves up. A tile's texels wait in the
 * scratch file until its parent takes them. */
#include <stdlib.h>

#include "bake/base/parallel.h"
#include "bake/paint/sheet.h"
#include "bake/terrain/drape.h"

enum { WEIGHTS, FAR_COLOR, WATER, PRODUCTS }; /* the first two in the order of a tile's blobs */

typedef struct painted_tile {
    uint64_t offset; /* of its daubs */
    vista_blob_ref refs[PRODUCTS];
    vista_water_mesh water;
    vista_tile_draft water_draft;
} painted_tile;

typedef struct result {
    VISTA_ARRAY(vista_daub) daubs;
    vista_packed blobs[PRODUCTS];
} result;

typedef struct worker {
    vista_brush brush;
    vista_ground_probe probe;
    vista_clearing_list clearings;
    vista_daub children[4][VISTA_SHEET_SIDE * VISTA_SHEET_SIDE];
} worker;

typedef struct painter {
    const vista_stage *stage;
    const vista_painting *painting;
    vista_canopy canopy;
    vista_built_ground built;
    uint32_t water_material;
    painted_tile *tiles; /* as the ground's */
    size_t first;        /* of the level that is being painted */
    worker *workers;
    result *results; /* by job, modulo `window` */
    size_t window, done;
} painter;

static vista_texel_grid grid_of(const painter *p, const vista_ground_tile *tile)
{
    const vista_layout *layout = p->stage->layout;
    return (vista_texel_grid){
        vista_tile_square(layout, tile->draft.level, tile->draft.x, tile->draft.z),
        vista_drape_size(p->painting->texel_spacing, vista_tile_side(layout, tile->draft.level))};
}

static bool list_clearings(const painter *p, worker *w, uint32_t index)
{
    const vista_water_mesh *water = &p->tiles[index].water;
    const vista_rect square = w->brush.grid.square;
    w->clearings.count = 0;
    for (size_t at = 0; p->painting->cover.count && at < water->indices.count; at += 3) {
        const vista_triangle wet = vista_water_triangle(water, at, square.min);
        if (!vista_add_clearing(&w->clearings, &w->brush.easel, 0, &wet))
            return false;
    }
    return vista_list_clearings(&p->built, index, &w->brush.easel, &w->clearings);
}

static vista_status paint_leaf(const painter *p, worker *w, uint32_t index, vista_daub *daubs,
                               vista_error *error)
{
    vista_brush *brush = &w->brush;
    vista_water_mesh *water = &p->tiles[index].water;
    const bool may_be_wet = p->stage->description->water.count &&
                            vista_earthworks_reach(p->stage->earthworks, brush->grid.square);
    if (may_be_wet && !vista_water_of_leaf(p->stage->earthworks, &brush->easel, water))
        return VISTA_FAIL_MEMORY(error);
    vista_paint_leaf(brush, &p->canopy, water, daubs);
    return list_clearings(p, w, index) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status paint_parent(const painter *p, worker *w, uint32_t index, vista_daub *daubs,
                                 vista_error *error)
{
    const vista_ground_tile *tiles = p->stage->ground->tiles.items, *own = &tiles[index];
    const vista_point corner = w->brush.grid.square.min;
    vista_sheet children[4];
    size_t count = 0;
    uint32_t below[4];
    const unsigned below_count = vista_ground_children(p->stage->ground, own, below);
    for (unsigned k = 0; k < below_count; k++) {
        const uint32_t i = below[k];
        const vista_texel_grid grid = grid_of(p, &tiles[i]);
        if (!tiles[i].blob_count)
            continue;
        VISTA_TRY(vista_spill_read(p->stage->spill, p->tiles[i].offset, w->children[count],
                                   sizeof *daubs * grid.size * grid.size, error));
        children[count] = (vista_sheet){grid, w->children[count]};
        count++;
        if (!vista_water_join(
                &p->tiles[index].water, &p->tiles[i].water,
                (vista_point){grid.square.min.x - corner.x, grid.square.min.z - corner.z}))
            return VISTA_FAIL_MEMORY(error);
        vista_water_free(&p->tiles[i].water);
    }
    if (count)
        vista_gather_children(&(vista_sheet){w->brush.grid, daubs}, children, count);
    else
        memset(daubs, 0, sizeof *daubs * w->brush.grid.size * w->brush.grid.size);
    return vista_water_simplify(&p->tiles[index].water, &w->brush.easel, own->draft.error / 2)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

static vista_status pack_tile(const painter *p, worker *w, uint32_t index, result *out,
                              vista_error *error)
{
    const vista_terrain_spec *spec = &p->stage->description->terrain;
    const vista_manifest_draft *manifest = vista_writer_manifest(p->stage->writer);
    const vista_ground_tile *tile = &p->stage->ground->tiles.items[index];
    const bool is_leaf = !tile->child_count;
    painted_tile *own = &p->tiles[index];
    const vista_daub *daubs = out->daubs.items;
    if (w->brush.easel.is_wrapped && (spec->has_weights || spec->has_far_color)) {
        vista_drape_daubs(&w->brush, out->daubs.items, w->children[0]);
        daubs = w->children[0];
    }
    if (spec->has_weights)
        VISTA_TRY(vista_pack_weights(&w->brush, daubs, tile->draft.error,
                                     is_leaf ? &w->clearings : NULL, &out->blobs[WEIGHTS], error));
    out->blobs[WEIGHTS].ref.extra = (uint32_t)manifest->rasters.count - 1;
    if (spec->has_far_color)
        VISTA_TRY(vista_pack_far_color(&w->brush, daubs, !is_leaf, &out->blobs[FAR_COLOR], error));
    if (own->water.indices.count)
        VISTA_TRY(vista_water_pack(&own->water, &w->brush.easel, manifest, p->water_material,
                                   &own->water_draft, &out->blobs[WATER], error));
    return vista_cell_grid_cache_check(&w->brush.cache, error);
}

static vista_status paint_tile(void *user, size_t job, unsigned which, vista_error *error)
{
    const painter *p = user;
    const uint32_t index = (uint32_t)(p->first + job);
    const vista_ground_tile *tile = &p->stage->ground->tiles.items[index];
    worker *w = &p->workers[which];
    result *out = &p->results[job % p->window];
    w->brush.grid = grid_of(p, tile);
    p->tiles[index].water_draft = tile->draft;
    p->tiles[index].water_draft.box = vista_box_empty();
    p->tiles[index].water_draft.error = tile->child_count ? tile->draft.error : 0;
    out->daubs.count = 0;
    if (!tile->blob_count)
        return VISTA_OK;
    const size_t count = (size_t)w->brush.grid.size * w->brush.grid.size;
    if (!VISTA_RESERVE(NULL, out->daubs, count))
        return VISTA_FAIL_MEMORY(error);
    out->daubs.count = count;
    const bool has_mesh = !tile->child_count || p->stage->ground->keeps_parents;
    if (has_mesh)
        VISTA_TRY(vista_ground_enter(&w->probe, tile, error));
    vista_easel_set(&w->brush.easel, p->stage->ground->grid, tile, w->brush.grid.square,
                    has_mesh ? &w->probe.bins.mesh : NULL);
    VISTA_TRY(
        (tile->child_count ? paint_parent : paint_leaf)(p, w, index, out->daubs.items, error));
    return pack_tile(p, w, index, out, error);
}

static void free_blobs(result *r)
{
    for (int i = 0; i < PRODUCTS; i++) {
        free(r->blobs[i].frame);
        r->blobs[i] = (vista_packed){0};
    }
}

static vista_status store_tile(void *user, size_t job, vista_error *error)
{
    painter *p = user;
    painted_tile *tile = &p->tiles[p->first + job];
    result *done = &p->results[job % p->window];
    for (int i = 0; i < PRODUCTS; i++)
        if (done->blobs[i].frame) {
            VISTA_TRY(vista_writer_put(p->stage->writer, &done->blobs[i], error));
            tile->refs[i] = done->blobs[i].ref;
        }
    free_blobs(done);
    if (done->daubs.count)
        VISTA_TRY(vista_spill_append(p->stage->spill, done->daubs.items,
                                     done->daubs.count * sizeof(vista_daub), &tile->offset, error));
    return vista_report_progress(p->stage->reporter, "ground",
                                 (double)++p->done / (double)p->stage->ground->tiles.count, error);
}

static vista_status paint_levels(painter *p, unsigned threads, vista_error *error)
{
    const vista_ground_tile *tiles = p->stage->ground->tiles.items;
    for (size_t end = p->stage->ground->tiles.count; end; end = p->first) {
        for (p->first = end - 1;
             p->first && tiles[p->first - 1].draft.level == tiles[end - 1].draft.level;)
            p->first--;
        VISTA_TRY(vista_jobs_run(&(vista_jobs){end - p->first, threads, p, paint_tile, store_tile},
                                 error));
    }
    return VISTA_OK;
}

/* The new blobs go after each tile's mesh. */
static bool list_blobs(const painter *p, vista_ground *ground)
{
    for (size_t i = 0; i < ground->tiles.count; i++) {
        vista_ground_tile *tile = &ground->tiles.items[i];
        const size_t first = ground->blobs.count;
        if (!VISTA_RESERVE(NULL, ground->blobs, first + VISTA_MAX_TILE_BLOBS))
            return false;
        for (uint32_t old = 0; old < tile->blob_count; old++) {
            ground->blobs.items[ground->blobs.count++] =
                ground->blobs.items[tile->first_blob + old];
            for (int added = WEIGHTS; old == 0 && added <= FAR_COLOR; added++)
                if (p->tiles[i].refs[added].size)
                    ground->blobs.items[ground->blobs.count++] = p->tiles[i].refs[added];
        }
        tile->first_blob = (uint32_t)first;
        tile->blob_count = (uint32_t)(ground->blobs.count - first);
    }
    return true;
}

/* The water's tree is the ground's, without the dry branches. */
static vista_status add_wet_branch(const painter *p, uint32_t index, vista_tile_tree *tree,
                                   uint32_t *added, size_t *added_count, vista_error *error)
{
    const vista_ground *ground = p->stage->ground;
    const vista_blob_ref *mesh = &p->tiles[index].refs[WATER];
    uint32_t below[4], children[4];
    size_t child_count = 0;
    const unsigned below_count = vista_ground_children(ground, &ground->tiles.items[index], below);
    for (unsigned i = 0; i < below_count; i++)
        VISTA_TRY(add_wet_branch(p, below[i], tree, children, &child_count, error));
    if (!mesh->size && !child_count)
        return VISTA_OK;
    return vista_tree_add(tree, &p->tiles[index].water_draft, mesh, mesh->size > 0, children,
                          child_count, added ? &added[(*added_count)++] : NULL, error);
}

static vista_status add_water_layer(const painter *p, vista_error *error)
{
    vista_tile_tree tree = {.grid = p->stage->ground->grid->kind};
    vista_status status = VISTA_OK;
    for (uint32_t root = 0; root < p->stage->ground->root_count && status == VISTA_OK; root++)
        status = add_wet_branch(p, root, &tree, NULL, NULL, error);
    if (status == VISTA_OK)
        status = vista_writer_add_layer(p->stage->writer, VISTA_WATER_LAYER, VISTA_ROLE_MESHES, 0,
                                        &tree, error);
    vista_tree_free(&tree);
    return status;
}

static vista_status paint(painter *p, unsigned threads, vista_ground *ground, vista_error *error)
{
    const vista_description *d = p->stage->description;
    vista_manifest_draft *manifest = vista_writer_manifest(p->stage->writer);
    if (!p->tiles || !p->workers || !p->results || !vista_built_ground_make(p->stage, &p->built) ||
        (d->water.count && !vista_list_water_material(manifest, &p->water_material)))
        return VISTA_FAIL_MEMORY(error);
    for (worker *w = p->workers; w < p->workers + threads; w++) {
        w->brush.stage = p->stage;
        w->brush.painting = p->painting;
        w->probe.ground = ground;
    }
    if (d->terrain.has_far_color && !d->terrain.imagery.count)
        VISTA_TRY(vista_canopy_make(p->stage, &p->canopy, error));
    VISTA_TRY(paint_levels(p, threads, error));
    VISTA_TRY(vista_list_cover(p->stage, p->painting, error));
    return list_blobs(p, ground) ? add_water_layer(p, error) : VISTA_FAIL_MEMORY(error);
}

vista_status vista_paint_terrain(const vista_stage *stage, const vista_painting *painting,
                                 vista_ground *ground, vista_error *error)
{
    const unsigned threads = vista_jobs_threads(stage->options->threads);
    painter p = {stage, painting, .window = vista_jobs_window(threads)};
    p.tiles = vista_arena_take(stage->arena, ground->tiles.count, sizeof *p.tiles);
    p.results = vista_arena_take(stage->arena, p.window, sizeof *p.results);
    p.workers = calloc(threads, sizeof *p.workers);
    const vista_status status = paint(&p, threads, ground, error);
    for (size_t i = 0; p.tiles && i < ground->tiles.count; i++)
        vista_water_free(&p.tiles[i].water);
    for (size_t i = 0; p.results && i < p.window; i++) {
        free_blobs(&p.results[i]);
        VISTA_FREE_ARRAY(NULL, p.results[i].daubs);
    }
    for (unsigned i = 0; p.workers && i < threads; i++) {
        vista_ground_probe_free(&p.workers[i].probe);
        VISTA_FREE_ARRAY(NULL, p.workers[i].clearings);
        VISTA_FREE_ARRAY(NULL, p.workers[i].brush.masks);
    }
    free(p.workers);
    free(p.canopy.coats);
    VISTA_FREE_ARRAY(NULL, p.built.triangles);
    VISTA_FREE_ARRAY(NULL, p.built.by_leaf);
    return status;
}
