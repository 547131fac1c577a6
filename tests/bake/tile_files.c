#include "tests/bake/tile_files.h"

#include "bake/base/arena.h"

static vista_arena kept;

vista_bytes join_bytes(vista_bytes first, vista_bytes second)
{
    uint8_t *all = vista_arena_take(&kept, first.size + second.size + 1, 1);
    require(all);
    if (first.size)
        memcpy(all, first.data, first.size);
    if (second.size)
        memcpy(all + first.size, second.data, second.size);
    return (vista_bytes){all, first.size + second.size};
}

vista_bytes json_bytes(const char *text)
{
    char *json =
        (char *)text_of("%s%*s", text ? text : "", text ? 8 - (int)strlen(text) % 8 : 0, "");
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    return (vista_bytes){(const uint8_t *)json, strlen(json)};
}

void save_bytes(const char *name, vista_bytes bytes)
{
    scratch_bytes(name, bytes.data, bytes.size);
}

static vista_bytes add_word(vista_bytes bytes, size_t word)
{
    return join_bytes(bytes, (vista_bytes){(const uint8_t *)&(uint32_t){(uint32_t)word}, 4});
}

static vista_bytes container(const char *magic, uint32_t version, vista_bytes body)
{
    return join_bytes(
        add_word(add_word((vista_bytes){(const uint8_t *)magic, 4}, version), 12 + body.size),
        body);
}

static vista_bytes chunk(const char *type, vista_bytes body)
{
    return join_bytes(
        join_bytes(add_word(NO_BYTES, body.size), (vista_bytes){(const uint8_t *)type, 4}), body);
}

static const char *or_none(const char *text)
{
    return text ? text : "";
}

vista_bytes make_glb(glb_parts p)
{
    static const float values[] = {0,  1, 0, 0,  1, 2, 2, 1, 0, 10, 1, 0,
                                   10, 1, 2, 12, 1, 0, 0, 0, 0, 1,  1, 1};
    const vista_bytes binary = join_bytes(BYTES_OF(values), p.more);
    const vista_bytes json = json_bytes(text_of(
        "{'asset': {'version': '2.0' %s}, 'nodes': [{'mesh': 0}], 'buffers': [{'byteLength': %zu}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0 %s} %s}]}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 6},"
        "   {'bufferView': 1, 'componentType': 5126, 'type': 'SCALAR', 'count': 6}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 72},"
        "   {'buffer': 0, 'byteOffset': 72, 'byteLength': 24} %s] %s}",
        or_none(p.asset), binary.size, or_none(p.attributes), or_none(p.primitive),
        or_none(p.views), or_none(p.top)));
    return container("glTF", 2, join_bytes(chunk("JSON", json), chunk("BIN", binary)));
}

vista_bytes make_tile(const char *magic, tile_tables t, vista_bytes body)
{
    const vista_bytes tables[] = {json_bytes(t.features), t.feature_bytes, json_bytes(t.batch),
                                  t.batch_bytes};
    vista_bytes all = NO_BYTES;
    for (size_t i = 0; i < VISTA_COUNT_OF(tables); i++)
        all = add_word(all, tables[i].size);
    if (!strcmp(magic, "i3dm"))
        all = add_word(all, !memcmp(body.data, "glTF", 4));
    for (size_t i = 0; i < VISTA_COUNT_OF(tables); i++)
        all = join_bytes(all, tables[i]);
    return container(magic, 1, join_bytes(all, body));
}

vista_bytes make_composite(const vista_bytes *tiles, uint32_t count)
{
    vista_bytes all = add_word(NO_BYTES, count);
    for (uint32_t i = 0; i < count; i++)
        all = join_bytes(all, tiles[i]);
    return container("cmpt", 1, all);
}

vista_bytes make_subtree(const char *text, vista_bytes binary)
{
    const vista_bytes json = json_bytes(text);
    vista_bytes all = add_word((vista_bytes){(const uint8_t *)"subt", 4}, 1);
    all = add_word(add_word(add_word(add_word(all, json.size), 0), binary.size), 0);
    return join_bytes(join_bytes(all, json), binary);
}

