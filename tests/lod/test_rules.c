/* Profiles, the chain of rules, passports, categories and tags. */
#include "tests/lod/fixture.h"

#define RULE(category, ...) rule_of(DEF(category, __VA_ARGS__))

static vista_rule rule_of(const vista_group_def *like)
{
    vista_rule rule = VISTA_RULE_INIT;
    assert_ok(vista_lod_rule(lod, like->category, like->tags, like->tag_count, &rule, &test_error));
    return rule;
}

static vista_rule category_rule(const char *category)
{
    return rule_of(DEF(.category = category));
}

static const char *words(vista_list list)
{
    const char *text = "";
    for (uint32_t i = 0; i < list.count; i++)
        text = text_of("%s%s%g", text, i ? " " : "", list.values[i]);
    return text;
}

static const char *row(vista_rule r)
{
    return text_of("%g | %s | %s | %g %g %g %g %g | %s | %s | %g %g", r.scale,
                   words(r.screen_sizes), words(r.distances), r.pixel_error, r.draw_distance,
                   r.min_screen_size, r.impostor_distance, r.shadow_distance,
                   words(r.update_distances), words(r.update_intervals), r.max_instances,
                   r.max_level);
}

TEST(the_built_in_profiles_are_those_of_the_manual)
{
    static const char *const rows[][2] = {
        {"low", "1 | 0.4 0.2 0.1 0.05 | 12 30 60 120 | 8 3000 0.008 150 40 | 20 50 120"},
        {"medium", "1 | 0.3 0.14 0.06 0.03 | 20 50 100 200 | 4 8000 0.004 250 80 | 30 80 200"},
        {"high", "1 | 0.2 0.1 0.04 0.02 | 30 75 150 300 | 2 0 0.002 400 150 | 50 120 300"},
        {"ultra", "1 | 0.12 0.06 0.025 0.01 | 50 120 250 500 | 1 0 0.001 800 300 | 80 200 500"}};
    for (size_t i = 0; i < VISTA_COUNT_OF(rows); i++) {
        start(text_of("{'profile': '%s'}", rows[i][0]));
        assert_string_equal(row(category_rule("props")), text_of("%s | 2 4 8 | 0 7", rows[i][1]));
    }
}

TEST(the_built_in_categories_differ_in_scale)
{
    start("{}");
    assert_near(category_rule("vegetation").scale, 0.75, 0);
    assert_near(category_rule("characters").scale, 1, 0);
    assert_near(category_rule("vehicles").scale, 1.25, 0);
    assert_near(category_rule("structures").scale, 2.5, 0);
    assert_near(category_rule("structures").min_screen_size, 0, 0);
}

TEST(a_new_profile_starts_from_the_built_in_high)
{
    start("{'profile': 'deck', 'profiles': {'deck': {'pixelError': 3},"
          " 'high': {'shadowDistance': 1}}}");
    assert_near(category_rule(NULL).pixel_error, 3, 0);
    assert_near(category_rule(NULL).shadow_distance, 150, 0);
}

TEST(scale_multiplies_along_the_chain_and_other_keys_replace)
{
    start("{'profiles': {'high': {'scale': 2, 'drawDistance': 10, 'shadowDistance': 11}},"
          " 'categories': {'vegetation': {'drawDistance': 20, 'distances': [1, 2]}},"
          " 'tags': {'old': {'scale': 3, 'distances': [5]}}}");
    vista_rule rule = RULE(.category = "vegetation", TAGS("old"));
    assert_near(rule.scale, 2 * 0.75 * 3, 0);
    assert_near(rule.shadow_distance, 11, 0);
    assert_near(rule.draw_distance, 20, 0);
    assert_string_equal(words(rule.distances), "5");
}

TEST(tags_apply_once_each_and_in_byte_order)
{
    start("{'tags': {'a': {'scale': 2, 'drawDistance': 1}, 'Z': {'drawDistance': 2}}}");
    vista_rule rule = RULE(.category = "props", TAGS("a", "Z", "a", "unheard of"));
    assert_near(rule.scale, 2, 0);
    assert_near(rule.draw_distance, 1, 0);
}

