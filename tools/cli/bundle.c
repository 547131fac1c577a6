#include <stdlib.h>

#include "tools/cli/commands.h"
#include "tools/cli/site.h"

static char *folder;
static int with_viewer, prune;

static struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &folder, 0, "the folder to write, or to update", "DIR"},
    {"viewer", 0, POPT_ARG_NONE, &with_viewer, 0, "add the viewer, as index.html", NULL},
    {"prune", 0, POPT_ARG_NONE, &prune, 0, "remove the packs of earlier versions", NULL},
    POPT_TABLEEND};

static int run(const char *const *operands)
{
    if (!folder)
        return command_misuse("say where the bundle goes with -o DIR");
    vista_error error;
    vista_publication done = {.prune = prune};
    if (site_write(operands[0], folder, with_viewer, &done, &error) != VISTA_OK)
        return command_fail("%s", error.message);
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "packs", (double)done.packs);
    cJSON_AddNumberToObject(report, "storedBytes", (double)done.bytes);
    cJSON_AddNumberToObject(report, "largestPackBytes", (double)done.largest_pack);
    cJSON_AddNumberToObject(report, "newPacks", (double)done.new_packs);
    cJSON_AddNumberToObject(report, "newBytes", (double)done.new_bytes);
    cJSON_AddNumberToObject(report, prune ? "removedPacks" : "unusedPacks",
                            (double)done.unused_packs);
    command_report(report);
    return EXIT_SUCCESS;
}

const command bundle_command = {.name = "bundle",
                                .operands = "WORLD -o DIR",
                                .summary = "Write a world as static files for any web server.",
                                .example = "vistalod bundle alps.vista -o site/alps --viewer",
                                .min_operands = 1,
                                .max_operands = 1,
                                .options = options,
                                .run = run};
