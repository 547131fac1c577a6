/* Finding a tree's trunk. */
#ifndef VISTA_BAKE_MODEL_TRUNK_H
#define VISTA_BAKE_MODEL_TRUNK_H

#include "bake/model/source/palette.h"

/* Fills in the ends, radius, error and material of an upright capsule. False, with nothing changed,
 * for grass, bushes and flat pictures of trees. */
bool vista_trunk_find(const vista_geometry *tree, const vista_palette *palette,
                      vista_collider_record *capsule);

#endif
