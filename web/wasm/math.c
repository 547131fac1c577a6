/* The C library's versions of these carry large tables. JavaScript has them already, and only
 * longitudes and latitudes depend on them: no decision does. */
#include <math.h>

#define FROM_JAVASCRIPT(name)                                                                      \
    __attribute__((import_module("Math"), import_name(#name))) double host_##name(double x);       \
    double name(double x)                                                                          \
    {                                                                                              \
        return host_##name(x);                                                                     \
    }

FROM_JAVASCRIPT(sin)
FROM_JAVASCRIPT(cos)
FROM_JAVASCRIPT(tan)
FROM_JAVASCRIPT(asin)
FROM_JAVASCRIPT(atan)
FROM_JAVASCRIPT(sinh)
FROM_JAVASCRIPT(cosh)
FROM_JAVASCRIPT(asinh)
FROM_JAVASCRIPT(atanh)
