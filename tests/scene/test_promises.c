/* The pager's promises, on seeded flights with random delays, order and failures. The rig checks
 * for holes, overlaps, balance and the cap at every update. */
#include "tests/edits/player.h"

/* A test's last seeds fly with clusters. */
enum { SEEDS = 12, CLUSTER_SEEDS = 6 };
static const char ranges[] = "ranges.detailed=500 ranges.roughDelta=400 ranges.bareDelta=2500 "
                             "categories.terrain.pixelError=4";

static const char *busy_world(int empty_level)
{
    return world_of(&(synth_spec){5, .imagery = true, .empty_level = empty_level, .trees = 70,
                                  .houses = 5, .rocks = 9, .size_spread = 0.5, .proxies = true,
                                  .textured = true, .data_range = 300});
}

static void wander(rig *r, uint64_t seed, int updates)
{
    double yaw = 0, speed = 0;
    for (int i = 0; i < updates; i++) {
        double *p = r->view.position;
        const uint32_t luck = random_below(&seed, 100);
        if (luck == 0)
            rig_move(r, random_between(&seed, -1000, 9000), random_between(&seed, 0, 900),
                     random_between(&seed, -1000, 9000));
        if (luck < 8) {
            yaw = random_between(&seed, 0, 360);
            speed = luck % 2 ? random_between(&seed, 0, 90) : luck;
        }
        rig_turn(r, yaw);
        rig_move(r, p[0] + speed * r->view.forward[0], p[1], p[2] + speed * r->view.forward[2]);
        rig_step(r);
    }
}

static void open_unlucky(rig *r, uint64_t seed)
{
    r->occludes = seed % 2;
    r->source = (mock){seed, random_below(&seed, 12), 15 * random_below(&seed, 2)};
    rig_open(r, busy_world(seed % 3 == 0 ? 1 + (int)random_below(&seed, 3) : 0), ranges);
    rig_set(r, "paging.maxInFlight", 2 + random_below(&seed, 30));
    rig_set(r, "paging.maxBytes", floor(exp(random_between(&seed, log(2e5), log(8e6)))));
    rig_set(r, "paging.tileCache", 40 * random_below(&seed, 2));
    rig_set(r, "paging.minExpirySeconds", random_below(&seed, 3));
    rig_set(r, "paging.fadeSeconds", 0.2 * random_below(&seed, 4));
    assert_ok(vista_scene_set(r->scene, "paging.outOfView", VISTA_BOOL(random_below(&seed, 4) > 0),
                              &test_error));
}

TEST(ground_has_no_holes_or_overlaps_and_nodes_balance)
{
    for (uint64_t seed = 1; seed <= 3 * SEEDS + CLUSTER_SEEDS; seed++) {
        rig r = {0};
        open_unlucky(&r, seed);
        r.view.clusters = seed > 3 * SEEDS;
        rig_settle(&r);
        wander(&r, seed, 400);
        require(r.was_whole && r.stats.evictions > 0);
        assert_int_equal(r.stats.loads - r.stats.evictions, r.stats.nodes);
        size_t walked = 0;
        for (const vista_node *node = NULL; (node = vista_node_next(r.scene, node)); walked++)
            require(r.nodes.items[node->index].node == node && node->kept_because);
        assert_int_equal(walked, r.stats.nodes);
        rig_close(&r);
    }
}

TEST(a_still_viewer_settles_under_any_caps)
{
    for (uint64_t seed = 101; seed <= 100 + 2 * SEEDS + CLUSTER_SEEDS; seed++) {
        rig r = {0};
        open_unlucky(&r, seed);
        r.view.clusters = seed > 100 + 2 * SEEDS;
        wander(&r, seed, 60);
        r.source.fail_percent = 0;
        rig_settle(&r);
        rig_run(&r, 100); /* what was left behind expires */
        const vista_paging_stats settled = r.stats;
        const size_t requests = r.source.requests.count;
        rig_run(&r, 150);
        assert_int_equal(r.source.requests.count, requests);
        assert_int_equal(r.stats.loads, settled.loads);
        assert_int_equal(r.stats.evictions, settled.evictions);
        assert_int_equal(r.cover.faint, 0);
        for (uint32_t i = 0; i < r.list->batch_count; i++)
            require(!r.list->batches[i]->changed);
        rig_close(&r);
    }
}

/* Mounts, moves or unmounts one of the add-ons near the viewer, or reloads the world below them. */
static void change_mounts(rig *r, uint64_t *seed)
{
    const int which = (int)random_below(seed, RIG_ADD_ONS);
    const char *path = world_of(&(synth_spec){2 + (int)random_below(seed, 2), .imagery = true,
                                              .no_terrain = !random_below(seed, 4), .trees = 30,
                                              .houses = 3, .proxies = true, .textured = which});
    vista_mount_def def = {.priority = (int32_t)random_below(seed, 3) - 1,
                           .has_offset = true,
                           .hidden_id_count = 2,
                           .hidden_ids = (uint64_t[]){2, 700}};
    for (int axis = 0; axis < 3; axis += 2)
        def.offset[axis] = r->view.position[axis] - random_between(seed, 0, 1500);
    if (!random_below(seed, 8))
        rig_reload(r, r->path);
    else if (r->add_on_paths[which] && random_below(seed, 3))
        rig_unmount(r, which);
    else
        rig_mount(r, which, path, def);
}

