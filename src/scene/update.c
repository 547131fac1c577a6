/* One update, stage by stage. docs/architecture.md describes them. */
#include <assert.h>

#include "src/model/chains.h"
#include "src/model/colliders.h"
#include "src/scene/tracing.h"

static void take_in(vista_scene *scene)
{
    vista_step *step = &scene->step;
    vista_worlds *worlds = &scene->worlds;
    step->out_of_memory = !vista_worlds_take_over(worlds, &scene->lod, &scene->cache);
    if (worlds->changed) /* if groups use a category that only the old world had, its keys stay */
        vista_scene_settle_config(scene, worlds->shown, scene->host_config, false, NULL);
    VISTA_STAGE(step, "take in loads", vista_cache_begin(&scene->cache, step->time.now));
    vista_worlds_drop_unfit(worlds, &scene->cache);
    step->out_of_memory |= !vista_hidden_apply(&scene->hidden, worlds, &scene->cache);
    if (VISTA_IS_FULL)
        VISTA_STAGE(step, "edits",
                    vista_edits_begin(&scene->edits, &scene->hidden, &scene->instances.slots));
}

static void move_viewers(vista_scene *scene)
{
    /* Above a lowered cap, what is fading out must go at once. */
    const bool snap = scene->worlds.changed || scene->cache.bytes > scene->cache.limits.max_bytes ||
                      (VISTA_IS_FULL && scene->edits.snaps);
    vista_cameras_begin(&scene->cameras, &scene->lod, vista_shown_grid(&scene->worlds),
                        &scene->step.time, snap);
}

/* False if the scene goes on resting. One that has rested until now has nothing to take in that
 * could matter to its viewers, so they can move first. */
static bool begin_round(vista_scene *scene)
{
    const bool may_rest = VISTA_IS_FULL && vista_rest_holds_for_inputs(scene);
    if (!may_rest)
        take_in(scene);
    move_viewers(scene);
    if (may_rest && vista_rest_holds_for_viewers(scene))
        return false;
    if (may_rest)
        take_in(scene);
    vista_selection_begin(&scene->selection, &scene->step);
    if (VISTA_IS_FULL) {
        vista_plan_begin(&scene->planning, &scene->step);
        vista_clusters_begin(&scene->clusters, &scene->step, &scene->cameras);
    }
    return true;
}

/* Returns whether a viewer is on the move. */
static bool request_tiles(vista_scene *scene, vista_stack *stack)
{
    vista_step *step = &scene->step;
    vista_request_base_level(step, stack);
    VISTA_STAGE(step, "leases", vista_leases_request(&scene->leases, step, stack));
    if (VISTA_IS_FULL && stack->is_shown)
        vista_pins_request(&scene->pins, step);
    const bool is_moving = vista_select_tiles(&scene->selection, step, stack);
    if (VISTA_IS_FULL && stack->is_shown)
        VISTA_STAGE(step, "cover", vista_cover_request(&scene->cover, step));
    return is_moving;
}

static void decide(vista_scene *scene, uint32_t viewer)
{
    vista_step *step = &scene->step;
    const vista_viewer_tiles *tiles = &scene->selection.viewers[viewer];
    bool *undecided = &scene->instances.undecided[viewer];
    const bool on_cpu = !vista_only_clusters(step, viewer);
    if (scene->lod.deciding) {
        VISTA_STAGE(step, "decide groups", vista_lod_decide_groups(&scene->lod, viewer));
        if (on_cpu)
            VISTA_STAGE(step, "decide instances", vista_instances_decide(step, viewer, tiles));
        vista_lod_settle(&scene->lod, viewer);
    }
    if (VISTA_IS_FULL && scene->cameras.viewers[viewer].cluster_views)
        vista_model_table_request(&scene->clusters.viewers[viewer], step, viewer, tiles);
    *undecided =
        on_cpu && vista_pages(step, viewer) && vista_instances_request_models(step, viewer, tiles);
    *undecided |= vista_pages(step, viewer) && vista_blocks_request_models(step, viewer);
}

static void request(vista_scene *scene)
{
    vista_stack *const stacks[] = {scene->worlds.shown, scene->worlds.next, NULL};
    bool is_moving = false;
    for (vista_stack *const *stack = stacks; *stack; stack++)
        is_moving |= request_tiles(scene, *stack);
    if (VISTA_IS_FULL)
        vista_edits_request(&scene->edits);
    if (VISTA_IS_FULL && scene->worlds.shown)
        vista_request_group_colliders(&scene->step);
    for (uint32_t viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++)
        if (scene->lod.viewers[viewer].active)
            decide(scene, viewer);
    for (vista_stack *const *stack = stacks; *stack; stack++)
        vista_request_chains(&scene->step, *stack, is_moving);
}

