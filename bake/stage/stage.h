/* What the builder of a layer is given. The layout and the ground are there to be read. */
#ifndef VISTA_BAKE_STAGE_H
#define VISTA_BAKE_STAGE_H

#include "bake/earthworks/earthworks.h"
#include "bake/reuse/previous.h"
#include "bake/shards/shards.h"
#include "bake/terrain/ground.h"
#include "bake/terrain/mosaic.h"
#include "bake/world/models.h"
#include "bake/world/obstacles.h"
#include "bake/world/placed.h"
#include "bake/world/properties.h"

typedef VISTA_ARRAY(vista_blob_ref) vista_ref_array;

typedef struct vista_stage {
    const vista_bake_options *options;
    const vista_description *description;
    const vista_reporter *reporter;
    const vista_layout *layout;
    const vista_mosaic *mosaic;
    const vista_ground *ground;
    const vista_earthworks *earthworks;

    /* Builders add to these. */
    vista_writer *writer; /* NULL while a shard is baked */
    vista_model_table *models;
    vista_placed_list *placed; /* every listed instance, until it is put into a tile */
    vista_placed_list *merged; /* the ids, sets and places of what is part of a mesh */
    vista_obstacles *obstacles;
    vista_property_table *properties;
    vista_span *content; /* on a globe, the longitudes and latitudes of its scenes */
    vista_geoid *geoid;
    vista_ref_array *tree_tiles; /* every leaf of vegetation */

    /* Work that is kept on disk, or was done by another bake. */
    vista_spill *spill;
    vista_previous *previous;
    vista_shards *shards; /* being written instead of a world, or merged; or NULL */

    vista_arena *arena; /* lasts as long as the bake */
} vista_stage;

#endif
