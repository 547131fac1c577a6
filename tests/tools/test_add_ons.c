/* Add-ons from the command line: baked, mounted, recorded and replayed. */
#include <vistalod/vistalod.h>

#include "tests/support/support.h"

static const char *hamlet(const char *name, const char *keys)
{
    char heights[13 + 64 * 64] = "P5 64 64 255\n";
    scratch_bytes("flat.pgm", heights, sizeof heights);
    scratch_file("hut.obj",
                 "v 0 0 0\nv 4 0 0\nv 0 4 0\nv 0 0 4\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n");
    scratch_file("huts.csv", "id,x,z\n1,100,100\n2,150,100\n3,200,100\n");
    scratch_file("sheds.csv", "id,x,z\n11,100,200\n");
    const char *description = scratch_file(
        text_of("%s.json", name),
        text_of("{\"models\": {\"hut\": {\"source\": \"hut.obj\"}}, \"instances\": ["
                "{\"source\": \"huts.csv\", \"model\": \"hut\", \"exactIds\": true},"
                "{\"source\": \"sheds.csv\", \"model\": \"hut\", \"exactIds\": true}], %s}",
                keys));
    const char *world = scratch_path(text_of("%s.vista", name));
    const outcome baked = run("vistalod bake %s -o %s", description, world);
    return baked.status ? baked.err : world;
}

#define GROUND(height)                                                                             \
    "\"terrain\": {\"source\": \"flat.pgm\", \"spacing\": 8, \"heightScale\": 1, "                 \
    "\"heightOffset\": " #height "}"

static vista_scene *open_scene(const char *world)
{
    const vista_scene_options options = {sizeof options, .synchronous = true};
    vista_scene *scene = vista_scene_open(world, &options, &test_error);
    require(scene);
    return scene;
}

static size_t count_instances(vista_scene *scene)
{
    const vista_lease_def def = {sizeof def, .radius = 5000};
    vista_lease lease;
    assert_ok(vista_lease_take(scene, &def, &lease, &test_error));
    for (int update = 0; update < 30; update++)
        vista_scene_update(scene, update);
    return vista_instances_within(scene, def.center, def.radius, NULL, NULL);
}

TEST(a_baked_add_on_hides_what_it_lists_and_adds_its_credits)
{
    const char *base = hamlet("base", GROUND(0) ", \"credits\": [\"Ann\", \"Bob\"]");
    const char *patch =
        hamlet("patch", GROUND(0) ", \"credits\": [\"Bob\", \"An\"], "
                                  "\"hide\": {\"ids\": [\"3\", \"1\"], \"sets\": \"sheds\"}");
    vista_scene *scene = open_scene(base);
    vista_mount_def def = {sizeof def, .has_offset = true, .offset = {1000}};
    vista_mount mount;
    assert_ok(vista_scene_mount(scene, base, &def, NULL, &test_error));
    assert_ok(vista_scene_mount(scene, patch, NULL, &mount, &test_error));
    vista_mount_state shown = VISTA_MOUNT_STATE_INIT;
    require(vista_mount_read(scene, mount, &shown));
    require(shown.ground.max[1] < 1 && shown.bounds.max[1] > 3); /* huts stand on it */
    assert_string_equal(vista_scene_world(scene)->credits, "Ann\nBob\nAn");
    assert_int_equal(count_instances(scene), 1 + 1 + 4);
    assert_ok(vista_scene_unmount(scene, mount, &test_error));
    assert_int_equal(count_instances(scene), 4 + 4);
    vista_scene_destroy(scene);
    assert_contains(hamlet("bad", GROUND(0) ", \"hide\": {\"ids\": [\"1\", \"x\"]}"),
                    "bad.json: hide.ids[1]");
}

TEST(commands_mount_a_world_where_they_are_told)
{
    const char *base = hamlet("low", GROUND(0)), *isle = hamlet("high@2x", GROUND(30));
    const char *probe = text_of("vistalod probe %s --json --at 2100,100 --mount %s", base, isle);
    assert_contains(run("%s", probe).err, "no ground");
    assert_near(json_number(run_json("%s@2000,0", probe), "height"), 30, 0.01);
    assert_near(json_number(run_json("%s@2000,5,0", probe), "height"), 35, 0.01);
    assert_contains(run("%s@2000", probe).err, "--mount: ");
    assert_near(json_number(run_json("%s@2000,0,name=isle", probe), "height"), 30, 0.01);
    assert_contains(run("%s,name=isle --mount %s@0,900,name=isle", probe, isle).err, "isle");
    const char *shot = text_of("vistalod snapshot %s --width 64 --height 64 --json -o %s --eye "
                               "2100,80,400 --look 2100,30,100",
                               base, scratch_path("shot.png"));
    require(json_number(run_json("%s --mount %s@2000,0", shot, isle), "triangles") >
            json_number(run_json("%s", shot), "triangles"));
}

TEST(a_georeferenced_add_on_goes_where_its_origin_is)
{
    const char *base = hamlet("west", GROUND(0) ", \"origin\": [7, 45]");
    const char *isle = hamlet("east", GROUND(30) ", \"origin\": [7.1, 45.1]");
    const cJSON *hit =
        run_json("vistalod probe %s --json --lonlat 7.101,45.099 --mount %s", base, isle);
    assert_near(json_number(hit, "height"), 30, 0.01);
}

TEST(a_flight_over_add_ons_is_listed_and_replayed)
{
    const char *base = hamlet("one", GROUND(0)), *isle = hamlet("two", GROUND(30));
    const char *trace = scratch_path("mounts.trace");
    const cJSON *flown =
        run_json("vistalod fly %s --sync --json --fps 2 --trace %s --mount %s@600,0 "
                 "--mount %s@0,600",
                 base, trace, isle, isle);
    assert_near(json_number(flown, "holeFrames"), 0, 0);
    require(
        cJSON_IsTrue(json_at(run_json("vistalod replay %s --json", trace), "matchesRecording")));
    const cJSON *summary = run_json("vistalod inspect %s --json", trace);
    assert_string_equal(json_string(summary, "mounts.1.world"), "two.vista");
    assert_near(json_number(summary, "mounts.1.offset.2"), 600, 0);
    assert_contains(run("vistalod why %s --at 0 --near 800,200", trace).out, "of two.vista");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_baked_add_on_hides_what_it_lists_and_adds_its_credits),
        cmocka_unit_test(commands_mount_a_world_where_they_are_told),
        cmocka_unit_test(a_georeferenced_add_on_goes_where_its_origin_is),
        cmocka_unit_test(a_flight_over_add_ons_is_listed_and_replayed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
