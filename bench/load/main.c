/* The "Load" section of docs/performance.md gives the method. */
#include <math.h>

#include "bench/load/peer.h"
#include "bench/load/pyramid.h"
#include "bench/support/real.h"

enum { ROUNDS = 5 };

static const char *peer_file(uint32_t index)
{
    static char path[4096];
    static const char *stem;
    stem = stem ? stem : bench_path("tile");
    snprintf(path, sizeof path, "%s-%u.osgb", stem, (unsigned)index);
    return path;
}

/* On this thread alone, as the peer does. */
static vista_scene *load_all(const char *world)
{
    vista_scene *scene = bench_open(
        world, "{\"paging\": {\"maxBytes\": 2e9, \"maxInFlight\": 4096, \"deliverBytes\": 2e9}}",
        (vista_scene_options){.synchronous = true});
    vista_lease all;
    bench_check(vista_lease_take(scene, &(vista_lease_def){sizeof(vista_lease_def), .radius = 1e7},
                                 &all, &bench_error));
    while (vista_lease_read(scene, all)->phase == VISTA_LEASE_LOADING)
        vista_scene_update(scene, 0);
    return scene;
}

static double size_of(const char *path)
{
    uint64_t size;
    bench_check(vista_file_size(path, &size, &bench_error));
    return (double)size;
}

static void measure_map(const char *map, cJSON *report)
{
    char description[256], path[256];
    snprintf(description, sizeof description, "{\"terrain\": {\"source\": \"@/terrain/%s\"}}", map);
    snprintf(path, sizeof path, "data/terrain/%s", map);
    const char *world = bench_bake("mountains.vista", description, report);
    if (!world)
        return;
    vista_scene *scene = load_all(world);
    uint32_t tiles = 0;
    double peer_bytes = 0, triangles = 0, ours = INFINITY, theirs = INFINITY;
    for (const vista_node *node = NULL; (node = vista_node_next(scene, node)); tiles++) {
        peer_write(node->mesh, peer_file(tiles));
        peer_bytes += size_of(peer_file(tiles));
        triangles += node->mesh->index_count / 3.0;
    }
    for (int round = 0; round < ROUNDS; round++) {
        vista_scene_destroy(scene);
        double start = vista_clock(), read = 0;
        scene = load_all(world);
        ours = fmin(ours, vista_clock() - start);
        start = vista_clock();
        for (uint32_t i = 0; i < tiles; i++)
            read += (double)peer_read(peer_file(i));
        theirs = fmin(theirs, vista_clock() - start);
        peer_forget();
        if (read != triangles)
            exit(command_fail("OpenSceneGraph read %.0f triangles of %.0f", read, triangles));
    }
    vista_scene_destroy(scene);
    bench_add(report, "tiles", tiles, 0);
    bench_add(report, "triangles", triangles, 0);
    bench_add(report, "ms", ours * 1000, 1);
    bench_add(report, "osgMs", theirs * 1000, 1);
    bench_add(report, "bytes", size_of(world), 0);
    bench_add(report, "osgBytes", peer_bytes, 0);
    bench_add(report, "vsOsg", theirs / ours, 1);
    bench_add(report, "sizeVsOsg", peer_bytes / size_of(world), 1);
    measure_pyramids(bench_shared_path(path), 1, size_of(world), ours * 1000, report);
}

static void measure(cJSON *report)
{
    measure_map("srtm_bigtujunga30m_utm11.tif", report);
    measure_map("S33W071.tif", cJSON_AddObjectToObject(report, "andes"));
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv,
                      "Load real terrain tiles, against .osgb files, LERC and quantized-mesh.",
                      measure);
}
