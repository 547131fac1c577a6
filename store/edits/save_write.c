#include <stdio.h>

#include "store/edits/save_file.h"
#include "store/output/output.h"
#include "store/platform/database.h"
#include "store/platform/platform.h"
#include "store/platform/zstd_context.h"

static const char SCHEMA[] =
    "PRAGMA page_size=1024; PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; BEGIN;"
    "PRAGMA application_id=%d; PRAGMA user_version=%d;"
    "CREATE TABLE lists(name TEXT PRIMARY KEY, count INTEGER, data BLOB);"
    "CREATE TABLE edits(cell INTEGER PRIMARY KEY, count INTEGER, data BLOB)";

typedef struct writer {
    const vista_journal *journal;
    const char *path;
    sqlite3 *db;
    sqlite3_stmt *put_list, *put_cell;
    ZSTD_CCtx *zstd;
    vista_change_bytes list, planes, frame;
} writer;

static vista_status check(const writer *w, int result, vista_error *error)
{
    if (result == SQLITE_OK || result == SQLITE_DONE)
        return VISTA_OK;
    return VISTA_FAIL(error, result == SQLITE_NOMEM ? VISTA_ERROR_MEMORY : VISTA_ERROR_IO, "%s: %s",
                      w->path, sqlite3_errstr(result));
}

static vista_status pack(writer *w, const void *records, size_t count, size_t stride,
                         vista_error *error)
{
    const size_t size = count * stride, bound = ZSTD_compressBound(size);
    if (!VISTA_RESERVE(w->journal->allocator, w->planes, size + 1) ||
        !VISTA_RESERVE(w->journal->allocator, w->frame, bound))
        return VISTA_FAIL_MEMORY(error);
    vista_transpose(records, count, stride, w->planes.items);
    w->frame.count = ZSTD_compress2(w->zstd, w->frame.items, bound, w->planes.items, size);
    return ZSTD_isError(w->frame.count) ? VISTA_FAIL_MEMORY(error) : VISTA_OK;
}

/* Its key is bound already. */
static vista_status put_frame(const writer *w, sqlite3_stmt *insert, size_t count,
                              vista_error *error)
{
    sqlite3_bind_int64(insert, 2, (sqlite3_int64)count);
    sqlite3_bind_blob64(insert, 3, w->frame.items, w->frame.count, SQLITE_STATIC);
    const int result = sqlite3_step(insert);
    sqlite3_reset(insert);
    return check(w, result, error);
}

static vista_status put_list(writer *w, const char *name, const void *records, size_t count,
                             size_t stride, vista_error *error)
{
    VISTA_TRY(pack(w, records, count, stride, error));
    sqlite3_bind_text(w->put_list, 1, name, -1, SQLITE_STATIC);
    return put_frame(w, w->put_list, count, error);
}

static bool gather(writer *w, const void *item, size_t size)
{
    if (!VISTA_RESERVE(w->journal->allocator, w->list, w->list.count + size))
        return false;
    memcpy(w->list.items + w->list.count, item, size);
    w->list.count += size;
    return true;
}

static vista_status put_lists(writer *w, vista_error *error)
{
    const vista_journal *journal = w->journal;
    VISTA_EACH (char *const, name, journal->names)
        if (!gather(w, *name, strlen(*name) + 1))
            return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(put_list(w, "names", w->list.items, w->list.count, 1, error));
    w->list.count = 0;
    VISTA_EACH (const vista_edit_cell, cell, journal->cells)
        if (!gather(w, &cell->record, sizeof cell->record))
            return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(put_list(w, "cells", w->list.items, journal->cells.count, sizeof(vista_cell_record),
                       error));
    return put_list(w, "marks", journal->marks.items, journal->marks.count,
                    sizeof(vista_mark_record), error);
}

/* What the last save has is copied from there, so that it is not packed again. */
static vista_status put_cells(writer *w, vista_error *error)
{
    for (uint32_t index = 0; index < w->journal->cells.count; index++) {
        const vista_edit_cell *cell = &w->journal->cells.items[index];
        const uint32_t count = vista_cell_count(&cell->record);
        if (!count || cell->record.first_child)
            continue;
        VISTA_TRY(cell->is_saved
                      ? vista_save_copy_frame(w->journal->store, index, &w->frame, error)
                      : pack(w, cell->edits.items, count, sizeof(vista_edit_record), error));
        sqlite3_bind_int64(w->put_cell, 1, index);
        VISTA_TRY(put_frame(w, w->put_cell, count, error));
    }
    return VISTA_OK;
}

static vista_status fill(writer *w, const char *draft, vista_error *error)
{
    char schema[sizeof SCHEMA + 32];
    snprintf(schema, sizeof schema, SCHEMA, VISTA_SAVE_APPLICATION_ID, VISTA_EDITS_VERSION);
    if (!w->zstd)
        return VISTA_FAIL_MEMORY(error);
    ZSTD_CCtx_setParameter(w->zstd, ZSTD_c_checksumFlag, 1);
    VISTA_TRY(check(w, vista_database_connect(draft, SQLITE_OPEN_READWRITE, &w->db), error));
    VISTA_TRY(check(w, sqlite3_exec(w->db, schema, NULL, NULL, NULL), error));
    VISTA_TRY(check(
        w, sqlite3_prepare_v2(w->db, "INSERT INTO lists VALUES(?, ?, ?)", -1, &w->put_list, NULL),
        error));
    VISTA_TRY(check(
        w, sqlite3_prepare_v2(w->db, "INSERT INTO edits VALUES(?, ?, ?)", -1, &w->put_cell, NULL),
        error));
    VISTA_TRY(put_lists(w, error));
    VISTA_TRY(put_cells(w, error));
    return check(w, sqlite3_exec(w->db, "COMMIT", NULL, NULL, NULL), error);
}

vista_status vista_save_write(const char *path, const vista_journal *journal, vista_error *error)
{
    vista_draft *draft;
    VISTA_TRY(vista_output_check(path, VISTA_FILE_SAVE, error));
    VISTA_TRY(vista_draft_begin(path, &draft, error));
    writer w = {journal, path, .zstd = vista_zstd_compressor(journal->allocator)};
    const vista_status status = fill(&w, vista_draft_path(draft), error);
    sqlite3_finalize(w.put_list);
    sqlite3_finalize(w.put_cell);
    sqlite3_close(w.db);
    ZSTD_freeCCtx(w.zstd);
    VISTA_FREE_ARRAY(journal->allocator, w.list);
    VISTA_FREE_ARRAY(journal->allocator, w.planes);
    VISTA_FREE_ARRAY(journal->allocator, w.frame);
    if (status == VISTA_OK)
        return vista_draft_commit(draft, error);
    vista_draft_discard(draft);
    return status;
}
