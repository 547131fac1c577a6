/* Kills a game at each call that changes a file while it saves, and fills the disk under it. */
#include <signal.h>

#include "tests/edits/player.h"

enum { EDITS = 2000 };
static const char *program;

/* What this program does when it is given a world and a save. */
static int build_and_save(const char *world, const char *path)
{
    vista_scene *scene = open_scene(world);
    uint64_t dice = 1;
    vista_edits_load(scene, path, NULL);
    for (int i = 0; i < EDITS; i++)
        add_at(scene, "rock", random_between(&dice, 0, 2000), 0, random_between(&dice, 0, 2000));
    const vista_status status = vista_edits_save(scene, path, &test_error);
    fprintf(stderr, "%s\n", status == VISTA_OK ? "saved" : test_error.message);
    vista_scene_destroy(scene);
    return status != VISTA_OK;
}

/* All of it is read. */
static uint32_t edits_in(const char *path)
{
    vista_scene *scene = open_scene(village());
    vista_edit_stats stats = VISTA_EDIT_STATS_INIT;
    assert_ok(vista_edits_load(scene, path, &test_error));
    assert_ok(vista_edits_take(scene, 0, &(const void *){NULL}, &(size_t){0}, &test_error));
    vista_edits_read_stats(scene, &stats);
    vista_scene_destroy(scene);
    return stats.additions;
}

TEST(a_save_survives_a_kill_or_a_full_disk_at_any_point)
{
    const char *path = scratch_path("game.edits");
    const char *game =
        text_of("LD_PRELOAD=" SABOTEUR " %s %s %s; exit $?", program, village(), path);
    assert_int_equal(run("%s", game).status, 0);
    int at = 1;
    for (outcome ran; (ran = run("SABOTAGE_AT=%d %s", at, game)).status; at++) {
        assert_int_equal(ran.status, 128 + SIGKILL);
        assert_int_equal(edits_in(path), EDITS);
    }
    require(at > 20 && edits_in(path) == 2 * EDITS);
    for (int full = 1; full < at; full += 5) {
        const outcome ran = run("SABOTAGE_FILLS_DISK=1 SABOTAGE_AT=%d %s", full, game);
        require(ran.status == 1 && strstr(ran.err, "game.edits: ") && edits_in(path) == 2 * EDITS);
    }
    assert_string_equal(run("ls %s*", path).out, text_of("%s\n", path));
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_survives_a_kill_or_a_full_disk_at_any_point),
    };
    program = arguments[0];
    return count == 3 ? build_and_save(arguments[1], arguments[2])
                      : cmocka_run_group_tests(tests, NULL, NULL);
}
