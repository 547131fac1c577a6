/* Requests, delivery, failures and what the host does with a node. */
#include "tests/scene/rig.h"

static const char *land(void)
{
    return world_of(&(synth_spec){5, .trees = 20, .houses = 2, .data_range = 200});
}

static uint64_t hash_of_tile(const char *layer, int level, int x, int z)
{
    rig r = {0};
    rig_open(&r, land(), "");
    rig_settle(&r);
    const vista_node *node = rig_tile(&r, layer, level, x, z);
    require(node);
    const uint64_t hash = node->hash;
    rig_close(&r);
    return hash;
}

TEST(nothing_is_loaded_until_it_is_chosen)
{
    rig r = {.no_view = true};
    rig_open(&r, land(), "");
    rig_settle(&r);
    assert_int_equal(r.stats.nodes, 1); /* the coarsest ground */
    r.no_view = false;
    rig_move(&r, 4096, 20000, 4096);
    rig_settle(&r);
    assert_int_equal(r.stats.nodes, rig_count_nodes(&r, "terrain") + rig_count_nodes(&r, "spawns"));
    require(!rig_tile(&r, "terrain", 1, 8, 8));
    rig_close(&r);
}

TEST(instances_that_would_all_be_culled_are_not_loaded)
{
    rig r = {0};
    rig_open(&r, land(), "categories.vegetation.drawDistance=400");
    rig_settle(&r);
    require(rig_tile(&r, "trees", 0, 16, 16) && !rig_tile(&r, "trees", 0, 19, 16));
    require(rig_tile(&r, "objects", 0, 19, 16) && !rig_tile(&r, "objects", 0, 23, 16));
    rig_close(&r);
}

TEST(loads_that_finish_together_are_delivered_within_the_budget)
{
    rig r = {0};
    rig_open(
        &r, land(),
        "paging.maxInFlight=1000 paging.deliverBytes=40000 categories.vegetation.minScreenSize=0");
    uint32_t most_in_flight = 0;
    for (int i = 0; i < 300; i++) {
        rig_step(&r);
        uint64_t bytes = 0;
        for (uint32_t at = 0; at < r.frame->loaded_count; at++)
            bytes += r.frame->loaded[at]->bytes;
        require(bytes <= 40000 || r.frame->loaded_count == 1);
        most_in_flight = VISTA_MAX(most_in_flight, r.stats.in_flight);
    }
    require(most_in_flight >= 500 && vista_view_progress(r.scene, 0) == 1);
    rig_close(&r);
}

static int order_of_layer(const char *layer)
{
    return !strcmp(layer, "terrain")   ? 0
           : !strcmp(layer, "trees")   ? 1
           : !strcmp(layer, "objects") ? 2
                                       : -1;
}

TEST(what_is_in_view_loads_first_and_ground_before_trees_before_objects)
{
    rig r = {0};
    rig_open(&r, world_of(&(synth_spec){5, .trees = 30, .houses = 30}),
             "paging.maxInFlight=1 paging.prefetchSeconds=0");
    rig_move(&r, 4200, 70, 4200);
    int last_layer = 0;
    bool behind = false;
    do {
        rig_step(&r);
        const vista_node *node = r.frame->loaded_count ? r.frame->loaded[0] : NULL;
        if (!node || node->tile.level > 0 || order_of_layer(node->layer) < 0)
            continue;
        const bool dead_ahead = node->tile.x == 16 && node->tile.z <= 16;
        behind |= node->origin[2] > 4700;
        require(!dead_ahead || (!behind && order_of_layer(node->layer) >= last_layer));
        last_layer = dead_ahead ? order_of_layer(node->layer) : last_layer;
    } while (vista_view_progress(r.scene, 0) < 1);
    require(behind && last_layer == 2);
    rig_close(&r);
}

