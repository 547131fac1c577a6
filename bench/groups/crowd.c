#include "bench/groups/crowd.h"

#include <stdio.h>
#include <stdlib.h>

#include "bench/support/bench.h"
#include "bench/support/heap.h"
#include "src/base/hash.h"
#include "src/base/memory.h"

static const char *const categories[] = {"props", "vegetation", "characters", "vehicles",
                                         "structures"};

typedef struct crowd {
    crowd_options options;
    bench_heap heap;
    vista_scene *scene;
    vista_lod *lod;
    crowd_motion *motions;
    vista_group *groups;
    double *positions;
    int8_t *levels;
} crowd;

/* From -1 to 1. */
static double noise(uint32_t group, uint32_t which)
{
    return (double)(vista_hash_mix(which + 1, group) >> 11) * 0x1p-52 - 1;
}

/* A square kilometre around the viewer, at up to 15 m/s along each side at 60 frames a second. */
crowd_motion *crowd_motions(uint32_t count)
{
    crowd_motion *motions = bench_need(malloc(count * sizeof *motions));
    for (uint32_t i = 0; i < count; i++)
        motions[i] = (crowd_motion){{500 * noise(i, 0), 10 * noise(i, 1), 500 * noise(i, 2)},
                                    {0.25 * noise(i, 3), 0.01 * noise(i, 4), 0.25 * noise(i, 5)}};
    return motions;
}

float crowd_radius(uint32_t index)
{
    return (float)(1.25 + 0.75 * noise(index, 6));
}

void crowd_place(const crowd_motion *motions, uint32_t count, int frame, double *positions)
{
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            positions[3 * i + axis] = motions[i].start[axis] + frame * motions[i].step[axis];
}

static void configure(const crowd *c)
{
    const vista_passport unit = {sizeof unit, "unit", CROWD_LEVELS, .impostor = true};
    bench_check(vista_lod_add_model(c->lod, &unit, &bench_error));
    bench_check(vista_scene_set(c->scene, "metric", VISTA_STRING("distance"), &bench_error));
    uint32_t most = c->options.count / 10 / (c->options.mixed ? VISTA_COUNT_OF(categories) : 1);
    if (c->options.budget)
        bench_check(vista_scene_set(c->scene, "profiles.high.maxInstances", VISTA_NUMBER(most),
                                    &bench_error));
}

static void add_group(const crowd *c, uint32_t index)
{
    char name[32];
    vista_group_def def = {sizeof def, .radius = crowd_radius(index), .category = *categories};
    memcpy(def.position, c->motions[index].start, sizeof def.position);
    if (c->options.mixed) {
        snprintf(name, sizeof name, "unit %u", (unsigned)index);
        def.name = name;
        def.model = "unit";
        def.category = categories[vista_hash_mix(0, index) % VISTA_COUNT_OF(categories)];
        def.rotation[1] = (float)noise(index, 7);
        def.rotation[3] = 1;
    } else {
        def.numbered = true;
        def.number = index;
        def.level_count = CROWD_LEVELS;
        def.impostor = true;
    }
    bench_check(vista_group_add(c->lod, &def, &c->groups[index], &bench_error));
}

static void count_levels(const crowd *c, int levels[CROWD_LEVELS])
{
    for (uint32_t i = 0; i < c->options.count; i++) {
        vista_state state = VISTA_STATE_INIT;
        bench_check(vista_group_state(c->lod, c->groups[i], &state, &bench_error));
        levels[state.level]++;
    }
}

static void run_frames(const crowd *c, crowd_result *result)
{
    const uint32_t count = c->options.count;
    const vista_state_arrays arrays = {sizeof arrays, .levels = c->levels};
    double frame_ms[CROWD_FRAMES], read_ms[CROWD_FRAMES];
    for (int frame = 1; frame <= CROWD_FRAMES; frame++) {
        crowd_place(c->motions, count, frame, c->positions);
        double start = bench_thread_seconds();
        bench_check(vista_groups_move(c->lod, c->groups, c->positions, count, &bench_error));
        vista_scene_update(c->scene, frame / 60.0);
        double decided = bench_thread_seconds();
        bench_check(vista_groups_read(c->lod, c->groups, count, &arrays, &bench_error));
        read_ms[frame - 1] = 1000 * (bench_thread_seconds() - decided);
        frame_ms[frame - 1] = 1000 * (decided - start);
        const vista_events *events = vista_lod_events(c->lod);
        result->events_per_frame +=
            events->level_changed_count + events->shown_count + events->hidden_count;
    }
    result->events_per_frame /= CROWD_FRAMES;
    result->frame_ms = bench_percentile(frame_ms, CROWD_FRAMES, 0.5);
    result->read_ms = bench_percentile(read_ms, CROWD_FRAMES, 0.5);
}

crowd_result crowd_measure(crowd_options options)
{
    crowd c = {options, .motions = crowd_motions(options.count),
               .groups = bench_need(calloc(options.count, sizeof *c.groups)),
               .positions = bench_need(calloc(options.count, 3 * sizeof *c.positions)),
               .levels = bench_need(calloc(options.count, sizeof *c.levels))};
    const vista_allocator allocator = bench_counting_allocator(&c.heap);
    const vista_scene_options settings = {sizeof settings, &allocator, .simd = options.simd};
    c.scene = bench_need(vista_scene_create(&settings, &bench_error));
    c.lod = vista_scene_lod(c.scene);
    configure(&c);
    for (uint32_t i = 0; i < options.count; i++)
        add_group(&c, i);
    vista_scene_update(c.scene, 0);

    crowd_result result = {.simd = vista_scene_simd(c.scene)};
    count_levels(&c, result.first_levels);
    run_frames(&c, &result);
    count_levels(&c, result.last_levels);
    result.bytes_per_group = (double)c.heap.peak / options.count;
    vista_scene_destroy(c.scene);
    free(c.motions);
    free(c.groups);
    free(c.positions);
    free(c.levels);
    return result;
}
