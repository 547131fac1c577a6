#include "store/http/pauses.h"

#include <stdatomic.h>

#include "src/base/hash.h"
#include "src/base/vector.h"
#include "store/platform/place.h"
#include "store/platform/platform.h"

static const double LONGEST_RETRY_AFTER = 86400;

/* Each holds a host's hash, and below it the millisecond at which its pause ends. */
enum { PAUSES = 64, TIME_BITS = 40 };
static _Atomic uint64_t pauses[PAUSES];

static uint64_t host_of(const char *url)
{
    const vista_url parts = vista_url_split(url);
    const uint64_t hash =
        vista_hash_bytes(VISTA_FNV_START, url + parts.host, parts.path - parts.host);
    return vista_hash_mix(hash, 0) >> TIME_BITS;
}

void vista_host_pause(const char *url, double seconds)
{
    const uint64_t host = host_of(url);
    const double end = vista_clock() + VISTA_MIN(seconds, LONGEST_RETRY_AFTER);
    if (seconds > vista_host_pause_left(url))
        pauses[host % PAUSES] = host << TIME_BITS | (uint64_t)ceil(end * 1000);
}

double vista_host_pause_left(const char *url)
{
    const uint64_t host = host_of(url), pause = pauses[host % PAUSES];
    const double end = (double)(pause ^ host << TIME_BITS) / 1000;
    return pause >> TIME_BITS == host ? fmax(end - vista_clock(), 0) : 0;
}

vista_status vista_host_check_pause(const char *url, vista_error *error)
{
    const double left = vista_host_pause_left(url);
    return left > 0 ? VISTA_FAIL(error, VISTA_ERROR_IO,
                                 "%s: the server asked for a pause, which ends in %.0f s", url,
                                 ceil(left))
                    : VISTA_OK;
}
