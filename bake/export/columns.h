/* A world's properties, which are JSON objects by id, and the columns of a table that holds some.
 */
#ifndef VISTA_BAKE_EXPORT_COLUMNS_H
#define VISTA_BAKE_EXPORT_COLUMNS_H

#include <cJSON.h>

#include "bake/base/arena.h"
#include "bake/export/reader.h"

/* A zeroed one is empty. */
typedef struct vista_property_texts {
    vista_arena arena;
    VISTA_ARRAY(const char *) texts;
    vista_index by_id;
} vista_property_texts;

/* Reads them all. Free them whatever the outcome. */
vista_status vista_property_texts_read(vista_property_texts *properties,
                                       vista_export_reader *reader, vista_error *error);
void vista_property_texts_free(vista_property_texts *properties);

/* NULL if the id has none. Delete what it returns. */
cJSON *vista_property_texts_parse(const vista_property_texts *properties, uint64_t id);

typedef enum vista_column_type {
    VISTA_COLUMN_NUMBER,
    VISTA_COLUMN_TEXT,
    VISTA_COLUMN_BOOLEAN,
    VISTA_COLUMN_JSON /* lists, objects, or values of several types */
} vista_column_type;

typedef struct vista_export_column {
    const char *key;
    vista_column_type type;
    size_t filled; /* rows that have a value */
    size_t empty;  /* those of them where it is a text of no length */
} vista_export_column;

/* A zeroed one has none. */
typedef struct vista_export_columns {
    vista_arena keys;
    VISTA_ARRAY(vista_export_column) list;
} vista_export_columns;

/* Adds or widens columns to hold a row, which may be NULL. False if memory runs out. */
bool vista_export_columns_fit(vista_export_columns *columns, const cJSON *row);
void vista_export_columns_free(vista_export_columns *columns);

/* NULL if the row has no such value, or a null. */
const cJSON *vista_export_cell(const cJSON *row, const vista_export_column *column);

#endif
