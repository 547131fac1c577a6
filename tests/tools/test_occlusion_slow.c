/* Occlusion never changes a pixel. */
#include <vistalod/vistalod.h>

#include "tests/support/support.h"
#include "tests/tools/occlusion_check.h"

/* Slopes with a ragged edge, buildings, large objects, and alpha-tested trees. */
static const char *town(void)
{
    static const char *path;
    if (path)
        return path;
    const char *data = shared_path("data");
    const char *description = scratch_file(
        "town.json",
        text_of(
            "{\"area\": {\"lon\": [7.405, 7.435], \"lat\": [43.725, 43.752]}, \"bucketSize\": 256,"
            "\"terrain\": {\"source\": \"%s/terrain/N43E007.hgt\"},"
            "\"buildings\": [{\"source\": \"%s/instances/monaco_buildings.geojson\", \"height\": "
            "14}],"
            "\"models\": {\"tree\": {\"source\": \"%s/models/ez-tree/oak_large.glb\", "
            "\"category\": \"vegetation\", \"height\": 12},"
            "\"block\": {\"source\": \"%s/models/kenney-city/building-small-a.glb\", \"category\": "
            "\"structures\", \"height\": 20}},"
            "\"scatter\": [{\"model\": \"tree\", \"perHectare\": 6}, {\"model\": \"block\", "
            "\"perHectare\": 0.7, \"minHeight\": 100}]}",
            data, data, data, data));
    run_json("vistalod bake %s -o %s --json", description, scratch_path("town.vista"));
    return path = scratch_path("town.vista");
}

/* Mostly at eye level, but also aloft, underground and beyond the edge; and tilted any way. */
static render_camera random_camera(const vista_scene *scene, uint64_t *seed)
{
    const double x = random_between(seed, -1300, 1300), z = random_between(seed, -1600, 1600);
    const double yaw = random_between(seed, 0, 7), heights[] = {1.7, 1.7, 1.7, 0.3, 8, 60, -3};
    vista_hit ground = VISTA_HIT_INIT;
    vista_ground_at(scene, x, z, &ground);
    const vista_vec3 eye = {x, ground.position[1] + heights[random_below(seed, 7)], z};
    render_camera camera =
        render_camera_along(eye, (vista_vec3){sin(yaw), random_between(seed, -0.5, 0.5), cos(yaw)});
    const double roll = random_below(seed, 4) ? 0 : random_between(seed, -3, 3);
    camera.up = vista_add(vista_times(camera.up, cos(roll)), vista_times(camera.right, sin(roll)));
    camera.right = vista_cross(camera.forward, camera.up);
    return camera;
}

/* Where occlusion has most to do, and so most to get wrong. */
static render_camera camera_facing_a_building(const vista_scene *scene, uint64_t *seed)
{
    for (;;) {
        const render_camera c = random_camera(scene, seed);
        const vista_ray ray = {
            sizeof ray, {c.eye.x, c.eye.y, c.eye.z}, {c.forward.x, c.forward.y, c.forward.z}};
        vista_hit hit = VISTA_HIT_INIT;
        vista_ray_cast(scene, &ray, &hit);
        if (hit.kind == VISTA_HIT_MESH && hit.distance < 100)
            return c;
    }
}

/* Returns the share of the triangles that occlusion left. */
static double check_views(occlusion_check *check, int count, uint64_t *seed,
                          render_camera (*choose)(const vista_scene *, uint64_t *))
{
    check->triangles[0] = check->triangles[1] = 0;
    for (int i = 0; i < count; i++) {
        const render_camera camera = choose(check->scene, seed);
        assert_ok(occlusion_check_view(check, &camera, random_between(seed, 15, 90), &test_error));
        if (check->different_views)
            fail_msg("view %d, from %.2f,%.2f,%.2f, differs", (int)check->views, camera.eye.x,
                     camera.eye.y, camera.eye.z);
    }
    return (double)check->triangles[1] / (double)check->triangles[0];
}

/* With all that lies round a place in memory; NULL is the origin. */
static vista_scene *open_whole(const char *path, const double *lonlat)
{
    const vista_scene_options options = {sizeof options, .synchronous = true};
    vista_scene *scene = vista_scene_open(path, &options, &test_error);
    vista_lease_def around = {sizeof around, .radius = 2e4};
    vista_lease all;
    require(scene);
    require(!lonlat || vista_world_from_lonlat(vista_scene_world(scene), lonlat, around.center));
    assert_ok(vista_lease_take(scene, &around, &all, &test_error));
    while (vista_lease_read(scene, all)->phase == VISTA_LEASE_LOADING)
        vista_scene_update(scene, 0);
    return scene;
}

TEST(hundreds_of_random_views_are_the_same_with_and_without)
{
    occlusion_check check = {open_whole(town(), NULL), 480, 270};
    uint64_t seed = 1;
    require(check_views(&check, 300, &seed, random_camera) < 0.85);
    require(check_views(&check, 100, &seed, camera_facing_a_building) < 0.75);
    vista_scene_destroy(check.scene);
}

/* Goes on from a view at a steady pace and turning, with a scene that occludes and one that does
 * not. They must draw the same while one keeps its occluders for several frames. */
