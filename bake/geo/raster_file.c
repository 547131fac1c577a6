#include "bake/geo/raster_file.h"

#include <cpl_string.h>
#include <gdal_utils.h>

static void place_web_map(vista_raster_file *file)
{
    const vista_raster_source *set = file->source;
    const double half_way_round = VISTA_PI * 6378137, tile = ldexp(2 * half_way_round, -set->zoom);
    const double transform[6] = {set->first_x * tile - half_way_round,
                                 tile / set->step_x,
                                 0,
                                 half_way_round - set->first_y * tile,
                                 0,
                                 -tile / set->step_y};
    memcpy(file->transform, transform, sizeof transform);
}

/* GIS programs write a .prj file beside a world file, which GDAL reads for only a few formats. */
static OGRSpatialReferenceH crs_beside(const char *path)
{
    char **lines = CSLLoad2(CPLResetExtension(path, "prj"), 1000, 1 << 16, NULL);
    OGRSpatialReferenceH system = OSRNewSpatialReference(NULL);
    OSRSetAxisMappingStrategy(system, OAMS_TRADITIONAL_GIS_ORDER);
    const bool found = lines && OSRImportFromESRI(system, lines) == OGRERR_NONE;
    CSLDestroy(lines);
    CPLErrorReset();
    if (!found)
        OSRRelease(system);
    return found ? system : NULL;
}

static vista_status read_crs(vista_raster_file *file, const char *crs, vista_error *error)
{
    OGRSpatialReferenceH declared = GDALGetSpatialRef(file->bands.dataset);
    declared = declared ? declared : GDALGetGCPSpatialRef(file->bands.dataset);
    OGRSpatialReferenceH beside = declared ? NULL : crs_beside(file->bands.path);
    const vista_status status = vista_crs_open(&file->crs, crs, beside ? beside : declared, error);
    if (beside)
        OSRRelease(beside);
    return status;
}

static vista_status read_header(vista_raster_file *file, const char *crs, vista_error *error)
{
    const vista_raster_source *source = file->source;
    GDALDatasetH dataset = file->bands.dataset;
    double inverse[6];
    file->width = source->across ? source->width : file->bands.width;
    file->height = source->across ? source->height : file->bands.height;
    if (file->width < 2 || file->height < 2)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "it has %d x %d samples; the least is 2 x 2",
                          file->width, file->height);
    if (source->is_web_map) {
        place_web_map(file);
        return vista_crs_open(&file->crs, "EPSG:3857", NULL, error);
    }
    file->is_plain = source->across || !vista_bands_transform(&file->bands, file->transform);
    if (file->is_plain && GDALGetGCPCount(dataset))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "its control points do not lie on a regular grid; put it on one with "
                          "gdalwarp");
    if (file->is_plain)
        return VISTA_OK;
    if (!GDALInvGeoTransform(file->transform, inverse))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "its pixels have no size");
    return read_crs(file, crs, error);
}

vista_status vista_raster_file_open(vista_raster_file *file, const vista_raster_source *source,
                                    const char *crs, vista_error *error)
{
    *file = (vista_raster_file){source, source->name};
    VISTA_TRY(vista_bands_open(&file->bands, source->pieces.items->path, error));
    vista_status status = read_header(file, crs, error);
    if (status != VISTA_OK) {
        vista_error_prefix(error, "%s", file->path);
        vista_raster_file_close(file);
    }
    return status;
}

void vista_raster_file_close(vista_raster_file *file)
{
    vista_bands_close(&file->bands);
    vista_crs_close(&file->crs);
}

bool vista_raster_file_looks_like_degrees(const vista_raster_file *file)
{
    const double *t = file->transform;
    vista_rect extent = vista_rect_empty();
    if (file->is_plain || file->crs.is_given)
        return false;
    for (int i = 0; i < 4; i++)
        vista_rect_include(
            &extent, vista_transform_apply(t, vista_rect_outline(vista_pixel_centres(file), i, 1)));
    return vista_could_be_degrees(extent) &&
           (hypot(t[1], t[4]) < 0.5 || fabs(fabs(t[1]) * file->width - 360) <= fabs(t[1]));
}

