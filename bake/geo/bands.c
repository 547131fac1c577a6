#include "bake/geo/bands.h"

#include <cpl_string.h>

#include "bake/geo/raw.h"

/* The last number of a PGM or PPM file's header, which GDAL does not pass on; or 0. */
static double netpbm_white(GDALDatasetH dataset)
{
    char header[1024] = "", *at = header + 2;
    GDALDriverH driver = dataset ? GDALGetDatasetDriver(dataset) : NULL;
    VSILFILE *file = driver && !strcmp(GDALGetDriverShortName(driver), "PNM")
                         ? VSIFOpenL(GDALGetDescription(dataset), "rb")
                         : NULL;
    long number = 0;
    if (!file)
        return 0;
    VSIFReadL(header, 1, sizeof header - 1, file);
    VSIFCloseL(file);
    for (int i = 0; i < 3; i++) {
        while (*(at += strspn(at, " \t\r\n")) == '#')
            at += strcspn(at, "\r\n");
        number = strtol(at, &at, 10);
    }
    return (double)number;
}

static double white_of(GDALRasterBandH band)
{
    const GDALDataType type = GDALGetRasterDataType(band);
    const char *declared = GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
    const long bits = declared ? strtol(declared, NULL, 10) : 0;
    if (GDALDataTypeIsFloating(type))
        return 1;
    const double greatest = netpbm_white(GDALGetBandDataset(band));
    if (greatest > 0)
        return greatest;
    if (bits > 0 && bits < GDALGetDataTypeSizeBits(type))
        return ldexp(1, (int)bits) - 1;
    return type == GDT_Byte ? UINT8_MAX : type == GDT_Int16 ? INT16_MAX : UINT16_MAX;
}

static vista_band describe(GDALDatasetH dataset, int number)
{
    if (!number)
        return (vista_band){.no_data = NAN};
    GDALRasterBandH band = GDALGetRasterBand(dataset, number);
    int has_no_data = 0;
    const double no_data = GDALGetRasterNoDataValue(band, &has_no_data);
    return (vista_band){number, GDALGetRasterScale(band, NULL), GDALGetRasterOffset(band, NULL),
                        white_of(band), has_no_data ? vista_no_data_value(no_data) : NAN};
}

/* Multispectral files tell a band's colour by its description alone. */
static int band_named(GDALDatasetH dataset, GDALColorInterp color, bool by_description)
{
    for (int i = 1; i <= GDALGetRasterCount(dataset); i++) {
        GDALRasterBandH band = GDALGetRasterBand(dataset, i);
        if (by_description ? EQUAL(GDALGetDescription(band), GDALGetColorInterpretationName(color))
                           : GDALGetRasterColorInterpretation(band) == color)
            return i;
    }
    return 0;
}

static bool find_colors(GDALDatasetH dataset, bool by_description, int numbers[3])
{
    for (int k = 0; k < 3; k++)
        numbers[k] = band_named(dataset, GCI_RedBand + k, by_description);
    return numbers[0] && numbers[1] && numbers[2];
}

/* A satellite's band, described as "B4", "B04" or "SR_B4"; or 0. */
static int band_numbered(GDALDatasetH dataset, long number)
{
    for (int i = 1; i <= GDALGetRasterCount(dataset); i++) {
        const char *name = GDALGetDescription(GDALGetRasterBand(dataset, i));
        char *end;
        name += STARTS_WITH(name, "SR_") ? strlen("SR_") : 0;
        if (*name == 'B' && strtol(name + 1, &end, 10) == number && strchr(" ,_", *end))
            return i;
    }
    return 0;
}

/* Sentinel-2 and Landsat 8 have red in B4. Other cameras count from B1 too, but not up to B9. */
static bool find_satellite_colors(vista_bands *bands, int numbers[3])
{
    GDALDatasetH dataset = bands->dataset;
    for (int k = 0; k < 3; k++)
        numbers[k] = band_numbered(dataset, 4 - k);
    if (!numbers[0] || !numbers[1] || !numbers[2] ||
        (band_numbered(dataset, 1) && !band_numbered(dataset, 9) && !band_numbered(dataset, 11)))
        return false;
    bands->note = "B4, B3 and B2 are taken as red, green and blue, as in Sentinel-2";
    return true;
}

