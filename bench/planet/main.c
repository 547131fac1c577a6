/* Flights round a whole planet under a cap, in real time against the loader threads. */
#include "bench/planet/planet.h"
#include "tools/flight/flight.h"
#include "tools/flight/path.h"

enum { CAP = 256 << 20 };

#define HEADER "time,lon,lat,alt,yaw,pitch\n"

static const struct {
    const char *name, *path;
} flights[] = {{"descent", HEADER
                "0,0,20,20000000,0,-90\n5,6,40,2000000,20,-70\n10,8.2,45.5,200000,20,-50\n"
                "15,8.45,46.35,20000,20,-30\n20,8.49,46.48,7000,20,-15\n25,8.5,46.5,@,20,-5\n"
                "30,8.5,46.5,@,200,0\n"},
               {"pole",
                HEADER "0,30,80,9000,0,-10\n10,30,89.9,9000,0,-10\n10.1,-150,89.9,9000,180,-10\n"
                       "20,-150,80,9000,180,-10\n"},
               {"dateLine", HEADER "0,170,60,6000,90,-10\n20,-170,64,6000,90,-10\n"}};

static double ground_of_region(const char *world)
{
    vista_scene *scene = bench_open(world, "{}", (vista_scene_options){.synchronous = true});
    vista_lease_def def = {sizeof def, .radius = 1};
    vista_lease lease;
    vista_hit hit = VISTA_HIT_INIT;
    vista_world_from_lonlat(vista_scene_world(scene), (const double[]){8.5, 46.5, 0}, def.center);
    bench_check(vista_lease_take(scene, &def, &lease, &bench_error));
    while (vista_lease_read(scene, lease)->phase == VISTA_LEASE_LOADING)
        vista_scene_update(scene, 0);
    vista_ground_under(scene, def.center, &hit);
    vista_world_to_lonlat(vista_scene_world(scene), hit.position, hit.position);
    vista_scene_destroy(scene);
    return hit.position[2];
}

/* Each @ is the height of eyes on the ground. */
static camera_path read_path(const vista_scene *scene, const char *rows, double eye_height)
{
    camera_path path = {0};
    FILE *file = bench_need(fopen(bench_path("planet.csv"), "w"));
    for (const char *c = rows; *c; c++)
        if (*c == '@')
            fprintf(file, "%g", eye_height);
        else
            fputc(*c, file);
    fclose(file);
    bench_check(path_read(bench_path("planet.csv"), vista_scene_world(scene), &path, &bench_error));
    return path;
}

static void fly(const char *world, const char *rows, double eye_height, cJSON *report)
{
    vista_scene *scene = bench_open(world, "{}", (vista_scene_options){0});
    bench_check(vista_scene_set(scene, "paging.maxBytes", VISTA_NUMBER(CAP), &bench_error));
    camera_path path = read_path(scene, rows, eye_height);
    const size_t count = (size_t)(path.items[path.count - 1].time * BENCH_FPS);
    double *times = bench_need(calloc(count, sizeof *times));
    flight f;
    bench_check(flight_begin(&f, scene, world, NULL, &bench_error));
    const double start = vista_clock();
    for (size_t frame = 0; frame < count; frame++) {
        const double time = (double)frame / BENCH_FPS;
        vista_sleep(fmax(start + time - vista_clock(), 0));
        bench_check(flight_step(&f, time, path_view(&path, time), &bench_error));
        times[frame] = f.update_ms;
    }
    if (!f.was_ready)
        exit(command_fail("the view was never ready, so no holes were counted"));
    bench_add(report, "frames", (double)f.frames, 0);
    bench_add(report, "readyFrame", (double)f.ready_frame, 0);
    bench_add(report, "holeFrames", (double)f.hole_frames, 0);
    bench_add(report, "coarseFrames", (double)f.coarse_frames, 0);
    bench_add(report, "peakBytes", (double)f.peak_bytes, 0);
    bench_add(report, "shareOfCap", (double)f.peak_bytes / CAP, 3);
    bench_add(report, "updateMsP99", bench_percentile(times, count, 0.99), 2);
    flight_end(&f);
    free(times);
    VISTA_FREE_ARRAY(NULL, path);
    vista_scene_destroy(scene);
}

static void measure(cJSON *report)
{
    const char *world = planet_bake(cJSON_AddObjectToObject(report, "globe"));
    const double eye_height = ground_of_region(world) + 2;
    for (size_t i = 0; i < VISTA_COUNT_OF(flights); i++)
        fly(world, flights[i].path, eye_height, cJSON_AddObjectToObject(report, flights[i].name));
    planet_measure_scenery(cJSON_AddObjectToObject(report, "flightgear"));
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv, "Fly a whole planet in 256 MiB, and load FlightGear's scenery.",
                      measure);
}
