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

enum { VISTA_DEPTH_COLUMNS = 256, VISTA_DEPTH_ROWS = 160 };

#define VISTA_MIN_DEPTH 0.05f
/* Against rounding, here and in the host's rasterizer: in pixels, and as a share of a depth. */
#define VISTA_EDGE_MARGIN 0.02f
#define VISTA_DEPTH_MARGIN 0.999f

typedef struct vista_depth_buffer {
    float forward[2]; /* level: x and z */
    /* A point's column is across / depth * scale[0] + shift[0], and its row the same with height.
     */
    float scale[2], shift[2];
    bool
        is_empty; /* it is cleared only when the first occluder comes, as in many views none does */
    float depth[VISTA_DEPTH_ROWS * VISTA_DEPTH_COLUMNS + VISTA_SIMD_PADDING]; /* from the bottom */
    /* The greatest of a pixel, the next to its right, and all that lie below those two. */
    float deepest[VISTA_DEPTH_ROWS * VISTA_DEPTH_COLUMNS + VISTA_SIMD_PADDING];
} vista_depth_buffer;

/* A pixel lies wholly inside where a column + b row + c is not negative. */
typedef struct vista_edge {
    float a, b, c;
} vista_edge;

/* Upright cylinders about the centres of spheres. */
typedef struct vista_cylinders {
    vista_spheres spheres; /* a radius is that of the sphere, times `sideways` */
    const float *heights;  /* half a height is one of these, times `upward` */
    const float *eye;      /* among the spheres */
    float sideways, upward;
} vista_cylinders;

typedef struct vista_view_kernels {
    /* Which of up to 64 spheres reach inside the planes, and which of them lie wholly inside. */
    vista_mask (*cull)(const vista_planes *planes, const vista_spheres *spheres, unsigned count,
                       vista_mask *wholly_inside);
    /* Writes `first` plus each set bit, and returns the end of what it wrote. */
    uint32_t *(*list)(vista_mask lanes, uint32_t first, uint32_t *out);

    /* For the depth buffer. Its rows are a multiple of 8 long. */
    void (*project)(vista_outline *outline, unsigned count, const vista_pixel_axis axes[2]);
    void (*clear)(vista_depth_buffer *buffer);
    /* Lowers to `depth` the pixels inside the edges, from one of the buffer's rows to another. */
    void (*fill)(vista_depth_buffer *buffer, const vista_edge edges[4], const int rows[2],
                 float depth);
    /* Lowers each pixel to the least of those above it. */
    void (*drop_depth)(float *depth, unsigned columns, unsigned rows);
    void (*find_deepest)(vista_depth_buffer *buffer);
    /* Which of `lanes` are surely hidden. */
    vista_mask (*hide_cylinders)(const vista_depth_buffer *buffer, const vista_cylinders *cylinders,
                                 vista_mask lanes);
    /* The box is given across, up and ahead, by its middle and its reach from there. */
    bool (*hides_box)(const vista_depth_buffer *buffer, const float middle[3],
                      const float reach[3]);
} vista_view_kernels;

VISTA_DECLARE_KERNELS(vista_view_kernels);

#endif
