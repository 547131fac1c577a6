/* A result that stays in the library's memory, such as a draw list. Each read of a member checks
 * that it is still there, and makes a copy. */
#ifndef VISTA_PYTHON_VIEW_H
#define VISTA_PYTHON_VIEW_H

#include "handle.h"

typedef struct view {
    PyObject ob_base;
    const type *type;
    const void *pointer;
    handle *owner;
    uint64_t epoch; /* the owner's, when it was last known to be there */

    /* A node outlives its update, and these find it again. */
    uintptr_t serial;
    uint32_t index;
} view;

extern PyTypeObject *view_class;
extern PyType_Spec view_spec;

/* For both, the owner's guard must be held. */
PyObject *view_new(const type *of, const void *pointer, handle *owner);
bool view_check_current(view *v); /* it fails with an exception */

/* NULL if it is not one. */
view *view_from(PyObject *given, const type *of);

#endif
