/* The "Occlusion" section of docs/performance.md gives the method. */
#include "bench/support/real.h"
#include "src/base/hash.h"
#include "tests/tools/occlusion_check.h"

enum { VIEWS = 40, VALLEY_SAMPLES = 12, TIMINGS = 9 };
static const double EYE_HEIGHT = 1.7;

static double random_share(void)
{
    static uint64_t count;
    return (double)(vista_hash_mix(1, count++) >> 11) * 0x1p-53;
}

static vista_hit look_down(const vista_scene *scene, double x, double z)
{
    vista_hit hit = VISTA_HIT_INIT;
    vista_ray_cast(scene, &(vista_ray){sizeof(vista_ray), {x, 1e4, z}, {0, -1, 0}}, &hit);
    return hit;
}

static vista_vec3 open_ground(const vista_scene *scene)
{
    const vista_box *b = &vista_scene_world(scene)->bounds;
    for (;;) {
        const double x = b->min[0] + (0.15 + 0.7 * random_share()) * (b->max[0] - b->min[0]);
        const vista_hit hit = look_down(
            scene, x, b->min[2] + (0.15 + 0.7 * random_share()) * (b->max[2] - b->min[2]));
        if (hit.kind == VISTA_HIT_GROUND)
            return vista_vec3_load(hit.position);
    }
}

static vista_vec3 valley_floor(const vista_scene *scene)
{
    vista_vec3 lowest = open_ground(scene);
    for (int i = 1; i < VALLEY_SAMPLES; i++) {
        const vista_vec3 other = open_ground(scene);
        lowest = other.y < lowest.y ? other : lowest;
    }
    return lowest;
}

/* Open ground with a building 20 m away on at least two of its four sides. */
static vista_vec3 street(const vista_scene *scene)
{
    for (;;) {
        const vista_vec3 p = open_ground(scene);
        int sides = 0;
        for (int i = 0; i < 4; i++)
            sides += look_down(scene, p.x + 20 * (i == 0) - 20 * (i == 1),
                               p.z + 20 * (i == 2) - 20 * (i == 3))
                         .kind == VISTA_HIT_MESH;
        if (sides >= 2)
            return p;
    }
}

/* The eye trembles, so that no update can keep the occluders of the last. */
static double time_update(occlusion_check *check, const render_camera *camera, bool occludes)
{
    vista_view view = render_camera_view(camera);
    double ms[TIMINGS];
    bench_check(
        vista_scene_set(check->scene, "visibility.occlusion", VISTA_BOOL(occludes), &bench_error));
    for (int i = 0; i < TIMINGS; i++) {
        view.position[1] += i % 2 ? 0.01 : -0.01;
        bench_check(vista_view_set(check->scene, 0, &view, &bench_error));
        const double start = vista_clock();
        vista_scene_update(check->scene, check->clock += 1);
        ms[i] = (vista_clock() - start) * 1000;
    }
    return bench_percentile(ms, TIMINGS, 0.5);
}

/* Returns the share of the triangles that occlusion removed. */
static double survey(const char *world, vista_vec3 (*choose)(const vista_scene *), cJSON *row)
{
    static const char settings[] = "{\"paging\": {\"maxBytes\": 2e9}}";
    vista_scene *map = bench_open(world, settings, (vista_scene_options){.synchronous = true});
    occlusion_check check = {
        bench_open(world, settings, (vista_scene_options){.synchronous = true}), 640, 360};
    vista_lease all;
    double ms[2] = {0}, shares[VIEWS];
    bench_check(vista_lease_take(map, &(vista_lease_def){sizeof(vista_lease_def), .radius = 1e6},
                                 &all, &bench_error));
    while (vista_lease_read(map, all)->phase == VISTA_LEASE_LOADING)
        vista_scene_update(map, 0);
    for (int i = 0; i < VIEWS; i++) {
        const double yaw = 2 * VISTA_PI * random_share();
        const render_camera camera =
            render_camera_along(vista_add(choose(map), (vista_vec3){0, EYE_HEIGHT, 0}),
                                (vista_vec3){sin(yaw), 0, -cos(yaw)});
        const occlusion_check before = check;
        bench_check(occlusion_check_view(&check, &camera, 60, &bench_error));
        shares[i] = 1 - (double)(check.triangles[1] - before.triangles[1]) /
                            (double)(check.triangles[0] - before.triangles[0]);
        for (int occludes = 0; occludes < 2; occludes++)
            ms[occludes] += time_update(&check, &camera, occludes) / VIEWS;
    }
    const double share = 1 - (double)check.triangles[1] / (double)check.triangles[0];
    bench_add(row, "triangles", (double)check.triangles[0] / VIEWS, 0);
    bench_add(row, "removedShare", share, 3);
    bench_add(row, "medianShare", bench_percentile(shares, VIEWS, 0.5), 3);
    bench_add(row, "updateMs", ms[1], 3);
    bench_add(row, "plainUpdateMs", ms[0], 3);
    bench_add(row, "differentPictures", (double)check.different_views, 0);
    vista_scene_destroy(map);
    vista_scene_destroy(check.scene);
    return share;
}

static void measure(cJSON *report)
{
    const char *valley = bench_bake("valley.vista", bench_valley, report);
    if (!valley)
        return;
    const double in_valley =
        survey(valley, valley_floor, cJSON_AddObjectToObject(report, "valley"));
    const double in_town = survey(bench_bake("monaco.vista", bench_town, report), street,
                                  cJSON_AddObjectToObject(report, "town"));
    bench_add(report, "removedShare", fmin(in_valley, in_town), 3);
}

int main(int argc, const char **argv)
{
    return bench_main(argc, argv,
                      "Measure what occlusion removes at ground level in a valley and in a town.",
                      measure);
}
