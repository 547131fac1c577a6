/* From the vector files of a mask to the region that they cover on the terrain. */
#ifndef VISTA_BAKE_TERRAIN_VECTOR_MASKS_H
#define VISTA_BAKE_TERRAIN_VECTOR_MASKS_H

#include "bake/geo/layout.h"
#include "bake/geo/region.h"
#include "bake/geo/vector_file.h"
#include "bake/terrain/mosaic.h"

/* Fills in the reader's site, area and fallback: a file without a CRS shares the height map's. */
vista_status vista_vectors_read_on_terrain(const vista_layout *layout, const vista_mosaic *mosaic,
                                           const char *path, vista_vector_reader reader,
                                           vista_error *error);

/* Indexes the region too. */
vista_status vista_vector_masks_load(const vista_layout *layout, const vista_mosaic *mosaic,
                                     const vista_reporter *reporter, vista_texts paths,
                                     vista_region *region, vista_error *error);

#endif
