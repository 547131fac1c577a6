/* The constants of ETC2 and EAC, from the Khronos Data Format Specification. */
#ifndef VISTA_TEXTURE_ETC_TABLES_H
#define VISTA_TEXTURE_ETC_TABLES_H

#include <stdbool.h>
#include <stdint.h>

/* The small and the large step of brightness from a base colour, either way. */
static const uint8_t vista_etc_steps[8][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                              {18, 60}, {24, 80}, {33, 106}, {47, 183}};

/* Of the modes T and H: the distances, and for each code which colour it takes and which way. */
static const uint8_t vista_etc_distances[8] = {3, 6, 11, 16, 23, 32, 41, 64};

static inline int vista_etc_paint_color(bool is_t, unsigned code)
{
    return code >= (is_t ? 1U : 2U);
}

static inline int vista_etc_paint_sign(bool is_t, unsigned code)
{
    return is_t ? (code == 1) - (code == 3) : code % 2 ? -1 : 1;
}

static inline int vista_eac_step(unsigned table, unsigned code)
{
    static const uint8_t up[16][4] = {{2, 5, 8, 14}, {2, 6, 9, 12}, {1, 4, 7, 12}, {1, 3, 5, 12},
                                      {2, 5, 7, 11}, {2, 6, 8, 10}, {3, 6, 7, 10}, {2, 4, 7, 10},
                                      {1, 5, 7, 9},  {1, 4, 7, 9},  {1, 3, 7, 9},  {1, 4, 6, 9},
                                      {2, 3, 6, 9},  {0, 1, 2, 9},  {3, 5, 7, 8},  {2, 4, 6, 8}};
    return code < 4 ? -1 - up[table][code] : up[table][code - 4];
}

/* These formats count texels by columns. Given one such number, this is the other. */
static inline int vista_etc_transpose(int texel)
{
    return texel % 4 * 4 + texel / 4;
}

#endif
