/* Builds the ground from the height maps. */
#ifndef VISTA_BAKE_TERRAIN_TERRAIN_H
#define VISTA_BAKE_TERRAIN_TERRAIN_H

#include "bake/base/report.h"
#include "bake/earthworks/earthworks.h"
#include "bake/geo/layout.h"
#include "bake/geo/picture.h"
#include "bake/reuse/previous.h"
#include "bake/shards/shards.h"
#include "bake/terrain/ground.h"
#include "bake/terrain/mosaic.h"

typedef struct vista_terrain_stage {
    const vista_layout *layout;
    vista_mosaic *mosaic;
    vista_ground *ground;
    vista_writer *writer;
    vista_previous *previous;
    vista_spill *spill;
    vista_shards *shards;
    uint32_t shard_count;
    unsigned threads;
    const vista_reporter *reporter;
    vista_earthworks *earthworks; /* the stage settles them */
    double paint_spacing;         /* see vista_terrain */
    /* Of painted terrain, for the stage that paints it: its imagery, or NULL; and the spacing that
     * sizes its tiles' textures. */
    vista_picture *imagery;
    double *texel_spacing;
} vista_terrain_stage;

vista_status vista_bake_terrain(const vista_terrain_stage *stage, vista_error *error);

#endif
