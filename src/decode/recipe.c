#include "src/decode/recipe.h"

vista_stream vista_recipe_stream(const vista_recipe *recipe, uint32_t tag)
{
    const vista_blob_header *header = (const vista_blob_header *)recipe->unpacker->payload.items;
    const vista_table_entry *entries = (const vista_table_entry *)(header + 1);
    const uint8_t *table = (const uint8_t *)(entries + header->table_count);
    for (uint32_t i = 0; i < header->table_count; table += entries[i++].extent)
        if (entries[i].tag == tag)
            return (vista_stream){table, table + entries[i].extent};
    return (vista_stream){table, table};
}

uint32_t vista_stream_number(vista_stream *stream)
{
    uint32_t number = 0;
    for (uint32_t shift = 0, byte = 128; byte >= 128 && shift < 32; shift += 7) {
        byte = vista_stream_byte(stream);
        number |= (byte & 127) << shift;
    }
    return number;
}

void vista_stream_read(vista_stream *stream, void *out, size_t size)
{
    if (size > (size_t)(stream->end - stream->next)) {
        stream->overran = true;
        memset(out, 0, size);
        return;
    }
    memcpy(out, stream->next, size);
    stream->next += size;
}

void *vista_recipe_scratch(const vista_recipe *recipe, size_t size)
{
    vista_unpacker *unpacker = recipe->unpacker;
    return VISTA_RESERVE(unpacker->allocator, unpacker->scratch, size) ? unpacker->scratch.items
                                                                       : NULL;
}

static size_t directory_size(const vista_table_plan *tables, size_t count)
{
    size_t size = sizeof(vista_blob_header);
    for (size_t i = 0; i < count; i++)
        size += tables[i].count ? sizeof(vista_table_entry) : 0;
    return vista_align(size);
}

uint64_t vista_planned_size(const vista_table_plan *tables, size_t count)
{
    uint64_t size = directory_size(tables, count);
    for (size_t i = 0; i < count; i++)
        size += ((uint64_t)tables[i].count * tables[i].stride + 15) / 16 * 16;
    return size;
}

bool vista_recipe_lay_out(const vista_recipe *recipe, vista_table_plan *tables, size_t count)
{
    vista_blob_header *header = recipe->out;
    vista_table_entry *entries = (vista_table_entry *)(header + 1);
    size_t at = directory_size(tables, count);
    if (vista_planned_size(tables, count) != recipe->out_size)
        return false;
    memset(header, 0, at);
    for (vista_table_plan *table = tables; table < tables + count; table++) {
        const size_t length = (size_t)table->count * table->stride;
        table->records = (uint8_t *)recipe->out + at;
        if (table->count)
            entries[header->table_count++] = (vista_table_entry){
                table->tag, table->count, (uint16_t)table->stride, VISTA_CODEC_RAW, (uint32_t)at};
        memset((uint8_t *)table->records + length, 0, vista_align(length) - length);
        at += vista_align(length);
    }
    return true;
}
