/* Giving a scene its worlds. A reload is a mount that replaces another. */
#include "src/scene/tracing.h"
#include "src/world/add_on.h"

/* Copies the host's structs, whatever their sizes, and points `def` at `source`. */
static vista_status read_def(const vista_world_def *given, vista_world_def *def,
                             vista_source *source, vista_error *error)
{
    VISTA_TRY(vista_check_sized(given, "vista_world_def", error));
    vista_read_sized(def, sizeof *def, given);
    VISTA_TRY(vista_check_sized(def->source, "vista_source", error));
    vista_read_sized(source, sizeof *source, def->source);
    def->source = source;
    if (VISTA_IS_FULL && (!source->start || !source->poll))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a source needs `start` and `poll`");
    if (!def->manifest || !def->manifest_size || def->manifest_size > VISTA_MAX_BLOB_BYTES)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a manifest has from 1 to %d bytes",
                          VISTA_MAX_BLOB_BYTES);
    return VISTA_OK;
}

/* The first world shows at once, and so do add-ons while there has been no frame to keep whole. */
static bool shows_at_once(const vista_scene *scene, uint32_t slot)
{
    return !scene->worlds.shown ||
           (VISTA_IS_FULL && slot && !scene->lod.tick && !scene->worlds.next);
}

/* Close `stack` if this fails. */
static vista_status open_stack(vista_scene *scene, uint32_t slot, vista_mounted *mount,
                               vista_stack **stack, vista_error *error)
{
    const bool at_once = shows_at_once(scene, slot);
    VISTA_TRY(vista_stack_open(&scene->lod, vista_latest_stack(&scene->worlds), slot, mount, stack,
                               error));
    VISTA_TRY(vista_scene_settle_config(scene, *stack, scene->host_config, !at_once, error));
    return at_once ? vista_worlds_show(&scene->worlds, &scene->lod, *stack, error) : VISTA_OK;
}

/* Puts a world and its source at `slot`, or with NULL for both takes them away. */
static vista_status change_stack(vista_scene *scene, uint32_t slot, vista_mounted *mount,
                                 const vista_source *source, vista_error *error)
{
    vista_stack *stack = NULL;
    const vista_status status = open_stack(scene, slot, mount, &stack, error);
    if (status != VISTA_OK) {
        vista_stack_close(&scene->lod, stack);
        return status;
    }
    vista_cache_set_source(&scene->cache, slot, source);
    if (!stack->is_shown)
        vista_worlds_queue(&scene->worlds, &scene->lod, &scene->cache, stack, slot,
                           scene->step.time.now);
    else if (VISTA_IS_FULL)
        scene->worlds.changed_early = slot != 0;
    for (int view = 0; view < VISTA_MAX_VIEWS; view++)
        scene->cameras.views[view].is_current = false;
    return VISTA_OK;
}

static vista_status define_add_on(vista_scene *scene, uint32_t slot, const vista_mount_def *def,
                                  vista_mounted *mount, vista_error *error)
{
    const vista_stack *latest = vista_latest_stack(&scene->worlds);
    const vista_mounted *old = vista_mount_at(latest, slot);
    mount->sequence = old ? old->sequence : scene->mounts_made + 1;
    return vista_add_on_define(&scene->lod, latest, slot, def, mount, error);
}

/* `add_on` is NULL for the scene's own world. */
static vista_status mount_at(vista_scene *scene, uint32_t slot, const vista_world_def *given,
                             const vista_mount_def *add_on, vista_error *error)
{
    vista_world_def def;
    vista_source source;
    vista_mounted *mount;
    VISTA_TRY(read_def(given, &def, &source, error));
    vista_status status = vista_mount_open(&scene->allocator, &def, &mount, error);
    if (VISTA_IS_FULL && status == VISTA_OK && add_on)
        status = define_add_on(scene, slot, add_on, mount, error);
    if (status == VISTA_OK)
        status = change_stack(scene, slot, mount, &source, error);
    vista_mount_release(&scene->allocator, mount);
    if (VISTA_IS_FULL && status == VISTA_OK)
        vista_trace_new_world(scene, slot);
    return status;
}

vista_status vista_scene_set_world(vista_scene *scene, const vista_world_def *def,
                                   vista_error *error)
{
    return mount_at(scene, 0, def, NULL, error);
}

const vista_world *vista_scene_world(const vista_scene *scene)
{
    return scene->worlds.shown ? &scene->worlds.shown->world : NULL;
}

