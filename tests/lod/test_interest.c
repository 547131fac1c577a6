/* Points of interest. */
#include "src/base/vector.h"
#include "tests/lod/fixture.h"

static void set_points(const double *positions, size_t count)
{
    assert_ok(vista_lod_set_points_of_interest(lod, positions, count, &test_error));
}

TEST(they_set_the_update_rate_and_leave_the_rest_to_the_viewer)
{
    start("{'metric': 'distance'}");
    const vista_group near = add_prop(10), far = add_prop(200);
    set_points((double[]){5000, 0, 0, 210, 0, 0}, 2);
    update();
    require(state_of(near).update_every == 4 && state_of(near).level == 0);
    require(state_of(far).update_every == 1 && state_of(far).level == 3);
    assert_near(state_of(far).distance, 200, 0);
    assert_contains(vista_group_explain(lod, far, NULL)->text, "point of interest, 10.0 m away");
    set_points(NULL, 0);
    update();
    require(state_of(near).update_every == 1 && state_of(far).update_every == 4);
}

TEST(a_point_that_is_not_finite_is_refused_and_changes_nothing)
{
    start("{}");
    const vista_group group = add_prop(200);
    set_points(POINT(200, 0, 0), 1);
    assert_fails(vista_lod_set_points_of_interest(lod, (double[6]){[4] = NAN}, 2, &test_error),
                 "point of interest 1");
    assert_fails(vista_lod_set_points_of_interest(lod, NULL, 1, &test_error),
                 "point of interest 0");
    update();
    assert_int_equal(state_of(group).update_every, 1);
}

/* The rate of the default profile, from latches of the caller's own. */
static uint32_t expected_rate(double distance, bool is_first, bool passed[3])
{
    static const double thresholds[] = {50, 120, 300};
    uint32_t rate = 1;
    for (int i = 0; i < 3; i++) {
        passed[i] = distance > thresholds[i] * (is_first ? 1 : passed[i] ? 0.9 : 1.1);
        rate <<= passed[i];
    }
    return rate;
}

static vista_vec3 random_place(uint64_t *seed, int long_axis)
{
    double place[3];
    for (int axis = 0; axis < 3; axis++)
        place[axis] = 1e6 + random_between(seed, 0, axis == long_axis ? 4000 : 300);
    return vista_vec3_load(place);
}

static double nearest_of(const double *points, size_t count, vista_vec3 place)
{
    double nearest = INFINITY;
    for (const double *point = points; point < points + 3 * count; point += 3)
        nearest = fmin(nearest, vista_length(vista_sub(place, vista_vec3_load(point))));
    return nearest;
}

TEST(each_group_follows_its_nearest_with_hysteresis)
{
    enum { GROUPS = 150, MOST_POINTS = 40 };
    uint64_t seed = 1, rates_seen = 0;
    for (int long_axis = 0; long_axis < 3; long_axis++) {
        vista_group groups[GROUPS];
        vista_vec3 places[GROUPS];
        bool passed[GROUPS][3];
        start("{}");
        for (int i = 0; i < GROUPS; i++) {
            const vista_vec3 p = places[i] = random_place(&seed, long_axis);
            groups[i] = ADD(.position = {p.x, p.y, p.z}, .radius = 1, .category = "props");
        }
        for (int round = 0; round < 30; round++) {
            double points[3 * MOST_POINTS];
            const size_t count = 1 + random_below(&seed, MOST_POINTS);
            for (size_t i = 0; i < count; i++)
                vista_vec3_store(points + 3 * i, random_place(&seed, long_axis));
            set_points(points, count);
            update();
            for (int i = 0; i < GROUPS; i++) {
                const double nearest = nearest_of(points, count, places[i]);
                const uint32_t rate = expected_rate(nearest, round == 0, passed[i]);
                assert_int_equal(state_of(groups[i]).update_every, rate);
                rates_seen |= rate;
            }
        }
    }
    assert_int_equal(rates_seen, 15);
}

static void drift(double *places, const double *velocities, size_t count)
{
    for (size_t i = 0; i < 3 * count; i++)
        places[i] += velocities[i];
}

TEST(small_moves_of_groups_and_points_are_never_missed)
{
    enum { POINTS = 6, GROUPS = 150, ALL = POINTS + GROUPS };
    double places[ALL][3], velocities[ALL][3];
    vista_group groups[GROUPS];
    bool passed[GROUPS][3], due[GROUPS];
    uint64_t seed = 2, changes = 0;
    start("{}");
    for (int i = 0; i < ALL; i++) {
        const vista_vec3 p = random_place(&seed, -1);
        vista_vec3_store(places[i], p);
        for (int axis = 0; axis < 3; axis++)
            velocities[i][axis] = random_between(&seed, -1, 1) * (i % 3);
        if (i >= POINTS)
            groups[i - POINTS] = ADD(.position = {p.x, p.y, p.z}, .radius = 1, .category = "props");
    }
    for (int round = 0; round < 300; round++) {
        drift(*places, *velocities, ALL);
        set_points(*places, POINTS);
        assert_ok(vista_groups_move(lod, groups, places[POINTS], GROUPS, &test_error));
        update();
        const vista_state_arrays turns = {sizeof turns, .should_update = due};
        assert_ok(vista_groups_read(lod, groups, GROUPS, &turns, &test_error));
        for (int i = 0; i < GROUPS; i++) {
            const double nearest = nearest_of(*places, POINTS, vista_vec3_load(places[POINTS + i]));
            const bool was_far = round && passed[i][1];
            assert_int_equal(state_of(groups[i]).update_every,
                             expected_rate(nearest, round == 0, passed[i]));
            assert_int_equal(due[i], vista_group_should_update(lod, groups[i]));
            changes += was_far != passed[i][1];
        }
    }
    require(changes > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_set_the_update_rate_and_leave_the_rest_to_the_viewer),
        cmocka_unit_test(a_point_that_is_not_finite_is_refused_and_changes_nothing),
        cmocka_unit_test(each_group_follows_its_nearest_with_hysteresis),
        cmocka_unit_test(small_moves_of_groups_and_points_are_never_missed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
