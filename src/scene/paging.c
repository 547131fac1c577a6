/* The calls of paging.h. */
#include <vistalod/paging.h>

#include "src/content/solid.h"
#include "src/scene/scene.h"

void vista_node_confirm(vista_scene *scene, vista_node *node)
{
    vista_entry *entry = scene->cache.entries.items[node->index];
    if (!entry->unconfirmed)
        return;
    entry->unconfirmed = false;
    entry->confirmed_at = scene->cache.round;
    if (entry->state == VISTA_ENTRY_DELIVERED)
        entry->state = VISTA_ENTRY_READY;
    vista_record_node(scene->lod.recorder, VISTA_EVENT_CONFIRM, entry->key, 0);
}

bool vista_node_release_data(vista_scene *scene, vista_node *node)
{
    vista_entry *entry = scene->cache.entries.items[node->index];
    const bool had_own_parts =
        node->mesh && entry->is_tile && !((vista_mesh_content *)entry->content)->hidden_hash;
    if (entry->state < VISTA_ENTRY_DELIVERED || !vista_entry_release_data(&scene->allocator, entry))
        return false;
    vista_scene_wake(scene);
    if (node->mesh && ((vista_mesh_content *)entry->content)->solid)
        vista_solid_node(&scene->allocator, entry); /* or it would point at what was freed */
    for (int view = 0; had_own_parts && view < VISTA_MAX_VIEWS; view++)
        vista_lister_follow_parts(&scene->drawing.views[view].lister, &entry->node);
    return true;
}

vista_node *vista_node_next(const vista_scene *scene, const vista_node *previous)
{
    for (size_t i = previous ? previous->index + 1 : 0; i < scene->cache.entries.count; i++) {
        vista_entry *entry = scene->cache.entries.items[i];
        if (entry->is_node &&
            (vista_entry_has_arrived(entry) || entry->state == VISTA_ENTRY_RETIRING))
            return &entry->node;
    }
    return NULL;
}

const char *vista_cause_text(vista_cause cause)
{
    static const char *const texts[] = {
        [VISTA_CAUSE_NONE] = "none",
        [VISTA_CAUSE_COARSEST_GROUND] = "it is the coarsest ground",
        [VISTA_CAUSE_LEASE] = "a lease holds it",
        [VISTA_CAUSE_VIEWER] = "a viewer wants it",
        [VISTA_CAUSE_GROUP] = "a group wants it",
        [VISTA_CAUSE_PREFETCH] = "a viewer is heading for it",
        [VISTA_CAUSE_RELOAD] = "the next world needs it",
        [VISTA_CAUSE_STAND_IN] = "it stands in for a level that is not there",
        [VISTA_CAUSE_FADING] = "it is fading out",
        [VISTA_CAUSE_CACHED] = "it is unused, and no cap or timer has dropped it",
        [VISTA_CAUSE_BYTE_CAP] = "paging.maxBytes needed the room",
        [VISTA_CAUSE_TILE_CACHE] = "it was out of range, and paging.tileCache was full",
        [VISTA_CAUSE_NODE_CAP] = "it had expired, and there were more than paging.maxNodes",
        [VISTA_CAUSE_IDLE] = "it was unused for paging.idleSeconds",
        [VISTA_CAUSE_REPLACED] = "a reload or an edit replaced it",
        [VISTA_CAUSE_UPLOADING] = "the host has yet to confirm its upload",
        [VISTA_CAUSE_EDIT] = "an edit needs it"};
    return (size_t)cause < VISTA_COUNT_OF(texts) ? texts[cause] : "unknown";
}

void vista_paging_reset_failures(vista_scene *scene)
{
    vista_cache_reset_failures(&scene->cache);
    if (vista_is_on(scene->lod.recorder))
        vista_record(scene->lod.recorder, VISTA_EVENT_RESET_FAILURES, NULL, 0);
}

static double share(double part, uint64_t whole)
{
    return whole ? part / (double)whole : 0;
}

void vista_paging_read_stats(const vista_scene *scene, vista_paging_stats *stats)
{
    const vista_cache *cache = &scene->cache;
    vista_paging_stats ours = {.bytes = cache->bytes,
                               .wanted_bytes = cache->wanted_bytes,
                               .nodes = cache->node_count,
                               .in_flight = cache->in_flight,
                               .queued = cache->queued,
                               .tiles_visited = scene->step.tiles_visited,
                               .budget_limited = cache->limited,
                               .out_of_memory = vista_scene_is_out_of_memory(scene),
                               .loads = cache->loads,
                               .evictions = cache->evictions,
                               .failed_loads = cache->failed_loads,
                               .cancelled_loads = cache->cancelled_loads,
                               .hit_rate = share((double)cache->hits, cache->hits + cache->misses),
                               .mean_latency = share(cache->total_latency, cache->arrivals),
                               .max_latency = cache->max_latency};
    VISTA_EACH (vista_entry *const, each, cache->entries) {
        const vista_entry *entry = *each;
        const bool is_wanted = entry->wanted_at == cache->round;
        ours.retrying += is_wanted && entry->failures;
        ours.given_up += is_wanted && entry->failing;
        if (vista_entry_has_arrived(entry) && vista_entry_is(entry, VISTA_NODE_INSTANCES))
            ours.instances += ((const vista_instance_tile *)entry->content)->count;
    }
    vista_write_stats(stats, &ours, sizeof ours, offsetof(vista_paging_stats, retrying));
}

uint64_t vista_paging_layer_bytes(const vista_scene *scene, const char *layer)
{
    uint64_t bytes = 0;
    VISTA_EACH (vista_entry *const, entry, scene->cache.entries)
        if (layer && vista_entry_holds_bytes(*entry) && !strcmp((*entry)->node.layer, layer))
            bytes += (*entry)->node.bytes;
    return bytes;
}
