#include "src/tiles/tables.h"

#include <math.h>

static const vista_table_entry *directory(const vista_tables *tables)
{
    return (const vista_table_entry *)(tables->blob.data + sizeof(vista_blob_header));
}

vista_tables vista_tables_open(vista_bytes blob)
{
    vista_tables tables = {blob, 0, true};
    if (blob.size < sizeof(vista_blob_header))
        return tables;
    uint32_t count = ((const vista_blob_header *)blob.data)->table_count;
    if (count > VISTA_MAX_TABLES ||
        sizeof(vista_blob_header) + count * sizeof(vista_table_entry) > blob.size)
        return tables;
    for (uint32_t i = 0; i < count; i++) {
        const vista_table_entry *entry = &directory(&tables)[i];
        if (entry->extent % 8 || entry->extent + (uint64_t)entry->count * entry->stride > blob.size)
            return tables;
    }
    return (vista_tables){blob, count, false};
}

static const vista_table_entry *find_entry(const vista_tables *tables, uint32_t tag)
{
    for (uint32_t i = 0; i < tables->count; i++)
        if (directory(tables)[i].tag == tag)
            return &directory(tables)[i];
    return NULL;
}

uint32_t vista_table_stride(const vista_tables *tables, uint32_t tag)
{
    const vista_table_entry *entry = find_entry(tables, tag);
    return entry ? entry->stride : 0;
}

const void *vista_table(vista_tables *tables, uint32_t tag, uint32_t stride, uint32_t *count)
{
    const vista_table_entry *entry = find_entry(tables, tag);
    *count = 0;
    if (!entry)
        return NULL;
    if (entry->stride != stride) {
        tables->damaged = true;
        return NULL;
    }
    *count = entry->count;
    return tables->blob.data + entry->extent;
}

const void *vista_table_of(vista_tables *tables, uint32_t tag, uint32_t stride, uint32_t count,
                           bool required)
{
    uint32_t found;
    const void *records = vista_table(tables, tag, stride, &found);
    if (found == count || (!records && !required))
        return records;
    tables->damaged = true;
    return NULL;
}

bool vista_floats_are_finite(const float *values, size_t count)
{
    bool finite = true;
    for (size_t i = 0; i < count; i++)
        finite &= isfinite(values[i]) != 0;
    return finite;
}

bool vista_ref_is_sound(const vista_blob_ref *ref)
{
    if (ref->size == 0 || ref->size > VISTA_MAX_BLOB_BYTES)
        return false;
    /* These counts size allocations, so they must be ones that the bytes could hold. */
    if (ref->kind == VISTA_BLOB_PAGE)
        return ref->count <= ref->size / sizeof(vista_tile_record);
    if (ref->kind == VISTA_BLOB_INSTANCES)
        return ref->count <= ref->size / 32 && ref->extra <= ref->count;
    return true;
}
