#include <stdlib.h>

#include "bake/instances/leaf.h"
#include "bake/instances/scatter.h"
#include "bake/world/sets.h"

typedef struct planning {
    const vista_stage *stage;
    uint32_t first_scattered;
    VISTA_ARRAY(uint8_t) decoded;
} planning;

static vista_bucket_change bucket_at(const vista_layout *layout, double x, double z)
{
    return (vista_bucket_change){
        (int32_t)VISTA_CLAMP(floor(x / layout->bucket_size), INT32_MIN, INT32_MAX),
        (int32_t)VISTA_CLAMP(floor(z / layout->bucket_size), INT32_MIN, INT32_MAX), 0};
}

static vista_bucket_change bucket_of_tree(const vista_layout *layout, const vista_placed *tree)
{
    vista_vec3 at = vista_placed_position(tree);
    return bucket_at(layout, at.x, at.z);
}

static vista_bucket_change bucket_of_leaf(const vista_layout *layout, const vista_tile_draft *tile)
{
    vista_point middle =
        vista_rect_at(vista_tile_square(layout, tile->level, tile->x, tile->z), 0.5, 0.5);
    return bucket_at(layout, middle.x, middle.z);
}

static int compare_buckets(const void *left, const void *right)
{
    const vista_bucket_change *a = left, *b = right;
    return a->z != b->z ? (a->z > b->z) - (a->z < b->z) : (a->x > b->x) - (a->x < b->x);
}

static bool has_changed(const vista_tree_reuse *r, vista_bucket_change bucket)
{
    return r->changed.count &&
           bsearch(&bucket, r->changed.items, r->changed.count, sizeof bucket, compare_buckets);
}

/* `model` is its index in the manifest. */
static uint64_t hash_tree(const vista_placed *p, uint32_t model)
{
    uint64_t hash = vista_hash_bytes(VISTA_FNV_START, p->place, sizeof p->place);
    hash = vista_hash_bytes(hash, p->rotation, sizeof p->rotation);
    hash = vista_hash_bytes(hash, p->scale, sizeof p->scale);
    hash = vista_hash_mix(hash, (uint64_t)p->set << 32 | model);
    return vista_hash_mix(hash + p->lists_id, p->lists_id ? p->id : 0);
}

static uint64_t sum_listed_trees(const vista_instance_blob *b, uint32_t first_scattered)
{
    uint64_t sum = 0;
    const uint64_t *ids = b->ids;
    for (uint32_t r = 0, first = 0; r < b->run_count; first += b->runs[r++].count) {
        const vista_run_record *run = &b->runs[r];
        for (size_t i = first; i < first + run->count && run->set < first_scattered; i++) {
            vista_placed p = {.set = run->set, .lists_id = run->flags & VISTA_RUN_LISTS_IDS};
            for (int axis = 0; axis < 3; axis++)
                p.place[axis] = b->origin[axis] + b->places[3 * i + axis];
            memcpy(p.rotation, &b->rotations[4 * i], sizeof p.rotation);
            memcpy(p.scale, &b->scales[3 * i], sizeof p.scale);
            p.id = p.lists_id ? *ids++ : 0;
            sum += hash_tree(&p, run->model);
        }
    }
    return sum;
}

