#ifndef VISTA_BENCH_NAV_BAKING_H
#define VISTA_BENCH_NAV_BAKING_H

#include "bench/support/bench.h"

/* Bakes the hills for both sides, and reports what that took. Returns our world, or NULL if the
 * data is missing. */
const char *bake_both(cJSON *report);

#endif
