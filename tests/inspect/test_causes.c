/* Each fault is planted in a run, and the findings and `why` must name it. */
#include <sqlite3.h>

#include "tests/inspect/game.h"

static const char *cruise(const char *settings, mock source)
{
    game g = {source};
    game_begin(&g, "cruise.trace", settings, false);
    game_fly(&g, 1000, 1000, 3);
    game_fly(&g, 1000, 4000, 10);
    return game_end(&g);
}

/* The kinds of the findings, which the page must hold as well. */
static const char *findings_in(const char *trace)
{
    const char *page = scratch_path("report.html"), *kinds = "";
    const cJSON *findings = json_at(ask("inspect", trace, text_of("-o %s", page)), "findings");
    for (const cJSON *each = findings->child; each; each = each->next) {
        kinds = text_of("%s%s%s", kinds, *kinds ? " " : "", json_string(each, "kind"));
        assert_int_equal(run("grep -qF '%.20s' %s", json_string(each, "text"), page).status, 0);
    }
    return kinds;
}

static const cJSON *answer(const char *trace, const char *options, const char *cause,
                           const char *key)
{
    const cJSON *found = row_where(json_at(ask("why", trace, options), "answers"), "cause", cause);
    if (!found)
        fail_here(__FILE__, __LINE__, "no %s in: %s", cause,
                  run("vistalod why %s %s", trace, options).out);
    if (key)
        assert_string_equal(json_string(found, "key"), key);
    return found;
}

TEST(a_healthy_run_has_no_finding_and_only_thresholds)
{
    const char *trace = cruise("{}", (mock){.max_delay = 1});
    assert_string_equal(findings_in(trace), "");
    const cJSON *answers = json_at(ask("why", trace, "--at 0:08 --limit 100"), "answers");
    require(answers->child);
    for (const cJSON *each = answers->child; each; each = each->next)
        assert_string_equal(json_string(each, "cause"), "threshold");
}

TEST(a_question_can_be_narrowed_to_a_tile_or_a_place)
{
    const char *trace = cruise("{}", (mock){0});
    const char *tile = json_string(ask("why", trace, "--at 8"), "answers.0.tile");
    const cJSON *answers = json_at(ask("why", trace, text_of("--at 8 --tile %s", tile)), "answers");
    require(answers->child);
    for (const cJSON *each = answers->child; each; each = each->next)
        assert_string_equal(json_string(each, "tile"), tile);
    require(json_at(ask("why", trace, "--at 8 --near 3000,4000"), "answers")->child);
    require(!json_at(ask("why", trace, "--at 8 --near -9000,4000"), "answers")->child);
    assert_string_equal(run("vistalod why %s --at 8 --tile %s", trace, tile).err, "");
    assert_contains(run("vistalod why %s --at 8 --tile terain/0/0/0", trace).err,
                    "never asked for");
    assert_contains(run("vistalod why %s --at 99", trace).err, "the trace ends at 0:12.95");
    assert_int_equal(run("vistalod why %s --at soon", trace).status, 2);
}

TEST(slow_loads_are_named)
{
    const char *trace =
        cruise("{\"paging\":{\"prefetchSeconds\":0,\"maxInFlight\":200}}", (mock){.max_delay = 30});
    assert_contains(findings_in(trace), "slowLoads coarse");
    assert_string_equal(json_string(ask("inspect", trace, ""), "findings.0.key"),
                        "paging.prefetchSeconds");
    answer(trace, "--at 10", "lateLoad", "paging.prefetchSeconds");
}

TEST(a_long_queue_and_a_small_delivery_are_told_apart)
{
    answer(cruise("{\"paging\":{\"maxInFlight\":1}}", (mock){0}), "--at 2", "queue",
           "paging.maxInFlight");
    answer(cruise("{\"paging\":{\"deliverBytes\":1,\"maxInFlight\":200}}", (mock){0}), "--at 2",
           "delivery", "paging.deliverBytes");
}

TEST(coarse_time_is_put_down_to_a_setting_that_a_replay_shows_to_cure_it)
{
    static const char *const faults[][3] = {{"maxInFlight", "1", "256"},
                                            {"deliverBytes", "1", "8e6"}};
    for (size_t i = 0; i < VISTA_COUNT_OF(faults); i++) {
        const char *trace =
            cruise(text_of("{\"paging\":{\"%s\":%s}}", faults[i][0], faults[i][1]), (mock){0});
        const cJSON *summary = ask("inspect", trace, "");
        const char *key = text_of("paging.%s", faults[i][0]);
        assert_string_equal(json_string(summary, "findings.0.kind"), "coarse");
        assert_string_equal(json_string(summary, "findings.0.key"), key);
        const cJSON *cured = ask("replay", trace, text_of("--set %s=%s", key, faults[i][2]));
        require(json_number(cured, "coarseSeconds") < json_number(summary, "coarseSeconds") / 3);
    }
}

TEST(a_source_that_never_answers_and_a_trace_that_was_cut_off_are_named)
{
    assert_contains(findings_in(cruise("{}", (mock){.max_delay = 1000000})), "stalled");
    const char *trace = cruise("{}", (mock){0});
    sqlite3 *db;
    require(!sqlite3_open(trace, &db));
    require(!sqlite3_exec(db, "UPDATE meta SET value = 'recording' WHERE key = 'state'", NULL, NULL,
                          NULL));
    sqlite3_close(db);
    assert_string_equal(findings_in(trace), "incomplete");
}

