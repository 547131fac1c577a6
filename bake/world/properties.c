/* Writing the layer that store/archive/properties.h describes. */
#include "bake/world/properties.h"

#include <inttypes.h>
#include <stdlib.h>

#include "store/archive/properties.h"
#include "store/write/data_layer.h"

enum { TILE_BYTES = 64 << 10 }; /* on average: a look-up decodes one tile */

vista_status vista_properties_keep_text(vista_property_table *table, uint64_t id, const char *json,
                                        vista_error *error)
{
    vista_property_line kept = {id, vista_arena_print(&table->lines, "%" PRIu64 " %s\n", id, json)};
    return kept.line && VISTA_PUSH(NULL, table->kept, kept) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

vista_status vista_properties_keep(vista_property_table *table, uint64_t id,
                                   const cJSON *properties, vista_error *error)
{
    char *json = cJSON_PrintUnformatted(properties);
    const vista_status status =
        json ? vista_properties_keep_text(table, id, json, error) : VISTA_FAIL_MEMORY(error);
    cJSON_free(json);
    return status;
}

static int compare_hashes(const void *left, const void *right)
{
    uint64_t a = vista_hash_mix(0, ((const vista_property_line *)left)->id);
    uint64_t b = vista_hash_mix(0, ((const vista_property_line *)right)->id);
    return (a > b) - (a < b);
}

static size_t total_length(const vista_property_line *kept, size_t count)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        length += strlen(kept[i].line);
    return length;
}

static vista_status add_tile(const vista_layout *layout, vista_writer *writer,
                             const vista_property_line *kept, size_t count, int bits,
                             vista_tile_tree *tree, vista_error *error)
{
    char *lines = malloc(total_length(kept, count) + 1), *end = lines;
    if (!lines)
        return VISTA_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        end = stpcpy(end, kept[i].line);
    vista_status status = vista_add_data_tile(
        writer,
        vista_data_tile_draft(layout->bucket_size,
                              (vista_tile_key){-bits, vista_property_tile(kept->id, bits), 0}),
        (vista_bytes){(uint8_t *)lines, (size_t)(end - lines)}, tree, error);
    free(lines);
    return status;
}

static vista_status add_tiles(const vista_layout *layout, vista_property_table *properties,
                              vista_writer *writer, vista_tile_tree *tree, vista_error *error)
{
    vista_property_line *kept = properties->kept.items;
    size_t count = properties->kept.count, length = total_length(kept, count);
    int bits = 0;
    while (bits < VISTA_MAX_PROPERTY_BITS && length >> bits > TILE_BYTES)
        bits++;
    qsort(kept, count, sizeof *kept, compare_hashes);
    for (size_t first = 0, end = 0; first < count; first = end) {
        int32_t tile = vista_property_tile(kept[first].id, bits);
        while (end < count && vista_property_tile(kept[end].id, bits) == tile)
            end++;
        VISTA_TRY(add_tile(layout, writer, kept + first, end - first, bits, tree, error));
    }
    VISTA_TRY(vista_tree_join_roots(tree, error));
    return vista_writer_add_layer(writer, VISTA_PROPERTIES_LAYER, VISTA_ROLE_DATA, 0, tree, error);
}

vista_status vista_bake_properties(const vista_layout *layout, vista_property_table *properties,
                                   vista_writer *writer, vista_error *error)
{
    vista_tile_tree tree = {0};
    vista_status status =
        properties->kept.count ? add_tiles(layout, properties, writer, &tree, error) : VISTA_OK;
    vista_tree_free(&tree);
    return status;
}
