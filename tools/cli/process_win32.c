#include "tools/cli/process.h"

#define WIN32_LEAN_AND_MEAN
#include <stdatomic.h>
#include <string.h>
#include <windows.h>

#include "store/platform/platform.h"
#include "tools/cli/commands.h"

static atomic_bool is_interrupted;

int start_sibling(const char *suffix, char **argv)
{
    return command_fail("%s needs %s, and is not in the build for Windows", argv[1],
                        strcmp(suffix, "play") ? "GDAL" : "SDL2 and OpenGL");
}

static BOOL WINAPI note_interruption(DWORD kind)
{
    (void)kind;
    is_interrupted = true;
    return TRUE;
}

void process_catch_interruptions(void)
{
    SetConsoleCtrlHandler(note_interruption, TRUE);
}

bool process_is_interrupted_within(double seconds)
{
    vista_sleep(seconds);
    return is_interrupted;
}

/* Windows has no fork, so the job runs to its end. */
int process_run_job(int (*job)(const char *input, const char *output), const char *input,
                    const char *output)
{
    const int status = job(input, output);
    return is_interrupted ? PROCESS_INTERRUPTED : status;
}
