/* The "Particles" section of docs/performance.md gives the method. */
#include <stdlib.h>
#include <string.h>
#include <vistalod/vistalod.h>

#include "bench/support/bench.h"

enum { PARTICLES = 1000000, FRAMES = 120, WARM_UP = 30, HIDDEN_EMITTERS = 10000 };

static const vista_particle_key keys[] = {{0, {0.2f, 0.3f}, 0, 1, {1, 0.8f, 0.3f, 0}},
                                          {0.2f, {1, 1.2f}, 20, 0.8f, {0.9f, 0.4f, 0.1f, 0.9f}},
                                          {0.6f, {2, 1.8f}, 50, 0.2f, {0.3f, 0.2f, 0.2f, 0.5f}},
                                          {1, {3, 3}, 90, 0, {0.1f, 0.1f, 0.1f, 0}}};

typedef struct stage {
    vista_scene *scene;
    vista_particles *particles;
    int frame;
} stage;

/* Every curve changes between every two keys, and every particle is alive. */
static stage set_up(vista_particle_kind kind, uint32_t emitters, uint32_t count, double z)
{
    stage s = {bench_need(vista_scene_create(NULL, &bench_error))};
    s.particles = bench_need(vista_particles_create(s.scene, NULL, &bench_error));
    vista_emitter_def def = {sizeof def,
                             kind,
                             .count = count,
                             .head_start = 5,
                             .position = {0, 0, z},
                             .box = {2, 1, 2},
                             .spread = 40,
                             .speed = 12,
                             .speed_jitter = 0.5f,
                             .gravity = {0, -9.8f, 0},
                             .size_jitter = 0.5f,
                             .lifetime = 5,
                             .angle_jitter = 180,
                             .spin = 90,
                             .keys = keys,
                             .key_count = sizeof keys / sizeof *keys,
                             .tags = (const char *[]){"lod.off"},
                             .tag_count = 1};
    for (; def.seed < emitters; def.seed++)
        bench_check(vista_emitter_add(s.particles, &def, NULL, &bench_error));
    bench_check(vista_view_set(s.scene, 0, &(vista_view)VISTA_VIEW_INIT, &bench_error));
    return s;
}

static void take_down(stage *s)
{
    vista_particles_destroy(s->particles);
    vista_scene_destroy(s->scene);
}

static double time_update(stage *s, uint64_t drawn, uint64_t stepped)
{
    vista_scene_update(s->scene, s->frame++ / 60.0);
    const double start = vista_clock();
    const vista_particle_frame *frame = vista_particles_update(s->particles);
    const double ms = (vista_clock() - start) * 1000;
    if (s->frame > WARM_UP &&
        (frame->drawn_particles != drawn || frame->stepped_particles != stepped))
        exit(command_fail("the update did not do the work that is being measured"));
    return ms;
}

static double time_copy(void *to, const void *from, size_t bytes)
{
    void *(*volatile copy)(void *, const void *, size_t) = memcpy; /* so that it is not dropped */
    const double start = vista_clock();
    copy(to, from, bytes);
    return (vista_clock() - start) * 1000;
}

static void measure_cpu(cJSON *report, uint32_t emitters)
{
    const size_t bytes = sizeof(float) * VISTA_PARTICLE_FIELDS * PARTICLES;
    char *from = memset(bench_need(malloc(bytes)), 1, bytes), *to = bench_need(malloc(bytes));
    double steps[FRAMES], copies[FRAMES];
    stage s = set_up(VISTA_PARTICLES_CPU, emitters, PARTICLES / emitters, -100);
    for (int i = -WARM_UP; i < FRAMES; i++) {
        steps[i < 0 ? 0 : i] = time_update(&s, PARTICLES, PARTICLES);
        copies[i < 0 ? 0 : i] = time_copy(to, from, bytes);
    }
    const double step = bench_percentile(steps, FRAMES, 0.5),
                 copy = bench_percentile(copies, FRAMES, 0.5);
    cJSON_AddStringToObject(report, "simd", vista_scene_simd(s.scene));
    bench_add(report, "stateBytes", (double)bytes, 0);
    bench_add(report, "stepMs", step, 2);
    bench_add(report, "memcpyMs", copy, 2);
    bench_add(report, "timesMemcpy", step / copy, 2);
    take_down(&s);
    free(from);
    free(to);
}

static double median_update(stage s, uint64_t drawn)
{
    double times[FRAMES];
    for (int i = -WARM_UP; i < FRAMES; i++)
        times[i < 0 ? 0 : i] = time_update(&s, drawn, 0);
    take_down(&s);
    return bench_percentile(times, FRAMES, 0.5);
}

static void measure(cJSON *report)
{
    bench_add(report, "particles", PARTICLES, 0);
    measure_cpu(report, 1);
    measure_cpu(cJSON_AddObjectToObject(report, "inThousandEmitters"), 1000);
    bench_add(report, "gpuKindUpdateMs",
              median_update(set_up(VISTA_PARTICLES_GPU, 1, PARTICLES, -100), PARTICLES), 3);
    bench_add(report, "hiddenEmitters", HIDDEN_EMITTERS, 0);
    bench_add(report, "hiddenUpdateMs",
              median_update(set_up(VISTA_PARTICLES_CPU, HIDDEN_EMITTERS, 100, 1000), 0), 3);
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv, "A million particles, against a memcpy of their state.", measure);
}
