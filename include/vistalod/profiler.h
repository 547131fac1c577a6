/* Records profiling zones, the scene's and your own. It needs vistalod::vistalod. Any thread may
 * call these, but for destroying. */
#ifndef VISTALOD_PROFILER_H
#define VISTALOD_PROFILER_H

#include "debug.h"

/* It keeps the latest VISTA_PROFILER_ZONES zones. */
typedef struct vista_profiler vista_profiler;

enum { VISTA_MAX_BATCHES = 32, VISTA_PROFILER_ZONES = 1 << 18 };

/* NULL without memory. Every batch starts off. */
VISTA_API vista_profiler *vista_profiler_create(void);
/* The same in your allocator's memory. NULL too for an allocator that lacks a function. */
VISTA_API vista_profiler *vista_profiler_create_with(const vista_allocator *allocator);
VISTA_API void vista_profiler_destroy(vista_profiler *profiler);

/* For vista_scene_set_zone_sink. */
VISTA_API const vista_zone_sink *vista_profiler_sink(vista_profiler *profiler);

/* Finds or makes the batch of that name, which must outlast the profiler. VISTA_NONE, which is
 * always off, if there are too many. */
VISTA_API uint32_t vista_profiler_batch(vista_profiler *profiler, const char *name);
VISTA_API void vista_profiler_switch(vista_profiler *profiler, uint32_t batch, bool on);

/* End a zone on the thread that began it. */
VISTA_API vista_zone vista_zone_begin(vista_profiler *profiler, uint32_t batch, const char *name);
VISTA_API void vista_zone_end(vista_profiler *profiler, const vista_zone *zone);

/* Seconds since it was made. */
VISTA_API double vista_profiler_now(const vista_profiler *profiler);

/* A zone that was timed elsewhere, such as on the GPU. All of these go on track 0. */
VISTA_API void vista_profiler_add(vista_profiler *profiler, uint32_t batch, const char *name,
                                  double start, double end);

typedef struct vista_timed_zone {
    const char *batch, *name;
    uint32_t track; /* 0, or a number for each thread */
    double start, end;
} vista_timed_zone;

/* Visits those that ended after `since`, the latest first: so a zone comes before those within it.
 */
typedef void vista_zone_visitor(void *user, const vista_timed_zone *zone);
VISTA_API void vista_profiler_visit(vista_profiler *profiler, double since,
                                    vista_zone_visitor *visit, void *user);

/* As Chrome's trace JSON, which Perfetto opens too. It replaces a profile that is there, and
 * refuses any other file. */
VISTA_API vista_status vista_profiler_save(vista_profiler *profiler, const char *path,
                                           vista_error *error);

#endif
