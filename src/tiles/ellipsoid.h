/* The WGS 84 ellipsoid in Earth-centred coordinates: +X through longitude 0, +Z through the north
 * pole. What an update uses takes only square roots, so it gives the same bits everywhere. */
#ifndef VISTA_TILES_ELLIPSOID_H
#define VISTA_TILES_ELLIPSOID_H

#include "src/base/vector.h"

#define VISTA_EQUATOR_RADIUS 6378137.0
#define VISTA_POLE_RADIUS 6356752.314245179

/* In degrees, and metres above the ellipsoid. */
typedef struct vista_geodetic {
    double longitude, latitude, height;
} vista_geodetic;

vista_vec3 vista_ellipsoid_point(vista_geodetic place);
vista_geodetic vista_ellipsoid_place(vista_vec3 point);

/* Both are exact on the surface, and within 6 parts in a million 10 km from it. */
vista_vec3 vista_ellipsoid_up(vista_vec3 point);
double vista_ellipsoid_height(vista_vec3 point);

/* The quaternion that turns +X to the east, +Y up and +Z to the south. */
void vista_ellipsoid_frame(vista_vec3 point, double rotation[4]);

/* How far away the sea's horizon is; 0 from below the sea. */
double vista_horizon_distance(vista_vec3 eye);

/* What the Earth hides from an eye, in units that make it a ball of radius 1. */
typedef struct vista_horizon {
    vista_vec3 per_metre, eye;
    double square; /* of the distance to the horizon; not above 0 if it hides nothing */
} vista_horizon;

/* Of an Earth whose surface lies `height` above the ellipsoid. */
vista_horizon vista_horizon_of(vista_vec3 eye, double height);

/* Whether it hides all of a box, which is turned by `rotation` and then moved to `origin`. */
bool vista_horizon_hides(const vista_horizon *horizon, const vista_box *box,
                         const double rotation[4], vista_vec3 origin);

#endif
