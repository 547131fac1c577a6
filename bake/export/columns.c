#include "bake/export/columns.h"

#include <stdlib.h>

#include "store/archive/properties.h"

typedef struct reading {
    vista_property_texts *properties;
    vista_archive *archive;
} reading;

static bool list_lines(vista_property_texts *p, vista_bytes lines)
{
    char *line =
        vista_arena_text(&p->arena, lines.size ? (const char *)lines.data : "", lines.size);
    for (char *end; line && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        const uint64_t id = strtoull(line, &line, 10);
        if (!vista_index_put(NULL, &p->by_id, id, (uint32_t)p->texts.count) ||
            !VISTA_PUSH(NULL, p->texts, line))
            return false;
    }
    return line != NULL;
}

static vista_status read_tile(void *user, const vista_tile_record *tile,
                              const vista_blob_ref *blobs, int depth, bool *descend,
                              vista_error *error)
{
    (void)depth;
    const reading *r = user;
    vista_bytes blob, lines;
    *descend = true;
    if (!tile->blob_count || blobs->kind != VISTA_BLOB_DATA)
        return VISTA_OK;
    VISTA_TRY(vista_archive_read(r->archive, blobs, &blob, error));
    vista_status status = vista_parse_data(blob, &lines, error);
    if (status == VISTA_OK && !list_lines(r->properties, lines))
        status = VISTA_FAIL_MEMORY(error);
    vista_bytes_free(&blob);
    return status;
}

vista_status vista_property_texts_read(vista_property_texts *properties,
                                       vista_export_reader *reader, vista_error *error)
{
    const vista_manifest *m = &reader->manifest;
    reading r = {properties, &reader->workers.items->archive};
    for (uint32_t i = 0; i < m->layer_count; i++)
        if (!strcmp(m->strings + m->layers[i].name, VISTA_PROPERTIES_LAYER))
            return vista_archive_walk(r.archive, &m->layers[i].roots, read_tile, &r, error);
    return VISTA_OK;
}

void vista_property_texts_free(vista_property_texts *properties)
{
    vista_index_free(NULL, &properties->by_id);
    VISTA_FREE_ARRAY(NULL, properties->texts);
    vista_arena_free(&properties->arena);
}

cJSON *vista_property_texts_parse(const vista_property_texts *properties, uint64_t id)
{
    const uint32_t at = vista_index_find(&properties->by_id, id);
    return at == VISTA_NONE ? NULL : cJSON_Parse(properties->texts.items[at]);
}

static vista_column_type type_of(const cJSON *value)
{
    return cJSON_IsNumber(value)   ? VISTA_COLUMN_NUMBER
           : cJSON_IsString(value) ? VISTA_COLUMN_TEXT
           : cJSON_IsBool(value)   ? VISTA_COLUMN_BOOLEAN
                                   : VISTA_COLUMN_JSON;
}

static vista_export_column *need_column(vista_export_columns *columns, const cJSON *value)
{
    VISTA_EACH (vista_export_column, column, columns->list)
        if (!strcmp(column->key, value->string))
            return column;
    const vista_export_column made = {
        vista_arena_text(&columns->keys, value->string, strlen(value->string)), type_of(value)};
    return made.key && VISTA_PUSH(NULL, columns->list, made)
               ? &columns->list.items[columns->list.count - 1]
               : NULL;
}

bool vista_export_columns_fit(vista_export_columns *columns, const cJSON *row)
{
    for (const cJSON *value = cJSON_IsObject(row) ? row->child : NULL; value; value = value->next) {
        if (cJSON_IsNull(value))
            continue;
        vista_export_column *column = need_column(columns, value);
        if (!column)
            return false;
        if (column->type != type_of(value))
            column->type = VISTA_COLUMN_JSON;
        column->filled++;
        column->empty += cJSON_IsString(value) && !*value->valuestring;
    }
    return true;
}

void vista_export_columns_free(vista_export_columns *columns)
{
    VISTA_FREE_ARRAY(NULL, columns->list);
    vista_arena_free(&columns->keys);
}

const cJSON *vista_export_cell(const cJSON *row, const vista_export_column *column)
{
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(row, column->key);
    return cJSON_IsNull(value) ? NULL : value;
}
