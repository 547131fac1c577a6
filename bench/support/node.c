#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/support/bench.h"
#include "store/text/json.h"

extern char **environ;

cJSON *bench_run_node(const char *script, const char *first, const char *second)
{
    const char *output = bench_path("peer.json");
    const char *arguments[] = {"node", "--max-old-space-size=3000", script, first, second, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC,
                                     0666);
    pid_t child;
    int status;
    const bool ran =
        !posix_spawnp(&child, *arguments, &actions, NULL, (char *const *)arguments, environ) &&
        waitpid(child, &status, 0) == child && status == 0;
    posix_spawn_file_actions_destroy(&actions);
    cJSON *report = NULL;
    if (ran)
        bench_check(vista_json_read(output, &report, &bench_error));
    return report;
}
