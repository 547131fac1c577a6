/* Where a scene's own coordinates lie in the world. */
#ifndef VISTA_BAKE_SCENE_PLACE_H
#define VISTA_BAKE_SCENE_PLACE_H

#include "bake/geo/layout.h"
#include "bake/model/source/source.h"
#include "bake/terrain/mosaic.h"

/* Applies the scene's CRS and yaw to its placements, and yields that transform. Its position is
 * still to be added. Errors do not name the file. */
vista_status vista_scene_place(const vista_layout *layout, const vista_mosaic *mosaic,
                               const vista_scene_spec *spec, vista_source_model *source,
                               vista_affine *applied, vista_error *error);

#endif
