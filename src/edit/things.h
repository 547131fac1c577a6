/* Bringing removals and strokes to baked instances, and removals to the features of a mesh. It is
 * the same on the thread that loads a tile and, for later edits, on the scene's. */
#ifndef VISTA_EDIT_THINGS_H
#define VISTA_EDIT_THINGS_H

#include "src/edit/orders.h"

/* What the strokes do to a plant. Each lifts it by whole steps of the lattice, so that it ends at
 * the same height however they come to it. */
typedef struct vista_footing {
    int64_t lift;
    bool is_in_hole;
} vista_footing;

void vista_footing_add(vista_footing *footing, const vista_edit_record *stroke, double x, double z);

/* Applies the order's edits to the content of an entry. It sets `removed` bits, which
 * vista_hidden_mark then hides. False when memory runs out, and the content is then of no use. */
bool vista_things_edit(vista_order *order, const vista_allocator *allocator,
                       const vista_entry *entry, void *content);

#endif
