/* A save: a SQLite file that is replaced whole, and never changed. docs/formats.md describes it. */
#ifndef VISTA_STORE_SAVE_FILE_H
#define VISTA_STORE_SAVE_FILE_H

#include "src/journal/changes.h"

/* Gives an empty journal the save's index, names and marks, and the save as its store. Free the
 * journal even if this fails. */
vista_status vista_save_open(const char *path, const vista_file_access *files,
                             vista_journal *journal, vista_error *error);

/* The journal's store, if it has one, must be a save. */
vista_status vista_save_write(const char *path, const vista_journal *journal, vista_error *error);

/* ---- For the two of them ----------------------------------------------------------------------
 */

enum { VISTA_SAVE_APPLICATION_ID = 0x56495345 }; /* "VISE" */

/* Copies the frame of a cell's edits as it is stored. */
vista_status vista_save_copy_frame(vista_edit_store *store, uint32_t cell,
                                   vista_change_bytes *frame, vista_error *error);

/* Records are stored as the first byte of each, then the second and so on, which compresses well.
 * With `rows` and `columns` exchanged, this undoes that. */
static inline void vista_transpose(const uint8_t *from, size_t rows, size_t columns, uint8_t *to)
{
    for (size_t column = 0; column < columns; column++)
        for (size_t row = 0; row < rows; row++)
            to[column * rows + row] = from[row * columns + column];
}

#endif
