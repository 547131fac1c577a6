#include "bench/bake/bake.h"

static void measure(cJSON *report)
{
    measure_world_bakes(report);
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv, "How baking scales with terrain and threads, and a rebake.",
                      measure);
}
