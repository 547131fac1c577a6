/* Scattering instances over the ground by rules. */
#ifndef VISTA_BAKE_INSTANCES_SCATTER_H
#define VISTA_BAKE_INSTANCES_SCATTER_H

#include "bake/instances/tree_reuse.h"
#include "bake/stage/stage.h"

/* Refuses rules that are far too dense, before any time is spent. */
vista_status vista_check_scatter(const vista_layout *layout, const vista_mosaic *mosaic,
                                 vista_scatter_specs scatter, const vista_reporter *reporter,
                                 vista_error *error);

/* Adds to `placed`. It must be the last stage that does. */
vista_status vista_bake_scatter(const vista_stage *stage, vista_error *error);

/* Decides which of the old world's leaves of trees still hold. Call it when all but the scattered
 * trees are placed. `rules` is a hash of the rules that scatter trees, and the scatters' sets are
 * those from `first_scattered` on. */
vista_status vista_tree_reuse_plan(const vista_stage *stage, uint64_t rules,
                                   uint32_t first_scattered, vista_error *error);

#endif
