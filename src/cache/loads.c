/* Choosing what to load, taking loads back, and delivering them to the host. */
#include <assert.h>
#include <math.h>

#include "src/cache/internal.h"

static void deliver(vista_cache *cache, vista_entry *entry)
{
    vista_error error;
    assert(entry->state == VISTA_ENTRY_LOADED && !entry->failure);
    if (cache->hooks.arrive(cache->hooks.user, entry, &error) != VISTA_OK) {
        entry->failure = vista_copy_string(cache->allocator, error.message);
        vista_entry_note_failure(cache, entry);
        return;
    }
    cache->recovered |= entry->failing;
    entry->failures = 0;
    entry->failing = false;
    vista_record_node(cache->recorder, VISTA_EVENT_DELIVER, entry->key, 0);
    entry->unconfirmed = entry->is_node && cache->confirm_uploads;
    entry->state = entry->unconfirmed ? VISTA_ENTRY_DELIVERED : VISTA_ENTRY_READY;
    if (entry->is_node) {
        cache->loaded.items[cache->loaded.count++] = &entry->node;
        cache->node_count++;
        cache->loads++;
    }
}

/* What an edit adds to a tile is known only once it has loaded. If that does not fit, the tile is
 * requested again at its true cost. The loads are taken in an order that does not depend on their
 * threads: those that gave bytes back come first. */
static void settle_costs(vista_cache *cache)
{
    vista_sort(cache->order.items, cache->order.count);
    for (size_t i = 0; i < cache->order.count; i++) {
        vista_entry *entry = vista_cache_queued(cache, i);
        const uint64_t bytes = entry->true_bytes, with = cache->bytes - entry->node.bytes + bytes;
        if (bytes > entry->node.bytes && with > cache->limits.max_bytes)
            vista_cache_evict(cache, entry, VISTA_CAUSE_BYTE_CAP);
        else
            cache->bytes = with;
        entry->node.bytes = bytes;
    }
}

/* A load that finished is kept even if it was cancelled: it may well be wanted again. */
static void take_back(vista_cache *cache, vista_job *job)
{
    vista_entry *entry = job->entry;
    vista_record_node(cache->recorder, VISTA_EVENT_RETURN, entry->key,
                      job->failed     ? VISTA_LOAD_FAILED
                      : job->finished ? VISTA_LOAD_FINISHED
                                      : VISTA_LOAD_UNTOUCHED);
    if (!job->finished && !job->failed && !job->cancelled)
        vista_load_fail(&job->load, "the source handed the load back unfinished");
    vista_job_end(cache, job);
    if (job->finished && !job->failed) {
        double latency = cache->now - job->started_at;
        cache->total_latency += latency;
        cache->max_latency = fmax(cache->max_latency, latency);
        cache->arrivals++;
        entry->state = VISTA_ENTRY_LOADED;
        cache->waiting++;
        if (VISTA_IS_FULL && job->bytes && job->bytes != entry->node.bytes) {
            entry->true_bytes = (uint32_t)job->bytes; /* a tile is far smaller */
            vista_cache_enqueue(cache, job->bytes > entry->node.bytes, entry->node.index);
        }
    } else if (job->cancelled) {
        vista_entry_empty(cache, entry);
    } else {
        vista_entry_note_failure(cache, entry);
    }
}

static void deliver_most_urgent(vista_cache *cache)
{
    cache->order.count = 0;
    VISTA_EACH (vista_entry *, each, cache->entries)
        if ((*each)->state == VISTA_ENTRY_LOADED && (*each)->admitted_at == cache->round - 1 &&
            !(*each)->withheld)
            vista_cache_enqueue(cache, (*each)->load_order, (*each)->node.index);
    vista_sort(cache->order.items, cache->order.count);
    uint64_t delivered = 0;
    bool full = false;
    for (size_t i = 0; i < cache->order.count; i++) {
        vista_entry *entry = vista_cache_queued(cache, i);
        if (entry->is_node) {
            full |= delivered > 0 && delivered + entry->node.bytes > cache->limits.deliver_bytes;
            if (full)
                continue;
            delivered += entry->node.bytes;
        }
        cache->waiting--;
        deliver(cache, entry);
    }
}

static void free_what_left(vista_cache *cache)
{
    cache->leaving_bytes = 0;
    VISTA_EACH (vista_entry *, each, cache->entries) {
        vista_entry *entry = *each;
        if (entry->state == VISTA_ENTRY_LEAVING) {
            cache->hooks.depart(cache->hooks.user, entry);
            vista_entry_forget(cache, entry);
            cache->leaving--;
        } else if (entry->state == VISTA_ENTRY_RETIRING && !entry->unconfirmed) {
            vista_entry_leave(cache, entry);
        }
    }
}

