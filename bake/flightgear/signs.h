/* Airport signs. Each letter is an instance, so that a continent's signs share a few models. */
#ifndef VISTA_BAKE_FLIGHTGEAR_SIGNS_H
#define VISTA_BAKE_FLIGHTGEAR_SIGNS_H

#include "bake/flightgear/scenery.h"
#include "bake/stage/stage.h"

vista_status vista_scenery_signs(const vista_stage *stage, vista_scenery *scenery,
                                 vista_error *error);

#endif
