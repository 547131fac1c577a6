/* Leaving out rounds that would change nothing. The last round's requests and stamps stay in force
 * meanwhile. */
#ifndef VISTA_CACHE_REST_H
#define VISTA_CACHE_REST_H

#include "src/cache/cache.h"

/* What a round left behind. */
typedef struct vista_cache_summary {
    uint64_t hash; /* of every entry's state and use */
    bool waits;    /* for the host to confirm an upload, or to try a load again */
    double oldest_unused, oldest_unused_node; /* when they were last used, or infinity */
} vista_cache_summary;

/* Whether the last round loaded, delivered and dropped nothing, and left none of that to do. */
bool vista_cache_is_calm(const vista_cache *cache);

vista_cache_summary vista_cache_summarize(const vista_cache *cache);

/* Whether a round at `now` might expire something. */
bool vista_cache_may_expire(const vista_cache *cache, const vista_cache_summary *summary,
                            double now);

/* Accounts for so many rounds left out, the last of them at `now`. */
void vista_cache_catch_up(vista_cache *cache, uint32_t rounds, double now);

#endif
