/* Finding which of a block's candidates survive its rules. */
#ifndef VISTA_BAKE_INSTANCES_SCATTER_H
#define VISTA_BAKE_INSTANCES_SCATTER_H

#include "bake/instances/blocks.h"

typedef struct vista_survivor {
    int64_t x, z; /* on the lattice */
    int32_t y;
    uint32_t path; /* the quarters that lead to it from its root cell, the first uppermost */
    uint32_t rule;
} vista_survivor;

/* Those of a rule lie together, by root cell row by row, and then by path. */
typedef VISTA_ARRAY(vista_survivor) vista_survivors;

/* One thread's state. Start with the first three members set, and the rest zero. */
typedef struct vista_scatterer {
    const vista_stage *stage;
    const vista_scatter_rules *rules;
    const vista_block_plan *plan;

    const vista_instance_block *block;
    vista_index_list active;    /* the rules that may put something in it */
    vista_mask_window *windows; /* by mask */
    vista_obstacles obstacles;
    bool has_earthworks; /* near the block */
    vista_ground_probe probe;
    vista_cell_grid_cache cache;
} vista_scatterer;

/* Turns to a block, and yields a hash of all that its survivors follow from. */
vista_status vista_scatter_begin(vista_scatterer *scatterer, const vista_instance_block *block,
                                 uint64_t *recipe, vista_error *error);

/* Appends that block's survivors of vegetation, or its others. The others must come first. */
vista_status vista_scatter_block(vista_scatterer *scatterer, bool of_vegetation,
                                 vista_survivors *survivors, vista_error *error);

void vista_scatterer_free(vista_scatterer *scatterer);

#endif
