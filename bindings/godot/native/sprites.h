/* Draws the world's particles: a MultiMesh of quads for each emitter. Godot can only replace a
 * whole texture, so the data of all emitters goes in one, which shader/sprite.gdshader reads. */
#ifndef VISTA_GODOT_SPRITES_H
#define VISTA_GODOT_SPRITES_H

#include <vistalod/particles.h>

#include "stage.h"

typedef struct sprites {
    vista_particles *particles;
    variant shader, quad, images; /* the last has a texture for each hash */
    rid data;
    uint32_t data_rows;
    GD_ARRAY(struct sprite)
    by_slot; /* of the emitter. All that it has room for are in use, or zero */
} sprites;

void sprites_open(sprites *s, vista_scene *scene);
void sprites_close(sprites *s);

/* Call it after every update. An emitter is drawn in the layers of the views that see it. */
void sprites_draw(sprites *s, const stage *on, const uint32_t layers_by_view[VISTA_MAX_VIEWS]);

#endif
