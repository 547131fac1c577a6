/* Bytes that grow. A zeroed buffer is empty; release it with VISTA_FREE_ARRAY(NULL, ...). */
#ifndef VISTA_STORE_BUFFER_H
#define VISTA_STORE_BUFFER_H

#include <string.h>

#include "src/base/array.h"

typedef VISTA_ARRAY(uint8_t) vista_buffer;

/* False when memory runs out. */
static inline bool vista_buffer_append(vista_buffer *buffer, const void *bytes, size_t size)
{
    if (!size)
        return true;
    if (!VISTA_RESERVE(NULL, *buffer, buffer->count + size) || !buffer->items)
        return false;
    memcpy(buffer->items + buffer->count, bytes, size);
    buffer->count += size;
    return true;
}

#endif
