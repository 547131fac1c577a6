/* What is drawn for each level of a viewer's models, and the indirect draws of those meshes. */
#include "src/clusters/models.h"

typedef struct batcher {
    vista_model_table *table;
    vista_step *step;
} batcher;

void vista_model_table_free(vista_model_table *table, const vista_allocator *allocator)
{
    VISTA_FREE_ARRAY(allocator, table->models);
    VISTA_FREE_ARRAY(allocator, table->uses);
    VISTA_FREE_ARRAY(allocator, table->listed);
    VISTA_FREE_ARRAY(allocator, table->draws);
    VISTA_FREE_ARRAY(allocator, table->batches);
    VISTA_FREE_ARRAY(allocator, table->batch_list);
}

/* Returns a bit for each. A level outside the rule's limits stands for the nearest inside. */
static unsigned choose_substitutes(const batcher *b, uint32_t index)
{
    const vista_model_use *use = &b->table->uses.items[index];
    uint32_t *substitutes = b->table->models.items[index].substitutes;
    vista_lod_chain *chain = vista_model_at(b->step, index);
    vista_model_resolve(b->step, chain);
    if (use->needed) {
        const unsigned finest = vista_lowest_bit(use->needed);
        b->table->coarse |= chain->substitute[finest] > finest;
    }
    const bool shows = use->needed && chain->substitute[0] != VISTA_NO_LEVEL;
    unsigned levels = 0;
    for (unsigned level = 0; level < VISTA_CHAIN_LEVELS; level++) {
        const unsigned allowed =
            level == VISTA_IMPOSTOR ? level : VISTA_CLAMP(level, use->finest, use->coarsest);
        substitutes[level] = shows ? chain->substitute[allowed] : VISTA_NONE;
        levels |= (unsigned)shows << chain->substitute[allowed];
    }
    return levels;
}

/* Only the GPU knows what is fading, so a level stays for one fade after it could last be shown. */
static void keep_outgoing(const batcher *b, vista_model_use *use, unsigned shown)
{
    const uint16_t now = b->step->time.fade_clock;
    VISTA_EACH_BIT (level, use->shown & ~shown)
        use->left_at[level] = now;
    unsigned outgoing = b->table->ends_fades ? 0 : (use->outgoing | use->shown) & ~shown;
    VISTA_EACH_BIT (level, outgoing)
        if ((uint16_t)(now - use->left_at[level]) >= VISTA_FADE_TICKS)
            outgoing &= ~(1U << level);
    use->shown = (uint16_t)shown;
    use->outgoing = (uint16_t)outgoing;
}

/* Returns the first draw of the first winding, or VISTA_NONE. */
static uint32_t add_batches(const batcher *b, const vista_node *node, unsigned windings)
{
    vista_model_table *table = b->table;
    const vista_allocator *allocator = b->step->allocator;
    const uint32_t parts = node->mesh->part_count, first = (uint32_t)table->draws.count;
    if (!VISTA_RESERVE(allocator, table->draws, first + (size_t)windings * parts) ||
        !VISTA_RESERVE(allocator, table->batches, table->batches.count + windings) ||
        !VISTA_RESERVE(allocator, table->batch_list, table->batches.count + windings)) {
        b->step->out_of_memory = true;
        return VISTA_NONE;
    }
    for (unsigned winding = 0; parts && winding < windings; winding++) {
        table->batches.items[table->batches.count++] =
            (vista_cluster_batch){node, winding == 1, (uint32_t)table->draws.count};
        for (uint32_t i = 0; i < parts; i++)
            table->draws.items[table->draws.count++] = (vista_indirect_draw){
                node->mesh->parts[i].index_count, .first_index = node->mesh->parts[i].first_index,
                .part_count = i ? 0 : parts};
    }
    return parts ? first : VISTA_NONE;
}

/* Returns whether it has any level to draw. */
static bool batch_model(const batcher *b, uint32_t index, unsigned windings)
{
    vista_model_use *use = &b->table->uses.items[index];
    vista_cluster_model *model = &b->table->models.items[index];
    vista_lod_chain *chain = vista_model_at(b->step, index);
    keep_outgoing(b, use, choose_substitutes(b, index));
    const unsigned levels = use->shown | use->outgoing;
    vista_draw_nothing(model);
    if (!levels)
        return false;
    vista_model_touch(b->step, chain, levels);
    VISTA_EACH_BIT (level, levels)
        model->draws[level] = add_batches(b, vista_model_node(chain, (unsigned)level), windings);
    b->table->shadow_reach =
        VISTA_MAX(b->table->shadow_reach, model->thresholds[VISTA_THRESHOLD_SHADOW]);
    return true;
}

void vista_model_table_show(vista_model_table *table, vista_step *step, uint32_t viewer,
                            const bool *mirrored, size_t count)
{
    const batcher b = {table, step};
    size_t kept = 0;
    table->fade_ticks = (uint16_t)(step->time.fade_clock - table->fade_clock);
    table->fade_clock = step->time.fade_clock;
    table->ends_fades = step->cameras->viewers[viewer].snap;
    table->draws.count = table->batches.count = 0;
    table->shadow_reach = -1;
    table->coarse = false;
    VISTA_EACH (const uint32_t, index, table->listed) {
        const bool shows = batch_model(&b, *index, *index < count && mirrored[*index] ? 2 : 1);
        table->uses.items[*index].is_listed = shows;
        if (shows)
            table->listed.items[kept++] = *index;
    }
    table->listed.count = kept;
    table->shadow_reach *= (float)(1 + vista_globals_of(step->lod)->hysteresis);
    for (size_t i = 0; i < table->batches.count; i++)
        table->batch_list.items[i] = &table->batches.items[i];
}
