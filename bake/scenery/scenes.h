/* Turning the description's scenes into models, instances and layers of meshes. */
#ifndef VISTA_BAKE_SCENERY_SCENES_H
#define VISTA_BAKE_SCENERY_SCENES_H

#include "bake/stage/stage.h"

vista_status vista_bake_scenes(const vista_stage *stage, vista_error *error);

#endif
