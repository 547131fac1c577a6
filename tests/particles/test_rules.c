/* An emitter as a group. */
#include "tests/particles/stage.h"

static vista_emitter_def running(vista_particle_kind kind)
{
    vista_emitter_def def = lively();
    def.kind = kind;
    def.count = 1600;
    def.head_start = 10;
    return def;
}

static int count_steps(stage *s, vista_emitter e)
{
    int steps = 0;
    for (int i = 0; i < 16; i++) {
        tick(s, 1, 1.0 / 60);
        steps += draw_of(s, e)->change_count > 0;
    }
    return steps;
}

TEST(distance_thins_it_slows_it_and_culls_it)
{
    const struct {
        double metres;
        uint32_t count;
        int steps;
    } places[] = {{30, 1600, 16}, {100, 1600, 8}, {200, 800, 4}, {5000, 100, 2}};
    for (int kind = VISTA_PARTICLES_CPU; kind <= VISTA_PARTICLES_GPU; kind++) {
        stage s = stage_open();
        const vista_emitter e = add(&s, running(kind));
        for (size_t i = 0; i < VISTA_COUNT_OF(places); i++) {
            look_from(&s, 0, 0, places[i].metres);
            tick(&s, 1, 1.0 / 60);
            assert_int_equal(draw_of(&s, e)->count, places[i].count);
            assert_int_equal(count_steps(&s, e), places[i].steps);
        }
        set_number(&s, "tags.particles.drawDistance", 4000);
        tick(&s, 1, 1);
        require(!draw_of(&s, e) && s.frame->stepped_particles == 0);
        stage_close(&s);
    }
}

TEST(thinning_keeps_particles_of_every_age_where_they_were_and_fades_the_others)
{
    stage s = stage_open();
    const vista_emitter e = add(&s, (vista_emitter_def){.count = 256, .speed = 1, .head_start = 2});
    vista_lod *lod = vista_scene_lod(s.scene);
    double heights[64], sum = 0;
    assert_ok(vista_emitter_set_time_scale(s.particles, e, 0, &test_error));
    assert_ok(vista_group_force(lod, state_of(&s, e).group, 1, &test_error));
    tick(&s, 1, 1);
    for (uint32_t i = 0; i < 64; i++)
        sum += heights[i] = place_of(&s, draw_of(&s, e), i).y;
    assert_near(sum / 64, 0.5, 0.02);

    set_number(&s, "paging.fadeSeconds", 1);
    assert_ok(vista_group_force(lod, state_of(&s, e).group, 2, &test_error));
    tick(&s, 1, 0.1);
    for (uint32_t i = 0; i < 128; i++) {
        const double whole = 1 - place_of(&s, draw_of(&s, e), i).y;
        assert_near(field_of(&s, draw_of(&s, e), i, VISTA_PARTICLE_OPACITY),
                    whole * (i < 64 ? 1 : 0.7), 1e-4);
    }
    tick(&s, 10, 0.1);
    assert_int_equal(draw_of(&s, e)->count, 64);
    for (uint32_t i = 0; i < 64; i++)
        assert_near(place_of(&s, draw_of(&s, e), i).y, heights[i], 0);

    set_number(&s, "tags.particles.drawDistance", 1);
    tick(&s, 1, 0.25);
    assert_near(field_of(&s, draw_of(&s, e), 5, VISTA_PARTICLE_OPACITY), 0.75 * (1 - heights[5]),
                1e-4);
    tick(&s, 3, 0.25);
    require(!draw_of(&s, e));
    stage_close(&s);
}

TEST(the_predictive_budget_thins_the_far_first_and_passes_by_the_finished)
{
    stage s = stage_open();
    vista_emitter_def def = running(VISTA_PARTICLES_GPU);
    const vista_emitter near = add(&s, def);
    def.position[2] = -60;
    const vista_emitter far = add(&s, def);
    def.burst = true;
    add(&s, def);
    assert_ok(vista_scene_set(s.scene, "budget.enabled", VISTA_BOOL(true), &test_error));
    assert_ok(vista_scene_set(s.scene, "budget.mode", VISTA_STRING("predictive"), &test_error));
    set_number(&s, "budget.maxTriangles", 1e6);
    tick(&s, 2, 0.1);
    require(s.frame->drawn_particles == 3200 && vista_scene_plan(s.scene)->predicted == 6400);
    set_number(&s, "budget.maxTriangles", 2000);
    tick(&s, 2, 0.1);
    require(2 * s.frame->drawn_particles <= 2000);
    assert_near(vista_scene_plan(s.scene)->predicted, 2.0 * (double)s.frame->drawn_particles, 1);
    require(draw_of(&s, near)->count > draw_of(&s, far)->count);
    stage_close(&s);
}

TEST(each_view_and_viewer_counts_and_the_farthest_is_listed_first)
{
    stage s = stage_open();
    vista_emitter_def def = running(VISTA_PARTICLES_GPU);
    const vista_emitter here = add(&s, def);
    def.position[2] = -3000;
    const vista_emitter there = add(&s, def);
    tick(&s, 1, 1);
    require(s.frame->draws[0] == draw_of(&s, there) && draw_of(&s, there)->count == 100);

    const vista_view views[] = {{sizeof *views, .viewer = 1, .position = {0, 0, -2980}},
                                {sizeof *views, .position = {0, 0, 20}, .shadow = true},
                                {sizeof *views, .position = {0, 0, 20}, .without_tag_count = 1,
                                 .without_tags = (const char *[]){"particles"}}};
    for (uint32_t i = 0; i < VISTA_COUNT_OF(views); i++)
        assert_ok(vista_view_set(s.scene, i + 1, &views[i], &test_error));
    tick(&s, 1, 1);
    require(draw_of(&s, here)->views == 1 && draw_of(&s, there)->views == 3);
    assert_int_equal(draw_of(&s, there)->count, 1600);

    for (uint32_t i = 0; i < 4; i++)
        assert_ok(vista_view_set(s.scene, i, NULL, &test_error));
    tick(&s, 1, 1);
    assert_int_equal(s.frame->draw_count, 2);
    stage_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_thins_it_slows_it_and_culls_it),
        cmocka_unit_test(
            thinning_keeps_particles_of_every_age_where_they_were_and_fades_the_others),
        cmocka_unit_test(the_predictive_budget_thins_the_far_first_and_passes_by_the_finished),
        cmocka_unit_test(each_view_and_viewer_counts_and_the_farthest_is_listed_first)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
