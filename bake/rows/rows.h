/* A file of rows, each with a place: delimited text, or any vector format that GDAL reads. */
#ifndef VISTA_BAKE_ROWS_H
#define VISTA_BAKE_ROWS_H

#include "bake/geo/crs.h"
#include "bake/geo/dataset.h"
#include "bake/rows/columns.h"
#include "store/csv.h"

typedef struct vista_rows {
    const vista_rows_spec *spec;
    vista_texts headers;
    int columns[VISTA_COLUMN_COUNT];
    vista_crs crs;

    /* The row last read. */
    size_t number; /* its line, or its place among the features, from 1 */
    OGRFeatureH feature;

    char *text;
    vista_csv csv;
    char decimal_mark; /* 0 if the file does not show it */
    GDALDatasetH dataset;
    OGRLayerH layer;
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

/* A failure of these two is the row's fault, and its message names neither file nor line. An empty
 * cell leaves `value` alone. The point is in `crs`. */
vista_status vista_rows_number(const vista_rows *rows, vista_column role, double *value,
                               vista_error *error);
vista_status vista_rows_point(const vista_rows *rows, vista_point *point, vista_error *error);

/* Adds the middle of a file's places to `span`, if they are on the Earth. */
vista_status vista_rows_middle(const vista_rows_spec *spec, vista_span *span, vista_error *error);

#endif
