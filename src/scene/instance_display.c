/* From the forms that a tile's instances want to the forms that they show. */
#include "src/scene/ladders.h"

static void display_cluster(const vista_scene *scene, const vista_ladder *model,
                            const vista_instance_view *view, uint32_t index, vista_mask hidden,
                            bool at_once)
{
    const vista_cluster_decision *decision = &view->decisions[index];
    const vista_wanted *wanted = &decision->wanted;
    vista_display *display = &view->displays[index];
    vista_wanted allowed;
    if (hidden | decision->over_budget) {
        allowed = vista_wanted_without(wanted, hidden | decision->over_budget);
        wanted = &allowed;
        vista_display_clear(display, hidden);
    }
    vista_display_set(display, wanted, model->substitute, scene->fade_clock, at_once);
    vista_brief *brief = &view->clusters[index];
    brief->used_forms = display->shown_forms | display->outgoing_forms;
    brief->dirty = false;
    brief->fading = display->fading != 0;
    brief->oldest_fade = display->oldest;
    brief->shown = vista_bit_count(display->present);
    brief->coarse = display->coarse;
}

static bool has_ended(const vista_scene *scene, uint16_t fade)
{
    return (uint16_t)(scene->fade_clock - fade) >= VISTA_FADE_TICKS;
}

static void display_run(vista_scene *scene, const vista_instance_tile *tile,
                        const vista_instance_view *view, uint32_t index, bool all, bool at_once)
{
    const vista_run *run = &tile->runs[index];
    vista_brief *brief = &view->runs[index];
    vista_ladder *model = &scene->catalog->models[run->model];
    if (!all && !brief->dirty && !brief->fading && !brief->wanted_forms && !brief->used_forms)
        return;
    vista_model_resolve(scene, model);
    all |= brief->model_revision != model->revision;
    brief->model_revision = model->revision;
    if (all || brief->dirty || brief->fading) {
        vista_brief sum = {brief->wake_at, brief->model_revision, brief->wanted_forms};
        for (uint32_t i = run->first_cluster; i < run->end_cluster; i++) {
            const vista_brief *cluster = &view->clusters[i];
            if (all || cluster->dirty ||
                (cluster->fading && (at_once || has_ended(scene, cluster->oldest_fade))))
                display_cluster(scene, model, view, i, tile->clusters[i].hidden, at_once);
            sum.used_forms |= cluster->used_forms;
            sum.shown += cluster->shown;
            sum.fading |= cluster->fading;
            sum.coarse |= cluster->coarse;
        }
        *brief = sum;
    }
    vista_model_touch(scene, model, brief->used_forms);
}

void vista_instances_display(vista_scene *scene, uint32_t viewer, const vista_instance_tile *tile,
                             void *memory)
{
    const vista_instance_view view = vista_instance_view_on(tile, memory);
    /* A tile that was not on show fades in whole, and what it showed then may have left memory. */
    const bool appears = view.stamps->shown_at + 1 < scene->cache.round;
    const bool all = appears || view.stamps->hidden_revision != tile->hidden_revision;
    view.stamps->shown_at = scene->cache.round;
    view.stamps->hidden_revision = tile->hidden_revision;
    for (uint32_t run = 0; run < tile->run_count; run++)
        display_run(scene, tile, &view, run, all, appears || scene->viewers[viewer].snap);
}

bool vista_instances_have_models(vista_scene *scene, const vista_instance_tile *tile, void *memory)
{
    const vista_instance_view view = vista_instance_view_on(tile, memory);
    for (uint32_t run = 0; run < tile->run_count; run++) {
        vista_ladder *model = &scene->catalog->models[tile->runs[run].model];
        vista_model_resolve(scene, model);
        if (view.runs[run].wanted_forms && model->substitute[0] == VISTA_NO_FORM)
            return false;
    }
    return true;
}
