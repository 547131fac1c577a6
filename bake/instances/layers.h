/* Turning listed and scattered instances into the layers "trees" and "objects". */
#ifndef VISTA_BAKE_INSTANCES_LAYERS_H
#define VISTA_BAKE_INSTANCES_LAYERS_H

#include "bake/stage/stage.h"

vista_status vista_bake_instances(const vista_stage *stage, vista_error *error);

#endif
