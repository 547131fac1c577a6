/* Opening a SQLite file that may be untrusted. */
#ifndef VISTA_STORE_DATABASE_H
#define VISTA_STORE_DATABASE_H

#include <sqlite3.h>

#include "store/platform/open_file.h"

typedef struct vista_database_limits {
    uint64_t value_bytes;
    /* Virtual machine steps for each statement. A reused statement must reset its count. */
    uint64_t steps;
} vista_database_limits;

/* Enough steps to scan and sort all that a file of this length could really hold. */
static inline uint64_t vista_steps_to_scan(uint64_t bytes)
{
    return bytes < UINT32_MAX ? 100000 + 16 * bytes : UINT64_MAX;
}

/* As sqlite3_open_v2, for a path that is never taken for a URI or a database in memory. */
int vista_database_connect(const char *path, int mode, sqlite3 **db);

/* Whether the last failure came of a damaged file. */
bool vista_database_is_damaged(sqlite3 *db);

/* For one thread at a time. `mode` is SQLite's flags. Close `*db` whatever the outcome. Damage
 * shows only in the first query. */
vista_status vista_database_open(const char *path, int mode, vista_database_limits limits,
                                 sqlite3 **db, vista_error *error);

/* The same for what vista_file_open gave. */
vista_status vista_database_open_unchanging(const char *path, const vista_open_file *file,
                                            vista_database_limits limits, sqlite3 **db,
                                            vista_error *error);

/* Reports the connection's last failure, with its path. */
vista_status vista_database_fail(sqlite3 *db, const char *path, vista_error *error);

/* The first value of a query, or -1 on failure. */
int64_t vista_database_number(sqlite3 *db, const char *sql);
/* The same for a pragma that reads the header, even of a file that is cut short. */
int64_t vista_database_mark(sqlite3 *db, const char *pragma);

#endif
