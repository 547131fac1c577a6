/* The player, off screen. */
#include <stb_image.h>

#include "tests/support/support.h"
#include "tests/synth/synth.h"

enum { WIDTH = 160, HEIGHT = 90 };

static const char *world(void)
{
    static const char *path;
    if (run("command -v vistalod-play").status != 0)
        skip();
    if (!path)
        assert_ok(synth_write(path = scratch_path("w.vista"),
                              &(synth_spec){2, .flat = true, .trees = 30, .houses = 4},
                              &test_error));
    return path;
}

typedef struct picture {
    uint8_t pixels[HEIGHT][WIDTH][3];
} picture;

static picture play(const char *options)
{
    const char *path = scratch_file("p.csv", "time,x,y,z,yaw,pitch\n0,512,25,900,0,-15\n"),
               *file = scratch_path("frame.png");
    picture shot;
    int width, height, channels;
    run_json("vistalod play %s --json --offscreen --path %s --frames 10 --fps 2 --width %d "
             "--height %d -o %s %s",
             world(), path, WIDTH, HEIGHT, file, options);
    uint8_t *pixels = stbi_load(file, &width, &height, &channels, 3);
    require(pixels && width == WIDTH && height == HEIGHT);
    memcpy(&shot, pixels, sizeof shot);
    stbi_image_free(pixels);
    return shot;
}

static int count_differences(const picture *a, const picture *b)
{
    int count = 0;
    for (int at = 0; at < WIDTH * HEIGHT; at++)
        count +=
            memcmp(a->pixels[at / WIDTH][at % WIDTH], b->pixels[at / WIDTH][at % WIDTH], 3) != 0;
    return count;
}

TEST(it_draws_sky_ground_and_instances_and_each_key_changes_the_picture)
{
    const picture plain = play("");
    const uint8_t *sky = plain.pixels[0][0], *ground = plain.pixels[HEIGHT - 1][0];
    require(sky[2] > sky[1] && ground[1] > ground[2]);
    const char *const changes[] = {"--set categories.vegetation.drawDistance=1",
                                   "--keys h",
                                   "--keys l",
                                   "--keys b",
                                   "--keys o",
                                   "--keys g"};
    for (size_t i = 0; i < VISTA_COUNT_OF(changes); i++) {
        const picture changed = play(changes[i]);
        require(count_differences(&plain, &changed) > 20);
    }
    const picture unculled =
        play("--set visibility.frustum=false --set visibility.occlusion=false");
    assert_int_equal(count_differences(&plain, &unculled), 0);
}

TEST(with_clusters_the_cpu_lists_no_instances_and_the_picture_stays)
{
    const picture plain = play(""),
                  clusters = play(text_of("--clusters --zones %s", scratch_path("zones.json")));
    assert_in_range(count_differences(&plain, &clusters), 0, WIDTH * HEIGHT / 500);
    const char *trace = run("cat %s", scratch_path("zones.json")).out;
    require(strstr(trace, "list clusters") && !strstr(trace, "decide instances"));
}

TEST(its_profile_has_zones_of_the_update_the_loaders_and_the_gpu)
{
    play(text_of("--zones %s", scratch_path("zones.json")));
    const char *trace = run("cat %s", scratch_path("zones.json")).out;
    assert_contains(trace, "\"name\":\"cull\",\"cat\":\"update\"");
    assert_contains(trace, "\"name\":\"load\",\"cat\":\"load\"");
    assert_contains(trace, "\"name\":\"shadow map\",\"cat\":\"gpu\"");
}

TEST(what_it_cannot_do_gets_one_line)
{
    assert_contains(
        run("env -u DISPLAY -u WAYLAND_DISPLAY SDL_VIDEODRIVER=x11 vistalod play %s", world()).err,
        "try --offscreen");
    assert_contains(run("vistalod play none.vista --offscreen").err, "none.vista");
    assert_int_equal(run("vistalod play %s -o %s", world(), world()).status, 2);
    const char *path = scratch_file("kept.csv", "time,x,y,z\n0,0,0,0\n"),
               *both = scratch_path("both");
    assert_contains(
        run("vistalod play %s --offscreen --path %s --zones %s", world(), path, path).err,
        "also an input");
    assert_contains(
        run("vistalod play %s --offscreen --frames 1 -o %s --zones %s", world(), both, both).err,
        "one file");
}

int main(void)
{
    /* Mesa leaks in drivers that are unloaded, and so nameless, by the time leaks are counted. */
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_draws_sky_ground_and_instances_and_each_key_changes_the_picture),
        cmocka_unit_test(with_clusters_the_cpu_lists_no_instances_and_the_picture_stays),
        cmocka_unit_test(its_profile_has_zones_of_the_update_the_loaders_and_the_gpu),
        cmocka_unit_test(what_it_cannot_do_gets_one_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
