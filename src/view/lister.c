#include "src/view/lister.h"

void vista_lister_free(vista_lister *lister)
{
    for (int i = 0; i < VISTA_MAX_SLICES; i++) {
        VISTA_FREE_ARRAY(lister->allocator, lister->slices[i].tiles);
        VISTA_FREE_ARRAY(lister->allocator, lister->slices[i].occluded);
        VISTA_FREE_ARRAY(lister->allocator, lister->slices[i].rasters);
        VISTA_FREE_ARRAY(lister->allocator, lister->slices[i].ranges);
    }
    VISTA_FREE_ARRAY(lister->allocator, lister->tile_list);
    VISTA_FREE_ARRAY(lister->allocator, lister->occluded_list);
    VISTA_FREE_ARRAY(lister->allocator, lister->records);
    VISTA_FREE_ARRAY(lister->allocator, lister->keys);
    VISTA_FREE_ARRAY(lister->allocator, lister->batch_list);
    VISTA_FREE_ARRAY(lister->allocator, lister->slots);
    VISTA_FREE_ARRAY(lister->allocator, lister->weights);
    lister->list = (vista_draw_list){0};
}

void vista_lister_begin(vista_lister *lister, vista_vec3 eye, size_t node_capacity,
                        uint32_t slice_count)
{
    const double position[3] = {eye.x, eye.y, eye.z};
    lister->list = (vista_draw_list){0};
    for (int axis = 0; axis < 3; axis++)
        lister->list.origin_cell[axis] =
            vista_cell_of(position[axis] + VISTA_CELL_SIZE / 2.0, &lister->list.origin[axis]);
    lister->build += lister->build ? 1 : 2; /* a new record's 0 is never the build before */
    lister->slice_count = slice_count;
    for (vista_gathering *slice = lister->slices; slice < lister->slices + slice_count; slice++) {
        *slice = (vista_gathering){lister->allocator, slice->tiles, slice->occluded, slice->rasters,
                                   slice->ranges};
        slice->tiles.count = slice->occluded.count = slice->rasters.count = slice->ranges.count = 0;
    }
    lister->tile_list.count = lister->occluded_list.count = lister->keys.count = 0;

    size_t keys = node_capacity * VISTA_KEYS_PER_NODE;
    lister->out_of_memory = !VISTA_RESERVE(lister->allocator, lister->records, keys) ||
                            !VISTA_RESERVE(lister->allocator, lister->keys, keys) ||
                            !VISTA_RESERVE(lister->allocator, lister->batch_list, keys);
    while (!lister->out_of_memory && lister->records.count < keys)
        lister->records.items[lister->records.count++] = (vista_batch_record){0};
}

void vista_lister_skip(vista_lister *lister)
{
    lister->list = (vista_draw_list){0};
    lister->build++;
}

void vista_lister_follow_parts(vista_lister *lister, const vista_node *node)
{
    for (vista_gathering *slice = lister->slices; slice < lister->slices + lister->slice_count;
         slice++) {
        VISTA_EACH (vista_tile_draw, tile, slice->tiles)
            tile->parts = tile->node == node ? node->mesh->parts : tile->parts;
        VISTA_EACH (vista_tile_draw, tile, slice->occluded)
            tile->parts = tile->node == node ? node->mesh->parts : tile->parts;
    }
}

void vista_gather_tile(vista_gathering *out, const vista_tile_draw *tile, bool is_occluded)
{
    if (is_occluded) {
        vista_tile_draw bare = *tile;
        bare.raster_count = 0;
        bare.rasters = NULL;
        out->out_of_memory |= !VISTA_PUSH(out->allocator, out->occluded, bare);
        return;
    }
    if (!VISTA_RESERVE(out->allocator, out->rasters, out->rasters.count + tile->raster_count) ||
        !VISTA_PUSH(out->allocator, out->tiles, *tile)) {
        out->out_of_memory = true;
        return;
    }
    for (uint32_t i = 0; i < tile->raster_count; i++)
        out->rasters.items[out->rasters.count++] = tile->rasters[i];
}

static void join_tiles(vista_lister *lister, vista_gathering *slice)
{
    vista_draw_list *list = &lister->list;
    size_t raster = 0;
    VISTA_EACH (vista_tile_draw, tile, slice->tiles) {
        tile->rasters = tile->raster_count ? slice->rasters.items + raster : NULL;
        raster += tile->raster_count;
        slice->out_of_memory |= !VISTA_PUSH(lister->allocator, lister->tile_list, tile);
        for (uint32_t i = 0; i < tile->part_count; i++)
            list->triangle_count += tile->parts[i].index_count / 3;
    }
    VISTA_EACH (const vista_tile_draw, tile, slice->occluded)
        slice->out_of_memory |= !VISTA_PUSH(lister->allocator, lister->occluded_list, tile);
    list->occluded_tiles = lister->occluded_list.items;
    list->tiles_removed[VISTA_CULL_OCCLUSION] = (uint32_t)lister->occluded_list.count;
    list->tiles = lister->tile_list.items;
    list->tile_count = (uint32_t)lister->tile_list.count;
    list->coarse |= slice->coarse;
    for (int stage = 0; stage < VISTA_CULL_STAGES; stage++) {
        list->instances_removed[stage] += slice->instances_removed[stage];
        list->tiles_removed[stage] += slice->tiles_removed[stage];
    }
}