static vista_status note_old_leaf(void *user, const vista_tile_record *record,
                                  const vista_blob_ref *refs, int depth, bool *descend,
                                  vista_error *error)
{
    (void)depth, (void)descend;
    planning *p = user;
    vista_tree_reuse *r = p->stage->tree_reuse;
    vista_instance_blob blob;
    if (record->blob_count == 0 || refs->kind != VISTA_BLOB_INSTANCES)
        return VISTA_OK;
    if (!VISTA_RESERVE(NULL, p->decoded, refs->size))
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(vista_archive_decode(&p->stage->previous->archive, refs->hash, p->decoded.items,
                                   refs->size, error));
    VISTA_TRY(vista_parse_instances((vista_bytes){p->decoded.items, refs->size}, &blob, error));
    vista_kept_leaf leaf = {{record->level, record->x, record->z, .box = vista_tile_box(record),
                             .max_radius = record->max_radius, .model_mask = record->model_mask},
                            *refs};
    memcpy(leaf.tile.origin, record->origin, sizeof record->origin);
    vista_leaf_round_box(&leaf.tile.box, 0);
    vista_bucket_change bucket = bucket_of_leaf(p->stage->layout, &leaf.tile);
    bucket.difference = sum_listed_trees(&blob, p->first_scattered);
    return VISTA_PUSH(NULL, r->leaves, leaf) && VISTA_PUSH(NULL, r->changed, bucket)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

/* Sums the entries of each bucket, and leaves those that do not cancel. */
static void settle_changes(vista_tree_reuse *r)
{
    vista_bucket_change *items = r->changed.items;
    size_t count = r->changed.count;
    if (count)
        qsort(items, count, sizeof *items, compare_buckets);
    r->changed.count = 0;
    for (size_t i = 0; i < count; i++)
        if (i + 1 < count && !compare_buckets(&items[i], &items[i + 1]))
            items[i + 1].difference += items[i].difference;
        else if (items[i].difference)
            items[r->changed.count++] = items[i];
}

static bool compare_with_new(const vista_stage *stage)
{
    vista_tree_reuse *r = stage->tree_reuse;
    VISTA_EACH (const vista_placed, p, *stage->placed) {
        const vista_world_model *model = &stage->models->list.items[p->model];
        vista_bucket_change bucket = bucket_of_tree(stage->layout, p);
        bucket.difference = -hash_tree(p, model->index);
        if (model->is_vegetation && !VISTA_PUSH(NULL, r->changed, bucket))
            return false;
    }
    settle_changes(r);
    size_t kept = 0;
    VISTA_EACH (const vista_kept_leaf, leaf, r->leaves)
        if (!has_changed(r, bucket_of_leaf(stage->layout, &leaf->tile)))
            r->leaves.items[kept++] = *leaf;
    r->leaves.count = kept;
    return true;
}

/* Leaves also hold their sets' seeds and their models' spheres. */
static uint64_t recipe_of(const vista_ground *ground, const vista_model_table *models,
                          vista_writer *writer, uint64_t rules)
{
    uint64_t hash = vista_hash_mix(ground->recipe, rules);
    for (uint32_t i = 0; i < vista_writer_manifest(writer)->sets.count; i++)
        hash = vista_hash_mix(hash, vista_hash_string(vista_set_name(writer, i)));
    VISTA_EACH (const vista_world_model, model, models->list) {
        if (!model->is_vegetation)
            continue;
        hash = vista_hash_bytes(hash, model->facts->center, sizeof model->facts->center);
        hash = vista_hash_bytes(hash, &model->facts->radius, sizeof model->facts->radius);
        hash = vista_hash_mix(hash, model->index);
    }
    return hash;
}

vista_status vista_tree_reuse_plan(const vista_stage *stage, uint64_t rules,
                                   uint32_t first_scattered, vista_error *error)
{
    planning p = {stage, first_scattered, {0}};
    uint64_t recipe = vista_hash_mix(recipe_of(stage->ground, stage->models, stage->writer, rules),
                                     first_scattered);
    stage->tree_reuse->keeps =
        vista_previous_walk(stage->previous, "trees", recipe, note_old_leaf, &p) &&
        compare_with_new(stage);
    VISTA_FREE_ARRAY(NULL, p.decoded);
    if (!stage->tree_reuse->keeps)
        vista_tree_reuse_free(stage->tree_reuse);
    return vista_writer_note_recipe(stage->writer, "trees", recipe, error);
}

void vista_tree_reuse_drop_kept(const vista_layout *layout, const vista_model_table *models,
                                vista_placed_list *placed, const vista_tree_reuse *tree_reuse)
{
    size_t kept = 0;
    if (!tree_reuse->keeps)
        return;
    VISTA_EACH (const vista_placed, p, *placed)
        if (!models->list.items[p->model].is_vegetation ||
            has_changed(tree_reuse, bucket_of_tree(layout, p)))
            placed->items[kept++] = *p;
    placed->count = kept;
}

void vista_tree_reuse_free(vista_tree_reuse *tree_reuse)
{
    VISTA_FREE_ARRAY(NULL, tree_reuse->changed);
    VISTA_FREE_ARRAY(NULL, tree_reuse->leaves);
}
