/* Leases hold part of the world in memory with no camera: for physics, loading screens, teleports
 * and servers. They load before anything else, and all of one is held or none of it. */
#ifndef VISTALOD_LEASE_H
#define VISTALOD_LEASE_H

#include "query.h"

enum { VISTA_MAX_LEASES = 1 << 16, VISTA_MAX_LEASE_LAYERS = 16 };

/* All zero is no lease. */
typedef struct vista_lease {
    uint32_t slot, generation;
} vista_lease;

typedef struct vista_lease_def {
    uint32_t size;
    double center[3];
    double radius;    /* seen from above: heights do not matter */
    double max_error; /* of its terrain, in metres; 0: the finest there is */
    double seconds;   /* from the next update; 0: until released */
    int32_t priority; /* when not all fit the byte cap, the higher are served first */
    /* The layers to hold. With none named: all, but data layers that have no range, and the
     * images that are draped on the terrain too. */
    const char *const *layers;
    uint32_t layer_count;
    /* As a view's: it holds only what has one of `only_tags`, if there are any, and none of
     * `without_tags`. The ground, buildings and data have their layer's name as their tag. */
    const char *const *only_tags, *const *without_tags;
    uint32_t only_tag_count, without_tag_count; /* each at most VISTA_MAX_VIEW_TAGS */
} vista_lease_def;
#define VISTA_LEASE_DEF_INIT VISTA_INIT(vista_lease_def)

VISTA_API vista_status vista_lease_take(vista_scene *scene, const vista_lease_def *def,
                                        vista_lease *lease, vista_error *error);
VISTA_API vista_status vista_lease_move(vista_scene *scene, vista_lease lease,
                                        const double center[3], vista_error *error);
/* Ends it now. Nothing is reported as leaving. */
VISTA_API vista_status vista_lease_release(vista_scene *scene, vista_lease lease,
                                           vista_error *error);

typedef enum vista_lease_phase {
    VISTA_LEASE_LOADING,
    VISTA_LEASE_READY,
    VISTA_LEASE_FAILED,  /* a blob keeps failing to load; once that arrives it is ready */
    VISTA_LEASE_REFUSED, /* it does not fit, and is tried again when it moves or there is room */
    VISTA_LEASE_EXPIRED  /* for one update, after which the id is stale */
} vista_lease_phase;

/* A lease after the last update. Handle what left before what entered. */
typedef struct vista_lease_state {
    vista_lease_phase phase;
    float progress;     /* from 0 to 1, and 1 only when it is ready or has expired */
    const char *reason; /* why it failed or was refused, else "" */

    /* Its terrain at the chosen detail, its buildings and its data, whatever is drawn. For
     * collision take each mesh's first `surface_index_count` indices, which leaves out skirts.
     * When a building is hidden or shown again its node leaves, and one of the same `index` enters
     * whose mesh lacks what is hidden. */
    uint32_t node_count, entered_node_count, left_node_count;
    const vista_node *const *nodes, *const *entered_nodes, *const *left_nodes;

    /* An instance enters once its collider (collision.h) is in memory too. */
    uint32_t entered_count, left_count;
    const vista_instance *const *entered;
    const uint64_t *left; /* ids */
} vista_lease_state;

/* NULL if the id is stale. */
VISTA_API const vista_lease_state *vista_lease_read(const vista_scene *scene, vista_lease lease);

#endif
