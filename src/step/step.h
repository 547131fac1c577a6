/* What the stages of an update share: the parts that lie below all of them, and the time. A stage
 * gets this, its own state, and whatever else it reads as further arguments. */
#ifndef VISTA_STEP_STEP_H
#define VISTA_STEP_STEP_H

#include "src/camera/cameras.h"
#include "src/collide/kernels.h"
#include "src/world/tree.h"
#include "src/world/worlds.h"

typedef struct vista_step {
    const vista_allocator *allocator;
    const vista_view_kernels *kernels;
    vista_cache *cache;
    vista_lod *lod;
    const vista_worlds *worlds;
    const vista_cameras *cameras;
    vista_time time;
    const vista_collide_kernels *collide_kernels; /* NULL in a lean build */

    /* Of this update. */
    bool is_planning; /* the predictive budget is on */
    bool out_of_memory;
    uint32_t tiles_visited;
} vista_step;

#define VISTA_STAGE(step, label, ...)                                                              \
    VISTA_ZONE((step)->cache->zones, VISTA_BATCH_UPDATE, label, __VA_ARGS__)

static inline bool vista_is_planning(const vista_step *step)
{
    return VISTA_IS_FULL && step->is_planning;
}

/* Only a viewer with a view pages anything. */
static inline bool vista_pages(const vista_step *step, uint32_t viewer)
{
    return step->worlds->shown && step->cameras->viewers[viewer].views;
}

/* Whether a view's baked instances are culled on the GPU, and so are not in its draw list. */
static inline bool vista_gets_clusters(const vista_step *step, uint32_t view)
{
    const vista_cameras *cameras = step->cameras;
    return VISTA_IS_FULL &&
           cameras->viewers[cameras->views[view].view.viewer].cluster_views >> view & 1;
}

/* Whether all of a viewer's views get clusters, so that its baked instances are not decided. */
static inline bool vista_only_clusters(const vista_step *step, uint32_t viewer)
{
    const vista_viewer *own = &step->cameras->viewers[viewer];
    return VISTA_IS_FULL && own->cluster_views && own->cluster_views == own->views;
}

static inline vista_lod_chain *vista_model_at(const vista_step *step, uint32_t index)
{
    return &step->worlds->shown->models[index];
}

/* A viewer's distance at which an error of one metre is `pixelError` pixels on a tile. */
static inline double vista_tile_distance_per_error(const vista_step *step, uint32_t viewer)
{
    return vista_distance_per_error(&step->lod->tile_rule, &step->lod->viewers[viewer].optics);
}

/* The priority of `size` metres at a distance: about their size on screen. */
static inline float vista_priority_of(double distance_per_error, double size, double distance)
{
    return (float)VISTA_MIN(size * distance_per_error / VISTA_MAX(distance, 1), 1e30);
}

#endif
