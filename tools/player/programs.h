/* The programs that draw the scene: one for each vista_shading. */
#ifndef VISTA_TOOLS_PLAYER_PROGRAMS_H
#define VISTA_TOOLS_PLAYER_PROGRAMS_H

#include "tools/player/uploads.h"

enum { SHADINGS = VISTA_SHADING_OCTAHEDRAL + 1 };

/* 0 on failure. Its samplers have their units. */
GLuint scene_program(vista_shading shading, vista_error *error);

#endif
