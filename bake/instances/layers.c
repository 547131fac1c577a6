/* From listed and scattered instances to the layers "trees" and "objects", block by block. */
#include "bake/instances/layers.h"

#include <stdlib.h>
#include <xxhash.h>

#include "bake/base/parallel.h"
#include "bake/instances/bands.h"
#include "bake/instances/leaf.h"
#include "bake/scenery/scenery.h"
#include "bake/world/sets.h"
#include "src/base/bits.h"

#define MAX_DISTANCE 1e9

/* Each has a layer for each band. */
enum { TREES, OBJECTS = VISTA_BANDS, LAYERS = 2 * VISTA_BANDS };
static const char *const layer_names[LAYERS] = {"trees",   "trees.2",   "trees.3",   "trees.4",
                                                "objects", "objects.2", "objects.3", "objects.4"};

/* Fewer instances of a band in a block cost less in the first band's tiles than in their own. */
enum { FEWEST_APART = 256 };

typedef struct worker {
    vista_leaf_packer packer;
    vista_survivors survivors; /* a stack, of each tile on the way down */
} worker;

typedef struct outcome {
    uint64_t recipe;
    vista_made_tiles leaves;
    bool is_copied;
} outcome;

typedef struct baking {
    const vista_stage *stage;
    vista_scatter_rules rules;
    vista_block_plan plan;
    vista_tile_notes notes;
    uint64_t *seeds;      /* by set */
    const uint8_t *bands; /* by model */
    bool has_proxies;
    worker *workers;
    vista_leaf_packer *refitter; /* for the thread that stores */
    uint64_t resized;            /* a mask of the models whose spheres the last bake did not have */
    outcome *outcomes;           /* by block, modulo `window` */
    size_t window;
    vista_tile_tree trees[LAYERS];
} baking;

/* A tile and the instances of one layer in it. */
typedef struct branch {
    vista_tile_key key;
    uint32_t layer;
    vista_placed *placed;
    size_t count;
    vista_slice survivors;
} branch;

static vista_status check_place(vista_writer *writer, const vista_placed *p, vista_error *error)
{
    vista_vec3 at = vista_placed_position(p);
    if (fabs(at.y) < VISTA_MAX_INSTANCE_HEIGHT && fmax(fabs(at.x), fabs(at.z)) < MAX_DISTANCE)
        return VISTA_OK;
    return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "\"%s\": an instance at %g, %g, %g is too far out",
                      vista_set_name(writer, p->set), at.x, at.y, at.z);
}

static vista_status fail_collision(vista_writer *writer, const vista_placed *a,
                                   const vista_placed *b, vista_error *error)
{
    vista_vec3 first = vista_placed_position(a), second = vista_placed_position(b);
    return VISTA_FAIL(
        error, VISTA_ERROR_DUPLICATE,
        "two instances have the id %llu: \"%s\" at %.2f, %.2f and \"%s\" at %.2f, %.2f",
        (unsigned long long)a->id, vista_set_name(writer, a->set), first.x, first.z,
        vista_set_name(writer, b->set), second.x, second.z);
}

static const vista_placed *nth_with_id(const vista_placed_list *placed,
                                       const vista_placed_list *merged, size_t index)
{
    size_t count = placed->count;
    return index < count ? &placed->items[index] : &merged->items[index - count];
}

/* Scattered instances have places of their own, and so need no check. */
static vista_status check_ids(const vista_placed_list *placed, const vista_placed_list *merged,
                              vista_writer *writer, vista_error *error)
{
    size_t count = placed->count + merged->count, size = 2 * count + 1;
    if (count > VISTA_MAX_INSTANCES)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "a world holds at most %d listed instances",
                          VISTA_MAX_INSTANCES);
    uint32_t *slots = calloc(size, sizeof *slots); /* an index plus one, by the id's hash */
    vista_status status = slots ? VISTA_OK : VISTA_FAIL_MEMORY(error);
    for (size_t i = 0; i < count && status == VISTA_OK; i++) {
        const vista_placed *p = nth_with_id(placed, merged, i);
        size_t slot = (vista_hash_mix(0, p->id) >> 32) * size >> 32;
        while (slots[slot] && nth_with_id(placed, merged, slots[slot] - 1)->id != p->id)
            slot = slot + 1 < size ? slot + 1 : 0;
        status = slots[slot] ? fail_collision(writer, nth_with_id(placed, merged, slots[slot] - 1),
                                              p, error)
                             : check_place(writer, p, error);
        slots[slot] = (uint32_t)i + 1;
    }
    free(slots);
    return status;
}

