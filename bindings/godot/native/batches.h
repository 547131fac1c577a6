/* Keeps MultiMeshes for each batch of one view. From frame to frame most of a batch stays, so each
 * solid instance keeps its place in the buffer, and Godot is told only who came and went. */
#ifndef VISTA_GODOT_BATCHES_H
#define VISTA_GODOT_BATCHES_H

#include "materials.h"
#include "multimesh.h"

typedef GD_ARRAY(uint32_t) numbers;

typedef struct batches {
    GD_ARRAY(struct kept_batch) by_key; /* all that it has room for are in use, or zero */
    GD_ARRAY(struct place) by_slot;     /* the same */
    numbers own_patches;                /* of the page in hand */
    numbers newcomers, leavers;         /* slots, of the batch in hand */
} batches;

/* What the batches of all views share. */
typedef struct batch_context {
    const vista_frame *frame;
    const stage *stage;
    materials *materials;
} batch_context;

void batches_draw(batches *b, const vista_draw_list *list, casting casts, const batch_context *c);

/* Frees those that draw a node, which is about to be freed. */
void batches_forget(batches *b, const vista_node *node);

void batches_free(batches *b);

#endif
