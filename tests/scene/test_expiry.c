/* What stays and what goes. Each test leaves one rule alone able to drop anything. */
#include "tests/scene/rig.h"

#define RANGES                                                                                     \
    "ranges.detailed=300 ranges.roughDelta=200 ranges.bareDelta=1000 paging.prefetchSeconds=0 "

static const char *land(void)
{
    return world_of(&(synth_spec){5, .trees = 20});
}

/* Settles in one corner, then in the far one. Returns the nodes that only the first needed. */
static uint32_t cross_the_world(rig *r, double *left_at)
{
    rig_move(r, 1000, 70, 1000);
    rig_settle(r);
    require(rig_tile(r, "terrain", 0, 3, 3));
    rig_move(r, 7000, 70, 7000);
    *left_at = r->time;
    rig_settle(r);
    uint32_t unused = 0;
    VISTA_EACH (const rig_node, each, r->nodes)
        unused += each->node && each->node->kept_because == VISTA_CAUSE_CACHED;
    return unused;
}

static void run_until(rig *r, double time)
{
    while (r->time + r->step <= time)
        rig_step(r);
}

TEST(what_was_left_goes_within_one_update_of_the_idle_time_and_not_before)
{
    rig r = {.step = 0.25};
    double left_at;
    rig_open(&r, land(),
             RANGES "paging.idleSeconds=40 paging.tileCache=10000 paging.maxNodes=10000");
    const uint32_t unused = cross_the_world(&r, &left_at);
    run_until(&r, left_at + 39.9);
    require(unused > 50 && r.stats.evictions == 0);
    rig_step(&r);
    require(!rig_tile(&r, "terrain", 0, 3, 3));
    rig_run(&r, 40);
    assert_int_equal(r.drops[VISTA_CAUSE_IDLE], unused);
    assert_int_equal(r.stats.evictions, unused);
    rig_close(&r);
}

TEST(an_idle_time_of_zero_is_never)
{
    rig r = {.step = 100};
    double left_at;
    rig_open(&r, land(),
             RANGES "paging.idleSeconds=0 paging.tileCache=10000 paging.maxNodes=10000");
    cross_the_world(&r, &left_at);
    rig_run(&r, 100);
    assert_int_equal(r.stats.evictions, 0);
    rig_close(&r);
}

TEST(above_the_node_cap_only_expired_nodes_go_and_no_more_than_needed)
{
    rig r = {.step = 0.25};
    double left_at;
    rig_open(&r, land(),
             RANGES "paging.idleSeconds=0 paging.tileCache=10000 paging.minExpirySeconds=30");
    const uint32_t unused = cross_the_world(&r, &left_at), nodes = r.stats.nodes;
    rig_set(&r, "paging.maxNodes", nodes - 10);
    run_until(&r, left_at + 29.9);
    assert_int_equal(r.stats.evictions, 0);
    rig_run(&r, 20);
    assert_int_equal(r.drops[VISTA_CAUSE_NODE_CAP], 10);

    rig_set(&r, "paging.maxNodes", 1); /* it is soft: what is in use stays */
    rig_run(&r, 40);
    assert_int_equal(r.stats.nodes, nodes - unused);
    rig_close(&r);
}

TEST(above_the_node_cap_what_is_out_of_view_goes_before_what_is_older)
{
    rig r = {.step = 0.25};
    rig_open(&r, land(),
             RANGES "paging.idleSeconds=0 paging.tileCache=10000 paging.minExpirySeconds=0 "
                    "paging.maxNodes=10000");
    for (int stop = 0; stop < 3; stop++) { /* far ahead, far behind, then between */
        rig_move(&r, 4096, 70, (double[]){500, 7700, 4096}[stop]);
        rig_settle(&r);
    }
    rig_set(&r, "paging.maxNodes", r.stats.nodes - 20);
    rig_step(&r);
    assert_int_equal(r.frame->unloaded_count, 20);
    for (uint32_t i = 0; i < 20; i++)
        require(r.frame->unloaded[i]->origin[2] > 4096);
    rig_close(&r);
}

