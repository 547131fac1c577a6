/* The frame thread only appends to a buffer. A thread of its own takes that five times a second
 * and commits it, so a crash loses no more than that. */
#include "store/trace/trace_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <vistalod/store.h>

#include "src/scene/tracing.h"
#include "src/trace/events.h"
#include "store/output/output.h"
#include "store/platform/buffer.h"
#include "store/platform/database.h"
#include "store/platform/place.h"
#include "store/platform/platform.h"
#include "store/platform/zstd_context.h"

enum { DEFAULT_BYTES = 1 << 30, MIN_BYTES = 64 << 10, POLLS_PER_COMMIT = 20 };
enum { CHUNKS_AT_LEAST = 8, OPENING_MILLISECONDS = 5000 };
enum { FLUSH_BYTES = 1 << 20 }; /* more than this is committed at the next poll */
static const double POLL_SECONDS = 0.01;

static const char schema[] =
    "PRAGMA page_size=4096; PRAGMA application_id=%d; PRAGMA user_version=%d;"
    "CREATE TABLE meta(key TEXT PRIMARY KEY, value) WITHOUT ROWID;"
    "CREATE TABLE chunks(id INTEGER PRIMARY KEY, data BLOB NOT NULL);"
    "INSERT INTO meta VALUES('state', 'recording'); PRAGMA journal_mode=WAL;"
    "PRAGMA synchronous=NORMAL; PRAGMA wal_autocheckpoint=256";

typedef struct trace_file {
    const vista_allocator *allocator;
    char *path;
    uint64_t max_bytes;
    vista_thread *thread;

    vista_monitor *monitor; /* guards these three */
    vista_buffer pending;
    bool closing;
    vista_error failure;

    sqlite3 *db; /* these are the thread's */
    ZSTD_CCtx *zstd;
    vista_buffer taken, packed;
} trace_file;

sqlite3 *vista_trace_file_connect(const char *path)
{
    sqlite3 *db = NULL;
    uint64_t size;
    if (vista_file_size(path, &size, NULL) != VISTA_OK)
        return NULL;
    const vista_database_limits limits = {2ULL * VISTA_MAX_TRACE_CHUNK_BYTES,
                                          vista_steps_to_scan(size)};
    if (vista_database_open(path, SQLITE_OPEN_READONLY, limits, &db, NULL) == VISTA_OK) {
        /* Without this, SQLite does not read the header of a truncated file. */
        sqlite3_db_config(db, SQLITE_DBCONFIG_DEFENSIVE, 0, NULL);
        sqlite3_db_config(db, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL);
        if (vista_database_number(db, "PRAGMA application_id") == VISTA_TRACE_APPLICATION_ID)
            return db;
    }
    sqlite3_close(db);
    return NULL;
}

int64_t vista_trace_file_version(sqlite3 *db)
{
    return vista_database_number(db, "PRAGMA user_version");
}

static vista_status fail_sql(const trace_file *f, vista_error *error)
{
    return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: %s", f->path, sqlite3_errmsg(f->db));
}

static vista_status commit(trace_file *f, const uint8_t *events, size_t count, vista_error *error)
{
    const size_t bound = ZSTD_compressBound(count);
    if (!VISTA_RESERVE(f->allocator, f->packed, bound))
        return VISTA_FAIL_MEMORY(error);
    const size_t size = ZSTD_compress2(f->zstd, f->packed.items, bound, events, count);
    if (ZSTD_isError(size))
        return VISTA_FAIL_MEMORY(error);
    const uint64_t pages = (uint64_t)vista_database_number(f->db, "PRAGMA page_count") +
                           size / (VISTA_TRACE_PAGE_BYTES - 4);
    if ((pages + 4) * VISTA_TRACE_PAGE_BYTES >
        f->max_bytes) /* the row and the last note may split pages */
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT,
                          "%s: recording stopped at its limit of %" PRIu64 " bytes", f->path,
                          f->max_bytes);
    sqlite3_stmt *insert = NULL;
    sqlite3_prepare_v2(f->db, "INSERT INTO chunks VALUES(NULL, ?)", -1, &insert, NULL);
    sqlite3_bind_blob64(insert, 1, f->packed.items, size, SQLITE_STATIC);
    const vista_status status = sqlite3_step(insert) == SQLITE_DONE ? VISTA_OK : fail_sql(f, error);
    sqlite3_finalize(insert);
    return status;
}

