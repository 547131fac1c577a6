#include "src/base/array.h"

#include <string.h>

bool vista_array_grow(const vista_allocator *allocator, void *items_field, size_t *capacity,
                      size_t count, size_t wanted, size_t item_size)
{
    if (wanted > SIZE_MAX / 2 / item_size)
        return false;
    size_t grown = wanted + wanted / 2 + 4;
    void *items, *larger = vista_allocate(allocator, grown * item_size);
    if (!larger)
        return false;
    memcpy(&items, items_field, sizeof items);
    if (count)
        memcpy(larger, items, count * item_size);
    vista_release(allocator, items);
    memcpy(items_field, &larger, sizeof larger);
    *capacity = grown;
    return true;
}
