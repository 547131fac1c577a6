/* Opening files with GDAL, and keeping it quiet. */
#ifndef VISTA_BAKE_DATASET_H
#define VISTA_BAKE_DATASET_H

#include <gdal.h>

#include "src/base/error.h"

/* Bracket all use of GDAL on a thread. */
void vista_gdal_enter(void);
void vista_gdal_leave(void);

/* `kind` is GDAL_OF_RASTER or GDAL_OF_VECTOR. The file may be zipped. Errors name it. */
vista_status vista_dataset_open(const char *path, unsigned kind, GDALDatasetH *dataset,
                                vista_error *error);

/* Fails with what GDAL last said about reading the file. */
vista_status vista_dataset_damaged(const char *path, vista_error *error);

#endif
