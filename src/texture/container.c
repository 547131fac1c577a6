#include "src/texture/container.h"

#include "src/base/memory.h"
#include "src/base/vector.h"
#include "src/texture/decode.h"

enum { DDS_HEADER_BYTES = 128, DX10_HEADER_BYTES = 148 };
enum {
    HAS_ALPHA = 1,
    HAS_CODE = 4,
    IS_RGB = 0x40,
    IS_GREY = 0x20000,
    IS_CUBE_OR_VOLUME = 0x200200
};

/* Plain colours, after the formats that have names. */
enum { RGB = VISTA_TEXTURE_EAC_RG + 1, RGBA, BGRA };

/* Each format has a run of numbers, since it may be typeless, linear or sRGB. */
typedef struct format_run {
    uint8_t first, last, format;
} format_run;

static const format_run dxgi_formats[] = {{27, 29, RGBA},
                                          {70, 72, VISTA_TEXTURE_BC1},
                                          {73, 75, VISTA_TEXTURE_BC2},
                                          {76, 78, VISTA_TEXTURE_BC3},
                                          {79, 80, VISTA_TEXTURE_BC4},
                                          {82, 83, VISTA_TEXTURE_BC5},
                                          {87, 87, BGRA},
                                          {90, 91, BGRA},
                                          {97, 99, VISTA_TEXTURE_BC7},
                                          {0}};

static const format_run vulkan_formats[] = {{23, 23, RGB},
                                            {29, 29, RGB},
                                            {37, 37, RGBA},
                                            {43, 43, RGBA},
                                            {44, 44, BGRA},
                                            {50, 50, BGRA},
                                            {131, 134, VISTA_TEXTURE_BC1},
                                            {135, 136, VISTA_TEXTURE_BC2},
                                            {137, 138, VISTA_TEXTURE_BC3},
                                            {139, 139, VISTA_TEXTURE_BC4},
                                            {141, 141, VISTA_TEXTURE_BC5},
                                            {145, 146, VISTA_TEXTURE_BC7},
                                            {147, 148, VISTA_TEXTURE_ETC2_RGB},
                                            {151, 152, VISTA_TEXTURE_ETC2_RGBA},
                                            {155, 155, VISTA_TEXTURE_EAC_RG},
                                            {0}};

static void look_up_format(vista_container *c, const format_run *run, uint32_t number)
{
    while (run->first && (number < run->first || number > run->last))
        run++;
    if (run->first)
        c->shape.format = run->format < RGB ? run->format : VISTA_TEXTURE_RGBA8;
    if (run->format < RGB)
        return;
    c->pixel_bytes = run->format == RGB ? 3 : 4;
    for (uint32_t k = 0; k < c->pixel_bytes; k++)
        c->masks[run->format == BGRA && k < 3 ? 2 - k : k] = 0xffU << 8 * k;
}

static vista_texture_format format_of_code(const uint8_t *code)
{
    static const char codes[][4] = {
        {'D', 'X', 'T', '1'}, {'D', 'X', 'T', '2'}, {'D', 'X', 'T', '3'},
        {'D', 'X', 'T', '4'}, {'D', 'X', 'T', '5'}, {'A', 'T', 'I', '1'},
        {'B', 'C', '4', 'U'}, {'A', 'T', 'I', '2'}, {'B', 'C', '5', 'U'}};
    for (size_t i = 0; i < VISTA_COUNT_OF(codes); i++)
        if (!memcmp(code, codes[i], 4))
            return VISTA_TEXTURE_BC1 + (i + 1) / 2;
    return VISTA_TEXTURE_DDS;
}

/* Returns the length of the header. */
static size_t read_dds_format(const uint8_t *file, size_t size, vista_container *c)
{
    const uint32_t flags = vista_word_at(file + 80), bits = vista_word_at(file + 88);
    if (flags & HAS_CODE && !memcmp(file + 84, "DX10", 4) && size >= DX10_HEADER_BYTES) {
        look_up_format(c, dxgi_formats, vista_word_at(file + DDS_HEADER_BYTES));
        return DX10_HEADER_BYTES;
    }
    if (flags & HAS_CODE) {
        c->shape.format = format_of_code(file + 84);
    } else if (flags & (IS_RGB | IS_GREY) && bits && bits <= 32 && bits % 8 == 0) {
        c->shape.format = VISTA_TEXTURE_RGBA8;
        c->pixel_bytes = bits / 8;
        for (size_t k = 0; k < 3; k++)
            c->masks[k] = vista_word_at(file + 92 + (flags & IS_GREY ? 0 : 4 * k));
        c->masks[3] = flags & HAS_ALPHA ? vista_word_at(file + 104) : 0;
    }
    return DDS_HEADER_BYTES;
}

