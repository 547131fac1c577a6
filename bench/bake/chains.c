/* Both sides make levels with a half and a quarter of a mesh's triangles. gltfpack makes one level
 * a run, on one thread, so its time is that of two runs. Ours is taken twice: for the chain alone,
 * and as gltfpack's is, from file to file. It makes the levels side by side on all cores, and
 * measures their errors, which gltfpack does not. Here errors are measured in one way for both. */
#include "bench/bake/bake.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <vistalod/chain.h>

#include "bake/base/parallel.h"
#include "bake/model/convert/convert.h"
#include "bake/model/gltf/glb.h"
#include "bake/model/levels.h"
#include "bake/model/read.h"

enum { RUNS = 5, LEVELS = 3 };

extern char **environ;

static const char *const samples[][2] = {{"pineRoots", "data/models/pine-roots/pine_roots.gltf"},
                                         {"toyCar", "data/models/toy-car/ToyCar.gltf"},
                                         {"koala", "data/models/scans/koala.ply"},
                                         {"hammer", "data/models/scans/hammer.obj"}};

static vista_geometry read_level(const char *path, uint32_t level)
{
    vista_model_options options = {.source = path};
    vista_source_model source;
    vista_geometry geometry = {0};
    bench_check(vista_source_read(&source, &options, &bench_error));
    bench_check(vista_source_merge(&source, source.placements.items, source.placements.count, level,
                                   NULL, &geometry, &bench_error));
    vista_source_free(&source);
    return geometry;
}

/* One mesh, with a texture of one pixel so that gltfpack too keeps the coordinates and seams. */
static void write_input(vista_geometry *geometry, const char *path)
{
    vista_glb glb;
    vista_source_material material = vista_default_material();
    VISTA_EACH (vista_vertex, vertex, geometry->vertices)
        vertex->material = 0, memset(vertex->tangent, 0, sizeof vertex->tangent);
    geometry->attributes &= VISTA_HAS_UV0;
    bench_check(vista_geometry_tidy(geometry, &bench_error));
    vista_glb_begin(&glb, NULL);
    if (geometry->attributes)
        material.record.maps[VISTA_MAP_BASE_COLOR].texture =
            vista_glb_add_pixels(&glb, &(vista_image){1, 1, (uint8_t[]){9, 9, 9, 255}});
    vista_glb_add_material(&glb, &material);
    vista_glb_add_root(
        &glb, vista_glb_add_node(&glb, NULL, vista_glb_add_mesh(&glb, "mesh", geometry, 1), NULL));
    bench_check(vista_glb_save(&glb, path, &bench_error));
}

static bool run_gltfpack(const char *input, const char *output, const char *ratio)
{
    const char *arguments[] = {"gltfpack", "-noq", "-si", ratio, "-i", input, "-o", output, NULL};
    pid_t child;
    int status;
    return !posix_spawnp(&child, *arguments, NULL, NULL, (char *const *)arguments, environ) &&
           waitpid(child, &status, 0) == child && status == 0;
}

static double time_chain(const vista_geometry *geometry)
{
    const vista_vertex *first = geometry->vertices.items;
    vista_chain_input input = {.size = sizeof input,
                               .vertex_count = (uint32_t)geometry->vertices.count,
                               .index_count = (uint32_t)geometry->indices.count,
                               .indices = geometry->indices.items,
                               .positions = first->position,
                               .normals = first->normal,
                               .attributes = first->uvs,
                               .attribute_size = sizeof first->uvs,
                               .stride = sizeof *first,
                               .levels = LEVELS,
                               .threads = vista_jobs_threads(0)};
    double start = vista_clock();
    size_t capacity = vista_chain_bound(&input), size;
    void *chain = bench_need(malloc(capacity));
    bench_check(vista_chain_build(&input, chain, capacity, &size, &bench_error));
    free(chain);
    return vista_clock() - start;
}

static double median_ms(double *seconds)
{
    return round(1000 * bench_percentile(seconds, RUNS, 0.5));
}

/* `paths` and `levels` say where levels 1 and 2 are. */
static void describe(cJSON *side, double *seconds, const vista_geometry *original,
                     const char *const paths[2], const uint32_t levels[2])
{
    cJSON_AddNumberToObject(side, "fileToFileMs", median_ms(seconds));
    cJSON *triangles = cJSON_AddArrayToObject(side, "triangles"),
          *errors = cJSON_AddArrayToObject(side, "errors");
    for (int i = 0; i < 2; i++) {
        vista_geometry level = read_level(paths[i], levels[i]);
        float distance;
        bench_check(vista_geometry_distance(original, &level, &distance, &bench_error));
        cJSON_AddItemToArray(triangles, cJSON_CreateNumber(vista_geometry_triangles(&level)));
        cJSON_AddItemToArray(errors, cJSON_CreateNumber(distance));
        vista_geometry_free(&level);
    }
}

static void compare(cJSON *entry, const char *sample)
{
    const char *input = bench_path("chain-input.glb"), *ours = bench_path("chain-levels.glb");
    const char *theirs[] = {bench_path("chain-half.glb"), bench_path("chain-quarter.glb")};
    vista_geometry original = read_level(sample, 0);
    write_input(&original, input);
    double chain_seconds[RUNS], our_seconds[RUNS], their_seconds[RUNS];
    bool has_peer = true;
    for (int run = 0; run < RUNS; run++) {
        vista_model_options options = {.source = input, .levels = LEVELS, .ratio = 0.5f};
        chain_seconds[run] = time_chain(&original);
        double start = vista_clock();
        bench_check(vista_lod_write(&options, ours, &(vista_lod_report){0}, &bench_error));
        our_seconds[run] = vista_clock() - start;
        has_peer = run_gltfpack(input, theirs[0], "0.5") && run_gltfpack(input, theirs[1], "0.25");
        their_seconds[run] = vista_clock() - start - our_seconds[run];
    }
    cJSON *side = cJSON_AddObjectToObject(entry, "vistalod");
    cJSON_AddNumberToObject(side, "chainMs", median_ms(chain_seconds));
    describe(side, our_seconds, &original, (const char *[]){ours, ours}, (uint32_t[]){1, 2});
    if (has_peer)
        describe(cJSON_AddObjectToObject(entry, "gltfpack"), their_seconds, &original, theirs,
                 (uint32_t[]){0, 0});
    else
        command_warn("gltfpack did not run, so there is nothing to compare with");
    vista_geometry_free(&original);
}

void measure_chains(cJSON *report)
{
    cJSON *chains = cJSON_AddObjectToObject(report, "chains");
    for (size_t i = 0; i < VISTA_COUNT_OF(samples); i++) {
        const char *path = bench_shared_path(samples[i][1]);
        if (path)
            compare(cJSON_AddObjectToObject(chains, samples[i][0]), path);
        else
            command_warn("%s is missing, and is left out", samples[i][1]);
    }
}
