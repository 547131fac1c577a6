/* Taking the terrain over from the world that a bake replaces, if nothing that it depends on has
 * changed. The new world has the same bytes either way. */
#ifndef VISTA_BAKE_REUSE_H
#define VISTA_BAKE_REUSE_H

#include "bake/world/baker.h"

/* Folds the bytes of rasters' files into `hash`. */
vista_status vista_hash_rasters(uint64_t *hash, vista_texts paths, vista_error *error);

/* A hash of all that the terrain is made from: the files' bytes, the settings and the code. */
vista_status vista_terrain_recipe(const vista_baker *baker, uint64_t *recipe, vista_error *error);

/* Fills the ground and sets `reused`, unless the old world is missing, different or damaged. */
vista_status vista_terrain_reuse(vista_baker *baker, uint64_t recipe, vista_rect extent,
                                 bool *reused, vista_error *error);

#endif
