#include "bake/reuse/previous.h"

#include <cpl_vsi.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <xxhash.h>
#include <zstd.h>

#include "src/base/error.h"
#include "src/base/hash.h"

uint64_t vista_code_hash(void)
{
    return vista_hash_string(CODE_HASH);
}

uint64_t vista_hash_file(uint64_t hash, const char *path)
{
    uint8_t chunk[1 << 16];
    VSILFILE *file = VSIFOpenL(path, "rb");
    for (size_t size; file && (size = VSIFReadL(chunk, 1, sizeof chunk, file)) > 0;)
        hash = XXH64(chunk, size, hash);
    if (file)
        VSIFCloseL(file);
    return vista_hash_mix(hash, file != NULL);
}

void vista_previous_open(vista_previous *previous, const char *path)
{
    if (vista_archive_open_file(&previous->archive, path, NULL) ||
        vista_archive_manifest(&previous->archive, &previous->manifest_blob, &previous->manifest,
                               NULL))
        vista_previous_close(previous);
}

void vista_previous_close(vista_previous *previous)
{
    vista_bytes_free(&previous->manifest_blob);
    vista_archive_close(&previous->archive);
    VISTA_FREE_ARRAY(NULL, previous->payload);
    *previous = (vista_previous){0};
}

/* The query stands on the row of that note. NULL if there is none. */
static sqlite3_stmt *find_note(vista_previous *previous, const char *name)
{
    static const char sql[] = "SELECT value FROM meta WHERE key = 'recipe:' || ?";
    sqlite3_stmt *query;
    if (!previous->archive.file.db ||
        sqlite3_prepare_v2(previous->archive.file.db, sql, -1, &query, NULL) != SQLITE_OK)
        return NULL;
    sqlite3_bind_text(query, 1, name, -1, SQLITE_STATIC);
    if (sqlite3_step(query) == SQLITE_ROW)
        return query;
    sqlite3_finalize(query);
    return NULL;
}

bool vista_previous_recipe(vista_previous *previous, const char *name, uint64_t *recipe)
{
    sqlite3_stmt *note = find_note(previous, name);
    const bool found = note != NULL;
    *recipe = found ? (uint64_t)sqlite3_column_int64(note, 0) : 0;
    sqlite3_finalize(note);
    return found;
}

bool vista_previous_notes(vista_previous *previous, const char *name, vista_buffer *notes)
{
    sqlite3_stmt *note = find_note(previous, name);
    const void *bytes = note ? sqlite3_column_blob(note, 0) : NULL;
    const bool room =
        !bytes || vista_buffer_append(notes, bytes, (size_t)sqlite3_column_bytes(note, 0));
    sqlite3_finalize(note);
    return room;
}

bool vista_previous_walk_layer(vista_previous *previous, const char *layer,
                               vista_tile_visitor *visit, void *user)
{
    const vista_manifest *m = &previous->manifest;
    for (uint32_t i = 0; i < m->layer_count; i++)
        if (!strcmp(m->strings + m->layers[i].name, layer))
            return !vista_archive_walk(&previous->archive, &m->layers[i].roots, visit, user, NULL);
    return false;
}

bool vista_previous_walk(vista_previous *previous, const char *layer, uint64_t recipe,
                         vista_tile_visitor *visit, void *user)
{
    uint64_t noted;
    return vista_previous_recipe(previous, layer, &noted) && noted == recipe &&
           vista_previous_walk_layer(previous, layer, visit, user);
}

bool vista_previous_is_sound(vista_previous *previous, uint64_t hash)
{
    vista_bytes frame;
    if (vista_archive_frame(&previous->archive, hash, &frame, NULL))
        return false;
    unsigned long long size = ZSTD_getFrameContentSize(frame.data, frame.size);
    return size <= VISTA_MAX_BLOB_BYTES && VISTA_RESERVE(NULL, previous->payload, size + 1) &&
           ZSTD_decompress(previous->payload.items, size, frame.data, frame.size) == size &&
           XXH64(previous->payload.items, size, 0) == hash;
}

vista_status vista_previous_copy(vista_previous *previous, vista_packed *blob, vista_error *error)
{
    vista_bytes frame;
    VISTA_TRY(vista_archive_frame(&previous->archive, blob->ref.hash, &frame, error));
    blob->frame = malloc(frame.size + 1);
    if (!blob->frame)
        return VISTA_FAIL_MEMORY(error);
    memcpy(blob->frame, frame.data, frame.size);
    blob->frame_size = frame.size;
    return VISTA_OK;
}

vista_tile_draft vista_previous_draft(const vista_tile_record *record)
{
    vista_tile_draft draft = {record->level, record->x, record->z, .box = vista_tile_box(record),
                              .error = record->error};
    memcpy(draft.origin, record->origin, sizeof record->origin);
    return draft;
}
