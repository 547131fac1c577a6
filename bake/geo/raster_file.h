/* An open raster, and where it says that it lies. */
#ifndef VISTA_BAKE_RASTER_FILE_H
#define VISTA_BAKE_RASTER_FILE_H

#include "bake/geo/crs.h"
#include "bake/geo/sources.h"

enum { VISTA_OUTLINE_STEPS = 32 }; /* along a side, when an outline is projected */

typedef struct vista_raster_file {
    const vista_raster_source *source;
    const char *path;  /* for messages */
    vista_bands bands; /* of its first piece */
    int width, height;
    bool is_plain;       /* an image that does not say where it lies: the caller sets the rest */
    double transform[6]; /* GDAL's, from pixel corners to the CRS */
    vista_crs crs;
} vista_raster_file;

/* `crs` overrides the file's own, and may be NULL. Closing a zeroed or failed one is harmless.
 * Errors here and below name the file. */
vista_status vista_raster_file_open(vista_raster_file *file, const vista_raster_source *source,
                                    const char *crs, vista_error *error);
void vista_raster_file_close(vista_raster_file *file);

/* For a globe: resamples a file to longitude and latitude if it lies round a pole or has corners
 * that are off the Earth, as no smooth map leads from its rows and columns to those. `crs` is as it
 * was opened. `no_data` is NULL for a picture, and NaN for heights that were given none. */
vista_status vista_raster_file_unfold(vista_raster_file *file, const char *crs,
                                      const double *no_data, vista_error *error);

void vista_raster_file_span(const vista_raster_file *file, vista_span *span);

/* Whether it has no CRS, and its extent and pixel size suggest degrees and not metres. */
bool vista_raster_file_looks_like_degrees(const vista_raster_file *file);

static inline vista_point vista_transform_apply(const double t[6], vista_point p)
{
    return (vista_point){t[0] + t[1] * p.x + t[2] * p.z, t[3] + t[4] * p.x + t[5] * p.z};
}

static inline vista_rect vista_pixel_centres(const vista_raster_file *file)
{
    return (vista_rect){{0.5, 0.5}, {file->width - 0.5, file->height - 0.5}};
}

#endif
