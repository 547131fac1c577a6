#include "bake/geo/raster.h"

#include <cpl_string.h>
#include <gdal_utils.h>
#include <stdlib.h>

#include "bake/globe/plane.h"
#include "store/platform.h"

enum { OUTLINE_STEPS = 32, BLOCK_CELLS = 1 << 18 };

#define MAX_SAMPLES 1e11
#define MAX_METRES 1e8

/* GDAL reads the missing end of an ENVI file as zeros. */
static bool is_short_envi(const vista_raster_file *file)
{
    uint64_t size;
    GDALDataType type = GDALGetRasterDataType(GDALGetRasterBand(file->dataset, 1));
    double needed = (double)file->width * file->height * GDALGetRasterCount(file->dataset) *
                    GDALGetDataTypeSizeBytes(type);
    const char *packed = GDALGetMetadataItem(file->dataset, "file_compression", "ENVI");
    return !strcmp(GDALGetDriverShortName(GDALGetDatasetDriver(file->dataset)), "ENVI") &&
           !(packed && *packed == '1') && !strcmp(GDALGetDescription(file->dataset), file->path) &&
           vista_file_size(file->path, &size, NULL) == VISTA_OK && (double)size < needed;
}

static vista_status read_header(vista_raster_file *file, const char *crs, vista_error *error)
{
    double inverse[6];
    file->width = GDALGetRasterXSize(file->dataset);
    file->height = GDALGetRasterYSize(file->dataset);
    if (GDALGetRasterCount(file->dataset) == 0)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "it holds no raster or several; take one out with gdal_translate");
    if (file->width < 2 || file->height < 2)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "it has %d x %d samples; the least is 2 x 2",
                          file->width, file->height);
    if (is_short_envi(file))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "cut short: it is smaller than its header says");
    const double *t = file->transform;
    file->is_plain = GDALGetGeoTransform(file->dataset, file->transform) != CE_None ||
                     (t[0] == 0 && t[1] == 1 && t[3] == 0 && t[5] == 1);
    if (file->is_plain)
        return VISTA_OK;
    if (!GDALInvGeoTransform(file->transform, inverse))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "its pixels have no size");
    return vista_crs_open(&file->crs, crs, GDALGetSpatialRef(file->dataset), error);
}

vista_status vista_raster_file_open(vista_raster_file *file, const char *path, const char *crs,
                                    vista_error *error)
{
    *file = (vista_raster_file){.path = path};
    VISTA_TRY(vista_dataset_open(path, GDAL_OF_RASTER, &file->dataset, error));
    vista_status status = read_header(file, crs, error);
    if (status != VISTA_OK) {
        vista_error_prefix(error, "%s", path);
        vista_raster_file_close(file);
    }
    return status;
}

void vista_raster_file_close(vista_raster_file *file)
{
    if (file->dataset)
        GDALClose(file->dataset);
    file->dataset = NULL;
    vista_crs_close(&file->crs);
}

static vista_point apply(const double t[6], vista_point p)
{
    return (vista_point){t[0] + t[1] * p.x + t[2] * p.z, t[3] + t[4] * p.x + t[5] * p.z};
}

static vista_rect pixel_centres(const vista_raster_file *file)
{
    return (vista_rect){{0.5, 0.5}, {file->width - 0.5, file->height - 0.5}};
}

/* The latitudes that a folded file may reach, as x and z; both 0 for any other. */
static vista_point folded_latitudes(const vista_raster_file *file)
{
    const vista_rect edges = {{0, 0}, {file->width, file->height}};
    double turned = 0, last = 0, south = 90, north = -90;
    for (int i = 0; i <= 4 * OUTLINE_STEPS; i++) {
        vista_point p = apply(file->transform,
                              vista_rect_outline(edges, i % (4 * OUTLINE_STEPS), OUTLINE_STEPS));
        if (!vista_crs_to_lonlat(&file->crs, &p))
            return (vista_point){-90, 90};
        turned += i ? remainder(p.x - last, 360) : 0;
        last = p.x, south = fmin(south, p.z), north = fmax(north, p.z);
    }
    if (fabs(turned) < 180)
        return (vista_point){0, 0};
    return south + north > 0 ? (vista_point){south, 90} : (vista_point){-90, north};
}