void vista_cache_begin(vista_cache *cache, double now)
{
    cache->round++;
    cache->now = now;
    cache->requests.count = cache->members.count = cache->loaded.count = cache->unloaded.count = 0;
    cache->requested_bytes = cache->wanted_bytes = 0;
    cache->out_of_memory = cache->recovered = false;
    while (cache->failures.count)
        vista_release(cache->allocator, cache->failures.items[--cache->failures.count]);
    if (cache->leaving)
        free_what_left(cache);
    if (VISTA_IS_FULL)
        cache->order.count = 0;
    for (const vista_source *s = cache->sources; s < cache->sources + vista_source_count(cache);
         s++)
        for (vista_load *load;
             cache->in_flight && (!VISTA_IS_FULL || s->poll) && (load = s->poll(s->user));)
            take_back(cache, vista_job_of(load));
    if (VISTA_IS_FULL)
        settle_costs(cache);
    if (cache->waiting)
        deliver_most_urgent(cache);
    if (cache->recovered) /* the outage is probably over */
        vista_cache_retry_now(cache);
}

void vista_record_request(vista_recorder *recorder, const vista_entry *entry, bool is_old)
{
    const vista_node *node = &entry->node;
    const vista_request_event event = {entry->key,
                                       node->hash,
                                       node->bytes,
                                       entry->box,
                                       {node->tile.level, node->tile.x, node->tile.z},
                                       node->source,
                                       node->level,
                                       entry->is_node ? (uint8_t)node->kind : VISTA_TRACED_PAGE,
                                       (uint8_t)node->requested_by,
                                       entry->is_tile,
                                       is_old};
    vista_record(recorder, VISTA_EVENT_REQUEST, &event, sizeof event);
    if (entry->source)
        vista_record_items(recorder, &entry->source, sizeof entry->source);
    vista_record_texts(recorder, &node->layer, 1);
}

/* Returns its job, if it has one to start. */
static vista_job *begin_load(vista_cache *cache, vista_entry *entry)
{
    assert(entry->state == VISTA_ENTRY_MISSING);
    entry->node.requested_by = entry->node.kept_because;
    entry->last_used = cache->now;
    if (entry->blank)
        entry->content = vista_allocate_zeroed(cache->allocator, 1, entry->ref.size);
    if (entry->blank ? !entry->content : !vista_job_begin(cache, entry)) {
        cache->out_of_memory = true;
        return NULL;
    }
    cache->bytes += entry->node.bytes;
    entry->state = entry->blank ? VISTA_ENTRY_READY : VISTA_ENTRY_LOADING;
    return entry->job;
}

static void start_load(vista_cache *cache, vista_entry *entry)
{
    const vista_source *source = vista_source_of(cache, entry);
    vista_job *job = begin_load(cache, entry);
    if (job)
        source->start(source->user, &job->load);
}

bool vista_cache_load_at_once(vista_cache *cache, vista_entry *entry, void (*load)(vista_load *))
{
    if (cache->bytes + entry->node.bytes > cache->limits.max_bytes)
        return false;
    entry->node.kept_because = VISTA_CAUSE_EDIT;
    vista_job *job = begin_load(cache, entry);
    if (job) {
        load(&job->load);
        take_back(cache, job);
    }
    if (entry->state == VISTA_ENTRY_LOADED) {
        cache->waiting--;
        deliver(cache, entry);
    }
    if (entry->state == VISTA_ENTRY_DELIVERED) /* it has nothing to upload */
        entry->state = VISTA_ENTRY_READY;
    return vista_entry_is_ready(entry);
}

static bool is_due(const vista_cache *cache, const vista_entry *entry)
{
    return entry->state == VISTA_ENTRY_MISSING && entry->admitted_at == cache->round &&
           (!entry->failures || cache->now >= entry->retry_at) &&
           (!(cache->staging >> entry->source & 1) || entry->staged_at == cache->round ||
            entry->blank);
}

/* Leaves in `order` the entries to load, as many as may be in flight, and returns their bytes.
 */
static uint64_t choose_loads(vista_cache *cache)
{
    cache->order.count = 0;
    VISTA_EACH (vista_entry *, entry, cache->entries)
        if (is_due(cache, *entry))
            vista_cache_enqueue(cache, (*entry)->load_order, (*entry)->node.index);
    cache->queued = (uint32_t)cache->order.count;
    vista_sort(cache->order.items, cache->order.count);

    uint64_t bytes = 0;
    size_t chosen = 0;
    for (uint32_t in_flight = cache->in_flight; chosen < cache->order.count; chosen++) {
        const vista_entry *entry = vista_cache_queued(cache, chosen);
        /* Prefetch leaves half of the places free, for whatever comes into view next. */
        bool prefetch = entry->load_order >= vista_load_order(VISTA_LOAD_PREFETCH, 0, 0, INFINITY);
        uint32_t places = cache->limits.max_in_flight;
        if (in_flight >= (prefetch ? (places + 1) / 2 : places))
            break;
        in_flight += !entry->blank;
        bytes += entry->node.bytes;
    }
    cache->order.count = chosen;
    return bytes;
}

void vista_cache_end(vista_cache *cache)
{
    vista_cache_expire(cache);
    uint64_t needed = choose_loads(cache);
    for (size_t i = 0; i < cache->order.count; i++) {
        vista_entry *entry = vista_cache_queued(cache, i);
        if (cache->bytes + entry->node.bytes > cache->limits.max_bytes)
            break;
        needed -= entry->node.bytes;
        cache->queued--;
        start_load(cache, entry);
    }
    vista_cache_make_room(cache, needed + (VISTA_IS_FULL ? cache->headroom : 0));
}
