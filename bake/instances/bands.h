/* Sorting models by how far they are seen. A tile is paged as far as the farthest of its models, so
 * each band of ranges gets tiles of its own: grass is not loaded wherever a tree can be seen. */
#ifndef VISTA_BAKE_INSTANCES_BANDS_H
#define VISTA_BAKE_INSTANCES_BANDS_H

#include "bake/instances/rules.h"

enum { VISTA_BANDS = 4 };

/* Yields each model's band among the vegetation, or among the rest; 0 is seen the farthest, and has
 * all structures. The array is in the stage's arena. */
vista_status vista_choose_bands(const vista_stage *stage, const vista_scatter_rules *rules,
                                const uint8_t **bands, vista_error *error);

#endif
