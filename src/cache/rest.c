#include "src/cache/rest.h"

#include <math.h>

#include "src/base/hash.h"
#include "src/base/vector.h"
#include "src/cache/internal.h"

bool vista_cache_is_calm(const vista_cache *cache)
{
    return !cache->in_flight && !cache->queued && !cache->leaving && !cache->loaded.count &&
           !cache->unloaded.count && !cache->failures.count && !cache->out_of_memory;
}

/* A walk may make records that the same round forgets. All that lasts of them is their order among
 * the spare ones, which gives later nodes their indices. */
static uint64_t state_of(const vista_cache *cache, const vista_entry *entry)
{
    if (entry->state == VISTA_ENTRY_FREE)
        return 0;
    return (uint64_t)entry->generation << 32 | (uint64_t)entry->state << 4 |
           (uint64_t)(entry->requested_at == cache->round) << 3 |
           (uint64_t)(entry->admitted_at == cache->round) << 2 |
           (uint64_t)(entry->wanted_at == cache->round) << 1 | (entry->used_at == cache->round);
}

vista_cache_summary vista_cache_summarize(const vista_cache *cache)
{
    vista_cache_summary sum = {cache->requests.count, false, INFINITY, INFINITY};
    VISTA_EACH (vista_entry *const, each, cache->entries) {
        const vista_entry *entry = *each;
        sum.hash = vista_hash_mix(sum.hash, state_of(cache, entry));
        sum.waits |= entry->state != VISTA_ENTRY_FREE && (entry->unconfirmed || entry->failures);
        if (!vista_entry_is_evictable(cache, entry))
            continue;
        sum.oldest_unused = VISTA_MIN(sum.oldest_unused, entry->last_used);
        if (entry->is_node)
            sum.oldest_unused_node = VISTA_MIN(sum.oldest_unused_node, entry->last_used);
    }
    VISTA_EACH (vista_entry *const, spare, cache->spare)
        sum.hash = vista_hash_mix(sum.hash, (*spare)->node.index);
    return sum;
}

bool vista_cache_may_expire(const vista_cache *cache, const vista_cache_summary *summary,
                            double now)
{
    const vista_cache_limits *limits = &cache->limits;
    return (limits->idle_seconds > 0 && now - summary->oldest_unused >= limits->idle_seconds) ||
           (cache->node_count > limits->max_nodes &&
            now - summary->oldest_unused_node >= limits->min_expiry_seconds);
}

void vista_cache_catch_up(vista_cache *cache, uint32_t rounds, double now)
{
    cache->rounds_left_out += rounds;
    cache->now = now;
    VISTA_EACH (vista_entry *, entry, cache->entries)
        if (vista_entry_is_resident(*entry) && vista_entry_is_in_use(cache, *entry))
            (*entry)->last_used = now;
}
