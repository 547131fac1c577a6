/* Clusters in place of lists, as a host sees them. tests/player runs the shader on them, and the
 * tests of the promises have flights with them. */
#include "tests/scene/rig.h"

static const char ranges[] = "ranges.detailed=500 ranges.roughDelta=400 ranges.bareDelta=2500";

static void open_with_clusters(rig *r, const char *settings)
{
    rig_open(r,
             world_of(&(synth_spec){4, .trees = 150, .houses = 5, .rocks = 9, .size_spread = 0.5,
                                    .proxies = true, .textured = true, .mirrored = true}),
             text_of("%s %s", ranges, settings));
    r->view.clusters = true;
    rig_settle(r);
}

/* The record that holds a slot among those of view 0, or NULL. */
static const vista_cluster_record *record_with(const rig *r, uint32_t slot)
{
    const vista_cluster_list *list = vista_scene_clusters(r->scene, 0);
    for (uint32_t i = 0, before = 0; i < list->view->range_count; before = list->ranges[i++].end) {
        const vista_cluster_record *first = r->records.items + list->ranges[i].first;
        for (const vista_cluster_record *c = first; c < first + list->ranges[i].end - before; c++)
            if (slot - c->first_slot < c->count)
                return c;
    }
    return NULL;
}

static bool has_batch(const rig *r, uint32_t model, uint32_t level, bool mirrored)
{
    const vista_cluster_list *list = vista_scene_clusters(r->scene, 0);
    for (uint32_t i = 0; i < list->batch_count; i++)
        if (list->batches[i]->node->source == model && list->batches[i]->node->level == level &&
            list->batches[i]->mirrored == mirrored)
            return true;
    return false;
}

static void assert_inside(const vista_cluster_record *record, vista_vec3 position)
{
    double center[3];
    for (int axis = 0; axis < 3; axis++)
        center[axis] = record->cell[axis] * (double)VISTA_CELL_SIZE + record->offset[axis];
    require(vista_length(vista_sub(position, vista_vec3_load(center))) <= record->radius);
}

TEST(all_that_a_list_would_draw_has_a_cluster_and_a_batch)
{
    rig r = {0};
    open_with_clusters(&r, "");
    require(!r.list->batch_count && r.list->tile_count &&
            !vista_scene_clusters(r.scene, 0)->coarse);
    vista_view plain = r.view;
    plain.clusters = false;
    const uint64_t loads = r.stats.loads;
    assert_ok(vista_view_set(r.scene, 1, &plain, &test_error));
    rig_settle(&r);
    assert_int_equal(r.stats.loads, loads);
    assert_null(vista_scene_clusters(r.scene, 1));
    const drawn_list listed = rig_drawn(&r, 1);
    require(listed.count > 500);
    VISTA_EACH (const drawn, one, listed) {
        const vista_cluster_record *record = record_with(&r, one->slot);
        require(record && record->model == one->model && record->mirrored == one->mirrored);
        require(has_batch(&r, one->model, one->level, one->mirrored));
        assert_inside(record, one->position);
    }
    rig_close(&r);
}

TEST(records_change_only_when_tiles_come_or_something_is_hidden)
{
    rig r = {0};
    open_with_clusters(&r, "");
    for (int yaw = 0; yaw < 360; yaw += 30) {
        rig_turn(&r, yaw);
        rig_step(&r);
        assert_int_equal(vista_scene_cluster_frame(r.scene)->change_count, 0);
    }
    const instance_list around = rig_instances(&r, r.view.position, 150);
    require(around.count);
    const vista_instance one = around.items[around.count - 1];
    for (int hidden = 1; hidden >= 0; hidden--) {
        assert_ok(vista_scene_hide_ids(r.scene, &one.id, 1, hidden, &test_error));
        rig_step(&r);
        assert_int_equal(vista_scene_cluster_frame(r.scene)->change_count, 1);
        const vista_cluster_record *record = record_with(&r, one.slot);
        require(record);
        assert_int_equal(record->hidden[0] | (uint64_t)record->hidden[1] << 32,
                         (uint64_t)hidden << (one.slot - record->first_slot));
    }
    rig_close(&r);
}

TEST(no_instance_is_decided_on_the_cpu_and_groups_stay_in_the_list)
{
    rig r = {0};
    vista_lod_stats stats = {sizeof stats};
    open_with_clusters(&r, "");
    const vista_group_def rock = {sizeof rock,
                                  .position = {r.view.position[0], 70, r.view.position[2] - 30},
                                  .category = "props", .model = "rock"};
    assert_ok(vista_group_add(vista_scene_lod(r.scene), &rock, NULL, &test_error));
    rig_settle(&r);
    vista_lod_read_stats(vista_scene_lod(r.scene), &stats);
    require(stats.objects == 1 && r.list->instance_count == 1);
    rig_close(&r);
}

