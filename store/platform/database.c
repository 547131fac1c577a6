/* A schema can carry code, and a table's pages can be linked so that a scan never ends. */
#include "store/platform/database.h"

#include <limits.h>

#include "store/platform/platform.h"

enum { BUSY_MILLISECONDS = 5000, MAX_SQL_BYTES = 16384, MAX_COLUMNS = 64, MAX_NESTING = 32 };

static int at_most_int(uint64_t value)
{
    return value < INT_MAX ? (int)value : INT_MAX;
}

static int give_up(void *unused)
{
    (void)unused;
    return 1;
}

static void restrict_to_data(sqlite3 *db, vista_database_limits limits)
{
    sqlite3_db_config(db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_drop_modules(db, NULL);
    sqlite3_limit(db, SQLITE_LIMIT_LENGTH, at_most_int(limits.value_bytes + MAX_SQL_BYTES));
    sqlite3_limit(db, SQLITE_LIMIT_SQL_LENGTH, MAX_SQL_BYTES);
    sqlite3_limit(db, SQLITE_LIMIT_COLUMN, MAX_COLUMNS);
    sqlite3_limit(db, SQLITE_LIMIT_EXPR_DEPTH, MAX_NESTING);
    sqlite3_limit(db, SQLITE_LIMIT_COMPOUND_SELECT, 2);
    sqlite3_progress_handler(db, at_most_int(limits.steps), give_up, NULL);
    sqlite3_busy_timeout(db, BUSY_MILLISECONDS);
}

/* Some builds of SQLite read any name that starts with "file:" as a URI, so every path is made one.
 */
static int connect_uri(const char *path, const char *query, int mode, const char *vfs, sqlite3 **db)
{
    sqlite3_str *uri = sqlite3_str_new(NULL);
    sqlite3_str_appendall(uri, *path == ':' ? "file:./" : "file:");
    for (; *path; path++)
        sqlite3_str_appendf(uri, "%%%02x", (unsigned char)*path);
    sqlite3_str_appendall(uri, query);
    char *name = sqlite3_str_finish(uri);
    *db = NULL;
    const int code = name ? sqlite3_open_v2(name, db, mode | SQLITE_OPEN_URI, vfs) : SQLITE_NOMEM;
    sqlite3_free(name);
    return code;
}

int vista_database_connect(const char *path, int mode, sqlite3 **db)
{
    return connect_uri(path, "", mode, NULL, db);
}

bool vista_database_is_damaged(sqlite3 *db)
{
    return sqlite3_errcode(db) == SQLITE_CORRUPT;
}

/* To read a file in WAL mode, SQLite makes two more beside it. Where it cannot, and finds no log,
 * nobody has the file open and all of it is there. */
static bool is_locked_out(sqlite3 *db)
{
    uint64_t size;
    const char *log = sqlite3_filename_wal(sqlite3_db_filename(db, "main"));
    return vista_database_number(db, "PRAGMA schema_version") == -1 &&
           (sqlite3_errcode(db) == SQLITE_READONLY || sqlite3_errcode(db) == SQLITE_CANTOPEN) &&
           vista_file_size(log, &size, NULL) != VISTA_OK;
}

static int connect_immutable(const char *path, const char *vfs, sqlite3 **db)
{
    return connect_uri(path, "?immutable=1", SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, vfs, db);
}

/* `code` is the result of connecting. */
static vista_status distrust(int code, const char *path, vista_database_limits limits, sqlite3 **db,
                             vista_error *error)
{
    if (code != SQLITE_OK)
        return vista_database_fail(*db, path, error);
    restrict_to_data(*db, limits);
    if (sqlite3_exec(*db, "PRAGMA cell_size_check=ON; PRAGMA mmap_size=0", NULL, NULL, NULL))
        return vista_database_fail(*db, path, error);
    if (vista_database_number(*db, "SELECT 1 FROM sqlite_master AS t, pragma_table_xinfo(t.name) "
                                   "WHERE t.type = 'table' AND hidden") == 1)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s: it has a computed column, which none of our files has", path);
    return VISTA_OK;
}

vista_status vista_database_open(const char *path, int mode, vista_database_limits limits,
                                 sqlite3 **db, vista_error *error)
{
    int code = vista_database_connect(path, mode | SQLITE_OPEN_NOMUTEX, db);
    if (code == SQLITE_OK && is_locked_out(*db)) {
        sqlite3_close(*db);
        code = connect_immutable(path, NULL, db);
    }
    return distrust(code, path, limits, db, error);
}

vista_status vista_database_open_unchanging(const char *path, const vista_open_file *file,
                                            vista_database_limits limits, sqlite3 **db,
                                            vista_error *error)
{
    return file ? distrust(connect_immutable("database", vista_file_vfs(file), db), path, limits,
                           db, error)
                : vista_database_open(path, SQLITE_OPEN_READONLY, limits, db, error);
}

vista_status vista_database_fail(sqlite3 *db, const char *path, vista_error *error)
{
    const int code = sqlite3_errcode(db);
    const vista_status status = code == SQLITE_NOMEM ? VISTA_ERROR_MEMORY
                                : code == SQLITE_IOERR || code == SQLITE_CANTOPEN
                                    ? VISTA_ERROR_IO
                                    : VISTA_ERROR_FORMAT;
    return VISTA_FAIL(error, status, "%s: %s", path,
                      code == SQLITE_INTERRUPT
                          ? "a look-up takes too long; it lacks an index or is damaged"
                          : sqlite3_errmsg(db));
}

int64_t vista_database_number(sqlite3 *db, const char *sql)
{
    sqlite3_stmt *query = NULL;
    sqlite3_prepare_v2(db, sql, -1, &query, NULL);
    const int64_t value = sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_int64(query, 0) : -1;
    sqlite3_finalize(query);
    return value;
}

int64_t vista_database_mark(sqlite3 *db, const char *pragma)
{
    sqlite3_db_config(db, SQLITE_DBCONFIG_DEFENSIVE, 0, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL);
    const int64_t value = vista_database_number(db, pragma);
    sqlite3_db_config(db, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 0, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    return value;
}
