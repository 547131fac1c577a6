/* The "Groups" section of docs/performance.md gives the method. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench/groups/native.h"
#include "bench/support/bench.h"

enum { COMPARED_GROUPS = 100000, ROUNDS = 3 };

static void write_motions(const char *path)
{
    crowd_motion *motions = crowd_motions(COMPARED_GROUPS);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(motions, sizeof *motions, COMPARED_GROUPS, file) != COMPARED_GROUPS ||
        fclose(file))
        exit(command_fail("%s: cannot be written", path));
    free(motions);
}

/* Its report, or NULL if it did not run. */
static cJSON *run_peer(void)
{
    const char *motions = bench_path("groups-motions.bin");
    char frames[16];
    snprintf(frames, sizeof frames, "%d", CROWD_FRAMES);
    write_motions(motions);
    return bench_run_node(SOURCE_DIR "/bench/groups/peer.js", motions, frames);
}

static double update_ms(const cJSON *peer)
{
    return peer ? cJSON_GetNumberValue(cJSON_GetObjectItem(peer, "updateMs")) : INFINITY;
}

static void keep_best(crowd_result *best, crowd_result result)
{
    if (result.frame_ms < best->frame_ms)
        *best = result;
}

/* Squared distances round otherwise, so a group or two may lie across a threshold. */
static void add_native(cJSON *report, const char *name, const crowd_result *native,
                       const crowd_result *ours)
{
    for (int level = 0; level < CROWD_LEVELS; level++)
        if (abs(native->last_levels[level] - ours->last_levels[level]) > 2)
            exit(command_fail("the plain loop chose other levels, so it did not do the same work"));
    cJSON *row = cJSON_AddObjectToObject(report, name);
    bench_add(row, "ms", native->frame_ms, 3);
    if (native->events_per_frame > 0)
        bench_add(row, "eventsPerFrame", native->events_per_frame, 0);
    bench_add(row, "timesFaster", native->frame_ms / ours->frame_ms, 2);
}

static void keep_peers_best(cJSON **best)
{
    cJSON *result = run_peer();
    bool better = update_ms(result) < update_ms(*best);
    cJSON_Delete(better ? *best : result);
    if (better)
        *best = result;
}

/* The sides take turns, and each keeps the round that other programs disturbed least. */
static void compare(cJSON *report)
{
    crowd_result ours = {.frame_ms = INFINITY}, scalar = ours, native = ours, levels = ours;
    cJSON *peer = NULL;
    for (int turn = 0; turn < ROUNDS; turn++) {
        keep_best(&ours, crowd_measure((crowd_options){COMPARED_GROUPS, .simd = VISTA_SIMD_BEST}));
        keep_best(&scalar,
                  crowd_measure((crowd_options){COMPARED_GROUPS, .simd = VISTA_SIMD_SCALAR}));
        keep_best(&native, native_measure(COMPARED_GROUPS, false));
        keep_best(&levels, native_measure(COMPARED_GROUPS, true));
        keep_peers_best(&peer);
    }
    cJSON_AddNumberToObject(report, "groups", COMPARED_GROUPS);
    cJSON *side = cJSON_AddObjectToObject(report, "vistalod");
    cJSON_AddStringToObject(side, "simd", ours.simd);
    bench_add(side, "moveAndUpdateMs", ours.frame_ms, 3);
    bench_add(side, "scalarMs", scalar.frame_ms, 3);
    bench_add(side, "readLevelsMs", ours.read_ms, 3);
    bench_add(side, "eventsPerFrame", ours.events_per_frame, 0);
    bench_add(side, "bytesPerGroup", ours.bytes_per_group, 0);
    cJSON *first = cJSON_CreateIntArray(ours.first_levels, CROWD_LEVELS);
    cJSON_AddItemToObject(side, "firstLevels", first);
    add_native(report, "native", &native, &ours);
    add_native(report, "nativeLevelsOnly", &levels, &ours);

    if (!peer) {
        command_warn("three.js did not run, so there is nothing to compare with");
        return;
    }
    if (!cJSON_Compare(first, cJSON_GetObjectItem(peer, "firstLevels"), true))
        exit(command_fail("three.js chose other levels, so the two did not do the same work"));
    cJSON_AddItemToObject(report, "three", peer);
    bench_add(report, "timesFaster", update_ms(peer) / ours.frame_ms, 1);
}

static void measure_growth(cJSON *entry, crowd_options options)
{
    for (options.count = 10000; options.count <= 1000000; options.count *= 10) {
        char name[16];
        snprintf(name, sizeof name, "%u", (unsigned)options.count);
        crowd_result result = crowd_measure(options);
        cJSON *size = cJSON_AddObjectToObject(entry, name);
        bench_add(size, "nsPerGroup", 1e6 * result.frame_ms / options.count, 1);
        bench_add(size, "bytesPerGroup", result.bytes_per_group, 0);
    }
}

static void measure(cJSON *report)
{
    compare(report);
    cJSON *growth = cJSON_AddObjectToObject(report, "growth");
    measure_growth(cJSON_AddObjectToObject(growth, "plain"), (crowd_options){0});
    measure_growth(cJSON_AddObjectToObject(growth, "budget"), (crowd_options){.budget = true});
    measure_growth(cJSON_AddObjectToObject(growth, "mixedWithBudget"),
                   (crowd_options){.budget = true, .mixed = true});
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv,
                      "Moving groups against plain C and three.js, and how their cost grows.",
                      measure);
}
