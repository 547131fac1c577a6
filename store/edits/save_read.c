#include "src/tiles/tables.h"
#include "store/edits/save_file.h"
#include "store/platform/database.h"
#include "store/platform/place.h"
#include "store/platform/platform.h"
#include "store/platform/zstd_context.h"

enum { STEPS_OF_A_LOOKUP = 20000, MAX_LIST_BYTES = 1 << 30, MAX_EXPANSION = 1 << 12 };

typedef struct save {
    vista_edit_store store; /* first, so that a journal's pointer leads back here */
    const vista_allocator *allocator;
    char *path;
    vista_monitor *monitor; /* round all below */
    vista_open_file *file;
    sqlite3 *db;
    sqlite3_stmt *find_cell, *find_list;
    ZSTD_DCtx *zstd;
    vista_change_bytes planes;
} save;

static void close_save(vista_edit_store *store)
{
    save *s = (save *)store;
    sqlite3_finalize(s->find_cell);
    sqlite3_finalize(s->find_list);
    sqlite3_close(s->db);
    vista_file_close(s->file);
    ZSTD_freeDCtx(s->zstd);
    if (s->monitor)
        vista_monitor_destroy(s->monitor);
    VISTA_FREE_ARRAY(s->allocator, s->planes);
    vista_release(s->allocator, s->path);
    vista_release(s->allocator, s);
}

/* The frame lasts until the query is reset. */
static vista_status fetch(const save *s, sqlite3_stmt *query, vista_bytes *frame,
                          vista_error *error)
{
    sqlite3_stmt_status(query, SQLITE_STMTSTATUS_VM_STEP, true); /* resets it */
    const int result = sqlite3_step(query);
    if (result == SQLITE_DONE)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: damaged save: a row is missing", s->path);
    if (result != SQLITE_ROW)
        return vista_database_fail(s->db, s->path, error);
    frame->data = sqlite3_column_blob(query, 0);
    frame->size = (size_t)sqlite3_column_bytes(query, 0);
    return VISTA_OK;
}

static vista_status fetch_cell(const save *s, uint32_t cell, vista_bytes *frame, vista_error *error)
{
    sqlite3_reset(s->find_cell);
    sqlite3_bind_int64(s->find_cell, 1, cell);
    return fetch(s, s->find_cell, frame, error);
}

static vista_status unpack(save *s, vista_bytes frame, void *records, size_t count, size_t stride,
                           vista_error *error)
{
    if (!VISTA_RESERVE(s->allocator, s->planes, count * stride + 1))
        return VISTA_FAIL_MEMORY(error);
    const size_t size =
        ZSTD_decompressDCtx(s->zstd, s->planes.items, count * stride, frame.data, frame.size);
    if (size != count * stride)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: damaged save: %s", s->path,
                          ZSTD_isError(size) ? ZSTD_getErrorName(size) : "a row is cut short");
    vista_transpose(s->planes.items, stride, count, records);
    return VISTA_OK;
}

static vista_status read_cell(vista_edit_store *store, uint32_t cell, vista_edit_record *edits,
                              uint32_t count, vista_error *error)
{
    save *s = (save *)store;
    vista_bytes frame = {0};
    vista_monitor_enter(s->monitor);
    vista_status status = fetch_cell(s, cell, &frame, error);
    if (status == VISTA_OK)
        status = unpack(s, frame, edits, count, sizeof *edits, error);
    vista_monitor_leave(s->monitor);
    if (status != VISTA_OK && error)
        vista_hide_folder(error->message, s->path); /* it may go into logs and traces */
    return status;
}

vista_status vista_save_copy_frame(vista_edit_store *store, uint32_t cell,
                                   vista_change_bytes *frame, vista_error *error)
{
    const save *s = (save *)store;
    vista_bytes stored = {0};
    vista_monitor_enter(s->monitor);
    vista_status status = fetch_cell(s, cell, &stored, error);
    if (status == VISTA_OK && !VISTA_RESERVE(s->allocator, *frame, stored.size + 1))
        status = VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK && (frame->count = stored.size))
        memcpy(frame->items, stored.data, stored.size);
    vista_monitor_leave(s->monitor);
    return status;
}

