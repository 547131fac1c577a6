/* Each view's list: the ranges of clusters that it may see, and the shader's constants. */
#include "src/clusters/clusters.h"
#include "src/draw/culler.h"

enum { MAX_WORK_GROUPS = 65535 }; /* that every GPU takes; the shader loops over the rest */

typedef struct lister {
    vista_clusters *clusters;
    vista_step *step;
    const vista_drawing *drawing;
    uint32_t index; /* of the viewer */
    const vista_viewer *viewer;
    const vista_viewer_tiles *tiles;
    vista_model_table *models;
} lister;

static void describe_view(const lister *l, const vista_view_pass *from, vista_cluster_view *view)
{
    const vista_draw_list *list = &from->lister.list;
    const vista_lod *lod = l->step->lod;
    const vista_vec3 origin = vista_vec3_load(list->origin);
    const vista_planes planes = vista_frustum_planes(&from->planes, ~0U, origin);
    *view = (vista_cluster_view){
        .hysteresis = (float)vista_globals_of(lod)->hysteresis,
        .smallest = (float)from->smallest,
        .origin_cell = {list->origin_cell[0], list->origin_cell[1], list->origin_cell[2]},
        .smallest_per_metre = (float)from->smallest_per_metre,
        .half_height = (float)lod->viewers[from->camera->view.viewer].optics.half_height,
        .thinning = (float)vista_rough_range(lod),
        .flags = (from->camera->view.shadow ? VISTA_CLUSTERS_SHADOW : 0U) |
                 (l->viewer->latches_cleared ? VISTA_CLUSTERS_CLEAR_LATCHES : 0U) |
                 (l->models->ends_fades ? VISTA_CLUSTERS_END_FADES : 0U),
        .fade_ticks = l->models->fade_ticks,
        .draw_count = (uint32_t)l->models->draws.count};
    memcpy(view->planes, planes.abcd, planes.count * sizeof *planes.abcd);
    vista_vec3_narrow(view->viewer, vista_sub(l->viewer->decided_from, origin));
    vista_vec3_narrow(view->eye, vista_sub(from->planes.eye, origin));
}

/* The viewer's own, unless the view's tags leave some out. NULL when memory runs out. */
static const vista_cluster_model *models_of(const lister *l, const vista_view_pass *from,
                                            vista_cluster_pass *pass)
{
    const vista_model_table *table = l->models;
    if (!from->matches_tags || !table->models.count)
        return table->models.items;
    if (!VISTA_RESERVE(l->step->allocator, pass->tagged, table->models.count)) {
        l->step->out_of_memory = true;
        return NULL;
    }
    memcpy(pass->tagged.items, table->models.items,
           table->models.count * sizeof *table->models.items);
    VISTA_EACH (const uint32_t, index, table->listed)
        if (!vista_view_takes_class(from, vista_model_at(l->step, *index)->cls))
            vista_draw_nothing(&pass->tagged.items[*index]);
    return pass->tagged.items;
}

static void begin_list(const lister *l, const vista_view_pass *from, vista_cluster_pass *pass)
{
    const vista_model_table *table = l->models;
    const vista_cluster_model *models = models_of(l, from, pass);
    describe_view(l, from, &pass->view);
    pass->ranges.count = 0;
    pass->list = (vista_cluster_list){&pass->view,
                                      .models = models,
                                      .draws = table->draws.items,
                                      .batches = table->batch_list.items,
                                      .model_count = models ? (uint32_t)table->models.count : 0,
                                      .batch_count = (uint32_t)table->batches.count,
                                      .viewer = from->camera->view.viewer,
                                      .coarse = table->coarse};
}

/* `range` comes with its own count as its `end`. Returns the count of all ranges so far. */
static uint32_t add_range(vista_cluster_pass *pass, vista_cluster_range range)
{
    range.end += pass->ranges.count ? pass->ranges.items[pass->ranges.count - 1].end : 0;
    pass->ranges.items[pass->ranges.count++] = range;
    return range.end;
}

