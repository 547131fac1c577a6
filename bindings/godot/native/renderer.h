/* Keeps the RenderingServer showing what a scene lists. Each camera is a viewer with two views:
 * what the first lists is seen, and what the second lists casts shadows. */
#ifndef VISTA_GODOT_RENDERER_H
#define VISTA_GODOT_RENDERER_H

#include "batches.h"
#include "sprites.h"
#include "tiles.h"

enum { CAMERA_VIEW, SHADOW_VIEW, VIEWS_PER_CAMERA };
enum { MAX_CAMERAS = VISTA_MAX_VIEWS / VIEWS_PER_CAMERA };

/* All that is drawn for one camera. */
typedef struct picture {
    stage stage;
    tiles tiles;
    batches batches[VIEWS_PER_CAMERA];
} picture;

typedef struct renderer {
    vista_scene *scene;
    materials materials;
    sprites sprites;
    picture pictures[MAX_CAMERAS];
    GD_ARRAY(vista_node *) waiting; /* to be uploaded, in the order that they arrived */
} renderer;

/* The scene has `confirm_uploads`. */
void renderer_open(renderer *r, vista_scene *scene, rid scenario);
void renderer_close(renderer *r);

void renderer_place(renderer *r, const pose *to_godot);
void renderer_set_layers(renderer *r, uint32_t camera, uint32_t layers);
void renderer_override(renderer *r, variant materials_by_name);

/* Call it after every update. */
void renderer_draw(renderer *r, const vista_frame *frame);

/* Uploads at least one node that waits, and more until gd_microseconds passes `deadline`. */
void renderer_upload(renderer *r, int64_t deadline);

#endif
