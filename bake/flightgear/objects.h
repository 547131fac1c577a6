/* Placing FlightGear's objects on the finished ground. */
#ifndef VISTA_BAKE_FLIGHTGEAR_OBJECTS_H
#define VISTA_BAKE_FLIGHTGEAR_OBJECTS_H

#include "bake/flightgear/scenery.h"
#include "bake/stage/stage.h"

vista_status vista_scenery_objects(const vista_stage *stage, vista_scenery *scenery,
                                   vista_error *error);

#endif
