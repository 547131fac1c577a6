/* Where a flat world lies, how far it reaches and how large its buckets are. */
#include "bake/planar/origin.h"
#include "bake/planar/planar.h"
#include "bake/rows/rows.h"
#include "bake/terrain/heights.h"
#include "bake/tileset/tileset.h"

#define MAX_METRES 1e8
#define DEFAULT_SPACING 10.0 /* metres, for an image that says nothing of its size */

enum {
    LARGEST_BUCKET = 2048,    /* metres, when the baker chooses */
    TILE_SAMPLES = 80,        /* across a finest tile, so that it has at most 15,000 triangles */
    REGULAR_TILE_SAMPLES = 64 /* a power of two puts a regular grid on the tile's lattice */
};

static vista_rect rect_of(const double x[2], const double z[2])
{
    return (vista_rect){{x[0], z[0]}, {x[1], z[1]}};
}

/* The first of these that is on the Earth: the area, the terrain, the lists, the tilesets. */
static vista_status find_span(const vista_description *d, const vista_mosaic *mosaic,
                              vista_span *span, OGRSpatialReferenceH *off_earth, vista_error *error)
{

    const bool has_area = !isnan(d->area.lon[0]), is_said = has_area || !isnan(d->origin[0]);
    VISTA_TRY(vista_heights_span(mosaic, is_said ? NULL : span, off_earth, error));
    if (has_area)
        *span = (vista_span){true, rect_of(d->area.lon, d->area.lat)};
    if (is_said || d->terrain.sources.count)
        return VISTA_OK;
    VISTA_EACH (const vista_points_spec, spec, d->instances)
        if (!span->started)
            VISTA_TRY(vista_rows_middle(&spec->rows, span, error));
    VISTA_EACH (const vista_buildings_spec, spec, d->buildings)
        if (!span->started)
            VISTA_TRY(vista_rows_middle(&spec->rows, span, error));
    VISTA_EACH (const vista_scene_spec, spec, d->scenes) {
        vista_tileset_site site = {.middle.x = NAN};
        if (!span->started && spec->is_tileset)
            VISTA_TRY(vista_tileset_find_site(spec->options.source, &site, error));
        if (!isnan(site.middle.x))
            vista_span_include(span, site.middle);
    }
    return VISTA_OK;
}

static vista_status choose_site(vista_layout *layout, const vista_description *d,
                                const vista_mosaic *mosaic, const vista_world_record *old,
                                vista_error *error)
{
    const double *given = d->origin;
    vista_span span = {0};
    OGRSpatialReferenceH off_earth = NULL;
    const vista_status status = find_span(d, mosaic, &span, &off_earth, error);
    const vista_point origin = !isnan(given[0]) ? (vista_point){given[0], given[1]}
                               : span.started   ? vista_origin_choose(old, &span)
                                                : (vista_point){0, 0};
    if (off_earth) {
        layout->site = vista_site_off_earth(off_earth, origin);
        OSRRelease(off_earth);
    } else if (span.started || !isnan(given[0])) {
        layout->site = vista_site_at(origin);
    }
    layout->site.grid = mosaic->grid;
    return status;
}

/* Longitudes and latitudes on the world's own planet. */
static vista_status open_lonlat(const vista_site *site, vista_crs *lonlat, vista_error *error)
{
    *lonlat = vista_crs_lonlat();
    if (!site->plane)
        return VISTA_OK;
    OGRSpatialReferenceH system = OSRCloneGeogCS(site->plane);
    OSRSetAxisMappingStrategy(system, OAMS_TRADITIONAL_GIS_ORDER);
    const vista_status status = vista_crs_open(lonlat, NULL, system, error);
    OSRRelease(system);
    return status == VISTA_OK ? vista_crs_join_site(lonlat, site, error) : status;
}

