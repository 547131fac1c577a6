/* The inner loops of culling. */
#ifndef VISTA_VIEW_KERNELS_H
#define VISTA_VIEW_KERNELS_H

#include "src/view/skyline.h"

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

typedef struct vista_occluders {
    vista_upright frame;
    float axes[3][3]; /* the frame's, narrowed */
    vista_skyline skyline;
    bool has_faces; /* many views have none, so the depths are cleared only for the first */
    float depth[VISTA_DEPTH_ROWS * VISTA_DEPTH_COLUMNS + VISTA_SIMD_PADDING]; /* from the bottom */
} vista_occluders;

/* A pixel lies wholly inside where a column + b row + c is not negative. */
typedef struct vista_edge {
    float a, b, c;
} vista_edge;

/* Upright cylinders about the centres of spheres. Each reaches `sideways` and `upward` times the
 * sphere's radius, and as much farther as the arrays say, unless they are NULL. */
typedef struct vista_cylinders {
    vista_spheres spheres;
    const float *eye; /* among the spheres */
    float sideways, upward;
    const float *wider, *taller;
    bool by_skyline_alone; /* which is far quicker, and loses little for what is far away */
} vista_cylinders;

/* What a face must do to be worth drawing as an occluder. It is a guess from two words. The bytes
 * of one are the middle's x, y and z, and the root of the area; those of the other are the normal,
 * plus 128. Lengths here are in the mesh's own metres. */
typedef struct vista_face_filter {
    float start[3], step[3]; /* from the eye to a middle of 0, and to each 1 more */
    float ahead[3];
    float least_angle; /* solid, in the units of those bytes */
    float least_ahead; /* the cosine of the widest angle from straight ahead */
    float near_square; /* a middle that is nearer says too little, so its face always passes */
    float per_area;    /* how much each unit of area adds to that */
} vista_face_filter;

typedef struct vista_view_kernels {
    /* Which of up to 64 spheres reach inside the planes, and which of them lie wholly inside. */
    vista_mask (*cull)(const vista_planes *planes, const vista_spheres *spheres, unsigned count,
                       vista_mask *wholly_inside);
    /* Writes `first` plus each set bit, and may spoil VISTA_SIMD_PADDING more numbers. */
    void (*list)(vista_mask lanes, uint32_t first, uint32_t *out);

    /* Which of up to 64 faces pass from their front, and which would from either side. */
    vista_mask (*pick_faces)(const vista_face_filter *filter, const uint32_t *places,
                             const uint32_t *normals, unsigned count, vista_mask *either_side);
    /* Lowers to `depth` the pixels inside the edges, from one of the buffer's rows to another. */
    void (*fill)(vista_occluders *occluders, const vista_edge edges[4], const int rows[2],
                 float depth);
    /* Adds a field's ridges to the skyline. */
    void (*trace_field)(vista_occluders *occluders, const vista_seen_field *field);
    /* Gives each slab of the skyline what those before it hide. From `first_raised` on, the skyline
     * also climbs over the faces that stand on it. */
    void (*end_skyline)(vista_occluders *occluders, int first_raised);
    /* Which of `lanes`, which is not 0, are surely hidden. */
    vista_mask (*hide_cylinders)(const vista_occluders *occluders, const vista_cylinders *cylinders,
                                 vista_mask lanes);
    /* The box is given across, up and ahead, by its middle and its reach from there. */
    bool (*hides_box)(const vista_occluders *occluders, const float middle[3],
                      const float reach[3]);
} vista_view_kernels;

VISTA_DECLARE_KERNELS(vista_view_kernels);

#endif
