/* From a description's roads and water to earthworks. */
#ifndef VISTA_BAKE_TERRAIN_EARTHWORK_FILES_H
#define VISTA_BAKE_TERRAIN_EARTHWORK_FILES_H

#include "bake/earthworks/earthworks.h"
#include "bake/geo/layout.h"
#include "bake/terrain/mosaic.h"

/* Reads and indexes them. Ground materials must be the world's first. */
vista_status vista_earthworks_read(const vista_layout *layout, const vista_mosaic *mosaic,
                                   const vista_description *description,
                                   const vista_reporter *reporter, vista_earthworks *works,
                                   vista_error *error);

/* earthwork_heights.c: gives every path its heights, once the mosaic is loaded. */
vista_status vista_earthworks_settle(vista_earthworks *works, const vista_mosaic *mosaic,
                                     const vista_reporter *reporter, vista_error *error);

#endif
