/* Several views and viewers, shadows, culling and precision. */
#include "tests/scene/rig.h"

#define RANGES "ranges.detailed=400 ranges.roughDelta=100 ranges.bareDelta=1500 "

static const char *land(void)
{
    return world_of(&(synth_spec){5, .trees = 100, .rocks = 20, .size_spread = 0.5});
}

static void set_view(rig *r, uint32_t index, vista_view view)
{
    assert_ok(vista_view_set(r->scene, index, &view, &test_error));
}

static bool holds_in_use(const rig *r, uint64_t hash)
{
    VISTA_EACH (const rig_node, each, r->nodes)
        if (each->node && each->node->hash == hash &&
            each->node->kept_because != VISTA_CAUSE_CACHED)
            return true;
    return false;
}

TEST(eight_viewers_hold_the_union_and_each_blob_loads_once)
{
    rig all = {0}, alone[VISTA_MAX_VIEWS] = {0};
    /* This world has no colliders, so a level would load once more to serve as one. */
    rig_open(&all, land(), RANGES " paging.colliders=false");
    for (uint32_t i = VISTA_MAX_VIEWS; i-- > 0;) {
        rig_open(&alone[i], land(), RANGES);
        rig_move(&alone[i], 1000 + 600.0 * i, 70, 4000);
        rig_settle(&alone[i]);
        all.view = alone[i].view;
        all.view.viewer = i;
        set_view(&all, i, all.view);
    }
    rig_settle(&all);
    for (uint32_t i = 0; i < VISTA_MAX_VIEWS; i++) {
        VISTA_EACH (const rig_node, each, alone[i].nodes)
            require(!each->node || holds_in_use(&all, each->node->hash));
        assert_int_equal(vista_scene_draws(all.scene, i)->triangle_count,
                         alone[i].list->triangle_count);
    }
    VISTA_EACH (const rig_node, each, all.nodes) {
        bool needed = !each->node;
        for (uint32_t i = 0; i < VISTA_MAX_VIEWS && !needed; i++)
            needed = holds_in_use(&alone[i], each->node->hash);
        require(needed && (!each->node || mock_requests_for(&all.source, each->node->hash) == 1));
    }
    for (uint32_t i = 0; i < VISTA_MAX_VIEWS; i++)
        rig_close(&alone[i]);
    rig_close(&all);
}

TEST(a_caster_behind_the_camera_is_in_the_shadow_list_at_the_main_views_level)
{
    rig r = {0};
    rig_open(&r, land(), RANGES "categories.vegetation.scale=1");
    rig_move(&r, 4096, synth_height(&(synth_spec){0}, 4096, 4096) + 5, 4096);
    vista_view sun = {sizeof sun,  .position = {4096, 3000, 4096}, .forward = {0, -1, 0},
                      .aspect = 1, .ortho_height = 1000,           .shadow = true};
    set_view(&r, 1, sun);
    sun.shadow = false;
    set_view(&r, 2, sun);
    rig_settle(&r);
    uint32_t levels[1 << 16] = {0}, behind = 0;
    const drawn_list visible = rig_drawn(&r, 2);
    const size_t visible_count = visible.count;
    VISTA_EACH (const drawn, one, visible)
        levels[one->slot] = one->level;
    const drawn_list casters = rig_drawn(&r, 1);
    VISTA_EACH (const drawn, one, casters) {
        require(vista_length(vista_sub(one->position, vista_vec3_load(r.view.position))) < 150 + 5);
        assert_int_equal(one->level, levels[one->slot]);
        behind += one->position.z > 4096 + 20 && r.slot_weights.items[one->slot] == 0;
    }
    require(behind > 10 && casters.count < visible_count &&
            vista_scene_draws(r.scene, 1)->tile_count > 0);
    rig_close(&r);
}

