/* One bake in progress. The pipeline owns it, and builders see it through a vista_stage. */
#ifndef VISTA_BAKE_PIPELINE_BAKER_H
#define VISTA_BAKE_PIPELINE_BAKER_H

#include "bake/flightgear/scenery.h"
#include "bake/paint/paint.h"

typedef struct vista_baker {
    vista_bake_options options;
    vista_reporter reporter;
    vista_description description;
    vista_writer *writer;
    vista_previous previous;
    vista_spill *spill;
    vista_shards *shards;

    vista_layout layout;
    vista_mosaic mosaic;
    vista_scenery scenery; /* FlightGear's */

    vista_earthworks earthworks;
    vista_painting painting;
    vista_ground ground;
    vista_model_table models;
    vista_placed_list placed;
    vista_placed_list merged;
    vista_obstacles obstacles;
    vista_property_table properties;
    vista_span content;
    vista_geoid geoid;
    vista_ref_array tree_tiles;
} vista_baker;

/* Run in order the stages that make a world, or those that make a shard. */
vista_status vista_run_world_stages(vista_baker *baker, vista_error *error);
vista_status vista_run_shard_stages(vista_baker *baker, vista_error *error);

#endif
