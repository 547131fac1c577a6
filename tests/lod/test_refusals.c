/* Bad calls and a lack of memory are errors that change nothing. */
#include "tests/lod/fixture.h"

#define TRY_ADD(...) vista_group_add(lod, DEF(__VA_ARGS__), NULL, &test_error)
#define TRY_MODEL(...)                                                                             \
    vista_lod_add_model(lod, &(vista_passport){sizeof(vista_passport), __VA_ARGS__}, &test_error)

static uint64_t objects_after_update(void)
{
    vista_lod_stats stats = VISTA_LOD_STATS_INIT;
    update();
    vista_lod_read_stats(lod, &stats);
    return stats.objects;
}

TEST(a_bad_group_is_not_added)
{
    start("{}");
    ADD(.name = "oak");
    ADD(.numbered = true, .number = 5);
    assert_fails(TRY_ADD(.position = {0, NAN}), "position is not finite");
    assert_fails(TRY_ADD(.position = {0, 0, -INFINITY}), "position is not finite");
    assert_fails(TRY_ADD(.position = {1e30}), "beyond 1e15 m");
    assert_fails(TRY_ADD(.radius = -1), "a radius of -1");
    assert_fails(TRY_ADD(.radius = NAN), "a radius of");
    assert_fails(TRY_ADD(.scale = {1, 0, 1}), "a scale of 0");
    assert_fails(TRY_ADD(.rotation = {NAN}), "rotation");
    assert_fails(TRY_ADD(.name = "oak"), "already a group \"oak\"");
    assert_fails(TRY_ADD(.numbered = true, .number = 5), "already a group 5");
    assert_fails(TRY_ADD(.category = "vegtation"), "did you mean \"vegetation\"");
    assert_fails(TRY_ADD(.model = "elm"), "unknown model \"elm\"");
    assert_fails(TRY_ADD(.level_count = 9), "at most 8");
    assert_fails(TRY_ADD(.tag_count = 1), "tag 0 is NULL");
    const char *tags[VISTA_MAX_TAGS + 1];
    for (int i = 0; i <= VISTA_MAX_TAGS; i++)
        tags[i] = text_of("%d", i);
    assert_fails(TRY_ADD(.tags = tags, .tag_count = VISTA_MAX_TAGS + 1), "more than 64 tags");
    assert_int_equal(objects_after_update(), 2);
}

TEST(a_bad_passport_is_not_added)
{
    start("{}");
    vista_rule unsorted = VISTA_RULE_INIT, not_a_number = VISTA_RULE_INIT;
    unsorted.distances = (vista_list){2, {5, 5}};
    not_a_number.scale = NAN;
    assert_fails(TRY_MODEL(.level_count = 1), "needs a name");
    assert_fails(TRY_MODEL(.name = "m", .level_count = 9), "1 to 8");
    assert_fails(TRY_MODEL(.name = "m", .level_count = 3, .errors = {0, 2, 1}), "level 2");
    assert_fails(TRY_MODEL(.name = "m", .rule = &unsorted), "rule.distances: the list must rise");
    assert_fails(TRY_MODEL(.name = "m", .rule = &not_a_number), "rule.scale");
    assert_ok(TRY_MODEL(.name = "m"));
    assert_fails(TRY_MODEL(.name = "m"), "already a model");
}

TEST(a_struct_with_no_size_is_refused_and_not_read_as_zero)
{
    start("{}");
    vista_group group = add_prop(1), added;
    vista_group_def def = {.radius = 1};
    vista_group_arrays arrays = {.count = 1, .positions = POINT(0)};
    vista_rule rule = {.scale = 2};
    vista_state read = {0};
    vista_value value = {.kind = VISTA_VALUE_STRING, .string = "hero"};
    vista_error *error = &test_error;
    assert_fails(vista_group_add(lod, &def, NULL, error), "sizeof(vista_group_def)");
    assert_fails(vista_group_add(lod, NULL, NULL, error), "vista_group_def is NULL");
    assert_fails(vista_groups_add(lod, DEF(.radius = 1), &arrays, &added, error), "group_arrays");
    arrays.size = sizeof arrays;
    assert_fails(vista_groups_add(lod, &def, &arrays, &added, error), "vista_group_def");
    assert_fails(vista_lod_add_model(lod, &(vista_passport){.name = "m"}, error), "vista_passport");
    assert_fails(TRY_MODEL(.name = "m", .rule = &rule), "vista_rule");
    assert_fails(vista_lod_rule(lod, NULL, NULL, 0, &rule, error), "vista_rule");
    assert_fails(vista_group_state(lod, group, &read, error), "vista_state");
    assert_fails(vista_lod_evaluate(lod, "props", 1, 1, 1, &read, error), "vista_state");
    assert_fails(vista_groups_read(lod, &group, 1, &(vista_state_arrays){0}, error), "arrays");
    assert_fails(vista_scene_set(scene, "viewer", &value, error), "vista_value");
    assert_int_equal(objects_after_update(), 1);
}

