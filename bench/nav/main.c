/* The "Navigation" section of docs/performance.md gives the method. */
#include <math.h>

#include "bench/support/real.h"
#include "tests/nav/plain.h"

enum { ROUTES = 6, ROUNDS = 3, REQUESTS = 1000, SHARE = 8192 };
static const double DISTANCE = 5000, CROWD_METRES = 1000;

/* The hills above Monaco, 6 km square and wooded. */
static const char hills[] =
    "{\"area\": {\"lon\": [7.350, 7.425], \"lat\": [43.745, 43.799]},"
    " \"terrain\": {\"source\": \"@/terrain/N43E007.hgt\"},"
    " \"models\": {\"tree\": {\"source\": \"@/models/ez-tree/oak_large.glb\", \"category\": "
    "\"vegetation\", \"height\": 15}},"
    " \"scatter\": [{\"model\": \"tree\", \"perHectare\": 10, \"maxSlope\": 40}],"
    " \"nav\": {\"seeds\": {\"x\": 0, \"z\": 0}, \"cellSize\": 1, \"slope\": 35}}";

typedef struct tally {
    uint32_t answers, found, updates;
    double length;
} tally;

static void count_answer(void *user, const vista_route_result *result)
{
    tally *t = user;
    t->answers++;
    t->found += result->outcome == VISTA_ROUTE_FOUND;
    t->length = result->length;
}

/* On this thread alone, loading included, as the peer runs. */
static vista_scene *open_scene(const char *world, vista_nav_options options)
{
    vista_scene *scene = bench_open(world, "{}", (vista_scene_options){.synchronous = true});
    options.size = sizeof options;
    options.steps_per_update = SHARE;
    bench_check(vista_nav_start(scene, &options, &bench_error));
    return scene;
}

static void ask(vista_scene *scene, const plain_grid *grid, const uint32_t ends[2], tally *t)
{
    vista_route_def def = {sizeof def, .done = count_answer, .user = t};
    plain_position(grid, ends[0], def.from);
    plain_position(grid, ends[1], def.to);
    bench_check(vista_route_request(scene, &def, NULL, &bench_error));
}

static double time_route(vista_scene *scene, const plain_grid *grid, const uint32_t ends[2],
                         tally *t)
{
    *t = (tally){0};
    ask(scene, grid, ends, t);
    const double start = vista_clock();
    for (; !t->answers; t->updates++)
        vista_scene_update(scene, 0);
    if (!t->found)
        exit(command_fail("a route that the plain search finds was not found"));
    return vista_clock() - start;
}

static vista_nav_stats stats_of(const vista_scene *scene)
{
    vista_nav_stats stats = VISTA_NAV_STATS_INIT;
    vista_nav_read_stats(scene, &stats);
    return stats;
}

/* The first floor on the way from a place to the origin, which is one. */
static uint32_t floor_near(const plain_grid *grid, double x, double z)
{
    uint32_t node;
    while ((node = plain_node_at(grid, x, z)) == VISTA_NONE)
        x *= 0.999, z *= 0.999;
    return node;
}

typedef struct sums {
    double cold, warm, plain, cells, tiles, updates;
    double least_ratio, worst_length;
} sums;

static void compare_route(const char *world, plain_grid *grid, const uint32_t ends[2], sums *all)
{
    double cold = INFINITY, warm = INFINITY, plain = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        tally t;
        plain_reset(grid);
        const double start = vista_clock(), shortest = plain_search(grid, ends[0], ends[1]);
        plain = fmin(plain, vista_clock() - start);
        vista_scene *scene = open_scene(world, (vista_nav_options){0});
        cold = fmin(cold, time_route(scene, grid, ends, &t));
        all->updates += (double)t.updates / ROUNDS;
        warm = fmin(warm, time_route(scene, grid, ends, &t));
        all->tiles += (double)stats_of(scene).tiles_read / ROUNDS;
        all->worst_length = fmax(all->worst_length, t.length / shortest);
        vista_scene_destroy(scene);
    }
    all->cold += cold, all->warm += warm, all->plain += plain;
    all->cells += (double)grid->expanded;
    all->least_ratio = fmin(all->least_ratio, plain / cold);
}

static void ends_across(const plain_grid *grid, double degrees, uint32_t ends[2])
{
    const double x = DISTANCE / 2 * cos(degrees * VISTA_RADIANS);
    const double z = DISTANCE / 2 * sin(degrees * VISTA_RADIANS);
    ends[0] = floor_near(grid, -x, -z);
    ends[1] = floor_near(grid, x, z);
}