/* Of no length if the tile could not be numbered. */
static vista_cluster_range range_of(const lister *l, const vista_visible_tile *visible)
{
    const uint32_t round = l->step->cache->round;
    vista_numbered_tile *own =
        vista_records_write(&l->clusters->records, l->step->allocator, visible->entry);
    l->step->out_of_memory |= !own;
    if (!own)
        return (vista_cluster_range){0};
    const bool appears = own->shown_at[l->index] + 1 != round;
    own->shown_at[l->index] = round;
    return (vista_cluster_range){
        own->span.first, own->span.count, visible->weight,
        (visible->tile.layer->role == VISTA_ROLE_TREES ? VISTA_RANGE_THINS : 0U) |
            (appears ? VISTA_RANGE_APPEARS : 0U)};
}

/* Numbers the tiles on show, and keeps their ranges. False when memory runs out. */
static bool gather_tiles(const lister *l)
{
    vista_clusters *clusters = l->clusters;
    clusters->on_show.count = 0;
    if (!VISTA_RESERVE(l->step->allocator, clusters->on_show, l->tiles->visible_tiles.count))
        return false;
    VISTA_EACH (const vista_visible_tile, visible, l->tiles->visible_tiles) {
        if (!visible->instance_memory)
            continue;
        vista_tile_range *tile = &clusters->on_show.items[clusters->on_show.count];
        tile->range = range_of(l, visible);
        tile->instance_count = ((const vista_instance_tile *)visible->entry->content)->count;
        tile->box = &visible->entry->box;
        clusters->on_show.count += tile->range.end != 0;
    }
    return true;
}

static void add_ranges_in_view(const lister *l, const vista_view_pass *from,
                               vista_cluster_pass *pass)
{
    VISTA_EACH (vista_tile_range, tile, l->clusters->on_show) {
        const bool is_unlit =
            from->camera->view.shadow &&
            vista_box_distance(tile->box, l->viewer->decided_from) > l->models->shadow_reach;
        tile->is_in_view = !is_unlit && vista_frustum_touches(&from->planes, tile->box, NULL);
        if (!tile->is_in_view)
            continue;
        pass->view.in_view_count = add_range(pass, tile->range);
        pass->list.max_instances += 2ULL * tile->instance_count;
    }
}

/* Latches and fades do not depend on where the camera points. */
static void add_other_ranges(const lister *l, vista_cluster_pass *pass)
{
    pass->view.decided_count = pass->view.in_view_count;
    VISTA_EACH (const vista_tile_range, tile, l->clusters->on_show)
        if (!tile->is_in_view)
            pass->view.decided_count = add_range(pass, tile->range);
}

static void list_view(const lister *l, uint32_t view)
{
    const vista_view_pass *from = &l->drawing->views[view];
    vista_cluster_pass *pass = &l->clusters->views[view];
    begin_list(l, from, pass);
    if (!pass->list.model_count)
        return;
    if (!VISTA_RESERVE(l->step->allocator, pass->ranges, l->clusters->on_show.count)) {
        l->step->out_of_memory = true;
        return;
    }
    add_ranges_in_view(l, from, pass);
    if (view == vista_lowest_bit(l->viewer->cluster_views))
        add_other_ranges(l, pass);
    pass->list.ranges = pass->ranges.items;
    pass->view.range_count = (uint32_t)pass->ranges.count;
    const uint32_t culling =
        pass->view.draw_count ? VISTA_MIN(pass->view.in_view_count, MAX_WORK_GROUPS) : 0;
    const uint32_t work_groups[VISTA_CLUSTER_PASSES] = {
        VISTA_MIN(pass->view.decided_count, MAX_WORK_GROUPS), culling, culling != 0, culling};
    memcpy(pass->list.work_groups, work_groups, sizeof work_groups);
}

void vista_clusters_list(vista_clusters *clusters, vista_step *step,
                         const vista_selection *selection, const vista_drawing *drawing)
{
    vista_record_table *records = &clusters->records;
    for (uint32_t viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++) {
        const lister l = {clusters,
                          step,
                          drawing,
                          viewer,
                          &step->cameras->viewers[viewer],
                          &selection->viewers[viewer],
                          &clusters->viewers[viewer]};
        if (!l.viewer->cluster_views)
            continue;
        step->out_of_memory |= !gather_tiles(&l);
        vista_model_table_show(l.models, step, viewer, records->mirrored.items,
                               records->mirrored.count);
        VISTA_EACH_BIT (view, l.viewer->cluster_views)
            list_view(&l, (uint32_t)view);
    }
    vista_records_publish(records);
}
