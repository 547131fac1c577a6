/* The encoder of ETC2's colours. Part of kernels.c.
 *
 * A block of colours is two halves, each a base colour with four steps of brightness; or a plane;
 * or four paints made from two hues. Errors leave out the sum of the squared texels, which is the
 * same for every choice. */
#ifndef VISTA_TEXTURE_ENCODE_ETC_H
#define VISTA_TEXTURE_ENCODE_ETC_H

#include "src/texture/etc_tables.h"
#include "src/texture/lanes.h"

/* The fields of a block of two halves, after its error. */
enum { HALVES_ERROR, HALVES_BASES, HALVES_MODE, HALVES_SIGNS, HALVES_SIZES, HALVES_SIZE };

typedef struct half {
    const uint8_t *texels; /* 8, counted by columns */
    wide mean[3];
} half;

/* The steps make up for part of an error in brightness, and for none in hue. So the channels are
 * rounded up or down together, if that keeps the hue better. */
static void quantize_base(const wide mean[3], float top, wide codes[3])
{
    wide best[4] = {wide_splat(INFINITY), mean[0], mean[1], mean[2]};
    for (int shift = -1; shift <= 1; shift++) {
        wide tried[4] = {wide_splat(0)}, brightness = tried[0];
        for (int c = 0; c < 3; c++) {
            tried[1 + c] = quantized(plus(mean[c], (float)shift * 64 / top), top);
            const wide miss = wide_sub(expanded(tried[1 + c], top), mean[c]);
            tried[0] = add_product(tried[0], miss, miss);
            brightness = wide_add(brightness, miss);
        }
        tried[0] = wide_sub(tried[0], times(squared(brightness), 0.25f));
        keep_better(best, tried, 4);
    }
    for (int c = 0; c < 3; c++)
        codes[c] = best[1 + c];
}

/* `rises` are the sums of each texel's channels above the base. Gives the error that the best table
 * adds, the table, and the rise from which its large step is the nearer. */
static void choose_table(const wide rises[8], wide best[3])
{
    best[0] = best[1] = best[2] = wide_splat(INFINITY);
    for (int table = 0; table < 8; table++) {
        const float small = vista_etc_steps[table][0], large = vista_etc_steps[table][1];
        wide error = wide_splat(0);
        for (int i = 0; i < 8; i++) {
            const wide rise = wide_abs(rises[i]);
            error = wide_add(error, wide_min(plus(times(rise, -2 * small), 3 * small * small),
                                             plus(times(rise, -2 * large), 3 * large * large)));
        }
        keep_better(
            best, (wide[]){error, wide_splat((float)table), wide_splat(1.5f * (small + large))}, 3);
    }
}

static void add_half(const channel *brightness, const half *h, const wide base[3],
                     wide fit[HALVES_SIZE])
{
    const wide zero = wide_splat(0),
               base_brightness = wide_add(wide_add(base[0], base[1]), base[2]);
    wide rises[8], table[3];
    for (int i = 0; i < 8; i++)
        rises[i] = wide_sub(brightness->at[vista_etc_transpose(h->texels[i])], base_brightness);
    choose_table(rises, table);
    fit[HALVES_ERROR] = wide_add(fit[HALVES_ERROR], table[0]);
    for (int c = 0; c < 3; c++)
        fit[HALVES_ERROR] = add_product(fit[HALVES_ERROR], times(base[c], 8),
                                        wide_sub(base[c], times(h->mean[c], 2)));
    fit[HALVES_MODE] = append(fit[HALVES_MODE], 8, table[1]);
    for (int i = 0; i < 8; i++) {
        const wide bit = wide_splat((float)(1 << h->texels[i]));
        fit[HALVES_SIGNS] = wide_add(fit[HALVES_SIGNS], wide_if_less(rises[i], zero, bit, zero));
        fit[HALVES_SIZES] =
            wide_add(fit[HALVES_SIZES], wide_if_less(table[2], wide_abs(rises[i]), bit, zero));
    }
}

/* Bases have 5 bits if the second is within -4 to 3 of the first, and otherwise 4. Returns 1 for 5
 * bits, or 0. */
