/* The same height map as a pyramid of tiles, in the two formats that web maps stream. */
#ifndef VISTA_BENCH_LOAD_PYRAMID_H
#define VISTA_BENCH_LOAD_PYRAMID_H

#include "bench/support/bench.h"

/* Adds each peer's bytes for all levels and its time to decode the finest, and ours against them.
 */
void measure_pyramids(const char *map, double max_error, double our_bytes, double our_ms,
                      cJSON *report);

#endif
