/* Building the layer of particle emitters. */
#ifndef VISTA_BAKE_LAYERS_EMITTERS_H
#define VISTA_BAKE_LAYERS_EMITTERS_H

#include "bake/stage/stage.h"

vista_status vista_bake_emitters(const vista_stage *stage, vista_error *error);

#endif
