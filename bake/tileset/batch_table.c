/* The feature tables and batch tables of 3D Tiles 1.0. */
#include "bake/tileset/reader.h"

vista_bytes vista_table_column(vista_gltf *g, const cJSON *column)
{
    const uint32_t offset = vista_gltf_whole(g, column, "byteOffset", VISTA_NONE);
    if (offset < g->chunk.size)
        return (vista_bytes){g->chunk.data + offset, g->chunk.size - offset};
    vista_gltf_fail(g, column, "it needs a byteOffset within the table's %zu bytes", g->chunk.size);
    return (vista_bytes){0};
}

bool vista_table_global(vista_gltf *g, const char *key, const char *type, double *values, int count)
{
    const cJSON *json = vista_gltf_member(g->json, key);
    if (cJSON_IsObject(json))
        for (int i = 0; i < count; i++)
            values[i] = vista_component_at(g, json, vista_component_named(g, json, type),
                                           vista_table_column(g, json), (uint64_t)i);
    else if (cJSON_IsNumber(json) && count == 1)
        *values = json->valuedouble;
    else
        vista_gltf_numbers(g, g->json, key, values, count);
    return json && vista_gltf_ok(g);
}

static void read_binary(vista_gltf *g, const cJSON *column, uint32_t count,
                        vista_property_rows *rows)
{
    const vista_component *type =
        vista_component_named(g, column, vista_gltf_text(g, column, "componentType"));
    const uint32_t width = vista_element_width(g, column, vista_gltf_text(g, column, "type"));
    const vista_bytes bytes = vista_table_column(g, column);
    for (uint32_t row = 0; row < count && vista_gltf_ok(g); row++)
        vista_property_rows_set(g, rows, row, column->string,
                                vista_element_at(g, column, type, width, bytes, row));
}

void vista_batch_table_read(vista_document *table, uint32_t count, vista_property_rows *rows)
{
    vista_gltf *g = &table->g;
    if (!cJSON_IsObject(g->json))
        vista_gltf_fail(g, NULL, "its batch table must be an object");
    for (const cJSON *column = vista_gltf_ok(g) ? g->json->child : NULL; column;
         column = column->next) {
        const bool is_hierarchy =
            !strcmp(column->string, "extensions") || !strcmp(column->string, "HIERARCHY");
        size_t row = 0;
        if (cJSON_IsArray(column))
            for (const cJSON *cell = column->child; cell; cell = cell->next)
                vista_property_rows_set(g, rows, row++, column->string,
                                        cJSON_Duplicate(cell, true));
        else if (is_hierarchy)
            table->reader->omitted[VISTA_OMITTED_METADATA]++;
        else if (strcmp(column->string, "extras") != 0)
            read_binary(g, column, count, rows);
    }
}
