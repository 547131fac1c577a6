/* Growable arrays of any type. A zeroed one is empty. */
#ifndef VISTA_BASE_ARRAY_H
#define VISTA_BASE_ARRAY_H

#include "src/base/memory.h"

/* NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression): the arguments are types */
#define VISTA_ARRAY(type)                                                                          \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

#define VISTA_EACH(type, item, array)                                                              \
    for (type *item = (array).items; item && item < (array).items + (array).count; item++)

/* Makes room for `wanted` items in all; false when memory runs out. */
#define VISTA_RESERVE(allocator, array, wanted)                                                    \
    ((wanted) <= (array).capacity ||                                                               \
     vista_array_grow(allocator, &(array).items, &(array).capacity, (array).count, wanted,         \
                      sizeof *(array).items))
/* NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression) */

/* Appends a value; false when memory runs out. */
#define VISTA_PUSH(allocator, array, ...)                                                          \
    (VISTA_RESERVE(allocator, array, (array).count + 1) &&                                         \
     ((array).items[(array).count++] = (__VA_ARGS__), true))

#define VISTA_FREE_ARRAY(allocator, array)                                                         \
    (vista_release(allocator, (void *)(array).items), (array).items = NULL,                        \
     (array).count = (array).capacity = 0)

bool vista_array_grow(const vista_allocator *allocator, void *items_field, size_t *capacity,
                      size_t count, size_t wanted, size_t item_size);

#endif
