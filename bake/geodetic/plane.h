/* A globe is baked as a plane of longitude and latitude, scaled to be about metres at the equator,
 * with +X to the east and +Z to the south. Only what is stored is wrapped round the Earth. */
#ifndef VISTA_BAKE_PLANE_H
#define VISTA_BAKE_PLANE_H

#include "bake/base/rect.h"
#include "bake/grid/grid.h"
#include "bake/grid/tangent.h"
#include "src/tiles/ellipsoid.h"

static inline vista_point vista_plane_point(double longitude, double latitude)
{
    return (vista_point){longitude * VISTA_DEGREE, 0 - latitude * VISTA_DEGREE};
}

static inline vista_geodetic vista_plane_place(vista_point at, double height)
{
    return (vista_geodetic){at.x / VISTA_DEGREE, 0 - at.z / VISTA_DEGREE, height};
}

static inline vista_rect vista_plane_earth(void)
{
    return (vista_rect){vista_plane_point(-180, 90), vista_plane_point(180, -90)};
}

/* Metres on the ground to one along the plane's X. */
static inline double vista_plane_shrink(double z)
{
    return fmax(cos(z / VISTA_DEGREE * VISTA_RADIANS), 0);
}

static inline vista_vec3 vista_plane_wrap(vista_point at, double height)
{
    return vista_ellipsoid_point(vista_plane_place(at, height));
}

/* The plane's x and z, with the height as y. Of the longitudes that will do, the nearest to
 * `near`. */
vista_vec3 vista_plane_unwrap(vista_vec3 point, double near);

/* A tile's whole rectangle, and the part of it that is on the Earth. */
vista_rect vista_plane_square(vista_tile_key key);
vista_rect vista_plane_tile(vista_tile_key key);
vista_tile_key vista_plane_tile_at(int level, vista_point at);

/* The least rectangle of whole tiles of a level that holds `rect`. */
vista_rect vista_plane_snap(vista_rect rect, int level);

/* Metres on the ground from west to east where it is widest, and from north to south. */
vista_point vista_plane_size(vista_rect rect);

/* How far the middle of a straight line of that length lies under the ground between its ends. */
static inline double vista_chord_sag(double metres)
{
    return metres * metres / (8 * VISTA_EQUATOR_RADIUS);
}

/* The Earth-centred box round a rectangle between two heights. */
vista_box vista_plane_box(vista_rect rect, double lowest, double highest);

vista_tangent vista_tangent_at(vista_vec3 origin);

/* At sea level in the middle of the tile. */
vista_tangent vista_tangent_of_tile(vista_tile_key key);

/* The place at sea level that has these x and z in the frame. */
vista_point vista_tangent_sea_point(const vista_tangent *frame, vista_point local);

#endif
