/* From the vector files of a mask to the region that they cover on the terrain. */
#ifndef VISTA_BAKE_TERRAIN_VECTOR_MASKS_H
#define VISTA_BAKE_TERRAIN_VECTOR_MASKS_H

#include "bake/geo/layout.h"
#include "bake/geo/region.h"
#include "bake/terrain/mosaic.h"

/* Indexes the region too. A file without a CRS shares that of the height map. */
vista_status vista_vector_masks_load(const vista_layout *layout, const vista_mosaic *mosaic,
                                     const vista_reporter *reporter, vista_texts paths,
                                     vista_region *region, vista_error *error);

#endif
