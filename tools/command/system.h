/* What the commands need from the operating system beyond store/platform/platform.h. On Windows a
 * manifest has the C library take UTF-8, so they may give it paths too. */
#ifndef VISTA_TOOLS_COMMAND_SYSTEM_H
#define VISTA_TOOLS_COMMAND_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_PATH_BYTES = 4096, MAX_NAME_BYTES = 3 * 255 };

/* Has the standard streams carry UTF-8 and a terminal's codes, with no change to line ends. */
void system_prepare_streams(void);

/* The program's own path, with '/' between its names; or "" if the system does not say. */
void system_program_path(char path[MAX_PATH_BYTES]);

/* What a symbolic link holds. False for any other file, and on Windows. */
bool system_read_link(const char *path, char target[MAX_PATH_BYTES]);

/* Makes an empty folder of a new name among the temporary files. */
bool system_make_temporary_folder(const char *prefix, char folder[MAX_PATH_BYTES]);

/* ---- system.c ------------------------------------------------------------------------------- */

/* The path of a file that is installed in share/vistalod. */
void system_shared_file(const char *name, char *path, size_t size);

/* With all that is in it. It follows no link. */
void system_remove_folder(const char *path);

#endif
