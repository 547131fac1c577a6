#ifndef VISTA_BENCH_BUDGET_RUNS_H
#define VISTA_BENCH_BUDGET_RUNS_H

#include "bench/support/bench.h"

enum { FRAMES = 450, UNBUDGETED = 0, REACTIVE, PREDICTIVE, MODES };

/* One flight in each mode. */
typedef struct runs {
    double ms[MODES][FRAMES], target;
} runs;

static const char *const mode_names[MODES] = {"none", "reactive", "predictive"};

/* As an SVG file. */
void plot_runs(const runs *r, const char *title, const char *path);

/* What planning and idle zones add to an update of 1,000,000 instances. */
void measure_overheads(cJSON *report);

#endif