/* Resampling must not blend it into heights. NaN if the file says, or can have none. */
static double void_marker(const vista_raster_file *file, const double *no_data)
{
    GDALRasterBandH band = GDALGetRasterBand(file->dataset, 1);
    int is_declared = 0;
    GDALGetRasterNoDataValue(band, &is_declared);
    if (!no_data || !isnan(*no_data))
        return no_data ? *no_data : NAN;
    return !is_declared && GDALDataTypeIsSigned(GDALGetRasterDataType(band)) ? INT16_MIN : NAN;
}

/* With enough columns for the outermost circle round a pole. */
static GDALDatasetH warp_to_lonlat(vista_raster_file *file, const char *crs, vista_point latitudes,
                                   double marker)
{
    const double side = VISTA_MAX(file->width, file->height);
    char **arguments = CSLTokenizeString(CPLSPrintf(
        "-of VRT -t_srs EPSG:4326 -r bilinear -et 0 -ts %.0f %.0f -te -180 %.12g 180 %.12g",
        3 * side, side, latitudes.x, latitudes.z));
    if (crs)
        arguments = CSLAddString(CSLAddString(arguments, "-s_srs"), crs);
    if (!isnan(marker))
        arguments =
            CSLAddString(CSLAddString(arguments, "-srcnodata"), CPLSPrintf("%.17g", marker));
    GDALWarpAppOptions *options = GDALWarpAppOptionsNew(arguments, NULL);
    CSLDestroy(arguments);
    GDALDatasetH warped = options ? GDALWarp("", NULL, 1, &file->dataset, options, NULL) : NULL;
    GDALWarpAppOptionsFree(options);
    return warped;
}

vista_status vista_raster_file_unfold(vista_raster_file *file, const char *crs,
                                      const double *no_data, vista_error *error)
{
    if (!file->crs.on_earth || file->crs.in_degrees)
        return VISTA_OK;
    const vista_point latitudes = folded_latitudes(file);
    if (latitudes.x == latitudes.z)
        return VISTA_OK;
    GDALDatasetH unfolded = warp_to_lonlat(file, crs, latitudes, void_marker(file, no_data));
    if (!unfolded)
        return vista_dataset_damaged(file->path, error);
    GDALReleaseDataset(file->dataset); /* the new one keeps it open */
    file->dataset = unfolded;
    file->width = GDALGetRasterXSize(unfolded);
    file->height = GDALGetRasterYSize(unfolded);
    GDALGetGeoTransform(unfolded, file->transform);
    vista_crs_close(&file->crs);
    file->crs = vista_crs_lonlat();
    return VISTA_OK;
}

void vista_raster_file_span(const vista_raster_file *file, vista_span *span)
{
    for (int i = 0; i < 4 * OUTLINE_STEPS; i++) {
        vista_point p =
            apply(file->transform, vista_rect_outline(pixel_centres(file), i, OUTLINE_STEPS));
        if (vista_crs_to_lonlat(&file->crs, &p))
            vista_span_include(span, p);
    }
}

typedef struct placing {
    const vista_raster_file *file;
    const vista_site *site;
    vista_point first; /* the pixel coordinates of sample 0, 0 */
    double inverse[6];
    double middle; /* its longitude, on a globe */
} placing;

/* Longitudes must run on across the file, whatever the date line does. */
static bool crs_to_globe(const placing *job, vista_point *p)
{
    const vista_crs *crs = &job->file->crs;
    double near = crs->in_degrees ? p->x : job->middle;
    if (crs->in_degrees) /* rounding may take the last row past a pole */
        p->z = VISTA_CLAMP(p->z, -90, 90);
    if (!vista_crs_to_lonlat(crs, p))
        return false;
    *p = vista_plane_point(p->x + 360 * (round((near - p->x) / 360) + job->site->turns), p->z);
    return true;
}

static bool sample_to_world(const void *user, vista_point *p)
{
    const placing *job = user;
    *p = apply(job->file->transform, (vista_point){p->x + job->first.x, p->z + job->first.z});
    if (job->site->is_globe)
        return crs_to_globe(job, p);
    return vista_crs_to_world(&job->file->crs, job->site, p) && fabs(p->x) < MAX_METRES &&
           fabs(p->z) < MAX_METRES;
}

