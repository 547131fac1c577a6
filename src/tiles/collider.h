/* A model's collider as a world stores it, for all that read worlds. */
#ifndef VISTA_TILES_COLLIDER_H
#define VISTA_TILES_COLLIDER_H

#include <vistalod/collision.h>

#include "src/tiles/layout.h"

/* The coarsest of a model's levels that is near enough to its surface to collide with. */
uint32_t vista_solid_level(const float *errors, uint32_t level_count, float radius);

/* What a model of a world with no colliders has instead: that level. */
vista_collider_record vista_collider_from_levels(const vista_model_record *model);

bool vista_collider_is_sound(const vista_collider_record *collider, uint32_t material_count);

#endif
