/* Routes of several kinds in one scene: priorities, agents' sizes and costs by material. */
#include "tests/nav/walker.h"

static void assert_same(answer a, answer b)
{
    require(a.outcome == VISTA_ROUTE_FOUND);
    assert_int_equal(a.hash, b.hash);
}

static const char *yard_for_two(void)
{
    static const char *path;
    if (!path)
        assert_ok(
            try_bake(yard_description("'nav': {'seeds': [{'x': 0, 'z': 0}, {'x': 0, 'z': 21}],"
                                      " 'agents': {'radius': 1.5}}"),
                     "two.vista", 0));
    return path = scratch_path("two.vista");
}

TEST(each_route_has_an_agent_of_its_own_and_the_same_way_on_any_grid)
{
    const vista_route_def wide = {.from = {5, NAN, 10}, .to = {5, NAN, 30}, .radius = 1.5};
    const vista_route_def narrow = {.from = {5, NAN, 10}, .to = {5, NAN, 30}};
    vista_scene *of_one = open_walker(yard(false), &(vista_nav_options){.radius = 1.5});
    const answer expected = find_route_for(of_one, narrow);
    vista_scene_destroy(of_one);
    const char *paths[] = {yard(false), yard(true), yard_for_two()};
    for (int i = 0; i < 3; i++) {
        vista_scene *scene = open_walker(paths[i], NULL);
        require(find_route_for(scene, narrow).length < expected.length - 1);
        assert_same(find_route_for(scene, wide), expected);
        assert_int_equal(nav_stats(scene).tiles_made == 0, i == 2);
        vista_route_def low = {.from = {-20, NAN, -45}, .to = {-20, NAN, -60}};
        require(find_route_for(scene, low).outcome != VISTA_ROUTE_FOUND);
        low.height = 1.5;
        assert_int_equal(find_route_for(scene, low).outcome, VISTA_ROUTE_FOUND);
        low.step = 2;
        assert_contains(find_route_for(scene, low).reason, "less than the height");
        vista_scene_destroy(scene);
    }
}

TEST(the_baker_and_the_command_know_of_further_agents)
{
    const char *line = text_of("vistalod route %s --from 5,10 --to 5,30 --json", yard_for_two());
    const cJSON *baked = run_json("%s --radius 1.5", line),
                *giant = run_json("%s --radius 9", line);
    assert_string_equal(json_string(baked, "grid"), "baked");
    assert_string_equal(json_string(giant, "grid"), "generated");
    require(json_number(giant, "cellSize") > 1 && json_number(giant, "length") > 80);
    assert_int_equal(run("vistalod verify %s", yard_for_two()).status, 0);
    assert_fails(try_bake(yard_description("'nav': {'seeds': {'x': 0, 'z': 21}, 'z': [0, 30],"
                                           " 'agents': [{'step': 0.2}, {'radius': 6}]}"),
                          "bad.vista", 0),
                 "nav.agents[1]: the agent cannot stand");
}

/* On the yard's ground: mud from x = -20 to 20 and z = -30 to 30, and a narrow road along z = 45.
 */
static const char *fields(bool with_layer)
{
    static const char *paths[2];
    const char *name = with_layer ? "fields-nav.vista" : "fields.vista";
    if (paths[with_layer])
        return paths[with_layer];
    write_raster((raster){"level.tif", 21, 21, level_ground});
    scratch_file("fields.mtl", "newmtl mud\nKd 0.3 0.2 0\nnewmtl road\nKd 0.5 0.5 0.5\n");
    scratch_file("fields.obj", "mtllib fields.mtl\nusemtl mud\n"
                               "v -20 0 -30\nv -20 0 30\nv 20 0 30\nv 20 0 -30\nf 1 2 3 4\n"
                               "usemtl road\n"
                               "v -95 0 44.4\nv -95 0 45.6\nv 95 0 45.6\nv 95 0 44.4\nf 5 6 7 8\n");
    assert_ok(try_bake(
        text_of(
            "{'terrain': {'source': 'level.tif', 'spacing': 10, 'heightScale': 1}, 'bucketSize':"
            " 256, 'scenes': {'source': 'fields.obj', 'position': [0, %g, 0]}%s}",
            YARD_Y + 0.05, with_layer ? ", 'nav': {'seeds': {'x': 0, 'z': 0}}" : ""),
        name, 0));
    return paths[with_layer] = scratch_path(name);
}

