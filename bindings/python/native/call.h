#ifndef VISTA_PYTHON_CALL_H
#define VISTA_PYTHON_CALL_H

#include "schema.h"

/* Takes a function's parameters but for counts and results, and raises if it fails. It returns
 * None, its one result or a tuple of them. A bool beside other results says whether they were
 * found: if not, it returns None, unless it always answers. */
PyObject *call_function(const function *f, PyObject *const *given, Py_ssize_t count);

#endif
