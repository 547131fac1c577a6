/* Between a world's coordinates and Earth-centred ones. For one thread. */
#ifndef VISTA_BAKE_EARTH_EARTH_H
#define VISTA_BAKE_EARTH_EARTH_H

#include "bake/base/rect.h"
#include "bake/model/mesh/affine.h"
#include "src/base/error.h"
#include "src/tiles/grid.h"

/* What heights count from. Those of a world that does not say are taken as above the sea on a
 * plane, and above the ellipsoid on a globe. */
typedef enum vista_datum {
    VISTA_DATUM_DEFAULT,
    VISTA_DATUM_SEA,
    VISTA_DATUM_ELLIPSOID
} vista_datum;

/* A zeroed one is a planar world that lies nowhere: its coordinates are only turned to have Z up.
 */
typedef struct vista_earth {
    const vista_grid *grid;
    vista_mercator map;
    struct pj_ctx *context;
    struct PJconsts *geoid; /* NULL if heights count from the ellipsoid */
} vista_earth;

/* `origin` is a planar world's longitude and latitude. Close it whatever the outcome. */
vista_status vista_earth_open(vista_earth *earth, vista_grid_kind grid, const double origin[2],
                              vista_datum datum, vista_error *error);
void vista_earth_close(vista_earth *earth);

/* Both yield NaN where there is no answer. */
vista_vec3 vista_earth_from_world(const vista_earth *earth, vista_vec3 point);
vista_vec3 vista_earth_to_world(const vista_earth *earth, vista_vec3 point);

/* The rigid transform from offsets to a point of the world, along the world's axes, to the Earth. A
 * map is not rigid, so this is true only near the point. */
vista_affine vista_earth_near(const vista_earth *earth, vista_vec3 point);

/* Samples of the geoid. A zeroed one is ready, and opens PROJ when it is first asked. */
typedef struct vista_geoid {
    vista_earth earth;
} vista_geoid;

/* How far the sea lies above the ellipsoid. */
vista_status vista_geoid_height(vista_geoid *geoid, vista_point lonlat, double *metres,
                                vista_error *error);

/* Leaves the height as it is if `from` is the default. */
vista_status vista_geoid_convert(vista_geoid *geoid, vista_point lonlat, vista_datum from,
                                 vista_datum to, double *height, vista_error *error);

#endif
