/* From blocks back to pixels. No C library that Debian ships does this for all of the formats. */
#ifndef VISTA_TEXTURE_DECODE_H
#define VISTA_TEXTURE_DECODE_H

#include "src/texture/mips.h"

/* Fills `image` from blocks of any format. The two-channel ones get the z of their normal as blue,
 * and BC4 is grey. */
void vista_blocks_decode(const uint8_t *blocks, vista_texture_format format, vista_image image);

/* One block each, to texels in rows from the top. EAC writes only channel `c`. */
typedef uint8_t vista_block_texels[16][4];
void vista_decode_eac(const uint8_t *block, int c, vista_block_texels texels);
void vista_decode_etc2(const uint8_t *block, vista_block_texels texels);
void vista_decode_bc7(const uint8_t *block, vista_block_texels texels);

/* From a code of 4 to 8 bits to a byte. */
static inline int vista_expand_bits(unsigned code, unsigned bits)
{
    return (int)(code << (8 - bits) | code >> (2 * bits - 8));
}

#endif
