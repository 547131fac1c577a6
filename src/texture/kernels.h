/* The block encoders. Every instruction set gives the same bytes. */
#ifndef VISTA_TEXTURE_KERNELS_H
#define VISTA_TEXTURE_KERNELS_H

#include "src/base/lean.h"
#include "src/base/simd.h"
#include "src/texture/mips.h"

typedef struct vista_encoder {
    /* To BC1, BC3 or BC5; or to a format of ETC2. Each alpha is looked up in `alphas` first. */
    void (*encode)(vista_image image, const uint8_t alphas[256], vista_texture_format format,
                   uint8_t *blocks);
} vista_bc_encoder, vista_etc_encoder;

VISTA_DECLARE_KERNELS(vista_bc_encoder);
VISTA_DECLARE_KERNELS(vista_etc_encoder);

static inline const struct vista_encoder *vista_encoder_for(vista_texture_format format,
                                                            vista_simd simd)
{
    return VISTA_IS_FULL && format >= VISTA_TEXTURE_ETC2_RGB
               ? VISTA_PICK_KERNELS(vista_etc_encoder, simd)
               : VISTA_PICK_KERNELS(vista_bc_encoder, simd);
}

#endif
