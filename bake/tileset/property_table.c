/* The property tables of EXT_structural_metadata. */
#include "bake/earth/metadata.h"
#include "bake/tileset/reader.h"

enum { MAX_ROWS = 1 << 22 };

typedef struct offsets {
    vista_bytes bytes; /* empty if there are none */
    const vista_component *type;
} offsets;

typedef struct column {
    vista_gltf *g;
    const cJSON *json, *definition; /* in the table, and in the class */
    const char *type;
    const vista_component *component;
    uint32_t width;
    const cJSON *names; /* of an enum's values */
    vista_bytes values;
    offsets arrays, strings;
} column;

static vista_bytes view_named(const column *c, const char *key)
{
    const uint32_t view = vista_gltf_index(c->g, vista_gltf_member(c->json, key), GLTF_VIEWS);
    return view == VISTA_NONE ? (vista_bytes){0} : vista_gltf_view(c->g, view);
}

static const vista_component *type_named(const column *c, const cJSON *owner, const char *key,
                                         const char *otherwise)
{
    const char *name = vista_gltf_text(c->g, owner, key);
    return vista_component_named(c->g, c->json, *name ? name : otherwise);
}

/* Fails unless they rise, and are at most `limit`. */
static void range_at(const column *c, offsets from, uint64_t index, uint64_t limit,
                     uint64_t range[2])
{
    const double first = vista_component_at(c->g, c->json, from.type, from.bytes, index);
    const double end = vista_component_at(c->g, c->json, from.type, from.bytes, index + 1);
    const bool is_sound = first >= 0 && first <= end && end <= (double)limit;
    if (!is_sound)
        vista_gltf_fail(c->g, c->json, "its offsets lead outside its values");
    range[0] = is_sound ? (uint64_t)first : 0;
    range[1] = is_sound ? (uint64_t)end : 0;
}

static cJSON *string_at(const column *c, uint64_t index)
{
    uint64_t range[2];
    vista_arena arena = {0};
    range_at(c, c->strings, index, c->values.size, range);
    const char *text =
        range[1] > range[0]
            ? vista_arena_text(&arena, (const char *)c->values.data + range[0], range[1] - range[0])
            : "";
    cJSON *made = text ? cJSON_CreateString(text) : NULL;
    vista_arena_free(&arena);
    return made;
}

static cJSON *element_at(const column *c, uint64_t index)
{
    const cJSON *each;
    if (!strcmp(c->type, "STRING"))
        return string_at(c, index);
    if (!strcmp(c->type, "BOOLEAN"))
        return cJSON_CreateBool(
            (unsigned)vista_component_at(c->g, c->json, c->component, c->values, index / 8) >>
                index % 8 &
            1);
    cJSON_ArrayForEach (each, c->names)
        if (cJSON_GetNumberValue(vista_gltf_member(each, "value")) ==
            vista_component_at(c->g, c->json, c->component, c->values, index))
            return cJSON_Duplicate(vista_gltf_member(each, "name"), true);
    return vista_element_at(c->g, c->json, c->component, c->width, c->values, index);
}

static cJSON *stored_at(const column *c, uint64_t row)
{
    if (!cJSON_IsTrue(vista_gltf_member(c->definition, "array")))
        return element_at(c, row);
    const uint64_t length = vista_gltf_whole(c->g, c->definition, "count", 0);
    uint64_t range[2] = {row * length, (row + 1) * length};
    if (!length)
        range_at(c, c->arrays, row, UINT32_MAX, range);
    cJSON *list = cJSON_CreateArray();
    for (uint64_t i = range[0]; i < range[1] && vista_gltf_need(c->g, list); i++)
        vista_gltf_need(c->g, cJSON_AddItemToArray(list, element_at(c, i)));
    return list;
}

/* `scale` and `offset` have the value's shape, or are NULL. `most` is what becomes 1, or 0. */
static void rescale(cJSON *value, double most, const cJSON *scale, const cJSON *offset)
{
    if (cJSON_IsNumber(value)) {
        double number = most > 0 ? fmax(value->valuedouble / most, -1) : value->valuedouble;
        number = number * (cJSON_IsNumber(scale) ? cJSON_GetNumberValue(scale) : 1) +
                 (cJSON_IsNumber(offset) ? cJSON_GetNumberValue(offset) : 0);
        cJSON_SetNumberValue(value, number);
    }
    scale = scale ? scale->child : NULL;
    offset = offset ? offset->child : NULL;
    for (cJSON *item = value->child; item; item = item->next) {
        rescale(item, most, scale, offset);
        scale = scale ? scale->next : NULL;
        offset = offset ? offset->next : NULL;
    }
}

