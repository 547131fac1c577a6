/* assimp's materials. */
#ifndef VISTA_BAKE_IMPORT_ASSIMP_MATERIAL_H
#define VISTA_BAKE_IMPORT_ASSIMP_MATERIAL_H

#include <assimp/scene.h>

#include "bake/model/source/source.h"

vista_status vista_assimp_add_material(vista_source_model *source, const struct aiScene *scene,
                                       const struct aiMaterial *material, vista_error *error);

#endif
