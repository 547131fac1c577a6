/* The evaluator's inner loops, for groups and baked instances alike.
 *
 * Objects are decided 64 at a time, all of one class. Their latches are one mask for each
 * threshold, so that everything after the comparison is a few logical operations for all 64. */
#ifndef VISTA_LOD_KERNELS_H
#define VISTA_LOD_KERNELS_H

#include "src/base/bits.h"
#include "src/base/simd.h"

enum {
    VISTA_LATCH_LEVEL = 0, /* seven of them */
    VISTA_LATCH_SMALL = 7,
    VISTA_LATCH_FAR,
    VISTA_LATCH_IMPOSTOR,
    VISTA_LATCH_SHADOW,
    VISTA_LATCH_UPDATE, /* four of them */
    VISTA_LATCH_COUNT = 16
};
#define VISTA_RATE_LATCHES (~0U << VISTA_LATCH_UPDATE)

/* An object's threshold is one of these numbers, times its radius or its scale where the bits
 * below say so. */
typedef struct vista_thresholds {
    float first[VISTA_LATCH_COUNT]; /* with no latch yet, it is passed above this */
    float up[VISTA_LATCH_COUNT];    /* it becomes passed above this */
    float down[VISTA_LATCH_COUNT];  /* it stays passed above this */
    unsigned used, by_radius, by_scale;
    unsigned by_height; /* compared with `half_height` rather than with the distance */
    float half_height;
} vista_thresholds;

/* Up to 64 objects. Their distances are worked out only if a threshold runs through the bounds. */
typedef struct vista_objects {
    unsigned count;
    const float *radius, *scale; /* `scale` may be NULL if no threshold goes by it */
    const float *distance;       /* or NULL, and then the centres and the viewer are given: */
    const float *x, *y, *z;
    float viewer[3];
    float min_distance, max_distance, min_radius, max_radius;
} vista_objects;

typedef struct vista_latches {
    vista_mask passed[VISTA_LATCH_COUNT];
    vista_mask set; /* objects decided since their latches were cleared */
} vista_latches;

typedef struct vista_lod_kernels {
    /* Both write `count` distances, and up to VISTA_SIMD_PADDING more. */
    void (*measure)(const vista_objects *objects, float *distance);
    void (*measure_doubles)(const double *x, const double *y, const double *z, unsigned count,
                            const double viewer[3], float *distance);

    /* Moves the latches of the `live` objects, and returns whether any changed or was new.
     * `slack` receives how far the viewer can travel before one could. */
    bool (*latch)(const vista_thresholds *thresholds, const vista_objects *objects, vista_mask live,
                  vista_latches *latches, float *slack);
} vista_lod_kernels;

VISTA_DECLARE_KERNELS(vista_lod_kernels);

#endif
