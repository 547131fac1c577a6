#include "src/bundle/ranges.h"

#include "src/base/memory.h"
#include "src/base/vector.h"

enum {
    MAX_EXPECTED = 256,
    MAX_SUSPECTS = 64,
    MAX_KEPT = 64, /* parts of packs */
    MAX_KEPT_BYTES = 16 << 20,
    MAX_GAP = 8 << 10,          /* skipping fewer bytes than this is not worth a second request */
    MAX_MERGED = 256 << 10,     /* a longer range would hold its first blobs back */
    FAILURES_BEFORE_PAUSING = 8 /* so many in a row mean an outage, not a dropped request */
};
static const double SHORTEST_PAUSE = 0.25, LONGEST_PAUSE = 8;

/* Requests that have failed in a row. */
typedef struct backoff {
    uint32_t failures;
    double since, retry_at;
} backoff;

struct vista_ranges {
    const vista_allocator *allocator;
    uint64_t first_pack;
    bool are_ignored;                      /* by the host, which sends whole packs */
    vista_range *newest;                   /* by last use */
    vista_location expected[MAX_EXPECTED]; /* rings; a hash or pack of 0 is none */
    uint64_t suspects[MAX_SUSPECTS];
    size_t next_expected, next_suspect;

    /* Packs that have failed back off separately, so that they do not delay the others. */
    backoff backoffs[2];
    vista_error last_failure;
};

vista_ranges *vista_ranges_create(const vista_allocator *allocator, uint64_t first_pack)
{
    vista_ranges *r = vista_allocate_zeroed(allocator, 1, sizeof *r);
    if (r)
        r->allocator = allocator, r->first_pack = first_pack;
    return r;
}

static vista_range *unlink_range(vista_ranges *r, vista_range *range)
{
    vista_range **link = &r->newest;
    while (*link != range)
        link = &(*link)->older;
    *link = range->older;
    return range;
}

static void make_newest(vista_ranges *r, vista_range *range)
{
    range->older = r->newest;
    r->newest = range;
}

void vista_ranges_drop(vista_ranges *r, vista_range *range)
{
    vista_release(r->allocator, range->bytes);
    vista_release(r->allocator, unlink_range(r, range));
}

void vista_ranges_destroy(vista_ranges *r)
{
    while (r && r->newest)
        vista_ranges_drop(r, r->newest);
    if (r)
        vista_release(r->allocator, r);
}

void vista_ranges_expect(vista_ranges *r, const vista_location *at)
{
    r->expected[r->next_expected++ % MAX_EXPECTED] = *at;
}

void vista_ranges_forget(vista_ranges *r, uint64_t hash)
{
    for (size_t i = 0; i < MAX_EXPECTED; i++)
        if (r->expected[i].hash == hash)
            r->expected[i] = (vista_location){0};
}

static bool is_suspect(const vista_ranges *r, uint64_t pack)
{
    for (size_t i = 0; i < MAX_SUSPECTS; i++)
        if (r->suspects[i] == pack)
            return true;
    return false;
}

/* Pauses grow with the outage. The jitter keeps a host's clients from all returning at once. */
static void start_pause(backoff *b, double now)
{
    const double jitter = (double)(vista_hash_mix((uint64_t)(now * 1e6), 0) & 255) / 512;
    b->retry_at = now + VISTA_CLAMP(now - b->since, SHORTEST_PAUSE, LONGEST_PAUSE) * (1 - jitter);
}

/* Once several requests have failed, one goes after each pause. */
static bool admits(backoff *b, double now)
{
    if (b->failures < FAILURES_BEFORE_PAUSING)
        return true;
    if (now < b->retry_at)
        return false;
    start_pause(b, now);
    return true;
}

void vista_ranges_trust(vista_ranges *r)
{
    memset(r->backoffs, 0, sizeof r->backoffs);
}

void vista_ranges_distrust(vista_ranges *r, uint64_t pack, double now, const vista_error *why)
{
    backoff *b = &r->backoffs[is_suspect(r, pack)];
    if (!b->failures++)
        b->since = now;
    start_pause(b, now);
    r->last_failure = *why;
    if (!is_suspect(r, pack))
        r->suspects[r->next_suspect++ % MAX_SUSPECTS] = pack;
}

static uint32_t end_of(const vista_location *at)
{
    return at->offset + at->size + at->directory_size;
}

static bool covers(const vista_range *range, const vista_location *at)
{
    return range->pack == at->pack && range->start <= at->offset && end_of(at) <= range->end;
}

static vista_range *covering(const vista_ranges *r, const vista_location *at)
{
    vista_range *range = r->newest;
    while (range && !covers(range, at))
        range = range->older;
    return range;
}

vista_range *vista_ranges_find(vista_ranges *r, const vista_location *at)
{
    vista_range *range = covering(r, at);
    vista_ranges_forget(r, at->hash);
    if (range)
        make_newest(r, unlink_range(r, range));
    return range;
}

void vista_ranges_discard(vista_ranges *r, const vista_location *at)
{
    vista_range *range = covering(r, at);
    if (range && range->bytes)
        vista_ranges_drop(r, range);
}

static void drop_least_recently_used(vista_ranges *r)
{
    size_t count = 0, bytes = 0;
    for (vista_range *range = r->newest, *older; range; range = older) {
        older = range->older;
        if (range->bytes && ((count += range->start > 0) > MAX_KEPT ||
                             (bytes += range->end - range->start) > MAX_KEPT_BYTES))
            vista_ranges_drop(r, range);
    }
}

static void take_in_neighbours(const vista_ranges *r, vista_range *range)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (const vista_location *at = r->expected; at < r->expected + MAX_EXPECTED; at++) {
            const uint32_t start = VISTA_MIN(range->start, at->offset),
                           end = VISTA_MAX(range->end, end_of(at));
            if (at->pack != range->pack || at->offset > range->end + MAX_GAP ||
                end_of(at) + MAX_GAP < range->start || end - start > MAX_MERGED || covering(r, at))
                continue;
            range->start = start, range->end = end;
            grew = true;
        }
    }
}

vista_status vista_ranges_plan(vista_ranges *r, const vista_location *at, double now,
                               bool ignores_backoff, vista_range **planned, vista_error *error)
{
    const bool is_fresh = is_suspect(r, at->pack);
    if (!ignores_backoff && !admits(&r->backoffs[is_fresh], now)) {
        *error = r->last_failure;
        return error->status;
    }
    vista_range *range = *planned = vista_allocate(r->allocator, sizeof *range);
    if (!range)
        return VISTA_FAIL_MEMORY(error);
    *range = (vista_range){at->pack,
                           at->offset,
                           end_of(at),
                           2 * VISTA_MAX(VISTA_PACK_BYTES, end_of(at)),
                           is_fresh || r->are_ignored || at->pack == r->first_pack,
                           is_fresh};
    drop_least_recently_used(r);
    make_newest(r, range);
    if (range->is_whole)
        range->start = 0, range->end = VISTA_MAX_PACK_BYTES;
    else
        take_in_neighbours(r, range);
    return VISTA_OK;
}

bool vista_ranges_arrive(vista_ranges *r, vista_range *range, const vista_location *at,
                         uint8_t *reply, size_t size)
{
    const size_t asked = range->end - range->start;
    range->bytes = reply;
    if (size != asked)
        range->start = 0, range->end = (uint32_t)size;
    if (!covers(range, at))
        return false;
    r->are_ignored |= size > asked;
    return true;
}
