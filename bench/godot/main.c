/* The "Godot" section of docs/performance.md gives the method. */
#include <stdio.h>
#include <stdlib.h>

#include "bench/godot/objects.h"
#include "bench/world/trips.h"
#include "src/base/vector.h"
#include "store/text/json.h"

enum { ROUNDS = 3, SMALLEST_CHUNK = 32, LARGEST_CHUNK = 512 };

static const char RUN[] = SOURCE_DIR "/bench/godot/run.sh";

/* The scene shows objects as far as the peers do. */
#define RANGES "\"ranges\": {\"detailed\": 6000}"

typedef struct figures {
    double ms, triangles, bytes, start_seconds;
} figures;

typedef struct race {
    const char *renderer, *world, *settings, *objects;
    double middle;
} race;

/* The arguments end in NULL, after the script and at most four more. */
static cJSON *run_godot(const char *renderer, const char *const arguments[5])
{
    const char *const words[] = {RUN,          renderer,     arguments[0], arguments[1],
                                 arguments[2], arguments[3], arguments[4], NULL};
    const char *said = bench_path("peer.json"), *log = bench_path("godot.log");
    cJSON *result = NULL;
    remove(said);
    if (!bench_run(words, log))
        exit(command_fail("Godot failed: see %s. scripts/bench godot builds the add-on", log));
    bench_check(vista_json_read(said, &result, &bench_error));
    return result;
}

