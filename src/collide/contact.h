/* Where a ray or a moving capsule first touches a triangle or a capsule. */
#ifndef VISTA_COLLIDE_CONTACT_H
#define VISTA_COLLIDE_CONTACT_H

#include "src/base/lean.h"
#include "src/base/ray.h"

/* Boxes are grown by this, so that rounding opens no gap between them. */
#define VISTA_RAY_PADDING 0.002

/* A capsule whose middle moves along a ray; with no radius, the ray alone. The direction is of unit
 * length, or zero to ask what the capsule overlaps. */
typedef struct vista_probe {
    vista_segment ray;
    double radius;
    vista_vec3 half_axis;
} vista_probe;

typedef struct vista_contact {
    double distance, depth;
    vista_vec3 normal; /* towards a capsule; for a ray, of any length and on either side */
    vista_vec3 point;  /* for a capsule: on what it touches */
    uint32_t index;    /* in a mesh: the triangle's first */
} vista_contact;

static inline bool vista_is_swept(const vista_probe *probe)
{
    return VISTA_IS_FULL && probe->radius > 0;
}

/* How far it reaches from its ray along each axis, with the padding. */
static inline vista_vec3 vista_probe_extent(const vista_probe *probe)
{
    const double all = VISTA_RAY_PADDING + (VISTA_IS_FULL ? probe->radius : 0);
    const vista_vec3 half = VISTA_IS_FULL ? probe->half_axis : (vista_vec3){0};
    return (vista_vec3){all + fabs(half.x), all + fabs(half.y), all + fabs(half.z)};
}

/* And in any direction. */
static inline double vista_probe_girth(const vista_probe *probe)
{
    return VISTA_RAY_PADDING +
           (vista_is_swept(probe) ? probe->radius + vista_length(probe->half_axis) : 0);
}

/* The probe must have a radius. */
bool vista_sweep_triangle(const vista_probe *probe, const vista_vec3 corners[3],
                          vista_contact *contact);

/* A ray that starts inside meets the wall on its way out. */
bool vista_probe_capsule(const vista_probe *probe, const vista_vec3 ends[2], double radius,
                         vista_contact *contact);

#endif
