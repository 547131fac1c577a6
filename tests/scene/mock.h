/* A source whose delays, order and failures a test chooses. */
#ifndef VISTA_TESTS_SCENE_MOCK_H
#define VISTA_TESTS_SCENE_MOCK_H

#include <vistalod/vistalod.h>

#include "src/base/array.h"
#include "tests/support/support.h"

typedef struct mock_job {
    vista_load *load;
    uint64_t due; /* a tick */
    bool cancelled;
} mock_job;

typedef struct mock_request {
    uint64_t hash;
    uint32_t size;
    double time;
} mock_request;

typedef struct mock {

    uint64_t seed;
    uint32_t max_delay;    /* in updates, at random */
    uint32_t fail_percent; /* at random, and never one blob often enough to be reported */
    uint64_t bad_hash;     /* fails `bad_tries` more times */
    uint32_t bad_tries;
    bool stalled;
    bool down;           /* every load fails */
    vista_mount_def def; /* with a size, it serves an add-on, whose id is `replaces` */

    bool working; /* on what a loader thread would do */
    vista_reader *reader;
    uint64_t tick;
    double time;
    VISTA_ARRAY(mock_job) jobs;
    VISTA_ARRAY(mock_request) requests; /* all, in order */
} mock;

/* Makes the world at `path` the scene's, or its next. */
vista_status mock_attach(mock *m, vista_scene *scene, const char *path);
void mock_free(mock *m);

size_t mock_requests_for(const mock *m, uint64_t hash);

#endif
