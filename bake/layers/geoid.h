/* What a world says of its heights, and the geoid that it carries for converting them. */
#ifndef VISTA_BAKE_LAYERS_GEOID_H
#define VISTA_BAKE_LAYERS_GEOID_H

#include "bake/stage/stage.h"

/* Call it last, when the world's bounds are known. */
vista_status vista_bake_geoid(const vista_stage *stage, vista_error *error);

#endif
