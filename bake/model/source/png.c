#include "bake/model/source/png.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { AS_IS, FROM_LEFT }; /* PNG's numbers for these filters */
enum { LEVEL = 5, TRIAL_SHARE = 8 };
enum { SIGNATURE = 8, HEADER = 13, CHUNK_START = 8, CHUNK_FRAME = 12 }; /* bytes */

typedef struct deflating {
    const vista_image *image;
    uint8_t *filtered, *out;
    uLongf room;
} deflating;

/* Returns the size, which is 0 when memory runs out. */
static size_t deflate_rows(const deflating *d, size_t first, size_t count, uint8_t filter)
{
    const size_t length = 4 * (size_t)d->image->width;
    uint8_t *to = d->filtered;
    for (size_t y = first; y < first + count; y++, to += length) {
        const uint8_t *row = d->image->pixels + y * length;
        *to++ = filter;
        memcpy(to, row, length);
        for (size_t i = 4; filter == FROM_LEFT && i < length; i++)
            to[i] -= row[i - 4];
    }
    uLongf size = d->room;
    return compress2(d->out, &size, d->filtered, (uLong)(to - d->filtered), LEVEL) == Z_OK ? size
                                                                                           : 0;
}

/* Leaves do best as they are, and smooth pictures as differences. A band of rows tells which. */
static size_t deflate_image(const deflating *d)
{
    const size_t height = d->image->height, band = (height + TRIAL_SHARE - 1) / TRIAL_SHARE,
                 first = height / 4;
    const bool is_smooth =
        deflate_rows(d, first, band, FROM_LEFT) < deflate_rows(d, first, band, AS_IS);
    return deflate_rows(d, 0, height, is_smooth ? FROM_LEFT : AS_IS);
}

static void put_number(uint8_t *at, size_t number)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(number >> (24 - 8 * i));
}

/* Round data that is in place already. Returns where the next chunk goes. */
static uint8_t *frame_chunk(uint8_t *chunk, const char type[4], size_t size)
{
    put_number(chunk, size);
    memcpy(chunk + 4, type, 4);
    put_number(chunk + CHUNK_START + size, crc32_z(0, chunk + 4, size + 4));
    return chunk + CHUNK_FRAME + size;
}

static uint8_t *put_header(uint8_t *file, const vista_image *image)
{
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'},
                         bytes_of_rgba[] = {8, 6, 0, 0, 0};
    uint8_t *header = file + SIGNATURE + CHUNK_START;
    memcpy(file, signature, SIGNATURE);
    put_number(header, image->width);
    put_number(header + 4, image->height);
    memcpy(header + 8, bytes_of_rgba, sizeof bytes_of_rgba);
    return frame_chunk(file + SIGNATURE, "IHDR", HEADER);
}

bool vista_png_encode(const vista_image *image, uint8_t **file, size_t *size)
{
    const size_t filtered_size = (4 * (size_t)image->width + 1) * image->height;
    deflating d = {image, malloc(filtered_size), NULL, compressBound(filtered_size)};
    uint8_t *made = malloc(SIGNATURE + HEADER + 3 * CHUNK_FRAME + d.room);
    *file = NULL;
    if (made && d.filtered) {
        uint8_t *chunk = put_header(made, image);
        d.out = chunk + CHUNK_START;
        const size_t deflated = deflate_image(&d);
        *size = (size_t)(frame_chunk(frame_chunk(chunk, "IDAT", deflated), "IEND", 0) - made);
        *file = deflated ? made : NULL;
    }
    free(d.filtered);
    if (!*file)
        free(made);
    return *file != NULL;
}
