/* What a scene keeps for its debug tools. A zeroed one is empty. */
#ifndef VISTA_SCENE_DEBUG_STATE_H
#define VISTA_SCENE_DEBUG_STATE_H

#include <vistalod/debug.h>

#include "src/base/array.h"

enum { VISTA_LOG_LINES = 8 };

typedef struct vista_line_end {
    double position[3];
    uint32_t color;
} vista_line_end;

typedef struct vista_line_buffer {
    uint32_t generation; /* odd while it is live */
    vista_space space;
    VISTA_ARRAY(vista_line_end) ends;
} vista_line_buffer;

typedef struct vista_debug {
    vista_log_callback *callback;
    void *user;
    uint64_t logged;
    struct {
        double time;
        char text[160];
    } log[VISTA_LOG_LINES];
    bool was_limited, was_out_of_memory;
    VISTA_ARRAY(vista_line_buffer) buffers;
} vista_debug;

/* Logs what went wrong in an update, or has stopped going wrong. */
void vista_log_update(vista_scene *scene);
void vista_lines_free(vista_scene *scene);

#endif
