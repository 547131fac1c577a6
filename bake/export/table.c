#include "bake/export/table.h"

#include <stdio.h>
#include <stdlib.h>

#include "bake/earth/metadata.h"
#include "store/platform/buffer.h"

#define CLASS "feature"
#define NO_NUMBER (-1e300)

enum { MAX_IDENTIFIER = 100 };

typedef struct table {
    vista_glb *glb;
    cJSON **rows;
    size_t count;
    cJSON *definitions, *columns; /* the class's properties, and the table's */
    uint64_t *values;             /* room for a column, and one more */
} table;

static void set_view(const table *t, cJSON *column, const char *key, const void *bytes, size_t size)
{
    if (t->glb->binary.count % 8) /* as numbers of 64 bits need */
        vista_glb_append(t->glb, (vista_bytes){(const uint8_t[4]){0}, 4});
    vista_glb_set_number(t->glb, column, key,
                         vista_glb_add_view(t->glb, (vista_bytes){bytes, size}));
}

static void add_scalars(const table *t, cJSON *definition, cJSON *column, const char *type)
{
    vista_glb_set_text(t->glb, definition, "type", "SCALAR");
    vista_glb_set_text(t->glb, definition, "componentType", type);
    set_view(t, column, "values", t->values, t->count * sizeof *t->values);
}

static void add_numbers(const table *t, const vista_export_column *c, cJSON *definition,
                        cJSON *column)
{
    for (size_t i = 0; i < t->count; i++) {
        const cJSON *cell = vista_export_cell(t->rows[i], c);
        memcpy(&t->values[i], cell ? &cell->valuedouble : &(double){NO_NUMBER}, sizeof(double));
    }
    add_scalars(t, definition, column, "FLOAT64");
    if (c->filled < t->count)
        vista_glb_set_number(t->glb, definition, "noData", NO_NUMBER);
}

static void add_booleans(const table *t, const vista_export_column *c, cJSON *definition,
                         cJSON *column)
{
    memset(t->values, 0, t->count * sizeof *t->values);
    for (size_t i = 0; i < t->count; i++)
        t->values[i / 64] |= (uint64_t)cJSON_IsTrue(vista_export_cell(t->rows[i], c)) << i % 64;
    vista_glb_set_text(t->glb, definition, "type", "BOOLEAN");
    set_view(t, column, "values", t->values, (t->count + 7) / 8);
}

static void add_strings(const table *t, const vista_export_column *c, bool as_json,
                        cJSON *definition, cJSON *column)
{
    vista_buffer all = {0};
    uint32_t *offsets = (void *)t->values;
    const char *none = c->empty && !as_json ? "(none)" : "";
    offsets[0] = 0;
    for (size_t i = 0; i < t->count; i++) {
        const cJSON *cell = vista_export_cell(t->rows[i], c);
        char *json = cell && as_json ? cJSON_PrintUnformatted(cell) : NULL;
        const char *text = !cell ? none : as_json ? json : cell->valuestring;
        t->glb->failed |= !text || (*text && !vista_buffer_append(&all, text, strlen(text)));
        offsets[i + 1] = (uint32_t)all.count;
        cJSON_free(json);
    }
    vista_glb_set_text(t->glb, definition, "type", "STRING");
    if (c->filled < t->count)
        vista_glb_set_text(t->glb, definition, "noData", none);
    if (as_json)
        vista_glb_set(t->glb, vista_glb_object(t->glb, definition, "extras"), VISTA_JSON_EXTRA,
                      cJSON_CreateTrue());
    set_view(t, column, "values", all.items, all.count);
    set_view(t, column, "stringOffsets", offsets, (t->count + 1) * sizeof *offsets);
    vista_buffer_free(&all);
}

