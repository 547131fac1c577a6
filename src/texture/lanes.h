/* What the encoders share. They work on WIDE blocks at once, one in each lane, and keep whole
 * numbers in floats. */
#ifndef VISTA_TEXTURE_LANES_H
#define VISTA_TEXTURE_LANES_H

#include "src/base/wide.h"

/* One channel of the blocks, in rows from the top. */
typedef struct channel {
    wide at[16];
} channel;

/* Bit fields of the blocks, of up to 24 bits each. */
typedef struct field {
    float lanes[WIDE];
} field;

static inline field field_of(wide value)
{
    field f;
    wide_store(f.lanes, value);
    return f;
}

static inline uint64_t bits_of(const field *f, int lane)
{
    return (uint32_t)(int32_t)f->lanes[lane];
}

static inline wide times(wide a, float factor)
{
    return wide_mul(a, wide_splat(factor));
}

static inline wide plus(wide a, float term)
{
    return wide_add(a, wide_splat(term));
}

static inline wide add_product(wide sum, wide a, wide b)
{
    return wide_add(sum, wide_mul(a, b));
}

static inline wide squared(wide a)
{
    return wide_mul(a, a);
}

/* `low` joins `high` as its last digit. */
static inline wide append(wide high, float radix, wide low)
{
    return wide_add(times(high, radix), low);
}

/* A float this large has no bits left for a fraction. */
static inline wide rounded(wide a)
{
    return plus(plus(a, 12582912.f), -12582912.f);
}

static inline wide clamped(wide a, float least, float most)
{
    return wide_min(wide_max(a, wide_splat(least)), wide_splat(most));
}

/* From a byte to the nearest code from 0 to `top`, which is 15, 31, 63 or 127. */
static inline wide quantized(wide value, float top)
{
    return rounded(clamped(times(value, top / 255), 0, top));
}

/* And back, as a GPU does it: by repeating the code's high bits. */
static inline wide expanded(wide code, float top)
{
    const float step = 256 / (top + 1);
    return rounded(plus(times(code, step + step / (top + 1)), -0.495f));
}

static inline wide sum_of(const channel *values)
{
    wide sum = wide_splat(0);
    for (int i = 0; i < 16; i++)
        sum = wide_add(sum, values->at[i]);
    return sum;
}

static inline wide dot_of(const channel *a, const channel *b)
{
    wide sum = wide_splat(0);
    for (int i = 0; i < 16; i++)
        sum = add_product(sum, a->at[i], b->at[i]);
    return sum;
}

typedef struct range {
    wide low, high;
} range;

static inline range range_of(const channel *values)
{
    range r = {values->at[0], values->at[0]};
    for (int i = 1; i < 16; i++)
        r = (range){wide_min(r.low, values->at[i]), wide_max(r.high, values->at[i])};
    return r;
}

static inline void project(const channel offsets[3], const wide axis[3], channel *along)
{
    for (int i = 0; i < 16; i++) {
        along->at[i] = wide_splat(0);
        for (int c = 0; c < 3; c++)
            along->at[i] = add_product(along->at[i], offsets[c].at[i], axis[c]);
    }
}

/* By power iteration, from the channel that varies most. The offsets are from the mean. */
static inline void find_principal_axis(const channel offsets[3], wide axis[3])
{
    wide covariance[3][3], most = wide_splat(-1);
    for (int row = 0; row < 3; row++)
        for (int c = 0; c <= row; c++)
            covariance[row][c] = covariance[c][row] =
                times(dot_of(&offsets[row], &offsets[c]), 1 / 256.f);
    axis[0] = axis[1] = axis[2] = most;
    for (int row = 0; row < 3; row++) {
        for (int c = 0; c < 3; c++)
            axis[c] = wide_if_less(most, covariance[row][row], covariance[row][c], axis[c]);
        most = wide_max(most, covariance[row][row]);
    }
    for (int round = 0; round < 2; round++) {
        const wide last[3] = {axis[0], axis[1], axis[2]};
        for (int row = 0; row < 3; row++) {
            axis[row] = wide_splat(0);
            for (int c = 0; c < 3; c++)
                axis[row] = add_product(axis[row], covariance[row][c], last[c]);
        }
    }
}

/* In the lanes where `tried[0]`, an error, is less than `best[0]`, takes all `count` of it. */
static inline void keep_better(wide *best, const wide *tried, int count)
{
    while (count--)
        best[count] = wide_if_less(tried[0], best[0], tried[count], best[count]);
}

#endif