static void open_batch(vista_lister *lister, vista_batch_record *record,
                       const vista_masked_range *range)
{
    record->last_signature = record->listed_at == lister->build - 1 ? record->signature : 0;
    record->listed_at = lister->build;
    record->signature = range->node->hash ^ range->node->source;
    record->batch = (vista_batch){range->node, range->key & VISTA_KEY_MIRRORED, .key = range->key};
    lister->keys.items[lister->keys.count++] = range->key;
}

static void join_ranges(vista_lister *lister, vista_gathering *slice)
{
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    VISTA_EACH (vista_masked_range, range, slice->ranges) {
        vista_batch_record *record = &lister->records.items[range->key];
        if (record->listed_at != lister->build)
            open_batch(lister, record, range);
        uint64_t hash =
            (((uint64_t)vista_float_bits(range->weight) << 32 | range->first_slot) + 1) * odd;
        hash = (hash ^ hash >> 32 ^ range->lanes) * odd;
        record->signature =
            (record->signature << 5 | record->signature >> 59) * 5 + (hash ^ hash >> 29);
        range->place = record->batch.count;
        record->batch.count += vista_bit_count(range->lanes);
    }
}

/* Batches go by key, so that culling never changes their order. In `slots` the solid ones come
 * first, where the fading ones cannot shift them. Each is followed by room for a kernel to spoil.
 */
static bool lay_out_batches(vista_lister *lister)
{
    size_t totals[2] = {0};
    vista_sort(lister->keys.items, lister->keys.count);
    VISTA_EACH (const uint64_t, key, lister->keys)
        totals[(*key & VISTA_KEY_FADING) != 0] +=
            lister->records.items[*key].batch.count + VISTA_SIMD_PADDING;
    size_t capacities = lister->slots.capacity + lister->weights.capacity, next[2] = {0, totals[0]};
    if (!VISTA_RESERVE(lister->allocator, lister->slots, totals[0] + totals[1]) ||
        !VISTA_RESERVE(lister->allocator, lister->weights, totals[1]))
        return false;
    bool moved = capacities != lister->slots.capacity + lister->weights.capacity;

    VISTA_EACH (const uint64_t, key, lister->keys) {
        vista_batch_record *record = &lister->records.items[*key];
        vista_batch *batch = &record->batch;
        bool fades = batch->key & VISTA_KEY_FADING;
        batch->changed = record->signature != record->last_signature;
        record->intact = !batch->changed && !moved && !fades && record->offset == next[0];
        record->offset = (uint32_t)next[fades];
        batch->slots = lister->slots.items + record->offset;
        batch->weights = fades ? lister->weights.items + (record->offset - totals[0]) : NULL;
        next[fades] += batch->count + VISTA_SIMD_PADDING;
        lister->batch_list.items[lister->list.batch_count++] = batch;
        lister->list.instance_count += batch->count;
        lister->list.triangle_count +=
            (uint64_t)batch->count * (batch->node->mesh->index_count / 3);
    }
    lister->list.batches = lister->batch_list.items;
    return true;
}

static void write_ranges(vista_lister *lister, const vista_gathering *slice)
{
    VISTA_EACH (const vista_masked_range, range, slice->ranges) {
        const vista_batch_record *record = &lister->records.items[range->key];
        if (record->intact)
            continue;
        lister->kernels->list(range->lanes, range->first_slot,
                              lister->slots.items + record->offset + range->place);
        if (!record->batch.weights)
            continue;
        float *weights = (float *)record->batch.weights + range->place;
        for (unsigned i = 0, count = vista_bit_count(range->lanes); i < count; i += 8)
            for (unsigned j = 0; j < 8; j++)
                weights[i + j] = range->weight;
    }
}

void vista_lister_end(vista_lister *lister)
{
    const bool has_records = !lister->out_of_memory;
    for (vista_gathering *slice = lister->slices; slice < lister->slices + lister->slice_count;
         slice++) {
        join_tiles(lister, slice);
        if (has_records)
            join_ranges(lister, slice);
        lister->out_of_memory |= slice->out_of_memory;
    }
    if (!has_records || !lay_out_batches(lister)) {
        lister->out_of_memory = true;
        lister->build++; /* the host never saw these batches */
        return;
    }
    for (uint32_t slice = 0; slice < lister->slice_count; slice++)
        write_ranges(lister, &lister->slices[slice]);
}
