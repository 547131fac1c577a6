/* A scene is its parts. Each owns its state and knows nothing of the scene; update.c runs them in
 * order, and the other files here pass the host's calls on to them. */
#ifndef VISTA_SCENE_SCENE_H
#define VISTA_SCENE_SCENE_H

#include "src/clusters/clusters.h"
#include "src/edit/edits.h"
#include "src/query/leases.h"
#include "src/query/pins.h"
#include "src/scene/debug_state.h"
#include "src/scene/rest.h"
#include "src/world/hidden.h"

/* What the store remembers between its calls. The strings last as long as the scene. */
typedef struct vista_origin {
    vista_scene_options options; /* the latest that were given, for a reload that gives none */
    vista_file_access files;     /* what those point to */
    /* By slot: the URL or absolute path of each world, or NULL. A trace has only a trail from
     * itself to a path. */
    const char *worlds[VISTA_MAX_MOUNTS], *trace;
    uint32_t last_slot;      /* of the world that was set or mounted last */
    const char *cache_fault; /* for the next update to log, when the host is listening; or NULL */
} vista_origin;

/* What has changed in the worlds on show: all within a box, seen from above; or the things with
 * some ids; or with neither, anything. */
typedef struct vista_change {
    const vista_box *box;
    const uint64_t *ids;
    size_t id_count;
} vista_change;

/* A system that the scene reaches only through these, so that it is linked only if it is used. */
typedef struct vista_module {
    void (*update)(vista_scene *scene);
    void (*stop)(vista_scene *scene);
    void (*take_in)(vista_scene *scene, vista_change change);
} vista_module;

struct vista_scene {
    vista_allocator allocator;
    vista_simd simd;
    vista_config *host_config;
    const vista_config *old_defaults; /* a replay's, beneath the worlds' configuration; or NULL */
    vista_frame frame;
    vista_step step; /* it points to the next four */

    vista_cache cache;
    vista_worlds worlds;
    vista_lod lod;
    vista_cameras cameras;

    vista_hidden hidden;
    vista_leases leases;
    vista_pins pins;
    vista_instances instances;
    vista_planning planning;
    vista_selection selection;
    vista_drawing drawing;

    vista_debug debug;
    vista_origin origin;
    struct vista_tracing *tracing; /* or NULL */
    vista_module *nav;             /* or NULL */
    vista_rest rest;
    vista_clusters clusters;
    uint32_t mounts_made;
    vista_edits edits;
    vista_cover cover;
};

/* config.c: puts into force the host's configuration over that of `stack`, which may be NULL; or
 * with `only_check`, sees whether it could. */
vista_status vista_scene_settle_config(vista_scene *scene, const vista_stack *stack,
                                       const vista_config *host, bool only_check,
                                       vista_error *error);

/* scene.c: keeps the fields about loading. */
vista_status vista_scene_keep_options(vista_scene *scene, const vista_scene_options *options,
                                      vista_error *error);

/* Copies the host's file access, or refuses one that lacks a function and leaves `ours` alone. */
vista_status vista_read_file_access(vista_file_access *ours, const vista_file_access *given,
                                    vista_error *error);

/* residents.c */
vista_cache_hooks vista_scene_hooks(vista_scene *scene);

/* validate.c: NULL, or the first invariant that does not hold after an update. */
const char *vista_scene_validate(const vista_scene *scene);

static inline bool vista_scene_is_out_of_memory(const vista_scene *scene)
{
    return scene->step.out_of_memory || scene->cache.out_of_memory || scene->lod.out_of_memory;
}

#endif
