/* The scenery's terrain: the buckets on all cores, or from shards, and the tiles above them.
 * Buckets are taken depth first, so only one sketch of each level is open at a time. */
#include "bake/flightgear/ground.h"

#include <stdlib.h>
#include <vistalod/world.h>
#include <xxhash.h>

#include "bake/base/parallel.h"
#include "bake/flightgear/btg.h"
#include "bake/flightgear/bucket.h"
#include "bake/flightgear/trees.h"
#include "bake/geodetic/sea.h"
#include "bake/reuse/previous.h"
#include "src/tiles/geodetic.h"

enum { TOP = VISTA_GEODETIC_ROOT_LEVEL };

typedef struct job {
    uint64_t rank;
    vista_tile_key key;
    const char *path;
    uint64_t stamp; /* of its files' bytes, where shards need one */
    vista_buffer parcel;
} job;

typedef struct builder {
    const vista_stage *stage;
    vista_scenery *scenery;
    vista_mosaic *mosaic;
    vista_ground *ground;
    VISTA_ARRAY(job) jobs;
    vista_land_cover_colors colors;
    vista_sketch *open[TOP + 1]; /* by level */
} builder;

static vista_tile_key parent_of(vista_tile_key key)
{
    return vista_tiling_of(VISTA_GRID_GEODETIC)->parent(key);
}

static uint64_t rank_of(vista_tile_key key)
{
    if (key.level == TOP)
        return (uint64_t)(key.z + TOP) << 8 | (uint64_t)(key.x + TOP);
    return rank_of(parent_of(key)) << 2 | (uint64_t)(key.z & 1) << 1 | (uint64_t)(key.x & 1);
}

