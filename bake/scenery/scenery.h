/* Scenes and proxies: the parts of a bake that join models to tiles. */
#ifndef VISTA_BAKE_SCENERY_H
#define VISTA_BAKE_SCENERY_H

#include "bake/world/baker.h"

/* A stage: adds the description's scenes to `models` and `placed`, and as layers of meshes. */
vista_status vista_bake_scenes(vista_baker *baker, vista_error *error);

/* Stores `geometry`, whose positions are relative to `origin` on the lattice, as a layer that is
 * refined like terrain. The palette must be stored already. It frees the geometry. */
struct vista_geometry;
struct vista_palette;
vista_status vista_bake_mesh_tiles(vista_baker *baker, const char *layer, vista_vec3 origin,
                                   struct vista_geometry *geometry,
                                   const struct vista_palette *palette, vista_error *error);

/* This many boxes fit in one tile, so that a leaf's proxy need leave nothing out. Leaves are not
 * split below the given level for that reason alone. */
enum { VISTA_PROXY_LEAF_INSTANCES = 2048, VISTA_PROXY_FINEST_LEVEL = -8 };

bool vista_has_structures(const vista_baker *baker);

typedef struct vista_placed_span {
    const vista_placed *placed;
    size_t count;
} vista_placed_span;

/* `tree` holds only leaves of instances, and `leaves` what is in each. Builds the tiles above them,
 * with proxies of the structures. */
vista_status vista_bake_proxies(vista_baker *baker, const vista_placed_span *leaves,
                                vista_tile_tree *tree, vista_error *error);

#endif
