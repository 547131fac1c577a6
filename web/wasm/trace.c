/* What the build that can record adds: a sink that hands events to web/src/trace.ts. */
#include <vistalod/trace.h>

#include "src/scene/tracing.h"

#define IMPORT(name) __attribute__((import_module("host"), import_name(#name)))
#define EXPORT(name) __attribute__((export_name(#name)))

IMPORT(record) bool host_record(const void *events, size_t size, bool past_the_limit);
IMPORT(clock) double host_clock(void *unused);

EXPORT(beginTrace) vista_status begin_trace(vista_scene *scene, vista_error *error);
EXPORT(nameWorld) void name_world(vista_scene *scene, const char *url);

static vista_status write_events(void *user, const void *events, size_t size, vista_error *error)
{
    (void)user;
    if (host_record(events, size, false))
        return VISTA_OK;
    host_record(&(vista_event_head){VISTA_EVENT_FULL}, sizeof(vista_event_head), true);
    return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "the trace is full");
}

vista_status begin_trace(vista_scene *scene, vista_error *error)
{
    const vista_trace_sink sink = {sizeof sink, NULL, write_events, host_clock};
    return vista_trace_begin_with(scene, &sink, error);
}

void name_world(vista_scene *scene, const char *url)
{
    vista_scene_name_world(scene, url);
}
