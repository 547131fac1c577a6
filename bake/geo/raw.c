#include "bake/geo/raw.h"

#include <cpl_string.h>
#include <gdal_vrt.h>
#include <math.h>

#include "bake/geo/dataset.h"
#include "src/base/vector.h"

enum {
    TRIED_ROWS = 16,
    TRIED_COLUMNS = 1024,
    TRIED_STEPS = 256,
    LEAST_OBLONG = 32,
    LONGEST_SIDE = 1 << 20
};

/* Neighbours differ by a third of the range in noise, and by far less in any terrain. */
#define NOISE 0.1

typedef struct layout {
    const char *extensions;
    GDALDataType type;
    const char *order, *note;
} layout;

/* The likelier first. */
static const layout layouts[] = {
    {"r16 raw", GDT_UInt16, "LSB"},
    {"r16 raw", GDT_UInt16, "MSB", "it is read as big-endian, as it would be noise otherwise"},
    {"r32 f32", GDT_Float32, "LSB"},
    {"r8", GDT_Byte, "LSB"},
    {"raw", GDT_Byte, "LSB", "by its size it is read as 8-bit"},
    {"raw", GDT_Float32, "LSB", "by its size it is read as 32-bit floats"},
    {"r32 f32 raw", GDT_Float32, "MSB",
     "it is read as big-endian floats, as it would be noise otherwise"}};

static GDALDatasetH open_as(const char *path, int width, int height, const layout *l)
{
    char **options = CSLSetNameValue(NULL, "subClass", "VRTRawRasterBand");
    options = CSLSetNameValue(options, "SourceFilename", path);
    options = CSLSetNameValue(options, "ByteOrder", l->order);
    GDALDatasetH dataset = VRTCreate(width, height);
    const bool added = GDALAddBand(dataset, l->type, options) == CE_None;
    CSLDestroy(options);
    if (added)
        return dataset;
    GDALClose(dataset);
    return NULL;
}

/* NULL if the file is not a square of such samples. */
static GDALDatasetH open_square(const char *path, uint64_t size, const layout *l)
{
    const uint64_t bytes = (uint64_t)GDALGetDataTypeSizeBytes(l->type);
    const uint64_t side = (uint64_t)llround(sqrt((double)size / (double)bytes));
    if (side * side * bytes != size || side < 1 || side > LONGEST_SIDE)
        return NULL;
    return open_as(path, (int)side, (int)side, l);
}

static bool could_be_height(float value)
{
    return value == 0 || (fabsf(value) > 1e-30F && fabsf(value) < 1e6F);
}

/* The mean step between neighbours in a few rows, as a share of their range. */
static double roughness(GDALDatasetH dataset)
{
    const int side = GDALGetRasterXSize(dataset), width = VISTA_MIN(side, TRIED_COLUMNS);
    double low = INFINITY, high = -INFINITY, steps = 0, absurd = 0;
    float row[TRIED_COLUMNS];
    for (int i = 0; i < TRIED_ROWS; i++) {
        if (GDALRasterIO(GDALGetRasterBand(dataset, 1), GF_Read, (side - width) / 2,
                         side * (2 * i + 1) / (2 * TRIED_ROWS), width, 1, row, width, 1,
                         GDT_Float32, 0, 0) != CE_None)
            return INFINITY;
        for (int k = 1; k < width; k++) {
            const bool is_sane = could_be_height(row[k - 1]) && could_be_height(row[k]);
            absurd += !is_sane;
            if (!is_sane)
                continue;
            steps += fabsf(row[k] - row[k - 1]);
            low = fmin(low, fminf(row[k - 1], row[k]));
            high = fmax(high, fmaxf(row[k - 1], row[k]));
        }
    }
    return ((high > low ? steps / (high - low) : 0) + absurd) / (TRIED_ROWS * width);
}

/* The sample at an index in the file, or NaN if that cannot be a height. */
static float sample_at(GDALDatasetH square, int64_t index)
{
    const int side = GDALGetRasterXSize(square);
    float value;
    return GDALRasterIO(GDALGetRasterBand(square, 1), GF_Read, (int)(index % side),
                        (int)(index / side), 1, 1, &value, 1, 1, GDT_Float32, 0, 0) == CE_None &&
                   could_be_height(value)
               ? value
               : NAN;
}

/* The mean step back by `stride` samples in the file, from places that are multiples of `every`.
 * Those that start one of the square's rows are passed over. */
static double mean_step(GDALDatasetH square, int64_t stride, int64_t every)
{
    const int64_t side = GDALGetRasterXSize(square);
    double sum = 0, count = 0;
    for (int i = 1; i <= TRIED_STEPS; i++) {
        const double share =
            fmod(i * 0.6180339887, 1); /* spread evenly, and in step with no width */
        const int64_t at = (int64_t)(share * (double)(side * side)) / every * every;
        const double step = at >= stride && at % side
                                ? fabsf(sample_at(square, at) - sample_at(square, at - stride))
                                : NAN;
        if (!isnan(step))
            sum += step, count++;
    }
    return count > 0 ? sum / count : NAN;
}

/* An oblong may have as many samples as a square. Its columns are smoothest at its true width. Any
 * terrain is a little smoother half a row on, so a narrower width must also show where its rows
 * end. */
static int true_width(GDALDatasetH square)
{
    const int side = GDALGetRasterXSize(square);
    const double down = mean_step(square, side, 1), across = mean_step(square, 1, 1);
    double least = down;
    int best = side;
    for (int width = side / 4; side >= LEAST_OBLONG && width <= 4 * side; width++) {
        const double step = (int64_t)side * side % width ? NAN : mean_step(square, width, 1);
        if (step < least && (width > side ? step < down / 4
                                          : step < 0.8 * down && mean_step(square, 1, width) >
                                                                     4 * fmax(across, down)))
            least = step, best = width;
    }
    return best;
}

static void reshape(const char *path, const layout *l, GDALDatasetH *dataset, const char **note)
{
    const int side = GDALGetRasterXSize(*dataset), width = true_width(*dataset);
    GDALDatasetH oblong =
        width != side ? open_as(path, width, (int)((int64_t)side * side / width), l) : NULL;
    if (!oblong)
        return;
    GDALClose(*dataset);
    *dataset = oblong;
    *note = "it is read as an oblong, as its rows would not join in a square; an ENVI .hdr file "
            "beside it settles its size";
}

vista_status vista_raw_open(const char *path, GDALDatasetH *dataset, const char **note,
                            vista_error *error)
{
    VSIStatBufL file;
    double least = INFINITY;
    const uint64_t size = VSIStatL(path, &file) ? 0 : (uint64_t)file.st_size;
    const layout *best = NULL;
    *dataset = NULL;
    for (const layout *l = layouts; l < layouts + VISTA_COUNT_OF(layouts); l++) {
        GDALDatasetH tried =
            vista_extension_in(path, l->extensions) ? open_square(path, size, l) : NULL;
        const double rough = tried ? roughness(tried) : INFINITY;
        const bool is_better = rough < least / 2 && (!l->note || rough < NOISE);
        GDALDatasetH worse = is_better ? *dataset : tried;
        if (worse)
            GDALClose(worse);
        if (is_better)
            *dataset = tried, *note = l->note, least = rough, best = l;
    }
    if (best) {
        reshape(path, best, dataset, note);
        return VISTA_OK;
    }
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                      "its %.0f bytes are not a square of heights; if it is not cut short, give "
                      "its size in an ENVI .hdr file beside it, or save it as PNG or TIFF",
                      (double)size);
}
