#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "store/platform/place.h"
#include "store/platform/platform.h"
#include "tools/cli/commands.h"
#include "tools/cli/flight_log.h"
#include "tools/cli/session.h"
#include "tools/command/outputs.h"
#include "tools/flight/cascades.h"
#include "tools/flight/flight.h"
#include "tools/flight/path.h"

enum { MAX_FRAMES = 100000000, MAX_WARNINGS = 10 };

static char *path_file, *log_file, *cache_file, *trace_file;
static double fps = 60, cache_bytes, trace_bytes;
static int sync_loads, threads, clusters, cascades;

static struct poptOption options[] = {
    {"path", 0, POPT_ARG_STRING, &path_file, 0, "time,x,y,z,yaw,pitch (default: a tour)", "CSV"},
    {"fps", 0, POPT_ARG_DOUBLE, &fps, 0, "frames in a simulated second (default: 60)", "N"},
    {"sync", 0, POPT_ARG_NONE, &sync_loads, 0,
     "finish every load before the next frame, and do not wait for the clock", NULL},
    {"threads", 0, POPT_ARG_INT, &threads, 0, "loader threads", "N"},
    {"cascades", 0, POPT_ARG_INT, &cascades, 0, "add up to 4 shadow views of the sun", "N"},
    {"clusters", 0, POPT_ARG_NONE, &clusters, 0,
     "leave baked instances to a GPU, so that they are in no count of what is drawn", NULL},
    {"log", 0, POPT_ARG_STRING, &log_file, 0, "write a line of JSON for each frame", "FILE"},
    {"trace", 0, POPT_ARG_STRING, &trace_file, 0, "record the flight, for the inspector", "FILE"},
    {"trace-bytes", 0, POPT_ARG_DOUBLE, &trace_bytes, 0, "the cap on it (default: 1 GiB)", "N"},
    {"cache", 0, POPT_ARG_STRING, &cache_file, 0, "keep what a URL sends in this file", "FILE"},
    {"cache-bytes", 0, POPT_ARG_DOUBLE, &cache_bytes, 0, "the cap on it (default: 1 GiB)", "N"},
    WORLD_OPTIONS,
    POPT_TABLEEND};

typedef struct outing {
    flight flight;
    camera_path path;
    flight_log log;
    double *update_ms;
    unsigned warnings;
    vista_error last_failure; /* that the scene reported */
} outing;

static const char *trace_path(void)
{
    const char *variable = getenv("VISTALOD_TRACE");
    return trace_file || !variable || !*variable ? trace_file : variable;
}

static void note_log_line(void *user, const char *subsystem, vista_log_level level,
                          const char *text)
{
    outing *o = user;
    const bool is_failure = level == VISTA_LOG_ERROR && !strcmp(subsystem, "paging");
    if (is_failure)
        vista_error_write(&o->last_failure, VISTA_ERROR_IO, ": %s", text);
    if (is_failure ? o->warnings++ < MAX_WARNINGS : !strcmp(subsystem, "cache"))
        command_warn("%s", text);
}

static void note_frame(outing *o, double time)
{
    const flight *f = &o->flight;
    o->update_ms[f->frames - 1] = f->update_ms;
    if (o->log.file)
        fprintf(o->log.file,
                "{\"time\":%.9g,\"loads\":%" PRIu32 ",\"evictions\":%" PRIu32
                ",\"residentNodes\":%" PRIu32 ",\"residentBytes\":%" PRIu64
                ",\"triangles\":%" PRIu64 ",\"instances\":%" PRIu64 ",\"coarse\":%s}\n",
                time, f->frame->loaded_count, f->frame->unloaded_count, f->stats.nodes,
                f->stats.bytes, f->list->triangle_count, f->list->instance_count,
                f->is_coarse ? "true" : "false");
}

/* A new trace takes the place of the old one, so this comes after all that could be refused. */
static vista_status begin_outputs(outing *o, vista_error *error)
{
    if (log_file)
        VISTA_TRY(flight_log_open(&o->log, log_file, error));
    return trace_path()
               ? vista_trace_begin(o->flight.scene, trace_path(), (uint64_t)trace_bytes, error)
               : VISTA_OK;
}

