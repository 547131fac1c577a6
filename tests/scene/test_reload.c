
#include "tests/scene/rig.h"

static const char *edition(int edit)
{
    return world_of(&(synth_spec){4, .trees = 50, .houses = 3, .proxies = true, .textured = true,
                                  .data_range = 500, .edit = edit});
}

static void await_world(rig *r, const char *path)
{
    const double deadline = r->time + 30;
    rig_reload(r, path);
    do {
        require(r->time < deadline);
        rig_step(r);
    } while (!r->frame->world_changed);
}

TEST(a_reload_replaces_only_what_changed_and_keeps_groups_leases_and_hidden_ids)
{
    rig r = {.source.max_delay = 3};
    vista_lease lease;
    const double plane[3] = {128, 80, 300};
    rig_open(&r, edition(0), "");
    rig_move(&r, 128, 70, 600);
    assert_ok(vista_lease_take(r.scene,
                               &(vista_lease_def){sizeof(vista_lease_def), {128, 0, 128}, 60},
                               &lease, &test_error));
    assert_ok(
        vista_group_add(vista_scene_lod(r.scene),
                        &(vista_group_def){sizeof(vista_group_def), .position = {128, 80, 300},
                                           .category = "vehicles", .model = "plane"},
                        NULL, &test_error));
    assert_ok(vista_scene_hide_ids(r.scene, (uint64_t[]){1}, 1, true, &test_error));
    rig_settle(&r);
    const vista_paging_stats before = r.stats;
    const uint64_t old_hash = vista_scene_world(r.scene)->content_hash;

    await_world(&r, edition(1));
    const vista_lease_state *held = vista_lease_read(r.scene, lease);
    require(held->phase == VISTA_LEASE_READY && held->left_count > 0 && held->entered_count > 0);
    require(held->left_node_count == 1 && held->entered_node_count == 1);
    require(!r.list->coarse && r.cover.faint == 0 && rig_weight_at(&r, plane, -1) == 1);
    rig_settle(&r);
    require(vista_scene_world(r.scene)->content_hash != old_hash);
    assert_int_equal(r.stats.loads - before.loads, 2); /* the first bucket's trees and data */
    assert_int_equal(r.drops[VISTA_CAUSE_REPLACED], 2);
    assert_string_equal(rig_tile(&r, "spawns", 0, 0, 0)->data, "0,0 edited");
    assert_contains(vista_instance_explain(r.scene, 1, NULL)->text, "It is hidden");
    rig_close(&r);
}

TEST(worlds_with_nothing_in_common_replace_each_other_in_mid_flight)
{
    const char *const worlds[] = {
        edition(0), world_of(&(synth_spec){4, .cells = 12, .imagery = true, .rocks = 80}),
        world_of(&(synth_spec){4, .flat = true, .trees = 9, .config = "{\"profile\": \"low\"}"})};
    for (uint64_t seed = 1; seed <= 6; seed++) {
        rig r = {.source = {seed, 4}};
        rig_open(&r, worlds[0], seed % 2 ? "" : "paging.maxBytes=900000");
        rig_settle(&r);
        uint64_t luck = seed;
        int changes = 0;
        for (int i = 0; i < 500; i++) {
            if (!random_below(&luck, 60))
                rig_reload(&r, worlds[random_below(&luck, 3)]);
            r.view.position[0] = 2048 + 1500 * sin(i * 0.01);
            rig_step(&r);
            changes += r.frame->world_changed;
        }
        await_world(&r, worlds[2]);
        require(changes > 0 && !r.failures);
        assert_string_equal(vista_lod_profile(vista_scene_lod(r.scene)), "low");
        rig_close(&r);
    }
}

TEST(a_refused_reload_leaves_the_old_world_streaming)
{
    rig r = {0};
    rig_open(&r, edition(0), "paging.maxBytes=400000");
    assert_fails(mock_attach(&r.source, r.scene, world_of(&(synth_spec){1, .cells = 128})),
                 "the coarsest ground");
    assert_fails(
        vista_scene_reload(r.scene, scratch_file("text.vista", "hello"), NULL, &test_error),
        "text.vista: not a Vistalod world");
    rig_settle(&r);
    require(r.list->tile_count > 0 && !r.failures);
    rig_close(&r);
}

TEST(the_hosts_configuration_lies_over_the_worlds)
{
    const char *path = world_of(
        &(synth_spec){1, .config = "{\"profile\": \"low\", \"ranges\": {\"bareDelta\": 1}}"});
    rig r = {0};
    rig_open(&r, path, "profile=ultra");
    assert_string_equal(vista_lod_profile(vista_scene_lod(r.scene)), "ultra");
    assert_near(r.range, 9001, 0);
    rig_close(&r);
}

static double in_force(const rig *r, const char *key)
{
    vista_value value = VISTA_VALUE_INIT;
    require(vista_scene_get(r->scene, key, &value));
    return value.number;
}

TEST(a_world_lowers_the_hosts_limits_and_never_raises_them)
{
    static const char *const keys[] = {"maxBytes",    "maxNodes",     "tileCache",
                                       "maxInFlight", "deliverBytes", "minExpirySeconds",
                                       "idleSeconds"};
    rig plain = {0}, r = {0};
    rig_open(&plain, world_of(&(synth_spec){1}), "");
    for (size_t i = 0; i < VISTA_COUNT_OF(keys); i++) {
        const char *key = text_of("paging.%s", keys[i]);
        const double limit = in_force(&plain, key);
        for (int raises = 0; raises < 2; raises++) {
            const double factor = raises ? 2 : 0.5;
            const char *config = text_of("{\"paging\": {\"%s\": %.0f}}", keys[i], limit * factor);
            rig_open(&r, world_of(&(synth_spec){1, .config = config}), "");
            assert_near(in_force(&r, key), fmin(limit, limit * factor), 0);
            rig_set(&r, key, 4 * limit);
            assert_near(in_force(&r, key), 4 * limit, 0);
            rig_close(&r);
        }
    }
    rig_open(&r, world_of(&(synth_spec){1, .config = "{\"paging\": {\"idleSeconds\": 0}}"}), "");
    assert_near(in_force(&r, "paging.idleSeconds"), 600, 0); /* 0 would be for ever */
    rig_close(&r);
    rig_close(&plain);
}

TEST(a_reload_with_no_options_keeps_the_scenes)
{
    const vista_scene_options options = {sizeof options, .synchronous = true};
    vista_scene *scene = vista_scene_open(edition(0), &options, &test_error);
    require(scene);
    assert_ok(vista_scene_reload(scene, edition(1), NULL, &test_error));
    assert_ok(vista_view_set(scene, 0, &(vista_view){sizeof(vista_view), .position = {9, 70, 9}},
                             &test_error));
    vista_paging_stats stats = VISTA_PAGING_STATS_INIT;
    for (int i = 0; i < 40; i++)
        vista_scene_update(scene, i);
    vista_paging_read_stats(scene, &stats);
    require(stats.loads > 0 && stats.max_latency == 1);
    assert_int_equal(count_threads(), 1);
    vista_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_reload_replaces_only_what_changed_and_keeps_groups_leases_and_hidden_ids),
        cmocka_unit_test(worlds_with_nothing_in_common_replace_each_other_in_mid_flight),
        cmocka_unit_test(a_refused_reload_leaves_the_old_world_streaming),
        cmocka_unit_test(a_world_lowers_the_hosts_limits_and_never_raises_them),
        cmocka_unit_test(a_reload_with_no_options_keeps_the_scenes),
        cmocka_unit_test(the_hosts_configuration_lies_over_the_worlds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
