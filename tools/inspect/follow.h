/* A running scene's cache, in the terminal. */
#ifndef VISTA_TOOLS_INSPECT_FOLLOW_H
#define VISTA_TOOLS_INSPECT_FOLLOW_H

#include <vistalod/base.h>

/* Waits for the trace to appear, and draws it as it grows, until its recording ends. */
vista_status follow_trace(const char *path, vista_error *error);

#endif
