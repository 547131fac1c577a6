/* Groups and their names, bulk calls, events, stats, explanations and tiers. */
#include "tests/lod/fixture.h"

#define ARRAYS(...) (&(vista_group_arrays){.size = sizeof(vista_group_arrays), __VA_ARGS__})

static bool same_group(vista_group a, vista_group b)
{
    return a.slot == b.slot && a.generation == b.generation;
}

static vista_lod_stats stats_now(void)
{
    vista_lod_stats stats = VISTA_LOD_STATS_INIT;
    vista_lod_read_stats(lod, &stats);
    return stats;
}

TEST(a_group_is_found_by_its_name_or_number_and_keeps_its_user_data)
{
    start("{}");
    char name[] = "oak";
    vista_group oak = ADD(.name = name, .user = &scene), zero = ADD(.numbered = true);
    name[0] = 'x';
    assert_true(same_group(vista_group_named(lod, "oak"), oak));
    assert_true(same_group(vista_group_numbered(lod, 0), zero));
    assert_string_equal(state_of(oak).name, "oak");
    assert_ptr_equal(state_of(oak).user, &scene);
    assert_ok(vista_group_remove(lod, oak, &test_error));
    assert_int_equal(vista_group_named(lod, "oak").generation, 0);
    assert_null(state_of(ADD(.name = "oak")).user);
}

TEST(one_key_in_force_can_be_read)
{
    start("{'metric': 'distance', 'categories': {'props': {'scale': 2}}}");
    vista_value value = VISTA_VALUE_INIT;
    require(vista_scene_get(scene, "metric", &value));
    assert_string_equal(value.string, "distance");
    require(vista_scene_get(scene, "categories.props.scale", &value) && value.number == 2);
    require(vista_scene_get(scene, "paging.maxNodes", &value) && value.number == 32768);
    assert_false(vista_scene_get(scene, "paging.maxNode", &value));
    assert_false(vista_scene_get(scene, NULL, &value));
}

TEST(the_short_forms_agree_with_the_state)
{
    start("{'metric': 'distance'}");
    vista_group near = add_prop(60), far = add_prop(200);
    assert_int_equal(vista_group_level(lod, near), -1);
    update();
    assert_int_equal(vista_group_level(lod, near), 1);
    assert_int_equal(vista_group_update_every(lod, near), 2);
    assert_true(vista_group_is_visible(lod, far) && vista_group_casts_shadow(lod, near));
    assert_false(vista_group_casts_shadow(lod, far));
}

TEST(a_new_group_inherits_nothing_from_the_one_whose_slot_it_takes)
{
    start("{'metric': 'distance'}");
    add_prop(0);
    vista_group old = ADD(.category = "props", .radius = 1, .level_count = 5, .count = 9,
                          .scale = {5, 5, 5}, .position = {100});
    force(old, 3);
    update();
    assert_ok(vista_group_remove(lod, old, &test_error));
    vista_group young = add_prop(29);
    assert_int_equal(young.slot, old.slot);
    assert_int_equal(state_of(young).reason, VISTA_REASON_UNDECIDED);
    update();
    assert_int_equal(vista_group_level(lod, young), 0);
    assert_int_equal(vista_lod_events(lod)->shown_count, 1);
    assert_int_equal(stats_now().objects, 2);
}

TEST(many_groups_are_added_moved_read_and_removed_in_one_call_each)
{
    start("{'fov': 90}");
    vista_group groups[3];
    assert_ok(vista_groups_add(
        lod, DEF(.category = "props", .level_count = 5, .impostor = true),
        ARRAYS(.count = 3, .positions = (double[9]){0}, .radii = (float[]){1, 10, 0.1f},
               .numbers = (uint64_t[]){7, UINT64_MAX, 9}, .users = (void *[]){NULL, &lod, NULL}),
        groups, &test_error));
    assert_ptr_equal(state_of(vista_group_numbered(lod, UINT64_MAX)).user, &lod);
    assert_ok(
        vista_groups_move(lod, groups, (double[]){6, 0, 0, 0, 450, 0, 0, 0, 60}, 3, &test_error));
    update();

    int8_t levels[3];
    bool impostors[3], shadows[3], due[3];
    uint32_t every[3];
    float distances[3];
    vista_state_arrays out = {sizeof out, levels, impostors, shadows, due, every, distances};
    assert_ok(vista_groups_read(lod, groups, 3, &out, &test_error));
    assert_memory_equal(levels, ((int8_t[]){1, 3, -1}), sizeof levels);
    assert_memory_equal(impostors, ((bool[]){false, true, false}), sizeof impostors);
    assert_memory_equal(shadows, ((bool[]){true, false, false}), sizeof shadows);
    assert_memory_equal(every, ((uint32_t[]){1, 8, 2}), sizeof every);
    assert_memory_equal(distances, ((float[]){6, 450, 60}), sizeof distances);
    for (int i = 0; i < 3; i++)
        assert_int_equal(due[i], vista_group_should_update(lod, groups[i]));

    assert_ok(vista_groups_remove(lod, groups, 3, &test_error));
    assert_int_equal(stats_now().objects, 0);
}

