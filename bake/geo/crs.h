/* Coordinate reference systems, and the way from them into the world. For one thread. */
#ifndef VISTA_BAKE_CRS_H
#define VISTA_BAKE_CRS_H

#include <ogr_srs_api.h>
#include <string.h>

#include "bake/base/rect.h"
#include "bake/grid/grid.h"
#include "src/tiles/mercator.h"

/* Where the world lies on the Earth, if it does. */
typedef struct vista_site {
    const vista_bake_grid *grid;
    bool georeferenced;
    vista_point origin; /* longitude and latitude */
    vista_mercator mercator;
    int turns;                  /* round a globe: a raster may count longitudes past 180 */
    OGRSpatialReferenceH plane; /* of a world on another planet, or NULL; the baker releases it */
} vista_site;

/* How many times a raster is tried in a world, and the site for each. */
static inline int vista_site_copies(const vista_site *site)
{
    return site->grid->mapping->raster_copies;
}

static inline vista_site vista_site_copy(vista_site site, int copy)
{
    site.turns = copy == 2 ? -1 : copy;
    return site;
}

vista_site vista_site_at(vista_point lonlat);

/* On another planet. A projected `system` is the world's plane; longitudes and latitudes are
 * projected about `lonlat`. */
vista_site vista_site_off_earth(OGRSpatialReferenceH system, vista_point lonlat);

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
    bool is_given;      /* by the file or a key */
    double unit;        /* metres in one of its own; 0 for metres and degrees */
    double height_unit; /* the same for heights, negative for depths; 0 if it has none */
    OGRCoordinateTransformationH to_lonlat, from_lonlat; /* NULL for WGS 84 itself */
    OGRSpatialReferenceH off_earth;                      /* itself, if it is another planet's */
    OGRCoordinateTransformationH to_plane, from_plane;   /* then, once it has joined a site */
} vista_crs;

/* `name`, such as "EPSG:2154" or "local" for plain metres, overrides `declared`, but for heights
 * that it says nothing of. Either may be NULL. */
vista_status vista_crs_open(vista_crs *crs, const char *name, OGRSpatialReferenceH declared,
                            vista_error *error);
void vista_crs_close(vista_crs *crs);

static inline vista_crs vista_crs_lonlat(void)
{
    return (vista_crs){.on_earth = true, .in_degrees = true, .is_given = true};
}

static inline bool vista_crs_is_local(const char *name)
{
    return name && !strcmp(name, "local");
}

static inline bool vista_could_be_degrees(vista_rect extent)
{
    return extent.min.x >= -181 && extent.max.x <= 361 && extent.min.z >= -91 && extent.max.z <= 91;
}

/* Whether `y` is too great for a height and `z` is not, as on a map. */
static inline bool vista_is_northing(double y, double z)
{
    return fabs(y) > 1e5 && fabs(z) < 1e4;
}

/* Metres in a unit of height. If no file or key names one it is 1, or 0 (unknown) in a CRS of feet,
 * where heights in metres and in feet are both common. */
static inline double vista_crs_height_unit(const vista_crs *crs)
{
    return crs->height_unit != 0 ? crs->height_unit : crs->unit != 0 ? 0 : 1;
}

/* Each converts in place, and is false where there is no answer. */
bool vista_crs_to_lonlat(const vista_crs *crs, vista_point *point);
bool vista_crs_to_world(const vista_crs *crs, const vista_site *site, vista_point *point);
bool vista_crs_from_world(const vista_crs *crs, const vista_site *site, vista_point *point);

/* Call it before converting to or from the world. It fails if the two are on different planets, or
 * the CRS is plain and the world a globe. */
vista_status vista_crs_join_site(vista_crs *crs, const vista_site *site, vista_error *error);

#endif
