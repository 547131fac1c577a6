#include "bench/support/scene.h"

#include <string.h>

#include "src/base/vector.h"

const char *bench_world(const char *name, const synth_spec *spec)
{
    const char *path = bench_path(name);
    bench_check(synth_write(path, spec, &bench_error));
    return path;
}

vista_scene *bench_open(const char *world, const char *settings, vista_scene_options options)
{
    vista_config *config = bench_need(vista_config_create(NULL));
    bench_check(vista_config_read_json(config, settings, strlen(settings), NULL, &bench_error));
    options.size = sizeof options;
    options.config = config;
    vista_scene *scene = vista_scene_open(world, &options, &bench_error);
    vista_config_destroy(config);
    bench_check(scene ? VISTA_OK : VISTA_ERROR_IO);
    return scene;
}

double bench_refine_distance(double error)
{
    const double viewport_height = 1080, fov = 60, pixel_error = 2;
    return error * viewport_height / (2 * tan(fov / 2 * VISTA_RADIANS) * pixel_error);
}

double bench_update(vista_scene *scene, const vista_view *view, double *clock)
{
    vista_scene_wait(scene);
    const double start = vista_clock();
    bench_check(vista_view_set(scene, 0, view, &bench_error));
    vista_scene_update(scene, *clock += 1.0 / BENCH_FPS);
    return (vista_clock() - start) * 1000;
}

void bench_settle(vista_scene *scene, const vista_view *view, double *clock)
{
    for (int quiet = 0; quiet < 30;) {
        bench_update(scene, view, clock);
        quiet = vista_view_progress(scene, 0) == 1 ? quiet + 1 : 0;
    }
}
