#include "tools/cli/process.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/cli/commands.h"
#include "tools/command/system.h"

static sigset_t endings;

int start_sibling(const char *suffix, char **argv)
{
    char self[MAX_PATH_BYTES], sibling[MAX_PATH_BYTES + sizeof "-bake"];
    system_program_path(self);
    snprintf(sibling, sizeof sibling, "%s-%s", *self ? self : argv[0], suffix);
    argv[0] = sibling;
    execvp(sibling, argv);
    return command_fail("%s: %s; it is built where %s installed", sibling, strerror(errno),
                        strcmp(suffix, "play") ? "GDAL is" : "SDL2 and OpenGL are");
}

void process_catch_interruptions(void)
{
    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    sigaddset(&endings, SIGHUP);
    sigprocmask(SIG_BLOCK, &endings, NULL);
}

bool process_is_interrupted_within(double seconds)
{
    return sigtimedwait(&endings, NULL, &(struct timespec){0, (long)(seconds * 1e9)}) > 0;
}

/* A child does it, since that can be stopped at once. */
int process_run_job(int (*job)(const char *input, const char *output), const char *input,
                    const char *output)
{
    sigset_t awaited = endings;
    sigaddset(&awaited, SIGCHLD);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &awaited, NULL);
    const pid_t child = fork();
    if (child < 0)
        return command_fail("cannot start a process: %s", strerror(errno));
    if (child == 0)
        _exit(job(input, output));
    int received, status = 0;
    while (sigwait(&awaited, &received) == 0 && received == SIGCHLD) {
        if (waitpid(child, &status, WNOHANG) != child)
            continue;
        return WIFSIGNALED(status)
                   ? command_fail("%s: stopped: %s", input, strsignal(WTERMSIG(status)))
                   : WEXITSTATUS(status);
    }
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    return PROCESS_INTERRUPTED;
}