/* Pushes those of `span` that lie in a tile, and makes the span theirs. */
static bool narrow_survivors(vista_survivors *stack, vista_slice *span, vista_rect square)
{
    const int64_t west = vista_lattice_bound(square.min.x),
                  east = vista_lattice_bound(square.max.x);
    const int64_t north = vista_lattice_bound(square.min.z),
                  south = vista_lattice_bound(square.max.z);
    const size_t first = span->first, end = first + span->count;
    size_t top = stack->count = end;
    if (!VISTA_RESERVE(NULL, *stack, end + span->count + 1))
        return false;
    for (const vista_survivor *s = stack->items + first; s < stack->items + end; s++) {
        stack->items[top] = *s;
        top += (s->x >= west) & (s->x < east) & (s->z >= north) & (s->z < south);
    }
    stack->count = top;
    *span = (vista_slice){end, top - end};
    return true;
}

/* A leaf is never above the grid's `leaf_level`, so that a sparse layer does not load from far
 * away. */
static bool fits_leaf(const baking *job, const branch *b)
{
    const size_t count = b->count + b->survivors.count;
    const bool fits_proxy = b->layer != OBJECTS || !job->has_proxies ||
                            count <= VISTA_PROXY_LEAF_INSTANCES ||
                            b->key.level <= VISTA_PROXY_FINEST_LEVEL;
    return count <= VISTA_LEAF_INSTANCES && fits_proxy &&
           b->key.level <= job->stage->layout->site.grid->leaf_level;
}

static vista_status add_leaf(worker *w, const branch *b, vista_made_tiles *leaves,
                             vista_error *error)
{
    if (!VISTA_PUSH(NULL, *leaves,
                    (vista_made_tile){{b->key.level, b->key.x, b->key.z}, .layer = b->layer}))
        return VISTA_FAIL_MEMORY(error);
    return vista_leaf_pack(&w->packer, b->placed, b->count,
                           b->survivors.count ? w->survivors.items + b->survivors.first : NULL,
                           b->survivors.count, &leaves->items[leaves->count - 1], error);
}

static vista_status split(const baking *job, worker *w, branch b, vista_made_tiles *leaves,
                          vista_error *error)
{
    const vista_layout *layout = job->stage->layout;
    if (b.count + b.survivors.count == 0)
        return VISTA_OK;
    if (fits_leaf(job, &b))
        return add_leaf(w, &b, leaves, error);
    if (!vista_tile_can_split(b.key)) {
        const vista_point at = vista_tile_square(layout, b.key.level, b.key.x, b.key.z).min;
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d instances stand at %.2f, %.2f",
                          VISTA_LEAF_INSTANCES, at.x, at.z);
    }
    vista_tile_key keys[4];
    const unsigned key_count = vista_tiling_of(layout->site.grid->kind)->children(b.key, keys);
    for (unsigned i = 0; i < key_count; i++) {
        branch child = {keys[i], b.layer, b.placed,
                        vista_take_tile(layout, keys, key_count, i, b.placed, b.count),
                        b.survivors};
        if (!narrow_survivors(&w->survivors, &child.survivors,
                              vista_tile_square(layout, keys[i].level, keys[i].x, keys[i].z)))
            return VISTA_FAIL_MEMORY(error);
        VISTA_TRY(split(job, w, child, leaves, error));
        b.placed += child.count, b.count -= child.count;
    }
    return VISTA_OK;
}

static uint32_t layer_of(const baking *job, uint32_t model)
{
    return (job->stage->models->list.items[model].is_vegetation ? TREES : OBJECTS) +
           job->bands[model];
}

static uint32_t layer_of_survivor(const baking *job, const vista_survivor *survivor)
{
    return layer_of(job, job->rules.list.items[survivor->rule].model->index);
}

/* Gives `b` the listed instances of some layers, which are bits, by moving them to the front of the
 * `count` that it starts at. */
static void take_listed(const baking *job, branch *b, size_t count, unsigned layers)
{
    for (size_t i = b->count = 0; i < count; i++)
        if (layers >> layer_of(job, b->placed[i].model) & 1)
            vista_placed_swap(&b->placed[i], &b->placed[b->count++]);
}

/* The same for the first `count` survivors, which are copied since their order matters. */
static bool take_survivors(const baking *job, worker *w, branch *b, size_t count, unsigned layers)
{
    vista_survivors *stack = &w->survivors;
    stack->count = count;
    for (size_t i = 0; i < count; i++) {
        const vista_survivor survivor = stack->items[i];
        if (layers >> layer_of_survivor(job, &survivor) & 1 && !VISTA_PUSH(NULL, *stack, survivor))
            return false;
    }
    b->survivors = (vista_slice){count, stack->count - count};
    return true;
}

