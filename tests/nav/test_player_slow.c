/* Routes in the player, off screen. */
#include <stb_image.h>

#include "tests/nav/walker.h"

typedef struct shown {
    int route, edges; /* pixels */
    const cJSON *report;
} shown;

/* From above the fence. */
static shown play(const char *options)
{
    if (run("command -v vistalod-play").status != 0)
        skip();
    const char *path = scratch_file("above.csv", "time,x,y,z,yaw,pitch\n0,0,90,30,0,-70\n");
    shown s = {.report = run_json("vistalod play %s --offscreen --path %s --frames 20 --width 320 "
                                  "--height 240 -o %s %s --json",
                                  yard(true), path, scratch_path("frame.png"), options)};
    int width, height;
    uint8_t *pixels = stbi_load(scratch_path("frame.png"), &width, &height, NULL, 3);
    require(pixels);
    for (const uint8_t *rgb = pixels; rgb < pixels + (ptrdiff_t)3 * width * height; rgb += 3) {
        s.route += rgb[0] > 200 && rgb[1] < 80 && rgb[2] > 170;
        s.edges += rgb[0] < 90 && rgb[1] > 170 && rgb[2] > 190;
    }
    stbi_image_free(pixels);
    return s;
}

TEST(the_player_draws_a_route_and_the_edges_of_the_grid)
{
    const shown route = play("--from 5,10 --to 5,30"), edges = play("--keys n");
    assert_near(json_number(route.report, "routeLength"), 2 * hypot(25.4, 10), 3);
    require(route.route > 80 && route.edges == 0);
    require(edges.edges > 80 && edges.route == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_draws_a_route_and_the_edges_of_the_grid)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