static vista_status read_list(save *s, const char *name, size_t stride, vista_change_bytes *list,
                              vista_error *error)
{
    vista_bytes frame = {0};
    sqlite3_reset(s->find_list);
    sqlite3_bind_text(s->find_list, 1, name, -1, SQLITE_STATIC);
    VISTA_TRY(fetch(s, s->find_list, &frame, error));
    const unsigned long long size = ZSTD_getFrameContentSize(frame.data, frame.size);
    if (size > MAX_LIST_BYTES || size > (unsigned long long)frame.size * MAX_EXPANSION ||
        size % stride)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: damaged save: its %s have a wrong length",
                          s->path, name);
    if (!VISTA_RESERVE(s->allocator, *list, (size_t)size + 1))
        return VISTA_FAIL_MEMORY(error);
    list->count = (size_t)size;
    return unpack(s, frame, list->items, list->count / stride, stride, error);
}

static vista_status restore_marks(vista_journal *journal, const vista_mark_record *marks,
                                  size_t count, vista_error *error)
{
    if (count && !vista_journal_reserve_marks(journal, count))
        return VISTA_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        if (marks[i].set > journal->names.count || !marks[i].serial)
            return VISTA_DAMAGED(error, "save: mark %zu has an unknown name or no serial", i + 1);
        vista_journal_mark(journal, marks[i]);
    }
    return VISTA_OK;
}

static vista_status read_lists(save *s, vista_journal *journal, vista_change_bytes *list,
                               vista_error *error)
{
    VISTA_TRY(read_list(s, "names", 1, list, error));
    VISTA_TRY_IN(vista_journal_read_names(journal, (const char *)list->items, list->count, error),
                 error, "%s", s->path);
    VISTA_TRY(read_list(s, "marks", sizeof(vista_mark_record), list, error));
    VISTA_TRY_IN(restore_marks(journal, (const vista_mark_record *)list->items,
                               list->count / sizeof(vista_mark_record), error),
                 error, "%s", s->path);
    VISTA_TRY(read_list(s, "cells", sizeof(vista_cell_record), list, error));
    VISTA_TRY_IN(vista_journal_restore(journal, (const vista_cell_record *)list->items,
                                       list->count / sizeof(vista_cell_record), error),
                 error, "%s", s->path);
    return VISTA_OK;
}

static vista_status connect_save(save *s, const vista_file_access *files, vista_error *error)
{
    uint64_t size;
    VISTA_TRY(vista_file_open(s->allocator, files, s->path, &s->file, &size, error));
    const vista_status status = vista_database_open_unchanging(
        s->path, s->file, (vista_database_limits){MAX_LIST_BYTES, STEPS_OF_A_LOOKUP}, &s->db,
        error);
    if (s->db && vista_database_mark(s->db, "PRAGMA application_id") != VISTA_SAVE_APPLICATION_ID)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: %s", s->path,
                          size ? "not a save of Vistalod's edits" : "the file is empty");
    VISTA_TRY(status);
    const int64_t version = vista_database_mark(s->db, "PRAGMA user_version");
    if (version > VISTA_EDITS_VERSION)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s: format version %lld is newer than %d, which this build reads",
                          s->path, (long long)version, VISTA_EDITS_VERSION);
    /* It is replaced, never changed, so one read transaction can last as long as we do. */
    if (sqlite3_exec(s->db, "PRAGMA cache_size=-128; BEGIN", NULL, NULL, NULL) ||
        sqlite3_prepare_v2(s->db, "SELECT data FROM edits WHERE cell = ?", -1, &s->find_cell,
                           NULL) ||
        sqlite3_prepare_v2(s->db, "SELECT data FROM lists WHERE name = ?", -1, &s->find_list, NULL))
        return vista_database_fail(s->db, s->path, error);
    return VISTA_OK;
}

vista_status vista_save_open(const char *path, const vista_file_access *files,
                             vista_journal *journal, vista_error *error)
{
    const vista_allocator *allocator = journal->allocator;
    vista_change_bytes list = {0};
    save *s = vista_allocate(allocator, sizeof *s);
    if (!s)
        return VISTA_FAIL_MEMORY(error);
    *s = (save){{read_cell, close_save, .users = 1},
                allocator,
                vista_copy_string(allocator, path),
                vista_monitor_create(allocator),
                .zstd = vista_zstd_decompressor(allocator)};
    vista_status status =
        s->path && s->monitor && s->zstd ? connect_save(s, files, error) : VISTA_FAIL_MEMORY(error);
    if (status == VISTA_OK)
        status = read_lists(s, journal, &list, error);
    if (status == VISTA_OK)
        vista_journal_set_store(journal, &s->store);
    VISTA_FREE_ARRAY(allocator, list);
    VISTA_FREE_ARRAY(allocator, s->planes);
    vista_edit_store_release(&s->store);
    return status;
}