static vista_status fly(outing *o, vista_error *error)
{
    const double first = o->path.items[0].time, last = o->path.items[o->path.count - 1].time;
    const double frames = floor((last - first) * fps + 1e-6) + 1, start = vista_clock();
    if (frames > MAX_FRAMES)
        return VISTA_FAIL(error, VISTA_ERROR_LIMIT, "%s: %.0f frames; a flight has at most %d",
                          path_file ? path_file : "the tour", frames, MAX_FRAMES);
    o->update_ms = calloc((size_t)frames, sizeof *o->update_ms);
    if (!o->update_ms)
        return VISTA_FAIL_MEMORY(error);
    VISTA_TRY(begin_outputs(o, error));
    for (int frame = 0; frame < frames; frame++) {
        const double time = first + frame / fps, early = start + frame / fps - vista_clock();
        if (sync_loads)
            vista_scene_wait(o->flight.scene);
        else if (early > 0)
            vista_sleep(early);
        VISTA_TRY(flight_step(&o->flight, time, path_view(&o->path, time), error));
        note_frame(o, time);
        command_progress("flying", frame / frames);
    }
    command_progress(NULL, 1);
    return VISTA_OK;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static cJSON *report_of(const outing *o)
{
    const flight *f = &o->flight;
    const size_t last = f->frames - 1;
    qsort(o->update_ms, f->frames, sizeof *o->update_ms, compare_doubles);
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "frames", (double)f->frames);
    cJSON_AddStringToObject(report, "simd", vista_scene_simd(f->scene));
    cJSON *times = cJSON_AddObjectToObject(report, "updateMs");
    cJSON_AddNumberToObject(times, "median", o->update_ms[last / 2]);
    cJSON_AddNumberToObject(times, "p99", o->update_ms[last * 99 / 100]);
    cJSON_AddNumberToObject(times, "max", o->update_ms[last]);
    cJSON_AddNumberToObject(report, "loads", (double)f->stats.loads);
    cJSON_AddNumberToObject(report, "evictions", (double)f->stats.evictions);
    cJSON_AddNumberToObject(report, "failedLoads", (double)f->stats.failed_loads);
    cJSON_AddNumberToObject(report, "peakNodes", f->peak_nodes);
    cJSON_AddNumberToObject(report, "peakBytes", (double)f->peak_bytes);
    cJSON_AddNumberToObject(report, "peakInstances", (double)f->peak_instances);
    cJSON_AddItemToObject(report, "readyFrame",
                          f->was_ready ? cJSON_CreateNumber((double)f->ready_frame)
                                       : cJSON_CreateNull());
    cJSON_AddNumberToObject(report, "holeFrames", (double)f->hole_frames);
    cJSON_AddNumberToObject(report, "coarseFrames", (double)f->coarse_frames);
    command_add_hash(report, "decisionHash", f->hash);
    return report;
}

static vista_status set_out(outing *o, vista_scene *scene, const char *world,
                            const vista_scene_options *loading, vista_error *error)
{
    VISTA_TRY(path_file ? path_read(path_file, vista_scene_world(scene), &o->path, error)
                        : path_tour(world, loading, &o->path, error));
    VISTA_TRY(flight_begin(&o->flight, scene, world, loading, error));
    o->flight.clusters = clusters;
    o->flight.cascades = (uint32_t)cascades;
    vista_log_set_callback(scene, note_log_line, o);
    VISTA_TRY(fly(o, error));
    if (o->flight.stats.failed_loads && !o->warnings)
        command_warn("%" PRIu64
                     " loads failed; record with --trace, and `vistalod inspect` says why",
                     o->flight.stats.failed_loads);
    if (vista_trace_end(scene, error) != VISTA_OK)
        command_warn("%s", error->message);
    return flight_log_commit(&o->log, error);
}

/* The loads that are under way when the flight ends get their chance. */
static vista_status check_ending(outing *o, vista_error *error)
{
    vista_paging_stats stats = VISTA_PAGING_STATS_INIT;
    vista_scene_wait(o->flight.scene);
    vista_scene_update(o->flight.scene, NAN); /* which takes no time */
    vista_paging_read_stats(o->flight.scene, &stats);
    return stats.retrying ? VISTA_FAIL(error, VISTA_ERROR_IO,
                                       "the flight ended without %u of the blobs that it wanted%s",
                                       (unsigned)stats.retrying, o->last_failure.message)
                          : VISTA_OK;
}

static int run(const char *const *operands)
{
    if (!(fps > 0 && fps <= 1e6))
        return command_misuse("--fps must be above 0 and at most 1000000");
    if (threads < 0)
        return command_misuse("--threads cannot be negative");
    if (cascades < 0 || cascades > MAX_CASCADES)
        return command_misuse("--cascades must be from 0 to %d", MAX_CASCADES);
    if (cache_bytes != 0 && !(cache_bytes >= 1 && cache_bytes <= 1e18))
        return command_misuse("--cache-bytes must be from 1 to 1e18");
    if (trace_bytes != 0 && !(trace_bytes >= 1 && trace_bytes <= 1e18))
        return command_misuse("--trace-bytes must be from 1 to 1e18");
    if (cache_file && !vista_is_url(operands[0]))
        return command_misuse("--cache is for a world at an http or https URL");
    const command_output outputs[] = {{log_file, VISTA_FILE_LOG},
                                      {trace_path(), VISTA_FILE_TRACE},
                                      {cache_file, VISTA_FILE_CACHE}};
    if (!command_check_outputs(outputs, VISTA_COUNT_OF(outputs)))
        return EXIT_USAGE;
    vista_error error;
    outing o = {0};
    const vista_scene_options loading = {sizeof loading, .loader_threads = (uint32_t)threads,
                                         .cache_path = cache_file,
                                         .cache_bytes = (uint64_t)cache_bytes};
    vista_scene *scene = session_open(operands[0], loading, &error);
    bool flown = scene && set_out(&o, scene, operands[0], &loading, &error) == VISTA_OK;
    if (flown) {
        command_report(report_of(&o));
        flown = check_ending(&o, &error) == VISTA_OK;
    }
    flight_log_close(&o.log);
    free(o.update_ms);
    VISTA_FREE_ARRAY(NULL, o.path);
    flight_end(&o.flight);
    vista_scene_destroy(scene);
    return flown ? EXIT_SUCCESS : command_fail("%s", error.message);
}

const command fly_command = {.name = "fly",
                             .operands = "WORLD",
                             .summary =
                                 "Fly through a world without a window, and report on the paging.",
                             .example = "vistalod fly alps.vista --sync --set paging.maxBytes=64e6",
                             .min_operands = 1,
                             .max_operands = 1,
                             .options = options,
                             .run = run};
