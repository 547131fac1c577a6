#include "src/view/lister.h"

void vista_lister_free(vista_lister *lister)
{
    VISTA_FREE_ARRAY(lister->allocator, lister->tiles);
    VISTA_FREE_ARRAY(lister->allocator, lister->tile_list);
    VISTA_FREE_ARRAY(lister->allocator, lister->rasters);
    VISTA_FREE_ARRAY(lister->allocator, lister->strands);
    VISTA_FREE_ARRAY(lister->allocator, lister->records);
    VISTA_FREE_ARRAY(lister->allocator, lister->batch_list);
    VISTA_FREE_ARRAY(lister->allocator, lister->slots);
    VISTA_FREE_ARRAY(lister->allocator, lister->weights);
    lister->list = (vista_draw_list){0};
}

void vista_lister_begin(vista_lister *lister, vista_vec3 eye, size_t node_capacity)
{
    const double position[3] = {eye.x, eye.y, eye.z};
    lister->list = (vista_draw_list){0};
    for (int axis = 0; axis < 3; axis++)
        lister->list.origin_cell[axis] =
            vista_cell_of(position[axis] + VISTA_CELL_SIZE / 2.0, &lister->list.origin[axis]);
    lister->build += lister->build ? 1 : 2; /* a new record's 0 is never the build before */
    lister->tiles.count = lister->rasters.count = lister->strands.count = lister->batch_list.count =
        0;

    size_t keys = node_capacity * VISTA_KEYS_PER_NODE;
    lister->out_of_memory = !VISTA_RESERVE(lister->allocator, lister->records, keys) ||
                            !VISTA_RESERVE(lister->allocator, lister->batch_list, keys);
    while (!lister->out_of_memory && lister->records.count < keys)
        lister->records.items[lister->records.count++] = (vista_batch_record){0};
}

void vista_lister_skip(vista_lister *lister)
{
    lister->list = (vista_draw_list){0};
    lister->build++;
}

void vista_lister_add_tile(vista_lister *lister, const vista_tile_draw *tile)
{
    const vista_allocator *allocator = lister->allocator;
    if (!VISTA_RESERVE(allocator, lister->rasters, lister->rasters.count + tile->raster_count) ||
        !VISTA_RESERVE(allocator, lister->tile_list, lister->tiles.count + 1) ||
        !VISTA_PUSH(allocator, lister->tiles, *tile)) {
        lister->out_of_memory = true;
        return;
    }
    for (uint32_t i = 0; i < tile->raster_count; i++)
        lister->rasters.items[lister->rasters.count++] = tile->rasters[i];
    for (uint32_t i = 0; i < tile->part_count; i++)
        lister->list.triangle_count += tile->parts[i].index_count / 3;
}

void vista_lister_open_batch(vista_lister *lister, uint32_t key, const vista_node *node)
{
    vista_batch_record *record = &lister->records.items[key];
    record->last_signature = record->listed_at == lister->build - 1 ? record->signature : 0;
    record->listed_at = lister->build;
    record->signature = node->hash ^ node->source;
    record->batch = (vista_batch){node, key & VISTA_KEY_MIRRORED, .key = key};
    lister->batch_list.items[lister->batch_list.count++] = &record->batch;
}

static void finish_tiles(vista_lister *lister)
{
    size_t raster = 0;
    for (size_t i = 0; i < lister->tiles.count; i++) {
        vista_tile_draw *tile = &lister->tiles.items[i];
        tile->rasters = tile->raster_count ? lister->rasters.items + raster : NULL;
        raster += tile->raster_count;
        lister->tile_list.items[i] = tile;
    }
    lister->list.tiles = lister->tile_list.items;
    lister->list.tile_count = (uint32_t)lister->tiles.count;
}

/* The solid batches come first in `slots`, where the fading ones cannot shift them. */
static bool lay_out_batches(vista_lister *lister)
{
    size_t totals[2] = {0};
    VISTA_EACH (const vista_batch *, batch, lister->batch_list)
        totals[((*batch)->key & VISTA_KEY_FADING) != 0] += (*batch)->count;
    size_t capacities = lister->slots.capacity + lister->weights.capacity, next[2] = {0, totals[0]};
    if (!VISTA_RESERVE(lister->allocator, lister->slots, totals[0] + totals[1]) ||
        !VISTA_RESERVE(lister->allocator, lister->weights, totals[1]))
        return false;
    bool moved = capacities != lister->slots.capacity + lister->weights.capacity;

    VISTA_EACH (const vista_batch *, each, lister->batch_list) {
        vista_batch_record *record = &lister->records.items[(*each)->key];
        vista_batch *batch = &record->batch;
        bool fades = batch->key & VISTA_KEY_FADING;
        batch->changed = record->signature != record->last_signature;
        record->intact = !batch->changed && !moved && !fades && record->offset == next[0];
        record->offset = record->written = (uint32_t)next[fades];
        batch->slots = lister->slots.items + record->offset;
        batch->weights = fades ? lister->weights.items + (record->offset - totals[0]) : NULL;
        next[fades] += batch->count;
        lister->list.instance_count += batch->count;
        lister->list.triangle_count +=
            (uint64_t)batch->count * (batch->node->mesh->index_count / 3);
    }
    return true;
}

void vista_lister_finish(vista_lister *lister)
{
    finish_tiles(lister);
    if (!lay_out_batches(lister)) {
        lister->out_of_memory = true;
        lister->build++; /* the host never saw these batches */
        return;
    }
    VISTA_EACH (const vista_strand, strand, lister->strands) {
        vista_batch_record *record = &lister->records.items[strand->key];
        if (record->intact)
            continue;
        uint32_t *start = lister->slots.items + record->written;
        uint32_t count =
            (uint32_t)(lister->kernels->list(strand->lanes, strand->first_slot, start) - start);
        float *weights = (float *)record->batch.weights;
        for (uint32_t i = 0; weights && i < count; i++)
            weights[record->written - record->offset + i] = strand->weight;
        record->written += count;
    }
    lister->list.batches = lister->batch_list.items;
    lister->list.batch_count = (uint32_t)lister->batch_list.count;
}
