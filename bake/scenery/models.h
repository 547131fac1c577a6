/* Baking the description's models. */
#ifndef VISTA_BAKE_SCENERY_MODELS_H
#define VISTA_BAKE_SCENERY_MODELS_H

#include "bake/stage/stage.h"

vista_status vista_bake_models(const vista_stage *stage, vista_error *error);

#endif