static void choose(vista_scene *scene)
{
    vista_step *step = &scene->step;
    for (uint32_t viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++)
        if (vista_pages(step, viewer))
            VISTA_STAGE(step, "show tiles",
                        vista_select_visible(&scene->selection, step, viewer,
                                             scene->planning.dials[viewer].scale));
    if (vista_is_planning(step))
        VISTA_STAGE(step, "plan", vista_plan_frame(&scene->planning, step, &scene->selection));
    for (uint32_t viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++)
        if (scene->lod.deciding && scene->lod.viewers[viewer].active)
            vista_lod_conclude(&scene->lod, viewer);
}

static void show(vista_scene *scene)
{
    vista_step *step = &scene->step;
    vista_blocks_update_slots(&scene->instances, step);
    if (VISTA_IS_FULL)
        vista_cover_show(&scene->cover, step);
    for (uint32_t viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++) {
        if (!vista_pages(step, viewer))
            continue;
        vista_blocks_display(&scene->instances, step, viewer, &scene->planning);
        if (!vista_only_clusters(step, viewer))
            vista_instances_display(step, viewer, &scene->selection.viewers[viewer],
                                    &scene->planning);
    }
    VISTA_STAGE(
        step, "cull",
        vista_build_draw_lists(&scene->drawing, step, &scene->selection, &scene->instances));
    if (VISTA_IS_FULL && scene->clusters.asking)
        VISTA_STAGE(
            step, "list clusters",
            vista_clusters_list(&scene->clusters, step, &scene->selection, &scene->drawing));
    vista_leases_report(&scene->leases, step);
}

static void measure_plan(vista_scene *scene)
{
    const vista_draw_list *lists[VISTA_MAX_VIEWS];
    for (uint32_t view = 0; view < VISTA_MAX_VIEWS; view++)
        lists[view] = vista_scene_draws(scene, view);
    vista_plan_end(&scene->planning, &scene->step, lists);
}

static void publish(vista_scene *scene)
{
    const vista_cache *cache = &scene->cache;
    scene->frame = (vista_frame){.loaded_count = (uint32_t)cache->loaded.count,
                                 .unloaded_count = (uint32_t)cache->unloaded.count,
                                 .failure_count = (uint32_t)cache->failures.count,
                                 .loaded = cache->loaded.items,
                                 .unloaded = cache->unloaded.items,
                                 .failures = (const char *const *)cache->failures.items,
                                 .world_changed = scene->worlds.changed};
    vista_slots_publish(&scene->instances.slots, &scene->frame);
}

static void finish_round(vista_scene *scene)
{
    vista_step *step = &scene->step;
    step->tiles_visited = 0;
    VISTA_STAGE(step, "request", request(scene));
    VISTA_STAGE(step, "admit", vista_cache_admit(&scene->cache));
    choose(scene);
    if (scene->worlds.shown)
        VISTA_STAGE(step, "show", show(scene));
    if (vista_is_planning(step))
        measure_plan(scene);
    vista_worlds_conclude(&scene->worlds, &scene->cache);
    VISTA_STAGE(step, "expire and load", vista_cache_end(&scene->cache));
    if (VISTA_IS_FULL)
        vista_rest_consider(scene);
}

static void update(vista_scene *scene, double time)
{
    vista_step *step = &scene->step;
    vista_time_advance(&step->time, time, vista_globals_of(&scene->lod)->paging.fade_seconds);
    if (vista_is_on(scene->lod.recorder))
        vista_trace_update_begins(scene, time);
    if (begin_round(scene))
        finish_round(scene);
    else
        vista_rest_update(scene);
    publish(scene);
    if (vista_is_on(scene->lod.recorder))
        vista_trace_update_ends(scene);
}

const vista_frame *vista_scene_update(vista_scene *scene, double time)
{
    VISTA_STAGE(&scene->step, "update", update(scene, time));
    assert(!vista_scene_validate(scene));
    if (VISTA_IS_FULL && scene->nav)
        VISTA_STAGE(&scene->step, "navigate", scene->nav->update(scene));
    if (VISTA_IS_FULL)
        vista_log_update(scene);
    return &scene->frame;
}

void vista_scene_wait(vista_scene *scene)
{
    const vista_cache *cache = &scene->cache;
    for (const vista_source *s = cache->sources; s < cache->sources + vista_source_count(cache);
         s++)
        if (s->wait && cache->in_flight)
            s->wait(s->user);
}