/* Returns how often the worlds on show changed. */
static unsigned wander_among_mounts(rig *r, uint64_t seed, int legs)
{
    unsigned changes = 0;
    for (int i = 0; i < RIG_ADD_ONS; i++)
        r->add_ons[i] = (mock){seed + i, random_below(&seed, 8), r->source.fail_percent};
    rig_set(r, "paging.maxBytes", r->cap + 4e5); /* for their coarsest ground */
    for (int leg = 0; leg < legs; leg++) {
        const uint64_t before = vista_scene_world(r->scene)->content_hash;
        change_mounts(r, &seed);
        wander(r, seed, (int)random_below(&seed, 4) * (int)random_below(&seed, 20));
        if (!random_below(&seed, 4))
            rig_settle(r);
        changes += vista_scene_world(r->scene)->content_hash != before;
    }
    return changes;
}

TEST(with_random_mounts_ground_is_whole_nodes_balance_and_a_still_viewer_settles)
{
    unsigned changes = 0;
    for (uint64_t seed = 301; seed <= 300 + SEEDS + CLUSTER_SEEDS; seed++) {
        rig r = {0};
        open_unlucky(&r, seed);
        r.view.clusters = seed > 300 + SEEDS;
        rig_settle(&r);
        changes += wander_among_mounts(&r, seed, 16);
        rig_settle(&r);
        rig_run(&r, 100);
        const vista_paging_stats settled = r.stats;
        rig_run(&r, 100);
        require(r.stats.loads == settled.loads && r.stats.evictions == settled.evictions);
        require(!r.failures && (r.source.fail_percent || !r.stats.failed_loads));
        assert_int_equal(r.stats.loads - r.stats.evictions, r.stats.nodes);
        rig_close(&r);
    }
    require(changes > 4 * SEEDS);
}

/* Between its flights it edits near the viewer, and may save, load what it saved, or change mounts.
 */
static void wander_and_edit(rig *r, uint64_t seed, int legs)
{
    const char *path = scratch_path("flight.edits");
    assert_ok(vista_edits_save(r->scene, path, &test_error));
    rig_set(r, "paging.maxBytes", r->cap + 8e5); /* for the coarsest ground, and its successors */
    for (int leg = 0; leg < legs; leg++) {
        const uint32_t luck = random_below(&seed, 40);
        for (uint32_t edits = luck % 8; edits > 0; edits--)
            edit_at_random(r->scene, &seed, r->view.position, 300);
        if (luck < 3)
            assert_ok((luck ? vista_edits_save : vista_edits_load)(r->scene, path, &test_error));
        if (luck == 3)
            change_mounts(r, &seed);
        wander(r, seed, (int)random_below(&seed, 8));
    }
}

TEST(with_random_edits_ground_is_whole_nodes_balance_and_a_still_viewer_settles)
{
    for (uint64_t seed = 401; seed <= 400 + SEEDS + CLUSTER_SEEDS; seed++) {
        rig r = {0};
        open_unlucky(&r, seed);
        r.view.clusters = seed > 400 + SEEDS;
        rig_settle(&r);
        wander_and_edit(&r, seed, 80);
        rig_settle(&r);
        rig_run(&r, 100);
        const vista_paging_stats settled = r.stats;
        rig_run(&r, 100);
        require(r.stats.loads == settled.loads && r.stats.evictions == settled.evictions);
        require(vista_edits_are_shown(r.scene) && vista_edits_moment(r.scene) && !r.failures);
        assert_int_equal(r.stats.loads - r.stats.evictions, r.stats.nodes);
        rig_close(&r);
    }
}

static uint64_t hash_of_flight(uint64_t seed, vista_simd simd)
{
    rig r = {.simd = simd};
    open_unlucky(&r, seed);
    wander(&r, seed, 200);
    wander_among_mounts(&r, seed, 4);
    wander_and_edit(&r, seed, 20);
    const uint64_t hash = r.hash;
    rig_close(&r);
    return hash;
}

TEST(the_same_inputs_give_the_same_decisions_with_any_kernels)
{
    for (uint64_t seed = 201; seed <= 200 + SEEDS / 2; seed++) {
        const uint64_t hash = hash_of_flight(seed, VISTA_SIMD_SCALAR);
        assert_int_equal(hash_of_flight(seed, VISTA_SIMD_BEST), hash);
        assert_int_not_equal(hash_of_flight(seed + 1, VISTA_SIMD_BEST), hash);
    }
}

