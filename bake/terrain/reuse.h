/* Hashes of what the terrain is made from, which tell whether a bake may take it over whole. */
#ifndef VISTA_BAKE_REUSE_H
#define VISTA_BAKE_REUSE_H

#include "bake/geo/layout.h"
#include "bake/reuse/previous.h"
#include "bake/terrain/mosaic.h"

/* Reports the files behind a mask that is no part of the terrain, such as those that a VRT names.
 */
vista_status vista_report_mask(const vista_reporter *reporter, vista_texts paths,
                               vista_error *error);

/* Of its keys, its layout and the baker's code. */
uint64_t vista_terrain_settings(const vista_layout *layout, const vista_mosaic *mosaic);

/* Of those and its files' bytes. */
vista_status vista_terrain_recipe(const vista_layout *layout, const vista_mosaic *mosaic,
                                  const vista_reporter *reporter, uint64_t *recipe,
                                  vista_error *error);

#endif
