#include "store/write/writer.h"

#include <stdio.h>
#include <stdlib.h>

#include "store/archive/census.h"
#include "store/platform/database.h"
#include "store/platform/platform.h"
#include "store/world/world_file.h"

/* The runtime reads `meta` and `blobs` alone. `tiles` and `models` repeat what the pages and the
 * manifest say, for people and tools that speak SQL. */
static const char schema[] =
    "PRAGMA page_size=512; PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; BEGIN;"
    "CREATE TABLE meta(key TEXT PRIMARY KEY, value) WITHOUT ROWID;"
    "CREATE TABLE blobs(id INTEGER PRIMARY KEY, hash INTEGER NOT NULL UNIQUE, kind TEXT NOT NULL,"
    " size INTEGER NOT NULL, data BLOB NOT NULL);"
    "CREATE TABLE tiles(layer TEXT NOT NULL, level INTEGER NOT NULL, x INTEGER NOT NULL,"
    " z INTEGER NOT NULL, leaf INTEGER NOT NULL, error REAL NOT NULL, count INTEGER NOT NULL,"
    " hash INTEGER NOT NULL);"
    "CREATE TABLE models(name TEXT NOT NULL, level INTEGER NOT NULL, error REAL,"
    " triangles INTEGER NOT NULL, hash INTEGER NOT NULL);";

struct vista_writer {
    char *path;
    vista_draft *draft;
    sqlite3 *db;
    sqlite3_stmt *put_blob, *put_tile, *put_model, *find_blob;
    vista_unpacker unpacker;
    vista_manifest_draft manifest;
};

static vista_status check(const vista_writer *writer, int result, vista_error *error)
{
    if (result == SQLITE_OK || result == SQLITE_DONE)
        return VISTA_OK;
    return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: %s", writer->path, sqlite3_errstr(result));
}

static vista_status run(const vista_writer *writer, sqlite3_stmt *statement, vista_error *error)
{
    int result = sqlite3_step(statement);
    sqlite3_reset(statement);
    return check(writer, result, error);
}

static vista_status create_tables(vista_writer *w, vista_error *error)
{
    const char *sql[] = {"INSERT OR IGNORE INTO blobs VALUES(NULL, ?, ?, ?, ?)",
                         "INSERT INTO tiles VALUES(?, ?, ?, ?, ?, ?, ?, ?)",
                         "INSERT INTO models VALUES(?, ?, ?, ?, ?)",
                         "SELECT data FROM blobs WHERE hash = ?"};
    sqlite3_stmt **statements[] = {&w->put_blob, &w->put_tile, &w->put_model, &w->find_blob};
    VISTA_TRY(vista_draft_begin(w->path, &w->draft, error));
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    VISTA_TRY(check(w, vista_database_connect(vista_draft_path(w->draft), flags, &w->db), error));
    VISTA_TRY(check(w, sqlite3_exec(w->db, schema, NULL, NULL, NULL), error));
    for (size_t i = 0; i < VISTA_COUNT_OF(sql); i++)
        VISTA_TRY(check(w, sqlite3_prepare_v2(w->db, sql[i], -1, statements[i], NULL), error));
    return VISTA_OK;
}

vista_status vista_writer_begin(const char *path, vista_writer **writer, vista_error *error)
{
    vista_writer *made = calloc(1, sizeof *made);
    if (!made)
        return VISTA_FAIL_MEMORY(error);
    made->path = vista_copy_string(NULL, path);
    vista_status status = made->path ? create_tables(made, error) : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        *writer = made;
    else
        vista_writer_abandon(made);
    return status;
}

vista_manifest_draft *vista_writer_manifest(vista_writer *writer)
{
    return &writer->manifest;
}

