/* Keeps a body where it is, by undoing each step that it takes. Nothing is set on its node, so a
 * copy of it is free, and several worlds may hold it at once. */
#ifndef VISTA_GODOT_HOLD_H
#define VISTA_GODOT_HOLD_H

#include "godot.h"

/* In Godot's global space. */
typedef struct hold {
    double position[3], velocity[3];
} hold;

hold hold_begin(variant node);

/* Call it before each step of the physics. A teleport or a push from the game is kept. */
void hold_keep(hold *h, variant node);

#endif
