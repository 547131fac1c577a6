#include "src/base/print.h"

#include <stdarg.h>
#include <stdio.h>

vista_printer vista_printer_on(char *text, size_t size)
{
    if (size)
        *text = '\0';
    return (vista_printer){text, size, 0};
}

void vista_print(vista_printer *printer, const char *format, ...)
{
    bool full = printer->length >= printer->size;
    va_list args;
    va_start(args, format);
    int length = vsnprintf(full ? NULL : printer->text + printer->length,
                           full ? 0 : printer->size - printer->length, format, args);
    va_end(args);
    printer->length += length > 0 ? (size_t)length : 0;
}
