/* The transverse Mercator projection of WGS 84 about a world's origin, with a scale of 1 on its
 * meridian. X is east and -Z north. It is exact to 0.1 mm within 2,000 km of the meridian. */
#ifndef VISTA_TILES_MERCATOR_H
#define VISTA_TILES_MERCATOR_H

#include <stdbool.h>

typedef struct vista_mercator {
    double longitude; /* of the origin, in degrees */
    double northing;  /* metres from the equator to the origin */
} vista_mercator;

void vista_mercator_init(vista_mercator *mercator, double lon0, double lat0);

/* Both are false for a point that is not finite or is too far round the Earth to project. */
bool vista_mercator_forward(const vista_mercator *mercator, double lon, double lat, double *x,
                            double *z);
bool vista_mercator_inverse(const vista_mercator *mercator, double x, double z, double *lon,
                            double *lat);

#endif
