/* How longitudes, latitudes and rasters map to a globe's plane. */
#include "bake/geodetic/geodetic.h"
#include "bake/geodetic/plane.h"
#include "bake/terrain/heights.h"

static vista_status lay_out(vista_layout *layout, vista_mosaic *mosaic, const vista_description *d,
                            const vista_world_record *old, const vista_reporter *reporter,
                            vista_error *error)
{
    (void)old, (void)reporter;
    const double *lon = d->area.lon, *lat = d->area.lat;
    layout->site = (vista_site){.grid = mosaic->grid, .georeferenced = true};
    layout->bucket_size = vista_plane_square((vista_tile_key){0, 0, 0}).max.z;
    layout->area = vista_plane_earth();
    if (!isnan(lon[0])) {
        const double turns = 360 * floor((lon[0] + 180) / 360), west = lon[0] - turns,
                     east = lon[1] - turns;
        layout->area = (vista_rect){vista_plane_point(west, lat[1]),
                                    vista_plane_point(fmin(east, 180), lat[0])};
        if (east > 180)
            layout->far_area = (vista_rect){vista_plane_point(-180, lat[1]),
                                            vista_plane_point(east - 360, lat[0])};
    }
    return vista_heights_place(layout, mosaic, error);
}

static bool from_lonlat(const vista_site *site, vista_point *p)
{
    (void)site;
    *p = vista_plane_point(remainder(p->x, 360), p->z);
    return true;
}

static bool to_lonlat(const vista_site *site, vista_point *p)
{
    const vista_geodetic place = vista_plane_place(*p, 0);
    *p = (vista_point){place.longitude - 360 * site->turns, place.latitude};
    return true;
}

/* Longitudes must run on across the file, whatever the date line does. */
static bool from_raster(const vista_crs *crs, const vista_site *site, double longitude,
                        vista_point *p)
{
    double near = crs->in_degrees ? p->x : longitude;
    if (crs->in_degrees) /* rounding may take the last row past a pole */
        p->z = VISTA_CLAMP(p->z, -90, 90);
    if (!vista_crs_to_lonlat(crs, p))
        return false;
    *p = vista_plane_point(p->x + 360 * (round((near - p->x) / 360) + site->turns), p->z);
    return true;
}

static double raster_longitude(const vista_site *site, vista_point at, double middle)
{
    (void)middle;
    return at.x / VISTA_DEGREE - 360 * site->turns;
}

/* A raster's projection may not reach to all that is wanted. */
static bool clip_to_raster(vista_rect extent, vista_rect *wanted)
{
    const vista_rect part = vista_rect_overlap(extent, vista_rect_grown(*wanted, 1e-3));
    if (!vista_rect_has_area(vista_rect_overlap(extent, vista_rect_grown(*wanted, -1e-3))))
        return false;
    const bool is_whole = vista_rect_holds(part, extent.min) && vista_rect_holds(part, extent.max);
    *wanted = is_whole ? vista_rect_everything() : part;
    return true;
}

/* It spans the area, or else the Earth. */
static void place_image(const vista_mosaic *mosaic, vista_raster_file *file)
{
    static const double whole[2][2] = {{-180, 180}, {-90, 90}};
    const bool has_area = !isnan(mosaic->area->lon[0]);
    const double *lon = has_area ? mosaic->area->lon : whole[0],
                 *lat = has_area ? mosaic->area->lat : whole[1];
    const double spanning[6] = {lon[0], (lon[1] - lon[0]) / file->width, 0, lat[1],
                                0,      (lat[0] - lat[1]) / file->height};
    memcpy(file->transform, spanning, sizeof spanning);
    file->crs = vista_crs_lonlat();
}

static void warn_of_image(const vista_mosaic *mosaic, const char *path,
                          const vista_reporter *reporter)
{
    if (isnan(mosaic->area->lon[0]))
        vista_warn(reporter, "%s: not georeferenced; it is taken to span the Earth (area)", path);
}

const vista_grid_mapping vista_geodetic_mapping = {
    .lay_out = lay_out,
    .from_lonlat = from_lonlat,
    .to_lonlat = to_lonlat,
    .raster_copies = 3,
    .from_raster = from_raster,
    .raster_longitude = raster_longitude,
    .clip_to_raster = clip_to_raster,
    .prepare_raster = vista_raster_file_unfold,
    .place_image = place_image,
    .warn_of_image = warn_of_image,
};
