/* The "Ground" section of docs/performance.md gives the method. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <vistalod/bake.h>

#include "bench/world/trips.h"
#include "src/base/hash.h"

enum {
    ROUNDS = 5,
    ROAD_KILOMETRES = 10000,
    ROAD_STEP = 25,
    ROAD_POINTS = 201,
    ROADS_REACH = 19000
};

/* The island's description, as a tree. */
static cJSON *read_description(void)
{
    uint8_t *text;
    size_t size;
    bench_check(
        vista_file_read(bench_path("island/world.json"), SIZE_MAX / 2, &text, &size, &bench_error));
    cJSON *description = bench_need(cJSON_Parse((char *)text));
    free(text);
    return description;
}

/* Returns its seconds. */
static double bake(const cJSON *description, const char *output)
{
    const char *input = bench_path("island/other.json");
    char *text = bench_need(cJSON_Print(description));
    bench_check(vista_file_write(input, text, strlen(text), &bench_error));
    cJSON_free(text);
    const double start = vista_clock();
    bench_check(vista_bake(
        &(vista_bake_options){sizeof(vista_bake_options), &input, 1, output, .afresh = true},
        &bench_error));
    return vista_clock() - start;
}

/* One of the masks stands in for a photograph, which is as fine as the materials were. */
static cJSON *plain_description(void)
{
    cJSON *description = read_description();
    cJSON *terrain = cJSON_GetObjectItem(description, "terrain");
    cJSON_DeleteItemFromObject(terrain, "materials");
    cJSON_AddStringToObject(terrain, "imagery", "woodland.pgm");
    for (const char *const *key = (const char *[]){"cover", "roads", "water", NULL}; *key; key++)
        cJSON_DeleteItemFromObject(description, *key);
    return description;
}

typedef struct cost {
    double ms, bytes, instances;
} cost;

static cost walk(const char *world, const char *settings)
{
    vista_scene *scene = bench_open(world, settings, (vista_scene_options){0});
    vista_view view = trip_view(trips, 0);
    double clock = 0;
    cost sum = {0};
    bench_settle(scene, &view, &clock);
    for (int frame = 0; frame < TRIP_FRAMES; frame++) {
        vista_paging_stats stats = VISTA_PAGING_STATS_INIT;
        view = trip_view(trips, frame);
        sum.ms += bench_update(scene, &view, &clock) / TRIP_FRAMES;
        vista_paging_read_stats(scene, &stats);
        sum.bytes = fmax(sum.bytes, (double)stats.bytes);
        sum.instances += (double)vista_scene_draws(scene, 0)->instance_count / TRIP_FRAMES;
    }
    vista_scene_destroy(scene);
    return sum;
}

static void add_cost(cJSON *row, cost walked, const char *world)
{
    struct stat file;
    bench_need(stat(world, &file) ? NULL : &file);
    bench_add(row, "updateMs", walked.ms, 3);
    bench_add(row, "instances", walked.instances, 0);
    bench_add(row, "memoryMB", walked.bytes / 1e6, 1);
    bench_add(row, "fileMB", (double)file.st_size / 1e6, 2);
}

static void compare_walks(const char *world, const char *plain, cJSON *report)
{
    cost best[2] = {{INFINITY}, {INFINITY}};
    for (int i = 0; i < 2 * ROUNDS; i++) {
        const cost now =
            i % 2 ? walk(world, "{\"impostors\": {\"octahedral\": true}}") : walk(plain, "{}");
        best[i % 2] = now.ms < best[i % 2].ms ? now : best[i % 2];
    }
    add_cost(cJSON_AddObjectToObject(report, "plain"), best[0], plain);
    add_cost(cJSON_AddObjectToObject(report, "withAll"), best[1], world);
    bench_add(report, "updateVsPlain", best[1].ms / best[0].ms, 2);
    bench_add(report, "moreMemoryMB", (best[1].bytes - best[0].bytes) / 1e6, 1);
}

/* Winding roads of 5 km, which begin anywhere and cross as they may. */
static void write_roads(const char *path)
{
    FILE *file = bench_need(fopen(path, "w"));
    fputs("WKT,\n", file);
    for (uint64_t road = 0; road < ROAD_KILOMETRES * 1000 / ROAD_STEP / (ROAD_POINTS - 1); road++) {
        const uint64_t dice = vista_hash_mix(1, road);
        const double span = 2 * ROADS_REACH;
        double x = fmod((double)(dice >> 40), span) - ROADS_REACH,
               y = fmod((double)(dice & 0xffffff), span) - ROADS_REACH, yaw = (double)road;
        for (uint64_t i = 0; i < ROAD_POINTS; i++) {
            fprintf(file, "%s%.1f %.1f", i ? "," : "\"LINESTRING(", x, y);
            yaw += (double)(vista_hash_mix(dice, i) >> 56) / 640 - 0.2 +
                   (fmax(fabs(x), fabs(y)) > ROADS_REACH ? 0.1 : 0);
            x += ROAD_STEP * sin(yaw), y += ROAD_STEP * cos(yaw);
        }
        fputs(")\"\n", file);
    }
    fclose(file);
}

static void time_roads(cJSON *description, cJSON *report)
{
    const char *world = bench_path("roads.vista");
    cJSON *row = cJSON_AddObjectToObject(report, "roads");
    struct stat file;
    write_roads(bench_path("island/many-roads.csv"));
    cJSON_AddStringToObject(cJSON_AddObjectToObject(description, "roads"), "source",
                            "many-roads.csv");
    bench_add(row, "kilometres", ROAD_KILOMETRES, 0);
    bench_add(row, "bakeSeconds", bake(description, world), 1);
    bench_need(stat(world, &file) ? NULL : &file);
    bench_add(row, "fileMB", (double)file.st_size / 1e6, 1);
}

static void measure(cJSON *report)
{
    const char *world = bake_island(), *plain = bench_path("plain.vista");
    cJSON *whole = read_description(), *bare = plain_description();
    bench_add(report, "bakeSeconds", bake(whole, world), 1);
    bench_add(report, "plainBakeSeconds", bake(bare, plain), 1);
    lay_trips(world);
    compare_walks(world, plain, report);
    time_roads(bare, report);
    cJSON_Delete(whole);
    cJSON_Delete(bare);
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv,
                      "Walk over the demo island with and without its materials, cover, roads and "
                      "water, and bake 10,000 km of roads.",
                      measure);
}
