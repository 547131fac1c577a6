/* The tables are those of the Khronos Data Format Specification. */
#include "src/base/vector.h"
#include "src/texture/decode.h"

/* For each partition, every texel's subset: in one bit of two subsets, and in two of three. */
static const uint16_t two_subsets[64] = {
    0xcccc, 0x8888, 0xeeee, 0xecc8, 0xc880, 0xfeec, 0xfec8, 0xec80, 0xc800, 0xffec, 0xfe80,
    0xe800, 0xffe8, 0xff00, 0xfff0, 0xf000, 0xf710, 0x008e, 0x7100, 0x08ce, 0x008c, 0x7310,
    0x3100, 0x8cce, 0x088c, 0x3110, 0x6666, 0x366c, 0x17e8, 0x0ff0, 0x718e, 0x399c, 0xaaaa,
    0xf0f0, 0x5a5a, 0x33cc, 0x3c3c, 0x55aa, 0x9696, 0xa55a, 0x73ce, 0x13c8, 0x324c, 0x3bdc,
    0x6996, 0xc33c, 0x9966, 0x0660, 0x0272, 0x04e4, 0x4e40, 0x2720, 0xc936, 0x936c, 0x39c6,
    0x639c, 0x9336, 0x9cc6, 0x817e, 0xe718, 0xccf0, 0x0fcc, 0x7744, 0xee22};
static const uint32_t three_subsets[64] = {
    0xaa685050, 0x6a5a5040, 0x5a5a4200, 0x5450a0a8, 0xa5a50000, 0xa0a05050, 0x5555a0a0, 0x5a5a5050,
    0xaa550000, 0xaa555500, 0xaaaa5500, 0x90909090, 0x94949494, 0xa4a4a4a4, 0xa9a59450, 0x2a0a4250,
    0xa5945040, 0x0a425054, 0xa5a5a500, 0x55a0a0a0, 0xa8a85454, 0x6a6a4040, 0xa4a45000, 0x1a1a0500,
    0x0050a4a4, 0xaaa59090, 0x14696914, 0x69691400, 0xa08585a0, 0xaa821414, 0x50a4a450, 0x6a5a0200,
    0xa9a58000, 0x5090a0a8, 0xa8a09050, 0x24242424, 0x00aa5500, 0x24924924, 0x24499224, 0x50a50a50,
    0x500aa550, 0xaaaa4444, 0x66660000, 0xa5a0a5a0, 0x50a050a0, 0x69286928, 0x44aaaa44, 0x66666600,
    0xaa444444, 0x54a854a8, 0x95809580, 0x96969600, 0xa85454a8, 0x80959580, 0xaa141414, 0x96960000,
    0xaaaa1414, 0xa05050a0, 0xa0a5a5a0, 0x96000000, 0x40804080, 0xa9a8a9a8, 0xaaaaaa44, 0x2a4a5254};

/* The texel of the second subset whose index lacks its top bit, and 16 times that of the third. */
static const uint8_t anchors[2][64] = {
    {15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2, 2, 8,
     8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8, 2, 2,
     2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15},
    {0xf3, 0x83, 0x8f, 0x3f, 0xf8, 0xf3, 0x3f, 0x8f, 0xf8, 0xf8, 0xf6, 0xf6, 0xf6,
     0xf5, 0xf3, 0x83, 0xf3, 0x83, 0xf8, 0x3f, 0xf3, 0x83, 0xf6, 0x8a, 0x35, 0xf8,
     0x68, 0xa6, 0xf8, 0xf5, 0xaf, 0x8f, 0xf8, 0x3f, 0xf3, 0xa5, 0xa6, 0x8a, 0x98,
     0xaf, 0x6f, 0xf3, 0x8f, 0xf5, 0x3f, 0x6f, 0x6f, 0x8f, 0xf3, 0x3f, 0xf5, 0xf5,
     0xf5, 0xf8, 0xf5, 0xfa, 0xf5, 0xfa, 0xf8, 0xfd, 0x3f, 0xfc, 0xf3, 0x83}};

