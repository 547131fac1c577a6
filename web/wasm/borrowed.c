/* Parts of the C library that are large, and that JavaScript has already. Only messages, longitudes
 * and latitudes depend on them: no decision does. */
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define IMPORT(module, name) __attribute__((import_module(#module), import_name(#name)))

#define FROM_MATH(name)                                                                            \
    IMPORT(Math, name) double host_##name(double x);                                               \
    double name(double x)                                                                          \
    {                                                                                              \
        return host_##name(x);                                                                     \
    }

FROM_MATH(sin)
FROM_MATH(cos)
FROM_MATH(tan)
FROM_MATH(asin)
FROM_MATH(atan)
FROM_MATH(sinh)
FROM_MATH(cosh)
FROM_MATH(asinh)
FROM_MATH(atanh)

IMPORT(Math, atan2) double host_atan2(double y, double x);
IMPORT(host, print) int host_print(char *text, size_t size, const char *format, va_list values);

double atan2(double y, double x)
{
    return host_atan2(y, x);
}

int vsnprintf(char *text, size_t size, const char *format, va_list values)
{
    return host_print(text, size, format, values);
}