static void assert_listed(const vista_group *listed, uint32_t count, const char *names)
{
    assert_int_equal(count, strlen(names));
    for (uint32_t i = 0; i < count; i++)
        assert_int_equal(*state_of(listed[i]).name, names[i]);
}

static void assert_events(const char *level_changed, const char *shown, const char *hidden)
{
    update();
    const vista_events *events = vista_lod_events(lod);
    assert_listed(events->level_changed, events->level_changed_count, level_changed);
    assert_listed(events->shown, events->shown_count, shown);
    assert_listed(events->hidden, events->hidden_count, hidden);
}

TEST(a_bulk_move_takes_its_groups_in_any_order)
{
    enum { COUNT = 200 };
    double positions[COUNT][3] = {{0}};
    vista_group groups[COUNT];
    start("{}");
    for (int i = 0; i < COUNT; i++)
        groups[i] = add_prop(0);
    for (int swapped = 0; swapped + 1 < COUNT; swapped++) {
        vista_group listed[COUNT];
        memcpy(listed, groups, sizeof listed);
        listed[swapped] = groups[swapped + 1];
        listed[swapped + 1] = groups[swapped];
        for (int i = 0; i < COUNT; i++)
            positions[i][i % 3] = i + swapped;
        assert_ok(vista_groups_move(lod, listed, (double *)positions, COUNT, &test_error));
        update();
        for (int i = 0; i < COUNT; i++)
            assert_near(state_of(listed[i]).distance, i + swapped, 0);
    }
}

TEST(events_come_once_and_in_order_of_addition)
{
    start("{'manageAll': true, 'profiles': {'high': {'drawDistance': 1000}}}");
    vista_group a = ADD(.name = "a", .level_count = 2);
    vista_group b = ADD(.name = "b", .level_count = 3, .impostor = true);
    vista_group c = ADD(.name = "c", .level_count = 2);
    vista_group d = ADD(.name = "d", .position = {2000});
    assert_events("", "abc", "");
    move(c, 200), move(b, 200), move(a, 200), move(d, 0);
    assert_events("abc", "d", "");
    assert_events("", "", "");
    move(b, 500), move(c, 2000), move(a, 2000);
    assert_events("b", "", "ac");
}

TEST(a_change_of_profile_is_announced_once)
{
    start("{'profile': 'low'}");
    update();
    assert_false(vista_lod_events(lod)->profile_changed);
    assert_ok(vista_lod_set_profile(lod, "ultra", &test_error));
    update();
    assert_true(vista_lod_events(lod)->profile_changed);
    update();
    assert_false(vista_lod_events(lod)->profile_changed);
}

static void start_a_wood(void)
{
    start("{'manageAll': true, 'profiles': {'high': {'drawDistance': 1000}}}");
    ADD_MODEL(.name = "oak", .level_count = 2, .ratios = {1, 0.25f}, .triangles = 1000,
              .impostor = true);
    ADD(.model = "oak", .position = {10}, .count = 2);
    ADD(.model = "oak", .position = {200}, .count = 30);
    ADD(.model = "oak", .position = {500}, .count = 400);
    ADD(.model = "oak", .position = {5000}, .count = 5000);
    update();
}

TEST(stats_count_instances_in_english_and_french)
{
    start_a_wood();
    char text[512];
    size_t length = vista_lod_stats_lines(lod, "de", text, sizeof text);
    assert_string_equal(text, "Profile: high, scale: 1.00\n"
                              "Objects: 5432, visible: 432, culled: 5000\n"
                              "Levels: 2 / 30\n"
                              "Impostors: 400, shadow casters: 2\n"
                              "Estimated triangles: 10300\n");
    assert_int_equal(vista_lod_stats_lines(lod, NULL, NULL, 0), length);
    vista_lod_stats_lines(lod, "fr-CA", text, sizeof text);
    assert_contains(text, "échelle : 1,00\nObjets : 5432");
    vista_lod_stats_lines(lod, "fry", text, 8);
    assert_string_equal(text, "Profile");
    assert_int_equal(stats_now().levels[1], 30);
}

static double variable(const char *name)
{
    vista_value value = {.size = sizeof value};
    return vista_lod_variable(lod, name, &value) ? value.number : -1;
}

