/* A file that is read through a vista_file_access, by us and by SQLite. */
#ifndef VISTA_STORE_OPEN_FILE_H
#define VISTA_STORE_OPEN_FILE_H

#include <vistalod/scene.h>

#include "src/base/error.h"

typedef struct vista_open_file vista_open_file;

/* Opens a file that may be replaced while it is open, but is never changed. `files` is the host's,
 * or NULL for the system's. `*file` is NULL where SQLite can do the reading itself. The path and
 * the allocator must outlast the file. */
vista_status vista_file_open(const vista_allocator *allocator, const vista_file_access *files,
                             const char *path, vista_open_file **file, uint64_t *size,
                             vista_error *error);
/* After the database that reads it. NULL is harmless. */
void vista_file_close(vista_open_file *file);

vista_status vista_file_read_at(vista_open_file *file, uint64_t offset, void *data, size_t size,
                                vista_error *error);

/* The name of a SQLite VFS in which every database is this file. */
const char *vista_file_vfs(const vista_open_file *file);

#endif