/* A bit for each of the layers after the branch's that has enough of it to be worth tiles. */
static unsigned layers_apart(const baking *job, const worker *w, const branch *b)
{
    size_t counts[LAYERS] = {0};
    unsigned layers = 0;
    for (size_t i = 0; i < b->count; i++)
        counts[layer_of(job, b->placed[i].model)]++;
    VISTA_EACH (const vista_survivor, survivor, w->survivors)
        counts[layer_of_survivor(job, survivor)]++;
    for (uint32_t layer = b->layer + 1; layer < LAYERS; layer++)
        layers |= (unsigned)(counts[layer] >= FEWEST_APART) << layer;
    return layers;
}

/* `all` is a block's vegetation, or the rest. */
static vista_status split_by_band(const baking *job, worker *w, branch all,
                                  vista_made_tiles *leaves, vista_error *error)
{
    const unsigned apart = layers_apart(job, w, &all);
    VISTA_EACH_BIT (layer, apart) {
        branch b = {all.key, (uint32_t)layer, all.placed};
        take_listed(job, &b, all.count, 1U << layer);
        if (!take_survivors(job, w, &b, all.survivors.count, 1U << layer))
            return VISTA_FAIL_MEMORY(error);
        VISTA_TRY(split(job, w, b, leaves, error));
        all.placed += b.count, all.count -= b.count;
    }
    if (apart && !take_survivors(job, w, &all, all.survivors.count, ~apart))
        return VISTA_FAIL_MEMORY(error);
    return split(job, w, all, leaves, error);
}

static vista_status make_block(const baking *job, worker *w, const vista_instance_block *block,
                               vista_made_tiles *leaves, vista_error *error)
{
    branch trees = {block->key, TREES, job->stage->placed->items + block->listed.first};
    take_listed(job, &trees, block->listed.count, ((1U << VISTA_BANDS) - 1) << TREES);
    const branch branches[] = {
        {block->key, OBJECTS, trees.placed + trees.count, block->listed.count - trees.count},
        trees};
    for (size_t i = 0; i < VISTA_COUNT_OF(branches); i++) {
        branch b = branches[i];
        w->survivors.count = 0;
        VISTA_TRY(
            vista_scatter_block(&w->packer.scatterer, b.layer == TREES, &w->survivors, error));
        b.survivors.count = w->survivors.count;
        VISTA_TRY(split_by_band(job, w, b, leaves, error));
    }
    return VISTA_OK;
}

/* The order of a block's listed instances does not matter, so their hashes are summed. The
 * models' spheres are left out, as a copied leaf can be given new ones. */
static uint64_t recipe_of(const baking *job, const vista_instance_block *block, uint64_t scattered)
{
    const vista_stage *stage = job->stage;
    const double numbers[] = {block->key.level,
                              block->key.x,
                              block->key.z,
                              job->has_proxies,
                              stage->layout->bucket_size,
                              stage->layout->site.grid->kind};
    uint64_t sum = 0;
    for (size_t i = 0; i < block->listed.count; i++) {
        const vista_placed *p = &stage->placed->items[block->listed.first + i];
        const uint64_t seed =
            vista_hash_mix(job->seeds[p->set], 2 * (uint64_t)p->set + p->lists_id);
        sum += XXH64(p, offsetof(vista_placed, model),
                     seed + LAYERS * (uint64_t)p->model + layer_of(job, p->model));
    }
    return XXH64(numbers, sizeof numbers, vista_hash_mix(vista_code_hash() + scattered, sum));
}

static vista_status bake_block(void *user, size_t index, unsigned which, vista_error *error)
{
    const baking *job = user;
    const vista_instance_block *block = &job->plan.blocks.items[index];
    worker *w = &job->workers[which];
    outcome *out = &job->outcomes[index % job->window];
    uint64_t scattered;
    VISTA_TRY(vista_scatter_begin(&w->packer.scatterer, block, &scattered, error));
    VISTA_EACH (const uint32_t, rule, w->packer.scatterer.active)
        scattered =
            vista_hash_mix(scattered, job->bands[job->rules.list.items[*rule].model->index]);
    out->recipe = recipe_of(job, block, scattered);
    out->is_copied = vista_tile_notes_find(&job->notes, out->recipe, &out->leaves);
    return out->is_copied ? VISTA_OK : make_block(job, w, block, &out->leaves, error);
}

static vista_status store_block(void *user, size_t index, vista_error *error)
{
    baking *job = user;
    outcome *done = &job->outcomes[index % job->window];
    VISTA_EACH (vista_made_tile, leaf, done->leaves)
        if (done->is_copied && leaf->draft.model_mask & job->resized)
            VISTA_TRY(vista_leaf_refit(job->refitter, leaf, error));
    VISTA_TRY(vista_tile_notes_put(&job->notes, done->recipe, done->leaves, error));
    VISTA_EACH (const vista_made_tile, leaf, done->leaves) {
        VISTA_TRY(vista_tree_add(&job->trees[leaf->layer], &leaf->draft, &leaf->content.ref, 1,
                                 NULL, 0, NULL, error));
        if (leaf->layer < OBJECTS && !VISTA_PUSH(NULL, *job->stage->tree_tiles, leaf->content.ref))
            return VISTA_FAIL_MEMORY(error);
    }
    done->leaves.count = 0;
    if (!done->is_copied)
        VISTA_TRY(vista_report_progress(job->stage->reporter, "instances",
                                        (index + 1.0) / (double)job->plan.blocks.count, error));
    return VISTA_OK;
}

