/* 10,000 triangles on a grid, as instances of 5 meshes and as 10,000 distinct ones, with the
 * default settings. Times are medians, in the thread's processor time, of updates once the view has
 * settled. */
#include <stdio.h>
#include <stdlib.h>
#include <vistalod/bake.h>

#include "bench/support/scene.h"

enum { SIDE = 100, NODES = SIDE * SIDE, SHARED_MESHES = 5, SAMPLES = 31, UPDATES_IN_SAMPLE = 10 };
typedef enum motion { STILL, TURNING, WALKING, MOTIONS } motion;

static float height_of(int mesh)
{
    return 4 + (float)mesh / 1024;
}

static void write_positions(const char *path, int meshes)
{
    float(*triangles)[9] = bench_need(calloc((size_t)meshes, sizeof *triangles));
    for (int mesh = 0; mesh < meshes; mesh++)
        triangles[mesh][3] = 4, triangles[mesh][7] = height_of(mesh);
    bench_check(
        vista_file_write(path, triangles, (size_t)meshes * sizeof *triangles, &bench_error));
    free(triangles);
}

static void write_gltf(const char *path, int meshes)
{
    FILE *file = bench_need(fopen(path, "w"));
    fputs("{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0", file);
    for (int i = 1; i < NODES; i++)
        fprintf(file, ",%d", i);
    for (int i = 0; i < NODES; i++)
        fprintf(file, "%s{\"mesh\":%d,\"translation\":[%d,0,%d]}", i ? "," : "]}],\"nodes\":[",
                i % meshes, (i % SIDE - SIDE / 2) * 10, (i / SIDE - SIDE / 2) * 10);
    for (int i = 0; i < meshes; i++)
        fprintf(file, "%s{\"primitives\":[{\"attributes\":{\"POSITION\":%d}}]}",
                i ? "," : "],\"meshes\":[", i);
    for (int i = 0; i < meshes; i++)
        fprintf(file,
                "%s{\"bufferView\":0,\"byteOffset\":%d,\"componentType\":5126,\"count\":3,"
                "\"type\":\"VEC3\",\"min\":[0,0,0],\"max\":[4,%.10g,0]}",
                i ? "," : "],\"accessors\":[", 36 * i, height_of(i));
    fprintf(file,
            "],\"bufferViews\":[{\"buffer\":0,\"byteLength\":%d,\"byteStride\":12}],"
            "\"buffers\":[{\"uri\":\"meshes.bin\",\"byteLength\":%d}]}",
            36 * meshes, 36 * meshes);
    if (fclose(file))
        exit(command_fail("%s could not be written", path));
}

static vista_scene *open_grid(int meshes)
{
    const char *input = bench_path("meshes.gltf");
    const vista_bake_options options = {sizeof options, &input, 1, bench_path("meshes.vista")};
    write_positions(bench_path("meshes.bin"), meshes);
    write_gltf(input, meshes);
    bench_check(vista_bake(&options, &bench_error));
    return bench_open(options.output, "{}", (vista_scene_options){.synchronous = true});
}

/* A still update is too short to be timed alone. */
static double median_ms(vista_scene *scene, vista_view *view, motion how, double *clock)
{
    double samples[SAMPLES];
    for (int sample = 0; sample < SAMPLES; sample++) {
        const double start = bench_thread_seconds();
        for (int i = 0; i < UPDATES_IN_SAMPLE; i++) {
            view->forward[0] += how == TURNING ? 0.002f : 0;
            view->position[0] += how == WALKING ? 0.03 : 0;
            bench_update(scene, view, clock);
        }
        samples[sample] = (bench_thread_seconds() - start) * 1000 / UPDATES_IN_SAMPLE;
    }
    return bench_percentile(samples, SAMPLES, 0.5);
}

static void time_grid(int meshes, double ms[MOTIONS], cJSON *row)
{
    static const char *const keys[MOTIONS] = {"stillMs", "turningMs", "walkingMs"};
    vista_scene *scene = open_grid(meshes);
    vista_view view = {sizeof view, .position = {0, 50, 0}, .forward = {0, -0.36f, -1}};
    double clock = 0;
    int frame = 0;
    for (bench_update(scene, &view, &clock); vista_view_progress(scene, 0) < 1; frame++)
        bench_update(scene, &view, &clock);
    bench_add(row, "readyFrame", frame, 0);
    bench_settle(scene, &view, &clock);
    for (motion how = STILL; how < MOTIONS; how++)
        bench_add(row, keys[how], ms[how] = median_ms(scene, &view, how, &clock), 5);
    vista_scene_destroy(scene);
}

static void measure(cJSON *report)
{
    static const char *const keys[MOTIONS] = {"stillVsShared", "turningVsShared",
                                              "walkingVsShared"};
    double shared[MOTIONS], distinct[MOTIONS];
    time_grid(SHARED_MESHES, shared, cJSON_AddObjectToObject(report, "shared"));
    time_grid(NODES, distinct, cJSON_AddObjectToObject(report, "distinct"));
    for (motion how = STILL; how < MOTIONS; how++)
        bench_add(report, keys[how], distinct[how] / shared[how], 1);
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv,
                      "Update 10,000 distinct meshes, against as many of 5 shared ones.", measure);
}
