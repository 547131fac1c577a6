/* Where things lie on the report's map: x and z, or on a globe longitude and latitude drawn as if
 * they were metres at the equator. */
#ifndef VISTA_TOOLS_INSPECT_CHART_H
#define VISTA_TOOLS_INSPECT_CHART_H

#include "src/base/vector.h"
#include "src/tiles/grid.h"

/* With the height as y. */
vista_vec3 chart_point(vista_grid_kind kind, vista_vec3 position);
vista_vec3 chart_place(double longitude, double latitude);

/* Radians clockwise from north. */
double chart_heading(vista_grid_kind kind, vista_vec3 position, vista_vec3 forward);

/* The least x and z of a tile, and then the greatest. */
typedef struct chart_area {
    double sides[4];
} chart_area;

chart_area chart_tile(vista_grid_kind kind, vista_tile_key key, const vista_box *box);

#endif
