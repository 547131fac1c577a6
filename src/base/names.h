/* Strings kept once and for the pool's whole life, so that they can be compared by address and
 * handed to the host. A zeroed pool is empty. */
#ifndef VISTA_BASE_NAMES_H
#define VISTA_BASE_NAMES_H

#include "src/base/array.h"
#include "src/base/index.h"

typedef struct vista_names {
    VISTA_ARRAY(char *) strings;
    vista_index index;
} vista_names;

void vista_names_free(const vista_allocator *allocator, vista_names *names);

/* NULL when memory runs out. */
const char *vista_names_keep(const vista_allocator *allocator, vista_names *names,
                             const char *text);

#endif
