/* The "Bindings" section of docs/performance.md gives the method. peer.py and Peer.cs do the same
 * work on the same numbers, which this writes to a file for them. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/support/scene.h"
#include "src/base/vector.h"
#include "store/text/json.h"

enum { QUERIES = 1000000, GROUPS = 100000, FRAMES = 40, ROUNDS = 3, PASSES = 2, SIDE = 2048 };
enum { GROUND, RAYS, FRAME, TASKS };

static const char *const task_names[TASKS] = {"ground", "rays", "frame"};
static const char PYTHON_PEER[] = SOURCE_DIR "/bench/bindings/peer.py";
static const char CSHARP_PEER[] = BIN_DIR "/../csharp/bench/Peer.dll";
static const double RAY_METRES = 100;

static struct {
    double points[QUERIES][2], origins[QUERIES][3], directions[QUERIES][3];
    double positions[2][GROUPS][3]; /* of even frames and of odd ones */
} inputs;

/* The least processor time of each task, and a sum of its answers. */
typedef struct figures {
    double ms[TASKS], sums[TASKS];
} figures;

static double between(double low, double high)
{
    return low + (high - low) * drand48();
}

static vista_scene *open_held(const char *world)
{
    vista_scene *scene = bench_open(world, "{}", (vista_scene_options){.synchronous = true});
    const vista_lease_def all = {sizeof all, {SIDE / 2.0, 0, SIDE / 2.0}, SIDE};
    vista_lease lease;
    bench_check(vista_lease_take(scene, &all, &lease, &bench_error));
    for (int tick = 0; vista_lease_read(scene, lease)->phase != VISTA_LEASE_READY; tick++)
        vista_scene_update(scene, tick);
    return scene;
}

/* The points are a grid, as a map's are. Rays start at them, at a walker's height. */
static const char *write_inputs(const vista_scene *scene)
{
    for (int i = 0; i < QUERIES; i++) {
        vista_hit hit = VISTA_HIT_INIT;
        const div_t cell = div(i, 1000);
        const double x = (cell.rem + 0.5) * SIDE / 1000, z = (cell.quot + 0.5) * SIDE / 1000;
        vista_ground_at(scene, inputs.points[i][0] = x, inputs.points[i][1] = z, &hit);
        vista_vec3_store(inputs.origins[i], (vista_vec3){x, hit.position[1] + 1.7, z});
        vista_vec3_store(inputs.directions[i],
                         (vista_vec3){between(-1, 1), between(-0.3, 0.1), between(-1, 1)});
    }
    for (int i = 0; i < GROUPS; i++) {
        const vista_vec3 at = {between(-500, 500), 0, between(-500, 500)};
        vista_vec3_store(inputs.positions[0][i], at);
        vista_vec3_store(inputs.positions[1][i],
                         vista_add(at, (vista_vec3){between(-9, 9), 0, between(-9, 9)}));
    }
    const char *path = bench_path("bindings.inputs");
    FILE *file = bench_need(fopen(path, "wb"));
    if (fwrite(&inputs, sizeof inputs, 1, file) != 1 || fclose(file))
        exit(command_fail("%s cannot be written", path));
    return path;
}

static void note(figures *f, int task, double start, double sum, int repeats)
{
    f->ms[task] = fmin(f->ms[task], (bench_thread_seconds() - start) * 1000 / repeats);
    f->sums[task] = sum;
}

static double answers[QUERIES];

static double sum_of_answers(void)
{
    double sum = 0;
    for (int i = 0; i < QUERIES; i++)
        sum += isnan(answers[i]) ? 0 : answers[i];
    return sum;
}

/* C takes the quicker of single calls and the call for arrays, and keeps only one number of each
 * answer, in memory that it has used before. */
static void time_queries(const vista_scene *scene, figures *f)
{
    vista_hit hit = VISTA_HIT_INIT;
    vista_ray ray = {sizeof ray, .max_distance = RAY_METRES};
    const vista_hit_arrays heights = {sizeof heights, .heights = answers},
                           distances = {sizeof distances, .distances = answers};
    const vista_cast_arrays paths = {sizeof paths, QUERIES, *inputs.origins, *inputs.directions};

    double start = bench_thread_seconds();
    bench_check(vista_ground_at_many(scene, *inputs.points, QUERIES, &heights, &bench_error));
    note(f, GROUND, start, 0, 1);
    start = bench_thread_seconds();
    for (int i = 0; i < QUERIES; i++)
        answers[i] = vista_ground_at(scene, inputs.points[i][0], inputs.points[i][1], &hit)
                         ? hit.position[1]
                         : NAN;
    note(f, GROUND, start, 0, 1);
    f->sums[GROUND] = sum_of_answers();

    start = bench_thread_seconds();
    bench_check(vista_ray_cast_many(scene, &ray, &paths, &distances, &bench_error));
    note(f, RAYS, start, 0, 1);
    start = bench_thread_seconds();
    for (int i = 0; i < QUERIES; i++) {
        vista_vec3_store(ray.origin, vista_vec3_load(inputs.origins[i]));
        vista_vec3_store(ray.direction, vista_vec3_load(inputs.directions[i]));
        answers[i] = vista_ray_cast(scene, &ray, &hit) ? hit.distance : NAN;
    }
    note(f, RAYS, start, 0, 1);
    f->sums[RAYS] = sum_of_answers();
}

