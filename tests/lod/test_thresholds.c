/* The arithmetic. At a field of view of 90 degrees, tan(fov / 2) is 1. */
#include "src/base/tangent.h"
#include "tests/lod/fixture.h"

static void assert_level_begins(vista_group group, uint32_t level, double distance)
{
    assert_int_equal(fresh_state_at(group, distance * 0.9999).level, level - 1);
    assert_int_equal(fresh_state_at(group, distance * 1.0001).level, level);
}

static vista_group add_measured(float scale)
{
    return ADD(.category = "props", .model = "rock", .radius = 1, .scale = {scale, scale, scale});
}

static void start_with_rock(const char *json)
{
    start(json);
    ADD_MODEL(.name = "rock", .level_count = 4, .errors = {0, 0.1f, 0.3f, 1});
}

TEST(the_screen_metric_goes_by_radius_over_screen_size)
{
    start("{'fov': 90}");
    vista_group group = ADD(.category = "vehicles", .radius = 2, .level_count = 5);
    assert_level_begins(group, 1, 2 * 1.25 / 0.2);
    assert_level_begins(group, 4, 2 * 1.25 / 0.02);
}

TEST(the_distance_metric_ignores_radius_and_field_of_view)
{
    start("{'metric': 'distance', 'fov': 10}");
    vista_group group = ADD(.category = "vegetation", .radius = 50, .level_count = 5);
    assert_level_begins(group, 1, 30 * 0.75);
    assert_level_begins(group, 3, 150 * 0.75);
}

TEST(the_error_metric_goes_by_pixels_and_without_errors_by_screen_size)
{
    start_with_rock("{'metric': 'error', 'fov': 90}");
    assert_level_begins(add_measured(1), 1, 0.1 * 1080 / (2 * 2));
    assert_level_begins(add_measured(1), 3, 1.0 * 1080 / (2 * 2));
    assert_level_begins(add_prop(0), 1, 1 / 0.2);
}

TEST(a_point_goes_by_distance_and_is_never_too_small)
{
    start_with_rock("{'metric': 'error'}");
    vista_group point = ADD(.category = "props", .model = "rock");
    assert_level_begins(point, 1, 30);
    assert_true(state_at(point, 1e12).visible);
}

TEST(the_level_stops_at_the_thresholds_at_max_level_and_at_the_model)
{
    start("{'manageAll': true, 'tags': {'capped': {'maxLevel': 2},"
          " 'many': {'distances': [1, 2, 3, 4, 5, 6, 7]}}}");
    assert_int_equal(DECIDED(.position = {1e4}, .level_count = 8).level, 4);
    assert_int_equal(DECIDED(.position = {1e4}, .level_count = 8, TAGS("many")).level, 7);
    assert_int_equal(DECIDED(.position = {1e4}, .level_count = 8, TAGS("capped")).level, 2);
    assert_int_equal(DECIDED(.position = {1e4}, .level_count = 2).level, 1);
}

TEST(too_far_is_the_reason_before_too_small)
{
    start("{'fov': 90, 'categories': {'props': {'drawDistance': 800}}}");
    vista_group group = add_prop(0);
    assert_int_equal(fresh_state_at(group, 499).reason, VISTA_REASON_LOD);
    assert_int_equal(fresh_state_at(group, 501).reason, VISTA_REASON_SIZE);
    vista_state far = fresh_state_at(group, 801);
    assert_int_equal(far.reason, VISTA_REASON_DISTANCE);
    assert_true(!far.visible && !far.shadows && !far.impostor);
    assert_int_equal(far.level, 4);
    assert_int_equal(far.update_every, 8);
    assert_int_equal(vista_group_level(lod, group), -1);
}

TEST(an_impostor_needs_a_model_that_has_one)
{
    start("{'manageAll': true}");
    assert_false(DECIDED(.position = {399}, .level_count = 3, .impostor = true).impostor);
    assert_true(DECIDED(.position = {401}, .level_count = 3, .impostor = true).impostor);
    vista_state without = DECIDED(.position = {401}, .level_count = 3);
    assert_true(without.visible && !without.impostor && without.level == 2);
}

TEST(shadows_end_and_updates_slow_with_distance)
{
    start("{'manageAll': true, 'tags': {'short': {'updateIntervals': [3, 5]}}}");
    assert_true(DECIDED(.position = {149}).shadows);
    assert_false(DECIDED(.position = {151}).shadows);
    assert_int_equal(DECIDED(.position = {49}).update_every, 1);
    assert_int_equal(DECIDED(.position = {51}).update_every, 2);
    assert_int_equal(DECIDED(.position = {121}).update_every, 4);
    assert_int_equal(DECIDED(.position = {301}).update_every, 8);
    assert_int_equal(DECIDED(.position = {301}, TAGS("short")).update_every, 5);
}