TEST(a_newly_wanted_tile_goes_before_a_thousand_prefetches)
{
    rig r = {0};
    const char *path = world_of(&(synth_spec){6, .bucket = 64, .trees = 1});
    rig_open(&r, path,
             "ranges.detailed=100 ranges.roughDelta=300 paging.prefetchSeconds=1000 "
             "categories.vegetation.minScreenSize=0");
    rig_move(&r, 1000, 0, 4000);
    rig_settle(&r);
    while (r.stats.queued < 1000) {
        require(r.time < 100);
        r.view.position[2] -= 0.2;
        rig_step(&r);
    }
    r.source.stalled = true;
    r.view.position[2] -= 0.2;
    rig_step(&r);
    const size_t before = r.source.jobs.count;
    vista_lease lease;
    assert_ok(vista_lease_take(r.scene,
                               &(vista_lease_def){sizeof(vista_lease_def), {4000, 0, 100}, 1},
                               &lease, &test_error));
    rig_set(&r, "ranges.roughDelta", 340);
    r.view.position[2] -= 0.2;
    rig_step(&r);
    require(r.source.jobs.count > before); /* with every place for prefetch taken */

    rig_set(&r, "paging.deliverBytes", 1);
    r.source.stalled = false;
    r.view.position[2] -= 0.2;
    rig_step(&r);
    require(r.frame->loaded_count == 1 && r.frame->loaded[0]->requested_by != VISTA_CAUSE_PREFETCH);
    rig_close(&r);
}

TEST(prefetch_does_not_walk_again_what_the_viewer_wants_whole)
{
    uint64_t visited[2];
    for (int seconds = 0; seconds < 2; seconds++) {
        rig r = {0};
        rig_open(&r, world_of(&(synth_spec){3, .trees = 20, .no_terrain = true}), "");
        rig_set(&r, "paging.prefetchSeconds", seconds);
        rig_move(&r, 1000, 20, 1000);
        rig_settle(&r);
        for (int i = 0; i < 3; i++) {
            r.view.position[0] += 1;
            rig_step(&r);
        }
        visited[seconds] = r.stats.tiles_visited;
        rig_close(&r);
    }
    require(visited[0] > 64);
    assert_int_equal(visited[1], visited[0]);
}

TEST(prefetch_loads_ahead_and_counts_as_hits)
{
    double hit_rates[2];
    for (int seconds = 0; seconds <= 3; seconds += 3) {
        rig r = {0};
        size_t prefetched = 0;
        rig_open(&r, land(), "");
        rig_set(&r, "paging.prefetchSeconds", seconds);
        rig_settle(&r);
        for (int i = 0; i < 100; i++) {
            r.view.position[0] += 10;
            rig_step(&r);
            for (uint32_t at = 0; at < r.frame->loaded_count; at++)
                prefetched += r.frame->loaded[at]->requested_by == VISTA_CAUSE_PREFETCH;
        }
        assert_int_equal(prefetched > 0, seconds > 0);
        hit_rates[seconds / 3] = r.stats.hit_rate;
        require(r.stats.mean_latency >= r.step * 0.99 &&
                r.stats.max_latency >= r.stats.mean_latency * 0.99);
        rig_close(&r);
    }
    require(hit_rates[1] > hit_rates[0]);
}

TEST(after_a_jump_the_old_requests_are_cancelled_in_one_update)
{
    rig r = {0};
    rig_open(&r, land(), "ranges.roughDelta=0 ranges.bareDelta=0");
    rig_move(&r, 500, 70, 500);
    while (!rig_tile(&r, "trees", 0, 1, 1))
        rig_step(&r);
    r.source.stalled = true;
    const uint32_t in_flight = r.stats.in_flight;
    rig_move(&r, 7700, 70, 7700);
    rig_step(&r);
    require(in_flight > 0 && r.stats.cancelled_loads == in_flight);
    rig_close(&r);
}

TEST(a_load_that_fails_twice_recovers_with_back_off)
{
    rig r = {.source = {.bad_hash = hash_of_tile("terrain", 0, 16, 15), .bad_tries = 2}};
    double times[3] = {0};
    size_t tries = 0;
    rig_open(&r, land(), "");
    rig_settle(&r);
    VISTA_EACH (const mock_request, request, r.source.requests)
        if (request->hash == r.source.bad_hash && tries++ < 3)
            times[tries - 1] = request->time;
    require(tries == 3 && r.stats.failed_loads == 2 && r.failures == 0);
    require(times[1] - times[0] >= 0.25 && times[2] - times[1] >= 0.5);
    assert_int_equal(rig_ground_level(&r, 4200, 4000), 0);
    rig_close(&r);
}

