/* Writing the recipe that src/decode/scatter.c expands. */
#ifndef VISTA_BAKE_INSTANCES_LEAF_RECIPE_H
#define VISTA_BAKE_INSTANCES_LEAF_RECIPE_H

#include "bake/instances/scatter.h"

/* `listed` has the tile's origin and its other instances, if any. */
vista_status vista_pack_survivors(vista_scatterer *scatterer, vista_rect square,
                                  const vista_survivor *survivors, size_t count,
                                  const vista_instance_blob *listed, vista_packed *packed,
                                  vista_error *error);

#endif
