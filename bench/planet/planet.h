/* The "Planet" section of docs/performance.md gives the method. */
#ifndef VISTA_BENCH_PLANET_H
#define VISTA_BENCH_PLANET_H

#include "bench/support/real.h"

/* Bakes the generated globe, and returns its path. */
const char *planet_bake(cJSON *report);

/* The FlightGear sample against SimGear. */
void planet_measure_scenery(cJSON *report);

#endif
