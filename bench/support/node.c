#include "bench/support/bench.h"
#include "store/text/json.h"

cJSON *bench_run_node(const char *script, const char *first, const char *second)
{
    const char *output = bench_path("peer.json");
    const char *arguments[] = {"node", "--max-old-space-size=3000", script, first, second, NULL};
    cJSON *report = NULL;
    if (bench_run(arguments, output))
        bench_check(vista_json_read(output, &report, &bench_error));
    return report;
}

void bench_take_figures(cJSON *report, cJSON *figures)
{
    while (figures->child)
        cJSON_AddItemToArray(report, cJSON_DetachItemViaPointer(figures, figures->child));
    cJSON_Delete(figures);
}
