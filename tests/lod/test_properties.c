/* Seeded random scenes, against the reference and against what must hold of any answers. */
#include "tests/lod/fixture.h"
#include "tests/lod/reference.h"

enum { SEEDS = 24, MOST_OBJECTS = 400 };

static const char *const categories[] = {"props", "vegetation", "structures"};
static const char *const profiles[] = {"low", "medium", "high", "ultra"};
static const vista_passport models[] = {
    {sizeof *models, "plain", 1, .casts_no_shadow = true},
    {sizeof *models, "unmeasured", 8, .impostor = true},
    {sizeof *models, "measured", 6, .errors = {0, 0, 0.02f, 0.02f, 0.3f, 1}, .impostor = true}};

static uint64_t seed;
static reference_viewer viewer;
static reference_object objects[MOST_OBJECTS];
static size_t object_count;

#define PICK(array) (array)[random_below(&seed, VISTA_COUNT_OF(array))]

static bool one_in(uint32_t chances)
{
    return random_below(&seed, chances) == 0;
}

static void look_up_rule(reference_object *object)
{
    object->rule.size = sizeof object->rule;
    assert_ok(vista_lod_rule(lod, object->category < 0 ? NULL : categories[object->category], NULL,
                             0, &object->rule, &test_error));
}

/* Whole metres make ties, and the spread covers every threshold. */
static void scatter(reference_object *object)
{
    double reach = pow(10, random_between(&seed, 0, 3.7));
    for (int axis = 0; axis < 3; axis++)
        object->position[axis] = round(random_between(&seed, -reach, reach));
}

static void add_random_object(void)
{
    reference_object *object = &objects[object_count++];
    float scale = one_in(2) ? 1 : (float)random_between(&seed, 0.2, 5);
    float radius = one_in(10) ? 0 : (float)random_between(&seed, 0.1, 12);
    *object = (reference_object){.category = one_in(20) ? -1 : (int)random_below(&seed, 3),
                                 .model = &PICK(models),
                                 .radius = radius,
                                 .scale = scale,
                                 .count = one_in(30) ? 2 + random_below(&seed, 9) : 1,
                                 .forced = VISTA_FORCE_NONE};
    scatter(object);
    look_up_rule(object);
    object->id = ADD(.category = object->category < 0 ? NULL : categories[object->category],
                     .model = object->model->name, .radius = radius, .count = object->count,
                     .scale = {scale, scale, scale});
}

static void start_random_scene(uint64_t number, bool with_budgets)
{
    static const char *const metrics[] = {"screen", "distance", "error"};
    static const double bands[] = {0, 0.1, 0.25, 0.5};
    seed = number;
    viewer = (reference_viewer){metrics[number % 3], .fov = 60, .viewport_height = 1080,
                                .view_distance = 1, .hysteresis = bands[number / 3 % 4]};
    const char *profile = PICK(profiles);
    uint32_t room = with_budgets ? 1 + random_below(&seed, 90) : 0;
    start(text_of("{'metric': '%s', 'hysteresis': %g, 'profile': '%s', 'categories': {"
                  "'props': {'maxInstances': %u, 'updateIntervals': [3, 7], 'maxLevel': 3},"
                  "'vegetation': {'maxInstances': %u, 'drawDistance': 900,"
                  " 'distances': [5, 9, 20, 50, 90, 200, 500], 'updateDistances': [1, 9, 99, 999],"
                  " 'screenSizes': [0.9, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01]}}}",
                  viewer.metric, viewer.hysteresis, profile, room, 2 * room));
    for (size_t i = 0; i < VISTA_COUNT_OF(models); i++)
        add_model(&models[i]);
    for (object_count = 0; object_count < MOST_OBJECTS * 3 / 4;)
        add_random_object();
}

static void change_an_object(void)
{
    reference_object *object = &objects[random_below(&seed, (uint32_t)object_count)];
    if (one_in(2)) {
        scatter(object);
    } else if (one_in(3)) {
        object->forced = (int)random_below(&seed, 10) - 2;
        object->has_latches = false;
        force(object->id, object->forced);
    } else if (one_in(2) && object_count < MOST_OBJECTS) {
        add_random_object();
    } else {
        assert_ok(vista_group_remove(lod, object->id, &test_error));
        memmove(object, object + 1, (size_t)(objects + --object_count - object) * sizeof *object);
    }
}

static void change_the_viewer(void)
{
    viewer.position[random_below(&seed, 3)] += round(random_between(&seed, -9, 9));
    if (one_in(5)) {
        viewer.fov = (float)random_between(&seed, 20, 120);
        viewer.viewport_height = 240 + random_below(&seed, 2000);
        viewer.view_distance = random_between(&seed, 0.7, 1.4);
        viewer.ortho_height = one_in(3) ? (float)random_between(&seed, 10, 300) : 0;
    }
    const char *profile = one_in(10) ? PICK(profiles) : vista_lod_profile(lod);
    bool changes = strcmp(profile, vista_lod_profile(lod)) != 0;
    assert_ok(vista_lod_set_profile(lod, profile, &test_error));
    for (size_t i = 0; changes && i < object_count; i++) {
        objects[i].has_latches = false;
        look_up_rule(&objects[i]);
    }
}

