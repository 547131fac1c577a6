/* The cache: what is loaded, kept and dropped.
 *
 * Each update is a round. The scene lists its requests; the cache admits those of the highest
 * priority that fit the byte cap, loads them, and expires the rest. Requests depend on the viewers
 * and not on what happens to be in memory, which is why a still viewer cannot thrash. */
#ifndef VISTA_CACHE_CACHE_H
#define VISTA_CACHE_CACHE_H

#include <vistalod/source.h>

#include "src/base/blob_ref.h"
#include "src/base/index.h"
#include "src/base/sort.h"
#include "src/base/zones.h"
#include "src/trace/recorder.h"

typedef enum vista_entry_state {
    VISTA_ENTRY_FREE,
    VISTA_ENTRY_MISSING,
    VISTA_ENTRY_LOADING,
    VISTA_ENTRY_LOADED,    /* the host has not been told */
    VISTA_ENTRY_DELIVERED, /* it has, and has not confirmed */
    VISTA_ENTRY_READY,
    VISTA_ENTRY_RETIRING, /* evicted before the host confirmed; it leaves once the host has */
    VISTA_ENTRY_LEAVING   /* freed at the start of the next round */
} vista_entry_state;

enum { VISTA_MAX_SOURCES = 32 };

typedef struct vista_job vista_job;

/* Checks a job's `blob` and makes its `content`, on the thread that loaded it. */
typedef vista_status vista_preparer(vista_job *job, vista_error *error);

/* The cache's record of one blob. Its owner may keep more behind it: see `entry_size`. Every round
 * reads the end of `node` and all up to `box`, so these lie together. */
typedef struct vista_entry {
    vista_node node; /* what the host sees of it */
    vista_entry_state state;
    uint32_t generation;
    uint32_t requested_at, admitted_at, wanted_at, used_at, staged_at; /* rounds */
    uint32_t first_request, load_order;                                /* in this round */
    bool was_admitted;
    bool failing;     /* it has failed often enough to be reported, and is still being tried */
    bool was_failing; /* it outlasts a reset of the failures */

    bool is_node;     /* the host is told of it, unlike of a page */
    bool blank;       /* it is `ref.size` zeroed bytes, which need no source */
    bool is_tile;     /* and so has a box */
    bool withheld;    /* from the host, until the world that it belongs to is shown */
    bool unconfirmed; /* the host may still be uploading it, so it cannot be unloaded */
    bool out_of_range;
    bool is_plain; /* it is a mesh, and is known to have no textures in the worlds on show */
    uint8_t failures, source;
    void *content;
    double last_used;
    vista_box box;
    uint64_t key;
    double left_range_at, retry_at;

    vista_blob_ref ref;
    uint32_t true_bytes;   /* from its job, until the round has taken back all its loads */
    uint32_t confirmed_at; /* a round */
    vista_preparer *prepare;
    vista_job *job; /* while it loads */
    void *blob;
    char *failure; /* of its last load; or NULL */
} vista_entry;

/* One load in flight. The source's thread writes nothing else, and of the entry it reads only the
 * description, which does not change meanwhile. */
struct vista_job {
    vista_load load;
    vista_entry *entry;
    const vista_allocator *allocator;
    const vista_zone_sink *zones; /* or NULL */
    double started_at;
    vista_preparer *prepare; /* the entry's, unless `begin_load` gives another */
    void *order;             /* for that; or NULL */
    bool cancelled;

    /* The results, which the entry takes over. */
    bool finished, failed;
    char *failure;
    void *blob, *content;
    const vista_mesh *mesh;
    const vista_texture *texture;
    const void *data;
    size_t data_size;
    uint64_t bytes; /* what it has turned out to cost; 0: what the entry says */
};

/* A way back to an entry that is safe to keep after the entry is gone. */
typedef struct vista_handle {
    vista_entry *entry;
    uint32_t generation;
} vista_handle;

/* Who is served first when not all fits. */
typedef enum vista_rank {
    VISTA_RANK_RESERVED,
    VISTA_RANK_LEASE,
    VISTA_RANK_WANTED,
    VISTA_RANK_STAND_IN,
    VISTA_RANK_PREFETCH
} vista_rank;

