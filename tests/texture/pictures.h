/* Pictures and texture files for the tests. All that these return is released with free. */
#ifndef VISTA_TESTS_TEXTURE_PICTURES_H
#define VISTA_TESTS_TEXTURE_PICTURES_H

#include "pixels/image.h"
#include "src/texture/convert.h"
#include "src/tiles/blob.h"
#include "tests/support/support.h"

vista_image blank_image(uint32_t width, uint32_t height);

/* Green specks of 1 to 4 pixels, on about a quarter of a transparent black ground. */
vista_image needles(uint32_t side);

/* Over the channels from `first` up to `end`, in decibels. */
double psnr_of(vista_image a, vista_image b, int first, int end);

/* The image is left as it is. */
vista_texture converted(vista_image image, bool srgb, vista_texture_recipe recipe);
vista_image decoded_mip(const vista_texture *texture, uint32_t mip);

/* Files of all the texture's mips, which are BC1, BC3 or ETC2's colours. */
vista_bytes dds_of(const vista_texture *texture);
vista_bytes ktx2_of(const vista_texture *texture, bool with_zstd);

/* Basis Universal's ETC1S, 64 pixels a side with 7 mips: red to the left, and blue to the right. */
#define BASIS_FILE SOURCE_DIR "/tests/texture/basis.ktx2"

#endif
