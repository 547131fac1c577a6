/* The encoders of BC1 and BC4, of which BC3 and BC5 are made. Part of kernels.c. */
#ifndef VISTA_TEXTURE_ENCODE_BC_H
#define VISTA_TEXTURE_ENCODE_BC_H

#include "src/texture/lanes.h"

/* A block's colours lie at four steps of a line. A fit is its error and the codes of its ends. */
enum { FIT_ERROR, FIT_FIRST, FIT_LAST = FIT_FIRST + 3, FIT_SIZE = FIT_LAST + 3 };

typedef struct colors {
    wide mean[3];
    channel offsets[3]; /* from the mean */
} colors;

static inline float top_of_565(int c)
{
    return c == 1 ? 63 : 31;
}

/* Gives each value the nearest step from 0, at `from`, to `last`, a `length` further. */
static void take_steps(channel *values, wide from, wide length, float last)
{
    const wide scale = wide_div(wide_splat(last), wide_max(length, wide_splat(1e-20f)));
    for (int i = 0; i < 16; i++)
        values->at[i] = rounded(clamped(wide_mul(wide_sub(values->at[i], from), scale), 0, last));
}

static void take_steps_of_fit(const colors *block, const wide fit[FIT_SIZE], channel *steps)
{
    wide axis[3], from = wide_splat(0), length = from;
    for (int c = 0; c < 3; c++) {
        const wide first = expanded(fit[FIT_FIRST + c], top_of_565(c));
        axis[c] = wide_sub(expanded(fit[FIT_LAST + c], top_of_565(c)), first);
        from = add_product(from, wide_sub(first, block->mean[c]), axis[c]);
        length = add_product(length, axis[c], axis[c]);
    }
    project(block->offsets, axis, steps);
    take_steps(steps, from, length, 3);
}

/* The least-squares line of one channel against the texels' shares of the way along it. */
typedef struct regression {
    wide share, variance;  /* of those shares */
    wide mean, covariance; /* of the channel */
} regression;

/* Rounding both ends loses much in smooth blocks. So codes near the first end are tried, each with
 * the last end that suits it. `best` gets the error, less a constant, and the two codes. */
static void quantize_ends(const regression *r, float top, wide best[3])
{
    const wide slope = wide_div(r->covariance, plus(r->variance, 1e-6f));
    const wide nearest = quantized(wide_sub(r->mean, wide_mul(slope, r->share)), top);
    const wide weight =
        wide_div(wide_splat(1), plus(add_product(r->variance, r->share, r->share), 1e-6f));
    best[0] = best[1] = best[2] = wide_splat(INFINITY);
    for (int shift = -1; shift <= 1; shift++) {
        const wide code = clamped(plus(nearest, (float)shift), 0, top), first = expanded(code, top);
        const wide gap = wide_sub(r->mean, first);
        const wide ideal = wide_mul(add_product(r->covariance, gap, r->share), weight);
        const wide last = quantized(wide_add(first, ideal), top);
        const wide rise = wide_sub(expanded(last, top), first);
        const wide error =
            add_product(squared(wide_sub(wide_mul(rise, r->share), gap)), rise,
                        wide_sub(wide_mul(rise, r->variance), times(r->covariance, 2)));
        keep_better(best, (wide[]){error, code, last}, 3);
    }
}

static void try_steps(const colors *block, const channel *steps, wide best[FIT_SIZE])
{
    regression r = {.share = times(sum_of(steps), 1 / 48.f)};
    r.variance =
        wide_max(wide_sub(times(dot_of(steps, steps), 1 / 144.f), squared(r.share)), wide_splat(0));
    wide fit[FIT_SIZE] = {wide_splat(0)}, ends[3];
    for (int c = 0; c < 3; c++) {
        r.mean = block->mean[c];
        r.covariance = times(dot_of(steps, &block->offsets[c]), 1 / 48.f);
        quantize_ends(&r, top_of_565(c), ends);
        fit[FIT_ERROR] = wide_add(fit[FIT_ERROR], ends[0]);
        fit[FIT_FIRST + c] = ends[1];
        fit[FIT_LAST + c] = ends[2];
    }
    keep_better(best, fit, FIT_SIZE);
}

