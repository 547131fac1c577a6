/* The summary of a world that `info` and `bake` print. */
#ifndef VISTA_TOOLS_SUMMARY_H
#define VISTA_TOOLS_SUMMARY_H

#include <vistalod/world.h>

#include "tools/command/command.h"

/* NULL on failure. */
cJSON *summarize_world(const char *path, vista_error *error);

/* Its two halves: a scene that is only to be looked at, or NULL, and the summary of its world. */
vista_scene *summary_open(const char *path, vista_error *error);
cJSON *summary_of(const vista_world *world, double stored_bytes);

#endif