static void circle(rig *r, double radius)
{
    for (int degrees = 0; degrees < 360; degrees += 2) {
        rig_move(r, 4096 + radius * cos(degrees * VISTA_RADIANS), 70,
                 4096 + radius * sin(degrees * VISTA_RADIANS));
        rig_turn(r, degrees);
        rig_step(r);
    }
}

static void check_steady_state(bool clusters, bool mounts, int edits)
{
    rig r = {0};
    vista_lease lease;
    rig_open(&r, busy_world(0), ranges);
    r.view.clusters = clusters;
    if (mounts)
        rig_mount(&r, 0, r.path, (vista_mount_def){.has_offset = true, {300, 20, -100}});
    assert_ok(vista_lease_take(r.scene,
                               &(vista_lease_def){sizeof(vista_lease_def), {4000, 0, 4000}, 200},
                               &lease, &test_error));
    for (uint64_t seed = 1; edits > 0; edits--) {
        edit_at_random(r.scene, &seed, r.view.position, 1500);
        rig_step(&r);
    }
    for (int lap = 0; lap < 6; lap++)
        circle(&r, 600);
    const uint64_t allocations = r.allocations, loads = r.stats.loads;
    for (int lap = 0; lap < 2; lap++)
        circle(&r, 600);
    require(r.stats.loads > loads);
    assert_int_equal(r.allocations, allocations);
    rig_close(&r);
}

TEST(in_the_steady_state_an_update_allocates_nothing)
{
    check_steady_state(false, false, 0);
    check_steady_state(true, false, 0);
    check_steady_state(false, true, 0);
    check_steady_state(false, false, 300);
}

TEST(the_hole_finder_finds_a_missing_tile_and_a_doubled_one)
{
    rig r = {0};
    rig_open(&r, busy_world(0), ranges);
    rig_settle(&r);
    const vista_tile_draw *tiles[256];
    vista_draw_list list = {.tiles = tiles};
    const vista_tile_draw *ahead = rig_tile_draw(&r, "terrain", 0, 16, 15);
    for (uint32_t i = 0; i < r.list->tile_count && i < 255; i++)
        if (r.list->tiles[i] != ahead)
            tiles[list.tile_count++] = r.list->tiles[i];
    assert_int_equal(holes_count(r.holes, &r.view, r.range, &list).holes, 1);

    list = *r.list;
    list.tiles = memcpy(tiles, r.list->tiles, list.tile_count * sizeof(void *));
    tiles[list.tile_count++] =
        &(vista_tile_draw){rig_tile(&r, "terrain", 1, 8, 7), .weight = 1, .ground = true};
    require(holes_count(r.holes, &r.view, r.range, &list).doubled > 0);
    rig_close(&r);
}

TEST(any_failed_allocation_costs_detail_and_nothing_else)
{
    const char *path =
        world_of(&(synth_spec){2, .trees = 70, .houses = 3, .proxies = true, .textured = true});
    uint64_t triangles = 0;
    for (uint64_t nth = 0, more = true; more; nth++) {
        rig r = {.step = 0.5, .expects_holes = true};
        vista_lease lease;
        rig_open(&r, path, "ranges.detailed=300");
        assert_ok(vista_lease_take(r.scene,
                                   &(vista_lease_def){sizeof(vista_lease_def), {100, 0, 100}, 90},
                                   &lease, &test_error));
        assert_ok(vista_scene_hide_ids(r.scene, (uint64_t[]){1}, 1, true, &test_error));
        assert_ok(
            vista_group_add(vista_scene_lod(r.scene),
                            &(vista_group_def){sizeof(vista_group_def), .position = {512, 70, 400},
                                               .category = "props", .model = "rock"},
                            NULL, &test_error));
        rig_step(&r);
        raise_at(r.scene, 512, 400, 90, -9);
        add_at(r.scene, "tree", 512, 70, 450);
        r.allocations_left = nth;
        rig_settle(&r);
        more = r.allocations_left == 0;
        triangles = nth ? triangles : r.list->triangle_count;
        assert_int_equal(r.list->triangle_count, triangles);
        assert_int_equal(vista_lease_read(r.scene, lease)->phase, VISTA_LEASE_READY);
        rig_close(&r);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ground_has_no_holes_or_overlaps_and_nodes_balance),
        cmocka_unit_test(a_still_viewer_settles_under_any_caps),
        cmocka_unit_test(
            with_random_mounts_ground_is_whole_nodes_balance_and_a_still_viewer_settles),
        cmocka_unit_test(
            with_random_edits_ground_is_whole_nodes_balance_and_a_still_viewer_settles),
        cmocka_unit_test(the_same_inputs_give_the_same_decisions_with_any_kernels),
        cmocka_unit_test(in_the_steady_state_an_update_allocates_nothing),
        cmocka_unit_test(the_hole_finder_finds_a_missing_tile_and_a_doubled_one),
        cmocka_unit_test(any_failed_allocation_costs_detail_and_nothing_else)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
