/* The predictive budget in a scene. */
#include "tests/scene/rig.h"

#define PREDICTIVE "budget.enabled=true budget.mode=predictive "

static const synth_spec wood = {4,           .cells = 16, .trees = 400,
                                .houses = 6, .rocks = 40, .size_spread = 0.3};

static void walk(rig *r, int frame)
{
    const double x = 2048 + 600 * sin(frame * 0.006), z = 2048 + 300 * cos(frame * 0.01);
    rig_move(r, x, synth_height(&wood, x, z) + 10, z);
    rig_turn(r, frame + (frame % 100 > 50 ? 120 : 0));
    rig_step(r);
}

static void add_sun(rig *r)
{
    const vista_view sun = {sizeof sun,  .position = {2048, 900, 2048}, .forward = {0, -1, 0},
                            .aspect = 1, .ortho_height = 2000,          .shadow = true};
    assert_ok(vista_view_set(r->scene, 1, &sun, &test_error));
}

static uint64_t triangles_in_all_views(const rig *r)
{
    return r->list->triangle_count + vista_scene_draws(r->scene, 1)->triangle_count;
}

TEST(a_triangle_budget_holds_in_every_frame_and_is_well_used)
{
    uint64_t hashes[2];
    for (int run = 0; run < 2; run++) {
        rig r = {.simd = run ? VISTA_SIMD_SCALAR : VISTA_SIMD_BEST};
        double used = 0;
        rig_open(&r, world_of(&wood), PREDICTIVE "budget.maxTriangles=70000");
        add_sun(&r);
        rig_settle(&r);
        for (int frame = 0; frame < 300; frame++) {
            walk(&r, frame);
            const vista_plan *plan = vista_scene_plan(r.scene);
            require(plan->fits && plan->reduced_items > 0 && triangles_in_all_views(&r) <= 70000);
            assert_near(plan->predicted, (double)triangles_in_all_views(&r), 0);
            used += plan->predicted / 70000 / 300;
        }
        require(used > 0.8);
        hashes[run] = r.hash;
        rig_close(&r);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(with_room_for_everything_it_draws_what_the_rules_say)
{
    rig plain = {0}, planned = {0};
    rig_open(&plain, world_of(&wood), "");
    rig_open(&planned, world_of(&wood), PREDICTIVE "budget.maxTriangles=1e9");
    rig_settle(&plain);
    rig_settle(&planned);
    require(!vista_scene_plan(plain.scene) && vista_scene_plan(planned.scene)->price == 0);
    assert_int_equal(planned.list->triangle_count, plain.list->triangle_count);
    rig_set(&planned, "budget.maxTriangles", 20000);
    rig_settle(&planned);
    assert_ok(vista_scene_set(planned.scene, "budget.enabled", VISTA_BOOL(false), &test_error));
    rig_settle(&planned);
    assert_int_equal(planned.list->triangle_count, plain.list->triangle_count);
    rig_close(&plain);
    rig_close(&planned);
}

TEST(a_still_view_settles_and_turning_the_head_loads_nothing)
{
    rig r = {0};
    rig_open(&r, world_of(&wood), PREDICTIVE "budget.maxTriangles=30000");
    rig_settle(&r);
    rig_run(&r, 120);
    for (int frame = 0; frame < 60; frame++) {
        rig_step(&r);
        for (uint32_t i = 0; i < r.list->batch_count; i++)
            require(!r.list->batches[i]->changed);
    }
    const size_t requests = r.source.requests.count;
    for (int yaw = 0; yaw < 720; yaw += 7) {
        rig_turn(&r, yaw);
        rig_step(&r);
    }
    assert_int_equal(r.source.requests.count, requests);
    rig_close(&r);
}

TEST(under_any_pressure_ground_forced_levels_and_structures_stay)
{
    rig r = {0};
    rig_open(&r, world_of(&wood), PREDICTIVE "budget.maxTriangles=1");
    vista_lod *lod = vista_scene_lod(r.scene);
    vista_group forced, free_one;
    vista_group_def def = {sizeof def, .position = {2048, 70, 2000}, .category = "vehicles",
                           .model = "plane"};
    assert_ok(vista_group_add(lod, &def, &forced, &test_error));
    assert_ok(vista_group_add(lod, &def, &free_one, &test_error));
    assert_ok(vista_group_force(lod, forced, 1, &test_error));
    rig_settle(&r);
    rig_run(&r, 120);
    require(!vista_scene_plan(r.scene)->fits &&
            vista_scene_plan(r.scene)->ground_error_scale > 10 && r.cover.faint == 0);
    require(vista_group_level(lod, forced) == 1 && vista_group_level(lod, free_one) == -1);
    require(r.list->batch_count == 2 && rig_ground_level(&r, 2100, 500) > 1);
    for (uint32_t i = 0; i < 2; i++) {
        const vista_node *node = r.list->batches[i]->node;
        require(node->source == SYNTH_PLANE ? node->level == 1
                                            : node->source == SYNTH_HOUSE && node->level == 2);
    }
    rig_set(&r, "budget.maxTriangles", 1e9);
    rig_run(&r, 150);
    require(vista_scene_plan(r.scene)->ground_error_scale == 1 &&
            vista_group_level(lod, free_one) == 0);
    rig_close(&r);
}

TEST(groups_with_no_world_are_planned_by_size_and_nearness_to_the_centre)
{
    vista_scene *scene = vista_scene_create(NULL, &test_error);
    vista_lod *lod = vista_scene_lod(scene);
    const double places[][3] = {{0, 0, -20}, {13, 0, -15.2}, {0, 0, 20}}; /* ahead, aside, behind */
    vista_group groups[3];
    assert_ok(vista_scene_set(scene, "budget.enabled", VISTA_BOOL(true), &test_error));
    assert_ok(vista_scene_set(scene, "budget.mode", VISTA_STRING("predictive"), &test_error));
    assert_ok(vista_scene_set(scene, "budget.maxTriangles", VISTA_NUMBER(1150), &test_error));
    assert_ok(vista_lod_add_model(
        lod, &(vista_passport){sizeof(vista_passport), "statue", 2, {1, 0.1f}, .triangles = 1000},
        &test_error));
    for (int i = 0; i < 3; i++) {
        const double *p = places[i];
        const vista_group_def def = {sizeof def, .position = {p[0], p[1], p[2]}, .radius = 4,
                                     .category = "props", .model = "statue"};
        assert_ok(vista_group_add(lod, &def, &groups[i], &test_error));
    }
    assert_ok(vista_view_set(scene, 0, &(vista_view)VISTA_VIEW_INIT, &test_error));
    for (int frame = 0; frame < 3; frame++) {
        vista_scene_update(scene, frame);
        require(vista_group_level(lod, groups[0]) == 0 && vista_group_level(lod, groups[1]) == 1 &&
                vista_group_level(lod, groups[2]) == 0);
        assert_near(vista_scene_plan(scene)->predicted, 1100, 0.001);
        require(vista_lod_events(lod)->level_changed_count == 0);
    }
    vista_scene_destroy(scene);
}

static double simulated_ms(const rig *r)
{
    return 1.5 + 0.01 * (r->list->batch_count + r->list->tile_count) +
           1e-4 * (double)r->list->instance_count + 1e-4 * (double)r->list->triangle_count;
}

TEST(it_learns_a_renderers_costs_and_holds_the_target_through_a_hitch)
{
    rig r = {.occludes = true};
    uint64_t seed = 1;
    int late = 0;
    double used = 0;
    rig_open(&r, world_of(&wood),
             PREDICTIVE "budget.targetMs=7 budget.measure=false categories.vegetation.scale=2");
    for (int frame = -100; frame < 400; frame++) {
        walk(&r, frame);
        const double ms = simulated_ms(&r);
        assert_ok(vista_lod_report_frame(
            vista_scene_lod(r.scene), frame == 200 ? 500 : ms * random_between(&seed, 0.97, 1.03),
            &test_error));
        late += frame >= 0 && ms > 7.7;
        used += frame >= 0 ? ms / 7 / 400 : 0;
    }
    require(late <= 8 && used > 0.8);
    rig_close(&r);
}

TEST(a_hosts_settings_share_the_frame_under_its_own_cost_model)
{
    rig r = {0};
    vista_setting ticks;
    rig_open(&r, world_of(&wood), PREDICTIVE "budget.targetMs=100");
    assert_fails(vista_scene_set_cost_model(
                     r.scene, &(vista_cost_model){sizeof(vista_cost_model), -1}, &test_error),
                 "a cost of -1");
    assert_ok(vista_scene_set_cost_model(
        r.scene, &(vista_cost_model){sizeof(vista_cost_model), 1, .per_triangle = 1e-4},
        &test_error));
    assert_ok(vista_setting_add(vista_scene_planner(r.scene), (float[]){6, 1, 0},
                                (float[]){1e6f + 10, 1e6f, 0}, 3, &ticks, &test_error));
    for (int tight = 0; tight < 2; tight++) {
        rig_set(&r, "budget.targetMs", tight ? 7 : 100);
        rig_settle(&r);
        assert_int_equal(vista_setting_choice(vista_scene_planner(r.scene), ticks), tight);
        assert_near(vista_scene_plan(r.scene)->predicted,
                    1 + 1e-4 * (double)r.list->triangle_count + (tight ? 1 : 6), 1e-6);
    }
    require(vista_scene_plan(r.scene)->predicted <= 7 && vista_scene_plan(r.scene)->predicted > 5);
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_triangle_budget_holds_in_every_frame_and_is_well_used),
        cmocka_unit_test(with_room_for_everything_it_draws_what_the_rules_say),
        cmocka_unit_test(a_still_view_settles_and_turning_the_head_loads_nothing),
        cmocka_unit_test(under_any_pressure_ground_forced_levels_and_structures_stay),
        cmocka_unit_test(groups_with_no_world_are_planned_by_size_and_nearness_to_the_centre),
        cmocka_unit_test(it_learns_a_renderers_costs_and_holds_the_target_through_a_hitch),
        cmocka_unit_test(a_hosts_settings_share_the_frame_under_its_own_cost_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
