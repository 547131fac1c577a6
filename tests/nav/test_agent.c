/* What the agent can and cannot do, in the yard that walker.c builds. */
#include "tests/nav/walker.h"

static vista_vec3 above_yard(double x, double y, double z)
{
    return (vista_vec3){x, YARD_Y + y, z};
}

static vista_route_outcome outcome_for(vista_nav_options agent, vista_vec3 goal)
{
    vista_scene *scene = open_walker(yard(false), &agent);
    const answer a = find_route(scene, place(goal.x, -45), goal);
    vista_scene_destroy(scene);
    return a.outcome;
}

#define assert_reaches(goal, ...)                                                                  \
    assert_int_equal(outcome_for((vista_nav_options){0, __VA_ARGS__}, goal), VISTA_ROUTE_FOUND)
#define assert_cannot_reach(goal, ...)                                                             \
    assert_int_equal(outcome_for((vista_nav_options){0, __VA_ARGS__}, goal), VISTA_ROUTE_NO_ROUTE)

TEST(open_ground_gives_a_straight_line)
{
    vista_scene *scene = open_walker(yard(false), NULL);
    const answer a = find_route(scene, place(-90.1, -40.3), place(88.4, 11.7));
    assert_near(a.length, hypot(178.5, 52), 0.7);
    assert_in_range(a.points.count, 2, 4);
    assert_near(a.points.items[0].x, -90.1, 0);
    assert_near(a.points.items[0].y, YARD_Y, 0.01);
    assert_near(a.points.items[a.points.count - 1].z, 11.7, 0);
    assert_string_equal(a.reason, "");
    const answer still = find_route(scene, place(0.25, 0.25), place(0.25, 0.25));
    require(still.outcome == VISTA_ROUTE_FOUND && still.length == 0 && still.points.count == 1);
    vista_scene_destroy(scene);
}

TEST(a_fence_thinner_than_a_cell_is_passed_at_the_radius)
{
    const double radii[] = {0.1, 0.4, 1.5}, cells[] = {2, 0.5, 0.5};
    for (size_t i = 0; i < VISTA_COUNT_OF(radii); i++) {
        vista_scene *scene = open_walker(
            yard(false), &(vista_nav_options){.radius = radii[i], .cell_size = cells[i]});
        const answer a = find_route(scene, place(5, 10), place(5, 30));
        const double gap = nearest_pass(&a, (vista_box){{-30, 0, 20}, {30, 0, 20.02}});
        require(gap >= radii[i] && gap < 1.5 * (radii[i] + 2 * cells[i]));
        vista_scene_destroy(scene);
    }
}

TEST(doorways_must_be_wide_and_high_enough)
{
    assert_reaches(place(-60, -60), .radius = 0.4);
    assert_cannot_reach(place(-60, -60), .radius = 1.1);
    assert_cannot_reach(place(-40, -60), .cell_size = 0.2);
    assert_reaches(place(-40, -60), .radius = 0.2, .cell_size = 0.2);
    assert_cannot_reach(place(-20, -60), .height = 1.8);
    assert_reaches(place(-20, -60), .height = 1.5);
}

/* How near two routes come to the middle of an arch, 6 m wide and 1 m deep, with that collider. */
static void check_arch(const char *collider, const char *nav, double through, double across)
{
    write_raster((raster){"level.tif", 21, 21, level_ground});
    scratch_file("arch.obj",
                 "v -3 0 -0.5\nv -3 0 0.5\nv -3 9 0.5\nv -3 9 -0.5\nv 3 0 -0.5\nv 3 0 0.5\n"
                 "v 3 9 0.5\nv 3 9 -0.5\nf 1 2 3 4\nf 5 6 7 8\nf 4 3 7 8\n");
    scratch_file("arches.csv", "x,y,z\n0,9,0\n");
    assert_ok(
        try_bake(text_of("{'terrain': {'source': 'level.tif', 'spacing': 10, 'heightScale': 1},"
                         " 'models': {'arch': {'source': 'arch.obj', 'collider': '%s'}},"
                         " 'instances': {'source': 'arches.csv', 'model': 'arch'}%s}",
                         collider, nav),
                 "arch.vista", 0));
    vista_scene *scene = open_walker(scratch_path("arch.vista"), NULL);
    const answer a = find_route(scene, place(0, -20), place(0, 20)),
                 b = find_route(scene, place(-20, 0), place(20, 0));
    assert_near(nearest_pass(&a, (vista_box){{0}}), through, 0.5);
    assert_near(nearest_pass(&b, (vista_box){{0}}), across, 0.5);
    vista_scene_destroy(scene);
}

TEST(a_model_is_in_the_way_as_its_collider_is)
{
    const char *navs[] = {"",
                          ", 'nav': {'seeds': {'x': 20, 'z': 0}, 'x': [-30, 30], 'z': [-30, 30]}"};
    for (int i = 0; i < 2; i++) {
        check_arch("none", navs[i], 0, 0);
        check_arch("mesh", navs[i], 0, 1.4);
        check_arch("box", navs[i], 3.9, 1.4);
        check_arch("capsule", navs[i], 3.9, 3.9);
    }
}

