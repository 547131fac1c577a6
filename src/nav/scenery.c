#include "src/nav/scenery.h"

static vista_status fetch_pinned(const vista_nav_world *world, const vista_blob_ref *ref,
                                 const vista_parsed **blob, vista_error *error)
{
    vista_scene *scene = world->user;
    const vista_blob_ref pin = vista_pin_of(ref, world->numbering.mount);
    if (!VISTA_PUSH(&scene->allocator, scene->pins.refs, pin))
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(vista_pins_peek(&scene->step, &pin, blob, error));
    return *blob ? VISTA_OK : VISTA_NAV_LATER;
}

vista_nav_world vista_nav_world_at(vista_scene *scene, uint32_t slot)
{
    const vista_stack *stack = scene->worlds.shown;
    const vista_mount_state *state = &stack->states[slot];
    return (vista_nav_world){&stack->mounts[slot]->manifest, fetch_pinned, scene,
                             stack->numberings[slot], state->has_ground ? &state->ground : NULL};
}

static bool hides(const vista_nav_world *world, uint64_t id, uint32_t set)
{
    const vista_scene *scene = world->user;
    return vista_hidden_has(&scene->hidden, scene->worlds.shown, world->numbering.mount, id, set);
}

static bool hides_any(const vista_scene *scene)
{
    return vista_hidden_has_any(&scene->hidden, scene->worlds.shown);
}

vista_nav_scenery vista_nav_scenery_of(vista_scene *scene, const vista_nav_edits *edits,
                                       vista_nav_world worlds[VISTA_MAX_MOUNTS])
{
    const vista_stack *stack = scene->worlds.shown;
    for (uint32_t rank = 0; rank < stack->mount_count; rank++)
        worlds[rank] = vista_nav_world_at(scene, stack->ranked[rank]);
    vista_nav_scenery scenery = {worlds, stack->mount_count, hides_any(scene) ? hides : NULL};
    if (edits) {
        scenery.things = edits->things.edits;
        scenery.strokes = edits->strokes.edits;
        scenery.meanings = scene->edits.additions.meanings.items;
    }
    return scenery;
}

bool vista_nav_scene_is_altered(const vista_scene *scene)
{
    return scene->worlds.shown->mount_count > 1 || hides_any(scene) || scene->edits.journal.serial;
}
