/* Worlds baked from the real files below VISTALOD_TEST_DATA. */
#ifndef VISTA_BENCH_REAL_H
#define VISTA_BENCH_REAL_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vistalod/bake.h>

#include "bench/support/scene.h"

/* Bakes a description in which @ stands for the folder of the data. Without that folder it notes in
 * the report that the benchmark was skipped, and returns NULL. */
static inline const char *bench_bake(const char *name, const char *description, cJSON *report)
{
    const char *data = bench_shared_path("data"), *input = bench_path("description.json");
    if (!data) {
        cJSON_AddStringToObject(report, "skipped", "it needs the files of VISTALOD_TEST_DATA");
        return NULL;
    }
    char *folder = bench_need(realpath(data, NULL));
    FILE *file = bench_need(fopen(input, "w"));
    for (const char *c = description; *c; c++)
        fprintf(file, "%.*s", *c == '@' ? (int)strlen(folder) : 1, *c == '@' ? folder : c);
    fclose(file);
    free(folder);
    const vista_bake_options options = {sizeof options, &input, 1, bench_path(name)};
    bench_check(vista_bake(&options, &bench_error));
    return options.output;
}

/* The valleys of Andorra, 20 km across, wooded up to the tree line. */
static const char bench_valley[] =
    "{\"area\": {\"lon\": [1.42, 1.66], \"lat\": [42.44, 42.62]},"
    " \"terrain\": {\"source\": \"@/terrain/N42E001.hgt\"},"
    " \"models\": {\"tree\": {\"source\": \"@/models/ez-tree/oak_large.glb\", \"category\": "
    "\"vegetation\", \"height\": 15}},"
    " \"scatter\": [{\"model\": \"tree\", \"perHectare\": 40, \"maxHeight\": 2300, \"maxSlope\": "
    "40, \"scale\": [0.7, 1.3]}]}";

/* Monaco, with its buildings and trees between them. */
static const char bench_town[] =
    "{\"area\": {\"lon\": [7.400, 7.445], \"lat\": [43.720, 43.757]},"
    " \"terrain\": {\"source\": \"@/terrain/N43E007.hgt\"},"
    " \"buildings\": [{\"source\": \"@/instances/monaco_buildings.geojson\", \"height\": 14}],"
    " \"models\": {\"tree\": {\"source\": \"@/models/ez-tree/oak_large.glb\", \"category\": "
    "\"vegetation\", \"height\": 10}},"
    " \"scatter\": [{\"model\": \"tree\", \"perHectare\": 60, \"minHeight\": 8, \"maxSlope\": 40, "
    "\"keepClear\": 5,"
    " \"scale\": [0.7, 1.3], \"clumping\": {\"size\": 250, \"cover\": 0.6}}]}";

#endif