/* In metres, along a route. */
typedef struct tally {
    vista_vec3 last;
    double mud, road;
} tally;

static void count_step(void *user, vista_vec3 foot)
{
    tally *t = user;
    const double step = vista_length(vista_sub(foot, t->last));
    t->mud += fabs(foot.x) < 19.7 && fabs(foot.z) < 29.7 ? step : 0;
    t->road += fabs(foot.z - 45) < 0.7 ? step : 0;
    t->last = foot;
}

/* The baked grid and the generated one must agree. */
static answer cross_fields(double half, double z, vista_route_cost cost, tally *t)
{
    const vista_route_def def = {
        .from = {-half, NAN, z}, .to = {half, NAN, z}, .cost_count = 1, .costs = &cost};
    answer both[2];
    for (int baked = 0; baked < 2; baked++) {
        vista_scene *scene = open_walker(fields(baked), NULL);
        both[baked] = find_route_for(scene, def);
        vista_scene_destroy(scene);
    }
    assert_same(both[0], both[1]);
    *t = (tally){both[0].points.items[0]};
    walk_along(&both[0], count_step, t);
    return both[0];
}

TEST(a_route_goes_round_what_is_dear_once_that_is_cheaper)
{
    tally t;
    for (int half = 30; half < 99; half += 60) { /* cell by cell, and on the graph */
        const double round = 40 + 2 * hypot(half - 20, 30);
        assert_near(cross_fields(half, 0, (vista_route_cost){"mud", 1.1}, &t).length, 2 * half, 2);
        assert_near(cross_fields(half, 0, (vista_route_cost){"tar", 9}, &t).length, 2 * half, 1);
        assert_near(cross_fields(half, 0, (vista_route_cost){"mud", 4}, &t).length, round, 3);
        require(t.mud < 1);
        assert_near(cross_fields(half, 0, (vista_route_cost){"mud", INFINITY}, &t).length, round,
                    3);
        require(t.mud == 0);
    }
}

TEST(a_route_seeks_out_a_narrow_road_that_is_cheap)
{
    tally t;
    cross_fields(90, 36, (vista_route_cost){"road", 0.5}, &t);
    require(t.road > 160);
    cross_fields(90, 36, (vista_route_cost){VISTA_BARE_TERRAIN, 2}, &t);
    require(t.road > 160);
    cross_fields(90, 36, (vista_route_cost){"road", 0.99}, &t);
    require(t.road == 0);
}

TEST(costs_make_again_only_the_baked_tiles_that_have_the_material)
{
    vista_scene *scene = open_walker(fields(true), NULL);
    const vista_route_def def = {.from = {-90, NAN, -85},
                                 .to = {90, NAN, -85},
                                 .cost_count = 1,
                                 .costs = &(vista_route_cost){"road", 3}};
    require(find_route_for(scene, def).length < 181 && nav_stats(scene).tiles_made == 0);
    vista_scene_destroy(scene);
}

TEST(the_command_takes_costs_and_refuses_bad_ones)
{
    const char *line = text_of("vistalod route %s --from=-30,0 --to 30,0 --json", fields(true));
    require(json_number(run_json("%s --cost mud=inf --cost road=2", line), "length") > 100);
    assert_contains(run("%s --cost mudd=2", line).err, "no material \"mudd\"");
    assert_contains(run("%s --cost mud=0", line).err, "from 0.1 to 50");
    assert_int_equal(run("%s --cost mud", line).status, 2);
}

