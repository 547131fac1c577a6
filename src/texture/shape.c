#include "src/texture/shape.h"

uint32_t vista_full_mip_count(uint32_t width, uint32_t height)
{
    uint32_t count = 0;
    for (uint32_t sides = width | height; sides; sides >>= 1)
        count++;
    return count;
}

uint32_t vista_block_bytes(vista_texture_format format)
{
    return format == VISTA_TEXTURE_BC1 || format == VISTA_TEXTURE_BC4 ||
                   format == VISTA_TEXTURE_ETC2_RGB
               ? 8
               : 16;
}

size_t vista_mip_bytes(const vista_texture_shape *shape, uint32_t mip)
{
    const size_t width = vista_mip_side(shape->width, mip);
    const size_t height = vista_mip_side(shape->height, mip);
    if (shape->format == VISTA_TEXTURE_RGBA8)
        return width * height * 4;
    return (width + 3) / 4 * ((height + 3) / 4) * vista_block_bytes(shape->format);
}

size_t vista_chain_bytes(const vista_texture_shape *shape)
{
    size_t bytes = 0;
    for (uint32_t mip = 0; mip < shape->mip_count; mip++)
        bytes += vista_mip_bytes(shape, mip);
    return bytes;
}

size_t vista_texture_mip_size(const vista_texture *texture, uint32_t mip)
{
    const vista_texture_shape through = {texture->width, texture->height, mip + 1, texture->format};
    if (vista_format_is_file(through.format))
        return mip ? 0 : texture->data_size;
    const bool is_there = mip < vista_full_mip_count(through.width, through.height) &&
                          vista_chain_bytes(&through) <= texture->data_size;
    return is_there ? vista_mip_bytes(&through, mip) : 0;
}

uint32_t vista_texture_mip_count(const vista_texture *texture)
{
    uint32_t count = 0;
    while (vista_texture_mip_size(texture, count))
        count++;
    return count;
}