TEST(minus_one_and_an_empty_list_inherit_and_zero_lifts_a_limit)
{
    start("{'profile': 'low', 'categories': {'vegetation': {'scale': -1, 'distances': [],"
          " 'screenSizes': -1, 'drawDistance': 0, 'minScreenSize': 0, 'shadowDistance': 0,"
          " 'impostorDistance': 0}}}");
    vista_rule rule = category_rule("vegetation");
    assert_near(rule.scale, 1, 0);
    assert_string_equal(words(rule.distances), "12 30 60 120");
    assert_int_equal(rule.screen_sizes.count, 4);
    vista_state far =
        DECIDED(.category = "vegetation", .radius = 1, .impostor = true, .position = {1e9});
    assert_true(far.visible && far.shadows && !far.impostor);
}

TEST(a_passport_comes_last_in_the_chain)
{
    start("{'tags': {'near': {'drawDistance': 10, 'scale': 2}}}");
    vista_rule rule = VISTA_RULE_INIT;
    rule.draw_distance = 100;
    rule.scale = 3;
    ADD_MODEL(.name = "oak", .rule = &rule);
    vista_group oak = ADD(.category = "props", .model = "oak", TAGS("near"));
    assert_true(fresh_state_at(oak, 599).visible);
    assert_false(fresh_state_at(oak, 601).visible);
}

TEST(a_passport_is_overridden_key_by_key_also_inside_its_rule)
{
    start("{'passports': {'oak': {'castShadows': false, 'levels': [{}, {}, {}],"
          " 'rule': {'drawDistance': 900, 'impostorDistance': -1}}}}");
    vista_rule rule = VISTA_RULE_INIT;
    rule.draw_distance = rule.impostor_distance = 100;
    rule.distances = (vista_list){3, {1, 2, 3}};
    ADD_MODEL(.name = "oak", .level_count = 8, .impostor = true, .rule = &rule);
    vista_group oak = ADD(.category = "props", .model = "oak");
    assert_false(state_at(oak, 0).shadows);
    assert_int_equal(state_at(oak, 10).level, 2);
    assert_false(state_at(oak, 300).impostor);
    assert_true(state_at(oak, 800).impostor);
    assert_false(state_at(oak, 1000).visible);
}

TEST(a_category_is_named_or_tagged_or_matched_in_that_order)
{
    start("{'categories': {'birds': {}, 'Bees': {}}, 'match': {'birds': ['wing', 'gull'],"
          " 'Bees': ['wing'], 'vehicles': ['car']}}");
    assert_string_equal(DECIDED(.category = "birds", TAGS("lod.props")).category, "birds");
    assert_string_equal(DECIDED(.kind = "car", TAGS("lod.birds")).category, "birds");
    assert_string_equal(DECIDED(TAGS("lod.characters", "lod.vegetation")).category, "vegetation");
    assert_string_equal(DECIDED(.kind = "gull").category, "birds");
    assert_string_equal(DECIDED(TAGS("wing")).category, "Bees");
    assert_string_equal(DECIDED(.kind = "wing", TAGS("car")).category, "vehicles");
    assert_null(DECIDED(.kind = "rock").category);
}

static void assert_left_alone(vista_state state, vista_reason reason)
{
    assert_int_equal(state.reason, reason);
    assert_int_equal(state.level, 0);
    assert_int_equal(state.update_every, 1);
    assert_true(state.visible && state.shadows && !state.impostor);
}

#define FAR_AND_SMALL .position = {1e5}, .radius = 1, .level_count = 4, .impostor = true

TEST(what_has_no_category_is_unmanaged_unless_all_are_managed)
{
    start("{}");
    assert_left_alone(DECIDED(FAR_AND_SMALL), VISTA_REASON_UNMANAGED);
    start("{'manageAll': true}");
    assert_string_equal(DECIDED(FAR_AND_SMALL).category, "props");
    assert_int_equal(DECIDED(FAR_AND_SMALL).reason, VISTA_REASON_SIZE);
}

