/* The "Navigation" section of docs/performance.md gives the method. */
#include <math.h>

#include "bench/nav/baking.h"
#include "bench/nav/peer.h"
#include "bench/support/scene.h"
#include "tests/nav/plain.h"

enum { ROUNDS = 3, REQUESTS = 1000, SHARE = 8192 };
static const double LONGEST = 5000, CROWD_METRES = 1000;

typedef struct tally {
    uint32_t answers, found, updates;
    double length; /* of the last, as seen from above */
} tally;

static void count_answer(void *user, const vista_route_result *result)
{
    tally *t = user;
    t->answers++;
    t->found += result->outcome == VISTA_ROUTE_FOUND;
    t->length = 0;
    for (size_t at = 3; at < 3 * (size_t)result->point_count; at += 3)
        t->length += hypot(result->points[at] - result->points[at - 3],
                           result->points[at + 2] - result->points[at - 1]);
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
    const double start = bench_thread_seconds();
    for (; !t->answers; t->updates++)
        vista_scene_update(scene, 0);
    if (!t->found)
        exit(command_fail("a route between two floors of the layer was not found"));
    return bench_thread_seconds() - start;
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

static double random_metres(uint64_t *seed, double most)
{
    return ((double)((*seed = vista_hash_mix(*seed, 1)) >> 11) / 0x1p52 - 1) * most;
}

/* Over the routes that both sides find. */
typedef struct sums {
    double routes, cold, warm, peer, length, peer_length, tiles, updates;
} sums;

static void compare_route(const char *world, const plain_grid *grid, const uint32_t ends[2],
                          sums *all)
{
    double cold = INFINITY, warm = INFINITY, peer = INFINITY, peer_length = 0, from[3], to[3];
    double tiles = 0, updates = 0;
    tally t;
    plain_position(grid, ends[0], from);
    plain_position(grid, ends[1], to);
    for (int round = 0; round < ROUNDS; round++) {
        const double start = bench_thread_seconds();
        peer_length = peer_route(from, to);
        peer = fmin(peer, bench_thread_seconds() - start);
        vista_scene *scene = open_scene(world, (vista_nav_options){0});
        cold = fmin(cold, time_route(scene, grid, ends, &t));
        tiles = (double)stats_of(scene).tiles_read, updates = t.updates;
        warm = fmin(warm, time_route(scene, grid, ends, &t));
        vista_scene_destroy(scene);
    }
    if (peer_length == 0)
        return;
    all->routes++;
    all->tiles += tiles, all->updates += updates;
    all->cold += cold, all->warm += warm, all->peer += peer;
    all->length += t.length, all->peer_length += peer_length;
}

/* Routes whose ends are that far apart, at random within the longest's circle. */
static void compare_routes(const char *world, const plain_grid *grid, double metres, int count,
                           cJSON *row)
{
    sums all = {0};
    uint64_t seed = 7;
    for (int i = 0; i < count; i++) {
        const double angle = 180 * VISTA_RADIANS * i / count, room = (LONGEST - metres) / 2;
        const double x = random_metres(&seed, room), z = random_metres(&seed, room);
        const double dx = metres / 2 * cos(angle), dz = metres / 2 * sin(angle);
        const uint32_t ends[] = {floor_near(grid, x - dx, z - dz),
                                 floor_near(grid, x + dx, z + dz)};
        compare_route(world, grid, ends, &all);
    }
    bench_add(row, "routes", count, 0);
    bench_add(row, "detourFound", all.routes, 0);
    bench_add(row, "routeMs", all.cold * 1000 / all.routes, 3);
    bench_add(row, "routeInMemoryMs", all.warm * 1000 / all.routes, 3);
    bench_add(row, "detourMs", all.peer * 1000 / all.routes, 3);
    bench_add(row, "inMemoryVsDetour", all.peer / all.warm, 2);
    bench_add(row, "lengthVsDetour", all.length / all.peer_length, 3);
    bench_add(row, "tilesRead", all.tiles / all.routes, 0);
    bench_add(row, "routeUpdates", all.updates / all.routes, 0);
}

static void ends_across(const plain_grid *grid, double degrees, uint32_t ends[2])
{
    const double x = LONGEST / 2 * cos(degrees * VISTA_RADIANS);
    const double z = LONGEST / 2 * sin(degrees * VISTA_RADIANS);
    ends[0] = floor_near(grid, -x, -z);
    ends[1] = floor_near(grid, x, z);
}

typedef VISTA_ARRAY(double) timings;

/* Threads finish their work between updates, and only the updates are timed. */
static void time_update(vista_scene *scene, timings *times)
{
    const double start = bench_thread_seconds();
    vista_scene_update(scene, 0);
    bench_need(VISTA_PUSH(NULL, *times, (bench_thread_seconds() - start) * 1000) ? scene : NULL);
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
    const char *world = bake_both(report);
    if (!world)
        return;
    bench_check(plain_load(&grid, world, &(vista_nav_options)VISTA_NAV_OPTIONS_INIT, &bench_error));
    bench_add(report, "floors", (double)grid.nodes.count, 0);
    compare_routes(world, &grid, 100, 40, cJSON_AddObjectToObject(report, "100m"));
    compare_routes(world, &grid, 1000, 20, cJSON_AddObjectToObject(report, "1km"));
    compare_routes(world, &grid, LONGEST, 6, report);
    measure_generating(world, &grid, report);
    measure_crowd(world, &grid, report);
    plain_free(&grid);
}

int main(int argc, const char **argv)
{
    return bench_main(
        argc, argv, "Bake real terrain and find routes on it, against Recast and Detour.", measure);
}
