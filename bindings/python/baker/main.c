/* The process that vistalod.bake starts. In one of its own, the system's GDAL cannot meet the
 * libraries that Python has loaded, such as another GDAL's, and a fault cannot end Python.
 *
 *     baker bake|merge OUTPUT IS_IN_CURRENT_FOLDER THREADS AFRESH SKIP_BAD_ROWS SHARD SHARDS
 * INPUT...
 *
 * Each message on standard output is a word, a number and a text, with spaces between them and a
 * NUL at the end. The last is "ended", with the status. A signal stops the bake. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vistalod/bake.h>

enum {
    MODE = 1,
    OUTPUT,
    IS_IN_CURRENT_FOLDER,
    THREADS,
    AFRESH,
    SKIP_BAD_ROWS,
    SHARD,
    SHARDS,
    INPUTS
};

static atomic_bool is_stopping;

static void stop(int signal_number)
{
    (void)signal_number;
    is_stopping = true;
}

static bool should_stop(void *messages)
{
    (void)messages;
    return is_stopping;
}

static void say(FILE *messages, const char *word, double number, const char *text)
{
    fprintf(messages, "%s %g %s%c", word, number, text, '\0');
    fflush(messages);
}

static void say_progress(void *messages, const char *stage, double done)
{
    say(messages, "progress", done, stage);
}

static void say_warning(void *messages, const char *message)
{
    say(messages, "warning", 0, message);
}

static void say_input(void *messages, const char *path)
{
    say(messages, "input", 0, path);
}

static uint32_t number_of(const char *text)
{
    return (uint32_t)strtoul(text, NULL, 10);
}

int main(int argc, const char **argv)
{
    /* What a library prints must not get among the messages. */
    FILE *messages = fdopen(dup(STDOUT_FILENO), "w");
    if (argc < INPUTS || !messages || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        return EXIT_FAILURE;
    const struct sigaction stopping = {.sa_handler = stop, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &stopping, NULL);
    sigaction(SIGTERM, &stopping, NULL);
    sigaction(SIGPIPE, &stopping, NULL);

    const vista_bake_options options = {.size = sizeof options,
                                        .inputs = argv + INPUTS,
                                        .input_count = (uint32_t)(argc - INPUTS),
                                        .output = argv[OUTPUT],
                                        .folder = number_of(argv[IS_IN_CURRENT_FOLDER]) ? "" : NULL,
                                        .threads = number_of(argv[THREADS]),
                                        .afresh = number_of(argv[AFRESH]),
                                        .skip_bad_rows = number_of(argv[SKIP_BAD_ROWS]),
                                        .shard = number_of(argv[SHARD]),
                                        .shard_count = number_of(argv[SHARDS]),
                                        .progress = say_progress,
                                        .warning = say_warning,
                                        .input = say_input,
                                        .should_stop = should_stop,
                                        .user = messages};
    vista_error error = {0};
    const vista_status status =
        strcmp(argv[MODE], "merge") ? vista_bake(&options, &error) : vista_merge(&options, &error);
    say(messages, "ended", status, error.message);
    return EXIT_SUCCESS;
}
