/* `vistalod`. The commands that need GDAL or assimp live in `vistalod-bake`, which this starts,
 * so that the others do not spend a tenth of a second loading those libraries. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tools/baking/summaries.h"
#include "tools/cli/commands.h"

static const command bake = {.name = "bake", .summary = BAKE_SUMMARY};
static const command lod = {.name = "lod", .summary = LOD_SUMMARY};
static const command export = {.name = "export", .summary = EXPORT_SUMMARY};

static const command *const commands[] = {&bake,
                                          &lod,
                                          &export,
                                          &info_command,
                                          &tiles_command,
                                          &diff_command,
                                          &cache_command,
                                          &verify_command,
                                          &bundle_command,
                                          &view_command,
                                          &fly_command,
                                          &why_command,
                                          &replay_command,
                                          &inspect_command,
                                          &probe_command,
                                          &snapshot_command,
                                          &properties_command,
                                          &decide_command,
                                          &config_command,
                                          NULL};

static void print_help(FILE *stream)
{
    fputs("Usage: vistalod COMMAND [ARGUMENT...]\n\n", stream);
    for (const command *const *each = commands; *each; each++)
        fprintf(stream, "  %-10s %s\n", (*each)->name, (*each)->summary);
    fputs("\n'vistalod COMMAND --help' gives a command's options and an example.\n", stream);
}

int start_baker(char **argv)
{
    char self[PATH_MAX], baker[PATH_MAX + sizeof "-bake"];
    ssize_t length = readlink("/proc/self/exe", self, sizeof self);
    if (length > 0)
        snprintf(baker, sizeof baker, "%.*s-bake", (int)length, self);
    else
        snprintf(baker, sizeof baker, "%s-bake", argv[0]);
    argv[0] = baker;
    execvp(baker, argv);
    return command_fail("%s: %s", baker, strerror(errno));
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help")) {
        print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (!strcmp(argv[1], "--version")) {
        puts("vistalod " VISTA_VERSION);
        return EXIT_SUCCESS;
    }
    for (const command *const *each = commands; *each; each++)
        if (!strcmp(argv[1], (*each)->name))
            return (*each)->run ? command_main(*each, argc - 1, (const char **)argv + 1)
                                : start_baker(argv);
    return command_misuse("unknown command '%s'", argv[1]);
}