static int compare_jobs(const void *left, const void *right)
{
    const job *a = left, *b = right;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

/* Lists a job for each tile of level 0. A bucket next to a pole covers three tiles. */
static bool list_jobs(builder *g)
{
    VISTA_EACH (const vista_btg_file, file, g->scenery->ground) {
        double area[4];
        if (!file->is_base || !vista_bucket_area(file->bucket, area))
            continue;
        vista_tile_key key = vista_geodetic_tile_at(0, area[0], area[1]);
        for (; vista_geodetic_square(key).west < area[2]; key.x++) {
            if (!VISTA_PUSH(NULL, g->jobs, (job){rank_of(key), key, file->path}))
                return false;
            vista_rect_include(&g->mosaic->extent, vista_plane_tile(key).min);
            vista_rect_include(&g->mosaic->extent, vista_plane_tile(key).max);
        }
    }
    if (g->jobs.count)
        qsort(g->jobs.items, g->jobs.count, sizeof(job), compare_jobs);
    return true;
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return XXH64(text ? text : "", text ? strlen(text) + 1 : 0, hash);
}

/* Hashes every input but the terrain files, whose hash each parcel carries. */
static uint64_t recipe_of(const builder *g)
{
    uint64_t hash = vista_code_hash();
    VISTA_EACH (const job, each, g->jobs)
        hash = vista_hash_mix(hash, each->rank);
    VISTA_EACH (const vista_model_spec, model, g->stage->description->models)
        hash = hash_text(hash, model->name);
    VISTA_EACH (const vista_land_cover_spec, cover, g->stage->description->flightgear.materials) {
        hash = hash_text(hash_text(hash_text(hash, cover->name), cover->color), cover->tree);
        hash = hash_text(hash, cover->ground);
        hash = XXH64(&cover->per_hectare, sizeof cover->per_hectare, hash);
    }
    return hash;
}

static vista_status fill_parcel(builder *g, job *j, const vista_btg_files *files,
                                vista_error *error)
{
    for (size_t i = 0; g->stage->shards && i < files->count; i++)
        j->stamp = vista_hash_file(j->stamp, files->items[i]->path);
    VISTA_TRY(vista_shards_take(g->stage->shards, j->key, j->stamp, &j->parcel, error));
    return j->parcel.count ? VISTA_OK
                           : vista_bucket_bake(g->stage->description->models,
                                               &g->stage->description->flightgear, j->key, files,
                                               g->colors.items, &j->parcel, error);
}

static vista_status bake_bucket(void *user, size_t index, unsigned worker, vista_error *error)
{
    (void)worker;
    builder *g = user;
    job *j = &g->jobs.items[index];
    vista_btg_files files = {0};
    const vista_status status = vista_bucket_files(g->scenery, j->key, &files)
                                    ? fill_parcel(g, j, &files, error)
                                    : VISTA_FAIL_MEMORY(error);
    VISTA_FREE_ARRAY(NULL, files);
    return status;
}

/* It frees the tile's frames. */
static vista_status store(vista_ground *ground, vista_writer *writer, vista_status status,
                          vista_baked_tile *tile, vista_error *error)
{
    if (status == VISTA_OK)
        status = vista_ground_add(ground, writer, &tile->draft, &tile->plan, tile->blobs,
                                  tile->blob_count, tile->child_count, error);
    vista_baked_tile_free(tile);
    return status;
}

static vista_status close_sketch(builder *g, int level, vista_error *error);

/* Hands a finished sketch to its parent's. */
static vista_status pass_up(builder *g, const vista_sketch *child, vista_error *error)
{
    const vista_tile_key key = parent_of(child->key);
    vista_sketch **parent = &g->open[key.level];
    if (*parent && rank_of((*parent)->key) != rank_of(key))
        VISTA_TRY(close_sketch(g, key.level, error));
    if (!*parent && !(*parent = vista_sketch_create(key, g->colors.items[VISTA_SEA_MATERIAL])))
        return VISTA_FAIL_MEMORY(error);
    vista_sketch_take_child(*parent, child);
    return VISTA_OK;
}

static vista_status close_sketch(builder *g, int level, vista_error *error)
{
    vista_baked_tile tile = {0};
    VISTA_TRY(store(g->ground, g->stage->writer, vista_sketch_bake(g->open[level], &tile, error),
                    &tile, error));
    if (level < TOP)
        VISTA_TRY(pass_up(g, g->open[level], error));
    free(g->open[level]);
    g->open[level] = NULL;
    return VISTA_OK;
}

static vista_status take_tree(vista_placed_list *placed, vista_bytes *rest, vista_error *error)
{
    vista_placed tree;
    VISTA_TRY(vista_parcel_take(rest, &tree, sizeof tree, error));
    if (placed->count == VISTA_MAX_INSTANCES)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT,
                          "a world holds at most %d instances; lower \"perHectare\" in "
                          "flightgear.materials, or choose an \"area\"",
                          VISTA_MAX_INSTANCES);
    return VISTA_PUSH(NULL, *placed, tree) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

static vista_status take_material(vista_scenery *scenery, const job *j, vista_bytes *rest,
                                  vista_error *error)
{
    vista_btg_group group = {0};
    VISTA_TRY(vista_parcel_take(rest, group.material, sizeof group.material, error));
    group.material[sizeof group.material - 1] = '\0';
    return vista_scenery_omit(scenery, "uses of materials that have no colour", group.material,
                              j->path, 0)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

static vista_status take_sketch(builder *g, const job *j, vista_bytes *rest, vista_error *error)
{
    vista_sketch *sketch = malloc(sizeof *sketch);
    if (!sketch)
        return VISTA_FAIL_MEMORY(error);
    vista_status status = vista_parcel_take(rest, sketch, sizeof *sketch, error);
    sketch->key = j->key;
    if (status == VISTA_OK)
        status = pass_up(g, sketch, error);
    free(sketch);
    return status;
}

static vista_status take_item(builder *g, const job *j, vista_bytes *rest, vista_error *error)
{
    uint32_t item;
    VISTA_TRY(vista_parcel_take(rest, &item, sizeof item, error));
    if (item == VISTA_BUCKET_TREE)
        return take_tree(g->stage->placed, rest, error);
    if (item == VISTA_BUCKET_MATERIAL)
        return take_material(g->scenery, j, rest, error);
    if (item == VISTA_BUCKET_SKETCH)
        return take_sketch(g, j, rest, error);
    vista_baked_tile tile;
    return store(g->ground, g->stage->writer, vista_parcel_take_tile(rest, &tile, error), &tile,
                 error);
}

static vista_status store_bucket(void *user, size_t index, vista_error *error)
{
    builder *g = user;
    job *j = &g->jobs.items[index];
    vista_bytes rest = {j->parcel.items, j->parcel.count};
    if (vista_shards_are_written(g->stage->shards))
        VISTA_TRY(vista_shards_put(g->stage->shards, j->key, j->stamp, rest, error));
    else
        while (rest.size)
            VISTA_TRY(take_item(g, j, &rest, error));
    VISTA_FREE_ARRAY(NULL, j->parcel);
    return vista_report_progress(g->stage->reporter, "terrain",
                                 ((double)index + 1) / (double)g->jobs.count, error);
}

static vista_status build(builder *g, vista_error *error)
{
    if (!list_jobs(g) ||
        !vista_land_cover_list_colors(&g->stage->description->flightgear, &g->colors))
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(vista_shards_agree(g->stage->shards, recipe_of(g), error));
    size_t kept = 0;
    VISTA_EACH (const job, each, g->jobs)
        if (vista_shards_deal(g->stage->shards))
            g->jobs.items[kept++] = *each;
    g->jobs.count = kept;
    VISTA_TRY(vista_jobs_run(
        &(vista_jobs){kept, g->stage->options->threads, g, bake_bucket, store_bucket}, error));
    if (vista_shards_are_written(g->stage->shards))
        return VISTA_OK;
    for (int level = 1; level <= TOP; level++)
        if (g->open[level])
            VISTA_TRY(close_sketch(g, level, error));
    vista_manifest_draft *manifest = vista_writer_manifest(g->stage->writer);
    return VISTA_PUSH(NULL, manifest->rasters, vista_manifest_text(manifest, "imagery"))
               ? vista_trees_settle(g->stage, error)
               : VISTA_FAIL_MEMORY(error);
}

vista_status vista_scenery_ground(const vista_stage *stage, vista_scenery *scenery,
                                  vista_mosaic *mosaic, vista_ground *ground, vista_error *error)
{
    builder g = {stage, scenery, mosaic, ground};
    const vista_status status = build(&g, error);
    VISTA_EACH (job, each, g.jobs)
        VISTA_FREE_ARRAY(NULL, each->parcel);
    for (int level = 0; level <= TOP; level++)
        free(g.open[level]);
    VISTA_FREE_ARRAY(NULL, g.jobs);
    VISTA_FREE_ARRAY(NULL, g.colors);
    return status;
}
