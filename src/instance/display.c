/* From the levels that a tile's instances want to the levels that they show. */
#include "src/instance/read_ahead.h"
#include "src/model/chains.h"

typedef struct displayer {
    vista_step *step;
    vista_planning *planning;
    uint32_t viewer;
    const vista_instance_tile *tile;
    vista_instance_view view;
    bool at_once;
} displayer;

static void summarize_display(vista_cluster_header *header, const vista_display *display)
{
    header->used_levels = display->shown_levels | display->outgoing_levels;
    header->dirty = false;
    header->fading = display->fading != 0;
    header->oldest_fade = display->oldest;
    header->shown = (uint8_t)vista_bit_count(display->present);
    header->present = display->present;
    header->coarse = display->coarse;
    header->some_cast = (display->present & display->shadow) != 0;
    header->all_cast = !(display->present & ~display->shadow);
}

static void display_cluster(const displayer *d, const vista_lod_chain *model, uint32_t index)
{
    const vista_cluster_state *cluster_state = &d->view.states[index];
    const vista_mask hidden = d->tile->clusters[index].hidden;
    const vista_wanted *wanted = &cluster_state->wanted;
    vista_display *display = &d->view.displays[index];
    vista_cluster_header *header = &d->view.clusters[index];
    vista_wanted allowed;
    const unsigned plan = VISTA_IS_FULL ? header->plan : 0;
    if (hidden | cluster_state->over_budget | plan) {
        allowed = vista_wanted_without(wanted, hidden | cluster_state->over_budget);
        vista_wanted_apply(&allowed, plan);
        wanted = &allowed;
        vista_display_clear(display, hidden);
    }
    vista_display_set(display, wanted, model->substitute, d->step->time.fade_clock, d->at_once);
    summarize_display(header, display);
}

static void pay_for_fades(const displayer *d, const vista_lod_chain *model, uint32_t index)
{
    const vista_spheres *bounds = &d->tile->cluster_spheres;
    vista_box box = vista_box_empty();
    vista_box_include(&box, vista_add(d->tile->origin, vista_sphere_center(bounds, index)),
                      bounds->radius[index]);
    if (vista_plan_affords_fades(d->planning, d->step, d->viewer, model, &d->view.displays[index],
                                 &box))
        return;
    vista_display_end_fades(&d->view.displays[index]);
    summarize_display(&d->view.clusters[index], &d->view.displays[index]);
}

static void display_clusters(const displayer *d, const vista_lod_chain *model, uint32_t index,
                             bool all)
{
    const vista_run *run = &d->tile->runs[index];
    vista_run_header *header = &d->view.runs[index];
    const uint16_t now = d->step->time.fade_clock;
    vista_run_header sum = {header->wake_at, model->revision,
                            .wanted_levels = header->wanted_levels};
    unsigned greatest_age = 0;
    for (uint32_t i = run->first_cluster; i < run->end_cluster; i++) {
        const vista_cluster_header *cluster = &d->view.clusters[i];
        if (i + VISTA_CLUSTERS_AHEAD < d->tile->cluster_count)
            vista_read_display_ahead(d->tile, &d->view, i + VISTA_CLUSTERS_AHEAD, now);
        if (all || vista_display_is_due(cluster, now) || (d->at_once && cluster->fading))
            display_cluster(d, model, i);
        if (cluster->fading && vista_is_planning(d->step))
            pay_for_fades(d, model, i);
        const unsigned age = cluster->fading ? (uint16_t)(now - cluster->oldest_fade) : 0;
        greatest_age = VISTA_MAX(greatest_age, age);
        sum.used_levels |= cluster->used_levels;
        sum.shown += cluster->shown;
        sum.fading |= cluster->fading;
        sum.coarse |= cluster->coarse;
    }
    sum.oldest_fade = (uint16_t)(now - greatest_age);
    d->view.stamps->shown += sum.shown - header->shown;
    *header = sum;
    /* What is new has not been tested, and a viewer at rest gets no new build. */
    if (d->step->cameras->viewers[d->viewer].speed == 0)
        d->view.stamps->occluded_in = 0;
}

static void display_run(const displayer *d, uint32_t index, bool all)
{
    const vista_run_header *header = &d->view.runs[index];
    if (!all && !header->dirty && !header->fading && !header->wanted_levels && !header->used_levels)
        return;
    vista_lod_chain *model = vista_model_at(d->step, d->tile->runs[index].model);
    vista_model_resolve(d->step, model);
    all |= header->model_revision != model->revision;
    if (all || vista_run_is_due(header, d->step->time.fade_clock) ||
        (header->fading && (d->at_once || vista_is_planning(d->step))))
        display_clusters(d, model, index, all);
    vista_model_touch(d->step, model, header->used_levels);
}

static void display_tile(vista_step *step, vista_planning *planning, uint32_t viewer,
                         vista_visible_tile *visible)
{
    const vista_instance_tile *tile = visible->entry->content;
    const vista_instance_view view = vista_instance_view_on(tile, visible->instance_memory);
    /* A tile that was not on show fades in whole, and what it showed then may have left memory. */
    const bool appears = view.stamps->shown_at + 1 < step->cache->round;
    const bool all = appears || view.stamps->hidden_revision != tile->hidden_revision;
    const displayer d = {step, planning, viewer,
                         tile, view,     appears || step->cameras->viewers[viewer].snap};
    view.stamps->shown_at = step->cache->round;
    view.stamps->hidden_revision = tile->hidden_revision;
    for (uint32_t run = 0; run < tile->run_count; run++)
        display_run(&d, run, all);
    visible->instance_count = view.stamps->shown;
}

void vista_instances_display(vista_step *step, uint32_t viewer, const vista_viewer_tiles *tiles,
                             vista_planning *planning)
{
    for (size_t i = 0; i < tiles->visible_tiles.count; i++) {
        vista_read_displays_ahead(tiles, i, step->time.fade_clock);
        if (tiles->visible_tiles.items[i].instance_memory)
            display_tile(step, planning, viewer, &tiles->visible_tiles.items[i]);
    }
}