/* A chunk ends with an update. They are kept short, so that the file fills right up to its limit.
 */
static void commit_taken(trace_file *f, vista_error *error)
{
    const size_t most = f->max_bytes / CHUNKS_AT_LEAST;
    for (size_t first = 0, at = 0; at < f->taken.count && error->status == VISTA_OK;) {
        const vista_event_head *head = (const vista_event_head *)(f->taken.items + at);
        at += (size_t)vista_event_length(head);
        if (at == f->taken.count || (head->kind == VISTA_EVENT_FRAME && at - first > most)) {
            commit(f, f->taken.items + first, at - first, error);
            first = at;
        }
    }
}

/* Waits until a commit is due, and returns whether it is the last. */
static bool take_pending(trace_file *f)
{
    for (int polls = 1;; polls++) {
        vista_sleep(POLL_SECONDS);
        vista_monitor_enter(f->monitor);
        const bool is_last = f->closing;
        const bool is_due = is_last || polls == POLLS_PER_COMMIT || f->pending.count > FLUSH_BYTES;
        if (is_due) {
            const vista_buffer spare = {f->taken.items, 0, f->taken.capacity, f->allocator};
            f->taken = f->pending;
            f->pending = spare;
        }
        vista_monitor_leave(f->monitor);
        if (is_due)
            return is_last;
    }
}

static void write_until_closed(void *user)
{
    trace_file *f = user;
    vista_error error = {0};
    for (bool is_last = false; !is_last && error.status == VISTA_OK;) {
        is_last = take_pending(f);
        commit_taken(f, &error);
    }
    vista_monitor_enter(f->monitor);
    if (f->failure.status == VISTA_OK)
        f->failure = error;
    error = f->failure;
    vista_monitor_leave(f->monitor);
    vista_hide_folder(error.message, f->path);
    /* Leaving WAL mode makes it one file again, which can be read where nothing may be written. */
    char *sql = sqlite3_mprintf("REPLACE INTO meta VALUES('state', %Q); PRAGMA journal_mode=DELETE",
                                error.status == VISTA_OK ? "complete" : error.message);
    sqlite3_exec(f->db, sql, NULL, NULL, NULL);
    sqlite3_free(sql);
    sqlite3_close(f->db);
    f->db = NULL;
}

static vista_status write_events(void *user, const void *events, size_t size, vista_error *error)
{
    trace_file *f = user;
    vista_monitor_enter(f->monitor);
    if (f->failure.status == VISTA_OK && (f->pending.count + size > VISTA_MAX_TRACE_CHUNK_BYTES ||
                                          !vista_buffer_append(&f->pending, events, size)))
        vista_error_write(&f->failure, VISTA_ERROR_LIMIT,
                          "%s: recording stopped, as events came faster than they could be written",
                          f->path);
    const vista_status status = f->failure.status;
    if (status != VISTA_OK)
        *error = f->failure;
    vista_monitor_leave(f->monitor);
    return status;
}

static double read_clock(void *user)
{
    (void)user;
    return vista_clock();
}

static vista_status close_file(void *user, vista_error *error)
{
    trace_file *f = user;
    if (f->thread) {
        vista_monitor_enter(f->monitor);
        f->closing = true;
        vista_monitor_leave(f->monitor);
        vista_thread_join(f->thread);
    }
    const vista_status status = f->failure.status;
    if (status != VISTA_OK && error)
        *error = f->failure;
    sqlite3_close(f->db);
    ZSTD_freeCCtx(f->zstd);
    if (f->monitor)
        vista_monitor_destroy(f->monitor);
    vista_buffer_free(&f->pending);
    vista_buffer_free(&f->taken);
    vista_buffer_free(&f->packed);
    vista_release(f->allocator, f->path);
    vista_release(f->allocator, f);
    return status;
}