/* The latitudes that a folded file may reach, as x and z; both 0 for any other. */
static vista_point folded_latitudes(const vista_raster_file *file)
{
    const vista_rect edges = {{0, 0}, {file->width, file->height}};
    double turned = 0, last = 0, south = 90, north = -90;
    for (int i = 0; i <= 4 * VISTA_OUTLINE_STEPS; i++) {
        vista_point p = vista_transform_apply(
            file->transform,
            vista_rect_outline(edges, i % (4 * VISTA_OUTLINE_STEPS), VISTA_OUTLINE_STEPS));
        if (!vista_crs_to_lonlat(&file->crs, &p))
            return (vista_point){-90, 90};
        turned += i ? remainder(p.x - last, 360) : 0;
        last = p.x, south = fmin(south, p.z), north = fmax(north, p.z);
    }
    if (fabs(turned) < 180)
        return (vista_point){0, 0};
    return south + north > 0 ? (vista_point){south, 90} : (vista_point){-90, north};
}

/* The value that marks a void, which resampling must not blend into heights. NaN if the file
 * declares its own, or can have none. */
static double void_marker(const vista_raster_file *file, const double *no_data)
{
    GDALRasterBandH band = GDALGetRasterBand(file->bands.dataset, 1);
    int is_declared = 0;
    GDALGetRasterNoDataValue(band, &is_declared);
    if (!no_data || !isnan(*no_data))
        return no_data ? *no_data : NAN;
    return !is_declared && GDALDataTypeIsSigned(GDALGetRasterDataType(band)) ? INT16_MIN : NAN;
}

/* With enough columns for the outermost circle round a pole. */
static GDALDatasetH warp_to_lonlat(vista_raster_file *file, const char *crs, vista_point latitudes,
                                   double marker, const char *method)
{
    const double side = VISTA_MAX(file->width, file->height);
    char **arguments = CSLTokenizeString(CPLSPrintf(
        "-of VRT -t_srs EPSG:4326 -novshift -et 0 %s -ts %.0f %.0f -te -180 %.12g 180 %.12g",
        method, 3 * side, side, latitudes.x, latitudes.z));
    if (crs)
        arguments = CSLAddString(CSLAddString(arguments, "-s_srs"), crs);
    if (!isnan(marker))
        arguments =
            CSLAddString(CSLAddString(arguments, "-srcnodata"), CPLSPrintf("%.17g", marker));
    GDALWarpAppOptions *options = GDALWarpAppOptionsNew(arguments, NULL);
    CSLDestroy(arguments);
    GDALDatasetH warped =
        options ? GDALWarp("", NULL, 1, &file->bands.dataset, options, NULL) : NULL;
    GDALWarpAppOptionsFree(options);
    return warped;
}

vista_status vista_raster_file_unfold(vista_raster_file *file, const char *crs,
                                      const double *no_data, vista_error *error)
{
    if (!file->crs.on_earth || file->crs.in_degrees || file->source->across)
        return VISTA_OK;
    const vista_point latitudes = folded_latitudes(file);
    if (latitudes.x == latitudes.z)
        return VISTA_OK;
    /* Indices and heights that are spread over three bands cannot be blended. */
    const bool blends = !file->bands.palette && (!no_data || vista_bands_are_grey(&file->bands));
    const char *method =
        CPLSPrintf("-r %s %s", blends ? "bilinear" : "near", no_data ? "" : "-dstalpha");
    const double marker = void_marker(file, no_data);
    GDALDatasetH unfolded = warp_to_lonlat(file, crs, latitudes, marker, method);
    if (!unfolded)
        return vista_dataset_damaged(file->path, error);
    vista_bands_replace(&file->bands, unfolded);
    if (!isnan(marker))
        file->bands.color->no_data = vista_no_data_value(marker);
    file->width = file->bands.width;
    file->height = file->bands.height;
    GDALGetGeoTransform(unfolded, file->transform);
    vista_crs lonlat = vista_crs_lonlat();
    lonlat.unit = file->crs.unit; /* these two are still those of its heights */
    lonlat.height_unit = file->crs.height_unit;
    vista_crs_close(&file->crs);
    file->crs = lonlat;
    return VISTA_OK;
}

void vista_raster_file_span(const vista_raster_file *file, vista_span *span)
{
    for (int i = 0; i < 4 * VISTA_OUTLINE_STEPS; i++) {
        vista_point p = vista_transform_apply(
            file->transform, vista_rect_outline(vista_pixel_centres(file), i, VISTA_OUTLINE_STEPS));
        if (vista_crs_to_lonlat(&file->crs, &p))
            vista_span_include(span, p);
    }
}
