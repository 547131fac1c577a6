/* Where one can see through the ground of a grid that has edges: beyond those, through holes, and
 * wherever the weights of what is drawn fall short of 1. */
#ifndef VISTA_DRAW_GROUND_GAPS_H
#define VISTA_DRAW_GROUND_GAPS_H

#include "src/draw/culler.h"

/* A tile of ground that a view draws. */
typedef struct vista_drawn_ground {
    const vista_entry *entry;
    vista_tile_key key;
    float weight;
} vista_drawn_ground;

static inline const vista_min_heights *vista_min_heights_of(const vista_entry *entry)
{
    return ((const vista_mesh_content *)entry->content)->min_heights;
}

/* Adds the gaps to the skyline. The tiles, whose keys count from `origin`, change their order. */
void vista_find_ground_gaps(vista_occlusion *occlusion, vista_vec3 origin, double bucket_size,
                            vista_drawn_ground *tiles, size_t count);

#endif
