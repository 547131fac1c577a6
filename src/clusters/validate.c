/* What a host's shader relies on, since it checks no index. */
#include "src/base/validate.h"
#include "src/clusters/clusters.h"

/* The tiles' spans and the gaps fill the capacity. */
static const char *validate_records(const vista_record_table *table, const vista_cache *cache)
{
    uint64_t total = 0, numbered = 0;
    for (size_t i = 0; i < table->tiles.count; i++) {
        const vista_record_span span = table->tiles.items[i].span;
        VISTA_INVARIANT(!span.count || span.first + span.count <= table->frame.capacity);
        VISTA_INVARIANT(!span.count ||
                        vista_entry_is(cache->entries.items[i], VISTA_NODE_INSTANCES));
        total += span.count;
        numbered += span.count != 0;
    }
    VISTA_EACH (const vista_record_span, gap, table->gaps) {
        VISTA_INVARIANT(gap->count);
        VISTA_INVARIANT(gap == table->gaps.items || gap[-1].first + gap[-1].count < gap->first);
        total += gap->count;
    }
    VISTA_INVARIANT(total == table->frame.capacity && numbered == table->numbered);
    return NULL;
}

static const char *validate_draws(const vista_cluster_list *list, const vista_cache *cache)
{
    uint32_t draws = 0;
    for (uint32_t i = 0; i < list->batch_count; i++) {
        const vista_entry *entry = vista_entry_of(list->batches[i]->node);
        VISTA_INVARIANT(vista_entry_is_ready(entry) && entry->used_at == cache->round);
        VISTA_INVARIANT(list->batches[i]->first_draw == draws);
        draws += entry->node.mesh->part_count;
    }
    VISTA_INVARIANT(draws == list->view->draw_count);
    for (const vista_cluster_model *m = list->models; m && m < list->models + list->model_count;
         m++)
        for (int level = 0; level < VISTA_CHAIN_LEVELS; level++)
            VISTA_INVARIANT(m->draws[level] == VISTA_NONE ||
                            (m->draws[level] < draws && list->draws[m->draws[level]].part_count));
    return NULL;
}

static const char *validate_ranges(const vista_cluster_list *list, uint32_t capacity)
{
    uint32_t before = 0;
    for (uint32_t i = 0; i < list->view->range_count; before = list->ranges[i++].end) {
        const vista_cluster_range *range = &list->ranges[i];
        VISTA_INVARIANT(range->end > before && range->first + range->end - before <= capacity);
        VISTA_INVARIANT(range->weight > 0 && range->weight <= 1);
    }
    VISTA_INVARIANT(before == VISTA_MAX(list->view->decided_count, list->view->in_view_count));
    return NULL;
}

const char *vista_clusters_validate(const vista_clusters *clusters, const vista_step *step)
{
    for (uint32_t view = 0; view < VISTA_MAX_VIEWS; view++) {
        const vista_cluster_list *list = &clusters->views[view].list;
        if (!vista_gets_clusters(step, view))
            continue;
        VISTA_INVARIANT(!list->view->range_count ||
                        list->model_count == step->worlds->shown->world.model_count);
        VISTA_VALIDATE(validate_draws(list, step->cache));
        VISTA_VALIDATE(validate_ranges(list, clusters->records.frame.capacity));
    }
    return validate_records(&clusters->records, step->cache);
}
