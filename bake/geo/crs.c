#include "bake/geo/crs.h"

#include <strings.h>

vista_site vista_site_at(vista_point lonlat)
{
    vista_site site = {.georeferenced = true, .origin = lonlat};
    vista_mercator_init(&site.mercator, lonlat.x, lonlat.z);
    return site;
}

vista_site vista_site_off_earth(OGRSpatialReferenceH system, vista_point lonlat)
{
    vista_site site = {.plane = OSRClone(system)};
    if (OSRIsGeographic(system)) {
        site.origin = lonlat;
        OSRSetTM(site.plane, lonlat.z, lonlat.x, 1, 0, 0);
    }
    OSRSetAxisMappingStrategy(site.plane, OAMS_TRADITIONAL_GIS_ORDER);
    return site;
}

void vista_span_include(vista_span *span, vista_point lonlat)
{
    if (!span->started)
        *span = (vista_span){true, {lonlat, lonlat}};
    lonlat.x -= 360 * round((lonlat.x - vista_rect_at(span->lonlat, 0.5, 0.5).x) / 360);
    vista_rect_include(&span->lonlat, lonlat);
}

vista_point vista_span_middle(const vista_span *span)
{
    /* Rounded, so that an origin can be written down and does not hang on a last bit. */
    vista_point middle = vista_rect_at(span->lonlat, 0.5, 0.5);
    return (vista_point){round(remainder(middle.x, 360) * 1e6) / 1e6, round(middle.z * 1e6) / 1e6};
}

static vista_status link_to_lonlat(vista_crs *crs, OGRSpatialReferenceH system, vista_error *error)
{
    crs->on_earth = true;
    OGRSpatialReferenceH lonlat = OSRNewSpatialReference(SRS_WKT_WGS84_LAT_LONG);
    OSRSetAxisMappingStrategy(lonlat, OAMS_TRADITIONAL_GIS_ORDER);
    bool same = OSRIsSame(system, lonlat);
    if (!same) {
        crs->to_lonlat = OCTNewCoordinateTransformation(system, lonlat);
        crs->from_lonlat = OCTNewCoordinateTransformation(lonlat, system);
    }
    OSRRelease(lonlat);
    if (same || (crs->to_lonlat && crs->from_lonlat))
        return VISTA_OK;
    vista_crs_close(crs);
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "its CRS, %s, cannot be converted to WGS 84",
                      OSRGetName(system));
}

static double height_unit_of(OGRSpatialReferenceH system)
{
    OGRAxisOrientation direction = OAO_Up;
    if (!system || !OSRIsVertical(system))
        return 0;
    OSRGetAxis(system, "VERT_CS", 0, &direction);
    return OSRGetTargetLinearUnits(system, "VERT_CS", NULL) * (direction == OAO_Down ? -1 : 1);
}

static vista_status describe(vista_crs *crs, OGRSpatialReferenceH system, vista_error *error)
{
    const double earth_radius = 6.37e6;
    const char *name = OSRGetName(system);
    crs->in_degrees = OSRIsGeographic(system);
    const double unit = crs->in_degrees ? 1 : OSRGetLinearUnits(system, NULL);
    crs->unit = unit > 0 && unit != 1 ? unit : 0;
    if (OSRIsVertical(system))
        crs->height_unit = height_unit_of(system);
    if (!crs->in_degrees && !OSRIsProjected(system)) {
        /* A GeoPackage without a CRS gives a name that starts with "Undefined". */
        crs->is_given = !name || strncasecmp(name, "Undefined", strlen("Undefined")) != 0;
        return VISTA_OK;
    }
    crs->is_given = true;
    if (fabs(OSRGetSemiMajor(system, NULL) / earth_radius - 1) < 0.01)
        return link_to_lonlat(crs, system, error);
    crs->off_earth = OSRClone(system);
    return VISTA_OK;
}

static bool define(OGRSpatialReferenceH system, const char *name)
{
    /* GDAL would also take a URL or a file's name, and fetch it. */
    bool spelled_out = strchr(name, '[') || name[0] == '+';
    return (spelled_out || (strchr(name, ':') && !strpbrk(name, "/\\"))) &&
           OSRSetFromUserInput(system, name) == OGRERR_NONE;
}