/* An identifier has only letters, digits and underscores, and does not begin with a digit. */
static void make_identifier(const table *t, const char *key, char *name, size_t size)
{
    static const char allowed[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const bool begins_well = *key && (*key < '0' || *key > '9');
    const int length = snprintf(name, size, "%s%.*s", begins_well ? "" : "_", MAX_IDENTIFIER, key);
    for (char *c = name; *c; c++)
        *c = strchr(allowed, *c) ? *c : '_';
    for (int copy = 2; vista_gltf_member(t->definitions, name); copy++)
        snprintf(name + length, size - (size_t)length, "_%d", copy);
}

static void add_column(const table *t, const vista_export_column *c)
{
    char name[MAX_IDENTIFIER + 16];
    make_identifier(t, c->key, name, sizeof name);
    cJSON *definition = vista_glb_object(t->glb, t->definitions, name);
    cJSON *column = vista_glb_object(t->glb, t->columns, name);
    if (strcmp(name, c->key) != 0)
        vista_glb_set_text(t->glb, vista_glb_object(t->glb, definition, "extras"), VISTA_KEY_EXTRA,
                           c->key);
    /* A boolean cannot be missing, and a view cannot be empty. */
    if (c->type == VISTA_COLUMN_NUMBER)
        add_numbers(t, c, definition, column);
    else if (c->type == VISTA_COLUMN_BOOLEAN && c->filled == t->count)
        add_booleans(t, c, definition, column);
    else
        add_strings(t, c, c->type != VISTA_COLUMN_TEXT || c->empty == t->count, definition, column);
}

static void begin_table(table *t)
{
    vista_glb *glb = t->glb;
    cJSON *metadata = vista_glb_extension(glb, glb->json, "EXT_structural_metadata");
    cJSON *schema = vista_glb_object(glb, metadata, "schema");
    cJSON *made = vista_glb_object(glb, vista_glb_array(glb, metadata, "propertyTables"), NULL);
    vista_glb_set_text(glb, schema, "id", "vistalod");
    vista_glb_set_text(glb, made, "class", CLASS);
    vista_glb_set_number(glb, made, "count", (double)t->count);
    t->definitions = vista_glb_object(
        glb, vista_glb_object(glb, vista_glb_object(glb, schema, "classes"), CLASS), "properties");
    t->columns = vista_glb_object(glb, made, "properties");
}

void vista_glb_add_table(vista_glb *glb, const vista_export_feature *features, size_t count,
                         const vista_property_texts *properties)
{
    table t = {glb, (cJSON **)calloc(count, sizeof(cJSON *)), count,
               .values = calloc(count + 1, sizeof *t.values)};
    vista_export_columns columns = {0};
    bool room = t.rows && t.values;
    for (size_t i = 0; room && i < count; i++) {
        t.values[i] = features[i].id;
        t.rows[i] = vista_property_texts_parse(properties, features[i].id);
        room = vista_export_columns_fit(&columns, t.rows[i]);
    }
    if (room) {
        begin_table(&t);
        add_scalars(&t, vista_glb_object(glb, t.definitions, VISTA_ID_PROPERTY),
                    vista_glb_object(glb, t.columns, VISTA_ID_PROPERTY), "UINT64");
        VISTA_EACH (const vista_export_column, column, columns.list)
            add_column(&t, column);
    }
    glb->failed |= !room;
    for (size_t i = 0; t.rows && i < count; i++)
        cJSON_Delete(t.rows[i]);
    vista_export_columns_free(&columns);
    free((void *)t.rows);
    free(t.values);
}

cJSON *vista_glb_use_table(vista_glb *glb, cJSON *owner, const char *extension,
                           uint32_t feature_count)
{
    cJSON *list = vista_glb_array(glb, vista_glb_extension(glb, owner, extension), "featureIds");
    cJSON *ids = vista_glb_object(glb, list, NULL);
    vista_glb_set_number(glb, ids, "featureCount", feature_count);
    vista_glb_set_number(glb, ids, "attribute", 0);
    vista_glb_set_number(glb, ids, "propertyTable", 0);
    return ids;
}
