#include "store/bundle/tile_cache.h"

#include <stdio.h>

#include "src/bundle/format.h"
#include "store/platform/database.h"
#include "store/platform/place.h"
#include "store/platform/platform.h"

enum { CACHE_VERSION = 1, MAX_WAL_TRIES = 100 };

#define NOW "((julianday('now') - 2440587.5) * 86400)"

/* Times are seconds since 1970. They are kept apart from the blobs, so that noting a use does not
 * write the blob again. Without the manifest and the pages nothing else can be found, so they are
 * dropped as if they had been used 30 days later. */
#define WORTH "used + is_index * 30 * 86400"
static const char schema[] =
    "CREATE TABLE worlds(url TEXT PRIMARY KEY, manifest BLOB NOT NULL, opened REAL NOT NULL);"
    "CREATE TABLE blobs(hash INTEGER PRIMARY KEY, data BLOB NOT NULL);"
    "CREATE TABLE uses(hash INTEGER PRIMARY KEY, used REAL NOT NULL, is_index INTEGER NOT NULL);"
    "CREATE INDEX uses_by_worth ON uses(" WORTH ");";

#define OLDEST "(SELECT hash FROM uses ORDER BY " WORTH ", hash LIMIT 1)"

struct vista_tile_cache {
    const vista_allocator *allocator;
    sqlite3 *db;
    uint64_t max_bytes;
};

bool vista_is_tile_cache(const char *path)
{
    /* SQLite must read it: closing any other descriptor of a file drops the process's locks. */
    sqlite3 *db = NULL;
    uint64_t size;
    const bool is_cache =
        vista_file_size(path, &size, NULL) == VISTA_OK &&
        vista_database_open(path, SQLITE_OPEN_READONLY,
                            (vista_database_limits){size, vista_steps_to_scan(size)}, &db,
                            NULL) == VISTA_OK &&
        vista_database_mark(db, "PRAGMA application_id") == VISTA_CACHE_APPLICATION_ID;
    sqlite3_close(db);
    return is_cache;
}

static bool run(const vista_tile_cache *cache, const char *sql)
{
    return sqlite3_exec(cache->db, sql, NULL, NULL, NULL) == SQLITE_OK;
}

/* NULL on failure, which SQLite's other calls take harmlessly. */
static sqlite3_stmt *prepare(const vista_tile_cache *cache, const char *sql)
{
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(cache->db, sql, -1, &statement, NULL);
    return statement;
}

static sqlite3_stmt *prepare_for(const vista_tile_cache *cache, const char *sql, uint64_t hash)
{
    sqlite3_stmt *statement = prepare(cache, sql);
    sqlite3_bind_int64(statement, 1, (sqlite3_int64)hash);
    return statement;
}

static bool finish(sqlite3_stmt *statement)
{
    const bool done = sqlite3_step(statement) == SQLITE_DONE;
    sqlite3_finalize(statement);
    return done;
}

static int64_t number(const vista_tile_cache *cache, const char *sql)
{
    return vista_database_number(cache->db, sql);
}

static bool take_row(sqlite3_stmt *query, vista_buffer *bytes)
{
    if (sqlite3_step(query) != SQLITE_ROW)
        return false;
    const void *data = sqlite3_column_blob(query, 0);
    return vista_buffer_append(bytes, data, (size_t)sqlite3_column_bytes(query, 0));
}

/* Free pages are used again, so the file stays as long as this was at its most. */
static int64_t bytes_in_use(const vista_tile_cache *cache)
{
    return (number(cache, "PRAGMA page_count") - number(cache, "PRAGMA freelist_count")) *
           number(cache, "PRAGMA page_size");
}

/* False if an empty cache has no such room. */
static bool make_room(const vista_tile_cache *cache, size_t size)
{
    enum { OVERHEAD = 16 << 10 }; /* pages that a new row may split */
    while ((uint64_t)bytes_in_use(cache) + size + size / 512 + OVERHEAD > cache->max_bytes)
        if (!run(cache, "DELETE FROM blobs WHERE hash = " OLDEST
                        "; DELETE FROM uses WHERE hash = " OLDEST) ||
            !sqlite3_changes(cache->db))
            return false;
    return true;
}