/* Entries that are of use only together, such as the tiles that replace their parent. */
typedef struct vista_request {
    vista_rank rank;
    vista_cause cause;
    float priority;
    uint32_t parent;  /* an earlier request whose priority this never exceeds, or VISTA_NONE */
    bool independent; /* it is of use even if the parent is not admitted */
    bool rationed;    /* such requests get at most half of the cap while others go without */
    uint8_t viewers;  /* a bit for each that waits for it */

    bool admitted;
    uint32_t first, count; /* among the members */
} vista_request;

/* The order of loading: each argument counts for more than the next. */
typedef enum vista_load_class {
    VISTA_LOAD_RESERVED,
    VISTA_LOAD_LEASE,
    VISTA_LOAD_IN_VIEW,
    VISTA_LOAD_OUT_OF_VIEW,
    VISTA_LOAD_PREFETCH
} vista_load_class;
uint32_t vista_load_order(vista_load_class load_class, uint32_t layer_rank, uint32_t depth,
                          float priority);

/* Some of a round's requests, by index. */
typedef struct vista_request_span {
    size_t first, end;
} vista_request_span;

typedef struct vista_cache_limits {
    uint64_t max_bytes, deliver_bytes;
    uint32_t max_nodes, tile_cache, max_in_flight;
    double min_expiry_seconds, idle_seconds;
} vista_cache_limits;

typedef struct vista_cache_hooks {
    void *user;
    vista_status (*arrive)(void *user, vista_entry *entry, vista_error *error); /* may refuse it */
    void (*depart)(void *user, vista_entry *entry); /* one that arrived is about to be freed */
    bool (*in_view)(const void *user, const vista_box *box);
    bool (*in_range)(const void *user, const vista_box *box);
    /* A lean build calls neither. The first is false when memory runs out, and the second is called
     * for a job that has an order. */
    bool (*begin_load)(void *user, vista_job *job);
    void (*end_load)(void *user, vista_job *job);
} vista_cache_hooks;

typedef VISTA_ARRAY(vista_node *) vista_node_list;
typedef VISTA_ARRAY(vista_entry *) vista_entry_list;

typedef struct vista_cache {
    const vista_allocator *allocator;
    vista_cache_hooks hooks;
    vista_cache_limits limits;
    size_t entry_size; /* at least that of a vista_entry */
    vista_source sources[VISTA_MAX_SOURCES];
    uint32_t source_count;
    const vista_zone_sink *zones; /* or NULL */
    vista_recorder *recorder;     /* or NULL */
    bool confirm_uploads;
    uint8_t texture_target; /* for those who describe entries */
    uint32_t staging; /* a bit for each source that serves a world not yet shown: it loads only
                         staged entries */

    vista_entry_list entries; /* by node.index, the free ones too */
    vista_entry_list spare;
    VISTA_ARRAY(vista_job *) spare_jobs;
    vista_index index;
    vista_keys order; /* scratch, with room for every entry and every request */
    vista_index tiles_seen;

    uint32_t round, rounds_left_out;
    double now;
    VISTA_ARRAY(vista_request) requests;
    vista_entry_list members;
    uint64_t requested_bytes;

    uint64_t bytes, leaving_bytes, wanted_bytes;
    uint64_t headroom; /* of the cap, that unused entries may not fill */
    uint32_t node_count, in_flight, queued;
    uint32_t waiting, leaving; /* entries that are LOADED, and RETIRING or LEAVING */
    bool recovered;            /* a failing entry has arrived in this round */
    bool limited, out_of_memory;

    vista_node_list loaded, unloaded;
    VISTA_ARRAY(char *) failures;

    uint64_t loads, evictions, failed_loads, cancelled_loads, hits, misses, arrivals;
    double total_latency, max_latency;
} vista_cache;

void vista_cache_free(vista_cache *cache);

/* NULL, or the first invariant that does not hold between rounds. */
const char *vista_cache_validate(const vista_cache *cache);

/* Closes the source of that index and forgets its loads, and uses `source`, if not NULL, from now
 * on. */
void vista_cache_set_source(vista_cache *cache, uint32_t index, const vista_source *source);
/* For an index that has never had one. */
void vista_cache_add_source(vista_cache *cache, uint32_t index, const vista_source *source);

vista_entry *vista_cache_find(const vista_cache *cache, uint64_t key);
/* A missing entry, for the caller to describe. NULL when memory runs out. */
vista_entry *vista_cache_create(vista_cache *cache, uint64_t key);
/* The same, with the description of another. */
vista_entry *vista_cache_create_like(vista_cache *cache, uint64_t key, const vista_entry *other);

