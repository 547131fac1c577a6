/* Sweeps, overlaps and many rays at once, and the colliders themselves for a physics engine. As in
 * query.h, nothing here loads anything, and several threads may call it between updates. */
#ifndef VISTALOD_COLLISION_H
#define VISTALOD_COLLISION_H

#include "query.h"

/* A capsule that moves in a straight line: all that is within `radius` of the segment from
 * `origin - half_axis` to `origin + half_axis`. With no `half_axis` it is a sphere. */
typedef struct vista_sweep {
    uint32_t size;
    double origin[3], direction[3]; /* of any length */
    double max_distance;            /* 0: no limit */
    double radius, half_axis[3];
    const vista_filter *filter; /* NULL: it meets everything */
} vista_sweep;
#define VISTA_SWEEP_INIT VISTA_INIT(vista_sweep)

/* The first thing in its way. The hit's `distance` is how far it can move, and its `position` where
 * they touch. What it starts in touch with, or inside, stops it only if it moves further in: then
 * the distance is 0, and `depth` along `normal` frees it. */
VISTA_API bool vista_sweep_cast(const vista_scene *scene, const vista_sweep *sweep, vista_hit *hit);

/* All that it overlaps where it stands, whatever its direction: one hit for each instance, building
 * and group, and one for the ground, at their deepest points and the deepest first. Returns how
 * many it wrote. If there are none, the first hit still says whether that is `exact`. */
VISTA_API size_t vista_overlap(const vista_scene *scene, const vista_sweep *shape, vista_hit *hits,
                               size_t capacity);

/* These fill in a hit for each, and return how many met something. Here and in vista_overlap only
 * the first of `hits` needs its size. */
VISTA_API size_t vista_rays_cast(const vista_scene *scene, const vista_ray *rays, size_t count,
                                 vista_hit *hits);
VISTA_API size_t vista_sweeps_cast(const vista_scene *scene, const vista_sweep *sweeps,
                                   size_t count, vista_hit *hits);

/* Arrays to fill, each with one field of vista_hit for every query; leave NULL those that you do
 * not want. A query that meets nothing has NaN as its position, height and distance. */
typedef struct vista_hit_arrays {
    uint32_t size;
    uint8_t *kinds;    /* vista_hit_kind */
    double *positions; /* x, y, z for each */
    double *heights;   /* the y alone */
    float *normals;    /* x, y, z for each */
    double *distances;
    uint64_t *ids;
    float *errors;
    bool *exact;
    uint32_t *materials, *models;
    vista_group *groups;
    float *depths;
} vista_hit_arrays;
#define VISTA_HIT_ARRAYS_INIT VISTA_INIT(vista_hit_arrays)

/* Rays or sweeps that are alike but for these arrays. */
typedef struct vista_cast_arrays {
    uint32_t size;
    uint32_t count;
    const double *origins, *directions; /* x, y, z for each; NULL: the shared one's */
    const double *max_distances;        /* likewise */
} vista_cast_arrays;
#define VISTA_CAST_ARRAYS_INIT VISTA_INIT(vista_cast_arrays)

/* Many queries from plain arrays, as scripts have them. `points` has x and z for each. These stop
 * at the first query that is refused, and the error gives its index and why. */
VISTA_API vista_status vista_ground_at_many(const vista_scene *scene, const double *points,
                                            size_t count, const vista_hit_arrays *hits,
                                            vista_error *error);
VISTA_API vista_status vista_ground_under_many(const vista_scene *scene, const double *positions,
                                               size_t count, const vista_hit_arrays *hits,
                                               vista_error *error);
VISTA_API vista_status vista_ray_cast_many(const vista_scene *scene, const vista_ray *shared,
                                           const vista_cast_arrays *arrays,
                                           const vista_hit_arrays *hits, vista_error *error);
VISTA_API vista_status vista_sweep_cast_many(const vista_scene *scene, const vista_sweep *shared,
                                             const vista_cast_arrays *arrays,
                                             const vista_hit_arrays *hits, vista_error *error);

/* These numbers are part of the file format. */
typedef enum vista_collider_shape {
    VISTA_COLLIDER_MESH,
    VISTA_COLLIDER_HULL, /* a convex mesh */
    VISTA_COLLIDER_CAPSULE,
    VISTA_COLLIDER_BOX,
    VISTA_COLLIDER_NONE
} vista_collider_shape;

/* What is solid of a model, in the model's own space. */
typedef struct vista_collider {
    uint32_t size;
    vista_collider_shape shape;
    float error; /* how far it may lie from the model's surface, in metres */
    /* The ends of a capsule's segment, or the lowest and highest corners of a box. */
    float low[3], high[3];
    float radius;      /* of a capsule. It grows by the larger of an instance's scales in x and z */
    uint32_t material; /* of a capsule */

    /* Of a mesh, a hull or a box: triangles, counter-clockwise from outside. */
    uint32_t vertex_count, index_count, part_count;
    const float *vertices; /* x, y, z */
    const uint32_t *indices;
    const vista_part *parts; /* their materials */
} vista_collider;
#define VISTA_COLLIDER_INIT VISTA_INIT(vista_collider)

/* False if it is not in memory, the world has no such model, or `collider` has no size. It is in
 * memory for each instance that a lease lists, and its arrays then last until the end of the frame
 * in which the last of them leaves, or the world changes. */
VISTA_API bool vista_collider_read(const vista_scene *scene, uint32_t model,
                                   vista_collider *collider);

#endif