TEST(the_counting_variables_exist_only_while_debug_is_on)
{
    start_a_wood();
    vista_value profile = {.size = sizeof profile};
    assert_true(vista_lod_variable(lod, "lod.profile", &profile));
    assert_string_equal(profile.string, "high");
    assert_true(variable("lod.scale") == 1 && variable("lod.debug") == 0);
    assert_true(variable("lod.objects") == -1);
    vista_lod_set_debug(lod, true);
    assert_true(variable("lod.objects") == 5432 && variable("lod.visible") == 432);
    assert_true(variable("lod.culled") == 5000 && variable("lod.triangles") == 10300);
    assert_true(variable("lod.nothing") == -1);
    start("{'debug': true}");
    assert_true(variable("lod.debug") == 1 && variable("lod.objects") == 0);
}

static const char *threshold_in(const vista_explanation *why, const char *name)
{
    for (uint32_t i = 0; i < why->threshold_count; i++) {
        const vista_threshold *t = why->thresholds[i];
        if (!strcmp(t->name, name))
            return text_of("%g %s %s", t->metres, t->passed ? "passed" : "ahead", t->key);
    }
    return "none";
}

static const char *value_in(const vista_explanation *why, const char *key)
{
    for (uint32_t i = 0; i < why->value_count; i++)
        if (!strcmp(why->values[i]->key, key))
            return text_of("%s by %s", why->values[i]->value, why->values[i]->set_by);
    return "none";
}

TEST(an_explanation_gives_each_threshold_and_who_set_each_value)
{
    start("{'fov': 90, 'profiles': {'high': {'shadowDistance': 100}},"
          " 'tags': {'old': {'scale': 2, 'screenSizes': [0.5, 0.1], 'maxInstances': 3}},"
          " 'passports': {'oak': {'rule': {'pixelError': 5}}}}");
    vista_rule rule = VISTA_RULE_INIT;
    rule.draw_distance = 600;
    ADD_MODEL(.name = "oak", .level_count = 4, .rule = &rule);
    vista_group tree = ADD(.name = "tree", .category = "vegetation", .model = "oak", .radius = 4,
                           .position = {20}, TAGS("old"));
    update();
    const vista_explanation *why = vista_group_explain(lod, tree, &test_error);
    require(why);
    assert_string_equal(threshold_in(why, "level 1"), "12 passed screenSizes");
    assert_string_equal(threshold_in(why, "level 2"), "60 ahead screenSizes");
    assert_string_equal(threshold_in(why, "level 3"), "none");
    assert_string_equal(threshold_in(why, "too small"), "3000 ahead minScreenSize");
    assert_string_equal(threshold_in(why, "too far"), "900 ahead drawDistance");
    assert_string_equal(value_in(why, "scale"), "1.5 by categories.vegetation x tags.old");
    assert_string_equal(value_in(why, "screenSizes"), "0.5 0.1 by tags.old");
    assert_string_equal(value_in(why, "shadowDistance"), "100 by profiles.high");
    assert_string_equal(value_in(why, "drawDistance"), "600 by the passport of oak");
    assert_string_equal(value_in(why, "pixelError"), "5 by passports.oak.rule");
    assert_string_equal(value_in(why, "maxInstances"), "0 by built-in high");
    assert_contains(why->text, "Group \"tree\", 20.0 m away");
    assert_contains(why->text, "Shown at level 1 of 0 to 3");
    assert_null(strstr(why->text, "next decision"));

    assert_ok(vista_lod_set_profile(lod, "low", &test_error));
    assert_contains(vista_group_explain(lod, tree, NULL)->text, "next decision");
}

static const char *explained(vista_group group)
{
    const vista_explanation *why = vista_group_explain(lod, group, &test_error);
    require(why);
    return why->text;
}

TEST(an_explanation_says_when_hysteresis_holds_a_threshold)
{
    start("{'metric': 'distance'}");
    vista_group group = add_prop(29);
    update();
    assert_null(strstr(explained(group), "held"));
    state_at(group, 32);
    assert_contains(explained(group), "not passed  distances, held by hysteresis until 33.0 m");
    state_at(group, 34);
    assert_null(strstr(explained(group), "held"));
    state_at(group, 28);
    assert_contains(explained(group), "passed      distances, held by hysteresis until 27.0 m");
}

TEST(an_explanation_has_the_scales_of_the_last_decision)
{
    start("{'budget': {'enabled': true, 'window': 1}}");
    vista_group group = add_prop(20);
    assert_contains(explained(group), "A group, radius 1 m, category props\nNot shown");
    update();
    assert_ok(vista_lod_set_view_distance(lod, 2, &test_error));
    assert_ok(vista_lod_report_frame(lod, 100, &test_error));
    assert_contains(explained(group), "scale 1 (rules 1, frame budget 1, view distance 1)");
    update();
    assert_contains(explained(group), "scale 1.8 (rules 1, frame budget 0.9, view distance 2)");
}