static void create_if_empty(const vista_tile_cache *cache)
{
    char marks[96];
    snprintf(marks, sizeof marks, "PRAGMA application_id=%d; PRAGMA user_version=%d",
             VISTA_CACHE_APPLICATION_ID, CACHE_VERSION);
    /* Another process may be making it too, so the test is repeated under the lock. */
    if (number(cache, "SELECT count(*) FROM sqlite_master") != 0 ||
        !run(cache, "PRAGMA auto_vacuum=INCREMENTAL; BEGIN IMMEDIATE"))
        return;
    const bool made = number(cache, "SELECT count(*) FROM sqlite_master") == 0 &&
                      run(cache, schema) && run(cache, marks);
    run(cache, made ? "COMMIT" : "ROLLBACK");
}

static void prepare_to_write(const vista_tile_cache *cache)
{
    /* This is refused at once, whatever the timeout, while another process does the same. */
    for (int i = 0; i < MAX_WAL_TRIES && !run(cache, "PRAGMA journal_mode=WAL") &&
                    sqlite3_errcode(cache->db) == SQLITE_BUSY;
         i++)
        vista_sleep(0.01);
    run(cache, "PRAGMA synchronous=NORMAL");
    if ((uint64_t)bytes_in_use(cache) > cache->max_bytes && run(cache, "BEGIN IMMEDIATE")) {
        make_room(cache, 0);
        run(cache, "COMMIT; PRAGMA incremental_vacuum");
    }
}

/* A cache holds nothing that cannot be downloaded again. This works however damaged the file is. */
static void start_afresh(const vista_tile_cache *cache)
{
    sqlite3_db_config(cache->db, SQLITE_DBCONFIG_RESET_DATABASE, 1, NULL);
    run(cache, "PRAGMA auto_vacuum=INCREMENTAL");
    run(cache, "VACUUM");
    sqlite3_db_config(cache->db, SQLITE_DBCONFIG_RESET_DATABASE, 0, NULL);
    create_if_empty(cache);
    prepare_to_write(cache);
}

static vista_status check_marks(const vista_tile_cache *cache, const char *path, vista_error *error)
{
    const int64_t kind = vista_database_mark(cache->db, "PRAGMA application_id");
    const bool is_unreadable = kind == -1 && sqlite3_errcode(cache->db) != SQLITE_NOTADB;
    const long long version = vista_database_mark(cache->db, "PRAGMA user_version");
    const bool is_blank = cache->max_bytes && kind == 0 && number(cache, "PRAGMA page_count") <= 1;
    if (is_blank || is_unreadable)
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: the tile cache could not be %s", path,
                          is_blank ? "written" : "read");
    if (kind != VISTA_CACHE_APPLICATION_ID)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s: not a Vistalod tile cache, so it was left alone", path);
    if (version != CACHE_VERSION)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s: tile cache version %lld is not %d, which this build reads", path,
                          version, CACHE_VERSION);
    return VISTA_OK;
}

/* Release 0.1 stored URLs with their passwords. */
static void public_url(sqlite3_context *call, int count, sqlite3_value **values)
{
    const char *url = count ? (const char *)sqlite3_value_text(values[0]) : NULL;
    char text[VISTA_MAX_PLACE];
    vista_place_public(url ? url : "", text, sizeof text);
    sqlite3_result_text(call, text, -1, SQLITE_TRANSIENT);
}

