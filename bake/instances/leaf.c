#include "bake/instances/leaf.h"

#include <stdlib.h>

#include "bake/instances/leaf_recipe.h"

enum { CURVE_BITS = 12 };

typedef struct ranked {
    uint64_t run, along; /* what it must share with its run, and its place on the curve */
    const vista_placed *placed;
} ranked;

typedef struct vista_leaf_draft {
    ranked order[VISTA_LEAF_INSTANCES];
    vista_run_record runs[VISTA_LEAF_INSTANCES];
    int32_t places[VISTA_LEAF_INSTANCES][3];
    int16_t rotations[VISTA_LEAF_INSTANCES][4];
    float scales[VISTA_LEAF_INSTANCES][3];
    uint64_t ids[VISTA_LEAF_INSTANCES];
    int64_t origin[3];
    vista_instance_blob blob;
} leaf_draft;

/* How far along a Hilbert curve a cell is. Unlike Morton's it never jumps, so that any stretch of
 * it is compact. */
static uint32_t hilbert(uint32_t x, uint32_t z)
{
    uint32_t along = 0;
    for (int bit = CURVE_BITS - 1; bit >= 0; bit--) {
        uint32_t right = x >> bit & 1, far = z >> bit & 1;
        along = along << 2 | ((3 * right) ^ far);
        uint32_t turn = far - 1, mirror = turn & -right, swap = turn & (x ^ z);
        x ^= swap ^ mirror;
        z ^= swap ^ mirror;
    }
    return along;
}

static uint32_t flags_of(const vista_placed *p)
{
    return (p->lists_id ? VISTA_RUN_LISTS_IDS : 0) |
           (p->scale[0] * p->scale[1] * p->scale[2] < 0 ? VISTA_RUN_MIRRORED : 0);
}

static int compare_ranked(const void *left, const void *right)
{
    const ranked *a = left, *b = right;
    if (a->run != b->run)
        return a->run < b->run ? -1 : 1;
    if (a->along != b->along)
        return a->along < b->along ? -1 : 1;
    return (a->placed->id > b->placed->id) - (a->placed->id < b->placed->id);
}

static void rank(ranked *order, const vista_placed *placed, size_t count, vista_rect square)
{
    double cells = ((1 << CURVE_BITS) - 1) / vista_rect_longest_side(square);
    for (size_t i = 0; i < count; i++) {
        const vista_placed *p = &placed[i];
        vista_vec3 position = vista_placed_position(p);
        vista_point at = vista_rect_nearest(square, (vista_point){position.x, position.z});
        order[i] = (ranked){(uint64_t)p->set << 34 | (uint64_t)p->model << 2 | flags_of(p),
                            hilbert((uint32_t)((at.x - square.min.x) * cells),
                                    (uint32_t)((at.z - square.min.z) * cells)),
                            p};
    }
    qsort(order, count, sizeof *order, compare_ranked);
}