static bool world_to_sample(const void *user, vista_point *p)
{
    const placing *job = user;
    const vista_raster_file *file = job->file;
    double near = job->site->is_globe
                      ? p->x / VISTA_DEGREE - 360 * job->site->turns
                      : apply(file->transform, vista_rect_at(pixel_centres(file), 0.5, 0.5)).x;
    if (!vista_crs_from_world(&file->crs, job->site, p))
        return false;
    if (file->crs.in_degrees) /* the file may count longitudes past 180 */
        p->x -= 360 * round((p->x - near) / 360);
    *p = apply(job->inverse, *p);
    *p = (vista_point){p->x - job->first.x, p->z - job->first.z};
    return true;
}

static vista_rect map_outline(const placing *job, vista_mapping *map, vista_rect rect)
{
    vista_rect image = vista_rect_empty();
    for (int i = 0; i < 4 * OUTLINE_STEPS; i++) {
        vista_point p = vista_rect_outline(rect, i, OUTLINE_STEPS);
        if (map(job, &p))
            vista_rect_include(&image, p);
    }
    return image;
}

static void choose_window(vista_raster *raster, const placing *job, vista_rect wanted)
{
    vista_rect window = {{0, 0}, {job->file->width - 1, job->file->height - 1}};
    if (job->site->is_globe) { /* a projection may not reach to all that is wanted */
        vista_rect own = map_outline(job, sample_to_world, window);
        vista_rect part = vista_rect_overlap(own, vista_rect_grown(wanted, 1e-3));
        if (!vista_rect_has_area(vista_rect_overlap(own, vista_rect_grown(wanted, -1e-3))))
            return;
        bool whole = vista_rect_holds(part, own.min) && vista_rect_holds(part, own.max);
        wanted = whole ? vista_rect_everything() : part;
    }
    if (isfinite(wanted.min.x))
        window = vista_rect_overlap(window,
                                    vista_rect_grown(map_outline(job, world_to_sample, wanted), 2));
    if (!vista_rect_has_area(window))
        return;
    raster->first_column = (int)window.min.x;
    raster->first_row = (int)window.min.z;
    raster->width = (int)ceil(window.max.x) - raster->first_column + 1;
    raster->height = (int)ceil(window.max.z) - raster->first_row + 1;
}

/* An edge can bulge between any two of its samples, so all of them count. */
static void measure(vista_raster *raster)
{
    const vista_warp *warp = &raster->to_world;
    int steps = VISTA_MIN(VISTA_MAX(raster->width, raster->height), 1 << 16);
    raster->extent = vista_rect_empty();
    for (int i = 0; i < 4 * steps; i++)
        vista_rect_include(&raster->extent,
                           vista_warp_at(warp, vista_rect_outline(warp->domain, i, steps)));
    vista_point m = vista_rect_at(warp->domain, 0.5, 0.5), a = vista_warp_at(warp, m);
    vista_point b = vista_warp_at(warp, (vista_point){m.x + 0.5, m.z});
    vista_point c = vista_warp_at(warp, (vista_point){m.x, m.z + 0.5});
    raster->spacing =
        (float)(2 * sqrt(fabs((b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x))));
}

static vista_status place(vista_raster *raster, placing *job, vista_rect wanted, vista_error *error)
{
    VISTA_TRY(vista_crs_check_site(&job->file->crs, job->site, error));
    vista_point middle =
        apply(job->file->transform, vista_rect_at(pixel_centres(job->file), 0.5, 0.5));
    if (job->site->is_globe && vista_crs_to_lonlat(&job->file->crs, &middle))
        job->middle = middle.x;
    choose_window(raster, job, wanted);
    if (raster->width == 0)
        return VISTA_OK;
    if ((double)raster->width * raster->height > MAX_SAMPLES)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "%d x %d samples; the limit is %.0f",
                          raster->width, raster->height, MAX_SAMPLES);
    job->first = (vista_point){raster->first_column + 0.5, raster->first_row + 0.5};
    vista_rect samples = vista_raster_samples(raster);
    double metres = fmax(vista_rect_longest_side(map_outline(job, sample_to_world, samples)), 0);
    VISTA_TRY(vista_warp_build(&raster->to_world, samples, metres, sample_to_world, job, error));
    measure(raster);
    if (!(raster->spacing >= 1e-3))
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT,
                          "its samples are under a millimetre apart; if they are in degrees, "
                          "give its \"crs\"");
    return vista_warp_build(&raster->to_samples, vista_rect_grown(raster->extent, raster->spacing),
                            metres, world_to_sample, job, error);
}

