/* web/bench/tiles does the work. The "3D Tiles" section of docs/performance.md gives the method. */
#include <stdlib.h>

#include "bench/support/bench.h"

static void measure(cJSON *report)
{
    const char *data = bench_shared_path("data");
    if (!data)
        exit(command_fail("it needs Monaco, from the folder that VISTALOD_TEST_DATA names"));
    cJSON *figures =
        bench_run_node(SOURCE_DIR "/web/build/bench/tiles/main.js", data, bench_path("tiles"));
    if (!figures)
        exit(command_fail("web/bench/tiles failed"));
    bench_take_figures(report, figures);
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv,
                      "Monaco as a bundle in three.js, against the same as 3D Tiles in "
                      "3d-tiles-renderer and CesiumJS.",
                      measure);
}
