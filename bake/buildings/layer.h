/* Building the layer "buildings". Their ids go to `merged`, and their roofs to `obstacles`. */
#ifndef VISTA_BAKE_BUILDINGS_LAYER_H
#define VISTA_BAKE_BUILDINGS_LAYER_H

#include "bake/stage/stage.h"

vista_status vista_bake_buildings(const vista_stage *stage, vista_error *error);

#endif
