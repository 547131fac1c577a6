/* A file that GDAL writes, and the map that it is on. */
#ifndef VISTA_BAKE_EXPORT_GDAL_OUTPUT_H
#define VISTA_BAKE_EXPORT_GDAL_OUTPUT_H

#include <gdal.h>
#include <ogr_srs_api.h>

#include "bake/export/reader.h"
#include "store/platform/platform.h"

/* A zeroed one is not begun. */
typedef struct vista_gdal_output {
    vista_draft *draft;
    GDALDatasetH dataset;
    OGRSpatialReferenceH system; /* NULL for a world that is not on the Earth */
    char scratch[4200];
} vista_gdal_output;

/* With a width of 0 it is a vector file. */
vista_status vista_gdal_output_begin(vista_gdal_output *output, const vista_export_reader *reader,
                                     const char *driver, int width, int height,
                                     const char *const *options, vista_error *error);
/* Fails with what GDAL last said. */
vista_status vista_gdal_output_failed(const vista_export_reader *reader, vista_error *error);
/* Puts the file in its place if `status` is VISTA_OK, and otherwise removes it. */
vista_status vista_gdal_output_end(vista_gdal_output *output, const vista_export_reader *reader,
                                   vista_status status, vista_error *error);

/* A point of the world on the file's map, with its height as y. A planar world is on its own map,
 * where x is east and z north. A globe has longitude and latitude there. */
vista_vec3 vista_map_point(const vista_export_reader *reader, vista_vec3 point);

#endif
