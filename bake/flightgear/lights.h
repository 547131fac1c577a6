/* The lights of runways and taxiways, which an airport's terrain file lists as points. */
#ifndef VISTA_BAKE_FLIGHTGEAR_LIGHTS_H
#define VISTA_BAKE_FLIGHTGEAR_LIGHTS_H

#include "bake/flightgear/scenery.h"
#include "bake/stage/stage.h"

vista_status vista_scenery_lights(const vista_stage *stage, const vista_scenery *scenery,
                                  vista_error *error);

#endif
