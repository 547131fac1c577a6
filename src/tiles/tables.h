/* Finding tables in a decoded blob, for the parsers. */
#ifndef VISTA_TILES_TABLES_H
#define VISTA_TILES_TABLES_H

#include "src/base/error.h"
#include "src/tiles/blob.h"

/* Remembers any fault, so that a parser can fetch all its tables and check once. */
typedef struct vista_tables {
    vista_bytes blob;
    uint32_t count;
    bool damaged;
} vista_tables;

vista_tables vista_tables_open(vista_bytes blob);

/* 0 if there is no such table. */
uint32_t vista_table_stride(const vista_tables *tables, uint32_t tag);

/* A missing table is NULL with a count of 0. */
const void *vista_table(vista_tables *tables, uint32_t tag, uint32_t stride, uint32_t *count);

/* A table that must hold `count` records, or may be missing if it is not `required`. */
const void *vista_table_of(vista_tables *tables, uint32_t tag, uint32_t stride, uint32_t count,
                           bool required);

bool vista_floats_are_finite(const float *values, size_t count);
bool vista_ref_is_sound(const vista_blob_ref *ref);

/* parse_ground.c: for a manifest whose other tables have been read. */
vista_status vista_parse_ground_tables(vista_tables *t, vista_manifest *m, vista_error *error);

/* Raises `needed` so that it covers `index`. */
static inline void vista_need_index(uint32_t *needed, uint32_t index)
{
    if (index >= *needed)
        *needed = index == UINT32_MAX ? index : index + 1;
}

#define VISTA_DAMAGED(error, ...) VISTA_FAIL(error, VISTA_ERROR_FORMAT, "damaged " __VA_ARGS__)

#endif