TEST(a_viewers_first_list_decides_for_all_its_views)
{
    rig r = {0};
    open_with_clusters(&r, "");
    vista_view other = r.view;
    assert_ok(vista_view_set(r.scene, 1, &other, &test_error));
    other.viewer = 3;
    assert_ok(vista_view_set(r.scene, 2, &other, &test_error));
    rig_settle(&r);
    const vista_cluster_list *first = vista_scene_clusters(r.scene, 0),
                             *second = vista_scene_clusters(r.scene, 1),
                             *apart = vista_scene_clusters(r.scene, 2);
    require(first->view->decided_count > first->view->in_view_count && !second->work_groups[0]);
    assert_int_equal(second->view->in_view_count, first->view->in_view_count);
    require(apart->viewer == 3 && apart->view->decided_count == first->view->decided_count);
    rig_close(&r);
}

TEST(a_level_stays_for_one_fade_after_it_is_last_needed)
{
    rig r = {.step = 0.125};
    open_with_clusters(&r, "paging.fadeSeconds=0.5");
    require(has_batch(&r, SYNTH_TREE, 0, false));
    rig_set(&r, "categories.vegetation.impostorDistance", 1);
    rig_move(&r, r.view.position[0], 300, r.view.position[2]);
    int updates = 0;
    for (rig_step(&r); updates < 10 && has_batch(&r, SYNTH_TREE, 1, false); updates++)
        rig_step(&r);
    assert_int_equal(updates, 4);
    require(has_batch(&r, SYNTH_TREE, VISTA_IMPOSTOR, false));
    rig_close(&r);
}

TEST(a_budget_that_ranks_instances_brings_the_lists_back)
{
    rig r = {0};
    open_with_clusters(&r, "budget.mode=predictive");
    for (int predictive = 0; predictive < 2; predictive++) {
        for (int on = 1; on >= 0; on--) {
            if (predictive)
                assert_ok(vista_scene_set(r.scene, "budget.enabled", VISTA_BOOL(on), &test_error));
            else
                rig_set(&r, "categories.vegetation.maxInstances", 500 * on);
            rig_step(&r);
            assert_int_equal(vista_scene_clusters(r.scene, 0) == NULL, on);
            assert_int_equal(r.list->instance_count > 0, on);
        }
    }
    rig_close(&r);
}

TEST(there_are_none_without_a_world)
{
    vista_scene *scene = vista_scene_create(NULL, &test_error);
    const vista_view view = {sizeof view, .clusters = true};
    assert_ok(vista_view_set(scene, 0, &view, &test_error));
    vista_scene_update(scene, 0);
    require(!vista_scene_clusters(scene, 0) && !vista_scene_clusters(scene, VISTA_MAX_VIEWS));
    assert_int_equal(vista_scene_cluster_frame(scene)->capacity, 0);
    vista_scene_destroy(scene);
}

TEST(any_failed_allocation_is_made_up_for)
{
    const char *path = world_of(&(synth_spec){1, .trees = 70, .rocks = 3, .mirrored = true});
    vista_cluster_view whole = {0};
    for (uint64_t nth = 0, more = true; more; nth++) {
        rig r = {.step = 0.5, .expects_holes = true};
        rig_open(&r, path, "");
        r.view.clusters = true;
        r.view.only_tags = (const char *[]){"tree", "terrain"};
        r.view.only_tag_count = 2;
        r.allocations_left = nth;
        rig_settle(&r);
        more = r.allocations_left == 0;
        const vista_cluster_view *view = vista_scene_clusters(r.scene, 0)->view;
        whole = nth ? whole : *view;
        require(whole.draw_count && view->draw_count == whole.draw_count);
        require(whole.decided_count && view->decided_count == whole.decided_count);
        rig_close(&r);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_a_list_would_draw_has_a_cluster_and_a_batch),
        cmocka_unit_test(records_change_only_when_tiles_come_or_something_is_hidden),
        cmocka_unit_test(no_instance_is_decided_on_the_cpu_and_groups_stay_in_the_list),
        cmocka_unit_test(a_viewers_first_list_decides_for_all_its_views),
        cmocka_unit_test(a_level_stays_for_one_fade_after_it_is_last_needed),
        cmocka_unit_test(a_budget_that_ranks_instances_brings_the_lists_back),
        cmocka_unit_test(there_are_none_without_a_world),
        cmocka_unit_test(any_failed_allocation_is_made_up_for)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
