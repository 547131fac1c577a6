/* Calls that are made wrongly are refused where the caller can see it. */
#include "tests/scene/rig.h"

static rig r;

static int open_world(void **state)
{
    (void)state;
    rig_open(&r, world_of(&(synth_spec){2, .houses = 2}), "");
    rig_settle(&r);
    return 0;
}

static int close_world(void **state)
{
    (void)state;
    rig_close(&r);
    return 0;
}

static void assert_refused(bool found, const vista_hit *hit, const char *why)
{
    require(!found && !hit->kind && !hit->exact && hit->refusal);
    assert_contains(hit->refusal, why);
}

TEST(a_ray_that_is_no_ray_is_never_an_exact_miss)
{
    static const struct {
        vista_ray ray;
        const char *why;
    } wrong[] = {{{0, {9, 99, 9}, {0, -1, 0}}, "size"},
                 {{sizeof(vista_ray), {NAN, 99, 9}, {0, -1, 0}}, "position"},
                 {{sizeof(vista_ray), {9, 99, 9}, {0, -INFINITY, 0}}, "direction"},
                 {{sizeof(vista_ray), {9, 99, 9}}, "direction"},
                 {{sizeof(vista_ray), {9, 99, 9}, {0, -1, 0}, -1}, "distance"},
                 {{sizeof(vista_ray), {9, 99, 9}, {0, -1, 0}, NAN}, "distance"}};
    vista_hit hit = VISTA_HIT_INIT;
    for (size_t i = 0; i < VISTA_COUNT_OF(wrong); i++)
        assert_refused(vista_ray_cast(r.scene, &wrong[i].ray, &hit), &hit, wrong[i].why);
    assert_refused(vista_ray_cast(r.scene, NULL, &hit), &hit, "size");
    assert_refused(vista_ground_at(r.scene, 9, NAN, &hit), &hit, "position");
    require(vista_ground_at(r.scene, 9, 9, &hit) && !hit.refusal);
}

TEST(an_answer_with_no_size_is_refused_and_stats_are_filled)
{
    require(vista_instance_find(r.scene, 1, NULL) &&
            !vista_instance_find(r.scene, 1, &(vista_instance){0}));
    require(!vista_ground_at(r.scene, 9, 9, &(vista_hit){0}));
    require(!vista_scene_get(r.scene, "fov", &(vista_value){0}));
    require(!vista_lod_variable(vista_scene_lod(r.scene), "lod.scale", &(vista_value){0}));
    assert_fails(vista_scene_reload(r.scene, r.path, &(vista_scene_options){0}, &test_error),
                 "size");
    vista_paging_stats paging = {0};
    vista_lod_stats objects = {0};
    vista_paging_read_stats(r.scene, &paging);
    vista_lod_read_stats(vista_scene_lod(r.scene), &objects);
    require(paging.bytes == r.stats.bytes && paging.max_latency > 0 && objects.triangles > 0);
}

TEST(a_view_that_is_not_set_has_no_progress_and_no_lines)
{
    vista_lines lines;
    require(vista_view_progress(r.scene, 0) == 1);
    require(vista_view_progress(r.scene, 1) == 0 && vista_view_progress(r.scene, 99) == 0);
    assert_ok(vista_lines_create(r.scene, VISTA_SPACE_WORLD, &lines, &test_error));
    assert_fails(vista_lines_add_tiles(r.scene, lines, 1, &test_error), "view 1 is not set");
}

static void *never_allocate(void *user, size_t bytes)
{
    fail_here(__FILE__, __LINE__, "%zu bytes were asked of %p", bytes, user);
}

TEST(half_an_allocator_is_refused)
{
    const vista_allocator half = {sizeof half, .allocate = never_allocate};
    require(!vista_scene_create(&(vista_scene_options){sizeof(vista_scene_options), &half},
                                &test_error));
    assert_contains(test_error.message, "`release`");
    require(!vista_config_create(&half) && !vista_planner_create(&half));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_that_is_no_ray_is_never_an_exact_miss),
        cmocka_unit_test(an_answer_with_no_size_is_refused_and_stats_are_filled),
        cmocka_unit_test(a_view_that_is_not_set_has_no_progress_and_no_lines),
        cmocka_unit_test(half_an_allocator_is_refused)};
    return cmocka_run_group_tests(tests, open_world, close_world);
}
