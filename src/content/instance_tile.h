/* A tile's instances in memory: slots for the host, and spheres in clusters for the kernels. */
#ifndef VISTA_CONTENT_INSTANCE_TILE_H
#define VISTA_CONTENT_INSTANCE_TILE_H

#include <vistalod/query.h>

#include "src/collide/bvh.h"
#include "src/content/asset.h"
#include "src/lod/kernels.h"
#include "src/lod/sleep.h"

#include "src/view/display.h"
#include "src/view/lister.h"

/* Consecutive instances of one model, set and winding. */
typedef struct vista_run {
    uint64_t id_seed;
    const uint64_t *ids; /* or NULL, if they follow from the seed */
    uint32_t model, set;
    uint32_t first, first_cluster, end_cluster;
    float max_radius;
    bool mirrored;
    bool leans; /* some of its instances are not upright */
} vista_run;

/* Up to 64 neighbours of one run. */
typedef struct vista_cluster {
    vista_mask hidden;
    uint32_t first, count, run;
    float min_radius, max_radius;
    float spread; /* of their centres, from the centre of the cluster's sphere */
} vista_cluster;

/* What edits have done to a cluster. */
typedef struct vista_cluster_edits {
    vista_mask removed, in_hole;
    vista_mask lifted; /* in the round of the tile's `lifted_at` */
} vista_cluster_edits;

/* ---- What one viewer has decided about a tile. Zeroed memory is a tile it has never seen. ---- */

typedef struct vista_instance_stamps {
    uint32_t decided_at; /* a decision of the viewer's */
    uint32_t shown_at;   /* a round of the cache */
    uint32_t viewer_revision, latch_revision, hidden_revision;
    uint32_t shown; /* instances */
    /* The build of a view's occlusion that `occluded` and `is_occluded` are of, and the sum of how
     * far its models reached then. */
    uint32_t occluded_in;
    float model_reach;
    bool is_occluded;
    bool budgeted;  /* some run has an instance budget, and so never sleeps */
    bool is_far;    /* it was last decided as a far tile */
    double wake_at; /* no cluster can change before the viewer's odometer reads this */
} vista_instance_stamps;

/* The little that is read of each run and cluster in every frame. Levels are bits. */
typedef struct vista_run_header {
    double wake_at;
    uint32_t model_revision;
    uint32_t shown; /* instances */
    uint16_t wanted_levels, used_levels;
    uint16_t oldest_fade;
    bool fading, dirty, coarse; /* any of its clusters */
} vista_run_header;

typedef struct vista_cluster_header {
    vista_sleep_state sleep;
    vista_mask present; /* as its display says */
    uint16_t wanted_levels, used_levels;
    uint16_t oldest_fade; /* if it is `fading`: when that began */
    uint8_t shown;        /* instances */
    uint8_t plan;         /* by the predictive budget */
    bool fading;
    bool dirty;               /* its display must be set again */
    bool coarse;              /* as its display says */
    bool some_cast, all_cast; /* shadows, of those that are present */
} vista_cluster_header;

static inline bool vista_display_is_due(const vista_cluster_header *header, uint16_t fade_clock)
{
    return header->dirty ||
           (header->fading && (uint16_t)(fade_clock - header->oldest_fade) >= VISTA_FADE_TICKS);
}

static inline bool vista_run_is_due(const vista_run_header *header, uint16_t fade_clock)
{
    return header->dirty ||
           (header->fading && (uint16_t)(fade_clock - header->oldest_fade) >= VISTA_FADE_TICKS);
}

typedef struct vista_cluster_state {
    vista_latches latches;
    vista_wanted wanted; /* before the budget, and whatever is hidden */
    vista_mask over_budget;
} vista_cluster_state;

typedef struct vista_instance_view {
    vista_instance_stamps *stamps;
    vista_run_header *runs;
    vista_cluster_header *clusters;
    vista_mask *occluded; /* in each cluster */
    vista_cluster_state *states;
    vista_display *displays;
} vista_instance_view;

/* ---- The tile ------------------------------------------------------------------------------- */

/* It heads one block. What every frame reads comes next: runs, then the first viewer's stamps and
 * headers, then the clusters. */
typedef struct vista_instance_tile {
    vista_limits needs;
    uint32_t count, run_count, cluster_count;
    uint32_t first_slot;
    uint32_t hidden_revision;
    int64_t lattice_origin[3];
    vista_vec3 origin; /* of the spheres */
    vista_run *runs;
    vista_cluster *clusters;
    vista_slot *slots;
    vista_spheres spheres, cluster_spheres;
    /* Of each cluster again, for kernels: its largest radius, and how far its centres lie from its
     * own, sideways or any way and up or down. */
    float *max_radii, *spreads, *half_heights;
    float max_radius;
    uint64_t *ids;
    uint64_t *id_filter; /* a Bloom filter, so that a search by id opens few tiles */
    vista_instance_view first_view;
    vista_placement placement; /* its world's; `lattice_origin` and `ids` include it */
    /* Of the spheres, in units that count from a corner of their bounds: see hierarchies.h. */
    vista_bvh_node *bvh;
    double bvh_corner[3], units_per_metre;
    vista_cluster_edits *edited; /* by cluster; a lean build has none */
    uint32_t lifted_at;
} vista_instance_tile;

size_t vista_instance_view_size(const vista_blob_ref *ref);
vista_instance_view vista_instance_view_in(const vista_instance_tile *tile, void *memory);

/* `memory` is the content of the viewer's entry, which for the first viewer is the tile's own. */
static inline vista_instance_view vista_instance_view_on(const vista_instance_tile *tile,
                                                         void *memory)
{
    return memory == tile ? tile->first_view : vista_instance_view_in(tile, memory);
}

size_t vista_instance_tile_size(const vista_blob_ref *ref);
vista_status vista_instance_tile_prepare(vista_job *job, vista_error *error);

uint64_t vista_instance_id(const vista_instance_tile *tile, uint32_t cluster, unsigned lane);
vista_instance vista_instance_read(const vista_instance_tile *tile, uint32_t cluster,
                                   unsigned lane);

vista_vec3 vista_instance_position(const vista_instance_tile *tile, uint32_t cluster,
                                   unsigned lane);

/* Raises each of a cluster's instances by so many steps of the lattice. */
void vista_cluster_lift(vista_instance_tile *tile, uint32_t cluster, const int64_t *steps);

/* The entry that holds a viewer's state of a tile of instances: for the first viewer the tile's
 * own. NULL when memory runs out. */
vista_entry *vista_instance_memory_entry(vista_cache *cache, vista_entry *tile, uint32_t viewer);

/* False only if the tile has no instance of that id. */
bool vista_instance_tile_may_hold(const vista_instance_tile *tile, uint64_t id);

static inline vista_vec3 vista_sphere_center(const vista_spheres *spheres, size_t index)
{
    return (vista_vec3){spheres->x[index], spheres->y[index], spheres->z[index]};
}

#endif