static void check_course(occlusion_check pair[2], render_camera camera, uint64_t *seed)
{
    const double paces[] = {0.03, 0.08, 0.5, 3}, turn = random_between(seed, -0.005, 0.005);
    const vista_vec3 way = {random_between(seed, -1, 1), random_between(seed, -0.3, 0.3),
                            random_between(seed, -1, 1)};
    const vista_vec3 step = vista_times(way, paces[random_below(seed, 4)]);
    for (int frame = 0; frame < 7; frame++) {
        camera = render_camera_along(vista_add(camera.eye, step),
                                     vista_add(camera.forward, vista_times(camera.right, turn)));
        assert_ok(occlusion_check_frame(pair, &camera, frame == 0, &test_error));
        if (pair->different_views)
            fail_msg("frame %d, from %.2f,%.2f,%.2f, differs", frame, camera.eye.x, camera.eye.y,
                     camera.eye.z);
    }
}

TEST(a_moving_view_keeps_its_occluders_and_no_pixel_changes)
{
    occlusion_check pair[2] = {{open_whole(town(), NULL), 480, 270}, {open_whole(town(), NULL)}};
    uint64_t seed = 3;
    assert_ok(
        vista_scene_set(pair[0].scene, "visibility.occlusion", VISTA_BOOL(false), &test_error));
    for (int i = 0; i < 50; i++)
        check_course(pair, (i % 2 ? random_camera : camera_facing_a_building)(pair->scene, &seed),
                     &seed);
    require((double)pair->triangles[1] < 0.85 * (double)pair->triangles[0]);
    vista_scene_destroy(pair[0].scene);
    vista_scene_destroy(pair[1].scene);
}

static const char *mountains_on_a_globe(void)
{
    const char *data = shared_path("data");
    const char *description = scratch_file(
        "globe.json",
        text_of(
            "{\"grid\": \"geodetic\", \"area\": {\"lon\": [1.45, 1.65], \"lat\": [42.46, 42.6]},"
            "\"terrain\": {\"source\": \"%s/terrain/N42E001.hgt\", \"maxError\": 4},"
            "\"models\": {\"tree\": {\"source\": \"%s/models/redwood/scene.gltf\", "
            "\"category\": \"vegetation\", \"height\": 14}},"
            "\"scatter\": [{\"model\": \"tree\", \"perHectare\": 3}]}",
            data, data));
    run_json("vistalod bake %s -o %s --json", description, scratch_path("globe.vista"));
    return scratch_path("globe.vista");
}

static render_camera random_camera_on_a_globe(const vista_scene *scene, uint64_t *seed)
{
    const vista_world *world = vista_scene_world(scene);
    const double place[3] = {random_between(seed, 1.46, 1.64), random_between(seed, 42.47, 42.59)};
    const double yaw = random_between(seed, 0, 7), heights[] = {1.7, 1.7, 8, 60, 400, -3};
    double position[3], frame[4];
    vista_hit ground = VISTA_HIT_INIT;
    require(vista_world_from_lonlat(world, place, position));
    require(vista_ground_under(scene, position, &ground));
    vista_world_frame(world, position, frame);
    const render_camera local =
        render_camera_along((vista_vec3){0, heights[random_below(seed, 6)], 0},
                            (vista_vec3){sin(yaw), random_between(seed, -0.4, 0.4), cos(yaw)});
    return (render_camera){
        .eye = vista_add(vista_vec3_load(ground.position), vista_rotate(frame, local.eye)),
        .right = vista_rotate(frame, local.right),
        .up = vista_rotate(frame, local.up),
        .forward = vista_rotate(frame, local.forward)};
}

TEST(the_ground_of_a_globe_occludes_and_changes_no_pixel)
{
    occlusion_check check = {open_whole(mountains_on_a_globe(), (double[]){1.55, 42.53, 1500}), 480,
                             270};
    uint64_t seed = 2;
    require(check_views(&check, 120, &seed, random_camera_on_a_globe) < 0.8);
    vista_scene_destroy(check.scene);
}

TEST(snapshot_takes_the_switch_and_saves_the_buffer)
{
    const double y =
        json_number(run_json("vistalod probe %s --at 0,300 --json", town()), "height") + 2;
    const char *line = text_of(
        "vistalod snapshot %s --json --width 320 --height 180 --eye 0,%g,300 --look -100,%g,200",
        town(), y, y);
    const cJSON *with =
        run_json("%s -o %s --depth %s", line, scratch_path("with.png"), scratch_path("depth.png"));
    const cJSON *without = run_json("%s -o %s --set visibility.occlusion=false --depth %s", line,
                                    scratch_path("without.png"), scratch_path("empty.png"));
    require(json_number(with, "triangles") < json_number(without, "triangles"));
    assert_int_equal(run("cmp %s %s", scratch_path("with.png"), scratch_path("without.png")).status,
                     0);
    assert_int_equal(run("cmp %s %s", scratch_path("depth.png"), scratch_path("empty.png")).status,
                     1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hundreds_of_random_views_are_the_same_with_and_without),
        cmocka_unit_test(a_moving_view_keeps_its_occluders_and_no_pixel_changes),
        cmocka_unit_test(the_ground_of_a_globe_occludes_and_changes_no_pixel),
        cmocka_unit_test(snapshot_takes_the_switch_and_saves_the_buffer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
