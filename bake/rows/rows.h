/* A file of rows, each with a place: delimited text, or any vector format that GDAL reads. */
#ifndef VISTA_BAKE_ROWS_H
#define VISTA_BAKE_ROWS_H

#include "bake/geo/crs.h"
#include "bake/geo/dataset.h"
#include "bake/rows/columns.h"
#include "src/tiles/blob.h"
#include "store/offline/csv.h"

/* Many tools write a Z of 0 for every point that has none. */
typedef enum vista_z_use { VISTA_Z_UNKNOWN, VISTA_Z_USED, VISTA_Z_ALL_ZERO } vista_z_use;

/* The two numbers of each place so far, to tell whether they are degrees. */
typedef struct vista_place_tally {
    vista_rect extent;
    bool has_fine_fraction; /* some number has more than three decimals */
} vista_place_tally;

typedef struct vista_rows {
    const vista_rows_spec *spec;
    vista_texts headers;
    int columns[VISTA_COLUMN_COUNT];
    double header_units[VISTA_COLUMN_COUNT]; /* see vista_header_unit */
    vista_crs crs;

    /* The row last read. */
    size_t number; /* its line, or its place among the features, from 1 */
    OGRFeatureH feature;
    OGRGeometryH parsed_shape; /* from its WKT */
    cJSON *json;               /* a GeoJSON feature as it was written, if that is needed */

    vista_z_use z_use;
    size_t void_z_count; /* of rows whose Z is -9999, which means none */
    vista_place_tally places, x_and_y;

    char *text;         /* of delimited text, or of GeoJSON */
    vista_bytes unread; /* of a sequence of GeoJSON features, if their own JSON is needed */
    vista_csv csv;
    char decimal_mark;       /* 0 if the file does not show it */
    size_t row_above_header; /* the first line there that looks like a row, or 0 */

    GDALDatasetH dataset;
    OGRLayerH layer;
    int feature_id_column; /* the last header, which is no field; or VISTA_NO_COLUMN */
    int tags_column, altitude_mode_column;
    bool is_kml;
    bool has_osm_tags; /* then a row without the tag "building" is no building */
    const char *memory_file;
    vista_arena arena;
} vista_rows;

/* Close it whatever the outcome. Errors from these two name the file. */
vista_status vista_rows_open(vista_rows *rows, const vista_rows_spec *spec, vista_error *error);
vista_status vista_rows_next(vista_rows *rows, bool *found, vista_error *error);
void vista_rows_close(vista_rows *rows);

/* Puts the file's path before a message, and yields its status. */
vista_status vista_rows_blame(const vista_rows *rows, vista_status status, vista_error *error);

/* "" for an empty cell or VISTA_NO_COLUMN. It lasts until the next call. */
const char *vista_rows_cell(const vista_rows *rows, int column);

/* One of OpenStreetMap's tags, from its own column or from one that gathers them, as GDAL's
 * "other_tags" does; or "". It lasts until the next call. */
const char *vista_rows_tag(const vista_rows *rows, const char *key);

/* Adds a cell to a JSON object, with the type that the file gives it, unless the row lacks it.
 * False when memory runs out. */
bool vista_rows_keep(const vista_rows *rows, int column, const char *key, cJSON *object);

/* ---- The values of a row -------------------------------------------------------------------- */

/* The messages of these name neither file nor line. VISTA_ERROR_ARGUMENT means that the whole file
 * needs a key, and any other failure that the row is bad. An empty cell leaves `value` alone. */
vista_status vista_rows_number(const vista_rows *rows, vista_column role, double *value,
                               vista_error *error);

/* OpenStreetMap's key for one of a building's columns. */
const char *vista_column_tag(vista_column role);

/* A building's value, from its column or its tag, and of a list the first; or "". It lasts until
 * the next call. */
const char *vista_rows_text(const vista_rows *rows, vista_column role);

/* A building's height in metres, or its storeys, as OpenStreetMap's mappers write them. */
vista_status vista_rows_measure(const vista_rows *rows, vista_column role, double *value,
                                vista_error *error);

/* The point is in `crs`. */
vista_status vista_rows_point(vista_rows *rows, vista_point *point, vista_error *error);

/* Once its point is read; NULL if it has none. */
OGRGeometryH vista_rows_shape(const vista_rows *rows);

/* Metres. `y` is NaN for what stands on the ground, or at `above_ground` over it. */
typedef struct vista_elevation {
    double y, above_ground;
} vista_elevation;

/* Once its point is read. That of a line or polygon is its lowest. */
vista_status vista_rows_elevation(vista_rows *rows, vista_elevation *elevation, vista_error *error);

/* Once its point is read: the metres from its geometry's lowest Z to its highest. */
vista_status vista_rows_rise(const vista_rows *rows, double *rise, vista_error *error);

/* Once all points are read: fails if they look like degrees and the file names no CRS. */
vista_status vista_rows_check_degrees(const vista_rows *rows, const vista_site *site,
                                      bool has_terrain, vista_error *error);

/* Likewise, if its columns x, y and z look like a surveyor's, whose y is north. `terrain` is the
 * ground's extent, and may be empty. */
vista_status vista_rows_check_axes(const vista_rows *rows, vista_rect terrain, vista_error *error);

/* Adds the middle of a file's places to `span`, if they are on the Earth. */
vista_status vista_rows_middle(const vista_rows_spec *spec, vista_span *span, vista_error *error);

#endif