static void time_frames(figures *f)
{
    static vista_group groups[GROUPS];
    vista_scene *scene = bench_need(vista_scene_create(NULL, &bench_error));
    vista_lod *lod = vista_scene_lod(scene);
    const vista_group_def shared = {sizeof shared, .radius = 2, .category = "props",
                                    .level_count = 4};
    const vista_group_arrays arrays = {sizeof arrays, GROUPS, **inputs.positions};
    bench_check(vista_groups_add(lod, &shared, &arrays, groups, &bench_error));
    for (int round = 0, frame = 0; round < ROUNDS * ROUNDS; round++) {
        const double start = bench_thread_seconds();
        double changes = 0;
        for (int i = 0; i < FRAMES; i++, frame++) {
            bench_check(
                vista_groups_move(lod, groups, *inputs.positions[frame % 2], GROUPS, &bench_error));
            vista_scene_update(scene, frame / 60.0);
            changes += vista_lod_events(lod)->level_changed_count;
        }
        note(f, FRAME, start, changes, FRAMES);
    }
    vista_scene_destroy(scene);
}

/* A peer prints, for each task, its milliseconds and its sum. */
static cJSON *run_peer(const char *const *arguments, const figures *c, figures *f)
{
    const char *output = bench_path("peer.json");
    cJSON *said = NULL;
    if (!bench_run(arguments, output))
        exit(command_fail("%s did not run; scripts/bench bindings builds it", arguments[1]));
    bench_check(vista_json_read(output, &said, &bench_error));
    for (int task = 0; task < TASKS; task++) {
        const cJSON *pair = cJSON_GetObjectItem(said, task_names[task]);
        const double sum = cJSON_GetNumberValue(cJSON_GetArrayItem(pair, 1));
        if (!(fabs(sum / c->sums[task] - 1) < 1e-9))
            exit(command_fail("%s gives other answers for %s", arguments[1], task_names[task]));
        f->ms[task] = fmin(f->ms[task], cJSON_GetNumberValue(cJSON_GetArrayItem(pair, 0)));
    }
    return said;
}

static double report_on(cJSON *report, const char *language, const figures *f, const figures *c)
{
    cJSON *times = cJSON_AddObjectToObject(report, language);
    double worst = 0;
    for (int task = 0; task < TASKS; task++) {
        bench_add(times, task_names[task], f->ms[task], 3);
        worst = fmax(worst, f->ms[task] / c->ms[task]);
    }
    return worst;
}

/* A ground query is no small call: in C alone it takes as long as twenty empty ones. */
static void report_small_calls(cJSON *report, const cJSON *nanoseconds)
{
    const double empty = cJSON_GetNumberValue(cJSON_GetObjectItem(nanoseconds, "empty"));
    cJSON *listed = cJSON_AddObjectToObject(report, "pythonCallNs");
    const cJSON *each;
    double slowest = 0;
    cJSON_ArrayForEach (each, nanoseconds) {
        bench_add(listed, each->string, each->valuedouble, 0);
        if (strcmp(each->string, "groundAt") != 0)
            slowest = fmax(slowest, each->valuedouble);
    }
    bench_add(report, "pythonCallVsEmpty", slowest / empty, 1);
}

static void measure(cJSON *report)
{
    const synth_spec spec = {3, SIDE / 8.0, .cells = 64, .trees = 300, .houses = 10};
    const char *world = bench_world("bindings.vista", &spec);
    vista_scene *scene = open_held(world);
    const char *numbers = write_inputs(scene);
    const char *const python[] = {"python3", PYTHON_PEER, world, numbers, NULL};
    const char *const csharp[] = {"dotnet", CSHARP_PEER, world, numbers, NULL};
    figures c = {{INFINITY, INFINITY, INFINITY}}, from_python = c, from_csharp = c;
    cJSON *said = NULL;
    for (int pass = 0; pass < PASSES; pass++) {
        for (int round = 0; round < ROUNDS; round++)
            time_queries(scene, &c);
        time_frames(&c);
        cJSON_Delete(run_peer(csharp, &c, &from_csharp));
        cJSON_Delete(said);
        said = run_peer(python, &c, &from_python);
    }
    report_on(report, "cMs", &c, &c);
    bench_add(report, "pythonVsC", report_on(report, "pythonMs", &from_python, &c), 3);
    bench_add(report, "csharpVsC", report_on(report, "csharpMs", &from_csharp, &c), 3);
    report_small_calls(report, cJSON_GetObjectItem(said, "calls"));
    cJSON_Delete(said);
    vista_scene_destroy(scene);
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv, "Queries and frames from Python and from C#, against C.",
                      measure);
}