TEST(the_view_distance_and_the_budget_multiply_the_scale)
{
    start("{'metric': 'distance', 'budget': {'enabled': true, 'maxScale': 0.5}}");
    assert_ok(vista_lod_set_view_distance(lod, 3, &test_error));
    assert_level_begins(add_prop(0), 1, 30 * 0.5 * 3);
    assert_ok(vista_scene_set(scene, "followViewDistance", VISTA_BOOL(false), &test_error));
    assert_level_begins(add_prop(0), 1, 30 * 0.5);
}

TEST(positions_far_from_the_origin_lose_no_precision)
{
    start("{}");
    assert_ok(vista_lod_set_viewer(lod, POINT(6.4e9, -6.4e9, 1e12), &test_error));
    assert_near(DECIDED(.position = {6.4e9 + 0.75, -6.4e9, 1e12 - 1}).distance, 1.25, 0);
}

TEST(a_latch_starts_at_the_threshold_and_then_moves_only_outside_its_band)
{
    start("{'metric': 'distance', 'hysteresis': 0.25}");
    vista_group group = add_prop(0);
    assert_int_equal(state_at(group, 30).level, 0);
    assert_int_equal(state_at(group, 37.5).level, 0);
    assert_int_equal(state_at(group, 37.51).level, 1);
    assert_int_equal(state_at(group, 22.5).level, 1);
    assert_int_equal(state_at(group, 22.49).level, 0);
    assert_int_equal(fresh_state_at(group, 30.01).level, 1);
}

TEST(latches_keep_working_while_an_object_is_culled)
{
    start("{'metric': 'distance', 'categories': {'props': {'drawDistance': 10}}}");
    vista_group group = add_prop(0);
    assert_int_equal(state_at(group, 20).level, 0);
    assert_int_equal(state_at(group, 32).level, 0);
    assert_int_equal(state_at(group, 34).level, 1);
    assert_false(vista_group_is_visible(lod, group));
}

/* At level 0 only thanks to its latch. */
static vista_group start_inside_a_band(void)
{
    start("{'fov': 90, 'profiles': {'twin': {}}}");
    vista_group group = add_prop(1);
    update();
    assert_int_equal(state_at(group, 5.2).level, 0);
    return group;
}

TEST(viewer_fov_and_scale_keep_the_latches)
{
    vista_group group = start_inside_a_band();
    assert_ok(vista_lod_set_viewer(lod, POINT(0, 0.1), &test_error));
    assert_ok(vista_lod_set_fov(lod, 90.5, &test_error));
    assert_ok(vista_lod_set_view_distance(lod, 0.99, &test_error));
    assert_ok(vista_group_pose(lod, group, NULL, (float[]){0.99f, 0.5f, 0.5f}, &test_error));
    assert_ok(vista_lod_set_profile(lod, "high", &test_error));
    assert_int_equal(state_at(group, 5.2).level, 0);
}

TEST(another_profile_or_configuration_clears_all_latches)
{
    vista_group group = start_inside_a_band();
    assert_ok(vista_lod_set_profile(lod, "twin", &test_error));
    assert_int_equal(state_at(group, 5.2).level, 1);
    group = start_inside_a_band();
    assert_ok(vista_scene_set(scene, "tags.other.scale", VISTA_NUMBER(2), &test_error));
    assert_int_equal(state_at(group, 5.2).level, 1);
}

TEST(force_clears_only_the_latches_of_its_object)
{
    vista_group kept = start_inside_a_band(), forced = add_prop(1);
    update();
    assert_int_equal(fresh_state_at(forced, 5.2).level, 1);
    assert_int_equal(state_of(kept).level, 0);
}

TEST(zooming_in_is_the_same_as_coming_closer)
{
    for (int by_error = 0; by_error < 2; by_error++) {
        start_with_rock(by_error ? "{'metric': 'error'}" : "{}");
        vista_group rock = add_measured(1);
        uint32_t levels_seen = 0;
        for (int step = 0; step < 50; step++) {
            double distance = 2.03 * pow(1.15, step);
            SET_VIEW(0, .fov = 90);
            uint32_t closer = fresh_state_at(rock, distance / 2).level;
            SET_VIEW(0, .fov = (float)(atan(0.5) * 360 / VISTA_PI));
            assert_int_equal(fresh_state_at(rock, distance).level, closer);
            levels_seen |= 1U << closer;
        }
        assert_int_equal(levels_seen, 15);
    }
}

TEST(an_object_scaled_with_its_distance_keeps_its_level)
{
    for (int by_error = 0; by_error < 2; by_error++) {
        start_with_rock(by_error ? "{'metric': 'error'}" : "{}");
        vista_group plain = add_measured(1), large = add_measured(37), posed = add_measured(3);
        assert_ok(vista_group_pose(lod, posed, NULL, (float[]){0.01f, -0.125f, 0.1f}, &test_error));
        assert_ok(vista_group_pose(lod, posed, (float[]){0, 1, 0, 1}, NULL, &test_error));
        for (int step = 0; step < 50; step++) {
            double distance = 2.03 * pow(1.15, step);
            move(large, distance * 37);
            move(posed, distance * 0.125);
            vista_state expected = state_at(plain, distance);
            assert_int_equal(state_of(large).level, expected.level);
            assert_int_equal(state_of(posed).level, expected.level);
            assert_int_equal(state_of(large).visible, expected.visible);
        }
        assert_int_equal(state_of(plain).level, 3);
    }
}