static size_t count_far_tiles(const rig *r)
{
    size_t count = 0;
    VISTA_EACH (const rig_node, each, r->nodes)
        count += each->node && each->node->kept_because == VISTA_CAUSE_CACHED &&
                 !strcmp(each->node->layer, "terrain");
    return count;
}

TEST(beyond_the_bare_range_the_most_recent_tiles_stay_up_to_the_tile_cache)
{
    for (int kept = 0; kept <= 12; kept += 12) {
        rig r = {0};
        double left_at;
        rig_open(&r, world_of(&(synth_spec){5}),
                 RANGES "paging.idleSeconds=0 paging.maxNodes=10000");
        rig_set(&r, "paging.tileCache", kept);
        rig_move(&r, 7000, 70, 1000);
        rig_settle(&r);
        cross_the_world(&r, &left_at);
        assert_int_equal(count_far_tiles(&r), kept);
        require(r.stats.evictions > 0 && r.drops[VISTA_CAUSE_TILE_CACHE] == r.stats.evictions);
        VISTA_EACH (const rig_node, each, r.nodes)
            if (each->node && each->node->kept_because == VISTA_CAUSE_CACHED)
                require(each->node->origin[0] <= 4096); /* of the second stop, not the first */
        rig_close(&r);
    }
}

TEST(by_default_a_long_flight_far_below_the_byte_cap_loads_nothing_twice)
{
    rig r = {.step = 4};
    uint64_t loads = 0;
    rig_open(&r, land(), "paging.prefetchSeconds=0");
    for (int lap = 0; lap < 2; lap++) {
        loads = r.stats.loads;
        for (int at = 0; at < 8; at++) {
            rig_move(&r, 500 + 1000 * at, 70, 500 + 1000 * at);
            rig_run(&r, 10);
        }
    }
    require(loads > 200 && r.stats.loads == loads && r.stats.evictions == 0);
    rig_close(&r);
}

TEST(at_the_byte_cap_unused_nodes_go_first_whatever_their_age)
{
    rig r = {0};
    double left_at;
    rig_open(&r, land(),
             RANGES "paging.idleSeconds=0 paging.tileCache=10000 paging.maxNodes=10000");
    rig_settle(&r);
    rig_set(&r, "paging.maxBytes", floor((double)r.stats.bytes * 1.3));
    cross_the_world(&r, &left_at);
    require(r.stats.evictions > 0 && r.drops[VISTA_CAUSE_BYTE_CAP] == r.stats.evictions);
    require(!r.stats.budget_limited && !r.list->coarse);
    rig_close(&r);
}

TEST(with_half_the_room_near_tiles_win_and_nothing_thrashes)
{
    rig r = {0};
    rig_open(&r, world_of(&(synth_spec){5, .cells = 32}), "categories.terrain.pixelError=0.7");
    rig_move(&r, 4700, 70, 8000);
    rig_settle(&r);
    const int far_level = rig_ground_level(&r, 4700, 6200);
    const uint64_t wanted = r.stats.wanted_bytes;
    rig_set(&r, "paging.maxBytes", floor((double)wanted / 2));
    rig_run(&r, 2); /* one update to announce what goes, and one to free it */
    require(r.stats.bytes <= wanted / 2);
    rig_settle(&r);
    require(r.stats.budget_limited && r.list->coarse && r.stats.wanted_bytes > wanted / 2);
    assert_int_equal(rig_ground_level(&r, 4700, 7900), 0);
    require(rig_ground_level(&r, 4700, 6200) > far_level);

    const vista_paging_stats settled = r.stats;
    rig_run(&r, 1000);
    require(r.stats.loads == settled.loads && r.stats.evictions == settled.evictions);
    rig_set(&r, "paging.maxBytes", 1e9);
    rig_settle(&r);
    require(!r.stats.budget_limited && rig_ground_level(&r, 4700, 6200) == far_level);
    rig_close(&r);
}

