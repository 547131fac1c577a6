/* Four floats at once, and four points. Every CPU gives the same bits. */
#ifndef VISTA_BAKE_BASE_FOUR_H
#define VISTA_BAKE_BASE_FOUR_H

#include <stdint.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef float four __attribute__((vector_size(16)));
typedef int32_t four_flags __attribute__((vector_size(16))); /* what comparing them gives */

static inline four four_of(float value)
{
    return (four){value, value, value, value};
}

static inline four four_pick(four_flags first, four a, four b)
{
    return (four)((first & (four_flags)a) | (~first & (four_flags)b));
}

/* The least and the greatest are `b` where either is NaN. */
/* clang-format off */
#ifdef __SSE2__
static inline four four_min(four a, four b) { return _mm_min_ps(a, b); }
static inline four four_max(four a, four b) { return _mm_max_ps(a, b); }
static inline unsigned four_bits(four_flags f) { return (unsigned)_mm_movemask_ps((four)f); }
#else
static inline four four_min(four a, four b) { return four_pick(a < b, a, b); }
static inline four four_max(four a, four b) { return four_pick(a > b, a, b); }
static inline unsigned four_bits(four_flags f) { return (f[0] & 1) | (f[1] & 2) | (f[2] & 4) | (f[3] & 8); }
#endif
/* clang-format on */

static inline four four_abs(four a)
{
    return (four)((four_flags)a & INT32_MAX);
}

static inline float four_least(four a)
{
    a = four_min(a, (four){a[2], a[3], a[0], a[1]});
    return a[0] < a[1] ? a[0] : a[1];
}

static inline float four_greatest(four a)
{
    return -four_least(-a);
}

/* Which of them is the least. None may be NaN. */
static inline int four_least_lane(four a)
{
    return __builtin_ctz(four_bits(a == four_least(a)));
}

typedef struct four_points {
    four x, y, z;
} four_points;

static inline four_points four_sub(four_points a, four_points b)
{
    return (four_points){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline four_points four_times(four_points a, four factor)
{
    return (four_points){a.x * factor, a.y * factor, a.z * factor};
}

static inline four four_dot(four_points a, four_points b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline four_points four_cross(four_points a, four_points b)
{
    return (four_points){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline four_points four_lower(four_points a, four_points b)
{
    return (four_points){four_min(a.x, b.x), four_min(a.y, b.y), four_min(a.z, b.z)};
}

static inline four_points four_upper(four_points a, four_points b)
{
    return (four_points){four_max(a.x, b.x), four_max(a.y, b.y), four_max(a.z, b.z)};
}

static inline void four_put(four_points *points, int lane, const float point[3])
{
    points->x[lane] = point[0], points->y[lane] = point[1], points->z[lane] = point[2];
}

#endif
