/* Raster files, and where their samples lie in the world. */
#ifndef VISTA_BAKE_RASTER_H
#define VISTA_BAKE_RASTER_H

#include "bake/geo/crs.h"
#include "bake/geo/dataset.h"
#include "bake/geo/spill.h"
#include "bake/geo/warp.h"

/* An open file. */
typedef struct vista_raster_file {
    const char *path;
    GDALDatasetH dataset;
    int width, height;
    bool is_plain;       /* an image that does not say where it lies: the caller sets the rest */
    double transform[6]; /* GDAL's, from pixel corners to the CRS */
    vista_crs crs;
} vista_raster_file;

/* `crs` overrides the file's own, and may be NULL. Closing a zeroed or failed one is harmless.
 * Errors here and below name the file. */
vista_status vista_raster_file_open(vista_raster_file *file, const char *path, const char *crs,
                                    vista_error *error);
void vista_raster_file_close(vista_raster_file *file);

/* For a globe: resamples a file to longitude and latitude if it lies round a pole or has corners
 * that are off the Earth, as no smooth map leads from its rows and columns to those. `crs` is as it
 * was opened. `no_data` is NULL for a picture, and NaN for heights that were given none. */
vista_status vista_raster_file_unfold(vista_raster_file *file, const char *crs,
                                      const double *no_data, vista_error *error);

void vista_raster_file_span(const vista_raster_file *file, vista_span *span);

/* The part of a file that a world uses. Sample (column, row) of it is the point {column, row}. */
typedef struct vista_raster {
    int first_column, first_row, width, height; /* in the file; no width if none is wanted */
    vista_warp to_world, to_samples;
    vista_rect extent; /* of the samples, in the world */
    double spacing;    /* metres: the side of a square as large as a sample */
    vista_grid grid;   /* once loaded */
} vista_raster;

/* Takes the samples in and next to `wanted`. */
vista_status vista_raster_place(vista_raster *raster, const vista_raster_file *file,
                                const vista_site *site, vista_rect wanted, vista_error *error);
void vista_raster_free(vista_raster *raster);

static inline vista_rect vista_raster_samples(const vista_raster *raster)
{
    return (vista_rect){{0, 0}, {raster->width - 1, raster->height - 1}};
}

/* A block of the file on its way into the grid. */
typedef struct vista_block {
    int column, row, width, height;
    vista_cell *cells;
    uint8_t *valid; /* 0 where the file has no data */
} vista_block;

/* Reads the file once, in the order in which it is stored, which is the only quick way through a
 * PNG or a zip file. `read` fills a block's cells, and is false if GDAL failed. */
typedef bool vista_block_reader(void *user, GDALDatasetH dataset, const vista_block *block);
vista_status vista_raster_load(vista_raster *raster, const vista_raster_file *file,
                               vista_spill *spill, vista_block_reader *read, void *user,
                               vista_error *error);

#endif
