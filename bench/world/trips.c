#include "bench/world/trips.h"

#include <stdlib.h>
#include <vistalod/bake.h>

#include "tools/flight/ground.h"

trip trips[TRIP_COUNT] = {{"walk", 5, 1.8}, {"flight", 60, 30}, {"jet", 250, 150}};

vista_view trip_view(trip *t, int frame)
{
    return path_view(&(camera_path){t->points, TRIP_SECONDS + 1}, (double)frame / BENCH_FPS);
}

const char *bake_island(void)
{
    const char *folder = bench_path("island"), *input = bench_path("island/world.json");
    uint8_t *text;
    size_t size;
    bench_check(vista_folder_make(folder, &bench_error));
    if (!bench_run((const char *[]){BIN_DIR "/vistalod-island", folder, NULL}, NULL))
        exit(command_fail("vistalod-island failed"));
    bench_check(vista_file_read(SOURCE_DIR "/tools/island/world.json", SIZE_MAX / 2, &text, &size,
                                &bench_error));
    bench_check(vista_file_write(input, text, size, &bench_error));
    free(text);
    const vista_bake_options options = {sizeof options, &input, 1, bench_path("island.vista")};
    bench_check(vista_bake(&options, &bench_error));
    return options.output;
}

/* The demo's viewpoint, which looks at a village: --eye=X,Y,Z --look=X,Y,Z. */
static void read_viewpoint(double eye[3], double look[3])
{
    uint8_t *text;
    size_t size;
    bench_check(vista_file_read(bench_path("island/view.txt"), 4096, &text, &size, &bench_error));
    char *at = (char *)text;
    for (int i = 0; i < 6; i++)
        (i < 3 ? eye : look)[i % 3] = strtod((char *)bench_need(strpbrk(at, "=,")) + 1, &at);
    free(text);
}

static void lay_trip(vista_scene *scene, double *clock, trip *t, vista_vec3 from, vista_vec3 way)
{
    const double yaw = atan2(way.x, -way.z);
    for (int second = 0; second <= TRIP_SECONDS; second++) {
        const double metres = t->speed * second;
        path_point point = {second,
                            {from.x + sin(yaw) * metres, 0, from.z - cos(yaw) * metres},
                            yaw / VISTA_RADIANS + 25 * sin(second / 2.0),
                            -4};
        vista_hit ground = VISTA_HIT_INIT;
        bench_check(load_ground_at(scene, clock, point.position, 0, &ground, &bench_error));
        point.position[1] = ground.position[1] + t->above;
        t->points[second] = point;
    }
}

void lay_trips(const char *world)
{
    vista_scene *scene = bench_open(world, "{}", (vista_scene_options){.synchronous = true});
    double at[2][3], clock = 0;
    read_viewpoint(at[0], at[1]);
    const vista_vec3 eye = vista_vec3_load(at[0]), ahead = vista_sub(vista_vec3_load(at[1]), eye);
    lay_trip(scene, &clock, trips, vista_add(eye, vista_times(ahead, 0.5)), ahead);
    for (size_t i = 1; i < VISTA_COUNT_OF(trips); i++)
        lay_trip(scene, &clock, &trips[i], eye, vista_times(eye, -1));
    vista_scene_destroy(scene);
}
