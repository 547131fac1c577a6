#include "bench/groups/native.h"

#include <stdlib.h>

#include "bench/support/bench.h"
#include "src/base/vector.h"

/* The profile "high". */
enum { LEVEL_STEPS = CROWD_LEVELS - 1, UPDATE_STEPS = 3 };
static const float level_distances[LEVEL_STEPS] = {30, 75, 150, 300};
static const float update_distances[UPDATE_STEPS] = {50, 120, 300};
static const float impostor_distance = 400, shadow_distance = 150, hysteresis = 0.1f;
static const float radii_until_too_small = 1 / (0.002f * 0.57735027f);

/* Each counts the thresholds that it has passed. */
typedef struct object {
    float radius;
    uint8_t level, update, is_too_small, is_impostor, is_shadowless;
} object;

/* With squared distances it needs no root, and a still level takes two comparisons. */
static inline uint8_t follow(uint8_t passed, float squared, const float *thresholds, int count,
                             float band)
{
    const float out = (1 + band) * (1 + band), in = (1 - band) * (1 - band);
    while (passed < count && squared > thresholds[passed] * thresholds[passed] * out)
        passed++;
    while (passed > 0 && squared < thresholds[passed - 1] * thresholds[passed - 1] * in)
        passed--;
    return passed;
}

static float squared_distance(const double *p)
{
    const float x = (float)p[0], y = (float)p[1], z = (float)p[2];
    return x * x + y * y + z * z;
}

static void choose_levels(object *objects, const double *positions, uint32_t count, float band)
{
    for (size_t i = 0; i < count; i++)
        objects[i].level = follow(objects[i].level, squared_distance(positions + 3 * i),
                                  level_distances, LEVEL_STEPS, band);
}

/* Returns how many it lists in `changed`. */
static uint32_t decide_all(object *objects, const double *positions, uint32_t count, float band,
                           uint32_t *changed)
{
    uint32_t listed = 0;
    for (uint32_t i = 0; i < count; i++) {
        const object was = objects[i];
        const float d = squared_distance(positions + (size_t)3 * i);
        const float too_small = was.radius * radii_until_too_small;
        const object now = {was.radius,
                            follow(was.level, d, level_distances, LEVEL_STEPS, band),
                            follow(was.update, d, update_distances, UPDATE_STEPS, band),
                            follow(was.is_too_small, d, &too_small, 1, band),
                            follow(was.is_impostor, d, &impostor_distance, 1, band),
                            follow(was.is_shadowless, d, &shadow_distance, 1, band)};
        objects[i] = now;
        if (now.level != was.level || now.is_impostor != was.is_impostor ||
            now.is_too_small != was.is_too_small)
            changed[listed++] = i;
    }
    return listed;
}

crowd_result native_measure(uint32_t count, bool levels_only)
{
    crowd_motion *motions = crowd_motions(count);
    object *objects = bench_need(calloc(count, sizeof *objects));
    double *positions = bench_need(calloc(count, 3 * sizeof *positions)), ms[CROWD_FRAMES + 1];
    uint32_t *changed = bench_need(calloc(count, sizeof *changed));
    crowd_result result = {0};
    for (uint32_t i = 0; i < count; i++)
        objects[i].radius = crowd_radius(i);
    for (int frame = 0; frame <= CROWD_FRAMES; frame++) {
        const float band = frame ? hysteresis : 0;
        crowd_place(motions, count, frame, positions);
        const double start = bench_thread_seconds();
        if (levels_only)
            choose_levels(objects, positions, count, band);
        else
            result.events_per_frame +=
                decide_all(objects, positions, count, band, changed) * (frame > 0);
        ms[frame] = 1000 * (bench_thread_seconds() - start);
    }
    for (uint32_t i = 0; i < count; i++)
        result.last_levels[objects[i].level]++;
    result.events_per_frame /= CROWD_FRAMES;
    result.frame_ms = bench_percentile(ms + 1, CROWD_FRAMES, 0.5);
    free(motions);
    free(objects);
    free(positions);
    free(changed);
    return result;
}
