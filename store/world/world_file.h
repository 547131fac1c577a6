/* Reading a world file: one read-only connection, for one thread at a time. */
#ifndef VISTA_STORE_WORLD_WORLD_FILE_H
#define VISTA_STORE_WORLD_WORLD_FILE_H

#include "src/tiles/blob.h"
#include "store/platform/open_file.h"

enum { VISTA_APPLICATION_ID = 0x56495354 }; /* "VIST" */

/* Releases a blob that was decoded into working memory. */
void vista_bytes_free(vista_bytes *blob);

typedef struct vista_world_file {
    char *path;
    uint64_t size;
    vista_blob_ref manifest; /* its hash is the world's contentHash */
    struct sqlite3 *db;
    struct sqlite3_stmt *find_blob, *find_size;
    const vista_allocator *allocator;
    const vista_file_access *files; /* the host's, or NULL */
    vista_open_file *opened;
} vista_world_file;

/* Every error names the file. Closing a zeroed or failed one is harmless. */
vista_status vista_world_file_open(vista_world_file *file, const vista_allocator *allocator,
                                   const vista_file_access *files, const char *path,
                                   vista_error *error);
void vista_world_file_close(vista_world_file *file);

/* A blob as it is stored. The bytes last until the next call on `file`. */
vista_status vista_world_file_frame(vista_world_file *file, uint64_t hash, vista_bytes *frame,
                                    vista_error *error);

/* Its length, or 0 if it is not there. */
uint64_t vista_world_file_stored_size(vista_world_file *file, uint64_t hash);

#endif
