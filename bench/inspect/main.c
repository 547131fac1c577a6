/* What the inspector costs: recording, `info` on a huge world, and the report of a long flight. */
#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "bench/support/scene.h"
#include "src/base/vector.h"

enum { FPS = 60, PAIRED_FRAMES = 6000, INFO_ROUNDS = 21, HOUR_FRAMES = 3600 * FPS };
enum {
    HOUR_STRIDE = 4
}; /* the page grows with the loads and not the frames, so most are skipped */

static const synth_spec country = {7, .cells = 16, .trees = 200, .houses = 2, .size_spread = 0.3};
/* Without occlusion an update is at its cheapest, so recording weighs most. */
static const char settings[] =
    "{\"ranges\":{\"roughDelta\":1500,\"bareDelta\":12000},\"paging\":{\"maxBytes\":48e6},"
    "\"visibility\":{\"occlusion\":false}}";

/* About 150 m/s, along a curve that goes on finding new ground. */
static vista_view view_at(int frame)
{
    const double a = 0.008 * frame / FPS, b = 0.0113 * frame / FPS;
    const double x = 16384 + 15000 * sin(a), z = 16384 + 15000 * sin(b);
    return (vista_view){sizeof(vista_view), .position = {x, synth_height(&country, x, z) + 120, z},
                        .forward = {(float)(0.8 * cos(a)), -0.1f, (float)(1.13 * cos(b))}};
}

static double file_bytes(const char *path)
{
    uint64_t size;
    bench_check(vista_file_size(path, &size, &bench_error));
    return (double)size;
}

/* Returns its milliseconds. */
static double run_tool(const char *verb, const char *operand, const char *output)
{
    static char program[] = BIN_DIR "/vistalod";
    char *const words[] = {program,        (char *)verb, (char *)operand, output ? "-o" : NULL,
                           (char *)output, NULL};
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, 1, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int status = 1;
    const double start = vista_clock();
    if (!posix_spawn(&child, words[0], &quiet, NULL, words, (char *[]){NULL}))
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&quiet);
    if (status)
        bench_check(VISTA_FAIL(&bench_error, VISTA_ERROR_IO, "vistalod %s failed", verb));
    return (vista_clock() - start) * 1000;
}

/* Two scenes fly the same path and take turns to go first, so that noise falls on both alike. */
static void measure_recording(cJSON *json, const char *world)
{
    static double times[2][PAIRED_FRAMES], ratios[PAIRED_FRAMES];
    vista_scene *scenes[2];
    double clocks[2] = {0};
    for (int i = 0; i < 2; i++)
        scenes[i] = bench_open(world, settings, (vista_scene_options){.synchronous = true});
    bench_check(vista_trace_begin(scenes[1], bench_path("paired.trace"), 0, &bench_error));
    for (int frame = 0; frame < PAIRED_FRAMES; frame++) {
        const vista_view view = view_at(frame);
        for (int turn = 0; turn < 2; turn++) {
            const int i = (turn + frame / 50) % 2;
            times[i][frame] = bench_update(scenes[i], &view, &clocks[i]);
        }
        ratios[frame] = times[1][frame] / times[0][frame];
    }
    bench_check(vista_trace_end(scenes[1], &bench_error));
    bench_add(json, "plainMs", bench_percentile(times[0], PAIRED_FRAMES, 0.5), 4);
    bench_add(json, "recordedMs", bench_percentile(times[1], PAIRED_FRAMES, 0.5), 4);
    bench_add(json, "addedPercent", 100 * (bench_percentile(ratios, PAIRED_FRAMES, 0.5) - 1), 1);
    for (int i = 0; i < 2; i++)
        vista_scene_destroy(scenes[i]);
}

static void measure_info(cJSON *json)
{
    const char *worlds[] = {
        bench_world("thousand-tiles.vista", &(synth_spec){5, .cells = 32, .flat = true}),
        bench_world("million-tiles.vista", &(synth_spec){10, .cells = 32, .flat = true})};
    double times[2][INFO_ROUNDS];
    for (int round = 0; round < 2 * INFO_ROUNDS; round++)
        times[round % 2][round / 2] = run_tool("info", worlds[round % 2], NULL);
    const double small = bench_percentile(times[0], INFO_ROUNDS, 0.5),
                 large = bench_percentile(times[1], INFO_ROUNDS, 0.5);
    bench_add(json, "thousandTilesMs", small, 1);
    bench_add(json, "millionTilesMs", large, 1);
    bench_add(json, "ratio", large / small, 2);
}

static void measure_hour(cJSON *json, const char *world)
{
    const char *trace = bench_path("hour.trace"), *page = bench_path("hour.html");
    vista_scene *scene = bench_open(world, settings, (vista_scene_options){.synchronous = true});
    vista_paging_stats stats = VISTA_PAGING_STATS_INIT;
    double clock = 0;
    bench_check(vista_trace_begin(scene, trace, 0, &bench_error));
    for (int frame = 0; frame < HOUR_FRAMES; frame += HOUR_STRIDE) {
        clock = (double)frame / FPS;
        const vista_view view = view_at(frame);
        bench_update(scene, &view, &clock);
        command_progress("flying for an hour", (double)frame / HOUR_FRAMES);
    }
    vista_paging_read_stats(scene, &stats);
    bench_check(vista_trace_end(scene, &bench_error));
    vista_scene_destroy(scene);
    bench_add(json, "loads", (double)stats.loads, 0);
    bench_add(json, "traceMB", file_bytes(trace) / 1e6, 1);
    bench_add(json, "inspectSeconds", run_tool("inspect", trace, page) / 1000, 1);
    bench_add(json, "reportMB", file_bytes(page) / 1e6, 2);
}

static void measure(cJSON *report)
{
    const char *world = bench_world("inspected.vista", &country);
    measure_recording(cJSON_AddObjectToObject(report, "recording"), world);
    measure_recording(
        cJSON_AddObjectToObject(report, "recordingBareGround"),
        bench_world("bare-ground.vista", &(synth_spec){7, .cells = 16, .flat = true}));
    measure_info(cJSON_AddObjectToObject(report, "info"));
    measure_hour(cJSON_AddObjectToObject(report, "hour"), world);
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv, "Measure recording, `info`, and the report of an hour's flight.",
                      measure);
}
