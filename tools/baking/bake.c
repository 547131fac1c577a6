#include <limits.h>
#include <stdlib.h>
#include <vistalod/bake.h>

#include "tools/baking/commands.h"
#include "tools/baking/summaries.h"
#include "tools/command/summary.h"

static char *output;
static int threads, afresh, skip_bad_rows;

static struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &output, 0, "the world file to write", "WORLD"},
    {"threads", 0, POPT_ARG_INT, &threads, 0, "how many to use (default: all cores)", "N"},
    {"afresh", 0, POPT_ARG_NONE, &afresh, 0, "take nothing over from the world being replaced",
     NULL},
    {"skip-bad-rows", 0, POPT_ARG_NONE, &skip_bad_rows, 0, "warn of bad rows in lists, and go on",
     NULL},
    POPT_TABLEEND};

static void show_progress(void *user, const char *stage, double done)
{
    (void)user;
    command_progress(stage, done);
}

static void show_warning(void *user, const char *message)
{
    (void)user;
    command_warn("%s", message);
}

static int run(const char *const *operands)
{
    if (!output)
        return command_misuse("bake needs -o WORLD");
    if (threads < 0)
        return command_misuse("--threads cannot be negative");
    vista_bake_options bake = {.size = sizeof bake,
                               .inputs = operands,
                               .output = output,
                               .threads = (uint32_t)threads,
                               .afresh = (uint32_t)afresh,
                               .skip_bad_rows = (uint32_t)skip_bad_rows,
                               .progress = show_progress,
                               .warning = show_warning};
    while (operands[bake.input_count])
        bake.input_count++;
    vista_error error;
    cJSON *report = vista_bake(&bake, &error) == VISTA_OK ? summarize_world(output, &error) : NULL;
    if (!report)
        return command_fail("%s", error.message);
    command_report(report);
    return EXIT_SUCCESS;
}

const command bake_command = {.name = "bake",
                              .operands = "INPUT... -o WORLD",
                              .summary = BAKE_SUMMARY,
                              .example = "vistalod bake N46E007.hgt -o alps.vista",
                              .min_operands = 1,
                              .max_operands = INT_MAX,
                              .options = options,
                              .run = run};
