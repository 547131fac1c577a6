/* The calls about views, draw lists and the predictive budget. */
#include "src/model/chains.h"
#include "src/scene/scene.h"

vista_status vista_view_set(vista_scene *scene, uint32_t index, const vista_view *view,
                            vista_error *error)
{
    if (index >= VISTA_MAX_VIEWS)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "view %u; a scene has views 0 to %d",
                          (unsigned)index, VISTA_MAX_VIEWS - 1);
    return vista_camera_set(&scene->cameras.views[index], view, error);
}

static bool is_set(const vista_scene *scene, uint32_t view)
{
    return view < VISTA_MAX_VIEWS && scene->cameras.views[view].set;
}

float vista_view_progress(const vista_scene *scene, uint32_t index)
{
    if (!is_set(scene, index))
        return 0;
    if (!scene->worlds.shown)
        return 1;
    if (!scene->cameras.views[index].is_current)
        return 0;
    const uint32_t viewer = scene->cameras.views[index].view.viewer;
    const vista_request_span all = {0, scene->cache.requests.count};
    const float progress = vista_cache_progress(&scene->cache, all, (uint8_t)(1U << viewer), 0);
    const bool is_paging = scene->cameras.viewers[viewer].views;
    const bool waits = (is_paging && scene->instances.undecided[viewer]) || scene->worlds.next;
    return waits ? VISTA_MIN(progress, 0.99f) : progress;
}

const vista_draw_list *vista_scene_draws(const vista_scene *scene, uint32_t index)
{
    static const vista_draw_list empty;
    return is_set(scene, index) ? &scene->drawing.views[index].lister.list : &empty;
}

const vista_cluster_list *vista_scene_clusters(const vista_scene *scene, uint32_t index)
{
    return is_set(scene, index) && vista_gets_clusters(&scene->step, index)
               ? &scene->clusters.views[index].list
               : NULL;
}

const vista_cluster_frame *vista_scene_cluster_frame(const vista_scene *scene)
{
    return &scene->clusters.records.frame;
}

void vista_batch_matrices(const vista_scene *scene, const vista_draw_list *list,
                          const vista_batch *batch, float *matrices)
{
    vista_slots_to_matrices(&scene->instances.slots, list, batch, matrices);
}

uint32_t vista_group_draw_slot(const vista_scene *scene, vista_group group)
{
    return vista_instances_slot_of(&scene->instances, &scene->step, group);
}

const vista_node *vista_scene_texture(const vista_scene *scene, uint32_t texture)
{
    const vista_stack *stack = scene->worlds.shown;
    const vista_entry *entry = stack && texture < stack->world.texture_count
                                   ? vista_bound_size(&scene->cache, &stack->textures[texture])
                                   : NULL;
    return entry ? &entry->node : NULL;
}

const float *vista_view_depth(const vista_scene *scene, uint32_t index, uint32_t *width,
                              uint32_t *height)
{
    *width = VISTA_DEPTH_COLUMNS;
    *height = VISTA_DEPTH_ROWS;
    if (index >= VISTA_MAX_VIEWS || !scene->drawing.views[index].occludes)
        return NULL;
    /* The picture has memory of its own, since later updates go on using the occluders. */
    vista_occlusion *o = scene->drawing.views[index].occlusion;
    if (!o->picture)
        o->picture = vista_allocate_zeroed(&scene->allocator, 1, sizeof o->occluders.depth);
    if (o->picture)
        vista_occlusion_draw_picture(o, o->picture);
    return o->picture;
}

vista_status vista_scene_set_occluders(vista_scene *scene, const double *corners, size_t count,
                                       vista_error *error)
{
    VISTA_TRY(
        vista_drawing_set_occluders(&scene->drawing, &scene->allocator, corners, count, error));
    vista_scene_wake(scene);
    if (vista_is_on(scene->lod.recorder)) {
        vista_record(scene->lod.recorder, VISTA_EVENT_OCCLUDERS, NULL, 0);
        vista_record_items(scene->lod.recorder, corners, 12 * count * sizeof *corners);
    }
    return VISTA_OK;
}

vista_status vista_scene_set_task_runner(vista_scene *scene, const vista_task_runner *runner,
                                         vista_error *error)
{
    return vista_drawing_set_runner(&scene->drawing, runner, error);
}

vista_planner *vista_scene_planner(vista_scene *scene)
{
    return &scene->planning.planner;
}

const vista_plan *vista_scene_plan(const vista_scene *scene)
{
    return scene->step.is_planning ? &scene->planning.shown : NULL;
}

vista_status vista_scene_set_cost_model(vista_scene *scene, const vista_cost_model *model,
                                        vista_error *error)
{
    return vista_plan_set_costs(&scene->planning, model, error);
}