/* Tells the scene where everything is, having stepped away from any edge, and updates it. */
static void update_scene(void)
{
    vista_group ids[MOST_OBJECTS];
    double positions[MOST_OBJECTS][3];
    for (bool clear = false; !clear;) {
        clear = true;
        for (size_t i = 0; clear && i < object_count; i++)
            clear = !reference_is_close_call(&viewer, &objects[i]);
        viewer.view_distance *= clear ? 1 : 1.0001;
    }
    for (size_t i = 0; i < object_count; i++) {
        ids[i] = objects[i].id;
        memcpy(positions[i], objects[i].position, sizeof positions[i]);
    }
    assert_ok(vista_groups_move(lod, ids, (double *)positions, object_count, &test_error));
    assert_ok(vista_lod_set_view_distance(lod, viewer.view_distance, &test_error));
    SET_VIEW(0, .position = {viewer.position[0], viewer.position[1], viewer.position[2]},
             .fov = (float)viewer.fov, .viewport_height = (float)viewer.viewport_height,
             .ortho_height = (float)viewer.ortho_height);
    update();
}

static void assert_same_answers(vista_state got, vista_state expected)
{
    assert_int_equal(got.reason, expected.reason);
    assert_int_equal(got.level, expected.level);
    assert_int_equal(got.visible, expected.visible);
    assert_int_equal(got.impostor, expected.impostor);
    assert_int_equal(got.shadows, expected.shadows);
    assert_int_equal(got.update_every, expected.update_every);
}

TEST(a_changing_scene_gets_the_answers_of_the_reference)
{
    unsigned reasons_seen = 0, levels_seen = 0;
    for (uint64_t number = 0; number < SEEDS; number++) {
        start_random_scene(number, true);
        for (int frame = 0; frame < 40; frame++) {
            for (int change = 0; change < 20; change++)
                change_an_object();
            change_the_viewer();
            update_scene();
            reference_decide(&viewer, objects, object_count);
            for (size_t i = 0; i < object_count; i++) {
                assert_same_answers(state_of(objects[i].id), objects[i].state);
                assert_near(state_of(objects[i].id).distance, objects[i].state.distance, 0);
                reasons_seen |= 1U << objects[i].state.reason;
                levels_seen |= 1U << objects[i].state.level;
            }
        }
    }
    assert_int_equal(reasons_seen, 0xfe);
    assert_int_equal(levels_seen, 0xff);
}

static void multiply_distance(reference_object *object, double factor)
{
    for (int axis = 0; axis < 3; axis++)
        object->position[axis] *= factor;
}

TEST(nothing_gets_finer_as_its_distance_grows)
{
    for (uint64_t number = 0; number < SEEDS; number++) {
        start_random_scene(number, false);
        update_scene();
        for (int frame = 0; frame < 20; frame++) {
            for (size_t i = 0; i < object_count; i++) {
                objects[i].state = state_of(objects[i].id);
                multiply_distance(&objects[i], random_between(&seed, 1.01, 1.6));
            }
            update_scene();
            for (size_t i = 0; i < object_count; i++) {
                vista_state was = objects[i].state, is = state_of(objects[i].id);
                require(is.level >= was.level && is.update_every >= was.update_every);
                require(is.visible <= was.visible && is.shadows <= was.shadows);
            }
        }
    }
}

TEST(a_wobble_inside_the_band_changes_nothing)
{
    for (uint64_t number = 0; number < SEEDS; number++) {
        start_random_scene(number, false);
        update_scene();
        double factors[MOST_OBJECTS] = {0}, reach = viewer.hysteresis * 0.99;
        for (size_t i = 0; i < object_count; i++)
            objects[i].state = state_of(objects[i].id);
        for (int frame = 0; frame < 10; frame++) {
            for (size_t i = 0; i < object_count; i++)
                multiply_distance(&objects[i],
                                  factors[i] = random_between(&seed, 1 - reach, 1 + reach));
            update_scene();
            for (size_t i = 0; i < object_count; i++) {
                assert_same_answers(state_of(objects[i].id), objects[i].state);
                multiply_distance(&objects[i], 1 / factors[i]);
            }
        }
    }
}

/* Alike, in a few classes by turns, or each in a class of its own. */
static void assert_updates_are_even(uint32_t interval, uint32_t class_count)
{
    enum { COUNT = 840 };
    vista_group groups[COUNT];
    uint32_t turns[COUNT] = {0};
    start(
        text_of("{'manageAll': true, 'profiles': {'high': {'updateIntervals': [%u]}}}", interval));
    for (uint32_t i = 0; i < COUNT; i++)
        groups[i] = ADD(.position = {1000}, .kind = text_of("%u", i % class_count));
    uint32_t slack = class_count == 1 || class_count == COUNT ? 0 : COUNT / interval / 10;
    for (uint32_t tick = 1; tick <= 3 * interval; tick++) {
        uint32_t due = 0;
        update();
        for (int i = 0; i < COUNT; i++) {
            due += vista_group_should_update(lod, groups[i]);
            turns[i] += vista_group_should_update(lod, groups[i]);
            require(tick % interval != 0 || turns[i] == tick / interval);
        }
        assert_in_range(due, COUNT / interval - slack, COUNT / interval + slack);
    }
}

TEST(updates_are_spread_evenly_and_come_once_in_each_interval)
{
    static const uint32_t class_counts[] = {1, 2, 7, 840};
    for (uint32_t interval = 1; interval <= 8; interval++)
        for (size_t i = 0; i < VISTA_COUNT_OF(class_counts); i++)
            assert_updates_are_even(interval, class_counts[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changing_scene_gets_the_answers_of_the_reference),
        cmocka_unit_test(nothing_gets_finer_as_its_distance_grows),
        cmocka_unit_test(a_wobble_inside_the_band_changes_nothing),
        cmocka_unit_test(updates_are_spread_evenly_and_come_once_in_each_interval)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