/* Gives the tile the box, the radius and the mask of its instances' spheres. */
static void bound_instances(const vista_instance_blob *b, vista_tile_draft *tile)
{
    const double slack = 1.001; /* for the rounding of whoever places them again */
    vista_box box = vista_box_empty();
    size_t i = 0;
    for (const vista_run_record *run = b->runs; run < b->runs + b->run_count; run++) {
        const vista_vec3 center = vista_vec3_widen(run->center);
        tile->model_mask |= UINT64_C(1) << run->model % 64;
        for (const size_t end = i + run->count; i < end; i++) {
            const int32_t *p = &b->places[3 * i];
            const vista_vec3 scale = vista_vec3_widen(&b->scales[3 * i]);
            const double largest =
                VISTA_MAX(fabs(scale.x), VISTA_MAX(fabs(scale.y), fabs(scale.z)));
            const double radius = run->radius * largest * slack;
            double turn[4];
            for (int k = 0; k < 4; k++)
                turn[k] = b->rotations[4 * i + k] * (1.0 / INT16_MAX);
            const vista_vec3 place =
                vista_times((vista_vec3){p[0], p[1], p[2]}, 1.0 / VISTA_LATTICE);
            vista_box_include(&box, vista_add(place, vista_rotate(turn, vista_mul(center, scale))),
                              radius);
            tile->max_radius = VISTA_MAX(tile->max_radius, (float)radius);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        tile->box.min[axis] = box.min[axis] + (double)b->origin[axis] / VISTA_LATTICE;
        tile->box.max[axis] = box.max[axis] + (double)b->origin[axis] / VISTA_LATTICE;
    }
    vista_round_box(&tile->box);
}

static void append(leaf_draft *d, const vista_placed *p)
{
    uint32_t at = d->blob.count++;
    for (int axis = 0; axis < 3; axis++)
        d->places[at][axis] = (int32_t)(p->place[axis] - d->origin[axis]);
    memcpy(d->rotations[at], p->rotation, sizeof p->rotation);
    memcpy(d->scales[at], p->scale, sizeof p->scale);
    if (p->lists_id)
        d->ids[d->blob.id_count++] = p->id;
    d->runs[d->blob.run_count - 1].count++;
}

static void draft_listed(const vista_leaf_packer *packer, vista_placed *placed, size_t count,
                         vista_rect square, const double origin[3])
{
    const vista_stage *stage = packer->scatterer.stage;
    const vista_bake_grid *grid = stage->layout->site.grid;
    leaf_draft *d = packer->draft;
    rank(d->order, placed, count, square);
    for (size_t i = 0; grid->to_world && i < count; i++)
        placed[i] = grid->to_world(placed[i]);
    for (int axis = 0; axis < 3; axis++) /* whole metres keep coarse places coarse */
        d->origin[axis] = vista_to_lattice(floor(origin[axis]));
    d->blob = (vista_instance_blob){d->origin,    d->runs, d->places[0], d->rotations[0],
                                    d->scales[0], d->ids,  .count = 0};
    for (size_t i = 0; i < count; i++) {
        const vista_placed *p = d->order[i].placed;
        if (i == 0 || d->order[i].run != d->order[i - 1].run) {
            vista_run_record *run = &d->runs[d->blob.run_count++];
            *run = vista_start_run(&stage->models->list.items[p->model], p->set,
                                   packer->seeds[p->set]);
            run->flags = flags_of(p);
        }
        append(d, p);
    }
}

/* The instances as a scene will get them. */
static vista_status expand(vista_leaf_packer *packer, const vista_packed *packed,
                           vista_instance_blob *blob, vista_error *error)
{
    const vista_blob_ref *ref = &packed->ref;
    if (!VISTA_RESERVE(NULL, packer->expanded, ref->size))
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(vista_unpack(&packer->unpacker, (vista_bytes){packed->frame, packed->frame_size},
                           ref->hash, packer->expanded.items, ref->size, error));
    return vista_parse_instances((vista_bytes){packer->expanded.items, ref->size}, blob, error);
}

vista_status vista_leaf_pack(vista_leaf_packer *packer, vista_placed *placed, size_t count,
                             const vista_survivor *survivors, size_t survivor_count,
                             vista_made_tile *tile, vista_error *error)
{
    const vista_layout *layout = packer->scatterer.stage->layout;
    const vista_tile_key key = {tile->draft.level, tile->draft.x, tile->draft.z};
    const vista_rect square = vista_tile_square(layout, key.level, key.x, key.z);
    if (!packer->draft && !(packer->draft = malloc(sizeof *packer->draft)))
        return VISTA_FAIL_MEMORY(error);
    vista_vec3_store(tile->draft.origin, layout->site.grid->origin(layout->bucket_size, key));
    draft_listed(packer, placed, count, square, tile->draft.origin);
    vista_instance_blob blob = packer->draft->blob;
    if (survivor_count) {
        VISTA_TRY(vista_pack_survivors(&packer->scatterer, square, survivors, survivor_count, &blob,
                                       &tile->content, error));
        VISTA_TRY(expand(packer, &tile->content, &blob, error));
    } else {
        VISTA_TRY(vista_pack_instances(&blob, &tile->content, error));
    }
    bound_instances(&blob, &tile->draft);
    return VISTA_OK;
}

/* Where the runs lie in a stored blob that is known to decode. */
static size_t offset_of_runs(const uint8_t *payload)
{
    const vista_blob_header *header = (const vista_blob_header *)payload;
    const vista_table_entry *entries = (const vista_table_entry *)(header + 1);
    size_t at = sizeof *header + header->table_count * sizeof *entries;
    if (header->expanded_size)
        return at + sizeof(vista_scatter_record);
    for (uint32_t i = 0; i < header->table_count && entries[i].tag != VISTA_TAG_RUNS; i++)
        at += entries[i].extent;
    return at;
}

vista_status vista_leaf_refit(vista_leaf_packer *packer, vista_made_tile *tile, vista_error *error)
{
    const vista_stage *stage = packer->scatterer.stage;
    vista_instance_blob blob;
    VISTA_TRY(vista_previous_copy(stage->previous, &tile->content, error));
    VISTA_TRY(expand(packer, &tile->content, &blob, error));
    uint8_t *payload = packer->unpacker.payload.items;
    const size_t size = packer->unpacker.payload.count, at = offset_of_runs(payload);
    vista_run_record *runs = (vista_run_record *)blob.runs; /* in `expanded` */
    if (blob.needs.models > stage->models->list.count || at + blob.run_count * sizeof *runs > size)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "the world being replaced is damaged");
    for (vista_run_record *run = runs; run < runs + blob.run_count; run++) {
        const vista_model_facts *facts = stage->models->list.items[run->model].facts;
        memcpy(run->center, facts->center, sizeof run->center);
        run->radius = facts->radius;
    }
    memcpy(payload + at, runs, blob.run_count * sizeof *runs);
    tile->draft.max_radius = 0;
    bound_instances(&blob, &tile->draft);
    return vista_repack((vista_bytes){payload, size}, &tile->content, error);
}

void vista_leaf_packer_free(vista_leaf_packer *packer)
{
    vista_scatterer_free(&packer->scatterer);
    free(packer->draft);
    vista_unpacker_free(&packer->unpacker);
    VISTA_FREE_ARRAY(NULL, packer->expanded);
}
