/* A hash of all that the mip filter and the encoders make of one picture, which must be the same on
 * every CPU and in WebAssembly. */
#ifndef VISTA_TESTS_TEXTURE_GOLDEN_H
#define VISTA_TESTS_TEXTURE_GOLDEN_H

#include "src/base/hash.h"
#include "src/texture/kernels.h"

#define GOLDEN_TEXTURE_HASH UINT64_C(0x105a3de7407c12e1)

/* From flat at the left to noise at the right, over a slope. The width fills no row of lanes. */
static inline void paint_golden_picture(vista_image image)
{
    for (uint32_t i = 0; i < 4 * image.width * image.height; i++) {
        const uint32_t x = i / 4 % image.width, y = i / 4 / image.width;
        image.pixels[i] =
            (uint8_t)(y / 8 * y * (i % 4) + (vista_hash_mix(1, i) >> 32) % (1 + x * x / 32));
    }
}

static inline uint64_t hash_golden_textures(vista_simd simd)
{
    enum { WIDTH = 92, HEIGHT = 52 };
    static const vista_texture_format formats[] = {VISTA_TEXTURE_BC1,       VISTA_TEXTURE_BC3,
                                                   VISTA_TEXTURE_BC5,       VISTA_TEXTURE_ETC2_RGB,
                                                   VISTA_TEXTURE_ETC2_RGBA, VISTA_TEXTURE_EAC_RG};
    uint8_t pixels[WIDTH * HEIGHT * 4], blocks[WIDTH * HEIGHT], alphas[256];
    uint64_t hash = VISTA_FNV_START;
    vista_image image = {WIDTH, HEIGHT, pixels};
    vista_mip_filter filter;
    vista_mip_filter_init(&filter, true, true);
    paint_golden_picture(image);
    for (; image.width > 1; image = vista_image_halve(&filter, image, pixels)) {
        vista_alpha_rescale(image, 128, 0.6f, alphas);
        for (int i = 0; i < 6; i++) {
            const vista_texture_shape shape = {image.width, image.height, 1, formats[i]};
            (i < 3 ? VISTA_PICK_KERNELS(vista_bc_encoder, simd)
                   : VISTA_PICK_KERNELS(vista_etc_encoder, simd))
                ->encode(image, alphas, formats[i], blocks);
            hash = vista_hash_bytes(hash, blocks, vista_chain_bytes(&shape));
        }
    }
    return hash;
}

#endif
