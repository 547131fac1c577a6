/* The "Frame" section of docs/performance.md gives the method. */
#include <stdlib.h>

#include "bench/frame/peer.h"
#include "bench/support/heap.h"
#include "bench/support/scene.h"
#include "src/base/array.h"
#include "src/base/vector.h"

enum { ROUNDS = 3, FRAMES = 600, JUMPS = 40, PEER_FRAMES = 10 };
static const char settings[] =
    "{\"ranges\": {\"detailed\": 6000}, \"paging\": {\"maxBytes\": 2e9}}";

typedef enum motion {
    WALKING, /* half a metre a frame */
    JUMPING  /* 600 m a frame */
} motion;

typedef struct subject {
    vista_scene *scene;
    double clock, middle;
} subject;

static vista_view view_at(double middle, motion how, int frame)
{
    vista_view view = {sizeof view, .position = {middle, 2, middle}, .forward = {0, 0, -1},
                       .fov = 60};
    if (how == WALKING)
        view.position[2] += FRAMES / 4.0 - 0.5 * frame;
    else
        view.position[0] += frame % 2 ? 300 : -300;
    return view;
}

static subject open_subject(const char *world, vista_simd simd, const vista_allocator *allocator)
{
    subject s = {bench_open(
        world, settings,
        (vista_scene_options){.allocator = allocator, .simd = simd, .synchronous = true})};
    s.middle = round(vista_scene_world(s.scene)->bounds.max[0] / 200) * 100;
    return s;
}

static void settle_at(subject *s, motion how, int frame)
{
    const vista_view view = view_at(s->middle, how, frame);
    bench_settle(s->scene, &view, &s->clock);
}

static double time_ours(subject *s, motion how)
{
    static double ms[FRAMES];
    const int frames = how == WALKING ? FRAMES : JUMPS;
    settle_at(s, how, 1);
    settle_at(s, how, 0);
    for (int frame = 0; frame < frames; frame++) {
        const vista_view view = view_at(s->middle, how, frame + 1);
        ms[frame] = bench_update(s->scene, &view, &s->clock);
    }
    return bench_percentile(ms, (size_t)frames, 0.5);
}

static double time_peer(peer *p, double middle, motion how)
{
    double ms[PEER_FRAMES];
    for (int frame = 0; frame < PEER_FRAMES; frame++) {
        const vista_view view =
            view_at(middle, how, how == WALKING ? frame * FRAMES / PEER_FRAMES : frame);
        peer_cull(p, &view); /* so that it, too, finds the frame before in its caches */
        const vista_view next =
            view_at(middle, how, (how == WALKING ? frame * FRAMES / PEER_FRAMES : frame) + 1);
        const double start = vista_clock();
        peer_cull(p, &next);
        ms[frame] = (vista_clock() - start) * 1000;
    }
    return bench_percentile(ms, PEER_FRAMES, 0.5);
}

typedef VISTA_ARRAY(vista_instance) instance_list;

static void collect(void *list, const vista_instance *instance)
{
    bench_need(VISTA_PUSH(NULL, *(instance_list *)list, *instance) ? list : NULL);
}

static peer *copy_to_peer(const subject *s, cJSON *report)
{
    const vista_model *model = vista_scene_world(s->scene)->models[SYNTH_ROCK];
    instance_list objects = {0};
    vista_rule rule = VISTA_RULE_INIT;
    double ends[PEER_LEVELS];
    vista_instances_within(s->scene, (double[3]){0}, 1e9, collect, &objects);
    bench_check(
        vista_lod_rule(vista_scene_lod(s->scene), model->category, NULL, 0, &rule, &bench_error));
    for (int level = 0; level < PEER_LEVELS; level++)
        ends[level] =
            model->radius / tan(30 * VISTA_RADIANS) /
            (level + 1 < PEER_LEVELS ? rule.screen_sizes.values[level] : rule.min_screen_size);
    const double before = bench_resident_bytes();
    peer *p = peer_create(objects.items, objects.count, model, ends);
    bench_add(report, "instances", (double)objects.count, 0);
    bench_add(report, "osgBytesPerInstance",
              (bench_resident_bytes() - before) / (double)objects.count, 0);
    VISTA_FREE_ARRAY(NULL, objects);
    return p;
}

