/* The "Paging" section of docs/performance.md gives the method. */
#include <stdlib.h>

#include "bench/paging/latency.h"
#include "src/base/vector.h"
#include "store/archive/archive.h"
#include "tools/flight/flight.h"

enum { FPS = 30, SPEED = 300, LEG_SECONDS = 60, HOUR = 3600, MAX_BYTES = 64 << 20, SAMPLES = 60 };
static const synth_spec country = {7,           .cells = 32,        .trees = 500,
                                   .houses = 2, .size_spread = 0.3, .textured = true};

/* Each leg is an arc that begins with a teleport. */
static vista_view view_at(double time)
{
    const double leg = floor(time / LEG_SECONDS), radius = 6000 + 1000 * fmod(leg * 3, 7);
    const double angle = 2.4 * leg + (time - leg * LEG_SECONDS) * SPEED / radius;
    return (vista_view){sizeof(vista_view),
                        .position = {16384 + radius * cos(angle), 120, 16384 + radius * sin(angle)},
                        .forward = {(float)-sin(angle), -0.1f, (float)cos(angle)}, .up = {0, 1, 0}};
}

static void set_number(vista_scene *scene, const char *key, double value)
{
    bench_check(vista_scene_set(scene, key, VISTA_NUMBER(value), &bench_error));
}

static vista_status add_bytes(void *total, const vista_tile_record *tile,
                              const vista_blob_ref *blobs, int depth, bool *descend,
                              vista_error *error)
{
    (void)depth, (void)error;
    *descend = true;
    for (int i = 0; i < tile->blob_count; i++)
        *(double *)total += blobs[i].size;
    return VISTA_OK;
}

/* Less than the cap would count for it, since instances grow as they load. */
static double decoded_bytes(const char *world)
{
    vista_archive file;
    vista_bytes blob;
    vista_manifest manifest;
    double total = 0;
    bench_check(vista_archive_open_file(&file, world, &bench_error));
    bench_check(vista_archive_read(&file, &file.manifest, &blob, &bench_error));
    bench_check(vista_parse_manifest(blob, &manifest, &bench_error));
    for (uint32_t i = 0; i < manifest.layer_count; i++)
        bench_check(
            vista_archive_walk(&file, &manifest.layers[i].roots, add_bytes, &total, &bench_error));
    vista_bytes_free(&blob);
    vista_archive_close(&file);
    return total;
}

/* A change to a key that decides levels clears every latch. These updates are not among the
 * flight's. */
static double time_afresh(flight *f, double time)
{
    double ms[SAMPLES];
    for (int i = 0; i < SAMPLES * FPS; i++, time += 1.0 / FPS) {
        if (i % FPS == FPS - 1)
            set_number(f->scene, "hysteresis", (i / FPS + 1) % 2 ? 0.1001 : 0.1);
        vista_scene_wait(f->scene);
        bench_check(flight_step(f, time, view_at(time), &bench_error));
        ms[i / FPS] = f->update_ms;
    }
    return bench_percentile(ms, SAMPLES, 0.5);
}

static void fly_for_an_hour(const char *world, cJSON *report)
{
    static double ms[HOUR * FPS];
    double resident[6];
    flight f;
    vista_scene *scene = bench_open(world, "{}", (vista_scene_options){0});
    set_number(scene, "paging.maxBytes", MAX_BYTES);
    bench_check(flight_begin(&f, scene, world, NULL, &bench_error));
    memset(ms, 0, sizeof ms); /* or its pages would count as growth */
    for (int frame = 0; frame < HOUR * FPS; frame++) {
        vista_scene_wait(scene);
        bench_check(
            flight_step(&f, (double)frame / FPS, view_at((double)frame / FPS), &bench_error));
        ms[frame] = f.update_ms;
        if ((frame + 1) % (HOUR * FPS / 6) == 0)
            resident[frame / (HOUR * FPS / 6)] = round(bench_resident_bytes() / 1e5) / 10;
    }
    bench_add(report, "worldVsCap", decoded_bytes(world) / MAX_BYTES, 1);
    bench_add(report, "frames", (double)f.frames, 0);
    bench_add(report, "loads", (double)f.stats.loads, 0);
    bench_add(report, "holeFrames", (double)f.hole_frames, 0);
    bench_add(report, "maxBytes", MAX_BYTES, 0);
    bench_add(report, "peakBytes", (double)f.peak_bytes, 0);
    bench_add(report, "peakInstances", (double)f.peak_instances, 0);
    cJSON_AddItemToObject(report, "residentMbEachTenMinutes", cJSON_CreateDoubleArray(resident, 6));
    bench_add(report, "residentGrowth", resident[5] / resident[0], 3);
    const double p99 = bench_percentile(ms, f.frames, 0.99);
    bench_add(report, "medianMs", bench_percentile(ms, f.frames, 0.5), 3);
    bench_add(report, "p99Ms", p99, 3);
    const double afresh = time_afresh(&f, HOUR);
    bench_add(report, "afreshMs", afresh, 3);
    bench_add(report, "p99VsAfresh", p99 / afresh, 2);
    flight_end(&f);
    vista_scene_destroy(scene);
}

