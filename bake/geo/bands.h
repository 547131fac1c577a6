/* One image file, and what it declares of its bands. All rasters are read through this. */
#ifndef VISTA_BAKE_BANDS_H
#define VISTA_BAKE_BANDS_H

#include <float.h>

#include "bake/geo/dataset.h"
#include "bake/geo/exr.h"

typedef struct vista_band {
    int number;           /* from 1; 0 if the file has no such band */
    double scale, offset; /* of its values */
    double white;         /* the greatest value of its type and bit depth; 1 for floats */
    float no_data;        /* NaN if it has none */
} vista_band;

typedef struct vista_bands {
    const char *path;
    GDALDatasetH dataset;
    vista_exr *exr; /* if it is one; then the dataset has no pixels */
    int width, height;
    GDALDataType type;
    vista_band color[3];     /* red, green and blue, or the first alone for grey */
    vista_band alpha, spare; /* the spare one is the first that is none of those */
    bool is_premultiplied;   /* its colours are multiplied by alpha */
    GDALColorTableH palette; /* or NULL */
    char unit[64];           /* of the first band's values */
    const char *note;        /* of what had to be inferred, or NULL */
} vista_bands;

/* Takes a path from vista_path_unpacked. Closing a zeroed or failed one is harmless. Errors name
 * the file. */
vista_status vista_bands_open(vista_bands *bands, const char *path, vista_error *error);
void vista_bands_close(vista_bands *bands);

/* Puts a warped view of the dataset in its place. The view keeps the dataset open. */
void vista_bands_replace(vista_bands *bands, GDALDatasetH warped);

static inline bool vista_bands_are_grey(const vista_bands *bands)
{
    return !bands->color[1].number;
}

/* Where the file says that it lies. False for a plain image. */
bool vista_bands_transform(const vista_bands *bands, double transform[6]);

/* The size of the parts in which it is stored. */
vista_window vista_bands_block(const vista_bands *bands);

/* These are false if GDAL failed. Values are as stored. */
bool vista_bands_read(const vista_bands *bands, const vista_band *band, vista_window window,
                      float *values);
/* Writes 0 where the file's own mask hides a pixel. Alpha and no-data values are not masks
 * here.. */
bool vista_bands_read_mask(const vista_bands *bands, vista_window window, uint8_t *shown);

/* Frees GDAL's cached blocks, which it would otherwise keep. */
void vista_bands_flush(const vista_bands *bands);

/* A no-data value as it is in what vista_bands_read gives. */
static inline float vista_no_data_value(double value)
{
    return fabs(value) > FLT_MAX ? copysignf(INFINITY, value > 0 ? 1.F : -1.F) : (float)value;
}

#endif
