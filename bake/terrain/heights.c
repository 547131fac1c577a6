#include "bake/terrain/heights.h"

#include <strings.h>

#include "bake/geo/voids.h"
#include "bake/globe/plane.h"

/* For an image that says nothing of its size: hills a tenth as high as it is wide, up to alps. */
#define DEFAULT_SPACING 10.0
#define DEFAULT_RELIEF_SHARE 0.1
#define DEFAULT_RELIEF_LIMIT 3000.0

/* Many files mark voids with -32768 or the least float and do not declare it. */
#define LOWEST_HEIGHT (-30000.0)
#define HIGHEST_HEIGHT 1e6

static void span_globe(const vista_description *d, vista_raster_file *file)
{
    static const double whole[2][2] = {{-180, 180}, {-90, 90}};
    const bool has_area = !isnan(d->area.lon[0]);
    const double *lon = has_area ? d->area.lon : whole[0], *lat = has_area ? d->area.lat : whole[1];
    const double spanning[6] = {lon[0], (lon[1] - lon[0]) / file->width, 0, lat[1],
                                0,      (lat[0] - lat[1]) / file->height};
    memcpy(file->transform, spanning, sizeof spanning);
    file->crs = vista_crs_lonlat();
}

vista_status vista_heights_open(const vista_description *description, const char *path,
                                vista_raster_file *file, vista_error *error)
{
    const vista_terrain_spec *spec = &description->terrain;
    VISTA_TRY(vista_raster_file_open(file, path, spec->crs, error));
    if (!file->is_plain && isnan(spec->spacing[0])) {
        vista_status status = description->is_globe
                                  ? vista_raster_file_unfold(file, spec->crs, &spec->no_data, error)
                                  : VISTA_OK;
        if (status != VISTA_OK)
            vista_raster_file_close(file);
        return status;
    }
    if (file->crs.on_earth || spec->sources.count > 1) {
        const char *cause = file->is_plain
                                ? "it does not say where it lies, so it cannot join other maps"
                                : "it has a spacing of its own; remove terrain.spacing";
        vista_raster_file_close(file);
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "%s: %s", path, cause);
    }
    if (description->is_globe) {
        span_globe(description, file);
        return VISTA_OK;
    }
    double across = isnan(spec->spacing[0]) ? DEFAULT_SPACING : spec->spacing[0];
    double down = isnan(spec->spacing[1]) ? DEFAULT_SPACING : spec->spacing[1];
    double centred[6] = {-across * file->width / 2, across, 0, down * file->height / 2, 0, -down};
    memcpy(file->transform, centred, sizeof centred);
    file->is_plain = true;
    return VISTA_OK;
}

vista_status vista_heights_span(const vista_description *description, vista_span *span,
                                vista_error *error)
{
    const vista_terrain_spec *spec = &description->terrain;
    for (size_t i = 0; i < spec->sources.count; i++) {
        vista_raster_file file;
        bool others_on_earth = span->started;
        VISTA_TRY(vista_heights_open(description, spec->sources.items[i], &file, error));
        vista_raster_file_span(&file, span);
        bool mixed = i > 0 && file.crs.on_earth != others_on_earth;
        vista_raster_file_close(&file);
        if (mixed)
            return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                              "%s: only one of it and %s has a CRS; give terrain.crs", file.path,
                              spec->sources.items[0]);
    }
    return VISTA_OK;
}

/* metres = offset + scale * value */
typedef struct units {
    double scale, offset;
    bool guessed;
} units;

/* The value of white in an image; floats run from 0 to 1. */
static double full_value(GDALRasterBandH band)
{
    switch (GDALGetRasterDataType(band)) {
    case GDT_Byte: return UINT8_MAX;
    case GDT_UInt16: return UINT16_MAX;
    case GDT_Int16: return INT16_MAX;
    default: return 1;
    }
}

static units units_of(const vista_terrain_spec *spec, const vista_raster_file *file)
{
    GDALRasterBandH band = GDALGetRasterBand(file->dataset, 1);
    const double *range = spec->height_range;
    if (!isnan(range[0]))
        return (units){(range[1] - range[0]) / full_value(band), range[0] + spec->height_offset,
                       false};
    if (!isnan(spec->height_scale))
        return (units){spec->height_scale, spec->height_offset, false};
    GDALDataType type = GDALGetRasterDataType(band);
    if (file->is_plain && (type == GDT_Byte || type == GDT_UInt16)) {
        double relief = DEFAULT_RELIEF_SHARE * file->transform[1] * (file->width - 1) *
                        (file->crs.in_degrees ? VISTA_DEGREE : 1);
        return (units){fmin(relief, DEFAULT_RELIEF_LIMIT) / full_value(band), spec->height_offset,
                       true};
    }
    const char *unit = GDALGetRasterUnitType(band);
    bool feet = !strcasecmp(unit, "ft") || !strcasecmp(unit, "foot") || !strcasecmp(unit, "feet");
    bool survey_feet = !strcasecmp(unit, "US survey foot") || !strcasecmp(unit, "ftUS");
    double metres = feet ? 0.3048 : survey_feet ? 1200.0 / 3937 : 1;
    return (units){metres * GDALGetRasterScale(band, NULL),
                   metres * GDALGetRasterOffset(band, NULL) + spec->height_offset, false};
}