static void fit_line(const colors *block, wide best[FIT_SIZE], channel *steps)
{
    wide axis[3];
    channel along;
    for (int i = 0; i < FIT_SIZE; i++)
        best[i] = wide_splat(INFINITY);
    find_principal_axis(block->offsets, axis);
    project(block->offsets, axis, &along);
    const range r = range_of(&along);
    /* Colours that hardly differ are met better by the steps in between than by the ends. */
    for (int last = 3; last > 0; last -= 2) {
        *steps = along;
        take_steps(steps, r.low, wide_sub(r.high, r.low), (float)last);
        for (int i = 0; last == 1 && i < 16; i++)
            steps->at[i] = plus(steps->at[i], 1);
        try_steps(block, steps, best);
    }
    take_steps_of_fit(block, best, steps);
    try_steps(block, steps, best);
    take_steps_of_fit(block, best, steps);
}

/* Eight texels' digits, the first lowest. */
static field pack_digits(const wide digits[8], float radix)
{
    wide packed = wide_splat(0);
    for (int i = 7; i >= 0; i--)
        packed = append(packed, radix, digits[i]);
    return field_of(packed);
}

static field pack_565(const wide codes[3])
{
    return field_of(append(append(codes[0], 64, codes[1]), 32, codes[2]));
}

static void encode_bc1(const channel rgb[3], uint64_t blocks[WIDE])
{
    colors block;
    for (int c = 0; c < 3; c++) {
        block.mean[c] = times(sum_of(&rgb[c]), 1 / 16.f);
        for (int i = 0; i < 16; i++)
            block.offsets[c].at[i] = wide_sub(rgb[c].at[i], block.mean[c]);
    }
    wide fit[FIT_SIZE];
    channel steps;
    fit_line(&block, fit, &steps);
    const field firsts = pack_565(fit + FIT_FIRST), lasts = pack_565(fit + FIT_LAST);
    const field top = pack_digits(steps.at, 4), bottom = pack_digits(steps.at + 8, 4);
    for (int lane = 0; lane < WIDE; lane++) {
        const uint64_t first = bits_of(&firsts, lane), last = bits_of(&lasts, lane);
        /* The greater end must come first, and the steps 0 to 3 have the codes 0, 2, 3 and 1. */
        const uint64_t order =
            (bits_of(&top, lane) | bits_of(&bottom, lane) << 16) ^ (first < last ? UINT32_MAX : 0);
        const uint64_t codes = (order >> 1 & 0x55555555) | ((order ^ order << 1) & 0xaaaaaaaa);
        blocks[lane] = (first < last ? last | first << 16 : first | last << 16) | codes << 32;
    }
}

/* The ends are the least and the greatest value, so that clear and solid stay exactly so. */
static void encode_bc4(const channel *values, uint64_t blocks[WIDE])
{
    const range r = range_of(values);
    channel steps = *values;
    take_steps(&steps, r.low, wide_sub(r.high, r.low), 7);
    for (int i = 0; i < 16; i++) { /* the steps 0 to 7 have the codes 1, 7, 6, 5, 4, 3, 2 and 0 */
        const wide step = steps.at[i], one = wide_splat(1);
        const wide code = wide_if_less(step, one, one, wide_sub(wide_splat(8), step));
        steps.at[i] = wide_if_less(step, wide_splat(7), code, wide_splat(0));
    }
    const field ends = field_of(append(r.low, 256, r.high));
    const field top = pack_digits(steps.at, 8), bottom = pack_digits(steps.at + 8, 8);
    for (int lane = 0; lane < WIDE; lane++)
        blocks[lane] =
            bits_of(&ends, lane) | bits_of(&top, lane) << 16 | bits_of(&bottom, lane) << 40;
}

#endif