static vista_status choose_area(vista_layout *layout, const vista_description *d,
                                vista_error *error)
{
    enum { PER_SIDE = 16 };

    layout->area = isnan(d->area.x[0]) ? vista_rect_everything() : rect_of(d->area.x, d->area.z);
    if (isnan(d->area.lon[0]))
        return VISTA_OK;
    vista_crs lonlat;
    vista_status status = open_lonlat(&layout->site, &lonlat, error);
    layout->area = vista_rect_empty();
    for (int i = 0; i < 4 * PER_SIDE && status == VISTA_OK; i++) {
        vista_point p = vista_rect_outline(rect_of(d->area.lon, d->area.lat), i, PER_SIDE);
        if (!vista_crs_to_world(&lonlat, &layout->site, &p))
            status = VISTA_FAIL(error, VISTA_ERROR_LIMIT,
                                "area: it reaches too far round the Earth for a flat world");
        vista_rect_include(&layout->area, p);
    }
    vista_crs_close(&lonlat);
    return status;
}

static double choose_bucket_size(const vista_description *d, const vista_mosaic *mosaic)
{
    if (!isnan(d->bucket_size))
        return (float)d->bucket_size; /* meshes hold their scale as a float */
    if (mosaic->maps.count == 0)
        return LARGEST_BUCKET;
    double side = mosaic->spacing * (mosaic->is_regular ? REGULAR_TILE_SAMPLES : TILE_SAMPLES);
    while (side > LARGEST_BUCKET)
        side /= 2;
    while (side * 2 <= LARGEST_BUCKET)
        side *= 2;
    return mosaic->is_regular ? side : floor(side / 16) * 16;
}

static vista_status lay_out(vista_layout *layout, vista_mosaic *mosaic, const vista_description *d,
                            const vista_world_record *old, const vista_reporter *reporter,
                            vista_error *error)
{
    VISTA_TRY(choose_site(layout, d, mosaic, old, error));
    VISTA_TRY(vista_blame_description(reporter, choose_area(layout, d, error), error));
    VISTA_TRY(vista_heights_place(layout, mosaic, error));
    layout->bucket_size = choose_bucket_size(d, mosaic);
    return VISTA_OK;
}

static bool from_lonlat(const vista_site *site, vista_point *p)
{
    return vista_mercator_forward(&site->mercator, p->x, p->z, &p->x, &p->z);
}

static bool to_lonlat(const vista_site *site, vista_point *p)
{
    return vista_mercator_inverse(&site->mercator, p->x, p->z, &p->x, &p->z);
}

static bool from_raster(const vista_crs *crs, const vista_site *site, double longitude,
                        vista_point *p)
{
    (void)longitude;
    return vista_crs_to_world(crs, site, p) && fabs(p->x) < MAX_METRES && fabs(p->z) < MAX_METRES;
}

static double raster_longitude(const vista_site *site, vista_point at, double middle)
{
    (void)site, (void)at;
    return middle;
}

/* It is centred on the origin. */
static void place_image(const vista_mosaic *mosaic, vista_raster_file *file)
{
    const vista_terrain_spec *spec = mosaic->spec;
    double across = isnan(spec->spacing[0]) ? DEFAULT_SPACING : spec->spacing[0];
    double down = isnan(spec->spacing[1]) ? DEFAULT_SPACING : spec->spacing[1];
    double centred[6] = {-across * file->width / 2, across, 0, down * file->height / 2, 0, -down};
    memcpy(file->transform, centred, sizeof centred);
    file->is_plain = true;
    file->crs.unit = 0;
}

static void warn_of_image(const vista_mosaic *mosaic, const char *path,
                          const vista_reporter *reporter)
{
    if (isnan(mosaic->spec->spacing[0]))
        vista_warn(
            reporter,
            "%s: not georeferenced; its samples are taken to be %g m apart (terrain.spacing)", path,
            DEFAULT_SPACING);
}

const vista_grid_mapping vista_planar_mapping = {
    .lay_out = lay_out,
    .from_lonlat = from_lonlat,
    .to_lonlat = to_lonlat,
    .raster_copies = 1,
    .from_raster = from_raster,
    .raster_longitude = raster_longitude,
    .place_image = place_image,
    .warn_of_image = warn_of_image,
    .image_inset = 0.5,
};