/* Of a first decision, which has no hysteresis. */
static void compare_selections(const subject *s, peer *p, cJSON *report)
{
    const vista_view view = view_at(s->middle, WALKING, FRAMES / 2);
    const vista_draw_list *list = vista_scene_draws(s->scene, 0);
    uint64_t ours[PEER_LEVELS] = {0}, theirs[PEER_LEVELS] = {0};
    peer_cull(p, &view);
    peer_count(p, theirs);
    for (uint32_t i = 0; i < list->batch_count; i++)
        ours[list->batches[i]->node->level] += list->batches[i]->count;
    for (int level = 0; level < PEER_LEVELS; level++)
        if (fabs((double)ours[level] - (double)theirs[level]) > 0.02 * (double)ours[level] + 5)
            exit(command_fail("level %d: we select %.0f objects and OpenSceneGraph %.0f", level,
                              (double)ours[level], (double)theirs[level]));
    bench_add(report, "selected", (double)list->instance_count, 0);
    bench_add(report, "osgSelected", (double)(theirs[0] + theirs[1] + theirs[2] + theirs[3]), 0);
}

typedef struct timings {
    double best, scalar, peer; /* the least of the rounds, in which they take turns */
} timings;

static timings compare(subject *best, subject *scalar, peer *p, motion how, cJSON *row)
{
    timings ms = {INFINITY, INFINITY, INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        ms.best = fmin(ms.best, time_ours(best, how));
        ms.scalar = fmin(ms.scalar, time_ours(scalar, how));
        ms.peer = p ? fmin(ms.peer, time_peer(p, best->middle, how)) : INFINITY;
    }
    bench_add(row, "ms", ms.best, 3);
    bench_add(row, "scalarMs", ms.scalar, 3);
    if (p)
        bench_add(row, "osgMs", ms.peer, 1);
    return ms;
}

/* With sizes this mixed a threshold runs through every cluster, so none is decided whole. */
static void compare_kernels(cJSON *report)
{
    synth_spec assorted = bench_million;
    assorted.size_spread = 9;
    const char *world = bench_world("assorted.vista", &assorted);
    subject best = open_subject(world, VISTA_SIMD_BEST, NULL),
            scalar = open_subject(world, VISTA_SIMD_SCALAR, NULL);
    /* The largest rocks would be occluders, and drawing those is no part of deciding. */
    bench_check(
        vista_scene_set(best.scene, "visibility.occlusion", VISTA_BOOL(false), &bench_error));
    bench_check(
        vista_scene_set(scalar.scene, "visibility.occlusion", VISTA_BOOL(false), &bench_error));
    const timings ms =
        compare(&best, &scalar, NULL, JUMPING, cJSON_AddObjectToObject(report, "everyInstance"));
    bench_add(report, "vsScalar", ms.scalar / ms.best, 2);
    vista_scene_destroy(best.scene);
    vista_scene_destroy(scalar.scene);
}

static void compare_sizes(subject *small, cJSON *report)
{
    synth_spec larger = bench_million;
    larger.depth += 2; /* 16 million: the first such square that has ten */
    subject large =
        open_subject(bench_world("sixteen-million.vista", &larger), VISTA_SIMD_BEST, NULL);
    double ms[2] = {INFINITY, INFINITY};
    for (int i = 0; i < 2 * ROUNDS; i++)
        ms[i % 2] = fmin(ms[i % 2], time_ours(i % 2 ? &large : small, WALKING));
    bench_add(report, "tenfold", ms[1] / ms[0], 2);
    vista_scene_destroy(large.scene);
}

static void measure(cJSON *report)
{
    bench_heap heap = {0};
    const vista_allocator allocator = bench_counting_allocator(&heap);
    const char *world = bench_world("million.vista", &bench_million);
    subject best = open_subject(world, VISTA_SIMD_BEST, &allocator),
            scalar = open_subject(world, VISTA_SIMD_SCALAR, NULL);
    settle_at(&best, WALKING, FRAMES / 2);
    peer *p = copy_to_peer(&best, report);
    compare_selections(&best, p, report);
    cJSON_AddStringToObject(report, "simd", vista_scene_simd(best.scene));
    const timings walking =
        compare(&best, &scalar, p, WALKING, cJSON_AddObjectToObject(report, "walking"));
    const timings jumping =
        compare(&best, &scalar, p, JUMPING, cJSON_AddObjectToObject(report, "teleporting"));
    bench_add(report, "vsOsg", walking.peer / walking.best, 0);
    bench_add(report, "vsOsgCold", jumping.peer / jumping.best, 0);
    bench_add(report, "bytesPerInstance", (double)heap.peak / 1e6, 1);
    compare_sizes(&best, report);
    vista_scene_destroy(best.scene);
    vista_scene_destroy(scalar.scene);
    compare_kernels(report);
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv, "Time an update of 1,000,000 instances against OpenSceneGraph.",
                      measure);
}
