/* The inner loops of rays, sweeps and leases. They only choose what is worth an exact test, and err
 * on the side of more. */
#ifndef VISTA_COLLIDE_KERNELS_H
#define VISTA_COLLIDE_KERNELS_H

#include <vistalod/content.h>

#include "src/base/bits.h"
#include "src/base/ray.h"
#include "src/base/simd.h"
#include "src/collide/bvh.h"

/* A box on its way through a hierarchy. Distances count from `start`, where it comes to the
 * hierarchy's bounds, so that floats hold them well. */
typedef struct vista_bvh_walk {
    const vista_bvh_node *nodes;
    double start;
    float length;                     /* to where it leaves those bounds */
    float front[3], back[3], rate[3]; /* its two faces on each axis, and distance per unit */
    uint32_t falls[3];                /* 1 on an axis along which it moves down */
    bool is_new;                      /* it comes to the bounds, and has yet to open the root */
    /* The children of a node of items that it has yet to return, and where it comes to them. */
    const vista_bvh_node *bottom;
    unsigned items;
    float enters[VISTA_BVH_WIDTH];
    uint32_t count;
    struct {
        uint32_t child;
        float enter;
    } stack[VISTA_BVH_MAX_DEPTH * VISTA_BVH_WIDTH];
} vista_bvh_walk;

/* A segment against eight spheres that bound upright things. One counts if the segment comes within
 * `margin` plus `reach` radii of its centre, and plus `sideways` radii of the upright through it.
 */
typedef struct vista_sphere_test {
    float origin[3], direction[3], length;
    float level; /* the length of the direction, seen from above */
    float margin, reach, sideways;
} vista_sphere_test;

/* A probe seen along its ray, where it is a rectangle about the origin. Each row, times a
 * position's x, y, z and 1, gives one coordinate there. */
typedef struct vista_end_view {
    float rows[2][4], half_sides[2];
} vista_end_view;

/* A circle about the line through `center` along `up`, against spheres seen along that line. */
typedef struct vista_edge_test {
    float center[3], up[3], radius, width;
} vista_edge_test;

/* A sphere is `near` if its nearest point is within `width` of the circle. `inside` is for others.
 */
typedef struct vista_edge_sides {
    vista_mask inside, near;
} vista_edge_sides;

typedef struct vista_collide_kernels {
    /* The next item whose box it comes to before the distance `leave`; or VISTA_NONE. */
    uint32_t (*next_item)(vista_bvh_walk *walk, double leave);
    /* A bit for each that counts. */
    unsigned (*near_spheres)(const vista_sphere_test *test, const float *x, const float *y,
                             const float *z, const float *radii);
    /* A bit for each triangle that overlaps the rectangle, of up to eight from the index `first`.
     */
    unsigned (*near_triangles)(const vista_end_view *view, const vista_mesh *mesh, uint32_t first,
                               uint32_t count);
    /* Of up to 64 spheres. */
    vista_edge_sides (*edge_sides)(const vista_edge_test *test, const float *x, const float *y,
                                   const float *z, const float *radii, unsigned count);
} vista_collide_kernels;

VISTA_DECLARE_KERNELS(vista_collide_kernels);

/* For both, a box reaches `margin` to either side of the ray, and all is in 16-bit units. */
void vista_bvh_walk_begin(vista_bvh_walk *walk, const vista_bvh_node *nodes,
                          const vista_segment *ray, vista_vec3 margin);

vista_end_view vista_end_view_of(const vista_segment *ray, vista_vec3 margin);

#endif
