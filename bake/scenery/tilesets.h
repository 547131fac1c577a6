/* Scenes that are 3D Tiles. */
#ifndef VISTA_BAKE_SCENERY_TILESETS_H
#define VISTA_BAKE_SCENERY_TILESETS_H

#include "bake/stage/stage.h"

vista_status vista_bake_tileset(const vista_stage *stage, const vista_scene_spec *spec,
                                vista_error *error);

#endif
