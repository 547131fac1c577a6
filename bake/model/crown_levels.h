/* Keeping a tree's look from each level to the next. A level that would change its silhouette or
 * its colour too much is tinted, gets a thicker trunk, or failing those gets more triangles. */
#ifndef VISTA_BAKE_MODEL_CROWN_LEVELS_H
#define VISTA_BAKE_MODEL_CROWN_LEVELS_H

#include "bake/model/levels.h"

/* A level with no vertex colours gets tinted copies of its materials in `palette`. Unless
 * `may_reshape`, levels are only tinted. */
vista_status vista_levels_keep_crown(vista_levels *levels, vista_palette *palette, bool may_reshape,
                                     vista_error *error);

#endif