static void warn_of_guesses(const vista_baker *baker, const vista_raster_file *file)
{
    const vista_terrain_spec *spec = &baker->description.terrain;
    GDALRasterBandH band = GDALGetRasterBand(file->dataset, 1);
    units u = units_of(spec, file);
    if (file->is_plain && baker->site.is_globe && isnan(baker->description.area.lon[0]))
        vista_baker_warn(baker, "%s: not georeferenced; it is taken to span the Earth (area)",
                         file->path);
    if (file->is_plain && !baker->site.is_globe && isnan(spec->spacing[0]))
        vista_baker_warn(baker,
                         "%s: not georeferenced; its samples are taken to be %g m apart "
                         "(terrain.spacing)",
                         file->path, DEFAULT_SPACING);
    if (u.guessed)
        vista_baker_warn(baker,
                         "%s: black to white is taken to be %g to %g m (terrain.heightRange)",
                         file->path, u.offset, u.offset + u.scale * full_value(band));
    if (GDALGetRasterCount(file->dataset) > 2 || GDALGetRasterColorTable(band))
        vista_baker_warn(baker, "%s: a colour image; its first band is taken as heights",
                         file->path);
}

vista_status vista_heights_warn(const vista_baker *baker, vista_error *error)
{
    const double lowest_land = -500;
    if (baker->site.is_globe && baker->mosaic.lowest < lowest_land)
        vista_baker_warn(baker,
                         "the ground reaches down to %.0f m, and is baked dry (terrain.flood)",
                         baker->mosaic.lowest);
    VISTA_EACH (const vista_height_map, map, baker->mosaic.maps) {
        vista_raster_file file;
        if (map > baker->mosaic.maps.items && map->path == map[-1].path)
            continue;
        VISTA_TRY(vista_heights_open(&baker->description, map->path, &file, error));
        warn_of_guesses(baker, &file);
        vista_raster_file_close(&file);
    }
    return VISTA_OK;
}

static bool add_map(vista_mosaic *mosaic, const vista_height_map *map)
{
    const double clearly_finer = 0.7;
    if (!VISTA_PUSH(NULL, mosaic->maps, *map))
        return false;
    vista_height_map *at = &mosaic->maps.items[mosaic->maps.count - 1];
    for (; at > mosaic->maps.items && map->raster.spacing < clearly_finer * at[-1].raster.spacing;
         at--)
        *at = at[-1];
    *at = *map;
    const vista_rect reach = mosaic->is_globe ? map->land : map->raster.extent;
    vista_rect_include(&mosaic->extent, reach.min);
    vista_rect_include(&mosaic->extent, reach.max);
    mosaic->spacing = fmin(mosaic->spacing, map->raster.spacing);
    return true;
}

/* Whole tiles, so that none is left part sea: a few dozen samples wide, or buckets if less. */
static vista_rect land_of(const vista_baker *baker, const vista_raster *raster)
{
    enum { TILE_SAMPLES = 32 };
    const int sample_level = ilogb(raster->spacing / baker->bucket_size) + 1;
    const int level = VISTA_MIN(sample_level + ilogb(TILE_SAMPLES), VISTA_MAX(sample_level, 0));
    return vista_plane_snap(vista_rect_overlap(raster->extent, baker->area),
                            VISTA_MIN(level, VISTA_GEODETIC_ROOT_LEVEL));
}

static vista_status place_map(vista_baker *baker, const vista_raster_file *file, int copy,
                              vista_error *error)
{
    vista_height_map map = {.path = file->path};
    const vista_site site = vista_site_copy(baker->site, copy);
    VISTA_TRY(vista_raster_place(&map.raster, file, &site, baker->area, error));
    bool wanted = map.raster.width && vista_rects_meet(map.raster.extent, baker->area);
    if (wanted && site.is_globe)
        map.land = land_of(baker, &map.raster);
    if (wanted && add_map(&baker->mosaic, &map)) {
        baker->mosaic.is_regular = file->is_plain && file->transform[1] == -file->transform[5];
        return VISTA_OK;
    }
    vista_raster_free(&map.raster);
    return wanted ? VISTA_FAIL_MEMORY(error) : VISTA_OK;
}

