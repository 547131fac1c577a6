/* A scene with no world, full of groups that all move in every frame. */
#ifndef VISTA_BENCH_GROUPS_CROWD_H
#define VISTA_BENCH_GROUPS_CROWD_H

#include <vistalod/scene.h>

enum { CROWD_LEVELS = 5, CROWD_FRAMES = 200 };

typedef struct crowd_motion {
    double start[3], step[3];
} crowd_motion;

typedef struct crowd_options {
    uint32_t count;
    bool budget; /* each category may show a tenth of its groups */
    bool mixed;  /* five categories in random order, each group a turned model named by a string */
    vista_simd simd;
} crowd_options;

typedef struct crowd_result {
    double frame_ms, read_ms; /* medians: moving and deciding; reading the levels back */
    double bytes_per_group;   /* at the peak */
    double events_per_frame;
    int first_levels[CROWD_LEVELS]; /* how many had each level at the first decision */
    int last_levels[CROWD_LEVELS];
    const char *simd;
} crowd_result;

/* The same in every run. The caller frees them. */
crowd_motion *crowd_motions(uint32_t count);
float crowd_radius(uint32_t index);
void crowd_place(const crowd_motion *motions, uint32_t count, int frame, double *positions);

crowd_result crowd_measure(crowd_options options);

#endif
