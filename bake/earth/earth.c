#include "bake/earth/earth.h"

#include <proj.h>

#define GEOID "egm96_15.gtx"

static const vista_vec3 nowhere = {NAN, NAN, NAN};

vista_status vista_earth_open(vista_earth *earth, vista_grid_kind grid, const double origin[2],
                              vista_datum datum, vista_error *error)
{
    *earth = (vista_earth){vista_grid_of(grid)};
    vista_mercator_init(&earth->map, origin[0], origin[1]);
    if (datum == VISTA_DATUM_DEFAULT ? !earth->grid->has_map_axes : datum == VISTA_DATUM_ELLIPSOID)
        return VISTA_OK;
    if (!(earth->context = proj_context_create()))
        return VISTA_FAIL_MEMORY(error);
    proj_log_level(earth->context, PJ_LOG_NONE);
    proj_context_set_enable_network(earth->context, false);
    earth->geoid = proj_create(earth->context, "+proj=vgridshift +multiplier=1 +grids=" GEOID);
    if (!earth->geoid)
        earth->geoid = proj_create(earth->context,
                                   "+proj=vgridshift +multiplier=1 +grids=us_nga_egm96_15.tif");
    return earth->geoid ? VISTA_OK
                        : VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND,
                                     "heights above sea level need PROJ's geoid, " GEOID
                                     "; install proj-data, or name its folder in PROJ_DATA");
}

void vista_earth_close(vista_earth *earth)
{
    proj_destroy(earth->geoid);
    if (earth->context)
        proj_context_destroy(earth->context);
    *earth = (vista_earth){0};
}

/* How far a height of 0 lies above the ellipsoid. */
static double datum_height(const vista_earth *earth, vista_geodetic place)
{
    if (!earth->geoid)
        return 0;
    const PJ_COORD at = {{place.longitude * VISTA_RADIANS, place.latitude * VISTA_RADIANS, 0, 0}};
    const double height = proj_trans(earth->geoid, PJ_FWD, at).xyz.z;
    return isfinite(height) ? height : NAN;
}

vista_vec3 vista_earth_from_world(const vista_earth *earth, vista_vec3 point)
{
    vista_geodetic place;
    if (!earth->grid)
        return vista_affine_vector(&VISTA_AFFINE_TO_Z_UP, point);
    if (!earth->grid->has_map_axes && !earth->geoid)
        return point;
    if (!earth->grid->to_lonlat(&earth->map, point, &place))
        return nowhere;
    place.height += datum_height(earth, place);
    return vista_ellipsoid_point(place);
}

vista_vec3 vista_earth_to_world(const vista_earth *earth, vista_vec3 point)
{
    if (!earth->grid)
        return vista_affine_vector(&VISTA_AFFINE_FROM_Z_UP, point);
    vista_geodetic place = vista_ellipsoid_place(point);
    place.height -= datum_height(earth, place);
    return earth->grid->from_lonlat(&earth->map, place, &point) ? point : nowhere;
}

vista_affine vista_earth_near(const vista_earth *earth, vista_vec3 point)
{
    const vista_vec3 at = vista_earth_from_world(earth, point);
    if (!earth->grid)
        return (vista_affine){{1, 0, 0}, {0, 0, 1}, {0, -1, 0}, at};
    if (!earth->grid->has_map_axes)
        return vista_affine_translation(at);
    /* The map's north is the true one only on its meridian. */
    const vista_vec3 beside =
        vista_earth_from_world(earth, vista_add(point, (vista_vec3){1, 0, 0}));
    const vista_vec3 up = vista_ellipsoid_up(at);
    const vista_vec3 south = vista_normalize(vista_cross(vista_sub(beside, at), up));
    return (vista_affine){vista_cross(up, south), up, south, at};
}

vista_status vista_geoid_height(vista_geoid *geoid, vista_point lonlat, double *metres,
                                vista_error *error)
{
    if (!geoid->earth.geoid) {
        vista_earth_close(&geoid->earth);
        VISTA_TRY(vista_earth_open(&geoid->earth, VISTA_GRID_GEODETIC, (double[2]){0},
                                   VISTA_DATUM_SEA, error));
    }
    *metres = datum_height(&geoid->earth, (vista_geodetic){lonlat.x, lonlat.z});
    return isnan(*metres) ? VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                                       "PROJ's geoid has no height at %g, %g", lonlat.x, lonlat.z)
                          : VISTA_OK;
}

vista_status vista_geoid_convert(vista_geoid *geoid, vista_point lonlat, vista_datum from,
                                 vista_datum to, double *height, vista_error *error)
{
    double rise;
    if (from == VISTA_DATUM_DEFAULT || from == to)
        return VISTA_OK;
    VISTA_TRY(vista_geoid_height(geoid, lonlat, &rise, error));
    *height += to == VISTA_DATUM_ELLIPSOID ? rise : -rise;
    return VISTA_OK;
}
