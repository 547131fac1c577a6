/* Placing FlightGear's objects on the finished ground. */
#ifndef VISTA_BAKE_FLIGHTGEAR_OBJECTS_H
#define VISTA_BAKE_FLIGHTGEAR_OBJECTS_H

#include "bake/flightgear/scenery.h"
#include "bake/flightgear/wrapper.h"
#include "bake/stage/stage.h"

vista_status vista_scenery_objects(const vista_stage *stage, vista_scenery *scenery,
                                   vista_error *error);

/* What a line's height counts from. */
vista_status vista_stg_ground(const vista_stg_line *line, vista_ground_probe *probe, double *ground,
                              vista_error *error);

/* One part of what a line places, with no model or set yet. */
vista_placed vista_stg_place(const vista_stg_line *line, size_t part, vista_stance stance,
                             double ground);

/* Adds instances to the world as a set, unless there are none. One that is there twice counts once.
 */
vista_status vista_scenery_keep(const vista_stage *stage, const char *set_name,
                                vista_placed_list *placed, vista_error *error);

#endif
