/* Building the ground and its trees from FlightGear's terrain files. */
#ifndef VISTA_BAKE_FLIGHTGEAR_GROUND_H
#define VISTA_BAKE_FLIGHTGEAR_GROUND_H

#include "bake/flightgear/scenery.h"
#include "bake/stage/stage.h"

/* Widens the mosaic's extent, and adds tiles to the ground. */
vista_status vista_scenery_ground(const vista_stage *stage, vista_scenery *scenery,
                                  vista_mosaic *mosaic, vista_ground *ground, vista_error *error);

#endif
