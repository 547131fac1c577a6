/* The shader code that chooses ground materials, as C. Only .c files include it, and last. */
#ifndef VISTA_GROUND_WEIGHTS_SHADER_H
#define VISTA_GROUND_WEIGHTS_SHADER_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct vista_pair vista_pair;
typedef struct vista_weights vista_weights;
typedef struct vista_layer_choice vista_layer_choice;

#define VISTA_SHADER static inline
#define vista_float(x) ((float)(x))
#define vista_int(x) ((int)(x))
#define vista_uint(x) ((uint32_t)(x))

/* These two are GLSL's words for the length of that file only. */
#define uint uint32_t
#define floor floorf
#include "src/ground/weights.glsl"
#undef floor
#undef uint

#endif
