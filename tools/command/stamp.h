/* Telling that files have changed, by their sizes and times. */
#ifndef VISTA_TOOLS_COMMAND_STAMP_H
#define VISTA_TOOLS_COMMAND_STAMP_H

#include <stdbool.h>
#include <stdint.h>

/* How often to look, in seconds. */
#define STAMP_INTERVAL 0.1

/* A hash that changes when the file is written, replaced, made or removed. It is in the
 * system_ files. */
uint64_t stamp_file(const char *path);

/* Whether the file's stamp is no longer `*stamp`, which it then becomes. */
bool stamp_has_changed(const char *path, uint64_t *stamp);

#endif
