#include "store/archive/properties.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "src/base/error.h"
#include "store/platform/working_memory.h"

bool vista_id_parse(const char *text, uint64_t *value)
{
    char *end;
    text += *text == '\'';
    errno = 0;
    *value = strtoull(text, &end, 10);
    if ((*end == '.' || *end == ',') && strspn(end + 1, "0") < 3)
        end += 1 + strspn(end + 1, "0");
    return *text >= '0' && *text <= '9' && !*end && errno == 0;
}

uint64_t vista_id_in_set(const char *set, const char *own_id)
{
    uint64_t number;
    return vista_hash_mix(vista_hash_string(set),
                          vista_id_parse(own_id, &number) ? number : vista_hash_string(own_id));
}

typedef struct lookup {
    vista_archive *world;
    uint64_t id;
    vista_bytes manifest, tile;
    vista_blob_ref found;
} lookup;

static vista_status visit_tile(void *user, const vista_tile_record *tile,
                               const vista_blob_ref *blobs, int depth, bool *descend,
                               vista_error *error)
{
    (void)depth, (void)error;
    lookup *l = user;
    *descend = tile->level <= 0 && tile->level >= -VISTA_MAX_PROPERTY_BITS &&
               tile->x == vista_property_tile(l->id, -tile->level);
    if (*descend && tile->blob_count && blobs->kind == VISTA_BLOB_DATA)
        l->found = *blobs;
    return VISTA_OK;
}

static vista_status find_tile(lookup *l, vista_error *error)
{
    vista_manifest m;
    VISTA_TRY(vista_archive_manifest(l->world, &l->manifest, &m, error));
    for (uint32_t i = 0; i < m.layer_count; i++)
        if (!strcmp(m.strings + m.layers[i].name, VISTA_PROPERTIES_LAYER))
            return vista_archive_walk(l->world, &m.layers[i].roots, visit_tile, l, error);
    return VISTA_OK;
}

/* What follows the id on its line; empty if it has none. */
static vista_bytes find_line(vista_bytes lines, uint64_t id)
{
    char start[32];
    size_t length = (size_t)snprintf(start, sizeof start, "%" PRIu64 " ", id);
    for (const uint8_t *end; lines.size && (end = memchr(lines.data, '\n', lines.size));) {
        size_t size = (size_t)(end - lines.data);
        if (size > length && !memcmp(lines.data, start, length))
            return (vista_bytes){lines.data + length, size - length};
        lines = (vista_bytes){end + 1, lines.size - size - 1};
    }
    return (vista_bytes){0};
}

static vista_status look_up(lookup *l, vista_buffer *json, vista_error *error)
{
    vista_bytes lines = {0};
    VISTA_TRY(find_tile(l, error));
    if (l->found.size) {
        VISTA_TRY(vista_archive_read(l->world, &l->found, &l->tile, error));
        VISTA_TRY(vista_parse_data(l->tile, &lines, error));
    }
    vista_bytes line = find_line(lines, l->id);
    if (line.size == 0)
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "%s: no properties for the id %" PRIu64,
                          l->world->name, l->id);
    return vista_buffer_append(json, line.data, line.size) && vista_buffer_append(json, "", 1)
               ? VISTA_OK
               : VISTA_FAIL_MEMORY(error);
}

vista_status vista_archive_properties(vista_archive *world, uint64_t id, vista_buffer *json,
                                      vista_error *error)
{
    lookup l = {world, id};
    const vista_allocator *lent_before = vista_working_lend(world->unpacker.allocator);
    const vista_status status = look_up(&l, json, error);
    vista_bytes_free(&l.manifest);
    vista_bytes_free(&l.tile);
    vista_working_lend(lent_before);
    return status;
}

vista_status vista_properties_read(const char *path, uint64_t id, char **json, vista_error *error)
{
    vista_archive world;
    vista_buffer text = {0};
    if (!path || !json)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT,
                          "a path and a place for the result are needed");
    VISTA_TRY(vista_archive_open(&world, path, NULL, error));
    const vista_status status = vista_archive_properties(&world, id, &text, error);
    vista_archive_close(&world);
    if (status == VISTA_OK)
        *json = (char *)text.items;
    else
        vista_buffer_free(&text);
    return status;
}

void vista_properties_free(char *json)
{
    free(json);
}