vista_bytes sample_b3dm(void)
{
    static const float center[] = {100, 200, 30};
    static const int16_t sizes[] = {3, -4, 5, 6};
    return make_tile(
        "b3dm",
        (tile_tables){"{'BATCH_LENGTH': 2, 'RTC_CENTER': {'byteOffset': 0}}", BYTES_OF(center),
                      "{'name': ['first', 'second'], 'owner': [null, {'a': 1}], 'size': "
                      "{'byteOffset': 0, 'componentType': 'SHORT', 'type': 'VEC2'}}",
                      BYTES_OF(sizes)},
        make_glb((glb_parts){", 'copyright': 'City; Survey'", .attributes = ", '_BATCHID': 1"}));
}

vista_bytes sample_i3dm(vista_bytes body)
{
    /* The second one's right is +Y, and its up is -X. */
    static const struct {
        uint16_t places[6], ups[4], rights[4];
        float scales[2];
        uint8_t rows[4];
    } values = {{0, 0, 0, 65535, 0, 65535},
                {32768, 65535, 0, 32768},
                {65535, 32768, 32768, 65535},
                {1, 3},
                {1, 0}};
    return make_tile(
        "i3dm",
        (tile_tables){
            "{'INSTANCES_LENGTH': 2, 'RTC_CENTER': [0, 7, 0], 'POSITION_QUANTIZED': {'byteOffset': "
            "0},"
            " 'QUANTIZED_VOLUME_OFFSET': [5, 0, 0], 'QUANTIZED_VOLUME_SCALE': [40, 40, 4],"
            " 'NORMAL_UP_OCT32P': {'byteOffset': 12}, 'NORMAL_RIGHT_OCT32P': {'byteOffset': 20},"
            " 'SCALE': {'byteOffset': 28}, 'BATCH_ID': {'byteOffset': 36, 'componentType': "
            "'UNSIGNED_BYTE'}}",
            {(const uint8_t *)&values, sizeof values},
            "{'name': ['big', 'small']}"},
        body);
}

vista_bytes sample_metadata_glb(void)
{
    static const struct {
        uint64_t wide[2];
        uint8_t small[4], offsets[4], bits[4];
        char text[4];
    } values = {{7, UINT64_MAX}, {255, 0, 51, 9}, {0, 1, 4}, {2}, {'a', 'b', 'c', 'd'}};
    return make_glb((glb_parts){
        .attributes = ", '_FEATURE_ID_0': 1",
        .primitive = ", 'extensions': {'EXT_mesh_features': {'featureIds': [{'featureCount': 2, "
                     "'texture': {}},"
                     " {'featureCount': 2, 'attribute': 0, 'propertyTable': 0}]}}",
        .views = ", {'buffer': 0, 'byteOffset': 96, 'byteLength': 16}, {'buffer': 0, 'byteOffset': "
                 "112, 'byteLength': 4},"
                 " {'buffer': 0, 'byteOffset': 116, 'byteLength': 3}, {'buffer': 0, 'byteOffset': "
                 "120, 'byteLength': 1},"
                 " {'buffer': 0, 'byteOffset': 124, 'byteLength': 4}",
        .top = ", 'extensions': {'EXT_structural_metadata': {'schema': {"
               " 'enums': {'use': {'valueType': 'UINT8', 'values': [{'name': 'shop', 'value': 0}, "
               "{'name': 'home', 'value': 255}]}},"
               " 'classes': {'c': {'properties': {"
               " 'name': {'type': 'STRING'}, 'wide': {'type': 'SCALAR', 'componentType': 'UINT64'},"
               " 'use': {'type': 'ENUM', 'enumType': 'use'}, 'open': {'type': 'BOOLEAN'},"
               " 'share': {'type': 'SCALAR', 'componentType': 'UINT8', 'normalized': true, "
               "'scale': 2, 'offset': 1, 'noData': 0, 'default': -1},"
               " 'pair': {'type': 'SCALAR', 'componentType': 'INT8', 'array': true, 'count': 2},"
               " 'list': {'type': 'SCALAR', 'componentType': 'UINT8', 'array': true}}}}},"
               " 'propertyTables': [{'class': 'c', 'count': 2, 'properties': {"
               " 'name': {'values': 6, 'stringOffsets': 4, 'stringOffsetType': 'UINT8'}, 'wide': "
               "{'values': 2},"
               " 'use': {'values': 3}, 'open': {'values': 5}, 'share': {'values': 3}, 'pair': "
               "{'values': 3},"
               " 'list': {'values': 3, 'arrayOffsets': 4, 'arrayOffsetType': 'UINT8'}}}]}}",
        .more = {(const uint8_t *)&values, sizeof values}});
}
