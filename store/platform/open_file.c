#include "store/platform/open_file.h"

#include <sqlite3.h>
#include <stdio.h>
#include <string.h>

#include "src/base/memory.h"
#include "store/platform/platform.h"

struct vista_open_file {
    sqlite3_vfs vfs; /* first, so that SQLite's pointer leads back here */
    sqlite3_vfs *system;
    char vfs_name[32];
    const vista_allocator *allocator;
    vista_file_access files;
    const char *path;
    void *handle;
    uint64_t size;
};

vista_status vista_file_read_at(vista_open_file *file, uint64_t offset, void *data, size_t size,
                                vista_error *error)
{
    if (offset > file->size || size > file->size - offset)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: truncated", file->path);
    if (size && !file->files.read(file->files.user, file->handle, offset, data, size))
        return VISTA_FAIL(error, VISTA_ERROR_IO, "%s: it could not be read", file->path);
    return VISTA_OK;
}

/* ---- What SQLite calls. It is told that the file is immutable, so it only reads. ------------- */

typedef struct database {
    sqlite3_file base;
    vista_open_file *file;
} database;

static int read_bytes(sqlite3_file *base, void *data, int wanted, sqlite3_int64 offset)
{
    vista_open_file *file = ((database *)base)->file;
    const uint64_t left = (uint64_t)offset < file->size ? file->size - (uint64_t)offset : 0;
    const size_t size = left < (uint64_t)wanted ? (size_t)left : (size_t)wanted;
    if (size && vista_file_read_at(file, (uint64_t)offset, data, size, NULL) != VISTA_OK)
        return SQLITE_IOERR_READ;
    memset((char *)data + size, 0, (size_t)wanted - size);
    return size == (size_t)wanted ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

static int read_size(sqlite3_file *base, sqlite3_int64 *size)
{
    *size = (sqlite3_int64)((database *)base)->file->size;
    return SQLITE_OK;
}

static int close_nothing(sqlite3_file *base)
{
    (void)base;
    return SQLITE_OK;
}

static int lock_nothing(sqlite3_file *base, int level)
{
    (void)base, (void)level;
    return SQLITE_OK;
}

static int control_nothing(sqlite3_file *base, int operation, void *argument)
{
    (void)base, (void)operation, (void)argument;
    return SQLITE_NOTFOUND;
}

static int describe_device(sqlite3_file *base)
{
    (void)base;
    return SQLITE_IOCAP_IMMUTABLE;
}

static int open_database(sqlite3_vfs *vfs, const char *name, sqlite3_file *base, int flags,
                         int *granted)
{
    static const sqlite3_io_methods methods = {.iVersion = 1,
                                               .xClose = close_nothing,
                                               .xRead = read_bytes,
                                               .xFileSize = read_size,
                                               .xLock = lock_nothing,
                                               .xUnlock = lock_nothing,
                                               .xFileControl = control_nothing,
                                               .xDeviceCharacteristics = describe_device};
    vista_open_file *file = (vista_open_file *)vfs;
    if (!(flags & SQLITE_OPEN_MAIN_DB)) /* room for a large sort, which only tools ask for */
        return file->system->xOpen(file->system, name, base, flags, granted);
    *(database *)base = (database){{&methods}, file};
    if (granted)
        *granted = SQLITE_OPEN_READONLY;
    return SQLITE_OK;
}

static int keep_name(sqlite3_vfs *vfs, const char *name, int size, char *full)
{
    (void)vfs;
    snprintf(full, (size_t)size, "%s", name);
    return SQLITE_OK;
}

/* ---- Opening -------------------------------------------------------------------------------- */

static bool register_vfs(vista_open_file *file)
{
    if (!(file->system = sqlite3_vfs_find(NULL)))
        return false;
    snprintf(file->vfs_name, sizeof file->vfs_name, "vistalod-%p", (void *)file);
    file->vfs = *file->system; /* for its clock and its random numbers */
    file->vfs.szOsFile += (int)sizeof(database);
    file->vfs.zName = file->vfs_name;
    file->vfs.xOpen = open_database;
    file->vfs.xFullPathname = keep_name;
    return sqlite3_vfs_register(&file->vfs, false) == SQLITE_OK;
}

vista_status vista_file_open(const vista_allocator *allocator, const vista_file_access *files,
                             const char *path, vista_open_file **file, uint64_t *size,
                             vista_error *error)
{
    *file = NULL;
    if (!files)
        VISTA_TRY(vista_file_size(path, size, error));
    if (!files && !(files = vista_replaceable_files()))
        return VISTA_OK;
    vista_open_file *made = vista_allocate(allocator, sizeof *made);
    if (!made)
        return VISTA_FAIL_MEMORY(error);
    *made = (vista_open_file){.allocator = allocator, .files = *files, .path = path};
    made->handle = files->open(files->user, path, &made->size);
    const vista_status status =
        !made->handle ? VISTA_FAIL(error, VISTA_ERROR_IO, "%s: it could not be opened", path)
        : !register_vfs(made) ? VISTA_FAIL_MEMORY(error)
                              : VISTA_OK;
    *size = made->size;
    if (status == VISTA_OK)
        *file = made;
    else
        vista_file_close(made);
    return status;
}

void vista_file_close(vista_open_file *file)
{
    if (!file)
        return;
    if (file->system)
        sqlite3_vfs_unregister(&file->vfs);
    if (file->handle)
        file->files.close(file->files.user, file->handle);
    vista_release(file->allocator, file);
}

const char *vista_file_vfs(const vista_open_file *file)
{
    return file->vfs_name;
}
