/* A recording runs this in every update, so each step is one multiplication or less. */
#include "src/trace/digest.h"

#include "src/base/bits.h"
#include "src/base/hash.h"

enum { LANES = 8 };

static uint64_t fold(uint64_t hash, uint64_t value)
{
    return ((hash << 23 | hash >> 41) ^ value) * UINT64_C(0x9e3779b97f4a7c15);
}

/* Sums and sums of sums, which tell one order from another, in lanes that compilers vectorize. */
static uint64_t fold_words(uint64_t hash, const void *words, size_t count)
{
    uint32_t sums[2][LANES] = {{0}}, row[LANES];
    const uint8_t *at = words;
    for (size_t rows = count / LANES; rows; rows--, at += sizeof row) {
        memcpy(row, at, sizeof row);
        for (int lane = 0; lane < LANES; lane++)
            sums[1][lane] += sums[0][lane] += row[lane];
    }
    for (int lane = 0; count >= LANES && lane < LANES; lane++)
        hash = fold(hash, (uint64_t)sums[1][lane] << 32 | sums[0][lane]);
    for (count %= LANES; count; count--, at += sizeof *row) {
        memcpy(row, at, sizeof *row);
        hash = fold(hash, *row);
    }
    return hash;
}

uint64_t vista_digest_frame(uint64_t hash, const vista_frame *frame)
{
    hash = vista_hash_mix(hash, (uint64_t)frame->loaded_count << 32 | frame->unloaded_count);
    for (uint32_t i = 0; i < frame->loaded_count; i++)
        hash = fold(hash, frame->loaded[i]->hash);
    for (uint32_t i = 0; i < frame->unloaded_count; i++)
        hash = fold(hash, frame->unloaded[i]->hash + frame->unloaded[i]->dropped_because);
    return hash;
}

static uint64_t digest_batch(uint64_t hash, const vista_batch *batch)
{
    hash = fold(hash, batch->node->hash + 2ULL * batch->count + batch->mirrored);
    if (batch->changed)
        hash = fold_words(hash, batch->slots, batch->count);
    if (batch->changed && batch->weights)
        hash = fold_words(hash, batch->weights, batch->count);
    return hash;
}

uint64_t vista_digest_draws(uint64_t hash, const vista_draw_list *list)
{
    for (uint32_t i = 0; i < list->tile_count; i++)
        hash = fold(hash, list->tiles[i]->node->hash + vista_float_bits(list->tiles[i]->weight));
    for (uint32_t i = 0; i < list->batch_count; i++)
        hash = digest_batch(hash, list->batches[i]);
    return vista_hash_mix(hash, list->triangle_count);
}

uint64_t vista_digest_clusters(uint64_t hash, const vista_cluster_list *list)
{
    if (!list)
        return hash;
    hash = fold_words(hash, list->ranges, list->view->range_count * sizeof *list->ranges / 4);
    hash = fold_words(hash, list->models, list->model_count * sizeof *list->models / 4);
    for (uint32_t i = 0; i < list->batch_count; i++)
        hash = fold(hash, list->batches[i]->node->hash + list->batches[i]->mirrored);
    return hash;
}
