/* What a surface is made of. */
#ifndef VISTA_BAKE_CHAIN_HIERARCHY_H
#define VISTA_BAKE_CHAIN_HIERARCHY_H

#include "bake/base/four.h"
#include "bake/model/chain/surface.h"

typedef struct vista_facets {
    four_points corners[3];
    uint32_t triangles[4];
    uint32_t new_corners; /* bit 4 * corner + lane: no earlier triangle has that vertex */
} vista_facets;

typedef struct vista_boxes {
    four_points min, max;
} vista_boxes;

#endif
