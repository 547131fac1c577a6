/* Flying view 0 of a scene frame by frame, and keeping count. */
#ifndef VISTA_TOOLS_FLIGHT_H
#define VISTA_TOOLS_FLIGHT_H

#include <vistalod/vistalod.h>

#include "src/base/array.h"
#include "tools/flight/holes.h"

typedef struct flight {
    vista_scene *scene;
    hole_finder *holes;
    double fov, range; /* as configured */
    /* The caller's to set, once it has begun. */
    bool clusters;
    uint32_t cascades; /* shadow views, from view 1 on */

    const vista_frame *frame; /* these three of the last update */
    const vista_draw_list *list;
    vista_paging_stats stats;
    double update_ms;
    bool is_coarse;

    uint64_t frames, hole_frames, coarse_frames, peak_bytes, peak_instances, hash;
    uint32_t peak_nodes;
    bool was_ready, was_whole;
    uint64_t ready_frame;
} flight;

/* `world` and `options` are as for holes_open. Ending a flight leaves the scene alone. */
vista_status flight_begin(flight *f, vista_scene *scene, const char *world,
                          const vista_scene_options *options, vista_error *error);
vista_status flight_step(flight *f, double time, vista_view view, vista_error *error);
void flight_end(flight *f);

#endif
