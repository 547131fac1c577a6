/* Sorting for the frame path, where qsort will not do: it may allocate, and it is slow. */
#ifndef VISTA_BASE_SORT_H
#define VISTA_BASE_SORT_H

#include "src/base/array.h"

/* Callers put what to sort by in a key's high bits and an index in its low ones. */
typedef VISTA_ARRAY(uint64_t) vista_keys;

/* Rising, in place, in linear time. */
void vista_sort(uint64_t *keys, size_t count);

/* The first of some sorted keys that is not below `key`, or their count. */
static inline size_t vista_keys_from(const vista_keys *keys, uint64_t key)
{
    size_t low = 0;
    for (size_t high = keys->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (keys->items[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

#endif
