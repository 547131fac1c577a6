#include "src/base/vector.h"
#include "src/texture/decode.h"
#include "src/texture/etc_tables.h"

static uint64_t big_endian(const uint8_t *block)
{
    uint64_t word = 0;
    for (int i = 0; i < 8; i++)
        word = word << 8 | block[i];
    return word;
}

static unsigned bits_at(uint64_t word, int lowest, int count)
{
    return (unsigned)(word >> lowest) & ((1U << count) - 1);
}

static uint8_t to_byte(int value)
{
    return (uint8_t)VISTA_CLAMP(value, 0, 255);
}

static unsigned code_of(uint64_t word, int texel)
{
    const int bit = vista_etc_transpose(texel);
    return bits_at(word, 16 + bit, 1) << 1 | bits_at(word, bit, 1);
}

/* One channel of the second base, in 5 bits. Out of range, it selects another mode. */
static unsigned second_base(uint64_t word, int c)
{
    return bits_at(word, 59 - 8 * c, 5) + (bits_at(word, 56 - 8 * c, 3) ^ 4) - 4;
}

static void decode_halves(uint64_t word, vista_block_texels texels)
{
    for (int i = 0; i < 16; i++) {
        const int half = (bits_at(word, 32, 1) ? i / 4 : i % 4) / 2;
        const unsigned code = code_of(word, i);
        const int step = vista_etc_steps[bits_at(word, 37 - 3 * half, 3)][code & 1];
        for (int c = 0; c < 3; c++) {
            const unsigned fine = half ? second_base(word, c) : bits_at(word, 59 - 8 * c, 5);
            const int base = bits_at(word, 33, 1)
                                 ? vista_expand_bits(fine, 5)
                                 : (int)bits_at(word, 60 - 8 * c - 4 * half, 4) * 17;
            texels[i][c] = to_byte(code & 2 ? base - step : base + step);
        }
    }
}

/* The modes T and H: two colours of 4 bits a channel, and a distance from them. */
static void decode_paints(uint64_t word, bool is_t, vista_block_texels texels)
{
    const unsigned first =
        is_t ? bits_at(word, 59, 2) << 10 | bits_at(word, 48, 10)
             : bits_at(word, 56, 7) << 5 | bits_at(word, 51, 2) << 3 | bits_at(word, 47, 3);
    const unsigned second = bits_at(word, is_t ? 36 : 35, 12), low = bits_at(word, 32, 1);
    const int distance =
        vista_etc_distances[is_t ? bits_at(word, 34, 2) << 1 | low
                                 : bits_at(word, 34, 1) << 2 | low << 1 | (first >= second)];
    for (int i = 0; i < 16; i++) {
        const unsigned code = code_of(word, i),
                       color = vista_etc_paint_color(is_t, code) ? second : first;
        for (int c = 0; c < 3; c++)
            texels[i][c] = to_byte((int)bits_at(color, 8 - 4 * c, 4) * 17 +
                                   vista_etc_paint_sign(is_t, code) * distance);
    }
}

static void decode_plane(uint64_t word, vista_block_texels texels)
{
    const unsigned points[3] = {bits_at(word, 56, 7) << 12 | bits_at(word, 48, 7) << 5 |
                                    bits_at(word, 43, 2) << 3 | bits_at(word, 39, 3),
                                bits_at(word, 34, 5) << 14 | bits_at(word, 19, 14),
                                bits_at(word, 0, 19)};
    for (int c = 0; c < 3; c++) {
        const int bits = c == 1 ? 7 : 6, lowest = c == 0 ? 13 : c == 1 ? 6 : 0;
        int at[3];
        for (int p = 0; p < 3; p++)
            at[p] = vista_expand_bits(bits_at(points[p], lowest, bits), (unsigned)bits);
        for (int i = 0; i < 16; i++)
            texels[i][c] =
                to_byte((i % 4 * (at[1] - at[0]) + i / 4 * (at[2] - at[0]) + 4 * at[0] + 2) / 4);
    }
}

void vista_decode_etc2(const uint8_t *block, vista_block_texels texels)
{
    const uint64_t word = big_endian(block);
    int out_of_range = bits_at(word, 33, 1) ? 0 : 3;
    while (out_of_range < 3 && second_base(word, out_of_range) < 32)
        out_of_range++;
    if (out_of_range < 2)
        decode_paints(word, out_of_range == 0, texels);
    else if (out_of_range == 2)
        decode_plane(word, texels);
    else
        decode_halves(word, texels);
}

/* Alpha has 8 bits, and red and green have 11. */
void vista_decode_eac(const uint8_t *block, int c, vista_block_texels texels)
{
    const uint64_t word = big_endian(block);
    const int scale = block[1] >> 4, eighths = scale || c == 3 ? 8 * scale : 1;
    for (int i = 0; i < 16; i++) {
        const int step = vista_eac_step(block[1] & 15, bits_at(word, 45 - 3 * i, 3));
        texels[vista_etc_transpose(i)][c] = to_byte((8 * block[0] + 4 + step * eighths) / 8);
    }
}
