/* What leaves, and when. Nothing that is in use ever does. */
#include "src/base/hash.h"
#include "src/cache/internal.h"

static uint32_t longest_unused_first(const vista_cache *cache, const vista_entry *entry)
{
    return vista_largest_first(cache->now - entry->last_used);
}

static void tend_absent(vista_cache *cache, vista_entry *entry)
{
    if (entry->state == VISTA_ENTRY_MISSING) {
        if (entry->requested_at != cache->round &&
            (!entry->failures || cache->now >= entry->retry_at))
            vista_entry_forget(cache, entry);
    } else if (entry->admitted_at == cache->round) {
        entry->last_used = cache->now;
    } else if (!entry->job->cancelled) {
        const vista_source *source = vista_source_of(cache, entry);
        entry->job->cancelled = true;
        cache->cancelled_loads++;
        vista_record_node(cache->recorder, VISTA_EVENT_CANCEL, entry->key, 0);
        if (source->cancel)
            source->cancel(source->user, &entry->job->load);
    }
}

static void tend_resident(vista_cache *cache, vista_entry *entry)
{
    double idle = cache->limits.idle_seconds;
    if (vista_entry_is_in_use(cache, entry)) {
        entry->last_used = cache->now;
        entry->out_of_range = false;
        if (entry->admitted_at != cache->round)
            entry->node.kept_because =
                entry->unconfirmed ? VISTA_CAUSE_UPLOADING : VISTA_CAUSE_FADING;
        return;
    }
    entry->node.kept_because = VISTA_CAUSE_CACHED;
    bool outside =
        entry->is_tile && entry->is_node && !cache->hooks.in_range(cache->hooks.user, &entry->box);
    if (outside && !entry->out_of_range)
        entry->left_range_at = cache->now;
    entry->out_of_range = outside;
    if (idle > 0 && cache->now - entry->last_used >= idle)
        vista_cache_evict(cache, entry, VISTA_CAUSE_IDLE);
    else if (outside)
        vista_cache_enqueue(cache,
                            INT32_MAX - vista_largest_first(cache->now - entry->left_range_at),
                            entry->node.index);
}

/* `order` holds the entries beyond the bare range. A tile counts once, whatever its layers. */
static void apply_tile_cache(vista_cache *cache)
{
    if (cache->order.count <= cache->limits.tile_cache)
        return;
    vista_sort(cache->order.items, cache->order.count);
    vista_index_clear(&cache->tiles_seen);
    for (size_t i = 0; i < cache->order.count; i++) {
        vista_entry *entry = vista_cache_queued(cache, i);
        uint64_t tile = vista_hash_bytes(VISTA_FNV_START + (VISTA_IS_FULL ? entry->source : 0),
                                         &entry->node.tile, sizeof entry->node.tile);
        if (cache->tiles_seen.count < cache->limits.tile_cache)
            vista_index_put(cache->allocator, &cache->tiles_seen, tile, 0);
        else if (vista_index_find(&cache->tiles_seen, tile) == VISTA_NONE)
            vista_cache_evict(cache, entry, VISTA_CAUSE_TILE_CACHE);
    }
}

static void apply_node_cap(vista_cache *cache)
{
    if (cache->node_count <= cache->limits.max_nodes)
        return;
    cache->order.count = 0;
    VISTA_EACH (vista_entry *, each, cache->entries) {
        const vista_entry *entry = *each;
        if (!entry->is_node || !vista_entry_is_evictable(cache, entry) ||
            cache->now - entry->last_used < cache->limits.min_expiry_seconds)
            continue;
        uint32_t in_view = entry->is_tile && cache->hooks.in_view(cache->hooks.user, &entry->box);
        vista_cache_enqueue(cache, in_view << 31 | longest_unused_first(cache, entry),
                            entry->node.index);
    }
    vista_sort(cache->order.items, cache->order.count);
    for (size_t i = 0; i < cache->order.count && cache->node_count > cache->limits.max_nodes; i++)
        vista_cache_evict(cache, vista_cache_queued(cache, i), VISTA_CAUSE_NODE_CAP);
}

void vista_cache_expire(vista_cache *cache)
{
    cache->order.count = 0;
    VISTA_EACH (vista_entry *, each, cache->entries) {
        vista_entry *entry = *each;
        if (entry->state == VISTA_ENTRY_MISSING || entry->state == VISTA_ENTRY_LOADING)
            tend_absent(cache, entry);
        else if (vista_entry_is_resident(entry))
            tend_resident(cache, entry);
    }
    apply_tile_cache(cache);
    apply_node_cap(cache);
}

static bool has_room(const vista_cache *cache, uint64_t needed)
{
    return cache->bytes - cache->leaving_bytes + needed <= cache->limits.max_bytes;
}

void vista_cache_make_room(vista_cache *cache, uint64_t needed)
{
    if (has_room(cache, needed))
        return;
    cache->order.count = 0;
    /* Of equal age, a page outlasts the tiles that it names. */
    VISTA_EACH (vista_entry *, entry, cache->entries)
        if (vista_entry_is_evictable(cache, *entry))
            vista_cache_enqueue(cache,
                                longest_unused_first(cache, *entry) << 1 | !(*entry)->is_node,
                                (*entry)->node.index);
    vista_sort(cache->order.items, cache->order.count);
    for (size_t i = 0; i < cache->order.count && !has_room(cache, needed); i++)
        vista_cache_evict(cache, vista_cache_queued(cache, i), VISTA_CAUSE_BYTE_CAP);
}
