/* PNG files for a world. They are a quarter smaller than those of pixels/, which has no zlib. */
#ifndef VISTA_BAKE_MODEL_SOURCE_PNG_H
#define VISTA_BAKE_MODEL_SOURCE_PNG_H

#include "pixels/image.h"

/* False when memory runs out. Release `file` with free. */
bool vista_png_encode(const vista_image *image, uint8_t **file, size_t *size);

#endif
