/* Draws particles of both kinds. Like the renderer, it uses the public API alone. */
#ifndef VISTA_TOOLS_PLAYER_SPRITES_H
#define VISTA_TOOLS_PLAYER_SPRITES_H

#include "tools/player/renderer.h"

typedef struct sprites sprites;

/* NULL on failure. The OpenGL context must be current for all of these. */
sprites *sprites_create(vista_error *error);
void sprites_destroy(sprites *s);

/* After each update: uploads what changed and frees what is no longer listed. False if memory runs
 * out. */
bool sprites_take_frame(sprites *s, const vista_particle_frame *frame);

/* Over what is in the framebuffer that is bound. */
void sprites_draw(const sprites *s, const look *l);

#endif
