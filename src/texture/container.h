/* Finding the mips in a DDS or KTX2 file, which may be damaged or hostile. */
#ifndef VISTA_TEXTURE_CONTAINER_H
#define VISTA_TEXTURE_CONTAINER_H

#include "src/texture/mips.h"

/* Offsets in the headers. */
enum {
    VISTA_DDS_FLAGS = 8,
    VISTA_DDS_HEIGHT = 12,
    VISTA_DDS_WIDTH = 16,
    VISTA_DDS_PITCH = 20,
    VISTA_DDS_MIPS = 28
};
enum {
    VISTA_KTX2_FORMAT = 12,
    VISTA_KTX2_WIDTH = 20,
    VISTA_KTX2_HEIGHT = 24,
    VISTA_KTX2_MIPS = 40,
    VISTA_KTX2_SCHEME = 44,
    VISTA_KTX2_INDEX = 80,
    VISTA_KTX2_INDEX_STRIDE = 24
};

typedef struct vista_container {
    vista_texture_format kind; /* KTX2 or DDS */
    vista_texture_shape shape;
    uint32_t pixel_bytes, masks[4]; /* of plain colours, whose shape says RGBA8 */
    struct {
        const uint8_t *data;
        size_t size;
    } mips[VISTA_MAX_MIPS];
} vista_container;

/* False if it is neither, or is cut short. What is no flat image, or a DDS of an unknown format,
 * has one mip: the whole file. */
bool vista_container_parse(const uint8_t *file, size_t size, vista_container *container);

/* Sets the format that a KTX2 file's mips have once they are inflated. False if it has no name. */
bool vista_container_read_ktx2_format(const uint8_t *file, vista_container *container);

/* Fills `image`, which has the size of the first mip. The format must be one that is decoded. */
void vista_container_decode(const vista_container *container, vista_image image);

static inline uint32_t vista_word_at(const uint8_t *bytes)
{
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

#endif
