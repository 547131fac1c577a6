#include "bench/bake/bake.h"

static void measure(cJSON *report)
{
    measure_world_bakes(report);
    measure_chains(report);
}

int main(int argc, const char **argv)
{
    return bench_main(
        argc, argv, "How baking scales, a rebake, and chains of levels against gltfpack.", measure);
}
