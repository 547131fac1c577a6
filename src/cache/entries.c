/* The entries' records. They are pooled and never move, so pointers to them stay good. */
#include <assert.h>

#include "src/base/vector.h"
#include "src/cache/internal.h"

vista_entry *vista_cache_find(const vista_cache *cache, uint64_t key)
{
    uint32_t index = vista_index_find(&cache->index, key);
    return index == VISTA_NONE ? NULL : cache->entries.items[index];
}

/* Every list that could hold all entries grows here, so that nothing later can fail. */
static bool add_spare(vista_cache *cache)
{
    const vista_allocator *allocator = cache->allocator;
    size_t count = cache->entries.count + 1;
    if (!VISTA_RESERVE(allocator, cache->entries, count) ||
        !VISTA_RESERVE(allocator, cache->spare, count) ||
        !VISTA_RESERVE(allocator, cache->loaded, count) ||
        !VISTA_RESERVE(allocator, cache->unloaded, count) ||
        !VISTA_RESERVE(allocator, cache->order, count) ||
        !vista_index_reserve(allocator, &cache->tiles_seen, count) ||
        !vista_index_reserve(allocator, &cache->index, count + 1))
        return false;
    vista_entry *entry = vista_allocate_zeroed(allocator, 1, cache->entry_size);
    if (!entry)
        return false;
    entry->node.index = (uint32_t)cache->entries.count;
    cache->entries.items[cache->entries.count++] = entry;
    cache->spare.items[cache->spare.count++] = entry;
    return true;
}

vista_entry *vista_cache_create(vista_cache *cache, uint64_t key)
{
    if (!cache->spare.count && !add_spare(cache)) {
        cache->out_of_memory = true;
        return NULL;
    }
    vista_entry *entry = cache->spare.items[--cache->spare.count];
    *entry = (vista_entry){.state = VISTA_ENTRY_MISSING,
                           .generation = entry->generation,
                           .node.index = entry->node.index,
                           .node.rotation[3] = 1,
                           .key = key};
    memset(entry + 1, 0, cache->entry_size - sizeof *entry);
    vista_index_put(cache->allocator, &cache->index, key, entry->node.index);
    return entry;
}

vista_entry *vista_cache_create_like(vista_cache *cache, uint64_t key, const vista_entry *other)
{
    vista_entry *entry = vista_cache_create(cache, key);
    if (!entry)
        return NULL;
    const vista_node *node = &other->node;
    entry->node = (vista_node){.index = entry->node.index,
                               node->kind,
                               .layer = node->layer,
                               node->tile,
                               .source = node->source,
                               node->level,
                               node->hash,
                               node->bytes};
    memcpy(entry->node.origin, node->origin, sizeof node->origin);
    memcpy(entry->node.rotation, node->rotation, sizeof node->rotation);
    entry->is_node = other->is_node;
    entry->is_tile = other->is_tile;
    entry->source = other->source;
    entry->box = other->box;
    entry->ref = other->ref;
    entry->prepare = other->prepare;
    memcpy(entry + 1, other + 1, cache->entry_size - sizeof *entry);
    return entry;
}

void vista_entry_tell_source(const vista_cache *cache, const vista_entry *entry, bool held)
{
    const vista_source *source = vista_source_of(cache, entry);
    if (source->hold && !entry->is_node && !entry->blank)
        source->hold(source->user, entry->ref.hash, held);
}

void vista_entry_empty(vista_cache *cache, vista_entry *entry)
{
    assert(!entry->job);
    if (vista_entry_holds_bytes(entry)) {
        cache->bytes -= entry->node.bytes;
        vista_entry_tell_source(cache, entry, false);
    }
    vista_release(cache->allocator, entry->blob);
    vista_release(cache->allocator, entry->content);
    entry->blob = entry->content = NULL;
    entry->state = VISTA_ENTRY_MISSING;
}

