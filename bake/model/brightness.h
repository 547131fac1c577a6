/* Painted crowns are dark in their hollows, and simplifying takes the hollows away. */
#ifndef VISTA_BAKE_MODEL_BRIGHTNESS_H
#define VISTA_BAKE_MODEL_BRIGHTNESS_H

#include "bake/model/levels.h"

/* Scales each level's vertex colours so that it looks as bright as level 0. It leaves a model that
 * has none as it is, since adding them would cost memory. */
void vista_levels_match_brightness(vista_levels *levels, const vista_palette *palette);

#endif
