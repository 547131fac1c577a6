/* Helpers of vista_texture_decode. */
#ifndef VISTA_BAKE_MODEL_DECODE_H
#define VISTA_BAKE_MODEL_DECODE_H

#include "pixels/image.h"
#include "src/base/error.h"
#include "src/tiles/blob.h"

vista_status vista_texture_check_size(uint32_t width, uint32_t height, vista_error *error);

/* WebP, TIFF or SGI. It fails with VISTA_ERROR_FORMAT if the file is none of them. */
vista_status vista_texture_decode_other(vista_bytes file, vista_image *image, vista_error *error);

#endif
