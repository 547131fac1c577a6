#include "bench/load/pyramid.h"

#include <Lerc_c_api.h>
#include <gdal.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "src/base/vector.h"

enum { CELLS = 256, SIDE = CELLS + 1, LERC_FLOAT = 6, ROUNDS = 5 };

/* As the peer's script reads it: this, and then the heights. */
typedef struct tile_head {
    uint32_t width, height, stride;
} tile_head;

typedef struct pyramid {
    const float *heights;
    int width, height;
    double max_error, lerc_bytes, lerc_seconds;
    FILE *tiles;
} pyramid;

static void add_lerc(pyramid *p, tile_head head, float *heights)
{
    static uint8_t blob[SIDE * SIDE * 8];
    const int width = (int)head.width, height = (int)head.height;
    unsigned size;
    double best = INFINITY;
    bool failed = lerc_encode(heights, LERC_FLOAT, 1, width, height, 1, 0, NULL, p->max_error, blob,
                              sizeof blob, &size);
    for (int round = 0; round < ROUNDS && !failed; round++) {
        const double start = vista_clock();
        failed = lerc_decode(blob, size, 0, NULL, 1, width, height, 1, LERC_FLOAT, heights);
        best = fmin(best, vista_clock() - start);
    }
    if (failed)
        exit(command_fail("LERC failed"));
    p->lerc_bytes += size;
    p->lerc_seconds += head.stride == 1 ? best : 0;
}

/* Neighbours share a row of samples. */
static void add_tile(pyramid *p, int left, int top, int stride)
{
    static float heights[SIDE * SIDE];
    const tile_head head = {VISTA_MIN(SIDE, (p->width - 1 - left) / stride + 1),
                            VISTA_MIN(SIDE, (p->height - 1 - top) / stride + 1), stride};
    for (size_t row = 0; row < head.height; row++)
        for (size_t column = 0; column < head.width; column++)
            heights[row * head.width + column] =
                p->heights[(top + row * stride) * p->width + left + column * stride];
    fwrite(&head, sizeof head, 1, p->tiles);
    fwrite(heights, sizeof *heights, (size_t)head.width * head.height, p->tiles);
    add_lerc(p, head, heights);
}

static float *read_map(const char *path, pyramid *p)
{
    GDALAllRegister();
    GDALDatasetH map = bench_need(GDALOpen(path, GA_ReadOnly));
    p->width = GDALGetRasterXSize(map), p->height = GDALGetRasterYSize(map);
    float *heights = bench_need(malloc(sizeof *heights * p->width * p->height));
    if (GDALRasterIO(GDALGetRasterBand(map, 1), GF_Read, 0, 0, p->width, p->height, heights,
                     p->width, p->height, GDT_Float32, 0, 0))
        exit(command_fail("%s: cannot be read", path));
    GDALClose(map);
    return heights;
}

static void add_peer(cJSON *report, const char *name, const double theirs[2], double our_bytes,
                     double our_ms)
{
    cJSON *peer = cJSON_AddObjectToObject(report, name);
    bench_add(peer, "bytes", theirs[0], 0);
    bench_add(peer, "ms", theirs[1], 1);
    bench_add(peer, "sizeVs", theirs[0] / our_bytes, 2);
    bench_add(peer, "vs", theirs[1] / our_ms, 2);
}

void measure_pyramids(const char *map, double max_error, double our_bytes, double our_ms,
                      cJSON *report)
{
    const char *path = bench_path("pyramid.bin");
    pyramid p = {.max_error = max_error, .tiles = bench_need(fopen(path, "wb"))};
    float *heights = read_map(map, &p);
    p.heights = heights;
    for (int stride = 1; stride * CELLS < 2 * (VISTA_MAX(p.width, p.height) - 1); stride *= 2)
        for (int top = 0; top + stride < p.height; top += CELLS * stride)
            for (int left = 0; left + stride < p.width; left += CELLS * stride)
                add_tile(&p, left, top, stride);
    free(heights);
    fclose(p.tiles);
    add_peer(report, "lerc", (double[]){p.lerc_bytes, p.lerc_seconds * 1000}, our_bytes, our_ms);

    char error[32];
    snprintf(error, sizeof error, "%g", max_error);
    cJSON *meshes =
        bench_need(bench_run_node(SOURCE_DIR "/bench/load/quantized-mesh.js", path, error));
    add_peer(report, "quantizedMesh",
             (double[]){cJSON_GetNumberValue(cJSON_GetObjectItem(meshes, "bytes")),
                        cJSON_GetNumberValue(cJSON_GetObjectItem(meshes, "ms"))},
             our_bytes, our_ms);
    cJSON_Delete(meshes);
}
