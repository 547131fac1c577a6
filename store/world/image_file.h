/* Decoding an image file, which may be damaged or hostile. */
#ifndef VISTA_STORE_IMAGE_FILE_H
#define VISTA_STORE_IMAGE_FILE_H

#include "src/tiles/blob.h"

/* Of a PNG, JPEG, TGA or BMP file. False for any other. */
bool vista_image_file_size(vista_bytes file, uint32_t *width, uint32_t *height);

/* Fills `pixels` with RGBA, in rows from the top. False unless the file has `count` of them. */
bool vista_image_file_decode(vista_bytes file, uint8_t *pixels, size_t count);

#endif
