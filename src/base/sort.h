/* Sorting for the frame path, where qsort will not do: it may allocate, and it is slow. */
#ifndef VISTA_BASE_SORT_H
#define VISTA_BASE_SORT_H

#include "src/base/array.h"

/* Callers put what to sort by in a key's high bits and an index in its low ones. */
typedef VISTA_ARRAY(uint64_t) vista_keys;

/* Rising, in place, in linear time. */
void vista_sort(uint64_t *keys, size_t count);

#endif
