/* The triangles of a tile while they are being split and dropped. Both triangles of an edge split
 * it at the same vertex, so no crack opens. */
#ifndef VISTA_REMESH_SURFACE_H
#define VISTA_REMESH_SURFACE_H

#include "src/base/index.h"
#include "src/remesh/remesh.h"

typedef struct vista_surface_vertex {
    uint16_t at[2]; /* x and z */
    float y;        /* of the base, in `unit[1]` */
    float lift;     /* by strokes, in the same */
    float side;     /* of what is being cut: negative within it */
    int8_t normal[4];
} vista_surface_vertex;

typedef struct vista_triangle {
    uint32_t corners[3];
    uint32_t part; /* of the base. Triangles stay in the order of their parts */
} vista_triangle;

typedef VISTA_ARRAY(vista_triangle) vista_triangles;

typedef struct vista_surface {
    const vista_allocator *allocator;
    const vista_mesh *base;
    double zero[3], unit[3]; /* the world's metres are zero + unit * value */
    uint16_t min[2], max[2]; /* of x and z */
    int finer[2];            /* so many times, the base's steps in those are halved */
    VISTA_ARRAY(vista_surface_vertex) vertices;
    vista_triangles triangles, spare;
    vista_index splits; /* from an edge to the vertex on it */
    bool out_of_memory;
} vista_surface;

/* Begins, or begins again, with the base's surface. */
void vista_surface_reset(vista_surface *s, vista_vec3 origin);
void vista_surface_free(vista_surface *s);

/* For an axis of `at`. */
static inline double vista_surface_metres(const vista_surface *s, size_t axis, double value)
{
    return s->zero[2 * axis] + s->unit[2 * axis] * value;
}

static inline double vista_surface_steps(const vista_surface *s, size_t axis, double metres)
{
    return (metres - s->zero[2 * axis]) / s->unit[2 * axis];
}

/* The vertex that splits an edge. If it is new, it lies that share of the way from `a` to `b`. */
uint32_t vista_surface_split(vista_surface *s, uint32_t a, uint32_t b, double share);

/* A pass takes the triangles, and keeps each or its parts. */
vista_triangles vista_surface_begin_pass(vista_surface *s);

static inline void vista_surface_keep(vista_surface *s, vista_triangle triangle)
{
    s->out_of_memory |= !VISTA_PUSH(s->allocator, s->triangles, triangle);
}

/* The half of a triangle that has the start or the end of its edge `edge`, which `middle` splits.
 */
static inline vista_triangle vista_triangle_half(vista_triangle t, int edge, uint32_t middle,
                                                 bool has_end)
{
    t.corners[has_end ? edge : (edge + 1) % 3] = middle;
    return t;
}

/* Splits every edge whose ends' sides differ in sign, where the side is 0. */
void vista_surface_slice(vista_surface *s);

/* A rectangle in the units of `at`, its border included. */
typedef struct vista_step_area {
    int32_t min[2], max[2];
} vista_step_area;

/* Rounded inward, so that what is left of the tile overlaps what takes its place. */
vista_step_area vista_surface_area(const vista_surface *s, const vista_area *area);
void vista_surface_cut(vista_surface *s, const vista_step_area *area);

/* write.c: hangs the skirts and walls, and makes the blob. False when memory runs out. */
bool vista_surface_write(const vista_surface *s, const vista_remesh_order *order, void **blob,
                         vista_blob_ref *ref);

#endif
