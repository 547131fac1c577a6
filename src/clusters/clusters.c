/* Which views get clusters. */
#include "src/clusters/clusters.h"

static bool has_instance_budget(const vista_step *step)
{
    for (uint32_t i = 0; i < step->worlds->shown->world.model_count; i++)
        if (vista_model_at(step, i)->cls->resolved.max_instances > 0)
            return true;
    return false;
}

static uint8_t views_that_ask(const vista_step *step, uint32_t viewer)
{
    unsigned views = 0;
    VISTA_EACH_BIT (view, vista_pages(step, viewer) ? step->cameras->viewers[viewer].views : 0)
        views |= (unsigned)step->cameras->views[view].view.clusters << view;
    return (uint8_t)views;
}

/* Both budgets rank instances against each other, which only the CPU's decisions can. */
void vista_clusters_begin(vista_clusters *clusters, const vista_step *step, vista_cameras *cameras)
{
    unsigned asking = 0, budgeted = 0;
    vista_records_begin(&clusters->records);
    for (uint32_t viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++) {
        vista_viewer *own = &cameras->viewers[viewer];
        const uint8_t views = views_that_ask(step, viewer);
        const bool is_known =
            clusters->asking >> viewer & 1 && !own->thresholds_changed && !step->worlds->changed;
        const bool has_budget =
            views && (is_known ? clusters->budgeted >> viewer & 1 : has_instance_budget(step));
        own->cluster_views = has_budget || step->is_planning ? 0 : views;
        asking |= views ? 1U << viewer : 0;
        budgeted |= has_budget ? 1U << viewer : 0;
    }
    clusters->asking = (uint8_t)asking;
    clusters->budgeted = (uint8_t)budgeted;
}

void vista_clusters_free(vista_clusters *clusters, const vista_allocator *allocator)
{
    vista_records_free(&clusters->records, allocator);
    VISTA_FREE_ARRAY(allocator, clusters->on_show);
    for (int i = 0; i < VISTA_MAX_VIEWS; i++) {
        vista_model_table_free(&clusters->viewers[i], allocator);
        VISTA_FREE_ARRAY(allocator, clusters->views[i].ranges);
        VISTA_FREE_ARRAY(allocator, clusters->views[i].tagged);
    }
}