TEST(an_explanation_names_a_views_height_and_a_cap_on_the_level)
{
    start("{'categories': {'props': {'maxLevel': 1}}}");
    vista_group group = add_prop(20);
    SET_VIEW(0, .ortho_height = 100);
    update();
    assert_contains(explained(group), "orthographic, and 100.0 m high");
    assert_contains(explained(group), "10.0 m  passed      screenSizes, by the view's height");
    assert_contains(explained(group), "nothing coarser than level 1");
}

TEST(a_tier_is_a_floor_on_the_managed_objects_of_a_scene)
{
    start("{'metric': 'distance', 'manageAll': true}");
    vista_group near = add_prop(1), far = add_prop(200), plain = ADD(.level_count = 2);
    vista_group hero = ADD(.level_count = 5, TAGS("player"));
    vista_group fixed = ADD(.level_count = 5, TAGS("lod.level.0"));
    static const vista_tier tiers[] = {VISTA_TIER_ECO, VISTA_TIER_RESERVE, VISTA_TIER_FULL};
    static const int floors[] = {1, 2, 0};
    for (int i = 0; i < 3; i++) {
        assert_ok(vista_lod_set_tier(lod, tiers[i], &test_error));
        update();
        assert_int_equal(vista_group_level(lod, near), floors[i]);
        assert_int_equal(vista_group_level(lod, plain), floors[i] > 0);
        assert_int_equal(vista_group_level(lod, far), 3);
        assert_int_equal(vista_group_level(lod, hero) + vista_group_level(lod, fixed), 0);
    }
    assert_int_equal(vista_tier_level(VISTA_TIER_RESERVE, 2), 1);
    assert_int_equal(vista_tier_level(VISTA_TIER_RESERVE, 0), 0);
}

TEST(a_view_is_planned_by_attestation_then_rights_then_tier)
{
    static const struct {
        bool attested, has_rights, is_2d;
        vista_tier tier;
        uint32_t level_count;
        vista_view_plan plan;
        uint32_t level;
    } cases[] = {{false, false, false, VISTA_TIER_ECO, 1, VISTA_PLAN_WITHHELD, 9},
                 {false, true, true, VISTA_TIER_FULL, 3, VISTA_PLAN_WITHHELD, 9},
                 {true, false, true, VISTA_TIER_ECO, 1, VISTA_PLAN_REFUSED, 9},
                 {true, true, true, VISTA_TIER_FULL, 3, VISTA_PLAN_2D, 9},
                 {true, true, false, VISTA_TIER_FULL, 1, VISTA_PLAN_3D, 0},
                 {true, true, false, VISTA_TIER_ECO, 4, VISTA_PLAN_3D, 1},
                 {true, true, false, VISTA_TIER_RESERVE, 4, VISTA_PLAN_3D, 2},
                 {true, true, false, VISTA_TIER_RESERVE, 2, VISTA_PLAN_3D, 1},
                 {true, true, false, VISTA_TIER_ECO, 1, VISTA_PLAN_2D, 9}};
    for (size_t i = 0; i < VISTA_COUNT_OF(cases); i++) {
        vista_view_request request = {sizeof request, cases[i].attested, cases[i].has_rights,
                                      cases[i].is_2d, cases[i].tier,     cases[i].level_count};
        uint32_t level = 9;
        assert_int_equal(vista_plan_view(&request, &level), cases[i].plan);
        assert_int_equal(level, cases[i].level);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_group_is_found_by_its_name_or_number_and_keeps_its_user_data),
        cmocka_unit_test(one_key_in_force_can_be_read),
        cmocka_unit_test(the_short_forms_agree_with_the_state),
        cmocka_unit_test(a_new_group_inherits_nothing_from_the_one_whose_slot_it_takes),
        cmocka_unit_test(many_groups_are_added_moved_read_and_removed_in_one_call_each),
        cmocka_unit_test(a_bulk_move_takes_its_groups_in_any_order),
        cmocka_unit_test(events_come_once_and_in_order_of_addition),
        cmocka_unit_test(a_change_of_profile_is_announced_once),
        cmocka_unit_test(stats_count_instances_in_english_and_french),
        cmocka_unit_test(the_counting_variables_exist_only_while_debug_is_on),
        cmocka_unit_test(an_explanation_gives_each_threshold_and_who_set_each_value),
        cmocka_unit_test(an_explanation_says_when_hysteresis_holds_a_threshold),
        cmocka_unit_test(an_explanation_has_the_scales_of_the_last_decision),
        cmocka_unit_test(an_explanation_names_a_views_height_and_a_cap_on_the_level),
        cmocka_unit_test(a_tier_is_a_floor_on_the_managed_objects_of_a_scene),
        cmocka_unit_test(a_view_is_planned_by_attestation_then_rights_then_tier)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
