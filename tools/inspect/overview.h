/* All that `info` says of a world, a bundle or a tile cache. */
#ifndef VISTA_TOOLS_INSPECT_OVERVIEW_H
#define VISTA_TOOLS_INSPECT_OVERVIEW_H

#include <cJSON.h>
#include <vistalod/base.h>

/* Its summary, its census, and `warnings`: a list of {kind, text}. NULL on failure. */
cJSON *overview_of(const char *place, vista_error *error);

#endif