static vista_status connect_cache(vista_tile_cache *cache, const char *path, vista_error *error)
{
    const int mode =
        cache->max_bytes ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    uint64_t size = 0;
    vista_file_size(path, &size, NULL);
    const vista_database_limits limits = {
        VISTA_MAX_PACK_BYTES,
        vista_steps_to_scan(size > cache->max_bytes ? size : cache->max_bytes)};
    VISTA_TRY(vista_database_open(path, mode, limits, &cache->db, error));
    sqlite3_create_function(cache->db, "public_url", 1, SQLITE_UTF8, NULL, public_url, NULL, NULL);
    if (cache->max_bytes)
        create_if_empty(cache);
    VISTA_TRY(check_marks(cache, path, error));
    const bool is_damaged =
        !run(cache, "SELECT url FROM worlds LIMIT 1") && vista_database_is_damaged(cache->db);
    if (is_damaged && !cache->max_bytes)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s: the tile cache is damaged; `vistalod cache clear` mends it", path);
    if (is_damaged)
        start_afresh(cache);
    else if (cache->max_bytes)
        prepare_to_write(cache);
    return VISTA_OK;
}

vista_status vista_tile_cache_open(const vista_allocator *allocator, const char *path,
                                   uint64_t max_bytes, vista_tile_cache **cache, vista_error *error)
{
    vista_tile_cache *made = vista_allocate(allocator, sizeof *made);
    if (!made)
        return VISTA_FAIL_MEMORY(error);
    *made = (vista_tile_cache){allocator, .max_bytes = max_bytes};
    vista_status status = connect_cache(made, path, error);
    if (status == VISTA_OK)
        *cache = made;
    else
        vista_tile_cache_close(made);
    return status;
}

void vista_tile_cache_close(vista_tile_cache *cache)
{
    if (!cache)
        return;
    sqlite3_close(cache->db);
    vista_release(cache->allocator, cache);
}

/* Undoes a transaction that has just failed. True if that came of damage, which is now gone. */
static bool roll_back(const vista_tile_cache *cache)
{
    const bool is_damaged = vista_database_is_damaged(cache->db);
    run(cache, "ROLLBACK");
    if (is_damaged)
        start_afresh(cache);
    return is_damaged;
}

static bool note_use(const vista_tile_cache *cache, uint64_t hash, bool is_index)
{
    sqlite3_stmt *statement = prepare_for(cache, "REPLACE INTO uses VALUES(?, " NOW ", ?)", hash);
    sqlite3_bind_int(statement, 2, is_index);
    return finish(statement);
}

bool vista_tile_cache_get(vista_tile_cache *cache, uint64_t hash, vista_buffer *bytes)
{
    sqlite3_stmt *query = prepare_for(cache, "SELECT data FROM blobs WHERE hash = ?", hash);
    const bool found = take_row(query, bytes);
    sqlite3_finalize(query);
    if (found && cache->max_bytes)
        finish(prepare_for(cache, "UPDATE uses SET used = " NOW " WHERE hash = ?", hash));
    return found;
}

static bool insert(const vista_tile_cache *cache, uint64_t hash, vista_bytes frame)
{
    sqlite3_stmt *statement = prepare_for(cache, "REPLACE INTO blobs VALUES(?, ?)", hash);
    sqlite3_bind_blob64(statement, 2, frame.data, frame.size, SQLITE_STATIC);
    return finish(statement);
}

void vista_tile_cache_put(vista_tile_cache *cache, uint64_t hash, vista_bytes frame, bool is_index)
{
    if (run(cache, "BEGIN IMMEDIATE") &&
        !(make_room(cache, frame.size) && insert(cache, hash, frame) &&
          note_use(cache, hash, is_index) && run(cache, "COMMIT")))
        roll_back(cache);
}

vista_cache_usage vista_tile_cache_usage(vista_tile_cache *cache)
{
    return (vista_cache_usage){
        (uint64_t)number(cache, "SELECT count(*) FROM blobs"),
        (uint64_t)number(cache, "SELECT sum(length(data)) FROM blobs"),
        (uint64_t)(number(cache, "PRAGMA page_count") * number(cache, "PRAGMA page_size")),
        (double)number(cache, "SELECT " NOW " - min(used) FROM uses"),
        (double)number(cache, "SELECT " NOW " - max(used) FROM uses")};
}

