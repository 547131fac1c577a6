/* Where a raster's samples lie in the world. */
#ifndef VISTA_BAKE_RASTER_H
#define VISTA_BAKE_RASTER_H

#include "bake/geo/raster_file.h"
#include "bake/geo/spill.h"
#include "bake/geo/warp.h"

/* The part of a file that a world uses. Sample (column, row) of it is the point {column, row}. */
typedef struct vista_raster {
    int first_column, first_row, width, height; /* in the file; no width if none is wanted */
    vista_warp to_world, to_samples;
    vista_rect extent;    /* of the samples, in the world */
    double spacing;       /* metres: the side of a square as large as a sample */
    vista_cell_grid grid; /* once loaded */
} vista_raster;

/* Takes the samples in and next to `wanted`. */
vista_status vista_raster_place(vista_raster *raster, vista_raster_file *file,
                                const vista_site *site, vista_rect wanted, vista_error *error);
void vista_raster_free(vista_raster *raster);

/* The samples in and next to a rectangle of the world. It may be empty. */
vista_rect vista_raster_window(const vista_raster *raster, vista_rect rect);

static inline vista_rect vista_raster_samples(const vista_raster *raster)
{
    return (vista_rect){{0, 0}, {raster->width - 1, raster->height - 1}};
}

#endif