/* How far inside the sides of the view a sphere reaches. */
static double depth_in_view(const vista_view *view, vista_vec3 center, double radius)
{
    const vista_vec3 to = vista_sub(center, vista_vec3_load(view->position));
    const vista_vec3 forward = vista_vec3_widen(view->forward), up = {0, 1, 0};
    const double z = vista_dot(to, forward),
                 offsets[] = {vista_dot(to, vista_cross(forward, up)), to.y};
    double depth = z;
    for (int axis = 0; axis < 2; axis++) {
        const double half = tan(view->fov / 2.0 * VISTA_RADIANS) * (axis ? 1 : view->aspect);
        depth = fmin(depth, (z * half * (1 + view->shift[axis]) - offsets[axis]) /
                                hypot(1, half * (1 + view->shift[axis])));
        depth = fmin(depth, (z * half * (1 - view->shift[axis]) + offsets[axis]) /
                                hypot(1, half * (1 - view->shift[axis])));
    }
    return depth + radius;
}

TEST(each_view_lists_exactly_what_reaches_into_it)
{
    rig r = {0};
    uint64_t seed = 5;
    rig_open(&r, world_of(&(synth_spec){2, .trees = 300, .size_spread = 1}),
             "categories.vegetation.minScreenSize=0 paging.fadeSeconds=0");
    rig_settle(&r);
    for (int trial = 0; trial < 12; trial++) {
        vista_view eye = r.view;
        rig_turn(&r, random_between(&seed, 0, 360));
        eye.position[0] += random_between(&seed, -300, 300);
        eye.fov = (float)random_between(&seed, 10, 120);
        eye.shift[0] = (float)random_between(&seed, -0.5, 0.5);
        set_view(&r, 1, eye);
        rig_step(&r);
        size_t surely = 0, maybe = 0;
        const instance_list all = rig_instances(&r, r.view.position, 1e5);
        VISTA_EACH (const vista_instance, tree, all) {
            const double radius = 5.0 * tree->scale[0];
            const vista_vec3 center =
                vista_add(vista_vec3_load(tree->position), (vista_vec3){0, radius / sqrt(3), 0});
            surely += depth_in_view(&eye, center, radius) > 0.01;
            maybe += depth_in_view(&eye, center, radius) > -0.01;
        }
        assert_in_range(vista_scene_draws(r.scene, 1)->instance_count, surely, maybe);
    }
    rig_close(&r);
}

TEST(ten_thousand_kilometres_out_the_decisions_and_positions_are_the_same)
{
    const double shift = 2500 * 4096.0;
    rig near = {0}, far = {0};
    synth_spec spec = {4, .trees = 50, .size_spread = 0.5};
    rig_open(&near, world_of(&spec), RANGES);
    spec.shift = shift;
    rig_open(&far, world_of(&spec), RANGES);
    for (int i = 0; i < 150; i++) {
        rig_move(&near, 2000.25 + 3.5 * i, 70, 2000);
        rig_move(&far, shift + near.view.position[0], 70, shift + 2000);
        rig_step(&near);
        rig_step(&far);
        require(near.list->triangle_count == far.list->triangle_count &&
                near.list->batch_count == far.list->batch_count);
    }
    static float matrices[2][16 * 4096];
    for (uint32_t i = 0; i < near.list->batch_count; i++) {
        const vista_batch *batch = near.list->batches[i];
        require(batch->count <= 4096 && batch->count == far.list->batches[i]->count);
        vista_batch_matrices(near.scene, near.list, batch, matrices[0]);
        vista_batch_matrices(far.scene, far.list, far.list->batches[i], matrices[1]);
        for (size_t at = 0; at < batch->count; at++)
            assert_near(far.list->origin[0] - shift + matrices[1][16 * at + 12],
                        near.list->origin[0] + matrices[0][16 * at + 12], 0.0005);
    }
    require(near.list->instance_count > 100 &&
            fabs(far.list->origin[0] - far.view.position[0]) <= 1024);
    rig_close(&near);
    rig_close(&far);
}