TEST(kinds_are_limited_only_while_their_routes_wait)
{
    vista_scene *scene = open_walker(yard(false), NULL);
    answer a = {0};
    vista_route_def def = {sizeof def, {0, NAN, 0}, {1, NAN, 0}, .done = note_answer, .user = &a};
    for (int i = 1; i <= VISTA_MAX_ROUTE_KINDS; i++) {
        def.height = 1 + i / 100.0;
        assert_ok(vista_route_request(scene, &def, NULL, &test_error));
    }
    def.height = 3;
    assert_fails(vista_route_request(scene, &def, NULL, &test_error), "64 kinds");
    finish_routes(scene);
    assert_int_equal(a.calls, VISTA_MAX_ROUTE_KINDS);
    assert_int_equal(find_route_for(scene, def).outcome, VISTA_ROUTE_FOUND);
    def.radius = NAN;
    assert_fails(vista_route_request(scene, &def, NULL, &test_error), "sizes");
    vista_scene_destroy(scene);
}

enum { CROWD = 200 };

static VISTA_ARRAY(int32_t) delivered;

static void note_priority(void *priority, const vista_route_result *result)
{
    require(result->outcome == VISTA_ROUTE_FOUND &&
            VISTA_PUSH(NULL, delivered, *(int32_t *)priority));
}

static vista_route ask_at(vista_scene *scene, int32_t *priority)
{
    const vista_route_def def = {sizeof def,       {5, NAN, 10},
                                 {5, NAN, 30},     .done = note_priority,
                                 .user = priority, .priority = *priority};
    vista_route route;
    assert_ok(vista_route_request(scene, &def, &route, &test_error));
    return route;
}

static int updates_until(vista_scene *scene, size_t count)
{
    int updates = 0;
    for (; delivered.count < count; updates++)
        tick(scene);
    return updates;
}

TEST(higher_priorities_are_served_first_and_as_soon_as_if_they_were_alone)
{
    vista_scene *scene = open_walker(yard(true), NULL);
    int32_t priorities[CROWD], urgent = 9;
    vista_route routes[CROWD];
    uint64_t seed = 1;
    find_route(scene, place(5, 10), place(5, 30)); /* so that none waits for a tile */
    ask_at(scene, &urgent);
    const int alone = updates_until(scene, 1);
    delivered.count = 0;
    for (int i = 0; i < CROWD; i++) {
        priorities[i] = (int32_t)random_below(&seed, 7) - 3;
        routes[i] = ask_at(scene, &priorities[i]);
    }
    for (int i = 0; i < CROWD; i += 4)
        assert_ok(vista_route_cancel(scene, routes[i], &test_error));
    tick(scene);
    require(delivered.count == 0); /* so all the places are taken */
    ask_at(scene, &urgent);
    assert_int_equal(updates_until(scene, 1), alone);
    finish_routes(scene);
    assert_int_equal(delivered.count, 1 + CROWD - CROWD / 4);
    for (size_t i = 1; i < delivered.count; i++)
        require(delivered.items[i] <= delivered.items[i - 1]);
    VISTA_FREE_ARRAY(NULL, delivered);
    vista_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_route_has_an_agent_of_its_own_and_the_same_way_on_any_grid),
        cmocka_unit_test(the_baker_and_the_command_know_of_further_agents),
        cmocka_unit_test(a_route_goes_round_what_is_dear_once_that_is_cheaper),
        cmocka_unit_test(a_route_seeks_out_a_narrow_road_that_is_cheap),
        cmocka_unit_test(costs_make_again_only_the_baked_tiles_that_have_the_material),
        cmocka_unit_test(the_command_takes_costs_and_refuses_bad_ones),
        cmocka_unit_test(kinds_are_limited_only_while_their_routes_wait),
        cmocka_unit_test(higher_priorities_are_served_first_and_as_soon_as_if_they_were_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
