#include "bench/support/bench.h"

#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

vista_error bench_error;
static void (*measurement)(cJSON *report);

static int run(const char *const *operands)
{
    (void)operands;
    cJSON *report = cJSON_CreateObject();
    measurement(report);
    command_report(report);
    return EXIT_SUCCESS;
}

int bench_main(int argc, const char **argv, const char *summary, void (*measure)(cJSON *report))
{
    static command bench = {
        .name = "bench", .operands = "", .example = "scripts/bench frame --json"};
    bench.summary = summary;
    bench.run = run;
    measurement = measure;
    return command_main(&bench, argc, argv);
}

void bench_check(vista_status status)
{
    if (status != VISTA_OK)
        exit(command_fail("%s", bench_error.message));
}

void *bench_need(void *made)
{
    if (!made)
        exit(command_fail("%s", *bench_error.message ? bench_error.message : "out of memory"));
    return made;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_percentile(double *values, size_t count, double share)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return values[(size_t)(share * (double)(count - 1))];
}

static const char *join(const char *folder, const char *name)
{
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = bench_need(malloc(size));
    snprintf(path, size, "%s/%s", folder, name);
    return path;
}

const char *bench_path(const char *name)
{
    mkdir(BIN_DIR "/../bench-data", 0777);
    return join(BIN_DIR "/../bench-data", name);
}

const char *bench_shared_path(const char *relative)
{
    const char *root = getenv("VISTALOD_TEST_DATA");
    const char *path = join(root ? root : SOURCE_DIR "/../shared", relative);
    if (access(path, R_OK) == 0)
        return path;
    command_warn("no %s; set VISTALOD_TEST_DATA", path);
    free((void *)path);
    return NULL;
}

bool bench_run(const char *const *arguments, const char *output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (output)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output,
                                         O_WRONLY | O_CREAT | O_TRUNC, 0666);
    pid_t child;
    int status;
    const bool ran =
        !posix_spawnp(&child, *arguments, &actions, NULL, (char *const *)arguments, environ) &&
        waitpid(child, &status, 0) == child && status == 0;
    posix_spawn_file_actions_destroy(&actions);
    return ran;
}

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double bench_thread_seconds(void)
{
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

double bench_process_seconds(void)
{
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

double bench_resident_bytes(void)
{
    char line[256] = "";
    FILE *file = bench_need(fopen("/proc/self/statm", "r"));
    bench_need(fgets(line, sizeof line, file));
    fclose(file);
    return strtod(line + strcspn(line, " "), NULL) * (double)sysconf(_SC_PAGESIZE);
}

void bench_add(cJSON *object, const char *key, double value, int decimals)
{
    cJSON_AddNumberToObject(object, key, round(value * pow(10, decimals)) / pow(10, decimals));
}