void vista_entry_forget(vista_cache *cache, vista_entry *entry)
{
    vista_entry_empty(cache, entry);
    vista_release(cache->allocator, entry->failure);
    vista_index_remove(&cache->index, entry->key);
    entry->failure = NULL;
    entry->state = VISTA_ENTRY_FREE;
    entry->generation++;
    cache->spare.items[cache->spare.count++] = entry;
}

void vista_entry_leave(vista_cache *cache, vista_entry *entry)
{
    entry->state = VISTA_ENTRY_LEAVING;
    cache->leaving_bytes += entry->node.bytes;
    if (entry->is_node) {
        cache->unloaded.items[cache->unloaded.count++] = &entry->node;
        cache->node_count--;
        cache->evictions++;
    }
}

void vista_cache_evict(vista_cache *cache, vista_entry *entry, vista_cause cause)
{
    assert(vista_entry_is_resident(entry));
    if (!entry->blank)
        vista_record_node(cache->recorder, VISTA_EVENT_EVICT, entry->key, cause);
    if (!vista_entry_has_arrived(entry)) { /* nobody knows of it, so it can go at once */
        cache->waiting -= entry->state == VISTA_ENTRY_LOADED;
        vista_entry_empty(cache, entry);
        return;
    }
    entry->node.dropped_because = cause;
    cache->leaving++;
    if (entry->unconfirmed)
        entry->state = VISTA_ENTRY_RETIRING;
    else
        vista_entry_leave(cache, entry);
}

void vista_cache_set_source(vista_cache *cache, uint32_t index, const vista_source *source)
{
    vista_source *ours = &cache->sources[index];
    assert(index <= cache->source_count && index < VISTA_MAX_SOURCES);
    if (ours->close)
        ours->close(ours->user);
    ours->hold = NULL;
    VISTA_EACH (vista_entry *, entry, cache->entries) {
        if ((*entry)->job && (*entry)->source == index) {
            vista_job_end(cache, (*entry)->job);
            vista_entry_empty(cache, *entry);
        }
    }
    vista_read_sized(ours, sizeof *ours, source);
    cache->source_count = VISTA_MAX(cache->source_count, index + 1);
    VISTA_EACH (vista_entry *, entry, cache->entries)
        if (vista_entry_holds_bytes(*entry) && (*entry)->source == index)
            vista_entry_tell_source(cache, *entry, true);
    vista_cache_reset_failures(cache);
}

void vista_cache_add_source(vista_cache *cache, uint32_t index, const vista_source *source)
{
    cache->sources[index] = *source;
    cache->source_count = VISTA_MAX(cache->source_count, index + 1);
}

void vista_cache_free(vista_cache *cache)
{
    const vista_allocator *allocator = cache->allocator;
    for (uint32_t i = 0; i < vista_source_count(cache); i++)
        vista_cache_set_source(cache, i, NULL);
    VISTA_EACH (vista_job *, job, cache->spare_jobs)
        vista_release(allocator, *job);
    VISTA_EACH (vista_entry *, entry, cache->entries) {
        if ((*entry)->state >= VISTA_ENTRY_DELIVERED)
            cache->hooks.depart(cache->hooks.user, *entry);
        vista_entry_empty(cache, *entry);
        vista_release(allocator, (*entry)->failure);
        vista_release(allocator, *entry);
    }
    VISTA_EACH (char *, failure, cache->failures)
        vista_release(allocator, *failure);
    VISTA_FREE_ARRAY(allocator, cache->entries);
    VISTA_FREE_ARRAY(allocator, cache->spare);
    VISTA_FREE_ARRAY(allocator, cache->spare_jobs);
    VISTA_FREE_ARRAY(allocator, cache->order);
    VISTA_FREE_ARRAY(allocator, cache->requests);
    VISTA_FREE_ARRAY(allocator, cache->members);
    VISTA_FREE_ARRAY(allocator, cache->loaded);
    VISTA_FREE_ARRAY(allocator, cache->unloaded);
    VISTA_FREE_ARRAY(allocator, cache->failures);
    vista_index_free(allocator, &cache->index);
    vista_index_free(allocator, &cache->tiles_seen);
}
