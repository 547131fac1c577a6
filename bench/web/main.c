/* Makes the worlds and times the native side. web/bench measures the rest. The "Web" section of
 * docs/performance.md gives the method. */
#include <stdlib.h>

#include "bench/world/trips.h"

static const double SAME_SHARE = 0.05;
/* The package's lean core makes none. */
static const char NO_COVER[] = "{\"ground\": {\"cover\": 0}}";

/* A camera of three.js needs a near plane. This is its default. */
static vista_view view_at(trip *t, int frame)
{
    vista_view view = trip_view(t, frame);
    view.near_distance = 0.1f;
    return view;
}

static cJSON *pose_of(vista_view view)
{
    double pose[9];
    for (int i = 0; i < 3; i++) {
        pose[i] = view.position[i];
        pose[3 + i] = view.forward[i];
        pose[6 + i] = view.up[i];
    }
    return cJSON_CreateDoubleArray(pose, VISTA_COUNT_OF(pose));
}

static void write_trips(void)
{
    cJSON *all = cJSON_CreateObject();
    for (trip *t = trips; t < trips + TRIP_COUNT; t++) {
        cJSON *poses = cJSON_AddArrayToObject(all, t->name);
        for (int frame = 0; frame < TRIP_FRAMES; frame++)
            cJSON_AddItemToArray(poses, pose_of(trip_view(t, frame)));
    }
    char *text = bench_need(cJSON_PrintUnformatted(all));
    bench_check(vista_file_write(bench_path("trips.json"), text, strlen(text), &bench_error));
    cJSON_free(text);
    cJSON_Delete(all);
}

static double number_in(const cJSON *row, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(row, key));
}

/* `row` has the browser's figures. Both sides go by the wall clock, since a page has no other. */
static void add_native(const char *world, trip *t, cJSON *row)
{
    vista_scene *scene = bench_open(world, NO_COVER, (vista_scene_options){0});
    vista_view view = view_at(t, 0);
    double ms[TRIP_FRAMES], clock = 0, triangles = 0;
    bench_settle(scene, &view, &clock);
    for (int frame = 0; frame < TRIP_FRAMES; frame++) {
        view = view_at(t, frame);
        ms[frame] = bench_update(scene, &view, &clock);
        triangles += (double)vista_scene_draws(scene, 0)->triangle_count / TRIP_FRAMES;
    }
    vista_scene_destroy(scene);
    if (!(fabs(number_in(row, "triangles") / triangles - 1) <= SAME_SHARE))
        exit(command_fail("%s: the browser draws %.0f triangles, and the native scene %.0f",
                          t->name, number_in(row, "triangles"), triangles));
    const double median = bench_percentile(ms, TRIP_FRAMES, 0.5);
    bench_add(row, "nativeMedianMs", median, 3);
    bench_add(row, "nativeP99Ms", bench_percentile(ms, TRIP_FRAMES, 0.99), 3);
    bench_add(row, "timesNative", number_in(row, "medianMs") / median, 2);
}

static void measure(cJSON *report)
{
    const char *island = bake_island(), *million = bench_world("million.vista", &bench_million);
    lay_trips(island);
    write_trips();
    cJSON *figures = bench_run_node(SOURCE_DIR "/web/build/bench/main.js", million, island);
    if (!figures)
        exit(command_fail("web/bench failed"));
    for (trip *t = trips; t < trips + TRIP_COUNT; t++)
        add_native(island, t, cJSON_GetObjectItem(figures, t->name));
    bench_take_figures(report, figures);
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv,
                      "The npm package: first picture, size, a million instances, and the "
                      "island against native code.",
                      measure);
}
