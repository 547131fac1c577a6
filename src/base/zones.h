/* Timing a statement for a profiler. */
#ifndef VISTA_BASE_ZONES_H
#define VISTA_BASE_ZONES_H

#include <vistalod/debug.h>

#include "src/base/lean.h"

/* `sink` may be NULL. */
#define VISTA_ZONE(sink, batch, label, ...)                                                        \
    do {                                                                                           \
        const vista_zone_sink *const zone_sink = VISTA_IS_FULL ? (sink) : NULL;                    \
        const vista_zone zone =                                                                    \
            zone_sink ? zone_sink->begin(zone_sink->user, batch, label) : (vista_zone){0};         \
        __VA_ARGS__;                                                                               \
        if (zone_sink && zone.name)                                                                \
            zone_sink->end(zone_sink->user, &zone);                                                \
    } while (0)

#endif