TEST(a_lasting_failure_is_reported_once_and_the_coarser_level_stays_until_it_ends)
{
    rig r = {.source = {.bad_hash = hash_of_tile("terrain", 0, 16, 15), .bad_tries = 1000}};
    rig_open(&r, land(), "");
    while (!r.failures)
        rig_step(&r);
    assert_contains(r.frame->failures[0],
                    "terrain tile 0/16/15: failed 5 times: the disk is on fire");
    rig_settle(&r);
    rig_run(&r, 1000);
    require(r.failures == 1 && r.stats.given_up == 1 && vista_view_progress(r.scene, 0) < 1);
    assert_in_range(mock_requests_for(&r.source, r.source.bad_hash), 5 + 3, 5 + 5);
    assert_int_equal(rig_ground_level(&r, 4200, 4000), 1);
    assert_int_equal(rig_ground_level(&r, 4000, 4000), 0);

    r.source.bad_tries = 0;
    vista_paging_reset_failures(r.scene);
    rig_run(&r, 15);
    assert_int_equal(rig_ground_level(&r, 4200, 4000), 0);
    rig_close(&r);
}

TEST(a_lost_coarse_tile_costs_that_tile_only)
{
    for (int level = 3; level <= 5; level += 2) {
        rig r = {.source = {.bad_hash = hash_of_tile("terrain", level, 16 >> level, 15 >> level),
                            .bad_tries = 1000}};
        rig_open(&r, land(), "");
        rig_settle(&r);
        require(r.failures == 1 && r.cover.holes == 0 && rig_ground_level(&r, 4200, 4000) == 0);
        rig_close(&r);
    }
}

static void confirm_all_but(rig *r, const vista_node *spared)
{
    VISTA_EACH (rig_node, each, r->nodes)
        if (each->node && each->node != spared)
            rig_confirm(r, each->node);
}

/* Each blob that is drawn or passed through is lost in turn. */
TEST(trying_a_lost_blob_again_takes_nothing_off_the_screen)
{
    const char *path =
        world_of(&(synth_spec){2, .imagery = true, .houses = 2, .proxies = true, .textured = true});
    rig whole = {.step = 0.25};
    rig_open(&whole, path, "");
    rig_settle(&whole);
    for (const vista_node *node = NULL; (node = vista_node_next(whole.scene, node));) {
        rig r = {.source = {.bad_hash = node->hash, .bad_tries = 1000}, .step = 0.25};
        r.expects_holes = true;
        rig_open(&r, path, "");
        rig_run(&r, 60);
        require(r.stats.failed_loads > 0);
        const uint64_t triangles = r.list->triangle_count;
        vista_paging_reset_failures(r.scene);
        for (int i = 0; i < 30; i++) {
            rig_step(&r);
            if (r.list->triangle_count != triangles)
                fail_msg("%s, kind %d, level %d", node->layer, node->kind, node->tile.level);
        }
        rig_close(&r);
    }
    rig_close(&whole);
}

TEST(the_stand_in_stays_until_the_host_confirms)
{
    rig r = {.confirms = true};
    rig_open(&r, land(), "");
    rig_run(&r, 100);
    assert_int_equal(r.list->tile_count + r.list->batch_count, 0);
    for (int i = 0; i < 100; i++) {
        confirm_all_but(&r, rig_tile(&r, "terrain", 0, 16, 15));
        rig_step(&r);
    }
    require(rig_ground_level(&r, 4200, 4000) == 1 && vista_view_progress(r.scene, 0) < 1);
    confirm_all_but(&r, NULL);
    require(vista_view_progress(r.scene, 0) < 1); /* no update has drawn it yet */
    rig_settle(&r);
    assert_int_equal(rig_ground_level(&r, 4200, 4000), 0);
    rig_close(&r);
}