static uint64_t resized_models(const vista_stage *stage)
{
    const vista_manifest *old = &stage->previous->manifest;
    uint64_t mask = 0;
    for (uint32_t i = 0; i < old->model_count && i < stage->models->list.count; i++) {
        const vista_model_facts *now = stage->models->list.items[i].facts;
        if (now->radius != old->models[i].radius ||
            XXH64(now->center, sizeof now->center, 0) !=
                XXH64(old->models[i].center, sizeof now->center, 0))
            mask |= UINT64_C(1) << i % 64;
    }
    return mask;
}

static vista_status bake_blocks(baking *job, vista_error *error)
{
    const vista_stage *stage = job->stage;
    const unsigned threads = vista_jobs_threads(stage->options->threads);
    job->window = vista_jobs_window(threads);
    job->outcomes = vista_arena_take(stage->arena, job->window, sizeof *job->outcomes);
    job->workers = job->outcomes ? calloc(threads + 1, sizeof *job->workers) : NULL;
    if (!job->workers)
        return VISTA_FAIL_MEMORY(error);
    for (unsigned i = 0; i <= threads; i++) {
        vista_leaf_packer *packer = &job->workers[i].packer;
        packer->scatterer.stage = stage;
        packer->scatterer.rules = &job->rules;
        packer->scatterer.plan = &job->plan;
        packer->seeds = job->seeds;
    }
    job->refitter = &job->workers[threads].packer;
    job->resized = resized_models(stage);
    vista_tile_notes_open(&job->notes, stage->previous, stage->writer, "instances", layer_names,
                          LAYERS);
    const vista_status status = vista_jobs_run(
        &(vista_jobs){job->plan.blocks.count, threads, job, bake_block, store_block}, error);
    for (unsigned i = 0; i <= threads; i++) {
        vista_leaf_packer_free(&job->workers[i].packer);
        VISTA_FREE_ARRAY(NULL, job->workers[i].survivors);
    }
    free(job->workers);
    for (size_t i = 0; i < job->window; i++)
        vista_made_tiles_free(&job->outcomes[i].leaves);
    return vista_tile_notes_close(&job->notes, status, error);
}

static vista_status add_layer(baking *job, uint32_t layer, vista_error *error)
{
    const vista_layer_role role = layer < OBJECTS ? VISTA_ROLE_TREES : VISTA_ROLE_OBJECTS;
    const vista_stage *stage = job->stage;
    vista_tile_tree *tree = &job->trees[layer];
    tree->grid = stage->layout->site.grid->kind;
    VISTA_TRY(layer == OBJECTS && job->has_proxies ? vista_bake_proxies(stage, tree, error)
                                                   : vista_tree_join_roots(tree, error));
    return vista_writer_add_layer(stage->writer, layer_names[layer], role, 0, tree, error);
}

static vista_status bake_layers(baking *job, vista_error *error)
{
    const vista_stage *stage = job->stage;
    VISTA_TRY(vista_scatter_rules_prepare(stage, &job->rules, error));
    VISTA_TRY(vista_blame_description(
        stage->reporter, check_ids(stage->placed, stage->merged, stage->writer, error), error));
    const size_t set_count = vista_writer_manifest(stage->writer)->sets.count;
    if (!(job->seeds = vista_arena_take(stage->arena, set_count, sizeof *job->seeds)))
        return VISTA_FAIL_MEMORY(error);
    for (uint32_t i = 0; i < set_count; i++)
        job->seeds[i] = vista_hash_string(vista_set_name(stage->writer, i));
    VISTA_TRY(vista_choose_bands(stage, &job->rules, &job->bands, error));
    VISTA_TRY(vista_plan_blocks(stage, &job->rules, &job->plan, error));
    VISTA_TRY(bake_blocks(job, error));
    for (uint32_t layer = 0; layer < LAYERS; layer++)
        VISTA_TRY(add_layer(job, layer, error));
    return VISTA_OK;
}

vista_status vista_bake_instances(const vista_stage *stage, vista_error *error)
{
    baking job = {stage, .has_proxies = vista_has_structures(stage->models)};
    const vista_status status = bake_layers(&job, error);
    for (int i = 0; i < LAYERS; i++)
        vista_tree_free(&job.trees[i]);
    vista_block_plan_free(&job.plan);
    vista_scatter_rules_free(&job.rules);
    return status;
}