TEST(a_stale_id_never_reaches_the_group_that_took_its_slot)
{
    start("{}");
    vista_group removed = add_prop(1);
    assert_ok(vista_group_remove(lod, removed, &test_error));
    vista_group heir = add_prop(2);
    vista_group stale[] = {removed, {0, 0}, {1, 0}, {1, 1}, {UINT32_MAX, 1}};
    vista_state read = VISTA_STATE_INIT;
    for (size_t i = 0; i < VISTA_COUNT_OF(stale); i++) {
        assert_fails(vista_group_move(lod, stale[i], POINT(9), &test_error), "stale");
        assert_fails(vista_group_pose(lod, stale[i], NULL, NULL, &test_error), "stale");
        assert_fails(vista_group_force(lod, stale[i], 1, &test_error), "stale");
        assert_fails(vista_group_state(lod, stale[i], &read, &test_error), "stale");
        assert_fails(vista_group_remove(lod, stale[i], &test_error), "stale");
        assert_null(vista_group_explain(lod, stale[i], NULL));
        assert_int_equal(vista_group_level(lod, stale[i]), -1);
        assert_false(vista_group_should_update(lod, stale[i]));
    }
    update();
    assert_true(state_of(heir).distance == 2 && state_of(heir).reason == VISTA_REASON_LOD);
}

TEST(a_bulk_call_with_one_bad_element_does_nothing)
{
    enum { COUNT = 200 };
    static const double flaws[] = {NAN, INFINITY, -INFINITY, -1.1e15};
    double positions[COUNT * 3] = {0};
    uint64_t numbers[COUNT];
    vista_group groups[COUNT];
    for (int i = 0; i < COUNT; i++)
        numbers[i] = i % 150;
    vista_group_arrays arrays = {sizeof arrays, COUNT, positions, .numbers = numbers};
    start("{}");
    assert_fails(vista_groups_add(lod, DEF(.radius = 1), &arrays, groups, &test_error),
                 "element 150: there is already a group 0");
    assert_int_equal(objects_after_update(), 0);

    arrays.numbers = NULL;
    assert_ok(vista_groups_add(lod, DEF(.radius = 1), &arrays, groups, &test_error));
    for (int bad = 0; bad < COUNT * 3; bad++) {
        for (int i = 0; i < COUNT * 3; i++)
            positions[i] = i == bad ? flaws[bad % 4] : 1;
        assert_fails(vista_groups_move(lod, groups, positions, COUNT, &test_error), "not finite");
    }
    positions[COUNT * 3 - 1] = 1;
    for (int bad = 0; bad < COUNT; bad++) {
        groups[bad].generation += 2;
        assert_fails(vista_groups_move(lod, groups, positions, COUNT, &test_error), "stale");
        assert_fails(vista_groups_remove(lod, groups, COUNT, &test_error), "stale");
        groups[bad].generation -= 2;
    }
    assert_int_equal(objects_after_update(), COUNT);
    for (int i = 0; i < COUNT; i++)
        assert_near(state_of(groups[i]).distance, 0, 0);
}

