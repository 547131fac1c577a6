/* `vistalod`. The commands that need GDAL or assimp live in `vistalod-bake`, and the player in
 * `vistalod-play`. This starts those, so that the others need not load such libraries. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/baking/summaries.h"
#include "tools/cli/commands.h"
#include "tools/cli/play_summary.h"
#include "tools/command/system.h"

static const command bake = {.name = "bake", .summary = BAKE_SUMMARY};
static const command merge = {.name = "merge", .summary = MERGE_SUMMARY};
static const command lod = {.name = "lod", .summary = LOD_SUMMARY};
static const command export = {.name = "export", .summary = EXPORT_SUMMARY};

static const command play = {.name = "play", .summary = PLAY_SUMMARY};

static const command *const commands[] = {&bake,
                                          &merge,
                                          &lod,
                                          &export,
                                          &info_command,
                                          &tiles_command,
                                          &diff_command,
                                          &edits_command,
                                          &cache_command,
                                          &verify_command,
                                          &bundle_command,
                                          &view_command,
                                          &play,
                                          &fly_command,
                                          &why_command,
                                          &replay_command,
                                          &inspect_command,
                                          &history_command,
                                          &probe_command,
                                          &route_command,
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

int main(int argc, char **argv)
{
    system_prepare_streams();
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
                                : start_sibling(*each == &play ? "play" : "bake", argv);
    return command_misuse("unknown command '%s'", argv[1]);
}
