/* The "Flight" section of docs/performance.md gives the method. Each side flies in a process of its
 * own, so that its peak memory is its own. */
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/flight/peer.h"
#include "bench/support/real.h"
#include "src/base/vector.h"
#include "store/archive/archive.h"

enum { FPS = 60, STOPS = 4, FLIGHT_FRAMES = 3 * FPS, SPEED = 100, MAX_NODES = 1 << 16 };

/* Like the peer, it loads only what is in view, and does not fade. */
static const char settings[] = "{\"paging\": {\"outOfView\": false, \"fadeSeconds\": 0,"
                               " \"prefetchSeconds\": 0}, \"visibility\": {\"occlusion\": false}}";

typedef struct outcome {
    double ready_seconds, worst_ms, peak_bytes, drawn;
} outcome;

static vista_scene *ours; /* NULL in the peer's process */

static bool run_frame(const vista_view *view, double time)
{
    if (!ours)
        return peer_frame(view, time);
    bench_check(vista_view_set(ours, 0, view, &bench_error));
    vista_scene_update(ours, time);
    return vista_view_progress(ours, 0) == 1;
}

static bool timed_frame(const vista_view *view, outcome *result)
{
    const double start = vista_clock();
    const bool ready = run_frame(view, start);
    const double spent = vista_clock() - start;
    result->worst_ms = fmax(result->worst_ms, spent * 1000);
    if (spent < 1.0 / FPS)
        vista_sleep(1.0 / FPS - spent);
    return ready;
}

static double peak_resident_bytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * 1024;
}

static outcome fly(const char *world, const char *folder)
{
    static const double stops[STOPS][3] = {
        {-5000, 2600, -5000}, {5000, 2600, 5000}, {-5000, 2600, 5000}, {5000, 2600, -5000}};
    const double before = peak_resident_bytes();
    outcome result = {0};
    if (world)
        ours = bench_open(world, settings, (vista_scene_options){.loader_threads = 1});
    else
        peer_open(folder);
    for (int stop = 0; stop < STOPS; stop++) {
        const double *at = stops[stop], start = vista_clock();
        vista_view view = {sizeof view, .position = {at[0], at[1], at[2]},
                           .forward = {at[0] > 0 ? -1.f : 1.f, -0.3f, 0}};
        while (!timed_frame(&view, &result))
            ;
        result.ready_seconds += (vista_clock() - start) / STOPS;
        result.drawn += (double)(ours ? vista_scene_draws(ours, 0)->instance_count +
                                            vista_scene_draws(ours, 0)->tile_count
                                      : peer_drawn()) /
                        STOPS;
        for (int frame = 0; frame < FLIGHT_FRAMES; frame++) {
            view.position[0] += view.forward[0] * SPEED / FPS;
            timed_frame(&view, &result);
        }
    }
    result.peak_bytes = peak_resident_bytes() - before;
    return result;
}

typedef struct thresholds {
    const vista_scene *scene;
    float refine_within[MAX_NODES];
} thresholds;

static vista_status note_error(void *user, const vista_tile_record *tile,
                               const vista_blob_ref *blobs, int depth, bool *descend,
                               vista_error *error)
{
    thresholds *t = user;
    (void)depth, (void)error;
    *descend = true;
    for (const vista_node *node = NULL;
         tile->blob_count && (node = vista_node_next(t->scene, node));)
        if (node->hash == blobs->hash && node->index < MAX_NODES)
            t->refine_within[node->index] = (float)bench_refine_distance(tile->error);
    return VISTA_OK;
}

static void read_errors(const char *world, thresholds *t)
{
    vista_archive file;
    vista_bytes blob;
    vista_manifest manifest;
    bench_check(vista_archive_open_file(&file, world, &bench_error));
    bench_check(vista_archive_read(&file, &file.manifest, &blob, &bench_error));
    bench_check(vista_parse_manifest(blob, &manifest, &bench_error));
    bench_check(vista_archive_walk(&file, &manifest.layers[0].roots, note_error, t, &bench_error));
    vista_bytes_free(&blob);
    vista_archive_close(&file);
}

/* Adds a tree at every few metres, so that each of its forms is paged, and reads off where they
 * end. */
