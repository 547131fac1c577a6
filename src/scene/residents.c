/* What the scene does as entries come and go, and what it tells the cache about them. */
#include "src/scene/scene.h"

static void free_shown_parts(vista_scene *scene, vista_entry *entry)
{
    vista_mesh_content *mesh = entry->content;
    if (!vista_entry_is(entry, VISTA_NODE_MESH))
        return;
    VISTA_FREE_ARRAY(&scene->allocator, mesh->shown_parts);
    vista_release(&scene->allocator, mesh->solid);
}

static vista_status arrive(void *user, vista_entry *entry, vista_error *error)
{
    vista_scene *scene = user;
    const bool is_staged = scene->worlds.next && entry->staged_at + 1 >= scene->cache.round &&
                           vista_stack_numbers_alike(scene->worlds.next, entry);
    if (!vista_stack_can_hold(is_staged ? scene->worlds.next : scene->worlds.shown, entry))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "it names a model, material, set or raster that the world lacks");
    if (VISTA_IS_FULL && scene->edits.is_active)
        vista_edits_fit_page(&scene->edits, entry, 0);
    bool placed = vista_hidden_mark(&scene->hidden, scene->worlds.shown, entry);
    if (placed && vista_entry_is(entry, VISTA_NODE_INSTANCES)) {
        vista_instance_tile *tile = entry->content;
        placed = vista_slots_take(&scene->allocator, &scene->instances.slots, tile->slots,
                                  tile->count, &tile->first_slot);
    }
    if (vista_is_cover(entry)) {
        vista_cover_cell *cell = entry->content;
        placed = !cell->count ||
                 vista_slots_take(&scene->allocator, &scene->instances.slots,
                                  vista_cell_slots(cell), cell->count, &cell->first_slot);
    }
    if (placed)
        return VISTA_OK;
    free_shown_parts(scene, entry);
    return VISTA_FAIL_MEMORY(error);
}

static void depart(void *user, vista_entry *entry)
{
    vista_scene *scene = user;
    free_shown_parts(scene, entry);
    if (vista_entry_is(entry, VISTA_NODE_INSTANCES)) {
        const vista_instance_tile *tile = entry->content;
        vista_slots_give_back(&scene->instances.slots, tile->first_slot, tile->count);
        if (VISTA_IS_FULL)
            vista_records_give_back(&scene->clusters.records, entry);
    }
    const vista_cover_cell *cell = vista_is_cover(entry) ? entry->content : NULL;
    if (cell && cell->count)
        vista_slots_give_back(&scene->instances.slots, cell->first_slot, cell->count);
}

static bool in_view(const void *user, const vista_box *box)
{
    const vista_scene *scene = user;
    for (int viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++)
        if (vista_views_see(&scene->cameras, scene->cameras.viewers[viewer].views, box))
            return true;
    return false;
}

static bool in_range(const void *user, const vista_box *box)
{
    const vista_scene *scene = user;
    for (int viewer = 0; viewer < VISTA_MAX_VIEWS; viewer++)
        if (scene->cameras.viewers[viewer].views &&
            vista_box_distance(box, scene->cameras.viewers[viewer].position) <=
                scene->cameras.viewers[viewer].bare_range)
            return true;
    return false;
}

static bool begin_load(void *user, vista_job *job)
{
    vista_scene *scene = user;
    if (vista_is_cover(job->entry))
        return vista_cover_begin_load(&scene->cover, &scene->step, job);
    return !scene->edits.is_active || vista_edits_begin_load(&scene->edits, job);
}

static void end_load(void *user, vista_job *job)
{
    vista_scene *scene = user;
    if (vista_is_cover(job->entry))
        vista_cover_end_load(&scene->cover, job);
    else
        vista_edits_end_load(&scene->edits, job);
}

vista_cache_hooks vista_scene_hooks(vista_scene *scene)
{
    return (vista_cache_hooks){scene,
                               arrive,
                               depart,
                               in_view,
                               in_range,
                               VISTA_IS_FULL ? begin_load : NULL,
                               VISTA_IS_FULL ? end_load : NULL};
}
