/* The module's functions that make what the library asks of a host. Only downloads run Python code,
 * so the library's threads wait for the interpreter for nothing else. */
#ifndef VISTA_PYTHON_SERVICES_H
#define VISTA_PYTHON_SERVICES_H

#include "schema.h"

extern PyMethodDef download_methods[], file_methods[], heap_methods[], queue_methods[];

#endif
