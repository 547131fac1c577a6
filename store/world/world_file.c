#include "store/world/world_file.h"

#include <inttypes.h>

#include "src/base/memory.h"
#include "store/platform/database.h"
#include "store/platform/platform.h"
#include "store/platform/working_memory.h"

enum { STEPS_OF_A_LOOKUP = 20000 }; /* an indexed lookup takes about a dozen */

void vista_bytes_free(vista_bytes *blob)
{
    vista_working_release((void *)blob->data);
    *blob = (vista_bytes){0};
}

static uint32_t big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

/* SQLite opens anything, and would notice a cut-off file only on reaching the missing page. */
static vista_status check_header(const vista_world_file *file, vista_error *error)
{
    const char *path = file->path;
    const uint64_t size = file->size;
    static const char magic[] = "SQLite format 3";
    uint8_t header[100] = {0};
    const size_t length = size < sizeof header ? (size_t)size : sizeof header;
    VISTA_TRY(file->opened ? vista_file_read_at(file->opened, 0, header, length, error)
                           : vista_file_read_range(path, 0, header, length, error));
    if (length == 0)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: the file is empty", path);
    if (memcmp(header, magic, length < sizeof magic ? length : sizeof magic) != 0)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: not a Vistalod world", path);
    if (length < sizeof header)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: truncated inside its header", path);
    if (!memcmp(header + 68, "VISH", 4))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s: a shard, which `vistalod merge` makes into a world", path);
    if (big_endian(header + 68) != VISTA_APPLICATION_ID)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s: a SQLite database, but not a Vistalod world", path);
    if (big_endian(header + 60) > VISTA_FORMAT_VERSION)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s: format version %" PRIu32 " is newer than %d, which this build reads",
                          path, big_endian(header + 60), VISTA_FORMAT_VERSION);
    uint64_t page_size = big_endian(header + 16) >> 16;
    uint64_t expected = (page_size == 1 ? 65536 : page_size) * big_endian(header + 28);
    if (size < expected)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s: truncated: %" PRIu64 " of its %" PRIu64 " bytes are there", path,
                          size, expected);
    return VISTA_OK;
}

static vista_status database_failure(const vista_world_file *file, vista_error *error)
{
    return vista_database_fail(file->db, file->path, error);
}

static vista_status connect_world(vista_world_file *file, vista_error *error)
{
    const vista_database_limits limits = {VISTA_MAX_BLOB_BYTES + VISTA_MAX_BLOB_BYTES / 8,
                                          STEPS_OF_A_LOOKUP};
    VISTA_TRY(vista_database_open_unchanging(file->path, file->opened, limits, &file->db, error));
    /* A world is replaced, never changed, so one read transaction can last as long as we do. */
    if (sqlite3_exec(file->db, "PRAGMA cache_size=-512; BEGIN", NULL, NULL, NULL) ||
        sqlite3_prepare_v2(file->db, "SELECT data FROM blobs WHERE hash = ?", -1, &file->find_blob,
                           NULL))
        return database_failure(file, error);
    return VISTA_OK;
}

static vista_status find_manifest(vista_world_file *file, vista_error *error)
{
    sqlite3_stmt *query;
    if (sqlite3_prepare_v2(file->db,
                           "SELECT hash, size FROM blobs WHERE hash = "
                           "(SELECT value FROM meta WHERE key = 'manifest')",
                           -1, &query, NULL))
        return database_failure(file, error);
    const int result = sqlite3_step(query);
    const bool found = result == SQLITE_ROW;
    int64_t size = found ? sqlite3_column_int64(query, 1) : 0;
    file->manifest = (vista_blob_ref){found ? (uint64_t)sqlite3_column_int64(query, 0) : 0,
                                      (uint32_t)size, VISTA_BLOB_MANIFEST, 0, 0};
    sqlite3_finalize(query);
    if (!found && result != SQLITE_DONE)
        return database_failure(file, error);
    if (size <= 0 || size > VISTA_MAX_BLOB_BYTES)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: its manifest is missing", file->path);
    return VISTA_OK;
}

static vista_status open_checked(vista_world_file *file, const char *path, vista_error *error)
{
    file->path = vista_copy_string(file->allocator, path);
    if (!file->path)
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(vista_file_open(file->allocator, file->files, file->path, &file->opened, &file->size,
                              error));
    VISTA_TRY(check_header(file, error));
    VISTA_TRY(connect_world(file, error));
    return find_manifest(file, error);
}

vista_status vista_world_file_open(vista_world_file *file, const vista_allocator *allocator,
                                   const vista_file_access *files, const char *path,
                                   vista_error *error)
{
    *file = (vista_world_file){.allocator = allocator, .files = files};
    vista_status status = open_checked(file, path, error);
    if (status != VISTA_OK)
        vista_world_file_close(file);
    return status;
}

void vista_world_file_close(vista_world_file *file)
{
    sqlite3_finalize(file->find_blob);
    sqlite3_finalize(file->find_size);
    sqlite3_close(file->db);
    vista_file_close(file->opened);
    vista_release(file->allocator, file->path);
    *file = (vista_world_file){0};
}

static int look_up(sqlite3_stmt *query, uint64_t hash)
{
    sqlite3_reset(query);
    sqlite3_stmt_status(query, SQLITE_STMTSTATUS_VM_STEP, true); /* resets it */
    sqlite3_bind_int64(query, 1, (sqlite3_int64)hash);
    return sqlite3_step(query);
}

vista_status vista_world_file_frame(vista_world_file *file, uint64_t hash, vista_bytes *frame,
                                    vista_error *error)
{
    const int result = look_up(file->find_blob, hash);
    if (result == SQLITE_DONE)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: blob %016" PRIx64 " is missing",
                          file->path, hash);
    if (result != SQLITE_ROW)
        return database_failure(file, error);
    frame->data = sqlite3_column_blob(file->find_blob, 0);
    frame->size = (size_t)sqlite3_column_bytes(file->find_blob, 0);
    return VISTA_OK;
}

uint64_t vista_world_file_stored_size(vista_world_file *file, uint64_t hash)
{
    if (!file->find_size)
        sqlite3_prepare_v2(file->db, "SELECT length(data) FROM blobs WHERE hash = ?", -1,
                           &file->find_size, NULL);
    const bool found = file->find_size && look_up(file->find_size, hash) == SQLITE_ROW;
    const uint64_t size = found ? (uint64_t)sqlite3_column_int64(file->find_size, 0) : 0;
    sqlite3_reset(file->find_size);
    return size;
}
