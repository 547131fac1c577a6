/* The encoder of EAC: one channel, as steps from a base. Part of kernels.c. */
#ifndef VISTA_TEXTURE_ENCODE_EAC_H
#define VISTA_TEXTURE_ENCODE_EAC_H

#include "src/texture/etc_tables.h"
#include "src/texture/lanes.h"

/* A fit of EAC is its error, its head, and the codes of 8 texels twice. */
static void try_eac_table(const channel *values, range r, unsigned table, wide best[4])
{
    const float span = (float)(2 * vista_eac_step(table, 7) + 1);
    const wide scale =
        rounded(clamped(plus(times(wide_sub(r.high, r.low), 1 / span), 0.3f), 1, 15));
    const wide base =
        rounded(clamped(times(wide_add(wide_add(r.low, r.high), scale), 0.5f), 0, 255));
    wide levels[8],
        fit[4] = {wide_splat(0), plus(times(append(base, 16, scale), 16), (float)table)};
    for (unsigned code = 0; code < 8; code++)
        levels[code] = clamped(append(scale, (float)vista_eac_step(table, code), base), 0, 255);
    for (int i = 0; i < 16; i++) {
        /* The code rides below the miss, so that one minimum finds both. */
        wide least = wide_splat(INFINITY);
        for (int code = 0; code < 8; code++) {
            const wide miss = wide_abs(wide_sub(values->at[vista_etc_transpose(i)], levels[code]));
            least = wide_min(least, plus(miss, (float)code / 16));
        }
        const wide miss = rounded(least);
        fit[0] = add_product(fit[0], miss, miss);
        fit[2 + i / 8] = append(fit[2 + i / 8], 8, times(wide_sub(least, miss), 16));
    }
    keep_better(best, fit, 4);
}

static void encode_eac(const channel *values, uint64_t blocks[WIDE])
{
    static const uint8_t tables[] = {13, 0, 3, 7, 11, 14}; /* the others add little */
    const range r = range_of(values);
    wide best[4] = {wide_splat(INFINITY)};
    for (size_t i = 0; i < sizeof tables && wide_above(best[0], wide_splat(0)); i++)
        try_eac_table(values, r, tables[i], best);
    const field head = field_of(best[1]), left = field_of(best[2]), right = field_of(best[3]);
    for (int lane = 0; lane < WIDE; lane++)
        blocks[lane] =
            bits_of(&head, lane) << 48 | bits_of(&left, lane) << 24 | bits_of(&right, lane);
}

#endif
