/* A load that fails is tried again for as long as it is wanted, at growing intervals. */
#include "src/base/error.h"
#include "src/base/hash.h"
#include "src/cache/internal.h"

enum { TRIES_BEFORE_REPORT = 5, MAX_DOUBLINGS = 5 };
static const double FIRST_PAUSE_SECONDS = 0.25;

/* Up to a quarter longer, so that loads which failed together do not return together. The jitter
 * comes from the round and the key, so a replay has the same. */
static double pause_for(const vista_cache *cache, const vista_entry *entry)
{
    const uint32_t round = cache->round + (VISTA_IS_FULL ? cache->rounds_left_out : 0);
    const double jitter = (double)(vista_hash_mix(entry->key, round) & 255) / 1024;
    return FIRST_PAUSE_SECONDS * (1 << entry->failures) * (1 + jitter);
}

static void report(vista_cache *cache, const vista_entry *entry)
{
    const vista_node *node = &entry->node;
    vista_error error;
    vista_error_write(&error, VISTA_ERROR_IO, "failed %d times: %s", TRIES_BEFORE_REPORT,
                      entry->failure ? entry->failure : "out of memory");
    if (entry->is_tile)
        vista_error_prefix(&error, "%s tile %d/%d/%d", node->layer, (int)node->tile.level,
                           (int)node->tile.x, (int)node->tile.z);
    else if (entry->is_node)
        vista_error_prefix(&error, "%s[%u] level %u", node->layer, (unsigned)node->source,
                           (unsigned)node->level);
    else
        vista_error_prefix(&error, "the index of %s", node->layer);
    char *message = vista_copy_string(cache->allocator, error.message);
    if (message && !VISTA_PUSH(cache->allocator, cache->failures, message))
        vista_release(cache->allocator, message);
}

void vista_entry_note_failure(vista_cache *cache, vista_entry *entry)
{
    const bool is_reported = entry->failures + 1 == TRIES_BEFORE_REPORT;
    vista_entry_empty(cache, entry);
    cache->failed_loads++;
    entry->retry_at = cache->now + pause_for(cache, entry);
    entry->failures += entry->failures < MAX_DOUBLINGS;
    if (vista_is_on(cache->recorder)) {
        vista_record_node(cache->recorder, VISTA_EVENT_FAIL, entry->key, is_reported);
        vista_record_texts(cache->recorder, &(const char *){entry->failure}, 1);
    }
    if (is_reported) {
        entry->failing = entry->was_failing = true;
        report(cache, entry);
    }
}

void vista_cache_retry_now(vista_cache *cache)
{
    VISTA_EACH (vista_entry *, entry, cache->entries)
        (*entry)->retry_at = cache->now;
}

void vista_cache_reset_failures(vista_cache *cache)
{
    VISTA_EACH (vista_entry *, entry, cache->entries) {
        (*entry)->failures = 0;
        (*entry)->failing = false;
    }
}
