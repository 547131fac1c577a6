/* Asking about the world as it is in memory, and hiding instances. Nothing here loads anything:
 * take a lease (lease.h) where you need exact answers. */
#ifndef VISTALOD_QUERY_H
#define VISTALOD_QUERY_H

#include "scene.h"

typedef enum vista_hit_kind {
    VISTA_HIT_NOTHING,
    VISTA_HIT_GROUND,
    VISTA_HIT_INSTANCE,
    VISTA_HIT_MESH, /* a building or a scan */
    VISTA_HIT_GROUP /* one that has a model of the world */
} vista_hit_kind;

typedef struct vista_hit {
    uint32_t size;
    vista_hit_kind kind;
    double position[3];
    float normal[3];
    double distance; /* along a ray */
    uint64_t id;     /* of the instance or building, else 0 */
    /* How far the surface that was hit may lie from the source data, in metres. */
    float error;
    /* No further load could change this answer, be it a hit or a miss. */
    bool exact;
    /* NULL, or why the query was refused, such as a ray that is not finite. It lasts for ever. */
    const char *refusal;

    uint32_t material, model; /* indices into the world's, or VISTA_NONE */
    vista_group group;        /* all zero unless it is one */
    float depth;              /* how far a sweep starts inside, along the normal */
} vista_hit;
#define VISTA_HIT_INIT VISTA_INIT(vista_hit)

/* The ground below or above a position, or on a planar world at x, z, from the finest terrain in
 * memory. These and vista_ray_cast return whether there was a hit. `hit` may be NULL; if it has no
 * size they return false. */
VISTA_API bool vista_ground_under(const vista_scene *scene, const double position[3],
                                  vista_hit *hit);
VISTA_API bool vista_ground_at(const vista_scene *scene, double x, double z, vista_hit *hit);

/* What a ray, a sweep or an overlap meets. Tags are as for a view (scene.h). */
typedef struct vista_filter {
    uint32_t size;
    uint32_t only_tag_count, without_tag_count; /* each at most VISTA_MAX_VIEW_TAGS */
    const char *const *only_tags, *const *without_tags;
    uint64_t skip_id;       /* an instance or building to pass through, or 0 */
    vista_group skip_group; /* and a group, such as the one that is asking */
} vista_filter;
#define VISTA_FILTER_INIT VISTA_INIT(vista_filter)

typedef struct vista_ray {
    uint32_t size;
    double origin[3], direction[3]; /* of any length */
    double max_distance;            /* 0: no limit */
    bool ground_only;
    const vista_filter *filter; /* NULL: it meets everything */
    /* For picking: in place of colliders, it meets each model's finest level that is in memory and
     * whose data you have not released. */
    bool drawn;
} vista_ray;
#define VISTA_RAY_INIT VISTA_INIT(vista_ray)

/* The first of the ground, the buildings, and the colliders of instances and groups, from either
 * side. collision.h has sweeps. */
VISTA_API bool vista_ray_cast(const vista_scene *scene, const vista_ray *ray, vista_hit *hit);

typedef struct vista_instance {
    uint32_t size;
    uint32_t model, set; /* indices into the world's */
    uint64_t id;
    double position[3];
    float rotation[4], scale[3];
    uint32_t slot; /* in the draw lists, for as long as it stays in memory */
} vista_instance;
#define VISTA_INSTANCE_INIT VISTA_INIT(vista_instance)

/* Calls `visit`, if it is not NULL, for each instance whose bounding sphere reaches within `radius`
 * of `center`, and returns how many there were. */
typedef void vista_instance_visitor(void *user, const vista_instance *instance);
VISTA_API size_t vista_instances_within(const vista_scene *scene, const double center[3],
                                        double radius, vista_instance_visitor *visit, void *user);

/* Finds an instance that is in memory, even a hidden one. False too if `instance` has no size. */
VISTA_API bool vista_instance_find(const vista_scene *scene, uint64_t id, vista_instance *instance);

/* As vista_group_explain, for a baked instance that is in memory. */
VISTA_API const vista_explanation *vista_instance_explain(vista_scene *scene, uint64_t id,
                                                          vista_error *error);

enum { VISTA_MAX_HIDDEN = 1 << 28 };

/* From the next update, hidden instances and buildings are left out of draw lists, proxies, queries
 * and leases. They need not be in memory, and stay hidden through paging and reloads. */
VISTA_API vista_status vista_scene_hide_ids(vista_scene *scene, const uint64_t *ids, size_t count,
                                            bool hidden, vista_error *error);
VISTA_API vista_status vista_scene_hide_set(vista_scene *scene, const char *set, bool hidden,
                                            vista_error *error);

/* For a saved game: returns how many ids are hidden, and writes them, rising, if they all fit. */
VISTA_API size_t vista_scene_hidden_ids(const vista_scene *scene, uint64_t *ids, size_t capacity);
VISTA_API bool vista_scene_hides_set(const vista_scene *scene, const char *set);

#endif