TEST(many_reloads_are_named_however_long_ago_they_went)
{
    game g = {0};
    game_begin(&g, "reloads.trace", "{\"paging\":{\"tileCache\":0}}", false);
    for (int visit = 0; visit < 4; visit++)
        game_fly(&g, visit % 2 ? 1000 : 7000, visit % 2 ? 1000 : 7000, 30);
    assert_string_equal(findings_in(game_end(&g)), "reloads");
}

TEST(a_cap_that_is_too_small_is_named)
{
    const char *trace = cruise("{\"paging\":{\"maxBytes\":500000}}", (mock){0});
    assert_contains(findings_in(trace), "cap");
    answer(trace, "--at 8", "cap", "paging.maxBytes");
}

/* The viewer passes 60 m over this tile, where it wants finer ones. */
TEST(a_tile_that_falls_to_a_coarser_level_for_room_is_put_down_to_the_cap)
{
    const char *trace = cruise("{\"paging\":{\"maxBytes\":600000}}", (mock){0});
    const cJSON *answers =
        json_at(ask("why", trace, "--at 8 --window 5 --tile terrain/1/3/7"), "answers");
    require(answers->child);
    for (const cJSON *each = answers->child; each; each = each->next)
        assert_string_equal(json_string(each, "cause"), "cap");
}

TEST(thrash_is_named_with_the_cap_behind_it)
{
    game g = {0};
    game_begin(&g, "thrash.trace", "{\"paging\":{\"tileCache\":0,\"maxInFlight\":16}}", false);
    for (int visit = 0; visit < 6; visit++)
        game_fly(&g, visit % 2 ? 1000 : 7000, visit % 2 ? 1000 : 7000, 2);
    assert_string_equal(findings_in(game_end(&g)), "thrash");
    const cJSON *summary = ask("inspect", g.trace, "");
    assert_contains(json_string(summary, "findings.0.text"),
                    text_of(" of %.0f loads", json_number(summary, "loads")));
    assert_string_equal(json_string(ask("inspect", g.trace, ""), "findings.0.key"),
                        "paging.tileCache");
    assert_contains(
        json_string(answer(g.trace, "--at 8.2 --window 0.3", "cap", "paging.tileCache"), "text"),
        "jumped");
}

TEST(failures_are_named_with_what_the_source_said)
{
    const char *trace = cruise("{}", (mock){.fail_percent = 20});
    assert_string_equal(findings_in(trace), "failures");
    assert_contains(json_string(answer(trace, "--at 1 --limit 100", "failure", NULL), "text"),
                    "the disk is on fire");
}

TEST(a_hitch_is_put_down_to_a_heavy_model_or_to_the_game)
{
    game g = {0};
    vista_group groups[50];
    game_begin(&g, "hitch.trace", "{}", false);
    vista_lod *lod = vista_scene_lod(g.scene);
    const char *model = vista_scene_world(g.scene)->models[SYNTH_PLANE]->name;
    for (int frame = 0; frame < 200; frame++) {
        const vista_group_def def = {sizeof def, .position = {1030, 110, 4003},
                                     .category = "vehicles", .model = model};
        for (size_t i = 0; frame == 100 && i < VISTA_COUNT_OF(groups); i++)
            assert_ok(vista_group_add(lod, &def, &groups[i], &test_error));
        if (frame == 120)
            assert_ok(vista_groups_remove(lod, groups, VISTA_COUNT_OF(groups), &test_error));
        game_step(&g, 1000);
        assert_ok(
            vista_lod_report_frame(lod, frame == 115 || frame == 180 ? 9000 : 16, &test_error));
    }
    const cJSON *heavy =
        answer(game_end(&g), "--at 5.75", "heavyModel", text_of("passports.%s.rule.scale", model));
    assert_near(json_number(heavy, "time"), 5.75, 1e-6);
    require(cJSON_IsFalse(
        json_at(ask("replay", g.trace, text_of("--set %s=0.01", json_string(heavy, "key"))),
                "matchesRecording")));
    answer(g.trace, "--at 9", "elsewhere", NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_healthy_run_has_no_finding_and_only_thresholds),
        cmocka_unit_test(a_question_can_be_narrowed_to_a_tile_or_a_place),
        cmocka_unit_test(slow_loads_are_named),
        cmocka_unit_test(a_long_queue_and_a_small_delivery_are_told_apart),
        cmocka_unit_test(coarse_time_is_put_down_to_a_setting_that_a_replay_shows_to_cure_it),
        cmocka_unit_test(a_source_that_never_answers_and_a_trace_that_was_cut_off_are_named),
        cmocka_unit_test(many_reloads_are_named_however_long_ago_they_went),
        cmocka_unit_test(a_cap_that_is_too_small_is_named),
        cmocka_unit_test(a_tile_that_falls_to_a_coarser_level_for_room_is_put_down_to_the_cap),
        cmocka_unit_test(thrash_is_named_with_the_cap_behind_it),
        cmocka_unit_test(failures_are_named_with_what_the_source_said),
        cmocka_unit_test(a_hitch_is_put_down_to_a_heavy_model_or_to_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