static int next_unused(const vista_bands *bands, const int colors[3])
{
    for (int i = 1; i <= GDALGetRasterCount(bands->dataset); i++)
        if (i != bands->alpha.number && i != colors[0] && i != colors[1] && i != colors[2])
            return i;
    return 0;
}

static void assign_bands(vista_bands *bands)
{
    GDALDatasetH dataset = bands->dataset;
    const int count = GDALGetRasterCount(dataset);
    int colors[3];
    bands->alpha = describe(dataset, count > 1 ? band_named(dataset, GCI_AlphaBand, false) : 0);
    if (!find_colors(dataset, true, colors) && !find_satellite_colors(bands, colors) &&
        !find_colors(dataset, false, colors)) {
        const int color_count = count - (bands->alpha.number != 0) >= 3 ? 3 : 1;
        colors[0] = colors[1] = colors[2] = 0;
        for (int k = 0; k < color_count; k++)
            colors[k] = next_unused(bands, colors);
    }
    for (int k = 0; k < 3; k++)
        bands->color[k] = describe(dataset, colors[k]);
    /* GDAL reports a TIFF file's premultiplied alpha only in this debug item. */
    const char *extra = GDALGetMetadataItem(dataset, "TIFFTAG_EXTRASAMPLES", "_DEBUG_");
    bands->is_premultiplied = bands->alpha.number && extra && !strcmp(extra, "1");
    bands->spare = describe(dataset, next_unused(bands, colors));
    GDALRasterBandH first = GDALGetRasterBand(dataset, colors[0]);
    bands->type = GDALGetRasterDataType(first);
    bands->palette = colors[1] ? NULL : GDALGetRasterColorTable(first);
    CPLStrlcpy(bands->unit, GDALGetRasterUnitType(first), sizeof bands->unit);
}

/* GDAL reads the missing end of an ENVI file as zeros. */
static bool is_short_envi(const vista_bands *bands)
{
    VSIStatBufL file;
    const double needed = (double)bands->width * bands->height *
                          GDALGetRasterCount(bands->dataset) *
                          GDALGetDataTypeSizeBytes(bands->type);
    const char *packed = GDALGetMetadataItem(bands->dataset, "file_compression", "ENVI");
    return !strcmp(GDALGetDriverShortName(GDALGetDatasetDriver(bands->dataset)), "ENVI") &&
           !(packed && *packed == '1') && !VSIStatL(bands->path, &file) &&
           (double)file.st_size < needed;
}

static vista_status read_header(vista_bands *bands, vista_error *error)
{
    bands->width = GDALGetRasterXSize(bands->dataset);
    bands->height = GDALGetRasterYSize(bands->dataset);
    if (GDALGetRasterCount(bands->dataset) == 0)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "it holds no raster or several; take one out with gdal_translate");
    assign_bands(bands);
    const char *orientation = GDALGetMetadataItem(bands->dataset, "EXIF_Orientation", NULL);
    if (orientation && strtol(orientation, NULL, 10) > 1)
        bands->note = "its EXIF orientation is not applied; save it upright if it should be";
    if (is_short_envi(bands))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "cut short: it is smaller than its header says");
    return VISTA_OK;
}

/* Without a header beside it, any of GDAL's drivers might take raw heights for its own. */
static bool is_raw(const char *path)
{
    VSIStatBufL found;
    return vista_extension_in(path, VISTA_RAW_EXTENSIONS) &&
           VSIStatL(CPLResetExtension(path, "hdr"), &found) &&
           VSIStatL(CPLSPrintf("%s.hdr", path), &found) &&
           VSIStatL(CPLResetExtension(path, "aux"), &found);
}

