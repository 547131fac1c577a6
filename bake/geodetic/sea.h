/* The sea, which is wherever a globe has no ground, and the globe's tile tree. */
#ifndef VISTA_BAKE_SEA_H
#define VISTA_BAKE_SEA_H

#include "bake/base/report.h"
#include "bake/geo/layout.h"
#include "bake/terrain/ground.h"
#include "bake/terrain/mosaic.h"

enum {
    VISTA_SEA_MATERIAL = 0,
    VISTA_FIRST_GROUND_MATERIAL = 1, /* of a globe that is made of height maps */
    VISTA_SEA_CELLS = 32,            /* across a tile that has children */
    VISTA_SEA_LEAF_LEVEL = 5 /* the coarsest at which the Earth's curve is followed well enough */
};

/* Metres: how far under sea level the coarsest tile's border can pass. */
#define VISTA_SEA_SAG 1100.0

/* How far a tile of that many cells on a side lies under the Earth's curve. */
double vista_curve_error(vista_rect rect, double cells);

/* Writes the layer "terrain": the ground, and sea for each tile that it lacks. */
vista_status vista_sea_finish(const vista_mosaic *mosaic, vista_ground *ground,
                              vista_writer *writer, const vista_reporter *reporter,
                              vista_error *error);

/* Sets the area and the middle of a globe, from longitudes and latitudes. */
void vista_note_area(vista_rect area, vista_world_record *world);

#endif