static bool holds(const vista_stack *stack, vista_mount mount)
{
    return mount.generation && vista_mount_id(stack, mount.slot).generation == mount.generation;
}

static vista_status check_add_on(const vista_scene *scene, vista_mount mount, vista_error *error)
{
    if (!holds(vista_latest_stack(&scene->worlds), mount))
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "there is no such mount");
    if (mount.slot == 0)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "that is the scene's own world, which can only be reloaded");
    return VISTA_OK;
}

/* The mount in that slot that is to come or is still on show. */
static vista_mount id_at(const vista_worlds *worlds, uint32_t slot)
{
    return vista_mount_id(vista_mount_at(worlds->next, slot) ? worlds->next : worlds->shown, slot);
}

/* Worlds are numbered by slot, so one above all the others changes nobody's numbers. */
static vista_status find_slot(const vista_worlds *worlds, uint32_t *slot, vista_error *error)
{
    for (uint32_t i = 0; i < VISTA_MAX_MOUNTS; i++) {
        *slot = (vista_latest_stack(worlds)->slot_count + i) % VISTA_MAX_MOUNTS;
        if (!id_at(worlds, *slot).generation)
            return VISTA_OK;
    }
    return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "a scene holds at most %d worlds",
                      VISTA_MAX_MOUNTS);
}

vista_status vista_scene_mount_world(vista_scene *scene, const vista_world_def *world,
                                     const vista_mount_def *def, vista_mount *mount,
                                     vista_error *error)
{
    vista_mount_def given;
    if (def)
        VISTA_TRY(vista_check_sized(def, "vista_mount_def", error));
    vista_read_sized(&given, sizeof given, def);
    if (!scene->worlds.shown)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "the scene has no world to lay it over");
    uint32_t slot = given.replaces.slot;
    VISTA_TRY(given.replaces.generation ? check_add_on(scene, given.replaces, error)
                                        : find_slot(&scene->worlds, &slot, error));
    VISTA_TRY(mount_at(scene, slot, world, &given, error));
    scene->mounts_made += !given.replaces.generation;
    if (mount)
        *mount = id_at(&scene->worlds, slot);
    return VISTA_OK;
}

vista_status vista_scene_unmount(vista_scene *scene, vista_mount mount, vista_error *error)
{
    VISTA_TRY(check_add_on(scene, mount, error));
    VISTA_TRY(change_stack(scene, mount.slot, NULL, NULL, error));
    if (vista_is_on(scene->lod.recorder))
        vista_record(scene->lod.recorder, VISTA_EVENT_UNMOUNT, &mount, sizeof mount);
    return VISTA_OK;
}

static vista_mount_phase phase_of(const vista_worlds *worlds, uint32_t slot)
{
    const vista_mounted *shown = vista_mount_at(worlds->shown, slot),
                        *latest = vista_mount_at(vista_latest_stack(worlds), slot);
    return !shown            ? VISTA_MOUNT_LOADING
           : !latest         ? VISTA_MOUNT_LEAVING
           : latest == shown ? VISTA_MOUNT_SHOWN
                             : VISTA_MOUNT_RELOADING;
}

bool vista_mount_read(const vista_scene *scene, vista_mount mount, vista_mount_state *state)
{
    const vista_worlds *worlds = &scene->worlds;
    const vista_stack *stack = holds(worlds->shown, mount) ? worlds->shown : worlds->next;
    if (!holds(stack, mount))
        return false;
    vista_mount_state ours = stack->states[mount.slot];
    ours.phase = phase_of(worlds, mount.slot);
    VISTA_EACH (vista_entry *const, entry, scene->cache.entries)
        ours.failing |= (*entry)->state != VISTA_ENTRY_FREE && (*entry)->failing &&
                        (*entry)->source == mount.slot;
    return vista_write_sized(state, &ours, sizeof ours);
}

uint32_t vista_scene_mounts(const vista_scene *scene, vista_mount mounts[VISTA_MAX_MOUNTS])
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < VISTA_MAX_MOUNTS; slot++) {
        const vista_mount mount = id_at(&scene->worlds, slot);
        if (!mount.generation)
            continue;
        uint32_t at = count++;
        for (; at && mounts[at - 1].generation > mount.generation; at--)
            mounts[at] = mounts[at - 1];
        mounts[at] = mount;
    }
    return count;
}

vista_mount vista_node_mount(const vista_scene *scene, const vista_node *node)
{
    return id_at(&scene->worlds, vista_entry_of(node)->source);
}
