/* Building text in a buffer of fixed size. What does not fit is cut off. */
#ifndef VISTA_BASE_PRINT_H
#define VISTA_BASE_PRINT_H

#include "src/base/error.h"

typedef struct vista_printer {
    char *text;
    size_t size;
    size_t length; /* of the whole text, even if it did not fit */
} vista_printer;

vista_printer vista_printer_on(char *text, size_t size);
void vista_print(vista_printer *printer, const char *format, ...) VISTA_PRINTF(2, 3);

#endif