/* But for the first, each field is a number of bits. */
typedef struct bc7_mode {
    uint8_t subsets, partition, rotation, selector, color, alpha, own_low, shared_low, indices[2];
} bc7_mode;

static const bc7_mode modes[8] = {
    {3, 4, 0, 0, 4, 0, 1, 0, {3, 0}}, {2, 6, 0, 0, 6, 0, 0, 1, {3, 0}},
    {3, 6, 0, 0, 5, 0, 0, 0, {2, 0}}, {2, 6, 0, 0, 7, 0, 1, 0, {2, 0}},
    {1, 0, 2, 1, 5, 6, 0, 0, {2, 3}}, {1, 0, 2, 0, 7, 8, 0, 0, {2, 2}},
    {1, 0, 0, 0, 7, 7, 1, 0, {4, 0}}, {2, 6, 0, 0, 5, 5, 1, 0, {2, 0}}};

/* What is left of a block, lowest bit first. */
typedef struct bit_reader {
    uint64_t low, high;
} bit_reader;

static unsigned take(bit_reader *bits, unsigned count)
{
    const unsigned value = (unsigned)bits->low & ((1U << count) - 1);
    if (count)
        *bits = (bit_reader){bits->low >> count | bits->high << (64 - count), bits->high >> count};
    return value;
}

static void read_ends(bit_reader *bits, const bc7_mode *mode, unsigned ends[6][4])
{
    const unsigned count = 2U * mode->subsets, extra = mode->own_low | mode->shared_low;
    for (int c = 0; c < 4; c++)
        for (unsigned end = 0; end < count; end++)
            ends[end][c] = take(bits, c < 3 ? mode->color : mode->alpha);
    for (unsigned end = 0, low = 0; end < count; end++) {
        if (mode->own_low || end % 2 == 0)
            low = take(bits, extra);
        for (int c = 0; c < 4; c++) {
            const unsigned width = c < 3 ? mode->color : mode->alpha;
            ends[end][c] =
                width ? (unsigned)vista_expand_bits(ends[end][c] << extra | low, width + extra)
                      : 255;
        }
    }
}

/* In 64ths of the way from one end to the other. */
static void read_weights(bit_reader *bits, unsigned width, unsigned anchor_texels,
                         unsigned weights[16])
{
    const unsigned last = (1U << width) - 1;
    for (unsigned i = 0; i < 16; i++) {
        const bool is_anchor = i == 0 || i == (anchor_texels & 15) || i == anchor_texels >> 4;
        weights[i] = (64 * take(bits, width - is_anchor) + last / 2) / last;
    }
}

void vista_decode_bc7(const uint8_t *block, vista_block_texels texels)
{
    const bc7_mode *mode = modes;
    bit_reader bits;
    memcpy(&bits, block, sizeof bits);
    memset(texels, 0, sizeof(vista_block_texels));
    if (!block[0])
        return;
    while (!take(&bits, 1))
        mode++;
    const unsigned partition = take(&bits, mode->partition), rotation = take(&bits, mode->rotation);
    const unsigned selector = take(&bits, mode->selector), sets = mode->indices[1] ? 2 : 1;
    unsigned ends[6][4] = {0}, weights[2][16] = {0};
    read_ends(&bits, mode, ends);
    for (unsigned set = 0; set < sets; set++)
        read_weights(&bits, mode->indices[set],
                     mode->subsets > 1 ? anchors[mode->subsets - 2][partition] : 0, weights[set]);
    for (unsigned i = 0; i < 16; i++) {
        const size_t subset = mode->subsets == 3   ? three_subsets[partition] >> 2 * i & 3
                              : mode->subsets == 2 ? two_subsets[partition] >> i & 1
                                                   : 0;
        for (unsigned c = 0; c < 4; c++) {
            const unsigned weight = weights[((c == 3) ^ selector) % sets][i];
            const unsigned to = c + 1 == rotation ? 3 : c == 3 && rotation ? rotation - 1 : c;
            texels[i][to] = (uint8_t)(((64 - weight) * ends[2 * subset][c] +
                                       weight * ends[2 * subset + 1][c] + 32) >>
                                      6);
        }
    }
}
