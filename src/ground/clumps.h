/* The noise that gathers scatter and cover into clumps. */
#ifndef VISTA_GROUND_CLUMPS_H
#define VISTA_GROUND_CLUMPS_H

#include <stdint.h>

/* From 0 to 1, with clumps about 1 apart. */
double vista_clump_noise(uint32_t seed, double x, double z);

/* The share of a density that is left at a point, where clumps lie wherever the noise is below
 * `threshold`. None is left if it is negative. */
double vista_clump_share(uint32_t seed, double threshold, double x, double z);

#endif
