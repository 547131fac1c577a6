/* The sky and the sea of a flat world, which are not in its draw lists. */
#ifndef VISTA_TOOLS_PLAYER_BACKDROP_H
#define VISTA_TOOLS_PLAYER_BACKDROP_H

#include "tools/player/renderer.h"

/* The lit colour of deep water, which the ground fades to below the sea. */
#define DEEP_SEA_GLSL "const vec3 deep_sea = vec3(0.008, 0.075, 0.14);\n"

/* The share that the haze lets through, by the distance over `haze_metres`. The air is clear at
 * first, and closes in by twice that distance, where the ground ends. */
#define HAZE_GLSL "float clearness(float far) { return exp(-0.28 * far - 0.21 * pow(far, 4.0)); }\n"

typedef struct backdrop {
    GLuint program, vertex_array;
} backdrop;

bool backdrop_open(backdrop *b, vista_error *error);
void backdrop_close(backdrop *b);

/* Minus infinity if the world has no sea. */
float backdrop_sea_level(const vista_world *world);

/* After all that is solid, with blending on. `haze` is the colour of the horizon. */
void backdrop_draw(const backdrop *b, const look *l, float sea_level, const float haze[3]);

#endif
