/* What the cache's files share among themselves. */
#ifndef VISTA_CACHE_INTERNAL_H
#define VISTA_CACHE_INTERNAL_H

#include "src/base/bits.h"
#include "src/cache/cache.h"

/* Frees what the entry holds, takes its bytes off the count, and leaves it missing. */
void vista_entry_empty(vista_cache *cache, vista_entry *entry);
void vista_entry_forget(vista_cache *cache, vista_entry *entry);

/* Tells the source that the cache now holds the entry's bytes, or no longer does. */
void vista_entry_tell_source(const vista_cache *cache, const vista_entry *entry, bool held);
/* Lists an entry that the host knows of as unloaded. */
void vista_entry_leave(vista_cache *cache, vista_entry *entry);

/* jobs.c. Beginning is false when memory runs out. Ending gives the entry what the job made. */
bool vista_job_begin(vista_cache *cache, vista_entry *entry);
void vista_job_end(vista_cache *cache, vista_job *job);

/* retries.c: an entry whose load failed is emptied, and given the time of its next try. */
void vista_entry_note_failure(vista_cache *cache, vista_entry *entry);
/* Makes every failed entry due at once. */
void vista_cache_retry_now(vista_cache *cache);

/* The stages of vista_cache_end. Making room evicts until `needed` more bytes will fit. */
void vista_cache_expire(vista_cache *cache);
void vista_cache_make_room(vista_cache *cache, uint64_t needed);

static inline bool vista_entry_is_in_use(const vista_cache *cache, const vista_entry *entry)
{
    return entry->admitted_at == cache->round || entry->used_at == cache->round ||
           entry->unconfirmed;
}

static inline bool vista_entry_is_evictable(const vista_cache *cache, const vista_entry *entry)
{
    return vista_entry_is_resident(entry) && !vista_entry_is_in_use(cache, entry);
}

/* `order` holds sort keys with an entry's or a request's index in their low half. */
static inline void vista_cache_enqueue(vista_cache *cache, uint32_t key, uint32_t index)
{
    cache->order.items[cache->order.count++] = (uint64_t)key << 32 | index;
}

static inline vista_entry *vista_cache_queued(const vista_cache *cache, size_t at)
{
    return cache->entries.items[(uint32_t)cache->order.items[at]];
}

/* 31 bits that sort the largest of non-negative values first. */
static inline uint32_t vista_largest_first(double value)
{
    return INT32_MAX - vista_float_bits(value > 0 ? (float)value : 0);
}

#endif