static wide choose_bases(const half halves[2], wide bases[2][3], wide *packed)
{
    const wide zero = wide_splat(0), four = wide_splat(4);
    wide fine[2][3], coarse[2][3], spread = *packed = zero;
    for (int h = 0; h < 2; h++) {
        quantize_base(halves[h].mean, 31, fine[h]);
        quantize_base(halves[h].mean, 15, coarse[h]);
    }
    for (int c = 0; c < 3; c++)
        spread = wide_max(spread, wide_abs(plus(wide_sub(fine[1][c], fine[0][c]), 0.5f)));
    for (int c = 0; c < 3; c++) {
        const wide gap = wide_sub(fine[1][c], fine[0][c]);
        const wide near = append(fine[0][c], 8, wide_if_less(gap, zero, plus(gap, 8), gap));
        *packed = append(*packed, 256,
                         wide_if_less(spread, four, near, append(coarse[0][c], 16, coarse[1][c])));
        for (int h = 0; h < 2; h++)
            bases[h][c] =
                wide_if_less(spread, four, expanded(fine[h][c], 31), times(coarse[h][c], 17));
    }
    return wide_if_less(spread, four, wide_splat(1), zero);
}

static void try_halves(const channel rgb[3], const channel *brightness, int flip,
                       wide best[HALVES_SIZE])
{
    static const uint8_t texels[2][2][8] = {
        {{0, 1, 2, 3, 4, 5, 6, 7}, {8, 9, 10, 11, 12, 13, 14, 15}},
        {{0, 1, 4, 5, 8, 9, 12, 13}, {2, 3, 6, 7, 10, 11, 14, 15}}};
    half halves[2];
    for (int h = 0; h < 2; h++) {
        halves[h].texels = texels[flip][h];
        for (int c = 0; c < 3; c++) {
            wide sum = wide_splat(0);
            for (int i = 0; i < 8; i++)
                sum = wide_add(sum, rgb[c].at[vista_etc_transpose(texels[flip][h][i])]);
            halves[h].mean[c] = times(sum, 1 / 8.f);
        }
    }
    wide fit[HALVES_SIZE] = {0}, bases[2][3];
    const wide is_fine = choose_bases(halves, bases, &fit[HALVES_BASES]);
    for (int h = 0; h < 2; h++)
        add_half(brightness, &halves[h], bases[h], fit);
    fit[HALVES_MODE] = plus(times(append(fit[HALVES_MODE], 2, is_fine), 2), (float)flip);
    keep_better(best, fit, HALVES_SIZE);
}

/* Gives the error, and the codes at the corner, 4 texels to its right and 4 below it. */
static void fit_plane(const channel *values, float top, wide best[4])
{
    const wide mean = times(sum_of(values), 1 / 16.f);
    wide slopes[2] = {0};
    for (int i = 0; i < 16; i++) {
        const int x = i % 4, y = i / 4;
        slopes[0] = wide_add(slopes[0], times(values->at[i], ((float)x - 1.5f) / 20));
        slopes[1] = wide_add(slopes[1], times(values->at[i], ((float)y - 1.5f) / 20));
    }
    const wide ideal = wide_sub(mean, times(wide_add(slopes[0], slopes[1]), 1.5f));
    best[0] = best[1] = best[2] = best[3] = wide_splat(INFINITY);
    for (int side = -1; side <= 1; side += 2) {
        /* The error starts with what a GPU's rounding adds. */
        wide tried[4] = {wide_splat(1), quantized(plus(ideal, (float)side * 127 / top), top)};
        const wide corner = expanded(tried[1], top);
        wide middle = corner;
        for (int axis = 0; axis < 2; axis++) {
            tried[2 + axis] = quantized(append(slopes[axis], 4, ideal), top);
            const wide slope = times(wide_sub(expanded(tried[2 + axis], top), corner), 0.25f);
            middle = append(slope, 1.5f, middle);
            tried[0] =
                add_product(tried[0], times(slope, 20), wide_sub(slope, times(slopes[axis], 2)));
        }
        tried[0] = add_product(tried[0], times(middle, 16), wide_sub(middle, times(mean, 2)));
        keep_better(best, tried, 4);
    }
}

/* A mode other than halves is told by the first channel whose second base is out of range. This
 * sets the spare bits to make that channel `c`. */
static uint64_t overflowing(uint64_t bits, int c)
{
    const int at = 56 - 8 * c;
    for (int before = 56; before > at; before -= 8)
        bits |= (~bits >> (before + 6) & 1) << (before + 7);
    return bits | (uint64_t)((bits >> (at + 3) & 3) + (bits >> at & 3) < 4 ? 0x04 : 0xe0) << at;
}

static uint64_t pack_plane(const field points[3], int lane)
{
    const uint64_t corner = bits_of(&points[0], lane), right = bits_of(&points[1], lane);
    return overflowing(corner >> 12 << 56 | (corner >> 5 & 127) << 48 | (corner >> 3 & 3) << 43 |
                           (corner & 7) << 39 | right >> 14 << 34 | (uint64_t)1 << 33 |
                           (right & 0x3fff) << 19 | bits_of(&points[2], lane),
                       2);
}

