/* Waiting for a change to what a bake has read. */
#ifndef VISTA_TOOLS_BAKING_WATCH_H
#define VISTA_TOOLS_BAKING_WATCH_H

#include "src/base/array.h"
#include "src/base/index.h"
#include "store/platform/platform.h"

typedef struct watched {
    char *path;
    uint64_t stamp;
} watched;

/* Start with `output` and `monitor` set, and the rest zero. It lasts as long as the program. */
typedef struct watch {
    const char *output; /* which may lie among the inputs, and is no reason to bake again */
    vista_monitor *monitor;
    VISTA_ARRAY(watched) inputs;
    vista_index by_path;
} watch;

/* Watches a file with its side files, a folder or a pattern, from now on. `user` is the
 * watch. On any thread. */
void watch_add(void *user, const char *path);

/* Returns once an input has changed, and then stayed the same for a moment. */
void watch_wait(watch *w);

#endif