bool vista_tile_cache_has(vista_tile_cache *cache, uint64_t hash)
{
    sqlite3_stmt *query = prepare_for(cache, "SELECT 1 FROM blobs WHERE hash = ?", hash);
    const bool found = sqlite3_step(query) == SQLITE_ROW;
    sqlite3_finalize(query);
    return found;
}

void vista_tile_cache_each_world(vista_tile_cache *cache,
                                 void (*visit)(void *user, const char *url, double opened_ago),
                                 void *user)
{
    sqlite3_stmt *query = prepare(cache, "SELECT public_url(url), " NOW
                                         " - opened FROM worlds WHERE url NOT NULL ORDER BY 2");
    while (sqlite3_step(query) == SQLITE_ROW)
        visit(user, (const char *)sqlite3_column_text(query, 0), sqlite3_column_double(query, 1));
    sqlite3_finalize(query);
}

static bool drop_uses(const vista_tile_cache *cache, double seconds, double bytes)
{
    sqlite3_stmt *statement = prepare(cache, "DELETE FROM uses WHERE used < " NOW
                                             " - ? OR hash IN (SELECT hash FROM (SELECT hash, "
                                             "sum(length(data)) OVER (ORDER BY " WORTH
                                             " DESC, hash) AS total FROM uses JOIN blobs "
                                             "USING(hash)) WHERE total > ?)");
    sqlite3_bind_double(statement, 1, seconds);
    sqlite3_bind_double(statement, 2, bytes);
    return finish(statement);
}

vista_status vista_tile_cache_prune(vista_tile_cache *cache, double seconds, double bytes,
                                    vista_error *error)
{
    if (run(cache, "BEGIN IMMEDIATE") && drop_uses(cache, seconds, bytes) &&
        run(cache, "DELETE FROM blobs WHERE hash NOT IN (SELECT hash FROM uses)") &&
        (bytes > 0 || run(cache, "DELETE FROM worlds")) && run(cache, "COMMIT")) {
        run(cache, "PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(PASSIVE)");
        return VISTA_OK;
    }
    vista_error_write(error, VISTA_ERROR_IO, "%s", sqlite3_errmsg(cache->db));
    return roll_back(cache) ? VISTA_OK : VISTA_ERROR_IO;
}

/* A world's name in the table, of the parameters that `name_world` binds. */
#define WORLD_NAME "?1 || iif(?2, printf(';query=%016x', ?2), '')"

static sqlite3_stmt *name_world(sqlite3_stmt *statement, const char *url, uint64_t query)
{
    sqlite3_bind_text(statement, 1, url, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 2, (sqlite3_int64)query);
    return statement;
}

void vista_tile_cache_remember(vista_tile_cache *cache, const char *url, uint64_t query,
                               vista_bytes text)
{
    /* The first keeps a signature that changes at each visit from adding a row each time. */
    static const char *const steps[] = {
        "DELETE FROM worlds WHERE instr(url, ?1 || ';query=') = 1 AND manifest = ?3",
        "REPLACE INTO worlds VALUES(" WORLD_NAME ", ?3, " NOW ")"};
    run(cache, "PRAGMA secure_delete=ON; UPDATE OR REPLACE worlds SET url = public_url(url) "
               "WHERE url != public_url(url); PRAGMA secure_delete=FAST");
    for (size_t i = 0; i < VISTA_COUNT_OF(steps); i++) {
        sqlite3_stmt *statement = name_world(prepare(cache, steps[i]), url, query);
        sqlite3_bind_blob64(statement, 3, text.data, text.size, SQLITE_STATIC);
        finish(statement);
    }
}

bool vista_tile_cache_recall(vista_tile_cache *cache, const char *url, uint64_t query,
                             vista_buffer *text)
{
    sqlite3_stmt *statement = prepare(
        cache, "SELECT manifest FROM worlds WHERE ?1 IS NULL OR public_url(url) = " WORLD_NAME
               " ORDER BY opened DESC LIMIT 1");
    text->count = 0;
    const bool found = take_row(name_world(statement, url, query), text);
    sqlite3_finalize(statement);
    return found;
}
