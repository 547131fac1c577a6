#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <vistalod/bake.h>

#include "store/platform/platform.h"
#include "tools/baking/commands.h"
#include "tools/baking/summaries.h"
#include "tools/baking/watch.h"
#include "tools/command/summary.h"

static char *output, *shard;
static int threads, afresh, skip_bad_rows, watching;

static struct poptOption merge_options[] = {
    {"output", 'o', POPT_ARG_STRING, &output, 0, "the world file to write", "WORLD"},
    {"threads", 0, POPT_ARG_INT, &threads, 0, "how many to use (default: all cores)", "N"},
    {"afresh", 0, POPT_ARG_NONE, &afresh, 0, "take nothing over from the world being replaced",
     NULL},
    {"skip-bad-rows", 0, POPT_ARG_NONE, &skip_bad_rows, 0, "warn of bad rows in lists, and go on",
     NULL},
    POPT_TABLEEND};

static struct poptOption bake_options[] = {
    {"shard", 0, POPT_ARG_STRING, &shard, 0, "write share K of N of the terrain, for 'merge'",
     "K/N"},
    {"watch", 0, POPT_ARG_NONE, &watching, 0, "bake again whenever an input changes, until Ctrl+C",
     NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, merge_options, 0, NULL, NULL},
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

static bool read_shard(vista_bake_options *bake)
{
    char *slash, *end;
    const unsigned long number = strtoul(shard, &slash, 10);
    const unsigned long count = strtoul(slash + (*slash == '/'), &end, 10);
    bake->shard = (uint32_t)number;
    bake->shard_count = (uint32_t)count;
    return *slash == '/' && !*end && number >= 1 && number <= count && count <= UINT32_MAX;
}

static cJSON *summarize_shard(const vista_bake_options *bake, vista_error *error)
{
    uint64_t size;
    if (vista_file_size(bake->output, &size, error) != VISTA_OK)
        return NULL;
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "shard", bake->shard);
    cJSON_AddNumberToObject(report, "shards", bake->shard_count);
    cJSON_AddNumberToObject(report, "storedBytes", (double)size);
    return report;
}

typedef vista_status maker(const vista_bake_options *, vista_error *);

static int make_once(maker *make, const vista_bake_options *bake)
{
    vista_error error;
    cJSON *report = make(bake, &error) != VISTA_OK ? NULL
                    : shard                        ? summarize_shard(bake, &error)
                                                   : summarize_world(output, &error);
    if (!report)
        return command_fail("%s", error.message);
    command_report(report);
    return EXIT_SUCCESS;
}

/* A bake that fails leaves the last world in place, and the next change may mend it. */
static int bake_on_each_change(vista_bake_options *bake)
{
    static watch inputs;
    inputs = (watch){output, vista_monitor_create(NULL)};
    if (!inputs.monitor)
        return command_fail("out of memory");
    bake->input = watch_add, bake->user = &inputs;
    for (uint32_t i = 0; i < bake->input_count; i++)
        watch_add(&inputs, bake->inputs[i]);
    for (;; watch_wait(&inputs)) {
        bake->afresh &= make_once(vista_bake, bake) != EXIT_SUCCESS;
        if (!command_wants_json())
            puts("Watching for changes. Ctrl+C ends.");
        fflush(stdout);
    }
}

static int run(const char *name, maker *make, const char *const *operands)
{
    if (!output)
        return command_misuse("%s needs -o WORLD", name);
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
    if (shard && !read_shard(&bake))
        return command_misuse("--shard takes K/N with K from 1 to N, not '%s'", shard);
    return watching ? bake_on_each_change(&bake) : make_once(make, &bake);
}

static int run_bake(const char *const *operands)
{
    return run("bake", vista_bake, operands);
}

static int run_merge(const char *const *operands)
{
    return run("merge", vista_merge, operands);
}

const command merge_command = {.name = "merge",
                               .operands = "SHARD... -o WORLD",
                               .summary = MERGE_SUMMARY,
                               .example = "vistalod merge alps-*.shard -o alps.vista",
                               .min_operands = 1,
                               .max_operands = INT_MAX,
                               .options = merge_options,
                               .run = run_merge};

const command bake_command = {.name = "bake",
                              .operands = "INPUT... -o WORLD",
                              .summary = BAKE_SUMMARY,
                              .example = "vistalod bake N46E007.hgt -o alps.vista",
                              .min_operands = 1,
                              .max_operands = INT_MAX,
                              .options = bake_options,
                              .run = run_bake};
