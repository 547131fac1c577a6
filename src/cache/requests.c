/* Requests, and choosing which of them fit the byte cap. */
#include "src/base/vector.h"
#include "src/cache/internal.h"

/* What is in memory already has this much more priority, so that small moves at the cap swap
 * nothing. */
static const float INCUMBENCY = 1.25f;

uint32_t vista_load_order(vista_load_class load_class, uint32_t layer_rank, uint32_t depth,
                          float priority)
{
    return (uint32_t)load_class << 29 | layer_rank << 26 | depth << 20 |
           vista_largest_first(priority) >> 11;
}

uint32_t vista_cache_request(vista_cache *cache, const vista_request *request)
{
    /* Once memory has run out the round takes no more requests, or entries could join a wrong one.
     */
    if (cache->out_of_memory ||
        !VISTA_RESERVE(cache->allocator, cache->order, cache->requests.count + 1) ||
        !VISTA_PUSH(cache->allocator, cache->requests, *request)) {
        cache->out_of_memory = true;
        return VISTA_NONE;
    }
    vista_request *added = &cache->requests.items[cache->requests.count - 1];
    added->first = (uint32_t)cache->members.count;
    added->count = 0;
    added->admitted = false;
    if (request->parent != VISTA_NONE)
        added->rank = VISTA_MAX(request->rank, cache->requests.items[request->parent].rank);
    return (uint32_t)cache->requests.count - 1;
}

void vista_cache_add(vista_cache *cache, vista_entry *entry, uint32_t load_order)
{
    if (!entry || cache->out_of_memory)
        return;
    if (!VISTA_PUSH(cache->allocator, cache->members, entry)) {
        cache->out_of_memory = true;
        return;
    }
    vista_request *request = &cache->requests.items[cache->requests.count - 1];
    request->count++;
    if (entry->requested_at == cache->round) {
        entry->load_order = VISTA_MIN(entry->load_order, load_order);
        return;
    }
    entry->requested_at = cache->round;
    entry->was_admitted = entry->admitted_at == cache->round - 1;
    entry->first_request = (uint32_t)cache->requests.count - 1;
    entry->load_order = load_order;
    cache->requested_bytes += entry->node.bytes;
    cache->wanted_bytes += request->rank <= VISTA_RANK_WANTED ? entry->node.bytes : 0;
}

void vista_cache_retract(vista_cache *cache, uint32_t first)
{
    for (; cache->requests.count > first; cache->requests.count--) {
        const vista_request *request = &cache->requests.items[cache->requests.count - 1];
        while (cache->members.count > request->first) {
            vista_entry *entry = cache->members.items[--cache->members.count];
            if (entry->requested_at != cache->round ||
                entry->first_request != cache->requests.count - 1)
                continue;
            entry->requested_at = 0;
            cache->requested_bytes -= entry->node.bytes;
            cache->wanted_bytes -= request->rank <= VISTA_RANK_WANTED ? entry->node.bytes : 0;
        }
    }
}

static vista_entry *member(const vista_cache *cache, const vista_request *request, uint32_t at)
{
    return cache->members.items[request->first + at];
}

static void admit(vista_cache *cache, vista_request *request)
{
    request->admitted = true;
    for (uint32_t i = 0; i < request->count; i++) {
        vista_entry *entry = member(cache, request, i);
        if (request->rank <= VISTA_RANK_WANTED) {
            if (entry->wanted_at + 1 < cache->round && entry->is_node)
                ++*(entry->state >= VISTA_ENTRY_LOADED ? &cache->hits : &cache->misses);
            entry->wanted_at = cache->round;
        }
        if (entry->admitted_at == cache->round)
            continue;
        entry->admitted_at = cache->round;
        entry->node.kept_because = request->cause;
    }
}

static uint64_t added_cost(const vista_cache *cache, const vista_request *request)
{
    uint64_t cost = 0;
    for (uint32_t i = 0; i < request->count; i++)
        if (member(cache, request, i)->admitted_at != cache->round)
            cost += member(cache, request, i)->node.bytes;
    return cost;
}

/* A request never sorts before its parent, so whether it is admitted depends on better ones alone.
 */
static void sort_requests(vista_cache *cache)
{
    cache->order.count = 0;
    for (uint32_t i = 0; i < cache->requests.count; i++) {
        vista_request *request = &cache->requests.items[i];
        if (request->count && member(cache, request, 0)->was_admitted)
            request->priority *= INCUMBENCY;
        if (request->parent != VISTA_NONE)
            request->priority =
                VISTA_MIN(request->priority, cache->requests.items[request->parent].priority);
        /* Leases were weighed as they were made, and keep their order. */
        uint32_t worth =
            request->rank == VISTA_RANK_LEASE ? 0 : vista_largest_first(request->priority) >> 2;
        vista_cache_enqueue(cache, (uint32_t)request->rank << 29 | worth, i);
    }
    vista_sort(cache->order.items, cache->order.count);
}

static void admit_what_fits(vista_cache *cache, uint64_t *room, uint64_t ration, vista_rank last)
{
    VISTA_EACH (const uint64_t, key, cache->order) {
        vista_request *request = &cache->requests.items[(uint32_t)*key];
        bool orphan = !request->independent && request->parent != VISTA_NONE &&
                      !cache->requests.items[request->parent].admitted;
        if (request->admitted || orphan || request->rank > last)
            continue;
        uint64_t cost = added_cost(cache, request);
        if (cost > *room || (request->rationed && cost > ration))
            continue;
        *room -= cost;
        ration -= request->rationed ? cost : 0;
        admit(cache, request);
    }
}

void vista_cache_admit(vista_cache *cache)
{
    uint64_t room = cache->limits.max_bytes;
    cache->limited = false;
    if (cache->requested_bytes <= room) {
        VISTA_EACH (vista_request, request, cache->requests)
            admit(cache, request);
        return;
    }
    sort_requests(cache);
    admit_what_fits(cache, &room, room / 2, VISTA_RANK_WANTED);
    admit_what_fits(cache, &room, room, VISTA_RANK_PREFETCH);
    VISTA_EACH (const vista_request, request, cache->requests)
        cache->limited |= !request->admitted && request->rank <= VISTA_RANK_WANTED;
}

float vista_cache_progress(const vista_cache *cache, vista_request_span span, uint8_t viewers,
                           size_t excused)
{
    double done = 0, total = 0;
    for (size_t at = span.first; at < span.end; at++) {
        const vista_request *request = &cache->requests.items[at];
        if (!request->admitted || (viewers && !(request->viewers & viewers)))
            continue;
        for (uint32_t i = 0; i < request->count; i++) {
            const vista_entry *entry = member(cache, request, i);
            /* What a node leads to is not asked for until the round after it is confirmed. */
            bool settled = (vista_entry_is_ready(entry) && entry->confirmed_at != cache->round) ||
                           (entry->withheld && entry->state == VISTA_ENTRY_LOADED) ||
                           (entry->failing && entry->first_request < excused);
            /* A page stands for all that it will turn out to name. */
            double weight = (double)entry->node.bytes * (entry->is_node || settled ? 1 : 64);
            total += weight;
            done += settled ? weight : 0;
        }
    }
    return done == total && !cache->out_of_memory ? 1 : (float)VISTA_MIN(done / (total + 1), 0.99);
}
