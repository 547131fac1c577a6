/* The cache's invariants. */
#include "src/base/validate.h"
#include "src/cache/internal.h"

/* What the cache's counters should say. */
typedef struct tally {
    uint64_t bytes, leaving_bytes;
    size_t free, nodes, in_flight, waiting, leaving;
} tally;

static void count(const vista_entry *entry, tally *sum)
{
    const vista_entry_state state = entry->state;
    sum->bytes += vista_entry_holds_bytes(entry) ? entry->node.bytes : 0;
    sum->leaving_bytes += state == VISTA_ENTRY_LEAVING ? entry->node.bytes : 0;
    sum->free += state == VISTA_ENTRY_FREE;
    sum->nodes += entry->is_node && state >= VISTA_ENTRY_DELIVERED && state != VISTA_ENTRY_LEAVING;
    sum->in_flight += state == VISTA_ENTRY_LOADING;
    sum->waiting += state == VISTA_ENTRY_LOADED;
    sum->leaving += state >= VISTA_ENTRY_RETIRING;
}

static const char *validate_entry(const vista_cache *cache, const vista_entry *entry)
{
    const vista_entry_state state = entry->state;
    VISTA_INVARIANT(state == VISTA_ENTRY_FREE || vista_cache_find(cache, entry->key) == entry);
    VISTA_INVARIANT((state == VISTA_ENTRY_LOADING) == (entry->job != NULL));
    VISTA_INVARIANT(!entry->job || entry->job->entry == entry);
    VISTA_INVARIANT(state >= VISTA_ENTRY_LOADED || (!entry->blob && !entry->content));
    VISTA_INVARIANT(state != VISTA_ENTRY_DELIVERED || entry->unconfirmed);
    VISTA_INVARIANT(!entry->unconfirmed ||
                    (state >= VISTA_ENTRY_DELIVERED && state <= VISTA_ENTRY_RETIRING));
    VISTA_INVARIANT(entry->admitted_at != cache->round || entry->requested_at == cache->round);
    return NULL;
}

static const char *validate_request(const vista_cache *cache, const vista_request *request)
{
    const vista_request *parent =
        request->parent == VISTA_NONE ? NULL : &cache->requests.items[request->parent];
    VISTA_INVARIANT(!parent || (parent < request && parent->rank <= request->rank));
    VISTA_INVARIANT(!parent || request->independent || !request->admitted || parent->admitted);
    for (uint32_t i = 0; request->admitted && i < request->count; i++)
        VISTA_INVARIANT(cache->members.items[request->first + i]->admitted_at == cache->round);
    return NULL;
}

const char *vista_cache_validate(const vista_cache *cache)
{
    tally sum = {0};
    uint64_t admitted_bytes = 0;
    for (size_t i = 0; i < cache->entries.count; i++) {
        const vista_entry *entry = cache->entries.items[i];
        VISTA_INVARIANT(entry->node.index == i);
        VISTA_VALIDATE(validate_entry(cache, entry));
        count(entry, &sum);
        admitted_bytes += entry->admitted_at == cache->round ? entry->node.bytes : 0;
    }
    VISTA_EACH (const vista_request, request, cache->requests)
        VISTA_VALIDATE(validate_request(cache, request));
    VISTA_INVARIANT(admitted_bytes <= cache->limits.max_bytes);
    VISTA_INVARIANT(sum.bytes == cache->bytes && sum.leaving_bytes == cache->leaving_bytes);
    VISTA_INVARIANT(sum.free == cache->spare.count &&
                    sum.free + cache->index.count == cache->entries.count);
    VISTA_INVARIANT(sum.nodes == cache->node_count && sum.in_flight == cache->in_flight);
    VISTA_INVARIANT(sum.waiting == cache->waiting && sum.leaving == cache->leaving);
    return NULL;
}
