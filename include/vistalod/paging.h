/* What the pager holds, and why. docs/paging.md gives its rules. */
#ifndef VISTALOD_PAGING_H
#define VISTALOD_PAGING_H

#include "scene.h"

/* With `confirm_uploads`, call this for every loaded node once it can be drawn. Until then what
 * stood in for it stays, and it is not unloaded. */
VISTA_API void vista_node_confirm(vista_scene *scene, vista_node *node);

/* Frees the scene's copy of a node's vertices, indices or pixels; those pointers become NULL.
 * Buildings and scans keep their positions and indices, for rays and leases. The node's bytes still
 * count, for the copy that you hold. False, and nothing is freed, for terrain, instances and data.
 */
VISTA_API bool vista_node_release_data(vista_scene *scene, vista_node *node);

/* Walks the nodes in memory: pass NULL for the first. NULL after the last. */
VISTA_API vista_node *vista_node_next(const vista_scene *scene, const vista_node *previous);

VISTA_API const char *vista_cause_text(vista_cause cause);

/* Tries the failed blobs again at once, as if they had never failed. */
VISTA_API void vista_paging_reset_failures(vista_scene *scene);

typedef struct vista_paging_stats {
    uint32_t size;

    /* As of the last update. */
    uint64_t bytes;        /* resident, in flight and awaiting release: what the cap bounds */
    uint64_t wanted_bytes; /* what full detail would take, prefetch aside */
    uint64_t instances;    /* in memory */
    uint32_t nodes, in_flight;
    uint32_t queued;        /* wanted, and not yet requested */
    uint32_t given_up;      /* wanted, and reported as failed; they are still being tried */
    uint32_t tiles_visited; /* by the selection */
    bool budget_limited;    /* there is less detail because of paging.maxBytes */
    bool out_of_memory;     /* or because an allocation failed */

    /* Since the scene was made. `loads` and `evictions` count nodes. */
    uint64_t loads, evictions, failed_loads, cancelled_loads;
    double hit_rate; /* the share of newly wanted blobs that were in memory already */
    double mean_latency, max_latency; /* from request to arrival, on the updates' clock */

    uint32_t retrying; /* as of the last update: wanted blobs whose latest try failed */
} vista_paging_stats;
#define VISTA_PAGING_STATS_INIT VISTA_INIT(vista_paging_stats)

VISTA_API void vista_paging_read_stats(const vista_scene *scene, vista_paging_stats *stats);

/* The share of `bytes` that belongs to one of the world's layers, to "models" or to "textures".
 * The shares add up, so that of "trees" leaves out "trees.2" and the other bands. */
VISTA_API uint64_t vista_paging_layer_bytes(const vista_scene *scene, const char *layer);

#endif