vista_status vista_heights_place(vista_baker *baker, vista_error *error)
{
    const vista_terrain_spec *spec = &baker->description.terrain;
    vista_mosaic *mosaic = &baker->mosaic;
    mosaic->extent = vista_rect_empty();
    mosaic->spacing = INFINITY;
    mosaic->is_globe = baker->site.is_globe;
    for (size_t i = 0; i < spec->sources.count; i++) {
        vista_raster_file file;
        VISTA_TRY(vista_heights_open(&baker->description, spec->sources.items[i], &file, error));
        vista_status status = VISTA_OK;
        for (int copy = 0; copy < vista_site_copies(&baker->site) && status == VISTA_OK; copy++)
            status = place_map(baker, &file, copy, error);
        vista_raster_file_close(&file);
        VISTA_TRY(status);
    }
    if (!mosaic->is_globe)
        mosaic->extent = vista_rect_overlap(mosaic->extent, baker->area);
    if (spec->sources.count && !vista_rect_has_area(mosaic->extent))
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "%s: it lies outside the \"area\"",
                          spec->sources.items[0]);
    return VISTA_OK;
}

typedef struct reading {
    vista_mosaic *mosaic;
    units units;
    float no_data;
    bool floods;
    uint64_t known, unknown;
} reading;

static void note_height(vista_mosaic *mosaic, double height)
{
    mosaic->lowest = VISTA_MIN(mosaic->lowest, height);
    mosaic->highest = VISTA_MAX(mosaic->highest, height);
}

static bool read_heights(void *user, GDALDatasetH dataset, const vista_block *b)
{
    reading *r = user;
    if (GDALRasterIO(GDALGetRasterBand(dataset, 1), GF_Read, b->column, b->row, b->width, b->height,
                     b->cells, b->width, b->height, GDT_Float32, 0, 0) != CE_None)
        return false;
    for (size_t i = 0; i < (size_t)b->width * b->height; i++) {
        float value = b->cells[i].height;
        double height = r->units.offset + r->units.scale * value;
        bool known =
            b->valid[i] && value != r->no_data && height > LOWEST_HEIGHT && height < HIGHEST_HEIGHT;
        height = r->floods ? fmax(height, 0) : height;
        b->cells[i] = vista_height_cell(known ? (float)height : NAN, false);
        r->known += known;
        r->unknown += !known;
        if (known)
            note_height(r->mosaic, height);
    }
    return true;
}

static vista_status load_map(vista_baker *baker, vista_height_map *map, bool *has_heights,
                             vista_error *error)
{
    const vista_terrain_spec *spec = &baker->description.terrain;
    vista_raster_file file;
    VISTA_TRY(vista_heights_open(&baker->description, map->path, &file, error));
    reading r = {&baker->mosaic, units_of(spec, &file), (float)spec->no_data, spec->flood};
    vista_status status =
        vista_raster_load(&map->raster, &file, baker->spill, read_heights, &r, error);
    vista_raster_file_close(&file);
    VISTA_TRY(status);
    *has_heights = r.known > 0;
    if (!r.known || !r.unknown)
        return VISTA_OK;
    bool has_sea = false;
    VISTA_TRY(vista_fill_voids(&map->raster.grid, error));
    if (baker->site.is_globe)
        VISTA_TRY(vista_flood_outer_voids(&map->raster.grid, &has_sea, error));
    if (has_sea)
        note_height(&baker->mosaic, 0);
    return VISTA_OK;
}

vista_status vista_heights_load(vista_baker *baker, vista_error *error)
{
    vista_mosaic *mosaic = &baker->mosaic;
    mosaic->lowest = INFINITY;
    mosaic->highest = -INFINITY;
    for (size_t i = 0; i < mosaic->maps.count;) {
        vista_height_map *map = &mosaic->maps.items[i];
        bool has_heights;
        vista_baker_progress(baker, "height maps", (double)i / (double)mosaic->maps.count);
        VISTA_TRY(load_map(baker, map, &has_heights, error));
        if (has_heights) {
            i++;
            continue;
        }
        if (mosaic->maps.count == 1)
            return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: every sample is a void", map->path);
        vista_raster_free(&map->raster);
        memmove(map, map + 1, (--mosaic->maps.count - i) * sizeof *map);
    }
    return vista_mosaic_link(mosaic) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}
