/* Vectors, quaternions and boxes. */
#ifndef VISTA_BASE_VECTOR_H
#define VISTA_BASE_VECTOR_H

#include <math.h>
#include <string.h>
#include <vistalod/base.h>

#define VISTA_PI 3.14159265358979323846
#define VISTA_RADIANS (VISTA_PI / 180)
#define VISTA_MAX_LENGTH 1e15
#define VISTA_NOT_A_POINT "is not finite, or is beyond 1e15 m"

#define VISTA_MIN(a, b) ((a) < (b) ? (a) : (b))
#define VISTA_MAX(a, b) ((a) > (b) ? (a) : (b))
#define VISTA_CLAMP(value, low, high) VISTA_MIN(VISTA_MAX(value, low), high)

typedef struct vista_vec3 {
    double x, y, z;
} vista_vec3;

static inline vista_vec3 vista_vec3_load(const double v[3])
{
    return (vista_vec3){v[0], v[1], v[2]};
}

static inline vista_vec3 vista_vec3_widen(const float v[3])
{
    return (vista_vec3){v[0], v[1], v[2]};
}

static inline void vista_vec3_store(double out[3], vista_vec3 v)
{
    out[0] = v.x, out[1] = v.y, out[2] = v.z;
}

static inline void vista_vec3_narrow(float out[3], vista_vec3 v)
{
    out[0] = (float)v.x, out[1] = (float)v.y, out[2] = (float)v.z;
}

/* Finite, and small enough that its square is a finite float. */
static inline bool vista_is_length(double value)
{
    return fabs(value) <= VISTA_MAX_LENGTH;
}

/* The same for many, on their bits and with no branch, which compilers turn into SIMD. */
static inline bool vista_are_lengths(const double *values, size_t count)
{
    uint64_t limit, bits, borrows = 0;
    memcpy(&limit, &(double){VISTA_MAX_LENGTH}, sizeof limit);
    for (size_t i = 0; i < count; i++) {
        memcpy(&bits, &values[i], sizeof bits);
        borrows |= limit - (bits & INT64_MAX);
    }
    return borrows <= INT64_MAX;
}

static inline bool vista_is_point(const double v[3])
{
    return vista_is_length(v[0]) && vista_is_length(v[1]) && vista_is_length(v[2]);
}

static inline vista_vec3 vista_add(vista_vec3 a, vista_vec3 b)
{
    return (vista_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vista_vec3 vista_sub(vista_vec3 a, vista_vec3 b)
{
    return (vista_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vista_vec3 vista_mul(vista_vec3 a, vista_vec3 b)
{
    return (vista_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline vista_vec3 vista_times(vista_vec3 v, double factor)
{
    return (vista_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline double vista_dot(vista_vec3 a, vista_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vista_vec3 vista_cross(vista_vec3 a, vista_vec3 b)
{
    return (vista_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vista_length(vista_vec3 v)
{
    return sqrt(vista_dot(v, v));
}

/* The zero vector stays as it is. */
static inline vista_vec3 vista_normalize(vista_vec3 v)
{
    double length = vista_length(v);
    return length > 0 ? vista_times(v, 1 / length) : v;
}

/* Turns `v` by the unit quaternion x, y, z, w. */
static inline vista_vec3 vista_rotate(const double q[4], vista_vec3 v)
{
    vista_vec3 axis = vista_vec3_load(q), twice = vista_times(vista_cross(axis, v), 2);
    return vista_add(vista_add(v, vista_times(twice, q[3])), vista_cross(axis, twice));
}

static inline vista_vec3 vista_unrotate(const double q[4], vista_vec3 v)
{
    return vista_rotate((const double[]){q[0], q[1], q[2], -q[3]}, v);
}

/* Turns by `first`, then by `second`. `out` may be either. */
static inline void vista_chain_rotations(const double first[4], const double second[4],
                                         double out[4])
{
    const vista_vec3 a = vista_vec3_load(second), b = vista_vec3_load(first);
    const double w = second[3] * first[3] - vista_dot(a, b);
    vista_vec3_store(out, vista_add(vista_add(vista_times(b, second[3]), vista_times(a, first[3])),
                                    vista_cross(a, b)));
    out[3] = w;
}

/* Whether a step of more than `least` is a teleport, and not fast motion that goes on about as it
 * was `expected` to. */
static inline bool vista_is_jump(vista_vec3 step, vista_vec3 expected, double least)
{
    return vista_length(step) > least &&
           vista_length(vista_sub(step, expected)) > VISTA_MAX(least, vista_length(expected));
}

static inline vista_box vista_box_empty(void)
{
    return (vista_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline void vista_box_join(vista_box *box, const vista_box *other)
{
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = VISTA_MIN(box->min[axis], other->min[axis]);
        box->max[axis] = VISTA_MAX(box->max[axis], other->max[axis]);
    }
}

static inline void vista_box_include(vista_box *box, vista_vec3 p, double radius)
{
    vista_box_join(box, &(vista_box){{p.x - radius, p.y - radius, p.z - radius},
                                     {p.x + radius, p.y + radius, p.z + radius}});
}

static inline vista_box vista_box_moved(vista_box box, vista_vec3 offset)
{
    vista_vec3_store(box.min, vista_add(vista_vec3_load(box.min), offset));
    vista_vec3_store(box.max, vista_add(vista_vec3_load(box.max), offset));
    return box;
}

static inline vista_box vista_box_grown(vista_box box, double margin)
{
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] -= margin;
        box.max[axis] += margin;
    }
    return box;
}

/* From `point` to the nearest point of the box, axis by axis; zero inside. */
static inline vista_vec3 vista_box_gap(const vista_box *box, vista_vec3 point)
{
    return (vista_vec3){VISTA_CLAMP(point.x, box->min[0], box->max[0]) - point.x,
                        VISTA_CLAMP(point.y, box->min[1], box->max[1]) - point.y,
                        VISTA_CLAMP(point.z, box->min[2], box->max[2]) - point.z};
}

/* The same seen from above. */
static inline double vista_box_ground_distance(const vista_box *box, vista_vec3 point)
{
    vista_vec3 gap = vista_box_gap(box, point);
    return sqrt(gap.x * gap.x + gap.z * gap.z);
}

static inline double vista_box_farthest(const vista_box *box, vista_vec3 point)
{
    return vista_length((vista_vec3){VISTA_MAX(point.x - box->min[0], box->max[0] - point.x),
                                     VISTA_MAX(point.y - box->min[1], box->max[1] - point.y),
                                     VISTA_MAX(point.z - box->min[2], box->max[2] - point.z)});
}

static inline double vista_box_distance(const vista_box *box, vista_vec3 point)
{
    return vista_length(vista_box_gap(box, point));
}

#endif
