#include "src/texture/decode.h"

#include "src/base/vector.h"

static uint64_t word_at(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static void decode_bc1(const uint8_t *block, bool may_be_clear, vista_block_texels texels)
{
    const uint64_t word = word_at(block);
    const unsigned first = word & 0xffff, last = word >> 16 & 0xffff;
    const bool has_clear = may_be_clear && first <= last;
    uint8_t colors[4][4] = {{[3] = 255}, {[3] = 255}, {[3] = 255}, {[3] = has_clear ? 0 : 255}};
    for (int c = 0; c < 3; c++) {
        const unsigned bits = c == 1 ? 6 : 5, shift = c == 0 ? 11 : c == 1 ? 5 : 0;
        const int a = vista_expand_bits(first >> shift & ((1U << bits) - 1), bits);
        const int b = vista_expand_bits(last >> shift & ((1U << bits) - 1), bits);
        colors[0][c] = (uint8_t)a;
        colors[1][c] = (uint8_t)b;
        colors[2][c] = (uint8_t)(has_clear ? (a + b) / 2 : (2 * a + b) / 3);
        colors[3][c] = (uint8_t)(has_clear ? 0 : (a + 2 * b) / 3);
    }
    for (int i = 0; i < 16; i++)
        memcpy(texels[i], colors[word >> (32 + 2 * i) & 3], 4);
}

static void decode_bc4(const uint8_t *block, int c, vista_block_texels texels)
{
    const int a = block[0], b = block[1], steps = a > b ? 7 : 5;
    uint8_t values[8] = {block[0], block[1], [7] = 255};
    for (int step = 1; step < steps; step++)
        values[step + 1] = (uint8_t)((a * (steps - step) + b * step) / steps);
    for (int i = 0; i < 16; i++)
        texels[i][c] = values[word_at(block) >> (16 + 3 * i) & 7];
}

static void decode_normals(const uint8_t *block, vista_texture_format format,
                           vista_block_texels texels)
{
    for (int c = 0; c < 2; c++, block += 8)
        (format == VISTA_TEXTURE_BC5 ? decode_bc4 : vista_decode_eac)(block, c, texels);
    for (int i = 0; i < 16; i++) {
        const int x = 2 * texels[i][0] - 255, y = 2 * texels[i][1] - 255;
        texels[i][2] = (uint8_t)(128 + sqrtf((float)VISTA_MAX(255 * 255 - x * x - y * y, 0)) / 2);
    }
}

static void decode_block(const uint8_t *block, vista_texture_format format,
                         vista_block_texels texels)
{
    memset(texels, 255, sizeof(vista_block_texels));
    switch (format) {
    case VISTA_TEXTURE_BC1: decode_bc1(block, true, texels); break;
    case VISTA_TEXTURE_BC2:
        decode_bc1(block + 8, false, texels);
        for (int i = 0; i < 16; i++)
            texels[i][3] = (uint8_t)((word_at(block) >> 4 * i & 15) * 17);
        break;
    case VISTA_TEXTURE_BC3:
        decode_bc1(block + 8, false, texels);
        decode_bc4(block, 3, texels);
        break;
    case VISTA_TEXTURE_BC4:
        for (int c = 0; c < 3; c++)
            decode_bc4(block, c, texels);
        break;
    case VISTA_TEXTURE_BC7: vista_decode_bc7(block, texels); break;
    case VISTA_TEXTURE_ETC2_RGB: vista_decode_etc2(block, texels); break;
    case VISTA_TEXTURE_ETC2_RGBA:
        vista_decode_etc2(block + 8, texels);
        vista_decode_eac(block, 3, texels);
        break;
    default: decode_normals(block, format, texels);
    }
}

void vista_blocks_decode(const uint8_t *blocks, vista_texture_format format, vista_image image)
{
    for (uint32_t top = 0; top < image.height; top += 4)
        for (uint32_t left = 0; left < image.width; left += 4) {
            vista_block_texels texels;
            decode_block(blocks, format, texels);
            blocks += vista_block_bytes(format);
            for (size_t y = 0; y < 4 && top + y < image.height; y++)
                memcpy(image.pixels + ((top + y) * image.width + left) * 4,
                       (const uint8_t *)texels + 16 * y,
                       (size_t)VISTA_MIN(image.width - left, 4) * 4);
        }
}
