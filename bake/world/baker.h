/* One bake in progress: what its stages share. bake.c runs them in order. */
#ifndef VISTA_BAKE_BAKER_H
#define VISTA_BAKE_BAKER_H

#include <vistalod/bake.h>

#include "bake/globe/plane.h"
#include "bake/instances/obstacles.h"
#include "bake/instances/placed.h"
#include "bake/instances/regrowth.h"
#include "bake/shards/shards.h"
#include "bake/terrain/ground.h"
#include "bake/terrain/mosaic.h"
#include "bake/world/description.h"
#include "bake/world/previous.h"

typedef struct vista_world_model {
    vista_baked_model *baked;
    const vista_model_facts *facts;
    uint32_t index; /* in the manifest */
    bool is_vegetation;
} vista_world_model;

typedef struct vista_kept {
    uint64_t id;
    const char *line;
} vista_kept;

typedef struct vista_baker {
    vista_bake_options options;
    vista_description description;
    vista_writer *writer;
    vista_previous previous;
    vista_spill *spill;
    vista_shards *shards;          /* being written instead of a world, or merged; or NULL */
    struct vista_scenery *scenery; /* FlightGear's, or NULL */

    vista_site site;
    vista_rect area; /* what lies outside it is left out; it may be everything */
    vista_mosaic mosaic;
    double bucket_size;

    vista_ground ground;
    uint64_t terrain_recipe;
    VISTA_ARRAY(vista_world_model) models; /* the description's come first, in its order */
    vista_placed_list placed;              /* every instance, until it is put into a tile */
    vista_placed_list merged;              /* the ids, sets and places of what is part of a mesh */
    vista_obstacles obstacles;
    vista_regrowth regrowth;
    VISTA_ARRAY(vista_kept) kept;
} vista_baker;

void vista_baker_progress(const vista_baker *baker, const char *stage, double done);
void vista_baker_warn(const vista_baker *baker, const char *format, ...) VISTA_PRINTF(2, 3);

/* A source of instances or buildings. Ids are derived from its name. */
typedef struct vista_set {
    uint32_t index;
    uint64_t seed;
} vista_set;

/* Lists a set under `name`, which must be new, or if that is NULL under `otherwise`, with a number
 * after it when it is taken. */
vista_status vista_baker_add_set(vista_baker *baker, const char *name, const char *otherwise,
                                 vista_set *set, vista_error *error);
const char *vista_baker_set_name(const vista_baker *baker, uint32_t set);

/* Adds a baked model to the world and to `models`, which owns it whatever the outcome. */
vista_status vista_baker_add_model(vista_baker *baker, vista_baked_model *baked,
                                   vista_error *error);

/* Keeps a JSON object for an instance or building in the layer "properties". */
vista_status vista_baker_keep(vista_baker *baker, uint64_t id, const cJSON *properties,
                              vista_error *error);

/* Stores bytes as a tile of a data layer. */
vista_status vista_baker_add_data(vista_baker *baker, int level, int32_t x, int32_t z,
                                  vista_bytes data, vista_tile_tree *tree, vista_error *error);

static inline double vista_tile_side(const vista_baker *baker, int level)
{
    return ldexp(baker->bucket_size, level);
}

/* A level at which the four tiles round the origin reach farther than `metres`. */
static inline int vista_level_reaching(const vista_baker *baker, double metres)
{
    return ilogb(1 + metres / baker->bucket_size) + 1;
}

/* The level of the largest leaves of instances. */
static inline int vista_leaf_level(const vista_baker *baker)
{
    return baker->site.is_globe ? -3 : 0;
}

static inline vista_grid_kind vista_baker_grid(const vista_baker *baker)
{
    return baker->site.is_globe ? VISTA_GRID_GEODETIC : VISTA_GRID_PLANAR;
}

/* The square of a tile, which on a globe may be wider than it is high. */
static inline vista_rect vista_tile_square(const vista_baker *baker, int level, int32_t x,
                                           int32_t z)
{
    if (baker->site.is_globe)
        return vista_plane_square((vista_tile_key){level, x, z});
    double side = vista_tile_side(baker, level);
    return (vista_rect){{x * side, z * side}, {(x + 1.0) * side, (z + 1.0) * side}};
}

/* ---- The stages ----------------------------------------------------------------------------- */

/* Settles the site, the area, where the height maps lie and the size of a bucket. */
vista_status vista_bake_layout(vista_baker *baker, vista_error *error);
/* Refuses a scatter that is far too dense, before any time is spent. */
vista_status vista_check_scatter(vista_baker *baker, vista_error *error);
vista_status vista_check_nav(vista_baker *baker, vista_error *error);
vista_status vista_bake_models(vista_baker *baker, vista_error *error);
vista_status vista_bake_terrain(vista_baker *baker, vista_error *error);
vista_status vista_bake_buildings(vista_baker *baker, vista_error *error);
/* These add to `placed`. Scatter must be the last that does. */
vista_status vista_bake_points(vista_baker *baker, vista_error *error);
vista_status vista_bake_scatter(vista_baker *baker, vista_error *error);
/* Turns `placed` into the layers "trees" and "objects". */
vista_status vista_bake_instances(vista_baker *baker, vista_error *error);
vista_status vista_bake_properties(vista_baker *baker, vista_error *error);
vista_status vista_bake_host_layers(vista_baker *baker, vista_error *error);
vista_status vista_bake_emitters(vista_baker *baker, vista_error *error);
/* Reads the layers before it. */
vista_status vista_bake_nav(vista_baker *baker, vista_error *error);

#endif