vista_status vista_bands_open(vista_bands *bands, const char *path, vista_error *error)
{
    vista_status status = VISTA_OK;
    *bands = (vista_bands){.path = path};
    CPLErrorReset();
    if (vista_extension_in(path, "exr"))
        status = vista_exr_open(path, &bands->exr, &bands->dataset, error);
    else if (is_raw(path))
        status = vista_raw_open(path, &bands->dataset, &bands->note, error);
    else if (!(bands->dataset = GDALOpenEx(path, GDAL_OF_RASTER, NULL, NULL, NULL)))
        return vista_dataset_refused(path, GDAL_OF_RASTER, error);
    if (status == VISTA_OK)
        status = read_header(bands, error);
    if (status != VISTA_OK) {
        vista_error_prefix(error, "%s", vista_path_shown(path));
        vista_bands_close(bands);
    }
    return status;
}

void vista_bands_close(vista_bands *bands)
{
    if (bands->dataset)
        GDALClose(bands->dataset);
    vista_exr_close(bands->exr);
    bands->dataset = NULL;
    bands->exr = NULL;
}

void vista_bands_replace(vista_bands *bands, GDALDatasetH warped)
{
    GDALReleaseDataset(bands->dataset);
    bands->dataset = warped;
    bands->width = GDALGetRasterXSize(warped);
    bands->height = GDALGetRasterYSize(warped);
    if (!bands->alpha.number)
        bands->alpha = describe(warped, band_named(warped, GCI_AlphaBand, false));
}

bool vista_bands_transform(const vista_bands *bands, double t[6])
{
    if (GDALGetGeoTransform(bands->dataset, t) == CE_None &&
        !(t[0] == 0 && t[1] == 1 && t[3] == 0 && t[5] == 1))
        return true;
    return GDALGCPsToGeoTransform(GDALGetGCPCount(bands->dataset), GDALGetGCPs(bands->dataset), t,
                                  FALSE);
}

vista_window vista_bands_block(const vista_bands *bands)
{
    vista_window block = {0, 0, bands->width, bands->exr ? vista_exr_chunk_height(bands->exr) : 0};
    if (!bands->exr)
        GDALGetBlockSize(GDALGetRasterBand(bands->dataset, 1), &block.width, &block.height);
    return block;
}

static bool read_window(GDALRasterBandH band, vista_window w, GDALDataType type, void *values)
{
    return GDALRasterIO(band, GF_Read, w.column, w.row, w.width, w.height, values, w.width,
                        w.height, type, 0, 0) == CE_None;
}

bool vista_bands_read(const vista_bands *bands, const vista_band *band, vista_window window,
                      float *values)
{
    if (bands->exr)
        return vista_exr_read(bands->exr, band->number, window, values);
    GDALRasterBandH source = GDALGetRasterBand(bands->dataset, band->number);
    if (!read_window(source, window, GDT_Float32, values))
        return false;
    /* Before 3.7, GDAL has no type for signed bytes. */
    const char *kind = GDALGetMetadataItem(source, "PIXELTYPE", "IMAGE_STRUCTURE");
    if (kind && !strcmp(kind, "SIGNEDBYTE"))
        for (size_t i = 0; i < (size_t)window.width * window.height; i++)
            values[i] -= values[i] > INT8_MAX ? 256 : 0;
    return true;
}

bool vista_bands_read_mask(const vista_bands *bands, vista_window window, uint8_t *shown)
{
    GDALRasterBandH band = GDALGetRasterBand(bands->dataset, bands->color[0].number);
    const int flags = GDALGetMaskFlags(band);
    if (flags == GMF_NODATA || flags & (GMF_ALL_VALID | GMF_ALPHA)) {
        memset(shown, 255, (size_t)window.width * window.height);
        return true;
    }
    GDALRasterBandH mask = GDALGetMaskBand(band);
    return read_window(mask, window, GDT_Byte, shown) && GDALFlushRasterCache(mask) == CE_None;
}

void vista_bands_flush(const vista_bands *bands)
{
    for (int band = 1; band <= GDALGetRasterCount(bands->dataset); band++)
        GDALFlushRasterCache(GDALGetRasterBand(bands->dataset, band));
}
