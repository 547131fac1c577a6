/* From C to Python. These are called with a guard held, and run no Python code as long as the
 * garbage collector is paused. Each gives a new reference, or NULL with an exception. */
#ifndef VISTA_PYTHON_RESULTS_H
#define VISTA_PYTHON_RESULTS_H

#include "handle.h"

/* `owner` is what views belong to. */
PyObject *value_to_python(const type *t, const void *at, handle *owner);
PyObject *member_to_python(const member *all, const member *m, const void *record, handle *owner);
PyObject *text_to_python(const char *text);

uint64_t read_unsigned(const void *at, size_t size);

static inline bool pause_collector(void)
{
    return PyGC_Disable();
}

static inline void resume_collector(bool was_running)
{
    if (was_running)
        PyGC_Enable();
}

#endif
