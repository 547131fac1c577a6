#ifndef VISTA_BENCH_PAGING_LATENCY_H
#define VISTA_BENCH_PAGING_LATENCY_H

#include "bench/support/scene.h"

/* Makes the scene stream `world` from a source that answers `seconds` late on `clock`. */
void stream_with_latency(vista_scene *scene, const char *world, const double *clock,
                         double seconds);

#endif
