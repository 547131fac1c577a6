/* Makes the worlds, and leaves the measuring to web/bench. The "Web" section of
 * docs/performance.md gives the method. */
#include <stdio.h>
#include <stdlib.h>

#include "bench/support/scene.h"

static const synth_spec million = {
    3, 500, .no_terrain = true, .flat = true, .rocks = 15625, .size_spread = 0.5};

static void measure(cJSON *report)
{
    char text[4096];
    setenv("BENCH_MILLION", bench_world("million.vista", &million), 1);
    setenv("BENCH_SCRIPT", SOURCE_DIR "/web/build/bench/main.js", 1);
    FILE *node = bench_need(popen("node \"$BENCH_SCRIPT\" \"$BENCH_MILLION\"", "r"));
    const size_t length = fread(text, 1, sizeof text, node);
    cJSON *figures = pclose(node) == 0 ? cJSON_ParseWithLength(text, length) : NULL;
    if (!figures)
        exit(command_fail("web/bench failed"));
    for (const cJSON *each = figures->child; each; each = each->next)
        cJSON_AddItemToObject(report, each->string, cJSON_Duplicate(each, true));
    cJSON_Delete(figures);
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv, "The npm package: first picture, size, and a million instances.",
                      measure);
}