static void measure_long_routes(const char *world, plain_grid *grid, cJSON *report)
{
    sums all = {.least_ratio = INFINITY};
    uint32_t ends[2];
    for (int i = 0; i < ROUTES; i++) {
        ends_across(grid, 180.0 * i / ROUTES, ends);
        compare_route(world, grid, ends, &all);
    }
    bench_add(report, "floors", (double)grid->nodes.count, 0);
    bench_add(report, "routeMs", all.cold * 1000 / ROUTES, 1);
    bench_add(report, "routeInMemoryMs", all.warm * 1000 / ROUTES, 1);
    bench_add(report, "plainSearchMs", all.plain * 1000 / ROUTES, 1);
    bench_add(report, "plainNsPerCell", all.plain * 1e9 / all.cells, 0);
    bench_add(report, "vsPlainSearch", all.plain / all.cold, 1);
    bench_add(report, "leastVsPlainSearch", all.least_ratio, 1);
    bench_add(report, "inMemoryVsPlainSearch", all.plain / all.warm, 1);
    bench_add(report, "worstLengthVsShortest", all.worst_length, 3);
    bench_add(report, "tilesRead", all.tiles / ROUTES, 0);
    bench_add(report, "routeUpdates", all.updates / ROUTES, 0);
}

typedef VISTA_ARRAY(double) timings;

/* Threads finish their work between updates, and only the updates are timed. */
static void time_update(vista_scene *scene, timings *times)
{
    const double start = vista_clock();
    vista_scene_update(scene, 0);
    bench_need(VISTA_PUSH(NULL, *times, (vista_clock() - start) * 1000) ? scene : NULL);
    vista_nav_wait(scene);
}

static void measure_generating(const char *world, const plain_grid *grid, cJSON *report)
{
    vista_scene *scene = bench_open(world, "{}", (vista_scene_options){0});
    const vista_nav_options options = {sizeof options, .slope = 35, .cell_size = 1,
                                       .ignore_layer = true};
    timings times = {0};
    uint32_t ends[2];
    tally t = {0};
    bench_check(vista_nav_start_threaded(scene, &options, 1, &bench_error));
    ends_across(grid, 30, ends);
    ask(scene, grid, ends, &t);
    const double start = vista_clock();
    while (!t.answers)
        time_update(scene, &times);
    bench_add(report, "generatedRouteMs", (vista_clock() - start) * 1000, 0);
    bench_add(report, "generatedTiles", (double)stats_of(scene).tiles_made, 0);
    bench_add(report, "generatedUpdates", (double)times.count, 0);
    bench_add(report, "generatedP99UpdateMs", bench_percentile(times.items, times.count, 0.99), 2);
    VISTA_FREE_ARRAY(NULL, times);
    vista_scene_destroy(scene);
}

static double random_metres(uint64_t *seed, double most)
{
    return ((double)((*seed = vista_hash_mix(*seed, 1)) >> 11) / 0x1p52 - 1) * most;
}

static void measure_crowd(const char *world, const plain_grid *grid, cJSON *report)
{
    vista_scene *scene = bench_open(world, "{}", (vista_scene_options){0});
    const vista_nav_options options = {sizeof options, .steps_per_update = SHARE};
    timings times = {0};
    uint64_t seed = 1;
    uint32_t most_steps = 0;
    tally t = {0};
    bench_check(vista_nav_start(scene, &options, &bench_error));
    for (int i = 0; i < REQUESTS; i++) {
        uint32_t ends[2];
        for (int end = 0; end < 2; end++) {
            const double x = random_metres(&seed, CROWD_METRES);
            ends[end] = floor_near(grid, x, random_metres(&seed, CROWD_METRES));
        }
        ask(scene, grid, ends, &t);
    }
    while (t.answers < REQUESTS) {
        time_update(scene, &times);
        most_steps = VISTA_MAX(most_steps, stats_of(scene).steps);
    }
    if (t.found < REQUESTS || most_steps > SHARE)
        exit(command_fail("%u of %d routes were found, with up to %u steps of %d in an update",
                          (unsigned)t.found, REQUESTS, (unsigned)most_steps, SHARE));
    bench_add(report, "requests", REQUESTS, 0);
    bench_add(report, "updates", (double)times.count, 0);
    bench_add(report, "stepsPerUpdate", SHARE, 0);
    bench_add(report, "mostSteps", most_steps, 0);
    bench_add(report, "medianUpdateMs", bench_percentile(times.items, times.count, 0.5), 2);
    bench_add(report, "p99UpdateMs", bench_percentile(times.items, times.count, 0.99), 2);
    bench_add(report, "maxUpdateMs", bench_percentile(times.items, times.count, 1), 2);
    VISTA_FREE_ARRAY(NULL, times);
    vista_scene_destroy(scene);
}

static void measure(cJSON *report)
{
    plain_grid grid;
    const char *world = bench_bake("hills.vista", hills, report);
    if (!world)
        return;
    bench_check(plain_load(&grid, world, &(vista_nav_options)VISTA_NAV_OPTIONS_INIT, &bench_error));
    measure_long_routes(world, &grid, report);
    measure_generating(world, &grid, report);
    measure_crowd(world, &grid, report);
    plain_free(&grid);
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv, "Find long routes on real terrain, against a plain A* search.",
                      measure);
}