TEST(steps_and_slopes_are_told_apart)
{
    assert_reaches(above_yard(5, 0.3, -60), .step = 0.4);
    assert_cannot_reach(above_yard(5, 0.3, -60), .step = 0.25, .cell_size = 2);
    assert_cannot_reach(above_yard(25, 0.5, -60), .step = 0.4, .slope = 60, .cell_size = 1);
    assert_reaches(above_yard(25, 0.5, -60), .step = 0.55);
    assert_reaches(above_yard(47, 1.7, -60), .slope = 5); /* by the stairs */
    assert_cannot_reach(above_yard(47, 1.7, -60), .step = 0.15, .slope = 60);
    assert_cannot_reach(above_yard(67, 3, -60), .slope = 44, .cell_size = 0.2);
    assert_reaches(above_yard(67, 3, -60), .slope = 46, .step = 0.05);
}

static void check_on_a_deck(void *unused, vista_vec3 foot)
{
    (void)unused;
    const double y = foot.y - YARD_Y;
    if (y > 0.5)
        require(foot.z > 58 && foot.z < 66 && foot.x > -40 && foot.x < 44);
    if (y > 0.5 && y < 3.8)
        assert_near(y, (foot.x + 40) / 5, 0.15);
    if (y > 4.5 && y < 7.5)
        assert_near(y, 4 + (foot.x - 20) / 5, 0.15);
}

TEST(one_place_has_three_floors)
{
    for (int with_layer = 0; with_layer < 2; with_layer++) {
        vista_scene *scene = open_walker(yard(with_layer), NULL);
        const answer under = find_route(scene, place(0, 50), place(0, 70));
        const answer on = find_route(scene, above_yard(0, 0, 60), above_yard(0, 4, 60));
        const answer top = find_route(scene, above_yard(0, 4, 60), above_yard(0, 8.5, 60));
        assert_near(under.length, 20, 1);
        assert_near(on.length, 78, 4);
        assert_near(top.length, 82, 4);
        assert_near(top.points.items[top.points.count - 1].y, YARD_Y + 8, 0.02);
        walk_along(&on, check_on_a_deck, NULL);
        walk_along(&top, check_on_a_deck, NULL);
        assert_int_equal(nav_stats(scene).is_baked, with_layer);
        vista_scene_destroy(scene);
    }
}

TEST(a_reason_says_which_end_is_not_walkable)
{
    vista_scene *scene = open_walker(yard(false), NULL);
    answer a = find_route(scene, place(500, 0), place(0, 0));
    require(a.outcome == VISTA_ROUTE_START_NOT_WALKABLE && !a.points.count && a.length == 0);
    assert_contains(a.reason, "start");
    assert_int_equal(find_route(scene, place(0, 0), above_yard(0, 30, 5)).outcome,
                     VISTA_ROUTE_GOAL_NOT_WALKABLE);
    assert_int_equal(find_route(scene, place(0, 0), place(-1e15, 1e15)).outcome,
                     VISTA_ROUTE_GOAL_NOT_WALKABLE);

    const vista_route_def reaching = {
        sizeof reaching, {104, NAN, 0}, {0, NAN, 0}, 5, note_answer, &a};
    assert_ok(vista_route_request(scene, &reaching, NULL, &test_error));
    finish_routes(scene);
    assert_near(a.length, 100, 1);
    vista_scene_destroy(scene);
    assert_int_equal(outcome_for((vista_nav_options){.has_sea = true, .sea_level = YARD_Y},
                                 above_yard(5, 0.3, -60)),
                     VISTA_ROUTE_START_NOT_WALKABLE);
}

TEST(a_trunk_is_in_the_way_and_a_building_is_solid)
{
    scratch_file("tree.csv", "x,z\n0,-20\n");
    scratch_file("house.geojson",
                 "{\"type\":\"FeatureCollection\",\"features\":[{\"type\":\"Feature\","
                 "\"properties\":{},\"geometry\":{\"type\":\"Polygon\",\"coordinates\":"
                 "[[[-1e-4,-1e-4],[1e-4,-1e-4],[1e-4,1e-4],[-1e-4,1e-4],[-1e-4,-1e-4]]]}}]}");
    scratch_file("trunk.obj",
                 "v -.6 0 -.6\nv .6 0 -.6\nv .6 0 .6\nv -.6 0 .6\nv -.6 9 -.6\nv .6 9 -.6\n"
                 "v .6 9 .6\nv -.6 9 .6\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n");
    const char *members = "'models': {'tree': {'source': 'trunk.obj', 'category': 'vegetation'}},"
                          " 'instances': {'source': 'tree.csv', 'model': 'tree'},"
                          " 'origin': [0, 0], 'buildings': {'source': 'house.geojson'}";
    assert_ok(try_bake(yard_description(members), "house.vista", 0));
    vista_scene *scene = open_walker(scratch_path("house.vista"), NULL);
    const answer a = find_route(scene, place(-10, -20.3), place(10, -20.3));
    require(nearest_pass(&a, (vista_box){{0, 0, -20.3}, {0, 0, -20.3}}) > 0.8);
    assert_int_equal(find_route(scene, place(0, -30), above_yard(0, 0, 0)).outcome,
                     VISTA_ROUTE_GOAL_NOT_WALKABLE);
    vista_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_ground_gives_a_straight_line),
        cmocka_unit_test(a_fence_thinner_than_a_cell_is_passed_at_the_radius),
        cmocka_unit_test(doorways_must_be_wide_and_high_enough),
        cmocka_unit_test(a_model_is_in_the_way_as_its_collider_is),
        cmocka_unit_test(steps_and_slopes_are_told_apart),
        cmocka_unit_test(one_place_has_three_floors),
        cmocka_unit_test(a_reason_says_which_end_is_not_walkable),
        cmocka_unit_test(a_trunk_is_in_the_way_and_a_building_is_solid)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