vista_status vista_crs_open(vista_crs *crs, const char *name, OGRSpatialReferenceH declared,
                            vista_error *error)
{
    *crs = (vista_crs){.is_given = name != NULL, .height_unit = height_unit_of(declared)};
    if (!name)
        return declared ? describe(crs, declared, error) : VISTA_OK;
    if (vista_crs_is_local(name))
        return VISTA_OK;
    OGRSpatialReferenceH system = OSRNewSpatialReference(NULL);
    OSRSetAxisMappingStrategy(system, OAMS_TRADITIONAL_GIS_ORDER);
    vista_status status =
        define(system, name)
            ? describe(crs, system, error)
            : VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                         "crs: '%s' is not a known CRS such as EPSG:32632, or local", name);
    OSRRelease(system);
    return status;
}

void vista_crs_close(vista_crs *crs)
{
    OCTDestroyCoordinateTransformation(crs->to_lonlat);
    OCTDestroyCoordinateTransformation(crs->from_lonlat);
    OCTDestroyCoordinateTransformation(crs->to_plane);
    OCTDestroyCoordinateTransformation(crs->from_plane);
    if (crs->off_earth)
        OSRRelease(crs->off_earth);
    *crs = (vista_crs){0};
}

static bool convert(OGRCoordinateTransformationH conversion, vista_point *point)
{
    return (!conversion || OCTTransform(conversion, 1, &point->x, &point->z, NULL)) &&
           isfinite(point->x) && isfinite(point->z);
}

bool vista_crs_to_lonlat(const vista_crs *crs, vista_point *point)
{
    return (crs->on_earth || crs->in_degrees) && convert(crs->to_lonlat, point) &&
           fabs(point->z) <= 90;
}

static double plane_unit(const vista_crs *crs, const vista_site *site)
{
    return crs->to_plane ? OSRGetLinearUnits(site->plane, NULL) : crs->unit != 0 ? crs->unit : 1;
}

bool vista_crs_to_world(const vista_crs *crs, const vista_site *site, vista_point *point)
{

    if (crs->on_earth)
        return vista_crs_to_lonlat(crs, point) && site->grid->mapping->from_lonlat(site, point);
    const bool found = convert(crs->to_plane, point);
    const double unit = plane_unit(crs, site);
    *point = (vista_point){point->x * unit, -point->z * unit};
    return found;
}

bool vista_crs_from_world(const vista_crs *crs, const vista_site *site, vista_point *point)
{
    if (crs->on_earth) {
        if (!site->grid->mapping->to_lonlat(site, point))
            return false;
        if (crs->from_lonlat) /* PROJ refuses a latitude that is rounded past a pole */
            point->z = VISTA_CLAMP(point->z, -90, 90);
        return convert(crs->from_lonlat, point);
    }
    const double unit = plane_unit(crs, site);
    *point = (vista_point){point->x / unit, -point->z / unit};
    return convert(crs->from_plane, point);
}

static vista_status join_off_earth(vista_crs *crs, const vista_site *site, vista_error *error)
{
    if (site->plane && !crs->to_plane && !crs->from_plane) {
        crs->to_plane = OCTNewCoordinateTransformation(crs->off_earth, site->plane);
        crs->from_plane = OCTNewCoordinateTransformation(site->plane, crs->off_earth);
    }
    if (crs->to_plane && crs->from_plane)
        return VISTA_OK;
    return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                      "its CRS, %s, is not on the world's planet; only a planar world can be off "
                      "the Earth, and its first height map says where",
                      OSRGetName(crs->off_earth));
}

vista_status vista_crs_join_site(vista_crs *crs, const vista_site *site, vista_error *error)
{
    if (crs->off_earth)
        return join_off_earth(crs, site, error);
    if (crs->on_earth && site->plane)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "it is taken to lie on the Earth, and the terrain does not; give its "
                          "\"crs\"");
    if (crs->on_earth && !site->georeferenced)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "it is georeferenced and the world is not; give the world an \"origin\"");
    if (!crs->on_earth && !vista_has_map_axes(site->grid))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "it does not say where on the Earth it lies, as a geodetic world needs; "
                          "give longitudes and latitudes, or its \"crs\"");
    return VISTA_OK;
}
