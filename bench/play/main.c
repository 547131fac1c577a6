/* What a game does with a world besides drawing it. */
#include "bench/play/play.h"
#include "bench/world/trips.h"

static void measure(cJSON *report)
{
    play_island island = {bake_island()};
    play_find_sites(&island);
    play_measure_casts(&island, report);
    play_measure_server(&island, report);
    play_measure_edits(&island, report);
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv,
                      "Play in the demo island's village and forest, against Bullet and Embree.",
                      measure);
}
