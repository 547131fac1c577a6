/* Krueger's series in the third flattening, to its fourth power. */
#include "src/tiles/mercator.h"

#include "src/base/vector.h"

#define FLATTENING (1 / 298.257223563)
#define ECCENTRICITY 0.08181919084262149
#define N1 (FLATTENING / (2 - FLATTENING))
#define N2 (N1 * N1)
#define N3 (N2 * N1)
#define N4 (N2 * N2)
#define RADIUS (6378137 / (1 + N1) * (1 + N2 / 4 + N4 / 64)) /* a meridian over 2 pi */
#define MAX_EAST 1.5 /* in radii; beyond it the series drifts by centimetres */

enum { TERMS = 4 };

static const double to_ellipsoid[TERMS] = {N1 / 2 - 2 * N2 / 3 + 5 * N3 / 16 + 41 * N4 / 180,
                                           13 * N2 / 48 - 3 * N3 / 5 + 557 * N4 / 1440,
                                           61 * N3 / 240 - 103 * N4 / 140, 49561 * N4 / 161280};
static const double to_sphere[TERMS] = {-N1 / 2 + 2 * N2 / 3 - 37 * N3 / 96 + N4 / 360,
                                        -N2 / 48 - N3 / 15 + 437 * N4 / 1440,
                                        -17 * N3 / 480 + 37 * N4 / 840, -4397 * N4 / 161280};

typedef struct angles {
    double north, east;
} angles;

/* Adds the sum of terms[k] * sin(2 (k + 1) w) to the complex number w = north + i east. */
static angles add_series(angles w, const double terms[TERMS])
{
    double s = sin(2 * w.north), c = cos(2 * w.north);
    double sh = sinh(2 * w.east), ch = sqrt(1 + sh * sh);
    angles twice_cos = {2 * c * ch, -2 * s * sh}, before = {0, 0}, sine = {s * ch, c * sh};
    for (int k = 0; k < TERMS; k++) {
        w.north += terms[k] * sine.north;
        w.east += terms[k] * sine.east;
        angles next = {twice_cos.north * sine.north - twice_cos.east * sine.east - before.north,
                       twice_cos.north * sine.east + twice_cos.east * sine.north - before.east};
        before = sine;
        sine = next;
    }
    return w;
}

/* The tangent of the conformal latitude, from that of the geodetic one. */
static double conformal(double tangent)
{
    double secant = sqrt(1 + tangent * tangent);
    double shift = sinh(ECCENTRICITY * atanh(ECCENTRICITY * tangent / secant));
    return tangent * sqrt(1 + shift * shift) - shift * secant;
}

static double geodetic(double conformal_tangent)
{
    const double flat = 1 - ECCENTRICITY * ECCENTRICITY;
    double t = conformal_tangent / flat;
    for (int step = 0; step < 2; step++) { /* Newton's method */
        double reached = conformal(t);
        t += (conformal_tangent - reached) * (1 + flat * t * t) /
             (flat * sqrt((1 + t * t) * (1 + reached * reached)));
    }
    return t;
}

void vista_mercator_init(vista_mercator *mercator, double lon0, double lat0)
{
    angles on_sphere = {atan(conformal(tan(lat0 * VISTA_RADIANS))), 0};
    *mercator = (vista_mercator){lon0, RADIUS * add_series(on_sphere, to_ellipsoid).north};
}

bool vista_mercator_forward(const vista_mercator *mercator, double lon, double lat, double *x,
                            double *z)
{
    if (!(fabs(lat) <= 90) || !isfinite(lon))
        return false;
    double turn = (lon - mercator->longitude) * VISTA_RADIANS, c = cos(turn);
    double t = conformal(tan(lat * VISTA_RADIANS));
    angles w = {atan2(t, c), asinh(sin(turn) / sqrt(t * t + c * c))};
    if (!(fabs(w.east) <= MAX_EAST) || fabs(w.north - mercator->northing / RADIUS) > VISTA_PI / 2)
        return false;
    w = add_series(w, to_ellipsoid);
    *x = RADIUS * w.east;
    *z = mercator->northing - RADIUS * w.north;
    return true;
}

bool vista_mercator_inverse(const vista_mercator *mercator, double x, double z, double *lon,
                            double *lat)
{
    if (!(fabs(x) <= MAX_EAST * RADIUS) || !(fabs(z) <= VISTA_PI / 2 * RADIUS))
        return false;
    angles w = add_series((angles){(mercator->northing - z) / RADIUS, x / RADIUS}, to_sphere);
    double sh = sinh(w.east), c = cos(w.north);
    *lat = atan(geodetic(sin(w.north) / sqrt(sh * sh + c * c))) / VISTA_RADIANS;
    *lon = remainder(mercator->longitude + atan2(sh, c) / VISTA_RADIANS, 360);
    return true;
}
