#include "src/world/add_on.h"

#include <vistalod/query.h>

static const double MAX_OFFSET = 1e9; /* metres */

/* Where its origin lies on the map of the scene's own world. */
static vista_status find_natural_offset(const vista_stack *stack, const vista_world_record *world,
                                        double offset[3], vista_error *error)
{
    offset[0] = offset[1] = offset[2] = 0;
    if (stack->world.geodetic || !stack->world.georeferenced || !world->georeferenced ||
        vista_world_from_lonlat(&stack->world, (double[]){world->longitude, world->latitude, 0},
                                offset))
        return VISTA_OK;
    return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                      "its origin is too far round the Earth from the scene's; give it an offset");
}

static vista_status place(const vista_stack *stack, const vista_mount_def *def,
                          vista_mounted *mount, vista_error *error)
{
    vista_placement *placement = &mount->placement;
    double offset[3] = {def->offset[0], def->offset[1], def->offset[2]};
    if (!def->has_offset && (offset[0] != 0 || offset[1] != 0 || offset[2] != 0))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "an offset needs `has_offset`");
    if (!def->has_offset)
        VISTA_TRY(find_natural_offset(stack, mount->manifest.world, offset, error));
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabs(offset[axis]) <= MAX_OFFSET))
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "the offset is not a number, or is beyond a million kilometres");
        placement->offset[axis] = (int64_t)floor(offset[axis] * VISTA_LATTICE + 0.5);
        hash = vista_hash_mix(hash, (uint64_t)placement->offset[axis]);
    }
    if (vista_is_moved(placement) && stack->world.geodetic)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a world on a globe takes no offset");
    placement->id_mask = mount->name                 ? vista_hash_string(mount->name)
                         : vista_is_moved(placement) ? hash
                                                     : 0;
    return VISTA_OK;
}

static vista_status check_distinct(const vista_stack *stack, uint32_t slot,
                                   const vista_mounted *mount, vista_error *error)
{
    for (uint32_t i = 0; i < stack->slot_count; i++) {
        const vista_mounted *other = stack->mounts[i];
        if (i == slot || !other || other->placement.id_mask != mount->placement.id_mask)
            continue;
        if (mount->name)
            return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE, "a mount is named \"%.100s\" already",
                              mount->name);
        if (other->content_hash == mount->content_hash && mount->content_hash)
            return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE,
                              "that world is at that place already; give it an offset or a name");
    }
    return VISTA_OK;
}

static vista_status keep_hidden(vista_lod *lod, const vista_mount_def *def, vista_mounted *mount,
                                vista_error *error)
{
    const vista_allocator *allocator = &lod->allocator;
    if ((def->hidden_id_count && !def->hidden_ids) || (def->hidden_set_count && !def->hidden_sets))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "the hidden ids or sets are NULL");
    if (def->hidden_id_count > VISTA_MAX_HIDDEN)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "more than %d hidden ids", VISTA_MAX_HIDDEN);
    for (uint32_t i = 0; i < def->hidden_id_count; i++)
        if (!VISTA_PUSH(allocator, mount->hidden_ids, def->hidden_ids[i]))
            return VISTA_FAIL_MEMORY(error);
    vista_sort(mount->hidden_ids.items, mount->hidden_ids.count);
    for (uint32_t i = 0; i < def->hidden_set_count; i++) {
        if (!def->hidden_sets[i])
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "hidden set %u is NULL", (unsigned)i);
        const char *set = vista_names_keep(allocator, &lod->names, def->hidden_sets[i]);
        if (!set || !VISTA_PUSH(allocator, mount->hidden_sets, set))
            return VISTA_FAIL_MEMORY(error);
    }
    return VISTA_OK;
}

vista_status vista_add_on_define(vista_lod *lod, const vista_stack *stack, uint32_t slot,
                                 const vista_mount_def *def, vista_mounted *mount,
                                 vista_error *error)
{
    mount->priority = def->priority;
    if (def->name && *def->name &&
        !(mount->name = vista_names_keep(&lod->allocator, &lod->names, def->name)))
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(place(stack, def, mount, error));
    VISTA_TRY(check_distinct(stack, slot, mount, error));
    return keep_hidden(lod, def, mount, error);
}

/* The rank above a slot's; past the top if the stack has no such world. */
static uint32_t rank_above(const vista_stack *stack, uint32_t slot)
{
    return vista_mount_at(stack, slot) ? stack->states[slot].rank + 1 : stack->mount_count;
}

bool vista_add_ons_hide_ids(const vista_stack *stack, uint32_t slot)
{
    for (uint32_t rank = rank_above(stack, slot); rank < stack->mount_count; rank++) {
        const vista_mounted *above = stack->mounts[stack->ranked[rank]];
        if (above->hidden_ids.count || above->manifest.hidden_id_count)
            return true;
    }
    return false;
}

static bool is_among(uint64_t id, const uint64_t *rising, size_t count)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (rising[middle] < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && rising[low] == id;
}

/* A baked list cannot know where the worlds below will be put, so it holds their own ids. */
bool vista_add_ons_hide_id(const vista_stack *stack, uint32_t slot, uint64_t id)
{
    for (uint32_t rank = rank_above(stack, slot); rank < stack->mount_count; rank++) {
        const vista_mounted *above = stack->mounts[stack->ranked[rank]];
        if (is_among(id, above->hidden_ids.items, above->hidden_ids.count) ||
            is_among(id ^ stack->states[slot].id_mask, above->manifest.hidden_ids,
                     above->manifest.hidden_id_count))
            return true;
    }
    return false;
}

static bool hides_set(const vista_mounted *mount, const char *name)
{
    const vista_manifest *m = &mount->manifest;
    VISTA_EACH (const char *const, set, mount->hidden_sets)
        if (!strcmp(*set, name))
            return true;
    for (uint32_t i = 0; i < m->hidden_set_count; i++)
        if (!strcmp(m->strings + m->hidden_sets[i], name))
            return true;
    return false;
}

bool vista_add_ons_hide_set(const vista_stack *stack, uint32_t slot, uint32_t set)
{
    for (uint32_t rank = rank_above(stack, slot); rank < stack->mount_count; rank++)
        if (set < stack->world.set_count &&
            hides_set(stack->mounts[stack->ranked[rank]], stack->world.sets[set]))
            return true;
    return false;
}

bool vista_add_ons_hide_any(const vista_stack *stack)
{
    for (uint32_t rank = 1; rank < stack->mount_count; rank++) {
        const vista_mounted *mount = stack->mounts[stack->ranked[rank]];
        if (mount->hidden_sets.count || mount->manifest.hidden_set_count)
            return true;
    }
    return vista_add_ons_hide_ids(stack, stack->ranked[0]);
}
