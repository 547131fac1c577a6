/* Scenes for the benchmarks of the runtime. */
#ifndef VISTA_BENCH_SCENE_H
#define VISTA_BENCH_SCENE_H

#include <vistalod/vistalod.h>

#include "bench/support/bench.h"
#include "tests/synth/synth.h"

/* 1,000,000 rocks of four levels on 4 by 4 km. */
static const synth_spec bench_million = {
    3, 500, .no_terrain = true, .flat = true, .rocks = 15625, .size_spread = 0.5};

/* Makes the world afresh, and returns its path. */
const char *bench_world(const char *name, const synth_spec *spec);

/* `settings` is JSON. The options need no size. */
vista_scene *bench_open(const char *world, const char *settings, vista_scene_options options);

/* The distance within which the default settings refine a tile of that error. */
double bench_refine_distance(double error);

enum { BENCH_FPS = 60 };

/* One update of view 0, a frame on, once loads have finished. Returns its
 * milliseconds. */
double bench_update(vista_scene *scene, const vista_view *view, double *clock);

/* Until the view has all that it wants and nothing fades. */
void bench_settle(vista_scene *scene, const vista_view *view, double *clock);

#endif
