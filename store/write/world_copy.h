#ifndef VISTA_STORE_WRITE_WORLD_COPY_H
#define VISTA_STORE_WRITE_WORLD_COPY_H

#include "store/archive/archive.h"
#include "store/write/writer.h"

/* Writes all of a world but the data layer named `left_out` into a fresh writer. */
vista_status vista_world_copy(vista_archive *file, const char *left_out, vista_writer *writer,
                              vista_error *error);

#endif
