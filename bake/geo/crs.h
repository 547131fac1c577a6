/* Coordinate reference systems, and the way from them into the world. For one thread. */
#ifndef VISTA_BAKE_CRS_H
#define VISTA_BAKE_CRS_H

#include <ogr_srs_api.h>

#include "bake/geo/rect.h"
#include "src/base/error.h"
#include "src/tiles/mercator.h"

/* Where the world lies on the Earth, if it does. */
typedef struct vista_site {
    bool georeferenced;
    vista_point origin; /* longitude and latitude */
    vista_mercator mercator;
    bool is_globe; /* then the world is the plane of bake/globe/plane.h */
    int turns;     /* round a globe: a raster may count longitudes past 180 */
} vista_site;

/* How many times a raster is tried in a world, and the site for each. */
static inline int vista_site_copies(const vista_site *site)
{
    return site->is_globe ? 3 : 1;
}

static inline vista_site vista_site_copy(vista_site site, int copy)
{
    site.turns = copy == 2 ? -1 : copy;
    return site;
}

vista_site vista_site_at(vista_point lonlat);

/* The middle of places given one at a time, on either side of the date line. Start from zero. */
typedef struct vista_span {
    bool started;
    vista_rect lonlat;
} vista_span;

void vista_span_include(vista_span *span, vista_point lonlat);
vista_point vista_span_middle(const vista_span *span);

/* Points of a CRS have its easting or longitude in x and its northing or latitude in z. A zeroed
 * one is a plain map in metres, whose north is the world's -Z. */
typedef struct vista_crs {
    bool on_earth, in_degrees;
    OGRCoordinateTransformationH to_lonlat, from_lonlat; /* NULL for WGS 84 itself */
} vista_crs;

/* `name`, such as "EPSG:2154", overrides `declared`. Either may be NULL. */
vista_status vista_crs_open(vista_crs *crs, const char *name, OGRSpatialReferenceH declared,
                            vista_error *error);
void vista_crs_close(vista_crs *crs);

static inline vista_crs vista_crs_lonlat(void)
{
    return (vista_crs){.on_earth = true, .in_degrees = true};
}

/* Each converts in place, and is false where there is no answer. */
bool vista_crs_to_lonlat(const vista_crs *crs, vista_point *point);
bool vista_crs_to_world(const vista_crs *crs, const vista_site *site, vista_point *point);
bool vista_crs_from_world(const vista_crs *crs, const vista_site *site, vista_point *point);

/* Fails if the CRS is on the Earth and the world is not, or is plain and the world a globe. */
vista_status vista_crs_check_site(const vista_crs *crs, const vista_site *site, vista_error *error);

#endif
