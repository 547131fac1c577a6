/* The demo island, and the paths that the benchmarks take over it. */
#ifndef VISTA_BENCH_TRIPS_H
#define VISTA_BENCH_TRIPS_H

#include "bench/support/scene.h"
#include "tools/flight/path.h"

enum { TRIP_COUNT = 3, TRIP_SECONDS = 20, TRIP_FRAMES = TRIP_SECONDS * BENCH_FPS };

/* A straight line over the ground, looking from side to side. */
typedef struct trip {
    const char *name;
    double speed, above;
    path_point points[TRIP_SECONDS + 1];
} trip;

extern trip trips[TRIP_COUNT];

/* Returns the world's path. */
const char *bake_island(void);

/* The walk goes through the village, and the flights inland from the demo's viewpoint. */
void lay_trips(const char *world);

vista_view trip_view(trip *t, int frame);

#endif