static vista_status clear_the_way(const char *path, vista_error *error)
{
    static const char *const endings[] = {"-wal", "-shm", ""};
    uint64_t size;
    VISTA_TRY(vista_output_check(path, VISTA_FILE_TRACE, error));
    if (vista_file_size(path, &size, NULL) != VISTA_OK || size == 0)
        return VISTA_OK;
    for (size_t i = 0; i < VISTA_COUNT_OF(endings); i++) {
        char *name = sqlite3_mprintf("%s%s", path, endings[i]);
        if (name)
            vista_file_remove(name);
        sqlite3_free(name);
    }
    return VISTA_OK;
}

static vista_status create(trace_file *f, vista_error *error)
{
    char sql[sizeof schema + 32];
    snprintf(sql, sizeof sql, schema, VISTA_TRACE_APPLICATION_ID, VISTA_TRACE_VERSION);
    if (!f->path || !f->monitor || !f->zstd)
        return VISTA_FAIL_MEMORY(error);
    ZSTD_CCtx_setParameter(f->zstd, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(f->zstd, ZSTD_c_checksumFlag, 1);
    VISTA_TRY(clear_the_way(f->path, error));
    if (vista_database_connect(f->path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, &f->db) !=
        SQLITE_OK)
        return fail_sql(f, error);
    /* Until the file is in WAL mode a follower can hold it for a moment. After that, only leaving
     * the mode could wait for one, and closing must not. */
    sqlite3_busy_timeout(f->db, OPENING_MILLISECONDS);
    if (sqlite3_exec(f->db, sql, NULL, NULL, NULL) != SQLITE_OK)
        return fail_sql(f, error);
    sqlite3_busy_timeout(f->db, 0);
    f->thread = vista_thread_start(f->allocator, write_until_closed, f);
    return f->thread ? VISTA_OK
                     : VISTA_FAIL(error, VISTA_ERROR_IO, "%s: no thread to write it", f->path);
}

static vista_status note_place(vista_scene *scene, const char *path, vista_error *error)
{
    char resolved[VISTA_MAX_PLACE];
    vista_path_resolve(path, resolved, sizeof resolved);
    scene->origin.trace = vista_names_keep(&scene->allocator, &scene->lod.names, resolved);
    return scene->origin.trace ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

vista_status vista_trace_begin(vista_scene *scene, const char *path, uint64_t max_bytes,
                               vista_error *error)
{
    if (!path || !*path)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a trace needs a path");
    if (max_bytes && max_bytes < MIN_BYTES)
        return VISTA_FAIL(error, VISTA_ERROR_ARGUMENT, "a trace's limit is at least %d bytes",
                          MIN_BYTES);
    if (vista_trace_is_recording(scene))
        return VISTA_FAIL(error, VISTA_ERROR_DUPLICATE, "the scene is being recorded already");
    const vista_allocator *allocator = &scene->allocator;
    trace_file *f = vista_allocate(allocator, sizeof *f);
    if (!f)
        return VISTA_FAIL_MEMORY(error);
    *f = (trace_file){
        allocator, vista_copy_string(allocator, path), max_bytes ? max_bytes : DEFAULT_BYTES,
        .monitor = vista_monitor_create(allocator), .zstd = vista_zstd_compressor(allocator)};
    f->pending.allocator = f->taken.allocator = f->packed.allocator = allocator;
    const vista_trace_sink sink = {sizeof sink, f, write_events, read_clock, close_file};
    vista_status status = create(f, error);
    if (status == VISTA_OK)
        status = note_place(scene, path, error);
    if (status == VISTA_OK)
        status = vista_trace_begin_with(scene, &sink, error);
    if (status != VISTA_OK)
        close_file(f, NULL);
    return status;
}
