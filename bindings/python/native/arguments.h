/* From Python to C. This may run any Python code, so it is done before a guard is entered. */
#ifndef VISTA_PYTHON_ARGUMENTS_H
#define VISTA_PYTHON_ARGUMENTS_H

#include <stdalign.h>

#include "view.h"

enum { MAX_VIEWS_IN_CALL = 4, SCRATCH_BYTES = 1024 };

/* All that a call's arguments point to. */
typedef struct arguments {
    handle *owner; /* of the first handle or view: the object that is called */
    view *views[MAX_VIEWS_IN_CALL];
    size_t view_count;
    PyObject *held; /* a list; or NULL */
    PyObject *kept; /* one of those, for the object that the call makes; or NULL */
    size_t used;
    alignas(max_align_t) char scratch[SCRATCH_BYTES];
} arguments;

void arguments_begin(arguments *a);
void arguments_end(arguments *a);

/* A struct or a call's frame that is being filled. */
typedef struct record {
    const member *members;
    char *bytes;
    uint64_t counted; /* a bit for each count that an array has set */
} record;

/* It fails with an exception that names the member. */
bool member_to_c(arguments *a, record *r, const member *m, PyObject *given);

#endif
