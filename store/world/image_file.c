/* JPEG is libjpeg-turbo's, which is twice as fast as stb_image. For PNG no other is faster. */
#include "store/world/image_file.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h> /* it needs stdio.h */

#include "store/platform/working_memory.h"
#include "store/world/stb_decoder.h"

enum { MAX_SCANS = 100 }; /* each takes a pass over the image, and may be a few bytes long */

typedef struct jpeg_reader {
    struct jpeg_decompress_struct codec;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
} jpeg_reader;

static void escape(j_common_ptr codec)
{
    longjmp(((jpeg_reader *)codec)->escape, 1);
}

static void escape_on_warning(j_common_ptr codec, int level)
{
    if (level < 0)
        escape(codec);
}

static void limit_scans(j_common_ptr codec)
{
    if (((jpeg_reader *)codec)->codec.input_scan_number > MAX_SCANS)
        escape(codec);
}

static bool read_jpeg(jpeg_reader *r, vista_bytes file, uint8_t *pixels, size_t count)
{
    struct jpeg_decompress_struct *codec = &r->codec;
    codec->err = jpeg_std_error(&r->errors);
    r->errors.error_exit = escape;
    r->errors.emit_message = escape_on_warning;
    r->progress.progress_monitor = limit_scans;
    if (setjmp(r->escape))
        return false;
    jpeg_create_decompress(codec);
    codec->progress = &r->progress;
    jpeg_mem_src(codec, file.data, (unsigned long)file.size);
    jpeg_read_header(codec, TRUE);
    /* Browsers do not decode arithmetic coding. */
    if ((uint64_t)codec->image_width * codec->image_height != count || codec->arith_code)
        return false;
    codec->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(codec);
    while (codec->output_scanline < codec->output_height)
        jpeg_read_scanlines(
            codec, &(JSAMPROW){pixels + (size_t)4 * codec->output_width * codec->output_scanline},
            1);
    return true;
}

static bool decode_jpeg(vista_bytes file, uint8_t *pixels, size_t count)
{
    jpeg_reader reader = {0};
    const bool is_read = read_jpeg(&reader, file, pixels, count);
    jpeg_destroy_decompress(&reader.codec);
    return is_read;
}

bool vista_image_file_size(vista_bytes file, uint32_t *width, uint32_t *height)
{
    int across, down;
    if (!vista_stb_size(file, &across, &down))
        return false;
    *width = (uint32_t)across;
    *height = (uint32_t)(down < 0 ? -(int64_t)down : down); /* a BMP may say that it is upright */
    return true;
}

/* stb_image also takes a JPEG that is CMYK or slightly damaged, as worlds may hold. */
bool vista_image_file_decode(vista_bytes file, uint8_t *pixels, size_t count)
{
    uint32_t width, height;
    int across, down;
    if (file.size > 2 && !memcmp(file.data, "\xff\xd8", 2) && decode_jpeg(file, pixels, count))
        return true;
    if (!vista_image_file_size(file, &width, &height) || (uint64_t)width * height != count)
        return false;
    uint8_t *decoded = vista_stb_decode(file, &across, &down);
    const bool fits = decoded && (size_t)across * (size_t)down == count;
    if (fits)
        memcpy(pixels, decoded, count * 4);
    vista_working_release(decoded);
    return fits;
}
