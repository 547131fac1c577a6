#include <stb_image.h>

#include "tests/support/support.h"

enum { SIDE = 64 };

/* A red panel 10 m wide stands west of the origin and a blue one east. Both face south. */
static const char *bake_panels(void)
{
    static const char square[] = "v -5 0 0\nv 5 0 0\nv 5 10 0\nv -5 10 0\nf 1 2 3 4\n";
    const char *world = scratch_path("panels.vista");
    scratch_file("paint.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n");
    scratch_file("red.obj", text_of("mtllib paint.mtl\nusemtl red\n%s", square));
    scratch_file("blue.obj", text_of("mtllib paint.mtl\nusemtl blue\n%s", square));
    scratch_file("panels.csv", "x,y,z,model\n-6,0,0,red\n6,0,0,blue\n");
    run_json("vistalod bake %s -o %s --json",
             scratch_file("panels.json", "{\"models\": {\"red\": {\"source\": \"red.obj\"}, "
                                         "\"blue\": {\"source\": \"blue.obj\"}}, "
                                         "\"instances\": {\"source\": \"panels.csv\"}}"),
             world);
    return world;
}

typedef struct picture {
    double triangles;
    int red[2], blue[2]; /* pixels in the left and the right half */
} picture;

static picture take(const char *world, const char *options)
{
    const char *path = scratch_path("picture.png");
    const cJSON *report = run_json("vistalod snapshot %s -o %s --width %d --height %d --json %s",
                                   world, path, SIDE, SIDE, options);
    picture seen = {.triangles = json_number(report, "triangles")};
    int width, height, channels;
    uint8_t *pixels = stbi_load(path, &width, &height, &channels, 3);
    require(pixels && width == SIDE && height == SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const uint8_t *p = pixels + i * 3;
        seen.red[i % SIDE >= SIDE / 2] += p[0] > 100 && p[1] < 60 && p[2] < 60;
        seen.blue[i % SIDE >= SIDE / 2] += p[2] > 100 && p[1] < 60 && p[0] < 60;
    }
    stbi_image_free(pixels);
    return seen;
}

TEST(things_appear_where_and_as_large_as_the_camera_sees_them)
{
    const char *world = bake_panels();
    picture seen = take(world, "--eye=0,5,16 --look=0,5,0 --fov=90"); /* two pixels a metre */
    assert_int_equal(seen.triangles, 4);
    assert_near(seen.red[0], 400, 20);
    assert_near(seen.blue[1], 400, 20);
    assert_int_equal(seen.red[1] + seen.blue[0], 0);
    seen = take(world, "");
    require(seen.red[0] > 50 && seen.blue[1] > 50);
}

TEST(a_stray_point_does_not_draw_the_default_view_away)
{
    const char *world = bake_panels();
    scratch_file("panels.csv", "x,y,z,model\n-6,0,0,red\n6,0,0,blue\n-900000,0,70000,red\n");
    run_json("vistalod bake %s -o %s --json", scratch_path("panels.json"), world);
    const cJSON *view = run_json("vistalod snapshot %s -o %s --width 16 --height 16 --json", world,
                                 scratch_path("picture.png"));
    assert_near(json_number(view, "look.0"), 0, 3500);
    assert_near(json_number(view, "look.2"), 0, 3500);
}

TEST(it_draws_only_what_the_scene_lists)
{
    picture seen = take(bake_panels(), "--eye=-6,5,16 --look=0,5,0 --fov=90 "
                                       "--set categories.props.maxInstances=1");
    assert_int_equal(seen.triangles, 2);
    require(seen.red[0] > 100 && seen.blue[0] + seen.blue[1] == 0);
}

TEST(a_mistake_is_named_and_writes_nothing)
{
    static const char *const cases[][2] = {{"--eye=1,2", "three numbers"},
                                           {"--width=100000", "too large"},
                                           {"--fov=nan", "--fov"},
                                           {"--sun=90,-5", "--sun"},
                                           {"--eye=1,2,3 --look=1,2,3", "the same point"},
                                           {"--set paging.maxByte=1", "paging.maxByte"}};
    const char *world = bake_panels(), *path = scratch_path("none.png");
    for (size_t i = 0; i < VISTA_COUNT_OF(cases); i++) {
        outcome refused = run("vistalod snapshot %s -o %s %s", world, path, cases[i][0]);
        require(refused.status == 1 || refused.status == 2);
        assert_contains(refused.err, cases[i][1]);
    }
    outcome foreign = run("vistalod snapshot %s -o %s", scratch_path("red.obj"), path);
    assert_int_equal(foreign.status, 1);
    assert_contains(foreign.err, "red.obj");
    assert_int_equal(run("test -e %s", path).status, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(things_appear_where_and_as_large_as_the_camera_sees_them),
        cmocka_unit_test(a_stray_point_does_not_draw_the_default_view_away),
        cmocka_unit_test(it_draws_only_what_the_scene_lists),
        cmocka_unit_test(a_mistake_is_named_and_writes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