static double coarse_share(const char *world, double prefetch_seconds)
{
    const int frames = 3 * LEG_SECONDS * BENCH_FPS;
    double clock = 0, coarse = 0;
    vista_scene *scene = bench_need(vista_scene_create(NULL, &bench_error));
    set_number(scene, "paging.maxBytes", MAX_BYTES);
    set_number(scene, "paging.prefetchSeconds", prefetch_seconds);
    stream_with_latency(scene, world, &clock, 0.05);
    for (int frame = 0; frame < frames; frame++) {
        const vista_view view = view_at(clock);
        bench_update(scene, &view, &clock);
        coarse += vista_scene_draws(scene, 0)->coarse;
    }
    vista_scene_destroy(scene);
    return coarse / frames;
}

typedef struct timings {
    double open_ms, update_ms;
} timings;

/* From opening the file to having all that the view wants, then a second's flight. */
static void time_opening(const char *world, timings *best)
{
    vista_view view = {sizeof view, .position = {4000, 120, 4000}};
    double clock = 0, ms[FPS];
    const double start = vista_clock();
    vista_scene *scene = bench_open(world, "{\"ranges\": {\"roughDelta\": 0, \"bareDelta\": 2000}}",
                                    (vista_scene_options){.synchronous = true});
    do
        bench_update(scene, &view, &clock);
    while (vista_view_progress(scene, 0) < 1);
    best->open_ms = fmin(best->open_ms, (vista_clock() - start) * 1000);
    for (int frame = 0; frame < FPS; frame++) {
        view.position[2] -= 1;
        ms[frame] = bench_update(scene, &view, &clock);
    }
    best->update_ms = fmin(best->update_ms, bench_percentile(ms, FPS, 0.5));
    vista_scene_destroy(scene);
}

static void compare_sizes(cJSON *report)
{
    const char *worlds[] = {
        bench_world("thousand-tiles.vista", &(synth_spec){5, .cells = 32, .flat = true}),
        bench_world("million-tiles.vista", &(synth_spec){10, .cells = 32, .flat = true})};
    timings best[2] = {{INFINITY, INFINITY}, {INFINITY, INFINITY}};
    for (int round = 0; round < 40; round++)
        time_opening(worlds[round % 2], &best[round % 2]);
    for (int large = 0; large < 2; large++) {
        cJSON *row = cJSON_AddObjectToObject(report, large ? "millionTiles" : "thousandTiles");
        bench_add(row, "openMs", best[large].open_ms, 3);
        bench_add(row, "updateMs", best[large].update_ms, 4);
    }
    bench_add(report, "openVsSmall", best[1].open_ms / best[0].open_ms, 2);
    bench_add(report, "updateVsSmall", best[1].update_ms / best[0].update_ms, 2);
}

static void measure(cJSON *report)
{
    const char *world = bench_world("country.vista", &country);
    fly_for_an_hour(world, report);
    const double with = coarse_share(world, 3), without = coarse_share(world, 0);
    bench_add(report, "coarseShare", with, 4);
    bench_add(report, "coarseShareWithoutPrefetch", without, 4);
    compare_sizes(report);
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv, "Fly for an hour through a world many times the byte cap.",
                      measure);
}
