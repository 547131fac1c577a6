/* The polygons and lines of any vector file that GDAL reads, on the world's plane. */
#ifndef VISTA_BAKE_GEO_VECTOR_FILE_H
#define VISTA_BAKE_GEO_VECTOR_FILE_H

#include <gdal.h>

#include "bake/base/arena.h"
#include "bake/geo/crs.h"

typedef enum vista_path_kind {
    VISTA_PATH_LINE,
    VISTA_PATH_OUTER_RING,
    VISTA_PATH_INNER_RING /* of the last outer one */
} vista_path_kind;

/* An edge that is straight in the file has the points that it needs to bend on the plane. A ring
 * ends with its first point, and may run either way. */
typedef struct vista_path {
    vista_path_kind kind;
    const vista_point *points;
    size_t count;
    OGRFeatureH feature; /* for its columns */
    int layer;
} vista_path;

typedef struct vista_vector_reader {
    const vista_site *site;
    vista_rect area;           /* finite; what lies well outside it may be cut off */
    const vista_crs *fallback; /* for a file that names no CRS; it has joined the site */
    vista_status (*take)(void *user, const vista_path *path, vista_error *error);
    void *user;
    /* Each may be NULL: the one layer to read, a condition in SQL on the columns of its features,
     * and the CRS to take in place of the file's. */
    const char *layer, *where, *crs;
} vista_vector_reader;

/* A file that holds both counts as a raster. The lists keep the order of the paths, and are in the
 * arena; false if it runs out. */
bool vista_split_vector_files(vista_texts paths, vista_arena *arena, vista_texts *rasters,
                              vista_texts *vectors);

/* Reads the layers, one feature at a time, and passes over points. Errors name the file. */
vista_status vista_vector_file_read(const char *path, const vista_vector_reader *reader,
                                    vista_error *error);

/* Turns the path of a zip file into that of the one list in it. Several shapefiles are the layers
 * of their folder, if the caller takes layers. The error does not name the file. */
vista_status vista_zip_find_list(const char **path, bool takes_layers, vista_arena *arena,
                                 vista_error *error);

/* One of the tags that a column gathers, as "key"=>"value" or as a JSON object; or "". It lasts
 * until the next call. */
const char *vista_tag_among(const char *tags, const char *key);

/* A feature's column, or its tag of that name; or "". It lasts until the next call. */
const char *vista_feature_text(OGRFeatureH feature, const char *column);
/* Whether it has that column, or has tags. */
bool vista_feature_may_have(OGRFeatureH feature, const char *column);
/* As mappers write it: "12 ft", "2,5", or "3;4" for the greater. NaN if there is no number. */
double vista_feature_metres(OGRFeatureH feature, const char *column);

/* For what else GDAL can tell of it. Close it with GDALClose. */
vista_status vista_vector_file_open(const char *path, GDALDatasetH *dataset, vista_error *error);

#endif