vista_status vista_writer_put(vista_writer *writer, const vista_packed *blob, vista_error *error)
{
    static const char *const kinds[] = {"page", "mesh", "texture", "instances", "data", "manifest"};
    sqlite3_stmt *put = writer->put_blob;
    sqlite3_bind_int64(put, 1, (sqlite3_int64)blob->ref.hash);
    sqlite3_bind_text(put, 2, kinds[blob->ref.kind], -1, SQLITE_STATIC);
    sqlite3_bind_int64(put, 3, blob->ref.size);
    sqlite3_bind_blob64(put, 4, blob->frame, blob->frame_size, SQLITE_STATIC);
    return run(writer, put, error);
}

vista_status vista_writer_read(vista_writer *writer, const vista_blob_ref *ref, vista_bytes *blob,
                               vista_error *error)
{
    sqlite3_stmt *find = writer->find_blob;
    uint8_t *data = vista_allocate(NULL, ref->size);
    if (!data)
        return VISTA_FAIL_MEMORY(error);
    *blob = (vista_bytes){data, ref->size};
    sqlite3_bind_int64(find, 1, (sqlite3_int64)ref->hash);
    const int result = sqlite3_step(find);
    vista_status status;
    if (result == SQLITE_ROW) {
        const uint8_t *stored = sqlite3_column_blob(find, 0);
        const vista_bytes frame = {stored, (size_t)sqlite3_column_bytes(find, 0)};
        status = vista_unpack(&writer->unpacker, frame, ref->hash, data, ref->size, error);
    } else {
        status = check(writer, result == SQLITE_DONE ? SQLITE_NOTFOUND : result, error);
    }
    sqlite3_reset(find);
    if (status != VISTA_OK)
        vista_bytes_free(blob);
    return status;
}

static vista_status put_page(void *writer, const vista_packed *page, vista_error *error)
{
    return vista_writer_put(writer, page, error);
}

vista_status vista_writer_list_tile(vista_writer *writer, const char *layer,
                                    const vista_tile_draft *tile, bool is_leaf,
                                    const vista_blob_ref *content, vista_error *error)
{
    sqlite3_stmt *put = writer->put_tile;
    sqlite3_bind_text(put, 1, layer, -1, SQLITE_STATIC);
    sqlite3_bind_int(put, 2, tile->level);
    sqlite3_bind_int(put, 3, tile->x);
    sqlite3_bind_int(put, 4, tile->z);
    sqlite3_bind_int(put, 5, is_leaf);
    sqlite3_bind_double(put, 6, tile->error);
    sqlite3_bind_int64(put, 7, content->count);
    sqlite3_bind_int64(put, 8, (sqlite3_int64)content->hash);
    return run(writer, put, error);
}

vista_status vista_writer_add_layer(vista_writer *writer, const char *name, vista_layer_role role,
                                    float range, const vista_tile_tree *tree, vista_error *error)
{
    vista_blob_ref roots;
    if (tree->tiles.count == 0)
        return VISTA_OK;
    VISTA_TRY(vista_tree_pack(tree, put_page, writer, &roots, error));
    VISTA_EACH (const vista_tree_tile, tile, tree->tiles)
        if (tile->blob_count)
            VISTA_TRY(vista_writer_list_tile(writer, name, &tile->draft, tile->height == 0,
                                             &tree->blobs.items[tile->first_blob], error));
    return vista_manifest_add_layer(&writer->manifest, name, role, range, tree, roots, error);
}

vista_status vista_writer_note_recipe(vista_writer *writer, const char *layer, uint64_t recipe,
                                      vista_error *error)
{
    char sql[256];
    sqlite3_snprintf(sizeof sql, sql, "INSERT INTO meta VALUES('recipe:%q', %lld)", layer,
                     (long long)recipe);
    return check(writer, sqlite3_exec(writer->db, sql, NULL, NULL, NULL), error);
}

vista_status vista_writer_put_notes(vista_writer *writer, const char *name, vista_bytes notes,
                                    vista_error *error)
{
    static const char sql[] = "INSERT INTO meta VALUES('recipe:' || ?, ?)";
    sqlite3_stmt *put;
    VISTA_TRY(check(writer, sqlite3_prepare_v2(writer->db, sql, -1, &put, NULL), error));
    sqlite3_bind_text(put, 1, name, -1, SQLITE_STATIC);
    sqlite3_bind_blob64(put, 2, notes.data, notes.size, SQLITE_STATIC);
    const vista_status status = run(writer, put, error);
    sqlite3_finalize(put);
    return status;
}

