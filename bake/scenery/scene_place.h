/* Where a scene's own coordinates lie in the world. */
#ifndef VISTA_BAKE_SCENE_PLACE_H
#define VISTA_BAKE_SCENE_PLACE_H

#include "bake/model/source/source.h"
#include "bake/scenery/scene_map.h"

/* Opens its map, applies its CRS and yaw to its placements, and yields that transform. Its position
 * is still to be added. Errors do not name the file. */
vista_status vista_scene_place(const vista_stage *stage, const vista_scene_spec *spec,
                               vista_scene_map *map, vista_source_model *source,
                               vista_affine *applied, vista_error *error);

#endif
