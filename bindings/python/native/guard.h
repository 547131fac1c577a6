/* Holds the library to its rule for threads: many may read an object, or one may change it. Threads
 * enter in the order in which they ask. All of this is called with the interpreter's lock. */
#ifndef VISTA_PYTHON_GUARD_H
#define VISTA_PYTHON_GUARD_H

#include "schema.h"

/* A zeroed one is free. */
typedef struct guard {
    int holders;
    bool is_shared;
    struct waiter *first, *last;
} guard;

/* It waits without the interpreter's lock. False if it cannot wait. */
bool guard_enter(guard *g, bool is_shared);
void guard_leave(guard *g);

#endif
