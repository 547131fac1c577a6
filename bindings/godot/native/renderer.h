/* Keeps the RenderingServer showing what a scene lists: an instance for each tile, and a MultiMesh
 * for each batch. What the camera's view lists is seen, and what the other lists casts shadows. */
#ifndef VISTA_GODOT_RENDERER_H
#define VISTA_GODOT_RENDERER_H

#include "batches.h"

enum { CAMERA_VIEW, SHADOW_VIEW, VIEW_COUNT };

typedef struct renderer {
    vista_scene *scene;
    stage stage;
    materials materials;
    batches batches[VIEW_COUNT];
    struct tile *tiles; /* by the node's index */
    size_t tile_count;
    uint8_t *moved_slots;
    size_t slot_count;
} renderer;

void renderer_open(renderer *r, vista_scene *scene, rid scenario);
void renderer_close(renderer *r);

void renderer_place(renderer *r, const pose *to_godot, uint32_t layers);
void renderer_override(renderer *r, variant materials_by_name);

/* Call it after every update. */
void renderer_draw(renderer *r, const vista_frame *frame);

#endif