TEST(a_node_is_not_unloaded_under_an_upload_and_the_cap_still_holds)
{
    rig r = {.confirms = true, .expects_holes = true};
    uint64_t luck = 1, waiting = 0;
    rig_open(&r, land(), "paging.maxBytes=700000 paging.idleSeconds=0.1");
    for (int i = 0; i < 900; i++) {
        if (i % 200 == 199)
            rig_reload(&r, i % 400 == 199 ? world_of(&(synth_spec){5, .cells = 4, .rocks = 9})
                                          : land());
        rig_move(&r, 4096 + 3500 * sin(i / 40.0), 70, 4096 + 3500 * cos(i / 55.0));
        rig_step(&r); /* which checks both */
        VISTA_EACH (rig_node, each, r.nodes) {
            waiting += each->node && each->node->kept_because == VISTA_CAUSE_UPLOADING;
            if (each->node && !random_below(&luck, 10))
                rig_confirm(&r, each->node);
        }
    }
    require(waiting > 0 && r.stats.evictions > 100 && r.drops[VISTA_CAUSE_REPLACED] > 0);
    rig_close(&r);
}

TEST(a_fast_viewer_fades_and_prefetches_and_one_that_jumps_does_neither)
{
    for (int jumps = 0; jumps < 2; jumps++) {
        rig r = {0};
        bool faded = false, prefetched = false;
        rig_open(&r, world_of(&(synth_spec){7, .cells = 2}),
                 "ranges.roughDelta=0 ranges.bareDelta=3000 paging.maxInFlight=256");
        for (int i = 0; i < 40; i++) {
            rig_move(&r, 1000 + 700 * i, 70, 16000 + 2000 * (jumps && i % 2));
            rig_step(&r);
            for (uint32_t at = 0; at < r.frame->loaded_count; at++)
                prefetched |= r.frame->loaded[at]->requested_by == VISTA_CAUSE_PREFETCH;
            for (uint32_t at = 0; at < r.list->tile_count; at++)
                faded |= r.list->tiles[at]->weight != 1;
        }
        require(faded == !jumps && prefetched == !jumps);
        rig_close(&r);
    }
}

TEST(released_data_is_freed_and_still_counted_and_drawn)
{
    rig r = {0};
    rig_open(
        &r, world_of(&(synth_spec){3, .trees = 20, .houses = 2, .proxies = true, .textured = true}),
        "ranges.detailed=300");
    rig_settle(&r);
    const uint64_t bytes = r.stats.bytes, triangles = r.list->triangle_count;
    const int64_t blocks = r.blocks;
    for (vista_node *node = NULL; (node = vista_node_next(r.scene, node));) {
        const bool ours = node->kind != VISTA_NODE_INSTANCES && strcmp(node->layer, "terrain") != 0;
        assert_int_equal(vista_node_release_data(r.scene, node), ours);
        require(!ours || (node->mesh ? !node->mesh->positions : !node->texture->data));
    }
    for (uint32_t i = 0; i < r.list->tile_count; i++) /* the list is drawn after the uploads */
        require(r.list->tiles[i]->parts == r.list->tiles[i]->node->mesh->parts);
    rig_step(&r);
    require(r.blocks < blocks && r.stats.bytes == bytes && r.list->triangle_count == triangles);
    rig_close(&r);
}

TEST(a_host_layer_comes_as_bytes_within_its_own_range)
{
    rig r = {0};
    rig_open(&r, land(), "");
    rig_move(&r, 16.5 * 256, 5000, 16.5 * 256);
    rig_settle(&r);
    assert_int_equal(rig_count_nodes(&r, "spawns"), 9);
    const vista_node *node = rig_tile(&r, "spawns", 0, 17, 15);
    require(node && node->kind == VISTA_NODE_DATA && node->data_size == sizeof "17,15");
    assert_string_equal(node->data, "17,15");
    rig_close(&r);
}

