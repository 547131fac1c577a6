#include "src/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Names come from users and files, and may hold line breaks or terminal escapes. */
static void keep_to_one_line(char *message)
{
    for (char *c = message; *c; c++)
        if ((unsigned char)*c < ' ')
            *c = ' ';
}

void vista_error_write(vista_error *error, vista_status status, const char *format, ...)
{
    if (!error)
        return;
    va_list args;
    va_start(args, format);
    error->status = status;
    vsnprintf(error->message, sizeof error->message, format, args);
    va_end(args);
    keep_to_one_line(error->message);
}

void vista_error_prefix(vista_error *error, const char *format, ...)
{
    if (!error)
        return;
    char context[sizeof error->message / 2], cause[sizeof error->message];
    va_list args;
    va_start(args, format);
    vsnprintf(context, sizeof context, format, args);
    va_end(args);
    memcpy(cause, error->message, sizeof cause);
    vista_error_write(error, error->status, "%s: %s", context, cause);
}