static size_t stored_bytes(const vista_container *c, uint32_t mip)
{
    const size_t bytes = vista_mip_bytes(&c->shape, mip);
    return c->pixel_bytes ? bytes / 4 * c->pixel_bytes : bytes;
}

static bool keep_whole(const uint8_t *file, size_t size, vista_container *c)
{
    c->shape.format = c->kind;
    c->shape.mip_count = 1;
    c->mips[0].data = file;
    c->mips[0].size = size;
    return true;
}

/* Writers often claim more mips than they wrote, so those that are there count. */
static bool find_dds_mips(const uint8_t *file, size_t size, vista_container *c)
{
    size_t at = read_dds_format(file, size, c);
    if (c->shape.format == c->kind || vista_word_at(file + 112) & IS_CUBE_OR_VOLUME)
        return keep_whole(file, size, c);
    uint32_t mip = 0;
    for (; mip < c->shape.mip_count && stored_bytes(c, mip) <= size - at; mip++) {
        c->mips[mip].data = file + at;
        at += c->mips[mip].size = stored_bytes(c, mip);
    }
    c->shape.mip_count = mip;
    return mip > 0;
}

bool vista_container_read_ktx2_format(const uint8_t *file, vista_container *container)
{
    look_up_format(container, vulkan_formats, vista_word_at(file + VISTA_KTX2_FORMAT));
    return container->shape.format != container->kind;
}

static bool find_ktx2_mips(const uint8_t *file, size_t size, vista_container *c)
{
    const uint32_t depth = vista_word_at(file + 28), layers = vista_word_at(file + 32);
    if (depth > 1 || layers > 1 || vista_word_at(file + 36) > 1 ||
        VISTA_KTX2_INDEX + c->shape.mip_count * VISTA_KTX2_INDEX_STRIDE > size)
        return keep_whole(file, size, c);
    if (!vista_word_at(file + VISTA_KTX2_SCHEME))
        vista_container_read_ktx2_format(file, c);
    for (size_t mip = 0; mip < c->shape.mip_count; mip++) {
        uint64_t place[2]; /* offset, length */
        memcpy(place, file + VISTA_KTX2_INDEX + mip * VISTA_KTX2_INDEX_STRIDE, sizeof place);
        if (place[0] > size || place[1] > size - place[0] ||
            (c->shape.format != c->kind && place[1] != stored_bytes(c, (uint32_t)mip)))
            return false;
        c->mips[mip].data = file + place[0];
        c->mips[mip].size = (size_t)place[1];
    }
    return true;
}

bool vista_container_parse(const uint8_t *file, size_t size, vista_container *container)
{
    const bool is_dds = size >= DDS_HEADER_BYTES && !memcmp(file, "DDS ", 4);
    if (!is_dds && (size < VISTA_KTX2_INDEX || memcmp(file, "\xabKTX 20", 7) != 0))
        return false;
    const vista_texture_format kind = is_dds ? VISTA_TEXTURE_DDS : VISTA_TEXTURE_KTX2;
    const uint32_t width = vista_word_at(file + (is_dds ? VISTA_DDS_WIDTH : VISTA_KTX2_WIDTH));
    const uint32_t height = vista_word_at(file + (is_dds ? VISTA_DDS_HEIGHT : VISTA_KTX2_HEIGHT));
    const uint32_t mips = vista_word_at(file + (is_dds ? VISTA_DDS_MIPS : VISTA_KTX2_MIPS));
    if (!vista_shape_is_sound(&(vista_texture_shape){width, height}))
        return false;
    const uint32_t most = vista_full_mip_count(width, height);
    *container = (vista_container){kind, {width, height, VISTA_CLAMP(mips, 1, most), kind}};
    return (is_dds ? find_dds_mips : find_ktx2_mips)(file, size, container);
}

void vista_container_decode(const vista_container *container, vista_image image)
{
    const uint8_t *from = container->mips[0].data;
    if (container->shape.format != VISTA_TEXTURE_RGBA8) {
        vista_blocks_decode(from, container->shape.format, image);
        return;
    }
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        uint64_t bits = 0;
        for (uint32_t k = 0; k < container->pixel_bytes; k++)
            bits |= (uint64_t)*from++ << 8 * k;
        for (int c = 0; c < 4; c++) {
            const uint32_t mask = container->masks[c];
            *image.pixels++ = mask ? (uint8_t)(((bits & mask) * 255 + mask / 2) / mask) : 255;
        }
    }
}
