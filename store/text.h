/* Text files as people save them. */
#ifndef VISTA_STORE_TEXT_H
#define VISTA_STORE_TEXT_H

#include "src/base/error.h"

/* Reads a file of at most `limit` bytes as UTF-8 without a byte order mark. It may be UTF-8,
 * UTF-16 of either order, or failing those Windows-1252. Release `text` with free. */
vista_status vista_text_read(const char *path, size_t limit, char **text, size_t *length,
                             vista_error *error);

/* The same for a file's bytes in memory. */
vista_status vista_text_decode(const void *bytes, size_t size, char **text, size_t *length,
                               vista_error *error);

#endif
