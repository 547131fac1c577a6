/* Recording what a scene is asked and what it decides, for docs/inspector.md's tools. Most programs
 * want vista_trace_begin (store.h), which writes a file. */
#ifndef VISTALOD_TRACE_H
#define VISTALOD_TRACE_H

#include "scene.h"

/* The scene calls these on its own thread. */
typedef struct vista_trace_sink {
    uint32_t size;
    void *user;
    /* Takes whole events, after each update. End to end they make a file that the tools read. A
     * failure ends the recording. */
    vista_status (*write)(void *user, const void *events, size_t size, vista_error *error);
    double (*clock)(void *user); /* optional: seconds, to time the updates with */
    vista_status (*close)(void *user, vista_error *error); /* optional */
} vista_trace_sink;
#define VISTA_TRACE_SINK_INIT VISTA_INIT(vista_trace_sink)

/* Records until vista_trace_end or the scene's end. The sink is copied, and is the scene's to close
 * only on success. A replay is exact if this comes before the first update, and before any group,
 * passport, lease or occluder. */
VISTA_API vista_status vista_trace_begin_with(vista_scene *scene, const vista_trace_sink *sink,
                                              vista_error *error);

/* False also once the sink has failed or reached its limit. */
VISTA_API bool vista_trace_is_recording(const vista_scene *scene);

/* Ends the recording, if there is one. A failure says why it had stopped early. */
VISTA_API vista_status vista_trace_end(vista_scene *scene, vista_error *error);

#endif
