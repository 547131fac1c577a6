#include "src/world/worlds.h"

/* A viewer that keeps moving may never have everything. */
static const double PATIENCE_SECONDS = 5;

const vista_lod_chain *vista_model_by_name(const vista_worlds *worlds, const vista_lod *lod,
                                           const vista_stack *stack, uint32_t model)
{
    return stack->is_shown
               ? &stack->models[model]
               : vista_model_of_passport(
                     worlds, lod, vista_lod_find_model(lod, stack->world.models[model]->name));
}

/* Its world is in both stacks, and the same in both. */
static bool is_unaffected(const vista_worlds *worlds, const vista_cache *cache,
                          const vista_entry *entry)
{
    return VISTA_IS_FULL && !(cache->staging >> entry->source & 1) &&
           vista_stack_numbers_alike(worlds->shown, entry);
}

void vista_stage(const vista_worlds *worlds, const vista_cache *cache, vista_entry *entry)
{
    entry->staged_at = cache->round;
    entry->withheld = entry->is_node && entry->state <= VISTA_ENTRY_LOADED &&
                      entry->node.kind != VISTA_NODE_TEXTURE &&
                      !vista_is_tile_of(entry, VISTA_ROLE_TERRAIN) &&
                      !is_unaffected(worlds, cache, entry);
}

/* It was requested for a stack that is gone, so the host must never hear of it. */
static bool is_orphan(const vista_worlds *worlds, const vista_entry *entry)
{
    return !vista_stack_numbers_alike(worlds->shown, entry) &&
           !vista_stack_numbers_alike(vista_latest_stack(worlds), entry);
}

vista_status vista_worlds_show(vista_worlds *worlds, vista_lod *lod, vista_stack *stack,
                               vista_error *error)
{
    VISTA_TRY(vista_stack_register(lod, stack, error));
    vista_stack_close(lod, worlds->shown);
    *worlds = (vista_worlds){stack};
    stack->is_shown = true;
    return VISTA_OK;
}

void vista_worlds_queue(vista_worlds *worlds, vista_lod *lod, vista_cache *cache,
                        vista_stack *stack, uint32_t slot, double now)
{
    vista_stack_close(lod, worlds->next);
    worlds->next = stack;
    worlds->deadline = now + PATIENCE_SECONDS;
    worlds->next_is_ready = false;
    cache->staging |= 1U << slot;
    if (VISTA_IS_FULL)
        VISTA_EACH (vista_entry *, entry, cache->entries)
            (*entry)->withheld |= is_orphan(worlds, *entry);
}

bool vista_worlds_take_over(vista_worlds *worlds, vista_lod *lod, vista_cache *cache)
{
    worlds->changed = VISTA_IS_FULL && worlds->changed_early;
    if (VISTA_IS_FULL)
        worlds->changed_early = false;
    if (!worlds->next_is_ready)
        return true;
    if (vista_worlds_show(worlds, lod, worlds->next, NULL) != VISTA_OK)
        return false;
    worlds->changed = true;
    cache->staging = 0;
    VISTA_EACH (vista_entry *, entry, cache->entries) {
        (*entry)->withheld = VISTA_IS_FULL && is_orphan(worlds, *entry);
        (*entry)->is_plain = false;
    }
    return true;
}

void vista_worlds_drop_unfit(const vista_worlds *worlds, vista_cache *cache)
{
    if (!worlds->changed)
        return;
    VISTA_EACH (vista_entry *, entry, cache->entries)
        if (vista_entry_is_resident(*entry) && !vista_stack_can_hold(worlds->shown, *entry))
            vista_cache_evict(cache, *entry, VISTA_CAUSE_REPLACED);
}

/* What the old world was using and the new one is not, and data that the host would act on. The
 * rest stays cached: much of it is the new world's too. */
static void drop_replaced(vista_cache *cache)
{
    VISTA_EACH (vista_entry *, each, cache->entries) {
        vista_entry *entry = *each;
        const uint32_t unused_for = cache->round - VISTA_MAX(entry->admitted_at, entry->used_at);
        if (vista_entry_has_arrived(entry) &&
            (unused_for == 1 || (unused_for > 1 && vista_entry_is(entry, VISTA_NODE_DATA))))
            vista_cache_evict(cache, entry, VISTA_CAUSE_REPLACED);
    }
}

static bool has_arrived(const vista_cache *cache, vista_request_span span, size_t excused)
{
    return vista_cache_progress(cache, span, 0, excused) == 1;
}

void vista_worlds_conclude(vista_worlds *worlds, vista_cache *cache)
{
    const vista_stack *next = worlds->next;
    if (worlds->changed)
        drop_replaced(cache);
    if (!next)
        return;
    /* An outage must not swap the ground for nothing. So of the base level and the leases, only
     * what the stack on show lacks too may be failing. */
    const vista_request_span needed = {next->base_level.first, next->leases.end};
    worlds->next_is_ready =
        has_arrived(cache, needed, needed.first) &&
        (cache->now >= worlds->deadline ||
         (has_arrived(cache, next->tiles, SIZE_MAX) && has_arrived(cache, next->chains, SIZE_MAX)));
}
