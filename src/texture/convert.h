/* Making the mips and blocks that a recipe asks for. */
#ifndef VISTA_TEXTURE_CONVERT_H
#define VISTA_TEXTURE_CONVERT_H

#include "src/base/simd.h"
#include "src/texture/plan.h"

typedef struct vista_conversion {
    const vista_allocator *allocator;
    vista_texture_recipe recipe;
    size_t room; /* the bytes that were counted for its data */
    vista_simd simd;
    /* The result, whose data is the caller's to release. It has none if the texture is to be handed
     * over as it is stored. */
    vista_texture made;
} vista_conversion;

/* False if memory runs out. An image's pixels are overwritten if something is made. */
bool vista_convert_texture(vista_conversion *conversion, const vista_texture *stored);

/* The same for RGBA8 alone, which links less. */
bool vista_convert_image(vista_conversion *conversion, const vista_texture *stored);

#endif