static vista_status list_models(vista_writer *writer, vista_error *error)
{
    sqlite3_stmt *put = writer->put_model;
    VISTA_EACH (const vista_model_record, model, writer->manifest.models) {
        for (int level = 0; level <= VISTA_IMPOSTOR; level++) {
            if (!model->meshes[level].size)
                continue;
            sqlite3_bind_text(put, 1, writer->manifest.strings.items + model->name, -1,
                              SQLITE_STATIC);
            sqlite3_bind_int(put, 2, level);
            if (level == VISTA_IMPOSTOR)
                sqlite3_bind_null(put, 3);
            else
                sqlite3_bind_double(put, 3, model->errors[level]);
            sqlite3_bind_int64(put, 4, model->meshes[level].count);
            sqlite3_bind_int64(put, 5, (sqlite3_int64)model->meshes[level].hash);
            VISTA_TRY(run(writer, put, error));
        }
    }
    return VISTA_OK;
}

/* If the pages cannot be walked, no census is stored; `verify` reports the cause. */
static vista_status note_census(vista_writer *writer, vista_error *error)
{
    vista_archive world;
    const bool opened =
        vista_archive_open(&world, vista_draft_path(writer->draft), NULL, NULL) == VISTA_OK;
    cJSON *census = opened ? vista_census_take(&world, NULL) : NULL;
    vista_archive_close(&world);
    char *text = cJSON_PrintUnformatted(census);
    char *sql = text ? sqlite3_mprintf("INSERT INTO meta VALUES('census', %Q)", text) : NULL;
    const int result = sql ? sqlite3_exec(writer->db, sql, NULL, NULL, NULL) : SQLITE_OK;
    sqlite3_free(sql);
    cJSON_free(text);
    cJSON_Delete(census);
    return check(writer, result, error);
}

static vista_status seal(vista_writer *writer, vista_error *error)
{
    vista_packed manifest;
    VISTA_TRY(vista_manifest_pack(&writer->manifest, &manifest, error));
    vista_status status = vista_writer_put(writer, &manifest, error);
    free(manifest.frame);
    VISTA_TRY(status);
    VISTA_TRY(list_models(writer, error));
    char sql[256];
    snprintf(sql, sizeof sql,
             "INSERT INTO meta VALUES('manifest', %lld), ('contentHash', '%016llx');"
             "PRAGMA application_id=%d; PRAGMA user_version=%d; COMMIT",
             (long long)manifest.ref.hash, (unsigned long long)manifest.ref.hash,
             VISTA_APPLICATION_ID, VISTA_FORMAT_VERSION);
    VISTA_TRY(check(writer, sqlite3_exec(writer->db, sql, NULL, NULL, NULL), error));
    return note_census(writer, error);
}

/* Frees everything but the draft, which it returns. */
static vista_draft *close_writer(vista_writer *writer)
{
    vista_draft *draft = writer->draft;
    sqlite3_finalize(writer->put_blob);
    sqlite3_finalize(writer->put_tile);
    sqlite3_finalize(writer->put_model);
    sqlite3_finalize(writer->find_blob);
    sqlite3_close(writer->db);
    vista_unpacker_free(&writer->unpacker);
    vista_manifest_draft_free(&writer->manifest);
    free(writer->path);
    free(writer);
    return draft;
}

vista_status vista_writer_finish(vista_writer *writer, vista_error *error)
{
    vista_status status = seal(writer, error);
    if (status == VISTA_OK)
        return vista_draft_commit(close_writer(writer), error);
    vista_writer_abandon(writer);
    return status;
}

void vista_writer_abandon(vista_writer *writer)
{
    if (writer)
        vista_draft_discard(close_writer(writer));
}
