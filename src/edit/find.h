/* Finding what an edit acts on, among the tiles in memory. */
#ifndef VISTA_EDIT_FIND_H
#define VISTA_EDIT_FIND_H

#include "src/edit/edits.h"

typedef struct vista_found_thing {
    const vista_entry *entry; /* the finest that has it; or NULL */
    uint32_t cluster, lane;   /* if that holds instances */
    bool is_certain;          /* no tile that could have it is missing */
} vista_found_thing;

/* Looks for an instance or a feature in the tiles that meet an area. With `as_baked` it finds what
 * has been removed too, and nothing that was added. */
vista_found_thing vista_find_thing(const vista_step *step, uint64_t id, vista_area area,
                                   bool as_baked);

/* How far from its place an edit changes anything, seen from above; and the box of that. */
double vista_edit_reach(const vista_edits *edits, const vista_edit_record *edit);
vista_box vista_edit_box(const vista_edits *edits, const vista_edit_record *edit);

/* review.c: as vista_edits_review. */
vista_status vista_review(const vista_edits *edits, vista_area area,
                          vista_stale_edit_visitor *visit, void *user, vista_error *error);

#endif
