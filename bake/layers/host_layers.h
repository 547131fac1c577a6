/* Storing the host's own layers. */
#ifndef VISTA_BAKE_LAYERS_HOST_LAYERS_H
#define VISTA_BAKE_LAYERS_HOST_LAYERS_H

#include "bake/stage/stage.h"

vista_status vista_bake_host_layers(const vista_stage *stage, vista_error *error);

#endif
