/* Keeps a MultiMesh for each batch of one view. */
#ifndef VISTA_GODOT_BATCHES_H
#define VISTA_GODOT_BATCHES_H

#include "materials.h"
#include "pose.h"

/* RenderingServer.ShadowCastingSetting. */
typedef enum casting { CASTS_NOTHING = 0, CASTS_AND_SHOWS = 1, CASTS_ONLY = 3 } casting;

/* Where the world is drawn. */
typedef struct stage {
    rid scenario;
    uint32_t layers;
    pose to_godot;
    uint32_t version; /* raise it when these change */
} stage;

/* What the batches of all views share. */
typedef struct batch_context {
    const stage *stage;
    materials *materials;
    const uint8_t *moved_slots; /* a flag for each slot; or NULL if none changed in this update */
} batch_context;

typedef struct batches {
    struct multimesh *by_key;
    size_t key_count;
    float *matrices;
    size_t matrix_count;
} batches;

void stage_place(const stage *s, rid instance, const pose *in_world);

void batches_draw(batches *b, const vista_draw_list *list, casting casts, const batch_context *c);

/* Frees those that draw a mesh, which is about to be freed. */
void batches_forget(batches *b, rid mesh);

void batches_free(batches *b);

#endif
