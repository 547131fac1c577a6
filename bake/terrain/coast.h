/* A coast for height maps whose sea is flat: a smooth shore, with a floor that falls from it. */
#ifndef VISTA_BAKE_TERRAIN_COAST_H
#define VISTA_BAKE_TERRAIN_COAST_H

#include "bake/earthworks/earthworks.h"
#include "bake/geo/layout.h"
#include "bake/terrain/mosaic.h"

/* Adds the sea to the earthworks, and lowers the samples under it. The mosaic must be loaded. */
vista_status vista_coast_shape(const vista_layout *layout, vista_mosaic *mosaic,
                               const vista_reporter *reporter, vista_earthworks *works,
                               vista_error *error);

/* shore.c: makes the last of the earthworks the sea, whose shore passes round all of `dry`. */
vista_status vista_shore_trace(const vista_mosaic *mosaic, const vista_region *dry,
                               vista_earthworks *works, vista_error *error);

#endif