TEST(the_layers_bytes_add_up_and_every_cause_has_words)
{
    static const char *const layers[] = {"terrain", "trees",  "objects",
                                         "spawns",  "models", "colliders"};
    rig r = {0};
    uint64_t total = 0;
    rig_open(&r, land(), "");
    rig_settle(&r);
    for (size_t i = 0; i < VISTA_COUNT_OF(layers); i++) {
        require(vista_paging_layer_bytes(r.scene, layers[i]) > 0);
        total += vista_paging_layer_bytes(r.scene, layers[i]);
    }
    assert_int_equal(total, r.stats.bytes);
    assert_int_equal(rig_tile(&r, "terrain", 5, 0, 0)->kept_because, VISTA_CAUSE_COARSEST_GROUND);
    assert_int_equal(rig_tile(&r, "terrain", 0, 16, 15)->requested_by, VISTA_CAUSE_VIEWER);
    for (int cause = VISTA_CAUSE_COARSEST_GROUND; cause <= VISTA_CAUSE_UPLOADING; cause++)
        require(strchr(vista_cause_text((vista_cause)cause), ' '));
    rig_close(&r);
}

TEST(the_same_view_visits_as_many_tiles_in_a_far_larger_world)
{
    uint32_t visits[2];
    for (int large = 0; large < 2; large++) {
        rig r = {0};
        rig_open(&r, world_of(&(synth_spec){5 + 3 * large, .flat = true}),
                 "ranges.roughDelta=0 ranges.bareDelta=500");
        rig_move(&r, 4000, 70, 4000);
        rig_settle(&r);
        visits[large] = r.stats.tiles_visited;
        rig_close(&r);
    }
    assert_int_equal(visits[1], visits[0] + 3 * 4); /* the way down from a higher root */
}

TEST(a_clock_that_jumps_back_or_is_not_a_number_does_no_harm)
{
    rig r = {0};
    rig_open(&r, land(), "paging.idleSeconds=5");
    rig_settle(&r);
    const uint64_t triangles = r.list->triangle_count;
    const double times[] = {-1e9, NAN, INFINITY, 3};
    for (size_t i = 0; i < VISTA_COUNT_OF(times); i++) {
        r.time = times[i];
        rig_run(&r, 2);
        require(r.list->triangle_count == triangles && r.stats.evictions == 0);
    }
    r.view.position[0] += 400;
    rig_settle(&r);
    assert_int_equal(r.cover.faint, 0);
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_loaded_until_it_is_chosen),
        cmocka_unit_test(instances_that_would_all_be_culled_are_not_loaded),
        cmocka_unit_test(loads_that_finish_together_are_delivered_within_the_budget),
        cmocka_unit_test(what_is_in_view_loads_first_and_ground_before_trees_before_objects),
        cmocka_unit_test(a_newly_wanted_tile_goes_before_a_thousand_prefetches),
        cmocka_unit_test(prefetch_does_not_walk_again_what_the_viewer_wants_whole),
        cmocka_unit_test(prefetch_loads_ahead_and_counts_as_hits),
        cmocka_unit_test(after_a_jump_the_old_requests_are_cancelled_in_one_update),
        cmocka_unit_test(a_load_that_fails_twice_recovers_with_back_off),
        cmocka_unit_test(
            a_lasting_failure_is_reported_once_and_the_coarser_level_stays_until_it_ends),
        cmocka_unit_test(a_lost_coarse_tile_costs_that_tile_only),
        cmocka_unit_test(trying_a_lost_blob_again_takes_nothing_off_the_screen),
        cmocka_unit_test(the_stand_in_stays_until_the_host_confirms),
        cmocka_unit_test(a_node_is_not_unloaded_under_an_upload_and_the_cap_still_holds),
        cmocka_unit_test(a_fast_viewer_fades_and_prefetches_and_one_that_jumps_does_neither),
        cmocka_unit_test(released_data_is_freed_and_still_counted_and_drawn),
        cmocka_unit_test(a_host_layer_comes_as_bytes_within_its_own_range),
        cmocka_unit_test(the_layers_bytes_add_up_and_every_cause_has_words),
        cmocka_unit_test(the_same_view_visits_as_many_tiles_in_a_far_larger_world),
        cmocka_unit_test(a_clock_that_jumps_back_or_is_not_a_number_does_no_harm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
