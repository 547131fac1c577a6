/* From placed instances to the layers "trees" and "objects". */
#include "bake/instances/layers.h"

#include <stdlib.h>

#include "bake/base/parallel.h"
#include "bake/instances/leaf.h"
#include "bake/scenery/scenery.h"
#include "bake/world/sets.h"

enum { FINEST_LEVEL = -20 };

#define MAX_HEIGHT 2e6 /* metres: what 32 bits of the lattice hold */
#define MAX_DISTANCE 1e9

/* A tile and the instances in it. */
typedef struct branch {
    vista_tile_draft tile;
    vista_placed *placed;
    size_t count;
    const vista_blob_ref *kept; /* instead, the blob of the last bake */
} branch;

typedef struct layer {
    const vista_stage *stage;
    const char *name;
    const uint64_t *seeds;
    VISTA_ARRAY(branch) leaves;
    vista_packed *packed; /* by leaf */
    vista_tile_tree tree;
    bool has_proxies;
} layer;

static vista_status check_place(vista_writer *writer, const vista_placed *p, vista_error *error)
{
    vista_vec3 at = vista_placed_position(p);
    if (fabs(at.y) < MAX_HEIGHT && fmax(fabs(at.x), fabs(at.z)) < MAX_DISTANCE)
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

static vista_status check_ids(const vista_placed_list *placed, const vista_placed_list *merged,
                              vista_writer *writer, vista_error *error)
{
    size_t count = placed->count + merged->count, size = 2 * count + 1;
    if (count > VISTA_MAX_INSTANCES)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "a world holds at most %d instances",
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

static void swap(vista_placed *a, vista_placed *b)
{
    vista_placed kept = *a;
    *a = *b;
    *b = kept;
}

/* Moves those below `metres` on an axis to the front, and returns how many they are. */
static size_t partition(vista_placed *placed, size_t count, int axis, double metres)
{
    int64_t bound = (int64_t)ceil(metres * VISTA_LATTICE);
    size_t low = 0;
    for (size_t high = count;; swap(&placed[low], &placed[high - 1])) {
        while (low < high && placed[low].place[axis] < bound)
            low++;
        while (low < high && placed[high - 1].place[axis] >= bound)
            high--;
        if (low == high)
            return low;
    }
}

static vista_status split(layer *l, branch b, vista_error *error);

/* Divides the instances among tiles that are listed row by row from the north-west. */
static vista_status split_among(layer *l, vista_placed *placed, size_t count,
                                const vista_tile_key *keys, unsigned key_count, vista_error *error)
{
    for (unsigned i = 0; i < key_count && count > 0; i++) {
        const vista_point end =
            vista_tile_square(l->stage->layout, keys[i].level, keys[i].x, keys[i].z).max;
        const bool is_last_row = keys[i].z == keys[key_count - 1].z;
        const bool ends_row = i + 1 == key_count || keys[i + 1].z != keys[i].z;
        size_t taken = is_last_row ? count : partition(placed, count, 2, end.z);
        taken = ends_row ? taken : partition(placed, taken, 0, end.x);
        if (taken)
            VISTA_TRY(
                split(l, (branch){{keys[i].level, keys[i].x, keys[i].z}, placed, taken}, error));
        placed += taken, count -= taken;
    }
    return VISTA_OK;
}

/* A leaf is never above the grid's `leaf_level`, so that a sparse layer does not load from far
 * away. */
static vista_status split(layer *l, branch b, vista_error *error)
{
    bool fits_proxy = !l->has_proxies || b.count <= VISTA_PROXY_LEAF_INSTANCES ||
                      b.tile.level <= VISTA_PROXY_FINEST_LEVEL;
    if (b.count <= VISTA_LEAF_INSTANCES &&
        b.tile.level <= l->stage->layout->site.grid->leaf_level && fits_proxy)
        return VISTA_PUSH(NULL, l->leaves, b) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
    if (b.tile.level == FINEST_LEVEL || labs(b.tile.x) >> 29 || labs(b.tile.z) >> 29) {
        vista_vec3 at = vista_placed_position(b.placed);
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d instances stand at %.2f, %.2f",
                          VISTA_LEAF_INSTANCES, at.x, at.z);
    }
    vista_tile_key keys[4];
    const unsigned count = vista_tiling_of(l->tree.grid)
                               ->children((vista_tile_key){b.tile.level, b.tile.x, b.tile.z}, keys);
    return split_among(l, b.placed, b.count, keys, count, error);
}

static vista_status pack_leaf(void *user, size_t index, unsigned worker, vista_error *error)
{
    (void)worker;
    layer *l = user;
    branch *leaf = &l->leaves.items[index];
    if (leaf->kept)
        return VISTA_OK;
    return vista_leaf_pack(l->stage->layout, l->stage->models, l->seeds, leaf->placed, leaf->count,
                           &leaf->tile, &l->packed[index], error);
}

static vista_status store_leaf(void *user, size_t index, vista_error *error)
{
    layer *l = user;
    vista_packed *packed = &l->packed[index];
    if (l->leaves.items[index].kept) {
        packed->ref = *l->leaves.items[index].kept;
        VISTA_TRY(vista_previous_copy(l->stage->previous, packed, error));
    }
    VISTA_TRY(vista_writer_put(l->stage->writer, packed, error));
    free(packed->frame);
    packed->frame = NULL;
    vista_report_progress(l->stage->reporter, l->name, (index + 1.0) / (double)l->leaves.count);
    return vista_tree_add(&l->tree, &l->leaves.items[index].tile, &packed->ref, 1, NULL, 0, NULL,
                          error);
}

static int top_level(const vista_layout *layout, const vista_placed *placed, size_t count)
{
    int64_t farthest = 0;
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis += 2)
            farthest = VISTA_MAX(farthest, llabs(placed[i].place[axis]));
    return vista_level_reaching(layout, (double)farthest / VISTA_LATTICE);
}

