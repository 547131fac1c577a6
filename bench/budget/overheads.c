#include <math.h>

#include "bench/budget/runs.h"
#include "bench/support/scene.h"

enum { PLAIN, PLANNED, IDLE_ZONES, KINDS, STEPS = 2000 };

/* By pairs of steps, in which each plain scene has had the sink once. */
static double share_added(const double *with, const double *without)
{
    double ratios[STEPS / 2];
    for (int step = 0; step < STEPS; step += 2)
        ratios[step / 2] = (with[step] + with[step + 1]) / (without[step] + without[step + 1]);
    return bench_percentile(ratios, STEPS / 2, 0.5) - 1;
}

/* The three scenes take turns frame by frame, so that the machine's moods fall on all alike. */
void measure_overheads(cJSON *report)
{
    static double ms[KINDS][STEPS];
    const char *world = bench_world("million.vista", &bench_million);
    vista_profiler *profiler = bench_need(vista_profiler_create());
    vista_scene *scenes[KINDS];
    vista_view view = {sizeof view, .position = {2000, 2, 2500}};
    double clocks[KINDS] = {0}, medians[KINDS];
    for (int kind = 0; kind < KINDS; kind++) {
        scenes[kind] = bench_open(
            world,
            kind == PLANNED ? "{\"ranges\": {\"detailed\": 6000}, \"budget\": {\"enabled\": true, "
                              "\"mode\": \"predictive\", \"maxTriangles\": 200000}}"
                            : "{\"ranges\": {\"detailed\": 6000}}",
            (vista_scene_options){.synchronous = true});
        bench_settle(scenes[kind], &view, &clocks[kind]);
    }
    for (int step = 0; step < STEPS; step++) {
        view.position[2] -= 0.5;
        for (int which = 0; which < KINDS; which++) {
            /* The two plain scenes swap the sink, so that neither's turn or memory counts. */
            const int kind = step % 2 ? IDLE_ZONES - which : which;
            vista_scene_set_zone_sink(scenes[which],
                                      kind == IDLE_ZONES ? vista_profiler_sink(profiler) : NULL);
            ms[kind][step] = bench_update(scenes[which], &view, &clocks[which]);
        }
    }
    bench_add(report, "idleZonesShare", share_added(ms[IDLE_ZONES], ms[PLAIN]), 4);
    cJSON *row = cJSON_AddObjectToObject(report, "million");
    bench_add(row, "items", vista_scene_plan(scenes[PLANNED])->items, 0);
    bench_add(row, "reduced", vista_scene_plan(scenes[PLANNED])->reduced_items, 0);
    for (int kind = 0; kind < KINDS; kind++) {
        medians[kind] = bench_percentile(ms[kind], STEPS, 0.5);
        vista_scene_destroy(scenes[kind]);
    }
    bench_add(row, "plainMs", medians[PLAIN], 3);
    bench_add(row, "plannedMs", medians[PLANNED], 3);
    bench_add(report, "planVsPlain", medians[PLANNED] / medians[PLAIN], 2);
    vista_profiler_destroy(profiler);
}
