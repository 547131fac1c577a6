/* Which ranges of packs to ask a host for, and when. Neighbours that are expected come in one
 * request, a pack that a host sends whole is downloaded once, and a host that is down is left
 * alone. The caller makes the requests, and gives the time in seconds. */
#ifndef VISTA_BUNDLE_RANGES_H
#define VISTA_BUNDLE_RANGES_H

#include "src/base/error.h"
#include "src/bundle/format.h"

typedef struct vista_range {
    uint64_t pack;
    uint32_t start, end;
    uint32_t limit; /* on the reply, which may be the whole pack anyway */
    bool is_whole;  /* ask for all of the pack */
    bool is_fresh;  /* caches on the way must ask the server again */
    uint8_t *bytes; /* NULL until they have arrived */
    struct vista_range *older;
} vista_range;

typedef struct vista_ranges vista_ranges;

/* `first_pack`, unless it is 0, is read whole, which saves a round trip for the roots. With 0, the
 * first request shows whether the host honours ranges. NULL without memory. */
vista_ranges *vista_ranges_create(const vista_allocator *allocator, uint64_t first_pack);
void vista_ranges_destroy(vista_ranges *ranges);

/* Says that a blob will be read soon, or no longer. Neither allocates. */
void vista_ranges_expect(vista_ranges *ranges, const vista_location *at);
void vista_ranges_forget(vista_ranges *ranges, uint64_t hash);

/* The range that holds a blob and its directory, or will when it arrives; or NULL. */
vista_range *vista_ranges_find(vista_ranges *ranges, const vista_location *at);

/* Adds a range to request, and then to end with one of the next two calls. While the host is down
 * most calls fail, unless `ignores_backoff`. `error` may not be NULL. */
vista_status vista_ranges_plan(vista_ranges *ranges, const vista_location *at, double now,
                               bool ignores_backoff, vista_range **planned, vista_error *error);
/* Takes the reply, which is from the allocator. False if it is too short to hold `at`, and then the
 * range must be dropped. */
bool vista_ranges_arrive(vista_ranges *ranges, vista_range *range, const vista_location *at,
                         uint8_t *reply, size_t size);
void vista_ranges_drop(vista_ranges *ranges, vista_range *range);

/* Drops the range that was last found for a blob, whose bytes proved wrong. */
void vista_ranges_discard(vista_ranges *ranges, const vista_location *at);

/* Call one of these when a request has failed or its bytes are checked. A distrusted pack is next
 * downloaded whole and afresh, which also gets past a host that takes ranges of compressed bytes.
 */
void vista_ranges_trust(vista_ranges *ranges);
void vista_ranges_distrust(vista_ranges *ranges, uint64_t pack, double now, const vista_error *why);

static inline const uint8_t *vista_range_piece(const vista_range *range, const vista_location *at)
{
    return range->bytes + (at->offset - range->start);
}

#endif
