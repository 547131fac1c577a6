/* Writing the tables of a recipe, as vista_stream reads them. */
#ifndef VISTA_STORE_WRITE_STREAMS_H
#define VISTA_STORE_WRITE_STREAMS_H

#include "store/platform/buffer.h"
#include "store/write/pack.h"

/* Both are false when memory runs out. */
static inline bool vista_put_byte(vista_buffer *stream, uint32_t byte)
{
    return VISTA_PUSH(stream->allocator, *stream, (uint8_t)byte);
}

static inline bool vista_put_number(vista_buffer *stream, uint32_t number)
{
    for (; number >= 128; number >>= 7)
        if (!vista_put_byte(stream, number | 128))
            return false;
    return vista_put_byte(stream, number);
}

static inline vista_table_draft vista_stream_table(uint32_t tag, const vista_buffer *stream)
{
    return (vista_table_draft){tag, VISTA_CODEC_RAW, stream->count ? stream->items : NULL,
                               stream->count, 1};
}

#endif
