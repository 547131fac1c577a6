/* Images as PNG and JPEG files. */
#include <setjmp.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h> /* it needs stdio.h */

#include "pixels/image.h"

typedef struct file_buffer {
    uint8_t *bytes;
    size_t size;
} file_buffer;

/* stb writes a whole PNG in one call. */
static void keep_png(void *user, void *bytes, int count)
{
    file_buffer *file = user;
    *file = (file_buffer){malloc((size_t)count), (size_t)count};
    if (file->bytes)
        memcpy(file->bytes, bytes, file->size);
}

typedef struct jpeg_writer {
    struct jpeg_compress_struct codec;
    struct jpeg_error_mgr errors;
    struct jpeg_destination_mgr destination;
    jmp_buf escape;
    file_buffer file;
} jpeg_writer;

static void escape(j_common_ptr codec)
{
    longjmp(((jpeg_writer *)codec)->escape, 1);
}

/* libjpeg's own memory destination leaks if it fails while growing. */
static boolean grow(j_compress_ptr codec)
{
    jpeg_writer *w = (jpeg_writer *)codec;
    const size_t more = w->file.size + 16384;
    uint8_t *bytes = realloc(w->file.bytes, w->file.size + more);
    if (!bytes)
        longjmp(w->escape, 1);
    w->destination.next_output_byte = bytes + w->file.size;
    w->destination.free_in_buffer = more;
    w->file = (file_buffer){bytes, w->file.size + more};
    return TRUE;
}

static void begin(j_compress_ptr codec)
{
    grow(codec);
}

static void end(j_compress_ptr codec)
{
    ((jpeg_writer *)codec)->file.size -= codec->dest->free_in_buffer;
}

/* A block's mean gets finer steps, or blocks would show in smooth ground. */
static void set_steps(j_compress_ptr codec, vista_jpeg_steps steps)
{
    if (!steps.color)
        jpeg_set_colorspace(codec, JCS_RGB);
    for (int table = 0; table < 2; table++) {
        const unsigned step = table ? steps.color : steps.brightness;
        for (int i = 0; i < DCTSIZE2; i++)
            codec->quant_tbl_ptrs[table]->quantval[i] = (UINT16)(i ? step : step / 2);
    }
}

/* The default transform is exact in integers, so every CPU writes the same bytes. */
static bool write_jpeg(jpeg_writer *w, const vista_image *image, int quality,
                       const vista_jpeg_steps *steps)
{
    struct jpeg_compress_struct *codec = &w->codec;
    codec->err = jpeg_std_error(&w->errors);
    w->errors.error_exit = escape;
    if (setjmp(w->escape))
        return false;
    jpeg_create_compress(codec);
    w->destination = (struct jpeg_destination_mgr){NULL, 0, begin, grow, end};
    codec->dest = &w->destination;
    codec->image_width = image->width;
    codec->image_height = image->height;
    codec->input_components = 4;
    codec->in_color_space = JCS_EXT_RGBA;
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, quality, TRUE);
    if (steps)
        set_steps(codec, *steps);
    codec->optimize_coding = TRUE;
    codec->comp_info[0].h_samp_factor = codec->comp_info[0].v_samp_factor = quality > 90 ? 1 : 2;
    jpeg_start_compress(codec, TRUE);
    while (codec->next_scanline < image->height)
        jpeg_write_scanlines(
            codec, &(JSAMPROW){image->pixels + (size_t)4 * image->width * codec->next_scanline}, 1);
    jpeg_finish_compress(codec);
    return true;
}

static file_buffer encode_jpeg(const vista_image *image, int quality, const vista_jpeg_steps *steps)
{
    jpeg_writer writer = {0};
    const bool is_written = write_jpeg(&writer, image, quality, steps);
    jpeg_destroy_compress(&writer.codec);
    if (is_written)
        return writer.file;
    free(writer.file.bytes);
    return (file_buffer){0};
}

bool vista_image_encode(const vista_image *image, int jpeg_quality, uint8_t **file, size_t *size)
{
    file_buffer out = {0};
    if (jpeg_quality)
        out = encode_jpeg(image, jpeg_quality, NULL);
    else
        stbi_write_png_to_func(keep_png, &out, (int)image->width, (int)image->height, 4,
                               image->pixels, 0);
    *file = out.bytes;
    *size = out.size;
    return out.bytes != NULL;
}

bool vista_image_encode_evenly(const vista_image *image, vista_jpeg_steps steps, uint8_t **file,
                               size_t *size)
{
    const file_buffer out = encode_jpeg(image, 100, &steps);
    *file = out.bytes;
    *size = out.size;
    return out.bytes != NULL;
}