/* Splits the texels in two by hue, and gives the codes of each group's mean. */
static void find_two_hues(const channel rgb[3], const channel *brightness, wide codes[2][3])
{
    channel offsets[3], side;
    wide axis[3], means[2][3];
    for (int c = 0; c < 3; c++) {
        const wide mean =
            times(wide_sub(sum_of(&rgb[c]), times(sum_of(brightness), 0.2f)), 1 / 16.f);
        for (int i = 0; i < 16; i++)
            offsets[c].at[i] =
                wide_sub(wide_sub(rgb[c].at[i], times(brightness->at[i], 0.2f)), mean);
    }
    find_principal_axis(offsets, axis);
    project(offsets, axis, &side);
    const range r = range_of(&side);
    for (int i = 0; i < 16; i++)
        side.at[i] = wide_if_less(side.at[i], times(wide_add(r.low, r.high), 0.5f), wide_splat(1),
                                  wide_splat(0));
    const wide count = clamped(sum_of(&side), 1, 15);
    for (int c = 0; c < 3; c++) {
        const wide sum = dot_of(&rgb[c], &side);
        means[0][c] = wide_div(sum, count);
        means[1][c] = wide_div(wide_sub(sum_of(&rgb[c]), sum), wide_sub(wide_splat(16), count));
    }
    for (int h = 0; h < 2; h++)
        quantize_base(means[h], 15, codes[h]);
}

/* Of each texel: its error from a hue, and the sum of its channels above it. */
typedef struct hue {
    channel errors, rises;
    wide packed;
} hue;

static void measure_hue(const channel rgb[3], const wide codes[3], hue *h)
{
    *h = (hue){.packed = append(append(codes[0], 16, codes[1]), 16, codes[2])};
    for (int c = 0; c < 3; c++) {
        const wide base = times(codes[c], 17);
        for (int i = 0; i < 16; i++) {
            h->errors.at[i] = add_product(h->errors.at[i], base, append(rgb[c].at[i], -2, base));
            h->rises.at[i] = wide_add(h->rises.at[i], wide_sub(rgb[c].at[i], base));
        }
    }
}

/* What moving a texel's paint by `distance`, the right way, adds to its error. */
static inline wide moved(wide rise, wide distance)
{
    return wide_mul(distance, wide_sub(times(distance, 3), times(wide_abs(rise), 2)));
}

/* In mode H both hues move, up or down. In mode T one stays, and the other may move or stay. */
enum { PAINTS_ERROR, PAINTS_LONE, PAINTS_INDEX, PAINTS_DISTANCE, PAINTS_SIZE };

/* PAINTS_LONE is the hue that stays, or 2 for mode H. */
static void choose_paints(const hue hues[2], wide best[PAINTS_SIZE])
{
    /* The order of H's hues holds a bit, so they must differ. */
    const wide alike = wide_if_less(wide_abs(wide_sub(hues[0].packed, hues[1].packed)),
                                    wide_splat(1), wide_splat(INFINITY), wide_splat(0));
    for (int index = 0; index < 8; index++) {
        const wide distance = wide_splat(vista_etc_distances[index]);
        wide errors[3] = {[2] = alike};
        for (int i = 0; i < 16; i++) {
            const wide a = hues[0].errors.at[i], b = hues[1].errors.at[i], still = wide_min(a, b);
            const wide moved_a = wide_add(a, moved(hues[0].rises.at[i], distance));
            const wide moved_b = wide_add(b, moved(hues[1].rises.at[i], distance));
            errors[0] = wide_add(errors[0], wide_min(still, moved_b));
            errors[1] = wide_add(errors[1], wide_min(still, moved_a));
            errors[2] = wide_add(errors[2], wide_min(moved_a, moved_b));
        }
        for (int lone = 0; lone < 3; lone++)
            keep_better(
                best,
                (wide[]){errors[lone], wide_splat((float)lone), wide_splat((float)index), distance},
                PAINTS_SIZE);
    }
}

/* For each texel, by columns: 4 for the second hue, 2 if its paint moves, and 1 if downward. */
static void choose_moves(const hue hues[2], const wide paints[PAINTS_SIZE], field moves[16])
{
    for (int i = 0; i < 16; i++) {
        wide best[2] = {wide_splat(INFINITY)};
        for (int h = 0; h < 2; h++) {
            const wide lone = paints[PAINTS_LONE], never = wide_splat(INFINITY);
            const wide error = hues[h].errors.at[i], rise = hues[h].rises.at[i];
            const wide stays[2] = {wide_if_less(lone, wide_splat(2), error, never),
                                   wide_splat(4 * (float)h)};
            const wide goes[2] = {
                wide_if_less(wide_abs(plus(lone, (float)-h)), wide_splat(1), never,
                             wide_add(error, moved(rise, paints[PAINTS_DISTANCE]))),
                wide_if_less(rise, wide_splat(0), plus(stays[1], 3), plus(stays[1], 2))};
            keep_better(best, stays, 2);
            keep_better(best, goes, 2);
        }
        moves[vista_etc_transpose(i)] = field_of(best[1]);
    }
}

