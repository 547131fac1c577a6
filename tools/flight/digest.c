#include "tools/flight/digest.h"

#include "src/base/bits.h"
#include "src/base/hash.h"

uint64_t digest_frame(uint64_t hash, const vista_frame *frame)
{
    hash = vista_hash_mix(hash, (uint64_t)frame->loaded_count << 32 | frame->unloaded_count);
    for (uint32_t i = 0; i < frame->loaded_count; i++)
        hash = vista_hash_mix(hash, frame->loaded[i]->hash);
    for (uint32_t i = 0; i < frame->unloaded_count; i++)
        hash = vista_hash_mix(hash, frame->unloaded[i]->hash + frame->unloaded[i]->dropped_because);
    return hash;
}

static uint64_t digest_batch(uint64_t hash, const vista_batch *batch)
{
    hash = vista_hash_mix(vista_hash_mix(hash, batch->node->hash),
                          2ULL * batch->count + batch->mirrored);
    for (uint32_t i = 0; batch->changed && i < batch->count; i++) {
        const uint64_t weight = batch->weights ? vista_float_bits(batch->weights[i]) : 0;
        hash = (hash << 1 | hash >> 63) * 5 + (weight << 32 | batch->slots[i]);
    }
    return hash;
}

uint64_t digest_draws(uint64_t hash, const vista_draw_list *list)
{
    for (uint32_t i = 0; i < list->tile_count; i++)
        hash = vista_hash_mix(vista_hash_mix(hash, list->tiles[i]->node->hash),
                              vista_float_bits(list->tiles[i]->weight));
    for (uint32_t i = 0; i < list->batch_count; i++)
        hash = digest_batch(hash, list->batches[i]);
    return vista_hash_mix(hash, list->triangle_count);
}
