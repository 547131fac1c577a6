/* A MultiMesh for some of a batch: its buffer, its bounds and its place. */
#ifndef VISTA_GODOT_MULTIMESH_H
#define VISTA_GODOT_MULTIMESH_H

#include "stage.h"

/* Godot sends a whole buffer to the GPU again when it grows, or when changes are scattered over it.
 * So a large batch has several. */
enum { MULTIMESH_SIZE = 8192 };

typedef struct multimesh {
    const vista_scene *scene;
    const vista_node *node;
    rid instance, multimesh;
    gd_direct set_transform;
    uint32_t capacity, shown_count, stage_version;
    bool is_mirrored, is_fading, has_grown;
    vista_draw_list from; /* only its origin, which the transforms count from */
    float reach, low[3], high[3];
} multimesh;

/* It draws the batch's mesh, with room for nothing yet. */
void multimesh_create(multimesh *m, const vista_scene *scene, const vista_batch *batch,
                      const stage *on, casting casts);
void multimesh_free(multimesh *m);

/* Writes all of its instances, from the list's origin. `weights` is for one that fades. */
void multimesh_fill(multimesh *m, const vista_draw_list *list, const uint32_t *slots,
                    const float *weights, uint32_t count);

/* Writes only some instances. The slot of each is `slots[index]`. */
void multimesh_patch(multimesh *m, const uint32_t *slots, const uint32_t *indices, size_t count);

/* Call it in every frame, after those two. It draws the first `count`. */
void multimesh_show(multimesh *m, uint32_t count, const stage *on);

#endif
