#include "src/texture/kernels.h"

#include "src/base/vector.h"
#include "src/texture/encode_bc.h"
#include "src/texture/encode_eac.h"
#include "src/texture/encode_etc.h"

/* Blocks that reach past the image repeat its edge. */
static void gather(vista_image image, uint32_t left, uint32_t top, uint32_t texels[16][WIDE])
{
    for (uint32_t y = 0; y < 4; y++) {
        const uint8_t *row =
            image.pixels + (size_t)VISTA_MIN(top + y, image.height - 1) * image.width * 4;
        uint32_t line[4 * WIDE];
        if (left + 4 * WIDE <= image.width)
            memcpy(line, row + (size_t)left * 4, sizeof line);
        else
            for (uint32_t x = 0; x < 4 * WIDE; x++)
                memcpy(&line[x], row + (size_t)VISTA_MIN(left + x, image.width - 1) * 4, 4);
        for (int lane = 0; lane < WIDE; lane++)
            for (int x = 0; x < 4; x++)
                texels[4 * y + x][lane] = line[4 * lane + x];
    }
}

static void split_colors(const uint32_t *texels, channel rgb[3])
{
    for (int c = 0; c < 3; c++)
        for (int i = 0; i < 16; i++)
            rgb[c].at[i] = wide_bytes(texels + (size_t)i * WIDE, 8 * c);
}

static void split_alpha(const uint32_t *texels, const uint8_t alphas[256], channel *alpha)
{
    for (int i = 0; i < 16; i++) {
        field values;
        for (int lane = 0; lane < WIDE; lane++)
            values.lanes[lane] = alphas[*texels++ >> 24];
        alpha->at[i] = wide_load(values.lanes);
    }
}

/* Each makes one word of each lane's block. */
typedef struct family {
    void (*encode_colors)(const channel rgb[3], uint64_t words[WIDE]);
    void (*encode_channel)(const channel *values, uint64_t words[WIDE]);
    bool is_big_endian;
} family;

/* A block is one word of colours, or alpha and then colours, or red and then green. */
static void encode_words(const family *f, const uint32_t *texels, const uint8_t alphas[256],
                         vista_texture_format format, uint64_t words[2][WIDE])
{
    const bool is_long = vista_block_bytes(format) == 16;
    channel rgb[3], alpha;
    split_colors(texels, rgb);
    if (format == VISTA_TEXTURE_BC5 || format == VISTA_TEXTURE_EAC_RG) {
        f->encode_channel(&rgb[0], words[0]);
        f->encode_channel(&rgb[1], words[1]);
        return;
    }
    if (is_long) {
        split_alpha(texels, alphas, &alpha);
        f->encode_channel(&alpha, words[0]);
    }
    f->encode_colors(rgb, words[is_long]);
}

static void put_word(const family *f, uint64_t word, uint8_t *bytes)
{
    memcpy(bytes, &word, sizeof word);
    for (int i = 0; f->is_big_endian && i < 8; i++)
        bytes[i] = (uint8_t)(word >> (56 - 8 * i));
}

static void encode(const family *f, vista_image image, const uint8_t alphas[256],
                   vista_texture_format format, uint8_t *blocks)
{
    const uint32_t word_count = vista_block_bytes(format) / 8;
    for (uint32_t top = 0; top < image.height; top += 4)
        for (uint32_t left = 0; left < image.width; left += 4 * WIDE) {
            uint32_t texels[16][WIDE];
            uint64_t words[2][WIDE] = {0};
            gather(image, left, top, texels);
            encode_words(f, (const uint32_t *)texels, alphas, format, words);
            for (uint32_t lane = 0; lane < WIDE && left + 4 * lane < image.width; lane++)
                for (uint32_t i = 0; i < word_count; i++, blocks += 8)
                    put_word(f, words[i][lane], blocks);
        }
}

static void encode_bc(vista_image image, const uint8_t alphas[256], vista_texture_format format,
                      uint8_t *blocks)
{
    encode(&(family){encode_bc1, encode_bc4, false}, image, alphas, format, blocks);
}

static void encode_etc(vista_image image, const uint8_t alphas[256], vista_texture_format format,
                       uint8_t *blocks)
{
    encode(&(family){encode_etc2, encode_eac, true}, image, alphas, format, blocks);
}

const vista_bc_encoder WIDE_NAME(vista_bc_encoder) = {encode_bc};
const vista_etc_encoder WIDE_NAME(vista_etc_encoder) = {encode_etc};