vista_status vista_raster_place(vista_raster *raster, const vista_raster_file *file,
                                const vista_site *site, vista_rect wanted, vista_error *error)
{
    placing job = {file, site, .first = {0.5, 0.5}};
    *raster = (vista_raster){0};
    vista_status status = GDALInvGeoTransform((double *)file->transform, job.inverse)
                              ? place(raster, &job, wanted, error)
                              : VISTA_FAIL(error, VISTA_ERROR_FORMAT, "its pixels have no size");
    if (status != VISTA_OK) {
        vista_error_prefix(error, "%s", file->path);
        vista_raster_free(raster);
    }
    return status;
}

void vista_raster_free(vista_raster *raster)
{
    vista_warp_free(&raster->to_world);
    vista_warp_free(&raster->to_samples);
}

static bool read_validity(GDALDatasetH dataset, const vista_block *b)
{
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    if (GDALGetMaskFlags(band) & GMF_ALL_VALID) {
        memset(b->valid, 255, (size_t)b->width * b->height);
        return true;
    }
    GDALRasterBandH mask = GDALGetMaskBand(band);
    return GDALRasterIO(mask, GF_Read, b->column, b->row, b->width, b->height, b->valid, b->width,
                        b->height, GDT_Byte, 0, 0) == CE_None &&
           GDALFlushRasterCache(mask) == CE_None;
}

typedef struct loading {
    const vista_raster *raster;
    const vista_raster_file *file;
    vista_block_reader *read;
    void *user;
} loading;

static vista_status load_block(const loading *job, vista_block block, vista_error *error)
{
    const vista_raster *r = job->raster;
    GDALDatasetH dataset = job->file->dataset;
    block.width = VISTA_MIN(block.width, r->first_column + r->width - block.column);
    block.height = VISTA_MIN(block.height, r->first_row + r->height - block.row);
    if (!read_validity(dataset, &block) || !job->read(job->user, dataset, &block))
        return vista_dataset_damaged(job->file->path, error);
    for (int band = 1; band <= GDALGetRasterCount(dataset); band++)
        GDALFlushRasterCache(GDALGetRasterBand(dataset, band)); /* or GDAL would keep it all */
    for (int row = 0; row < block.height; row++)
        VISTA_TRY(vista_grid_write(&r->grid, block.column - r->first_column,
                                   block.row + row - r->first_row, block.width,
                                   block.cells + (size_t)row * block.width, error));
    return VISTA_OK;
}

/* Whole blocks of the file's own, about BLOCK_CELLS in all. */
static vista_block block_shape(const vista_raster *raster, GDALDatasetH dataset)
{
    int width, height;
    GDALGetBlockSize(GDALGetRasterBand(dataset, 1), &width, &height);
    height = VISTA_MIN(height, raster->height);
    width = VISTA_MIN(width * VISTA_MAX(BLOCK_CELLS / height / width, 1), raster->width);
    height *= VISTA_MAX(BLOCK_CELLS / height / width, 1);
    return (vista_block){.width = width, .height = VISTA_MIN(height, raster->height)};
}

vista_status vista_raster_load(vista_raster *raster, const vista_raster_file *file,
                               vista_spill *spill, vista_block_reader *read, void *user,
                               vista_error *error)
{
    VISTA_TRY(vista_grid_create(spill, raster->width, raster->height, &raster->grid, error));
    vista_block block = block_shape(raster, file->dataset);
    size_t count = (size_t)block.width * block.height;
    block.cells = malloc(count * sizeof *block.cells);
    block.valid = malloc(count);
    vista_status status = block.cells && block.valid ? VISTA_OK : VISTA_FAIL_MEMORY(error);
    for (int row = 0; row < raster->height && status == VISTA_OK; row += block.height)
        for (int column = 0; column < raster->width && status == VISTA_OK; column += block.width) {
            block.column = raster->first_column + column;
            block.row = raster->first_row + row;
            status = load_block(&(loading){raster, file, read, user}, block, error);
        }
    free(block.cells);
    free(block.valid);
    return status;
}
