/* What a texture becomes as it loads. That follows from its shape, its use and the host's
 * configuration, so its cost is known before it is read. */
#ifndef VISTA_TEXTURE_PLAN_H
#define VISTA_TEXTURE_PLAN_H

#include "src/texture/shape.h"

/* What the host takes. */
typedef enum vista_texture_target {
    VISTA_TARGET_STORED, /* one image, or a file */
    VISTA_TARGET_MIPS,
    VISTA_TARGET_BC,
    VISTA_TARGET_ETC2
} vista_texture_target;

enum {
    VISTA_USE_COLOR = 1, /* red, green and blue count, as colours or as numbers */
    VISTA_USE_ALPHA = 2,
    VISTA_USE_NORMAL = 4,
    VISTA_USE_EXACT = 8,   /* four channels of the host's own data */
    VISTA_USE_WEIGHTS = 16 /* of ground materials: the scene reads it too, so it stays as stored */
};

typedef struct vista_texture_recipe {
    uint8_t target;
    uint8_t uses;
    uint8_t cutoff;   /* the least alpha that passes a material's test; 0 if none tests it */
    bool may_be_file; /* in format version 1, the reference does not tell a file from an image */
} vista_texture_recipe;

/* Whether the host can upload blocks of this shape. */
bool vista_target_takes(vista_texture_target target, const vista_texture_shape *shape);

/* False if the texture is handed over as it is stored. */
bool vista_texture_plan(const vista_texture_shape *stored, vista_texture_recipe recipe,
                        vista_texture_shape *planned);

#endif