TEST(a_tile_is_refined_by_its_error_and_the_distance_to_its_box)
{
    rig r = {0};
    rig_open(&r, world_of(&(synth_spec){3}), "paging.fadeSeconds=0");
    r.view.forward[1] = -1, r.view.forward[2] = 0, r.view.up[1] = 0, r.view.up[2] = -1;
    /* Level 1 has an error of 1.024 m, which is two pixels at this height over its box. */
    const double threshold = 1.024 * 1080 / (2 * tan(30 * VISTA_RADIANS) * 2);
    const struct {
        double share;
        int level;
    } sweep[] = {{0, 0}, {1.09, 0}, {1.11, 1}, {0.91, 1}, {0.89, 0}};
    for (size_t i = 0; i < VISTA_COUNT_OF(sweep); i++) {
        rig_move(&r, 1025, 60 + threshold * sweep[i].share, 1025); /* over a corner of the tile */
        rig_settle(&r);
        assert_int_equal(rig_ground_level(&r, 1030, 1030), sweep[i].level);
    }
    rig_set(&r, "categories.terrain.pixelError", 4);
    rig_settle(&r);
    assert_int_equal(rig_ground_level(&r, 1030, 1030), 1);
    r.view.viewport_height = 2160;
    rig_settle(&r);
    assert_int_equal(rig_ground_level(&r, 1030, 1030), 0);
    rig_close(&r);
}

TEST(an_orthographic_view_takes_its_ground_from_its_height_alone)
{
    rig r = {0};
    rig_open(&r, world_of(&(synth_spec){3}), "");
    r.view.forward[1] = -1, r.view.forward[2] = 0, r.view.up[1] = 0, r.view.up[2] = -1;
    for (int trial = 0; trial < 4; trial++) {
        rig_move(&r, 1030, trial % 2 ? 20000 : 100, 1030);
        r.view.ortho_height = trial < 2 ? 400 : 1600;
        rig_settle(&r);
        assert_int_equal(rig_ground_level(&r, 1030, 1030), trial < 2 ? 0 : 2);
    }
    rig_close(&r);
}

TEST(progress_rises_to_one_and_a_jump_takes_it_back)
{
    rig r = {0};
    rig_open(&r, land(), RANGES);
    rig_set(&r, "paging.maxInFlight", 16);
    set_view(&r, 0, r.view);
    require(vista_view_progress(r.scene, 0) == 0);
    rig_run(&r, 8);
    require(vista_view_progress(r.scene, 0) > 0 && vista_view_progress(r.scene, 0) < 1 &&
            r.list->coarse);
    while (vista_view_progress(r.scene, 0) < 1)
        rig_step(&r);
    require(!r.stats.in_flight && !r.stats.queued);
    rig_run(&r, 20);
    require(!r.list->coarse);
    set_view(&r, 1, (vista_view){sizeof(vista_view), .viewer = 5, .shadow = true}); /* of nobody */
    rig_step(&r);
    require(vista_view_progress(r.scene, 1) == 1);
    rig_move(&r, 100, 70, 100);
    set_view(&r, 0, r.view);
    require(vista_view_progress(r.scene, 0) < 1);
    rig_close(&r);
}

TEST(a_bad_view_is_refused_and_the_old_one_stays)
{
    rig r = {0};
    rig_open(&r, land(), RANGES);
    rig_settle(&r);
    const uint64_t triangles = r.list->triangle_count;
    vista_view bad = r.view;
    bad.position[0] = NAN;
    assert_fails(vista_view_set(r.scene, 0, &bad, &test_error), "position is not finite");
    bad = r.view, bad.fov = 200;
    assert_fails(vista_view_set(r.scene, 0, &bad, &test_error), "fov is 200");
    assert_fails(vista_view_set(r.scene, 0, &(vista_view){0}, &test_error), "vista_view");
    assert_fails(vista_view_set(r.scene, 8, &r.view, &test_error), "views 0 to 7");
    vista_scene_update(r.scene, r.time);
    assert_int_equal(vista_scene_draws(r.scene, 0)->triangle_count, triangles);
    assert_int_equal(vista_scene_draws(r.scene, 5)->tile_count, 0);
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_viewers_hold_the_union_and_each_blob_loads_once),
        cmocka_unit_test(a_caster_behind_the_camera_is_in_the_shadow_list_at_the_main_views_level),
        cmocka_unit_test(each_view_lists_exactly_what_reaches_into_it),
        cmocka_unit_test(ten_thousand_kilometres_out_the_decisions_and_positions_are_the_same),
        cmocka_unit_test(a_tile_is_refined_by_its_error_and_the_distance_to_its_box),
        cmocka_unit_test(an_orthographic_view_takes_its_ground_from_its_height_alone),
        cmocka_unit_test(progress_rises_to_one_and_a_jump_takes_it_back),
        cmocka_unit_test(a_bad_view_is_refused_and_the_old_one_stays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
