/* Rays against boxes, spheres and triangles. */
#ifndef VISTA_BASE_RAY_H
#define VISTA_BASE_RAY_H

#include "src/base/vector.h"

/* The points origin + t * direction, for t from `enter` to `leave`. */
typedef struct vista_segment {
    vista_vec3 origin, direction;
    double enter, leave;
} vista_segment;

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
    const vista_vec3 q = vista_cross(from, ab);
    const double u = vista_dot(from, p) / volume, v = vista_dot(s->direction, q) / volume;
    const double t = vista_dot(ac, q) / volume;
    return u >= -spare && v >= -spare && u + v <= 1 + spare && t >= s->enter && t <= s->leave ? t
                                                                                              : NAN;
}

#endif
