#include "tests/texture/pictures.h"

#include <zstd.h>

#include "src/texture/decode.h"

vista_image blank_image(uint32_t width, uint32_t height)
{
    vista_image image;
    require(vista_image_create(&image, width, height));
    return image;
}

vista_image needles(uint32_t side)
{
    const vista_image image = blank_image(side, side);
    uint64_t random = 1;
    for (uint32_t i = 0; i < side * side / 8; i++) {
        const size_t at = random_below(&random, side * (side - 1) - 1);
        const uint32_t shape = random_below(&random, 4);
        const uint8_t color[4] = {20, 200, 30, (uint8_t)(160 + random_below(&random, 96))};
        for (size_t k = 0; k < 4; k++)
            memcpy(image.pixels + 4 * (at + (k & shape) % 2 + (k & shape) / 2 * side), color, 4);
    }
    return image;
}

double psnr_of(vista_image a, vista_image b, int first, int end)
{
    const size_t count = (size_t)a.width * a.height;
    double sum = 1e-9;
    for (size_t i = 0; i < count; i++)
        for (int c = first; c < end; c++)
            sum += pow(a.pixels[4 * i + c] - b.pixels[4 * i + c], 2);
    return 10 * log10(255.0 * 255 * (double)count * (end - first) / sum);
}

vista_texture converted(vista_image image, bool srgb, vista_texture_recipe recipe)
{
    const size_t size = (size_t)4 * image.width * image.height;
    const vista_image copy = blank_image(image.width, image.height);
    const vista_texture stored = {image.width,
                                  image.height,
                                  VISTA_TEXTURE_RGBA8,
                                  srgb,
                                  memcpy(copy.pixels, image.pixels, size),
                                  size};
    vista_conversion conversion = {NULL, recipe, SIZE_MAX};
    assert_ok(vista_simd_choose(VISTA_SIMD_BEST, &conversion.simd, &test_error));
    require(vista_convert_texture(&conversion, &stored) && conversion.made.data);
    free(copy.pixels);
    return conversion.made;
}

static const uint8_t *mip_data(const vista_texture *texture, uint32_t mip)
{
    const uint8_t *data = texture->data;
    while (mip--)
        data += vista_texture_mip_size(texture, mip);
    return data;
}

vista_image decoded_mip(const vista_texture *texture, uint32_t mip)
{
    const vista_image image =
        blank_image(vista_mip_side(texture->width, mip), vista_mip_side(texture->height, mip));
    if (texture->format == VISTA_TEXTURE_RGBA8)
        memcpy(image.pixels, mip_data(texture, mip), vista_texture_mip_size(texture, mip));
    else
        vista_blocks_decode(mip_data(texture, mip), texture->format, image);
    return image;
}

vista_bytes dds_of(const vista_texture *texture)
{
    const uint32_t head[32] = {0x20534444,
                               124,
                               0x21007,
                               texture->height,
                               texture->width,
                               [7] = vista_texture_mip_count(texture),
                               [19] = 32,
                               4,
                               texture->format == VISTA_TEXTURE_BC1 ? 0x31545844 : 0x35545844};
    uint8_t *file = malloc(sizeof head + texture->data_size);
    require(file);
    memcpy(file, head, sizeof head);
    memcpy(file + sizeof head, texture->data, texture->data_size);
    return (vista_bytes){file, sizeof head + texture->data_size};
}

vista_bytes ktx2_of(const vista_texture *texture, bool with_zstd)
{
    enum { DESCRIPTOR_BYTES = 48 };
    const uint32_t format = texture->format == VISTA_TEXTURE_BC1   ? 132
                            : texture->format == VISTA_TEXTURE_BC3 ? 138
                                                                   : 148;
    const uint32_t descriptor = 80 + 24 * vista_texture_mip_count(texture);
    const uint32_t head[20] = {0x58544bab,
                               0xbb303220,
                               0x0a1a0a0d,
                               format,
                               1,
                               texture->width,
                               texture->height,
                               0,
                               0,
                               1,
                               vista_texture_mip_count(texture),
                               with_zstd ? 2 : 0,
                               descriptor,
                               DESCRIPTOR_BYTES};
    const size_t room = 4096 + 2 * texture->data_size;
    uint8_t *file = calloc(room, 1);
    require(file);
    memcpy(file, head, sizeof head);
    file[descriptor + 20] = with_zstd ? 0 : (uint8_t)vista_block_bytes(texture->format);
    size_t size = descriptor + DESCRIPTOR_BYTES;
    for (uint32_t mip = vista_texture_mip_count(texture); mip--;) {
        const size_t length = vista_texture_mip_size(texture, mip);
        uint64_t place[3] = {size, length, length};
        if (with_zstd)
            place[1] = ZSTD_compress(file + size, room - size, mip_data(texture, mip), length, 1);
        else
            memcpy(file + size, mip_data(texture, mip), length);
        memcpy(file + 80 + (size_t)24 * mip, place, sizeof place);
        size += place[1];
    }
    return (vista_bytes){file, size};
}