static void page_every_form(vista_scene *scene, double ends[VISTA_MAX_LEVELS + 1])
{
    const vista_model *model = vista_scene_world(scene)->models[0];
    vista_group groups[1000];
    vista_view view = VISTA_VIEW_INIT;
    double clock = 0;
    for (int i = 0; i < 1000; i++)
        bench_check(
            vista_group_add(vista_scene_lod(scene),
                            &(vista_group_def){sizeof(vista_group_def),
                                               .position = {0, -model->center[1], -10.0 * i},
                                               .category = model->category, .model = model->name},
                            &groups[i], &bench_error));
    bench_settle(scene, &view, &clock);
    for (int i = 0; i < 1000; i++) {
        vista_state state = VISTA_STATE_INIT;
        bench_check(vista_group_state(vista_scene_lod(scene), groups[i], &state, &bench_error));
        for (uint32_t form = state.impostor ? model->level_count : state.level;
             state.visible && form <= model->level_count; form++)
            ends[form] = state.distance + 5;
    }
}

static outcome prepare(const char *world, const char *folder)
{
    static thresholds t;
    double ends[VISTA_MAX_LEVELS + 1] = {0};
    cJSON *unread = cJSON_CreateObject();
    bench_bake("valley.vista", bench_valley, unread);
    cJSON_Delete(unread);
    vista_scene *scene = bench_open(world, "{\"paging\": {\"maxBytes\": 2e9}}",
                                    (vista_scene_options){.synchronous = true});
    vista_lease all;
    bench_check(vista_lease_take(scene, &(vista_lease_def){sizeof(vista_lease_def), .radius = 1e6},
                                 &all, &bench_error));
    while (vista_lease_read(scene, all)->phase == VISTA_LEASE_LOADING)
        vista_scene_update(scene, 0);
    page_every_form(scene, ends);
    t.scene = scene;
    read_errors(world, &t);
    mkdir(folder, 0777);
    peer_export(scene, t.refine_within, ends, folder);
    return (outcome){0};
}

static outcome in_a_process(outcome (*work)(const char *, const char *), const char *world,
                            const char *folder)
{
    outcome result;
    int pipe_ends[2];
    const pid_t child = pipe(pipe_ends) ? -1 : fork();
    if (child == 0) {
        result = work(world, folder);
        _exit(write(pipe_ends[1], &result, sizeof result) != sizeof result);
    }
    if (child < 0 || close(pipe_ends[1]) ||
        read(pipe_ends[0], &result, sizeof result) != sizeof result)
        exit(command_fail("a process of the benchmark failed"));
    close(pipe_ends[0]);
    waitpid(child, NULL, 0);
    return result;
}

static void add_outcome(cJSON *report, const char *name, outcome result)
{
    cJSON *row = cJSON_AddObjectToObject(report, name);
    bench_add(row, "readySeconds", result.ready_seconds, 3);
    bench_add(row, "worstFrameMs", result.worst_ms, 2);
    bench_add(row, "peakMb", result.peak_bytes / 1e6, 1);
    bench_add(row, "objectsDrawn", result.drawn, 0);
}

static void measure(cJSON *report)
{
    const char *world = bench_path("valley.vista"), *folder = bench_path("valley-osgb");
    if (!bench_shared_path("data")) {
        bench_bake("valley.vista", bench_valley, report); /* which says why it is skipped */
        return;
    }
    in_a_process(prepare, world, folder);
    const outcome us = in_a_process(fly, world, NULL), them = in_a_process(fly, NULL, folder);
    if (fabs(us.drawn - them.drawn) > 0.05 * us.drawn)
        exit(command_fail("we draw %.0f objects and OpenSceneGraph %.0f", us.drawn, them.drawn));
    add_outcome(report, "vistalod", us);
    add_outcome(report, "osg", them);
    bench_add(report, "readyVsOsg", them.ready_seconds / us.ready_seconds, 1);
    bench_add(report, "worstFrameVsOsg", them.worst_ms / us.worst_ms, 1);
    bench_add(report, "memoryVsOsg", them.peak_bytes / us.peak_bytes, 1);
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv,
                      "Fly a paged world with teleports, against osg::PagedLOD and its pager.",
                      measure);
}