TEST(a_cap_that_would_take_the_coarsest_ground_is_refused)
{
    rig r = {0};
    rig_open(&r, land(), "");
    assert_fails(vista_scene_set(r.scene, "paging.maxBytes", VISTA_NUMBER(20000), &test_error),
                 "the coarsest ground");
    rig_settle(&r);
    require(r.stats.bytes > 20000 && !r.stats.budget_limited);
    rig_close(&r);
}

TEST(a_fast_flight_with_a_tiny_work_budget_stays_within_the_cap)
{
    rig r = {.source.max_delay = 5};
    rig_open(&r, land(),
             RANGES "paging.maxBytes=500000 paging.deliverBytes=1 paging.maxInFlight=64");
    rig_settle(&r);
    for (int i = 0; i < 600; i++) {
        rig_move(&r, 4096 + 3000 * cos(i * 0.03), 70, 4096 + 3000 * sin(i * 0.03));
        rig_step(&r);
        require(r.frame->loaded_count <= 1 && r.stats.bytes <= 500000);
    }
    require(r.stats.evictions > 100 && r.stats.cancelled_loads > 0);
    rig_close(&r);
}

TEST(turning_on_the_spot_loads_nothing_and_changes_no_level)
{
    for (int out_of_view = 0; out_of_view < 2; out_of_view++) {
        rig r = {0};
        rig_open(&r, land(), out_of_view ? RANGES : RANGES "paging.outOfView=false");
        rig_settle(&r);
        assert_int_equal(rig_tile(&r, "trees", 0, 16, 18) != NULL, out_of_view);
        for (int yaw = 0; yaw < 360 && !out_of_view; yaw += 30) {
            rig_turn(&r, yaw);
            rig_settle(&r);
        }
        const uint64_t loads = r.stats.loads;
        for (int yaw = 0; yaw < 360; yaw += 5) {
            rig_turn(&r, yaw);
            rig_step(&r);
            for (uint32_t i = 0; out_of_view && i < r.list->tile_count; i++)
                require(r.list->tiles[i]->weight == 1);
        }
        require(r.stats.loads == loads && r.stats.evictions == 0);
        rig_close(&r);
    }
}

TEST(a_wobble_at_any_edge_loads_and_drops_once)
{
    rig r = {0};
    rig_open(&r, land(), RANGES "paging.idleSeconds=0.01 paging.tileCache=0 paging.fadeSeconds=0");
    for (int lap = 0; lap < 6; lap++) {
        const vista_paging_stats before = r.stats;
        for (int side = -1; side <= 1; side += 2) {
            rig_move(&r, 4096 + 9.0 * side, 70, 4096); /* 2% of the nearest edge for tiles */
            rig_settle(&r);
        }
        require(lap == 0 ||
                (r.stats.loads == before.loads && r.stats.evictions == before.evictions));
    }
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_left_goes_within_one_update_of_the_idle_time_and_not_before),
        cmocka_unit_test(an_idle_time_of_zero_is_never),
        cmocka_unit_test(above_the_node_cap_only_expired_nodes_go_and_no_more_than_needed),
        cmocka_unit_test(above_the_node_cap_what_is_out_of_view_goes_before_what_is_older),
        cmocka_unit_test(beyond_the_bare_range_the_most_recent_tiles_stay_up_to_the_tile_cache),
        cmocka_unit_test(by_default_a_long_flight_far_below_the_byte_cap_loads_nothing_twice),
        cmocka_unit_test(at_the_byte_cap_unused_nodes_go_first_whatever_their_age),
        cmocka_unit_test(with_half_the_room_near_tiles_win_and_nothing_thrashes),
        cmocka_unit_test(a_cap_that_would_take_the_coarsest_ground_is_refused),
        cmocka_unit_test(a_fast_flight_with_a_tiny_work_budget_stays_within_the_cap),
        cmocka_unit_test(turning_on_the_spot_loads_nothing_and_changes_no_level),
        cmocka_unit_test(a_wobble_at_any_edge_loads_and_drops_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
