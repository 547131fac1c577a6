/* Rays against boxes, spheres and triangles. */
#ifndef VISTA_BASE_RAY_H
#define VISTA_BASE_RAY_H

#include "src/base/vector.h"

/* The points origin + t * direction, for t from `enter` to `leave`. */
typedef struct vista_segment {
    vista_vec3 origin, direction;
    double enter, leave;
} vista_segment;

/* The distance that a ray goes for each unit along an axis. It is finite, so that no product with
 * it is NaN. */
static inline double vista_rate_of(double direction)
{
    return fabs(direction) > 1e-30 ? 1 / direction : 1e30;
}

/* Cuts the segment to where one coordinate is between `low` and `high`. False if nothing is left.
 */
static inline bool vista_clip_axis(vista_segment *s, double origin, double direction, double low,
                                   double high)
{
    if (direction == 0)
        return origin >= low && origin <= high && s->enter <= s->leave;
    const double first = (low - origin) / direction, second = (high - origin) / direction;
    s->enter = VISTA_MAX(s->enter, VISTA_MIN(first, second));
    s->leave = VISTA_MIN(s->leave, VISTA_MAX(first, second));
    return s->enter <= s->leave;
}

/* To what lies in, above or below the box. */
static inline bool vista_clip_column(vista_segment *s, const vista_box *box)
{
    return vista_clip_axis(s, s->origin.x, s->direction.x, box->min[0], box->max[0]) &&
           vista_clip_axis(s, s->origin.z, s->direction.z, box->min[2], box->max[2]);
}

static inline bool vista_clip_box(vista_segment *s, const vista_box *box)
{
    return vista_clip_column(s, box) &&
           vista_clip_axis(s, s->origin.y, s->direction.y, box->min[1], box->max[1]);
}

/* A box that moves along a ray, made ready to meet many boxes. */
typedef struct vista_slabs {
    double high[3], low[3], rate[3]; /* its faces at the start, and vista_rate_of each axis */
    double length;
} vista_slabs;

/* Where it first comes within `margin` of a box; or INFINITY. */
static inline double vista_slabs_entry(const vista_slabs *s, const vista_box *box, double margin)
{
    double enter = 0, leave = s->length;
    for (int axis = 0; axis < 3; axis++) {
        const double a = (box->min[axis] - margin - s->high[axis]) * s->rate[axis],
                     b = (box->max[axis] + margin - s->low[axis]) * s->rate[axis];
        const double near = VISTA_MIN(a, b), far = VISTA_MAX(a, b);
        enter = VISTA_MAX(enter, near);
        leave = VISTA_MIN(leave, far);
    }
    return enter <= leave ? enter : INFINITY;
}

/* The direction must be of unit length. */
static inline bool vista_segment_touches(const vista_segment *s, vista_vec3 center, double radius)
{
    const vista_vec3 to = vista_sub(center, s->origin);
    const double along = vista_dot(to, s->direction);
    const vista_vec3 off =
        vista_sub(to, vista_times(s->direction, VISTA_CLAMP(along, s->enter, s->leave)));
    return vista_dot(off, off) <= radius * radius;
}

/* Where the segment meets either side of the triangle, or NaN. Edges count, with a little to spare,
 * so that nothing slips between neighbours. */
static inline double vista_meet_triangle(const vista_segment *s, const vista_vec3 corners[3])
{
    const double spare = 1e-6;
    const vista_vec3 ab = vista_sub(corners[1], corners[0]), ac = vista_sub(corners[2], corners[0]);
    const vista_vec3 from = vista_sub(s->origin, corners[0]), p = vista_cross(s->direction, ac);
    const double volume = vista_dot(ab, p);
    if (volume == 0)
        return NAN;
    const double inverse = 1 / volume, u = vista_dot(from, p) * inverse;
    const vista_vec3 q = vista_cross(from, ab);
    const double v = vista_dot(s->direction, q) * inverse, t = vista_dot(ac, q) * inverse;
    const double inside = VISTA_MIN(VISTA_MIN(u, v), 1 - u - v);
    return inside >= -spare && t >= s->enter && t <= s->leave ? t : NAN;
}

#endif
