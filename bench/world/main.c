/* The "World" section of docs/performance.md gives the method. */
#include <stdlib.h>

#include "bench/support/scene.h"
#include "bench/world/peer.h"
#include "bench/world/survey.h"
#include "bench/world/trips.h"

enum { PEER_EVERY = 10, PEER_FRAMES = TRIP_FRAMES / PEER_EVERY };
static const double SAME_SHARE = 0.05;

typedef struct outcome {
    double median_ms, p99_ms, mean_ms;
    peer_drawn drawn; /* means over the frames that the peer runs */
} outcome;

static void add_drawn(peer_drawn *mean, peer_drawn frame)
{
    mean->objects += frame.objects / PEER_FRAMES;
    mean->triangles += frame.triangles / PEER_FRAMES;
    mean->draws += frame.draws / PEER_FRAMES;
}

static outcome with_times(outcome result, double *ms, size_t count)
{
    for (size_t i = 0; i < count; i++)
        result.mean_ms += ms[i] / (double)count;
    result.median_ms = bench_percentile(ms, count, 0.5);
    result.p99_ms = bench_percentile(ms, count, 0.99);
    return result;
}

/* Loads finish between frames, on the loader threads. */
static outcome fly_ours(const char *world, const char *settings, trip *t)
{
    vista_scene *scene = bench_open(world, settings, (vista_scene_options){0});
    vista_view view = trip_view(t, 0);
    double ms[TRIP_FRAMES], clock = 0;
    outcome result = {0};
    bench_settle(scene, &view, &clock);
    for (int frame = 0; frame < TRIP_FRAMES; frame++) {
        view = trip_view(t, frame);
        vista_scene_wait(scene);
        const double start = bench_thread_seconds();
        bench_check(vista_view_set(scene, 0, &view, &bench_error));
        vista_scene_update(scene, clock += 1.0 / BENCH_FPS);
        const vista_draw_list *list = vista_scene_draws(scene, 0);
        ms[frame] = 1000 * (bench_thread_seconds() - start);
        if (frame % PEER_EVERY == 0)
            add_drawn(&result.drawn, (peer_drawn){(double)(list->instance_count + list->tile_count),
                                                  (double)list->triangle_count,
                                                  list->batch_count + list->tile_count});
    }
    vista_scene_destroy(scene);
    return with_times(result, ms, TRIP_FRAMES);
}

/* Its traversals keep nothing from frame to frame but their memory, so a share of them will do. */
static outcome fly_peer(trip *t)
{
    double ms[PEER_FRAMES];
    outcome result = {0};
    for (int i = -1; i < PEER_FRAMES; i++) {
        const vista_view view = trip_view(t, VISTA_MAX(i, 0) * PEER_EVERY);
        const double start = bench_thread_seconds();
        peer_frame(&view);
        if (i < 0)
            continue;
        ms[i] = 1000 * (bench_thread_seconds() - start);
        add_drawn(&result.drawn, peer_count());
    }
    return with_times(result, ms, PEER_FRAMES);
}

static void add_outcome(cJSON *report, const char *name, outcome result)
{
    cJSON *row = cJSON_AddObjectToObject(report, name);
    bench_add(row, "medianMs", result.median_ms, 3);
    bench_add(row, "meanMs", result.mean_ms, 3);
    bench_add(row, "p99Ms", result.p99_ms, 3);
    bench_add(row, "objects", result.drawn.objects, 0);
    bench_add(row, "triangles", result.drawn.triangles, 0);
    bench_add(row, "draws", result.drawn.draws, 0);
}

static void compare(const char *world, trip *t, cJSON *report)
{
    const outcome ours = fly_ours(world, "{}", t), peer = fly_peer(t);
    /* Without occlusion, fades, hysteresis and cover it lists what the peer does. */
    const outcome plain = fly_ours(world,
                                   "{\"hysteresis\": 0, \"visibility\": {\"occlusion\": false}, "
                                   "\"paging\": {\"fadeSeconds\": 0}, \"ground\": {\"cover\": 0}}",
                                   t);
    if (fabs(peer.drawn.objects / plain.drawn.objects - 1) > SAME_SHARE ||
        fabs(peer.drawn.triangles / plain.drawn.triangles - 1) > SAME_SHARE)
        exit(command_fail("%s: we draw %.0f objects with %.0f triangles, and OpenSceneGraph %.0f "
                          "with %.0f",
                          t->name, plain.drawn.objects, plain.drawn.triangles, peer.drawn.objects,
                          peer.drawn.triangles));
    add_outcome(report, "vistalod", ours);
    add_outcome(report, "withoutOcclusion", plain);
    add_outcome(report, "osg", peer);
    bench_add(report, "vsOsg", peer.median_ms / ours.median_ms, 1);
    bench_add(report, "meanVsOsg", peer.mean_ms / ours.mean_ms, 1);
}

static void measure(cJSON *report)
{
    double eyes[VISTA_COUNT_OF(trips) * PEER_FRAMES][3];
    const char *world = bake_island();
    lay_trips(world);
    for (size_t i = 0; i < VISTA_COUNT_OF(eyes); i++) {
        const vista_view view = trip_view(&trips[i / PEER_FRAMES], i % PEER_FRAMES * PEER_EVERY);
        memcpy(eyes[i], view.position, sizeof *eyes);
    }
    build_peer_from(world, (const double *)eyes, VISTA_COUNT_OF(eyes));
    for (trip *t = trips; t < trips + VISTA_COUNT_OF(trips); t++)
        compare(world, t, cJSON_AddObjectToObject(report, t->name));
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv,
                      "Walk and fly over the demo island with default settings, against "
                      "OpenSceneGraph.",
                      measure);
}