TEST(a_bad_control_leaves_the_old_value)
{
    start("{'fov': 90}");
    vista_group group = add_prop(6);
    vista_state once = VISTA_STATE_INIT;
    assert_fails(vista_lod_set_viewer(lod, POINT(1, NAN), &test_error), "not finite");
    assert_fails(vista_lod_set_fov(lod, 180, &test_error), "field of view");
    assert_fails(vista_lod_set_fov(lod, NAN, &test_error), "field of view");
    assert_fails(vista_lod_set_view_distance(lod, 0, &test_error), "view distance");
    assert_fails(vista_lod_report_frame(lod, -1, &test_error), "frame time");
    assert_fails(vista_lod_set_profile(lod, "ulra", &test_error), "did you mean \"ultra\"");
    assert_fails(vista_lod_set_tier(lod, (vista_tier)3, &test_error), "unknown tier");
    assert_fails(vista_group_force(lod, group, 8, &test_error), "0 to 7");
    assert_fails(vista_group_pose(lod, group, NULL, (float[]){9, 9, NAN}, &test_error), "scale");
    assert_fails(vista_lod_evaluate(lod, "props", NAN, 1, 1, &once, &test_error), "finite");
    assert_fails(vista_lod_evaluate(lod, "prop", 1, 1, 1, &once, &test_error), "unknown category");
    update();
    assert_true(state_of(group).distance == 6 && state_of(group).level == 1);
}

static int allocations_left, blocks_held;

static void *allocate_until_spent(void *user, size_t bytes)
{
    (void)user;
    if (allocations_left-- == 0)
        return NULL;
    blocks_held++;
    return malloc(bytes);
}

static void release(void *user, void *block)
{
    (void)user;
    blocks_held--;
    free(block);
}

static const vista_allocator failing = {sizeof failing, NULL, allocate_until_spent, release};

/* One allocation fails, so a call that is tried again must succeed as if nothing had happened. */
#define assert_ok_by_second_try(call)                                                              \
    do {                                                                                           \
        vista_status first = (call);                                                               \
        require(first == VISTA_OK || first == VISTA_ERROR_MEMORY);                                 \
        if (first != VISTA_OK)                                                                     \
            assert_ok(call);                                                                       \
    } while (0)

TEST(any_allocation_may_fail)
{
    for (int spared = 0; allocations_left <= 0 || spared == 0; spared++) {
        allocations_left = INT32_MAX;
        start_with(NULL, VISTA_SIMD_BEST, &failing);
        allocations_left = spared;
        assert_ok_by_second_try(reconfigure("{'categories': {'birds': {'maxInstances': 1}}}"));
        assert_ok_by_second_try(vista_lod_set_profile(lod, "low", &test_error));
        assert_ok_by_second_try(TRY_MODEL(.name = "gull"));
        assert_ok_by_second_try(TRY_ADD(.name = "a", .category = "birds", .model = "gull"));
        assert_ok_by_second_try(TRY_ADD(.name = "b", .category = "birds", .scale = {1, 1, 1}));
        SET_VIEW(1, .viewer = 1);
        update();
        move(vista_group_named(lod, "b"), 1);
        assert_int_equal(objects_after_update(), 2);
        assert_int_equal(state_of(vista_group_named(lod, "b")).reason, VISTA_REASON_BUDGET);
        start("{}");
        assert_int_equal(blocks_held, 0);
    }
}

TEST(an_update_of_moving_groups_does_not_allocate)
{
    allocations_left = INT32_MAX;
    start_with(config_of("{'categories': {'props': {'maxInstances': 900}}}"), VISTA_SIMD_BEST,
               &failing);
    for (int i = 0; i < 1000; i++)
        add_prop(i / 100.0);
    int left_when_steady = 0;
    for (int frame = 0; frame < 16; frame++) {
        left_when_steady = frame == 8 ? allocations_left : left_when_steady;
        assert_ok(vista_lod_set_viewer(lod, POINT(0, frame % 4 * 400), &test_error));
        update();
    }
    assert_int_equal(allocations_left, left_when_steady);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_group_is_not_added),
        cmocka_unit_test(a_bad_passport_is_not_added),
        cmocka_unit_test(a_struct_with_no_size_is_refused_and_not_read_as_zero),
        cmocka_unit_test(a_stale_id_never_reaches_the_group_that_took_its_slot),
        cmocka_unit_test(a_bulk_call_with_one_bad_element_does_nothing),
        cmocka_unit_test(a_bad_control_leaves_the_old_value),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(an_update_of_moving_groups_does_not_allocate)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