/* Between the beginning of a round and its admission, makes a missing entry ready by calling `load`
 * on it, if it fits the cap as it is. Its cost must be known. A blank one needs no `load`. */
bool vista_cache_load_at_once(vista_cache *cache, vista_entry *entry, void (*load)(vista_load *));

/* A round: begin; request; admit; touch whatever else is still drawn; end. */
void vista_cache_begin(vista_cache *cache, double now);
void vista_cache_admit(vista_cache *cache);
void vista_cache_end(vista_cache *cache);

/* Returns the request's index, or VISTA_NONE when memory runs out. Entries join the latest request.
 */
uint32_t vista_cache_request(vista_cache *cache, const vista_request *request);
void vista_cache_add(vista_cache *cache, vista_entry *entry, uint32_t load_order);
/* Takes back the requests from index `first` on. */
void vista_cache_retract(vista_cache *cache, uint32_t first);

/* Of the admitted requests in a span that share a bit with `viewers`, or with 0 of them all. A
 * failing entry counts as done only if a request with an index below `excused` has it. */
float vista_cache_progress(const vista_cache *cache, vista_request_span span, uint8_t viewers,
                           size_t excused);

void vista_cache_evict(vista_cache *cache, vista_entry *entry, vista_cause cause);
void vista_cache_reset_failures(vista_cache *cache);

void vista_record_request(vista_recorder *recorder, const vista_entry *entry, bool is_old);

static inline vista_handle vista_handle_of(vista_entry *entry)
{
    return (vista_handle){entry, entry ? entry->generation : 0};
}

static inline vista_entry *vista_handle_entry(vista_handle handle)
{
    return handle.entry && handle.entry->generation == handle.generation ? handle.entry : NULL;
}

/* What every round reads of it. */
static inline void vista_entry_prefetch(const vista_entry *entry)
{
    vista_prefetch(&entry->node.bytes,
                   offsetof(vista_entry, box) - offsetof(vista_entry, node.bytes));
}

static inline vista_entry *vista_entry_of(const vista_node *node)
{
    return (vista_entry *)((const char *)node - offsetof(vista_entry, node));
}

static inline vista_job *vista_job_of(vista_load *load)
{
    return (vista_job *)load;
}

static inline uint32_t vista_source_count(const vista_cache *cache)
{
    return VISTA_IS_FULL ? cache->source_count : 1;
}

static inline const vista_source *vista_source_of(const vista_cache *cache,
                                                  const vista_entry *entry)
{
    return &cache->sources[VISTA_IS_FULL ? entry->source : 0];
}

static inline bool vista_entry_is(const vista_entry *entry, vista_node_kind kind)
{
    return entry->is_node && entry->node.kind == kind;
}

static inline bool vista_entry_is_ready(const vista_entry *entry)
{
    return entry && entry->state == VISTA_ENTRY_READY;
}

/* What has been failing is not waited for while it is tried again, or what is on show without it
 * would vanish meanwhile. */
static inline bool vista_entry_is_done_without(const vista_entry *entry)
{
    return entry && entry->was_failing && !vista_entry_is_ready(entry);
}

/* It can be read, though perhaps not yet drawn. */
static inline bool vista_entry_has_arrived(const vista_entry *entry)
{
    return entry && (entry->state == VISTA_ENTRY_READY || entry->state == VISTA_ENTRY_DELIVERED);
}

static inline bool vista_entry_holds_bytes(const vista_entry *entry)
{
    return entry->state >= VISTA_ENTRY_LOADING;
}

/* It is in memory, and has not been evicted. */
static inline bool vista_entry_is_resident(const vista_entry *entry)
{
    return entry->state >= VISTA_ENTRY_LOADED && entry->state <= VISTA_ENTRY_READY;
}

/* Only what is admitted may start to be drawn, so all else soon falls out of use and makes room. */
static inline bool vista_cache_can_use(const vista_cache *cache, const vista_entry *entry)
{
    return vista_entry_is_ready(entry) && entry->admitted_at == cache->round;
}

static inline void vista_cache_touch(const vista_cache *cache, vista_entry *entry)
{
    if (entry)
        entry->used_at = cache->round;
}

#endif
