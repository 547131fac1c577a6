#ifndef VISTA_BASE_TANGENT_H
#define VISTA_BASE_TANGENT_H

#include "src/base/vector.h"

/* tan(fov / 2) for a field of view between 0 and 180 degrees. The C library's tangent differs in
 * its last bit between platforms; this series gives the same bits on all of them. */
static inline double vista_half_fov_tangent(double degrees)
{
    double x = degrees * (VISTA_PI / 360), sine = 1, cosine = 1;
    for (int n = 24; n > 0; n -= 2) {
        sine = 1 - sine * x * x / (n * (n + 1));
        cosine = 1 - cosine * x * x / (n * (n - 1));
    }
    return x * sine / cosine;
}

#endif
