/* A tile's recipe: a hash of all that it is made from. Of the rasters that is only the part near
 * it, so an edit changes the recipes of the tiles that it reaches and no others. */
#ifndef VISTA_BAKE_TERRAIN_TILE_RECIPE_H
#define VISTA_BAKE_TERRAIN_TILE_RECIPE_H

#include "bake/terrain/tile.h"

/* A raster's samples, hashed in square blocks. */
typedef struct vista_hashed_raster {
    const vista_raster *raster;
    uint64_t placement;
    uint64_t *blocks;
    bool is_picture;
} vista_hashed_raster;

typedef struct vista_terrain_hashes {
    const vista_terrain *terrain;
    uint64_t settings;
    VISTA_ARRAY(vista_hashed_raster) rasters;
} vista_terrain_hashes;

/* Call it once the maps and pictures are loaded. Free the hashes whatever the outcome. */
vista_status vista_terrain_hash(vista_terrain_hashes *hashes, const vista_terrain *terrain,
                                vista_error *error);
void vista_terrain_hashes_free(vista_terrain_hashes *hashes);

uint64_t vista_tile_recipe(const vista_terrain_hashes *hashes, vista_cell_grid_cache *cache,
                           const vista_tile_order *order);

#endif
