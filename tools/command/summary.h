/* The summary of a world that `info` and `bake` print. */
#ifndef VISTA_TOOLS_SUMMARY_H
#define VISTA_TOOLS_SUMMARY_H

#include "tools/command/command.h"

/* NULL on failure. */
cJSON *summarize_world(const char *path, vista_error *error);

#endif
