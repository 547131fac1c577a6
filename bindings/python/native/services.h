/* The module's functions that make what the library asks of a host. None of that runs Python code,
 * so the library's threads never wait for the interpreter. */
#ifndef VISTA_PYTHON_SERVICES_H
#define VISTA_PYTHON_SERVICES_H

#include "schema.h"

extern PyMethodDef file_methods[], heap_methods[], queue_methods[];

#endif
