/* What tests need from the operating system. For Windows they run under Wine, whose host has the
 * shell and the folders that their commands expect. */
#ifndef VISTA_TESTS_SYSTEM_H
#define VISTA_TESTS_SYSTEM_H

#include <stdbool.h>

/* Whether programs see the links that the shell makes. Wine shows them as what they lead to. */
#define SEES_LINKS (!IS_WINDOWS)

#define SCRATCH_NAME "vistalod-été-山"

/* The exit status of a line for the POSIX shell, or -1. */
int shell_status(const char *line);

/* The shell's words that start this program again. */
const char *own_command(void);

/* Makes a folder of a new name that starts with SCRATCH_NAME, and removes one with all that is in
 * it. */
const char *make_scratch_folder(void);
void remove_scratch_folder(const char *path);

/* Gives a file a second name. */
bool link_file(const char *path, const char *second);

/* Of this process. */
int count_threads(void);
int count_open_files(void);

#endif
