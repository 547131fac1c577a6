/* The parts of the baking benchmark. Each adds its figures to the report. */
#ifndef VISTA_BENCH_BAKE_H
#define VISTA_BENCH_BAKE_H

#include "bench/support/bench.h"

/* It reads the peak memory of child processes, so it must start the first of them. */
void measure_world_bakes(cJSON *report);

void measure_chains(cJSON *report);

#endif