typedef struct painted {
    field hues[2], lone, index, moves[16];
} painted;

static uint64_t pack_paints(const painted *p, int lane)
{
    const uint64_t lone = bits_of(&p->lone, lane), index = bits_of(&p->index, lane);
    const bool is_t = lone < 2, rises = bits_of(&p->hues[0], lane) < bits_of(&p->hues[1], lane);
    const uint64_t lead = is_t ? lone : rises == index % 2;
    const uint64_t first = bits_of(&p->hues[lead], lane), second = bits_of(&p->hues[!lead], lane);
    uint64_t bits = (uint64_t)1 << 33;
    for (int i = 0; i < 16; i++) {
        const uint64_t move = bits_of(&p->moves[i], lane), follows = move >> 2 != lead;
        const uint64_t high = is_t ? follows && move % 4 != 2 : follows;
        bits |= high << (16 + i) | ((is_t ? move >> 1 : move) & 1) << i;
    }
    if (is_t)
        return overflowing(bits | first >> 10 << 59 | (first & 0x3ff) << 48 | second << 36 |
                               index >> 1 << 34 | (index & 1) << 32,
                           0);
    return overflowing(bits | first >> 5 << 56 | (first >> 3 & 3) << 51 | (first & 7) << 47 |
                           second << 35 | index >> 2 << 34 | (index >> 1 & 1) << 32,
                       1);
}

/* Replaces the blocks whose `error` it beats. */
static void try_paints(const channel rgb[3], const channel *brightness, wide error,
                       uint64_t blocks[WIDE])
{
    wide codes[2][3], paints[PAINTS_SIZE] = {error};
    hue hues[2];
    find_two_hues(rgb, brightness, codes);
    for (int h = 0; h < 2; h++)
        measure_hue(rgb, codes[h], &hues[h]);
    choose_paints(hues, paints);
    const unsigned lanes = wide_above(error, paints[PAINTS_ERROR]);
    if (!lanes)
        return;
    painted p = {{field_of(hues[0].packed), field_of(hues[1].packed)},
                 field_of(paints[PAINTS_LONE]),
                 field_of(paints[PAINTS_INDEX])};
    choose_moves(hues, paints, p.moves);
    for (int lane = 0; lane < WIDE; lane++)
        if (lanes >> lane & 1)
            blocks[lane] = pack_paints(&p, lane);
}

static void encode_etc2(const channel rgb[3], uint64_t blocks[WIDE])
{
    channel brightness;
    for (int i = 0; i < 16; i++)
        brightness.at[i] = wide_add(wide_add(rgb[0].at[i], rgb[1].at[i]), rgb[2].at[i]);
    wide halves[HALVES_SIZE] = {wide_splat(INFINITY)}, plane[4] = {0};
    for (int flip = 0; flip < 2; flip++)
        try_halves(rgb, &brightness, flip, halves);
    for (int c = 0; c < 3; c++) {
        const float top = c == 1 ? 127 : 63;
        wide fit[4];
        fit_plane(&rgb[c], top, fit);
        for (int i = 0; i < 4; i++)
            plane[i] = append(plane[i], i ? top + 1 : 1, fit[i]);
    }
    const unsigned are_planes = wide_above(halves[HALVES_ERROR], plane[0]);
    const field points[3] = {field_of(plane[1]), field_of(plane[2]), field_of(plane[3])};
    const field bases = field_of(halves[HALVES_BASES]), mode = field_of(halves[HALVES_MODE]);
    const field signs = field_of(halves[HALVES_SIGNS]), sizes = field_of(halves[HALVES_SIZES]);
    for (int lane = 0; lane < WIDE; lane++)
        blocks[lane] = are_planes >> lane & 1
                           ? pack_plane(points, lane)
                           : bits_of(&bases, lane) << 40 | bits_of(&mode, lane) << 32 |
                                 bits_of(&signs, lane) << 16 | bits_of(&sizes, lane);
    try_paints(rgb, &brightness, wide_min(halves[HALVES_ERROR], plane[0]), blocks);
}

#endif
