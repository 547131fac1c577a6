/* Disjoint sets. Each member names a lower one of its set, and the lowest names itself. */
#ifndef VISTA_NAV_GRID_SETS_H
#define VISTA_NAV_GRID_SETS_H

#include <stdint.h>

static inline uint32_t vista_sets_lowest(uint32_t *sets, uint32_t member)
{
    for (; sets[member] != member; member = sets[member])
        sets[member] = sets[sets[member]];
    return member;
}

static inline void vista_sets_join(uint32_t *sets, uint32_t a, uint32_t b)
{
    a = vista_sets_lowest(sets, a), b = vista_sets_lowest(sets, b);
    sets[a > b ? a : b] = a > b ? b : a;
}

#endif
