/* Decoding text files. */
#ifndef VISTA_STORE_TEXT_H
#define VISTA_STORE_TEXT_H

#include "src/base/error.h"

/* Reads a file of at most `limit` bytes, which is UTF-8 unless its byte order mark says otherwise.
 * `text` is UTF-8 without that mark; it is working memory. Bytes that do not fit are an error that
 * names the line. */
vista_status vista_text_read(const char *path, size_t limit, char **text, size_t *length,
                             vista_error *error);

/* The same for a file's bytes in memory. */
vista_status vista_text_decode(const void *bytes, size_t size, char **text, size_t *length,
                               vista_error *error);

/* For a file that has the key "encoding", which errors then name. `encoding` is its value or NULL,
 * and a byte order mark overrules it. */
vista_status vista_text_decode_as(const char *encoding, const void *bytes, size_t size, char **text,
                                  size_t *length, vista_error *error);

/* The system's converter, in text_posix.c and text_win32.c. `length` is the room in `out`, and
 * becomes the bytes written. VISTA_ERROR_FORMAT: it stopped on a line whose bytes do not fit.
 * VISTA_ERROR_NOT_FOUND: the encoding is unknown. */
vista_status vista_to_utf8(const char *encoding, const char *bytes, size_t size, char *out,
                           size_t *length);

#endif
