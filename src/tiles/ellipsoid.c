#include "src/tiles/ellipsoid.h"

#define A VISTA_EQUATOR_RADIUS
#define B VISTA_POLE_RADIUS
#define SQUASH (B * B / (A * A))

vista_vec3 vista_ellipsoid_point(vista_geodetic place)
{
    const double lon = place.longitude * VISTA_RADIANS, lat = place.latitude * VISTA_RADIANS;
    const double sine = sin(lat), normal = A / sqrt(1 - (1 - SQUASH) * sine * sine);
    const double from_axis = (normal + place.height) * cos(lat);
    return (vista_vec3){from_axis * cos(lon), from_axis * sin(lon),
                        (normal * SQUASH + place.height) * sine};
}

vista_geodetic vista_ellipsoid_place(vista_vec3 point)
{
    /* Each pass gains two digits, from a guess that is exact on the surface. */
    enum { PASSES = 6 };
    const double from_axis = sqrt(point.x * point.x + point.y * point.y);
    double rise = point.z / SQUASH, normal = A, length = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        length = sqrt(from_axis * from_axis + rise * rise);
        const double sine = length > 0 ? rise / length : 0;
        normal = A / sqrt(1 - (1 - SQUASH) * sine * sine);
        rise = point.z + (1 - SQUASH) * normal * sine;
    }
    return (vista_geodetic){atan2(point.y, point.x) / VISTA_RADIANS,
                            atan2(rise, from_axis) / VISTA_RADIANS, length - normal};
}

vista_vec3 vista_ellipsoid_up(vista_vec3 point)
{
    const vista_vec3 up = vista_normalize((vista_vec3){point.x, point.y, point.z / SQUASH});
    return vista_dot(up, up) > 0 ? up : (vista_vec3){0, 0, 1};
}

double vista_ellipsoid_height(vista_vec3 point)
{
    const double radii = vista_length((vista_vec3){point.x / A, point.y / A, point.z / B});
    return radii > 0 ? vista_length(point) * (1 - 1 / radii) : -B;
}

/* The cosine and sine of half the angle from +x to the direction x, y, but for their sign. */
static vista_vec3 halved(double x, double y)
{
    const double length = sqrt(x * x + y * y);
    return vista_normalize(x >= 0 ? (vista_vec3){length > 0 ? length + x : 1, y}
                                  : (vista_vec3){y, length - x});
}

void vista_ellipsoid_frame(vista_vec3 point, double rotation[4])
{
    /* About X by 180 degrees less the latitude, then about Z by 90 more than the longitude. */
    const vista_vec3 up = vista_ellipsoid_up(point);
    const vista_vec3 tilt = halved(-sqrt(up.x * up.x + up.y * up.y), up.z),
                     turn = halved(-up.y, up.x);
    rotation[0] = turn.x * tilt.y;
    rotation[1] = turn.y * tilt.y;
    rotation[2] = turn.y * tilt.x;
    rotation[3] = turn.x * tilt.x;
}

double vista_horizon_distance(vista_vec3 eye)
{
    const double height = vista_ellipsoid_height(eye);
    return height > 0 ? sqrt(height * (height + 2 * A)) : 0;
}

vista_horizon vista_horizon_of(vista_vec3 eye, double height)
{
    vista_horizon horizon = {{1 / (A + height), 1 / (A + height), 1 / (B + height)}};
    horizon.eye = vista_mul(eye, horizon.per_metre);
    horizon.square = vista_dot(horizon.eye, horizon.eye) - 1;
    return horizon;
}

/* The Earth's shadow is convex, so the corners decide. */
bool vista_horizon_hides(const vista_horizon *horizon, const vista_box *box,
                         const double rotation[4], vista_vec3 origin)
{
    bool hidden = horizon->square > 0;
    for (int i = 0; hidden && i < 8; i++) {
        const vista_vec3 corner = {(i & 1 ? box->max : box->min)[0],
                                   (i & 2 ? box->max : box->min)[1],
                                   (i & 4 ? box->max : box->min)[2]};
        const vista_vec3 point = vista_add(origin, vista_rotate(rotation, corner));
        const vista_vec3 way = vista_sub(vista_mul(point, horizon->per_metre), horizon->eye);
        const double down = -vista_dot(way, horizon->eye);
        hidden = down > horizon->square && down * down > horizon->square * vista_dot(way, way);
    }
    return hidden;
}