TEST(turning_a_group_with_no_model_keeps_its_scale)
{
    start("{}");
    vista_group group = ADD(.category = "props", .radius = 1, .scale = {1, 3, 2});
    assert_ok(vista_group_pose(lod, group, (float[]){0, 1, 0, 1}, NULL, &test_error));
    assert_near(vista_group_explain(lod, group, NULL)->radius, 3, 0);
    assert_ok(vista_group_pose(lod, group, NULL, (float[]){1, 1, 1}, &test_error));
    assert_near(vista_group_explain(lod, group, NULL)->radius, 1, 0);
}

TEST(the_error_metric_follows_the_viewport)
{
    start_with_rock("{'metric': 'error', 'fov': 90, 'viewportHeight': 400}");
    assert_level_begins(add_measured(1), 1, 10);
    SET_VIEW(0, .viewport_height = 800);
    assert_level_begins(add_measured(1), 1, 20);
}

static bool same_answers(vista_state a, vista_state b)
{
    return a.level == b.level && a.visible == b.visible && a.impostor == b.impostor &&
           a.shadows == b.shadows && a.update_every == b.update_every;
}

TEST(a_wobble_at_any_edge_does_not_flicker)
{
    static const double edges[] = {5, 10, 25, 50, 120, 150, 300, 400, 500, 2000};
    start("{'fov': 90, 'tags': {'far': {'minScreenSize': 0, 'drawDistance': 2000}}}");
    for (size_t i = 0; i < VISTA_COUNT_OF(edges); i++) {
        vista_group group = ADD(.category = "props", .radius = 1, .level_count = 5,
                                .impostor = true, TAGS(edges[i] > 500 ? "far" : "near"));
        assert_false(same_answers(fresh_state_at(group, edges[i] * 1.02),
                                  fresh_state_at(group, edges[i] * 0.98)));
        vista_state first = state_of(group);
        for (int frame = 0; frame < 100; frame++)
            assert_true(same_answers(state_at(group, edges[i] * (1 + 0.02 * sin(frame))), first));
    }
}

TEST(evaluate_decides_once_with_no_latches_and_no_budget)
{
    start("{'fov': 90, 'categories': {'props': {'maxInstances': 1}}}");
    add_prop(1);
    update();
    vista_state once = VISTA_STATE_INIT;
    assert_ok(vista_lod_evaluate(lod, "props", 4.9, 1, 5, &once, &test_error));
    assert_true(once.level == 0 && once.visible);
    assert_ok(vista_lod_evaluate(lod, "props", 5.1, 1, 5, &once, &test_error));
    assert_int_equal(once.level, 1);
    assert_ok(vista_lod_evaluate(lod, "props", 501, 1, 3, &once, &test_error));
    assert_true(once.level == 2 && once.reason == VISTA_REASON_SIZE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_screen_metric_goes_by_radius_over_screen_size),
        cmocka_unit_test(the_distance_metric_ignores_radius_and_field_of_view),
        cmocka_unit_test(the_error_metric_goes_by_pixels_and_without_errors_by_screen_size),
        cmocka_unit_test(a_point_goes_by_distance_and_is_never_too_small),
        cmocka_unit_test(the_level_stops_at_the_thresholds_at_max_level_and_at_the_model),
        cmocka_unit_test(too_far_is_the_reason_before_too_small),
        cmocka_unit_test(an_impostor_needs_a_model_that_has_one),
        cmocka_unit_test(shadows_end_and_updates_slow_with_distance),
        cmocka_unit_test(the_view_distance_and_the_budget_multiply_the_scale),
        cmocka_unit_test(positions_far_from_the_origin_lose_no_precision),
        cmocka_unit_test(a_latch_starts_at_the_threshold_and_then_moves_only_outside_its_band),
        cmocka_unit_test(latches_keep_working_while_an_object_is_culled),
        cmocka_unit_test(viewer_fov_and_scale_keep_the_latches),
        cmocka_unit_test(another_profile_or_configuration_clears_all_latches),
        cmocka_unit_test(force_clears_only_the_latches_of_its_object),
        cmocka_unit_test(zooming_in_is_the_same_as_coming_closer),
        cmocka_unit_test(an_object_scaled_with_its_distance_keeps_its_level),
        cmocka_unit_test(turning_a_group_with_no_model_keeps_its_scale),
        cmocka_unit_test(the_error_metric_follows_the_viewport),
        cmocka_unit_test(a_wobble_at_any_edge_does_not_flicker),
        cmocka_unit_test(evaluate_decides_once_with_no_latches_and_no_budget)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