/* leaves.items[i] is the tree's tile i, and nothing stands above them yet. */
static vista_status add_proxies(layer *l, vista_error *error)
{
    vista_placed_span *spans = vista_arena_take(l->stage->arena, l->leaves.count, sizeof *spans);
    if (!spans)
        return VISTA_FAIL_MEMORY(error);
    for (size_t i = 0; i < l->leaves.count; i++)
        spans[i] = (vista_placed_span){l->leaves.items[i].placed, l->leaves.items[i].count};
    return vista_bake_proxies(l->stage->layout, l->stage->models, l->stage->writer,
                              l->stage->reporter, spans, &l->tree, error);
}

static int compare_branches(const void *left, const void *right)
{
    const vista_tile_draft *a = &((const branch *)left)->tile, *b = &((const branch *)right)->tile;
    double south = ldexp(a->z, a->level) - ldexp(b->z, b->level);
    double order = south != 0 ? south : ldexp(a->x, a->level) - ldexp(b->x, b->level);
    return (order > 0) - (order < 0);
}

/* Sorts the leaves, so that their order does not depend on which were reused. */
static vista_status add_kept_trees(layer *l, vista_error *error)
{
    VISTA_EACH (const vista_kept_leaf, leaf, l->stage->tree_reuse->leaves)
        if (!VISTA_PUSH(NULL, l->leaves, (branch){leaf->tile, .kept = &leaf->ref}))
            return VISTA_FAIL_MEMORY(error);
    if (l->leaves.count)
        qsort(l->leaves.items, l->leaves.count, sizeof(branch), compare_branches);
    return VISTA_OK;
}

static vista_status build_layer(layer *l, vista_layer_role role, vista_placed *placed, size_t count,
                                vista_error *error)
{
    l->tree.grid = l->stage->layout->site.grid->kind;
    vista_tile_key roots[VISTA_MAX_GRID_ROOTS];
    const unsigned root_count =
        l->stage->layout->site.grid->roots(top_level(l->stage->layout, placed, count), roots);
    VISTA_TRY(split_among(l, placed, count, roots, root_count, error));
    if (role == VISTA_ROLE_TREES)
        VISTA_TRY(add_kept_trees(l, error));
    l->packed = calloc(l->leaves.count + 1, sizeof *l->packed);
    if (!l->packed)
        return VISTA_FAIL_MEMORY(error);
    vista_jobs jobs = {l->leaves.count, l->stage->options->threads, l, pack_leaf, store_leaf};
    VISTA_TRY(vista_jobs_run(&jobs, error));
    VISTA_TRY(l->has_proxies ? add_proxies(l, error) : vista_tree_join_roots(&l->tree, error));
    return vista_writer_add_layer(l->stage->writer, l->name, role, 0, &l->tree, error);
}

static vista_status add_layer(layer l, vista_layer_role role, vista_placed *placed, size_t count,
                              vista_error *error)
{
    vista_status status =
        count || role == VISTA_ROLE_TREES ? build_layer(&l, role, placed, count, error) : VISTA_OK;
    for (size_t i = 0; l.packed && i < l.leaves.count; i++)
        free(l.packed[i].frame);
    free(l.packed);
    VISTA_FREE_ARRAY(NULL, l.leaves);
    vista_tree_free(&l.tree);
    return status;
}

/* Moves the vegetation to the front, and returns how much there is. */
static size_t gather_trees(const vista_model_table *models, vista_placed_list *placed)
{
    size_t trees = 0;
    VISTA_EACH (vista_placed, p, *placed)
        if (models->list.items[p->model].is_vegetation)
            swap(p, &placed->items[trees++]);
    return trees;
}

vista_status vista_bake_instances(const vista_stage *stage, vista_error *error)
{
    VISTA_TRY(vista_blame_description(
        stage->reporter, check_ids(stage->placed, stage->merged, stage->writer, error), error));
    vista_tree_reuse_drop_kept(stage->layout, stage->models, stage->placed, stage->tree_reuse);
    if (!VISTA_RESERVE(NULL, *stage->placed, 1))
        return VISTA_FAIL_MEMORY(error);
    size_t set_count = vista_writer_manifest(stage->writer)->sets.count;
    uint64_t *seeds = vista_arena_take(stage->arena, set_count, sizeof *seeds);
    if (!seeds)
        return VISTA_FAIL_MEMORY(error);
    for (uint32_t i = 0; i < set_count; i++)
        seeds[i] = vista_hash_string(vista_set_name(stage->writer, i));
    vista_placed *placed = stage->placed->items;
    size_t trees = gather_trees(stage->models, stage->placed);
    VISTA_TRY(
        add_layer((layer){stage, "trees", .seeds = seeds}, VISTA_ROLE_TREES, placed, trees, error));
    return add_layer((layer){stage, "objects", .seeds = seeds,
                             .has_proxies = vista_has_structures(stage->models)},
                     VISTA_ROLE_OBJECTS, placed + trees, stage->placed->count - trees, error);
}