static double number_at(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

/* The best of some runs, since Godot's first fills its cache of shaders. */
static figures run_contender(const race *r, const char *name, const char *file, const char *more,
                             int rounds)
{
    figures best = {INFINITY, INFINITY, INFINITY, INFINITY};
    char middle[32];
    snprintf(middle, sizeof middle, "%g", r->middle);
    for (int round = 0; round < rounds; round++) {
        cJSON *said = run_godot(r->renderer, (const char *[]){"race.gd", name, middle, file, more});
        best = (figures){fmin(best.ms, number_at(said, "ms")), number_at(said, "triangles"),
                         fmin(best.bytes, number_at(said, "bytes")),
                         fmin(best.start_seconds, number_at(said, "startSeconds"))};
        cJSON_Delete(said);
    }
    return best;
}

static void add_figures(cJSON *report, const char *name, figures f)
{
    cJSON *row = cJSON_AddObjectToObject(report, name);
    bench_add(row, "ms", f.ms, 3);
    bench_add(row, "triangles", f.triangles, 0);
    bench_add(row, "bytes", f.bytes, 0);
    bench_add(row, "startSeconds", f.start_seconds, 3);
}

static race lay_out(const char *renderer, double bucket, uint32_t rocks, const char *settings)
{
    const synth_spec spec = {3, bucket, .no_terrain = true, .flat = true, .rocks = rocks};
    const char *world = bench_world("godot.vista", &spec);
    return (race){renderer, world, settings, write_objects(world, settings), 4 * bucket};
}

static race lay_out_nodes(const char *renderer)
{
    return lay_out(renderer, 158, 1563,
                   "{" RANGES ", \"categories\": {\"props\": {\"maxLevel\": 2}}}");
}

static void race_nodes(const race *r, int rounds, figures *ours, figures *nodes, cJSON *report)
{
    *ours = run_contender(r, "ours", r->world, r->settings, rounds);
    *nodes = run_contender(r, "nodes", r->objects, NULL, rounds);
    if (fabs(ours->triangles / nodes->triangles - 1) > 0.05)
        exit(command_fail("we draw %.0f triangles and the nodes %.0f", ours->triangles,
                          nodes->triangles));
    add_figures(report, "ours", *ours);
    add_figures(report, "nodes", *nodes);
    bench_add(report, "vsNodes", nodes->ms / ours->ms, 1);
}

/* Godot itself takes memory and time to start, so those are also counted beyond an empty scene's.
 */
static void compare_starts(figures ours, figures nodes, figures empty, cJSON *report)
{
    add_figures(report, "empty", empty);
    bench_add(report, "memoryVsNodes", (nodes.bytes - empty.bytes) / (ours.bytes - empty.bytes), 1);
    bench_add(report, "startVsNodes",
              (nodes.start_seconds - empty.start_seconds) /
                  (ours.start_seconds - empty.start_seconds),
              1);
    bench_add(report, "processMemoryVsNodes", nodes.bytes / ours.bytes, 1);
    bench_add(report, "processStartVsNodes", nodes.start_seconds / ours.start_seconds, 1);
}

/* Smaller chunks draw less and cost more. The peer has the largest that costs as much as we do. */
static void race_chunks(const char *renderer, cJSON *report)
{
    const race r = lay_out(renderer, bench_million.bucket, bench_million.rocks, "{" RANGES "}");
    const figures ours = run_contender(&r, "ours", r.world, r.settings, ROUNDS);
    cJSON *million = cJSON_AddObjectToObject(report, "million");
    figures peer = {0};
    add_figures(million, "ours", ours);
    for (int side = LARGEST_CHUNK; side >= SMALLEST_CHUNK && peer.ms < ours.ms; side /= 2) {
        char text[16];
        snprintf(text, sizeof text, "%d", side);
        peer = run_contender(&r, "chunks", r.objects, text, ROUNDS);
        add_figures(million, text, peer);
    }
    bench_add(report, "vsMultiMesh", peer.triangles / ours.triangles, 2);
    bench_add(report, "cpuVsMultiMesh", peer.ms / ours.ms, 2);
}

static const char *write_path(trip *t)
{
    static float path[TRIP_FRAMES][6];
    for (int frame = 0; frame < TRIP_FRAMES; frame++) {
        const vista_view view = trip_view(t, frame);
        vista_vec3_narrow(path[frame], vista_vec3_load(view.position));
        memcpy(path[frame] + 3, view.forward, sizeof view.forward);
    }
    const char *file = bench_path("path.bin");
    bench_check(vista_file_write(file, path, sizeof path, &bench_error));
    return file;
}

/* The best of some flights, since one frame that the system interrupts decides a flight's figure.
 */
static void fly(const char *renderer, const char *island, cJSON *report)
{
    const char *path = write_path(&trips[1]);
    double median = 0, slowest = INFINITY, progress = 0;
    for (int round = 0; round < ROUNDS; round++) {
        cJSON *said = run_godot(renderer, (const char *[5]){"flight.gd", island, path});
        double ms[TRIP_FRAMES];
        for (int frame = 0; frame < TRIP_FRAMES; frame++)
            ms[frame] =
                cJSON_GetNumberValue(cJSON_GetArrayItem(cJSON_GetObjectItem(said, "ms"), frame));
        if (bench_percentile(ms, TRIP_FRAMES, 1) < slowest) {
            slowest = bench_percentile(ms, TRIP_FRAMES, 1);
            median = bench_percentile(ms, TRIP_FRAMES, 0.5);
            progress = number_at(said, "leastProgress");
        }
        cJSON_Delete(said);
    }
    cJSON *flight = cJSON_AddObjectToObject(report, "flight");
    bench_add(flight, "medianMs", median, 3);
    bench_add(flight, "slowestMs", slowest, 3);
    bench_add(flight, "leastProgress", progress, 3);
    bench_add(report, "slowestVsMedian", slowest / median, 1);
}

/* Forward+ runs only what it can in minutes, since its driver works out every vertex. */
static void measure(cJSON *report)
{
    const char *island = bake_island();
    race r = lay_out_nodes("gl_compatibility");
    figures ours, nodes;
    lay_trips(island);
    race_nodes(&r, ROUNDS, &ours, &nodes, report);
    compare_starts(ours, nodes, run_contender(&r, "empty", NULL, NULL, ROUNDS), report);
    race_chunks(r.renderer, report);
    fly(r.renderer, island, report);

    cJSON *forward = cJSON_AddObjectToObject(report, "forwardPlus");
    r = lay_out_nodes("forward_plus");
    race_nodes(&r, 1, &ours, &nodes, forward);
    fly(r.renderer, island, forward);
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv, "The Godot add-on, against Godot's own nodes and MultiMeshes.",
                      measure);
}
