/* The inner loops of culling. */
#ifndef VISTA_VIEW_KERNELS_H
#define VISTA_VIEW_KERNELS_H

#include "src/base/bits.h"
#include "src/base/simd.h"

enum { VISTA_MAX_PLANES = 6 };

/* A point is inside where a x + b y + c z + d is not negative for each. */
typedef struct vista_planes {
    unsigned count;
    float abcd[VISTA_MAX_PLANES][4];
} vista_planes;

typedef struct vista_spheres {
    const float *x, *y, *z, *radius;
} vista_spheres;

static inline vista_spheres vista_spheres_from(vista_spheres all, size_t first)
{
    return (vista_spheres){all.x + first, all.y + first, all.z + first, all.radius + first};
}

enum { VISTA_RIDGE_STEPS = 32 };

/* Level steps along a line, in a depth buffer's axes. Step i runs from corner i to corner i + 1. */
typedef struct vista_outline {
    float across, across_step, depth, depth_step; /* of the corners */
    float min_depth; /* what is no farther than this projects to nonsense */
    float heights[VISTA_RIDGE_STEPS];
    /* Projected, and then 1 is added to columns and rows, so that truncating rounds them down. */
    float columns[VISTA_RIDGE_STEPS + VISTA_SIMD_PADDING]; /* of the corners */
    float rows[VISTA_RIDGE_STEPS],
        farthest[VISTA_RIDGE_STEPS]; /* of the steps, at their worse ends */
} vista_outline;

/* A slope's pixel is slope * scale + shift - margin, kept from -1 to `count`. */
typedef struct vista_pixel_axis {
    float scale, shift, margin, count;
} vista_pixel_axis;

typedef struct vista_view_kernels {
    /* Which of up to 64 spheres reach inside the planes, and which of them lie wholly inside. */
    vista_mask (*cull)(const vista_planes *planes, const vista_spheres *spheres, unsigned count,
                       vista_mask *wholly_inside);
    /* Writes `first` plus each set bit, and returns the end of what it wrote. */
    uint32_t *(*list)(vista_mask lanes, uint32_t first, uint32_t *out);

    /* For the depth buffer. Its rows are a multiple of 8 long. */
    void (*project)(vista_outline *outline, unsigned count, const vista_pixel_axis axes[2]);
    void (*clear_depth)(float *depth, unsigned count);
    void (*lower_depth)(float *depth, unsigned count, float value);
    /* Lowers each pixel to the least of those above it. */
    void (*drop_depth)(float *depth, unsigned columns, unsigned rows);
    /* Whether every pixel of a rectangle is less than `value`. */
    bool (*is_nearer)(const float *depth, unsigned columns, unsigned rows, int stride, float value);
} vista_view_kernels;

VISTA_DECLARE_KERNELS(vista_view_kernels);

#endif
