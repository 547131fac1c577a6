/* The frame thread and the trace's writer, for ThreadSanitizer. */
#include "store/platform.h"
#include "tests/inspect/game.h"

TEST(every_frame_reaches_the_file)
{
    game g = {0};
    game_begin(&g, "threads.trace", "{}", false);
    for (int leg = 0; leg < 10; leg++) {
        game_fly(&g, 1000 + 100 * leg, 1100 + 100 * leg, 1);
        vista_sleep(0.05);
    }
    const cJSON *summary = ask("inspect", game_end(&g), "");
    require(json_number(summary, "frames") == 10 * GAME_FPS);
    assert_string_equal(json_string(summary, "recording"), "complete");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_frame_reaches_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
