/* The crowd in the loop that a game would write for itself. */
#ifndef VISTA_BENCH_GROUPS_NATIVE_H
#define VISTA_BENCH_GROUPS_NATIVE_H

#include "bench/groups/crowd.h"

/* With `levels_only` it chooses levels and no more, as three.js does. Otherwise it gives all of our
 * answers, and lists the groups whose level or visibility changed. */
crowd_result native_measure(uint32_t count, bool levels_only);

#endif
