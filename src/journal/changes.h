/* Edits and marks as bytes, for another process or a trace. */
#ifndef VISTA_JOURNAL_CHANGES_H
#define VISTA_JOURNAL_CHANGES_H

#include "src/journal/journal.h"

typedef VISTA_ARRAY(uint8_t) vista_change_bytes;

/* Those after two serials. */
vista_status vista_changes_write(const vista_journal *journal, uint32_t serial,
                                 uint32_t mark_serial, vista_change_bytes *bytes,
                                 vista_error *error);

/* Bytes that have been checked. They need not be aligned. */
typedef struct vista_changes {
    const uint8_t *edits, *marks;
    uint32_t edit_count, mark_count;
    uint64_t hash;
    vista_journal names; /* it holds nothing else */
} vista_changes;

/* Close `changes` even if this fails. */
vista_status vista_changes_open(const vista_allocator *allocator, const void *bytes, size_t size,
                                vista_changes *changes, vista_error *error);
void vista_changes_close(vista_changes *changes);

/* Adds the edits, and then the marks. */
vista_status vista_changes_append(const vista_changes *changes, vista_journal *journal,
                                  vista_error *error);

#endif
