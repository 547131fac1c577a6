/* Scenes and proxies: the parts of a bake that join models to tiles. */
#ifndef VISTA_BAKE_SCENERY_H
#define VISTA_BAKE_SCENERY_H

#include "bake/stage/stage.h"

/* The ids of a geometry's owners from 1 on. With none, no triangle has an id. */
typedef struct vista_owners {
    const uint64_t *ids;
    uint32_t set;
} vista_owners;

/* Stores `geometry`, whose positions are in the local frame at `origin`, on the lattice, as a layer
 * that is refined like terrain. The palette must be stored already. It frees the geometry. */
struct vista_geometry;
struct vista_palette;
vista_status vista_bake_mesh_tiles(const vista_layout *layout, vista_writer *writer,
                                   const char *layer, vista_vec3 origin,
                                   struct vista_geometry *geometry,
                                   const struct vista_palette *palette, vista_owners owners,
                                   vista_error *error);

/* This many boxes fit in one tile, so that a leaf's proxy need leave nothing out. Leaves are not
 * split below the given level for that reason alone. */
enum { VISTA_PROXY_LEAF_INSTANCES = 2048, VISTA_PROXY_FINEST_LEVEL = -8 };

bool vista_has_structures(const vista_model_table *models);

/* `tree` holds only leaves of instances, whose blobs have been stored. Builds the tiles above them,
 * with proxies of the structures. */
vista_status vista_bake_proxies(const vista_stage *stage, vista_tile_tree *tree,
                                vista_error *error);

#endif