TEST(a_player_is_unmanaged_and_so_is_everything_while_disabled)
{
    start("{}");
    vista_group hero = ADD(FAR_AND_SMALL, .category = "characters", TAGS("player", "lod.off"));
    force(hero, 2);
    update();
    assert_left_alone(state_of(hero), VISTA_REASON_UNMANAGED);
    start("{'enabled': false}");
    assert_left_alone(DECIDED(FAR_AND_SMALL, .category = "props"), VISTA_REASON_UNMANAGED);
}

TEST(what_is_off_is_left_alone_but_for_its_passports_shadow)
{
    start("{}");
    assert_left_alone(DECIDED(FAR_AND_SMALL, .category = "props", TAGS("lod.level.2", "lod.off")),
                      VISTA_REASON_OFF);
    ADD_MODEL(.name = "glass", .casts_no_shadow = true);
    assert_false(DECIDED(.model = "glass", .category = "props", TAGS("lod.off")).shadows);
    assert_false(DECIDED(.model = "glass").shadows);
}

TEST(the_lowest_level_tag_wins_and_only_the_model_limits_it)
{
    start("{'manageAll': true, 'categories': {'props': {'maxLevel': 1}}}");
    vista_state fixed = DECIDED(.level_count = 8, TAGS("lod.level.10", "lod.level.3"));
    assert_int_equal(fixed.level, 3);
    assert_int_equal(fixed.reason, VISTA_REASON_FORCED);
    assert_int_equal(DECIDED(.level_count = 3, TAGS("lod.level.99999999999999")).level, 2);
    assert_int_equal(DECIDED(TAGS("lod.level.", "lod.level.-1")).reason, VISTA_REASON_LOD);
}

TEST(force_overrides_the_tags_until_it_is_withdrawn)
{
    start("{'manageAll': true}");
    vista_group off = ADD(.level_count = 4, TAGS("lod.off"));
    vista_group fixed = ADD(.level_count = 4, TAGS("lod.level.1"));
    force(off, 7);
    force(fixed, VISTA_FORCE_OFF);
    update();
    assert_int_equal(state_of(off).level, 3);
    assert_left_alone(state_of(fixed), VISTA_REASON_OFF);
    assert_left_alone(fresh_state_at(off, 0), VISTA_REASON_OFF);
    assert_int_equal(fresh_state_at(fixed, 0).level, 1);
}

TEST(a_fixed_level_is_no_impostor_but_is_culled_and_slowed)
{
    start("{'manageAll': true, 'categories': {'props': {'drawDistance': 1000}}}");
    vista_group group = ADD(.level_count = 4, .impostor = true, TAGS("lod.level.1"));
    vista_state far = state_at(group, 900);
    assert_true(far.visible && !far.impostor && !far.shadows);
    assert_int_equal(far.update_every, 8);
    assert_int_equal(state_at(group, 1200).reason, VISTA_REASON_DISTANCE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_profiles_are_those_of_the_manual),
        cmocka_unit_test(the_built_in_categories_differ_in_scale),
        cmocka_unit_test(a_new_profile_starts_from_the_built_in_high),
        cmocka_unit_test(scale_multiplies_along_the_chain_and_other_keys_replace),
        cmocka_unit_test(tags_apply_once_each_and_in_byte_order),
        cmocka_unit_test(minus_one_and_an_empty_list_inherit_and_zero_lifts_a_limit),
        cmocka_unit_test(a_passport_comes_last_in_the_chain),
        cmocka_unit_test(a_passport_is_overridden_key_by_key_also_inside_its_rule),
        cmocka_unit_test(a_category_is_named_or_tagged_or_matched_in_that_order),
        cmocka_unit_test(what_has_no_category_is_unmanaged_unless_all_are_managed),
        cmocka_unit_test(a_player_is_unmanaged_and_so_is_everything_while_disabled),
        cmocka_unit_test(what_is_off_is_left_alone_but_for_its_passports_shadow),
        cmocka_unit_test(the_lowest_level_tag_wins_and_only_the_model_limits_it),
        cmocka_unit_test(force_overrides_the_tags_until_it_is_withdrawn),
        cmocka_unit_test(a_fixed_level_is_no_impostor_but_is_culled_and_slowed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