static const cJSON *setting(const column *c, const char *key)
{
    const cJSON *own = vista_gltf_member(c->json, key);
    return own ? own : vista_gltf_member(c->definition, key);
}

/* NULL if the row has none. */
static cJSON *value_at(const column *c, uint64_t row)
{
    const cJSON *none = vista_gltf_member(c->definition, "noData");
    cJSON *value = c->json ? stored_at(c, row) : NULL;
    if (!c->json || (none && cJSON_Compare(value, none, true))) {
        cJSON_Delete(value);
        return cJSON_Duplicate(vista_gltf_member(c->definition, "default"), true);
    }
    if (!vista_gltf_need(c->g, value) || !c->component)
        return value;
    if (cJSON_IsString(value) &&
        vista_gltf_member(vista_gltf_member(c->definition, "extras"), VISTA_JSON_EXTRA)) {
        cJSON *parsed = cJSON_Parse(value->valuestring);
        cJSON_Delete(value);
        return parsed;
    }
    const bool is_normalized = cJSON_IsTrue(vista_gltf_member(c->definition, "normalized"));
    const int bits = (int)c->component->size * 8 - c->component->is_signed;
    if (is_normalized || setting(c, "scale") || setting(c, "offset"))
        rescale(value, is_normalized ? ldexp(1, bits) - 1 : 0, setting(c, "scale"),
                setting(c, "offset"));
    return value;
}

static void describe(column *c, const cJSON *schema)
{
    vista_gltf *g = c->g;
    c->type = vista_gltf_text(g, c->definition, "type");
    c->width = 1;
    if (!strcmp(c->type, "ENUM")) {
        const cJSON *kind = vista_gltf_member(vista_gltf_member(schema, "enums"),
                                              vista_gltf_text(g, c->definition, "enumType"));
        c->component = type_named(c, kind, "valueType", "UINT16");
        c->names = vista_gltf_array(g, kind, "values");
    } else if (!strcmp(c->type, "STRING") || !strcmp(c->type, "BOOLEAN")) {
        c->component = vista_component_named(g, NULL, "UINT8");
    } else {
        c->component = type_named(c, c->definition, "componentType", "");
        c->width = vista_element_width(g, c->json, c->type);
    }
    c->values = view_named(c, "values");
    c->arrays = (offsets){view_named(c, "arrayOffsets"),
                          type_named(c, c->json, "arrayOffsetType", "UINT32")};
    c->strings = (offsets){view_named(c, "stringOffsets"),
                           type_named(c, c->json, "stringOffsetType", "UINT32")};
}

static void read_columns(vista_gltf *g, const cJSON *schema, const cJSON *table,
                         vista_property_rows *rows)
{
    const cJSON *class =
        vista_gltf_member(vista_gltf_member(schema, "classes"), vista_gltf_text(g, table, "class"));
    const cJSON *definitions = vista_gltf_member(class, "properties");
    const uint32_t count = vista_gltf_whole(g, table, "count", 0);
    if (!class || count > MAX_ROWS)
        vista_gltf_fail(g, table, "it needs a class of the schema, and at most %d rows", MAX_ROWS);
    for (const cJSON *each = cJSON_IsObject(definitions) ? definitions->child : NULL; each;
         each = each->next) {
        column c = {g, vista_gltf_member(vista_gltf_member(table, "properties"), each->string),
                    each};
        const char *key = vista_gltf_text(g, vista_gltf_member(each, "extras"), VISTA_KEY_EXTRA);
        describe(&c, schema);
        for (uint32_t row = 0; row < count && vista_gltf_ok(g); row++) {
            cJSON *value = value_at(&c, row);
            if (value)
                vista_property_rows_set(g, rows, row, *key ? key : each->string, value);
        }
    }
}

void vista_property_table_read(vista_document *model, const cJSON *table, vista_property_rows *rows)
{
    vista_gltf *g = &model->g;
    const cJSON *metadata = vista_gltf_extension(g->json, "EXT_structural_metadata");
    const char *uri = vista_gltf_text(g, metadata, "schemaUri");
    if (!*uri) {
        read_columns(g, vista_gltf_member(metadata, "schema"), table, rows);
        return;
    }
    vista_document schema;
    vista_document_begin(&schema, model->reader, vista_document_resolve(model, metadata, uri));
    if (vista_gltf_ok(g))
        vista_document_parse(&schema, vista_document_load(&schema), (vista_bytes){0});
    if (vista_gltf_ok(&schema.g))
        read_columns(g, schema.g.json, table, rows);
    vista_gltf_check(g, vista_document_end(&schema));
}
