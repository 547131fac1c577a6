/* Octahedral impostors: one square that faces the viewer, and pictures of the model from all round
 * and above, with their normals. src/ground/impostor.glsl draws them. */
#ifndef VISTA_BAKE_MODEL_OCTAHEDRAL_H
#define VISTA_BAKE_MODEL_OCTAHEDRAL_H

#include "bake/model/baked.h"

/* Fills `octahedral` of a model that has its levels and sphere, and adds a material to its palette.
 */
vista_status vista_octahedral_bake(vista_baked_model *model, vista_error *error);

#endif
