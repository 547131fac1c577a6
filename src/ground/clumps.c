#include "src/ground/clumps.h"

#include <math.h>

#include "src/base/hash.h"
#include "src/base/vector.h"

#define CLUMP_EDGE 0.06 /* of the noise: the width over which a clump thins out */

static double value_noise(uint64_t seed, double x, double z)
{
    const double west = floor(x), north = floor(z);
    double u = x - west, v = z - north, sum = 0;
    u = u * u * (3 - 2 * u), v = v * v * (3 - 2 * v);
    for (int i = 0; i < 2; i++) {
        const uint64_t column = vista_hash_mix(seed, (uint64_t)((int64_t)west + i));
        const uint16_t top = (uint16_t)vista_hash_mix(column, (uint64_t)(int64_t)north);
        const uint16_t bottom = (uint16_t)vista_hash_mix(column, (uint64_t)((int64_t)north + 1));
        sum += (top * (1 - v) + bottom * v) * (i ? u : 1 - u);
    }
    return sum / 0x10000;
}

/* Three octaves, each turned so that no grid shows. */
double vista_clump_noise(uint32_t seed, double x, double z)
{
    double sum = 0;
    for (uint64_t octave = 0; octave < 3; octave++) {
        double turned = 1.7 * x + 1.3 * z;
        sum += value_noise((uint64_t)seed << 32 | octave << 30, x, z) * (4 >> octave);
        z = 1.7 * z - 1.3 * x, x = turned;
    }
    return sum / 7;
}

double vista_clump_share(uint32_t seed, double threshold, double x, double z)
{
    return VISTA_MIN(0.5 + (threshold - vista_clump_noise(seed, x, z)) / CLUMP_EDGE, 1);
}
