/* Starting other programs, and ending this one in good order. process_posix.c and process_win32.c
 * implement it, and start_sibling of commands.h. */
#ifndef VISTA_TOOLS_CLI_PROCESS_H
#define VISTA_TOOLS_CLI_PROCESS_H

#include <stdbool.h>

enum { PROCESS_INTERRUPTED = -1 };

/* From now on Ctrl+C and its like do not end the program. The two below report them. */
void process_catch_interruptions(void);

bool process_is_interrupted_within(double seconds);

/* Returns the job's status, or PROCESS_INTERRUPTED as soon as it has been stopped. The job hands
 * back nothing but that and its files. */
int process_run_job(int (*job)(const char *input, const char *output), const char *input,
                    const char *output);

#endif
