/* How a texture's bytes are laid out. */
#ifndef VISTA_TEXTURE_SHAPE_H
#define VISTA_TEXTURE_SHAPE_H

#include <math.h>
#include <vistalod/content.h>

enum { VISTA_MAX_TEXTURE_SIDE = 16384, VISTA_MAX_MIPS = 15 };

typedef struct vista_texture_shape {
    uint32_t width, height, mip_count;
    vista_texture_format format; /* of the texels. KTX2 or DDS: of a kind that has no name here */
} vista_texture_shape;

static inline bool vista_format_is_file(vista_texture_format format)
{
    return format == VISTA_TEXTURE_KTX2 || format == VISTA_TEXTURE_DDS;
}

static inline bool vista_format_is_decoded(vista_texture_format format)
{
    return !vista_format_is_file(format) && format <= VISTA_TEXTURE_EAC_RG;
}

static inline bool vista_shape_is_sound(const vista_texture_shape *shape)
{
    return shape->width - 1 < VISTA_MAX_TEXTURE_SIDE && shape->height - 1 < VISTA_MAX_TEXTURE_SIDE;
}

static inline uint32_t vista_mip_side(uint32_t side, uint32_t mip)
{
    return side >> mip ? side >> mip : 1;
}

/* The least alpha that passes a material's test. */
static inline uint8_t vista_cutoff_byte(float cutoff)
{
    return cutoff > 0 ? cutoff < 1 ? (uint8_t)ceilf(cutoff * 255) : 255 : 0;
}

/* Of a chain that ends in one texel. */
uint32_t vista_full_mip_count(uint32_t width, uint32_t height);

/* Texels of an unknown kind count as 16 bytes a block, which is what Basis Universal becomes. */
uint32_t vista_block_bytes(vista_texture_format format);
size_t vista_mip_bytes(const vista_texture_shape *shape, uint32_t mip);
size_t vista_chain_bytes(const vista_texture_shape *shape);

/* The reference to a KTX2 or DDS file has its width in `count`, and the rest in `extra`. */
static inline uint32_t vista_shape_to_extra(const vista_texture_shape *shape)
{
    return shape->height | shape->mip_count << 16 | (uint32_t)shape->format << 24;
}

static inline vista_texture_shape vista_shape_from_extra(uint32_t width, uint32_t extra)
{
    return (vista_texture_shape){width, extra & 0xffff, extra >> 16 & 15, extra >> 24};
}

#endif
