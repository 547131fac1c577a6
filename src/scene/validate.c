/* What must hold between the parts of a scene after an update. Debug builds check it each time. */
#include "src/base/validate.h"
#include "src/query/lease_record.h"
#include "src/scene/scene.h"

static bool is_in_use(const vista_cache *cache, const vista_entry *entry)
{
    return vista_entry_is_ready(entry) && entry->used_at == cache->round;
}

static const char *validate_chains(const vista_lod_chain *chains, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        VISTA_INVARIANT(chains[i].index == i);
        for (uint32_t level = 0; level < VISTA_CHAIN_LEVELS; level++) {
            const vista_entry *entry = vista_handle_entry(chains[i].entries[level]);
            VISTA_INVARIANT(!entry || (chains[i].present >> level & 1 && entry->node.source == i &&
                                       entry->node.level == level));
        }
    }
    return NULL;
}

static const char *validate_stack(const vista_scene *scene, const vista_stack *stack)
{
    uint32_t models = 0;
    VISTA_INVARIANT(stack->is_shown == (stack == scene->worlds.shown));
    VISTA_INVARIANT(stack->slot_count <= scene->cache.source_count);
    for (uint32_t slot = 0; slot < stack->slot_count; slot++) {
        if (!stack->mounts[slot])
            continue;
        VISTA_INVARIANT(stack->numberings[slot].first.models == models);
        VISTA_INVARIANT(!VISTA_IS_FULL || stack->ranked[stack->states[slot].rank] == slot);
        models += stack->mounts[slot]->manifest.model_count;
    }
    VISTA_INVARIANT(models == stack->world.model_count);
    VISTA_VALIDATE(validate_chains(stack->models, models));
    return validate_chains(stack->textures, stack->world.texture_count);
}

static const char *validate_node(const vista_scene *scene, const vista_entry *entry)
{
    VISTA_INVARIANT(vista_stack_can_hold(scene->worlds.shown, entry) || entry->staged_at);
    if (!vista_entry_is(entry, VISTA_NODE_INSTANCES))
        return NULL;
    const vista_instance_tile *tile = entry->content;
    const vista_slot_table *slots = &scene->instances.slots;
    VISTA_INVARIANT(tile->first_slot + tile->count <= scene->frame.slot_capacity);
    VISTA_INVARIANT(!tile->count ||
                    slots->chunks.items[tile->first_slot / VISTA_LANES] == tile->slots);
    return NULL;
}

static const char *validate_tiles(const vista_scene *scene, const vista_viewer_tiles *tiles)
{
    VISTA_EACH (const vista_visible_tile, visible, tiles->visible_tiles) {
        VISTA_INVARIANT(is_in_use(&scene->cache, visible->entry));
        VISTA_INVARIANT(vista_stack_can_hold(scene->worlds.shown, visible->entry));
        VISTA_INVARIANT(visible->weight != 0 && fabsf(visible->weight) <= 1);
    }
    return NULL;
}

static const char *validate_list(const vista_scene *scene, const vista_draw_list *list)
{
    uint64_t instances = 0;
    for (uint32_t i = 0; i < list->tile_count; i++)
        VISTA_INVARIANT(is_in_use(&scene->cache, vista_entry_of(list->tiles[i]->node)));
    for (uint32_t i = 0; i < list->batch_count; i++) {
        const vista_batch *batch = list->batches[i];
        VISTA_INVARIANT(is_in_use(&scene->cache, vista_entry_of(batch->node)));
        VISTA_INVARIANT(batch->node->source < scene->worlds.shown->world.model_count);
        VISTA_INVARIANT(batch->count &&
                        batch->slots[batch->count - 1] < scene->frame.slot_capacity);
        instances += batch->count;
    }
    VISTA_INVARIANT(instances == list->instance_count);
    return NULL;
}

static const char *validate_leases(const vista_leases *leases)
{
    int32_t priority = INT32_MAX;
    VISTA_EACH (const uint64_t, slot, leases->order) {
        const vista_lease_record *lease = leases->records.items[*slot];
        VISTA_INVARIANT(lease->generation & 1 && lease->priority <= priority);
        VISTA_EACH (vista_entry *const, entry, lease->held)
            VISTA_INVARIANT((*entry)->state >= VISTA_ENTRY_DELIVERED);
        priority = lease->priority;
    }
    return NULL;
}

const char *vista_scene_validate(const vista_scene *scene)
{
    VISTA_VALIDATE(vista_cache_validate(&scene->cache));
    VISTA_INVARIANT(scene->hidden.ids.count == scene->hidden.list.count);
    VISTA_INVARIANT(!scene->cache.staging == !scene->worlds.next);
    if (!scene->worlds.shown)
        return NULL;
    VISTA_VALIDATE(validate_stack(scene, scene->worlds.shown));
    if (scene->worlds.next)
        VISTA_VALIDATE(validate_stack(scene, scene->worlds.next));
    VISTA_EACH (vista_entry *const, entry, scene->cache.entries)
        if (vista_entry_has_arrived(*entry))
            VISTA_VALIDATE(validate_node(scene, *entry));
    for (uint32_t i = 0; i < VISTA_MAX_VIEWS; i++) {
        VISTA_VALIDATE(validate_tiles(scene, &scene->selection.viewers[i]));
        VISTA_VALIDATE(validate_list(scene, vista_scene_draws(scene, i)));
    }
    VISTA_VALIDATE(vista_clusters_validate(&scene->clusters, &scene->step));
    return validate_leases(&scene->leases);
}
