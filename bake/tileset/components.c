/* The binary values of tables, and the rows of JSON that they become. */
#include <inttypes.h>
#include <stdio.h>

#include "bake/tileset/reader.h"

const vista_component *vista_component_named(vista_gltf *g, const cJSON *place, const char *name)
{
    static const vista_component types[] = {
        {"INT8", "BYTE", 1, true},           {"UINT8", "UNSIGNED_BYTE", 1},
        {"INT16", "SHORT", 2, true},         {"UINT16", "UNSIGNED_SHORT", 2},
        {"INT32", "INT", 4, true},           {"UINT32", "UNSIGNED_INT", 4},
        {"INT64", "INT64", 8, true},         {"UINT64", "UINT64", 8},
        {"FLOAT32", "FLOAT", 4, true, true}, {"FLOAT64", "DOUBLE", 8, true, true}};
    for (const vista_component *t = types; t < types + VISTA_COUNT_OF(types); t++)
        if (!strcmp(name, t->name) || !strcmp(name, t->old_name))
            return t;
    vista_gltf_fail(g, place, "\"%.40s\" is not a component type", name);
    return NULL;
}

uint32_t vista_element_width(vista_gltf *g, const cJSON *place, const char *type)
{
    const uint32_t side =
        strlen(type) == 4 && type[3] >= '2' && type[3] <= '4' ? (uint32_t)(type[3] - '0') : 0;
    if (!strcmp(type, "SCALAR"))
        return 1;
    if (side && (!strncmp(type, "VEC", 3) || !strncmp(type, "MAT", 3)))
        return *type == 'V' ? side : side * side;
    vista_gltf_fail(g, place, "\"%.40s\" is not a type", type);
    return 1;
}

/* An integer's are extended by its sign. */
static uint64_t bits_at(vista_gltf *g, const cJSON *place, const vista_component *type,
                        vista_bytes bytes, uint64_t index)
{
    uint64_t bits = 0;
    if (!type || index >= bytes.size / type->size) {
        vista_gltf_fail(g, place, "its values do not fit in its bytes");
        return 0;
    }
    memcpy(&bits, bytes.data + index * type->size, type->size);
    const uint64_t sign =
        type->is_signed && !type->is_float ? UINT64_C(1) << (type->size * 8 - 1) : 0;
    return (bits ^ sign) - sign;
}

double vista_component_at(vista_gltf *g, const cJSON *place, const vista_component *type,
                          vista_bytes bytes, uint64_t index)
{
    const union {
        uint64_t bits;
        int64_t whole;
        double wide;
        float narrow;
    } value = {bits_at(g, place, type, bytes, index)};
    if (type && type->is_float)
        return type->size == sizeof value.wide ? value.wide : value.narrow;
    return type && type->is_signed ? (double)value.whole : (double)value.bits;
}

static cJSON *number_at(vista_gltf *g, const cJSON *place, const vista_component *type,
                        vista_bytes bytes, uint64_t index)
{
    const double number = vista_component_at(g, place, type, bytes, index);
    const double exact = 1e15; /* as far as cJSON prints every digit */
    char text[24];
    if (!type || type->is_float || fabs(number) < exact)
        return cJSON_CreateNumber(number);
    const uint64_t bits = bits_at(g, place, type, bytes, index);
    snprintf(text, sizeof text, "%s%" PRIu64, number < 0 ? "-" : "", number < 0 ? 0 - bits : bits);
    return cJSON_CreateString(text);
}

cJSON *vista_element_at(vista_gltf *g, const cJSON *place, const vista_component *type,
                        uint32_t width, vista_bytes bytes, uint64_t index)
{
    if (width == 1)
        return number_at(g, place, type, bytes, index);
    cJSON *list = cJSON_CreateArray();
    for (uint32_t k = 0; list && k < width; k++)
        vista_gltf_need(
            g, cJSON_AddItemToArray(list, number_at(g, place, type, bytes, index * width + k)));
    return list;
}

void vista_property_rows_set(vista_gltf *g, vista_property_rows *rows, size_t row, const char *key,
                             cJSON *value)
{
    while (rows->count <= row && vista_gltf_need(g, VISTA_RESERVE(NULL, *rows, row + 1)))
        rows->items[rows->count++] = NULL;
    if (row < rows->count && !rows->items[row])
        rows->items[row] = cJSON_CreateObject();
    const bool is_added = row < rows->count && cJSON_AddItemToObject(rows->items[row], key, value);
    if (!is_added)
        cJSON_Delete(value);
    vista_gltf_need(g, is_added);
}

void vista_property_rows_free(vista_property_rows *rows)
{
    for (size_t i = 0; i < rows->count; i++)
        cJSON_Delete(rows->items[i]);
    VISTA_FREE_ARRAY(NULL, *rows);
}
