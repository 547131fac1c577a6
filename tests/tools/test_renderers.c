/* Our own renderers draw the test scene alike. web/test/ground.test.ts does the same for three.js.
 */
#include "tests/support/support.h"

static const char *scene(void)
{
    static const char *path;
    if (!path)
        assert_int_equal(run("vistalod-test-scene -o %s", scratch_path("scene")).status, 0);
    return path = scratch_path("scene/scene.vista");
}

static const char *snapshot(const char *name, const char *options)
{
    run_json("vistalod snapshot %s -o %s --json --eye=0,26,32 --look=0,10,0 --fov 60 --width 480 "
             "--height 360 %s",
             scene(), scratch_path(name), options);
    return scratch_path(name);
}

static void check(const char *picture, const char *other)
{
    assert_string_equal(run("vistalod-test-scene %s %s", picture, other).err, "");
}

TEST(the_snapshot_shows_every_feature)
{
    check(snapshot("snapshot.png", ""), "");
    check(snapshot("blocks.png", "--set textures.compression=bc"), scratch_path("snapshot.png"));
}

TEST(the_player_draws_the_same)
{
    if (run("command -v vistalod-play").status != 0)
        skip();
    /* Mesa leaks in drivers that are unloaded by the time leaks are counted. */
    run_json("ASAN_OPTIONS=detect_leaks=0 vistalod play %s --json --offscreen --path %s --frames "
             "12 --fps 2 --width 480 "
             "--height 360 -o %s",
             scene(), scratch_file("path.csv", "time,x,y,z,yaw,pitch\n0,0,26,32,0,-26.565\n"),
             scratch_path("player.png"));
    check(scratch_path("player.png"), snapshot("snapshot.png", ""));
}

TEST(a_plain_renderer_lacks_only_the_grain_and_the_check_says_so)
{
    const outcome plain =
        run("vistalod-test-scene %s",
            snapshot("plain.png", "--set ground.textures=false --set impostors.octahedral=false"));
    assert_int_equal(plain.status, 1);
    assert_contains(plain.err, "a ground material's texture");
    for (const char *const *fine =
             (const char *[]){"far colour", "a part", "water", "cover", "instance", NULL};
         *fine; fine++)
        require(!strstr(plain.err, *fine));
    assert_contains(run("vistalod-test-scene %s", snapshot("bare.png", "--set ground.cover=0")).err,
                    "ground cover");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_snapshot_shows_every_feature),
        cmocka_unit_test(the_player_draws_the_same),
        cmocka_unit_test(a_plain_renderer_lacks_only_the_grain_and_the_check_says_so)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
