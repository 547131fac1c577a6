/* All of the pager's features at once, at random. The rig checks its promises at every update. */
#include "tests/scene/rig.h"

enum { SEEDS = 4, CLUSTER_SEEDS = 3, LEASES = 3, GROUPS = 12, SIDE = 4096 };

typedef struct game {
    rig r;
    uint64_t luck;
    vista_lease leases[LEASES];
    int64_t nodes[LEASES], instances[LEASES]; /* as a physics engine would count them */
    vista_group groups[GROUPS];
} game;

static const char *edition(uint32_t which)
{
    return world_of(&(synth_spec){4, .cells = which == 2 ? 12 : 8, .imagery = true, .trees = 40,
                                  .houses = 4, .rocks = 6, .proxies = true, .textured = true,
                                  .data_range = 300, .edit = (int)which});
}

static void pick_place(game *g, double place[3])
{
    place[0] = random_between(&g->luck, 0, SIDE);
    place[1] = random_between(&g->luck, 40, 200);
    place[2] = random_between(&g->luck, 0, SIDE);
}

static void change_view(game *g)
{
    vista_view view = g->r.view;
    const uint32_t index = 1 + random_below(&g->luck, 3);
    view.shadow = index == 3;
    view.viewer = random_below(&g->luck, 3); /* a shadow view may lose its main one */
    view.clusters &= index != 2;
    view.ortho_height = view.shadow ? 800 : 0;
    pick_place(g, view.position);
    assert_ok(
        vista_view_set(g->r.scene, index, random_below(&g->luck, 4) ? &view : NULL, &test_error));
}

static void change_lease(game *g)
{
    const uint32_t at = random_below(&g->luck, LEASES);
    vista_lease_def def = {sizeof def, .radius = random_between(&g->luck, 10, 300),
                           .priority = (int32_t)random_below(&g->luck, 2)};
    pick_place(g, def.center);
    if (random_below(&g->luck, 2) &&
        vista_lease_move(g->r.scene, g->leases[at], def.center, NULL) == VISTA_OK)
        return;
    vista_lease_release(g->r.scene, g->leases[at], NULL);
    g->nodes[at] = g->instances[at] = 0;
    assert_ok(vista_lease_take(g->r.scene, &def, &g->leases[at], &test_error));
}

static void change_group(game *g)
{
    vista_lod *lod = vista_scene_lod(g->r.scene);
    vista_group *group = &g->groups[random_below(&g->luck, GROUPS)];
    vista_group_def def = {sizeof def, .category = "vehicles",
                           .model = random_below(&g->luck, 2) ? "plane" : "rock"};
    for (int axis = 0; axis < 3; axis++)
        def.position[axis] = g->r.view.position[axis] + random_between(&g->luck, -200, 200);
    vista_group_remove(lod, *group, NULL);
    assert_ok(vista_group_add(lod, &def, group, &test_error));
}

static void change_something(game *g)
{
    const uint32_t luck = random_below(&g->luck, 100);
    const uint64_t id = 1 + random_below(&g->luck, 1024);
    if (luck < 1)
        rig_reload(&g->r, edition(random_below(&g->luck, 3)));
    else if (luck < 3)
        pick_place(g, g->r.view.position);
    else if (luck < 7)
        change_view(g);
    else if (luck < 12)
        change_lease(g);
    else if (luck < 25)
        change_group(g);
    else if (luck < 35)
        assert_ok(vista_scene_hide_ids(g->r.scene, &id, 1, luck % 2, &test_error));
}

static void upload_some(game *g)
{
    VISTA_EACH (rig_node, each, g->r.nodes) {
        if (each->node && !each->confirmed && !random_below(&g->luck, 3)) {
            rig_confirm(&g->r, each->node);
            vista_node_release_data(g->r.scene, each->node);
        }
    }
}

static void check_leases(game *g)
{
    for (int at = 0; at < LEASES; at++) {
        const vista_lease_state *held = vista_lease_read(g->r.scene, g->leases[at]);
        if (!held)
            continue;
        g->nodes[at] += (int64_t)held->entered_node_count - held->left_node_count;
        g->instances[at] += (int64_t)held->entered_count - held->left_count;
        assert_int_equal(g->nodes[at], held->node_count);
        require(g->instances[at] >= 0);
        require(held->phase != VISTA_LEASE_REFUSED || !g->instances[at]);
        for (uint32_t i = 0; i < held->node_count; i++)
            require(g->r.nodes.items[held->nodes[i]->index].node == held->nodes[i]);
    }
}

static void step(game *g)
{
    rig_step(&g->r);
    check_leases(g);
    upload_some(g);
}

static void check_that_it_settles(game *g)
{
    g->r.source.fail_percent = 0;
    for (int i = 0; i < 300; i++)
        step(g);
    const size_t requests = g->r.source.requests.count;
    const uint64_t evictions = g->r.stats.evictions;
    for (int i = 0; i < 30; i++)
        step(g);
    assert_int_equal(g->r.source.requests.count, requests);
    assert_int_equal(g->r.stats.evictions, evictions);
    require(vista_view_progress(g->r.scene, 0) == 1 && !g->r.cover.faint);
    for (int at = 0; at < LEASES; at++) {
        const vista_lease_state *held = vista_lease_read(g->r.scene, g->leases[at]);
        require(!held || held->phase == VISTA_LEASE_READY || held->phase == VISTA_LEASE_REFUSED);
    }
}

static void play(uint64_t seed)
{
    game g = {{.source = {seed, seed % 5, seed % 3 ? 0 : 15},
               .step = 0.05,
               .occludes = seed % 2,
               .confirms = seed % 4 < 2},
              seed};
    rig_open(&g.r, edition(0), "ranges.detailed=500 ranges.roughDelta=400 ranges.bareDelta=2500");
    rig_set(&g.r, "paging.maxBytes", floor(exp(random_between(&g.luck, log(3e5), log(8e6)))));
    rig_set(&g.r, "interval", 1 + 3 * random_below(&g.luck, 2));
    g.r.view.clusters = seed > SEEDS;
    while (!g.r.was_whole) { /* from here on the rig looks for holes */
        require(g.r.time < 60);
        step(&g);
    }
    for (int i = 0; i < 400; i++) {
        change_something(&g);
        g.r.view.position[0] += 8 * sin(i * 0.02);
        step(&g);
    }
    check_that_it_settles(&g);
    rig_close(&g.r);
}

TEST(views_leases_groups_reloads_and_slow_uploads_keep_the_promises_together)
{
    for (uint64_t seed = 1; seed <= SEEDS + CLUSTER_SEEDS; seed++)
        play(seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(views_leases_groups_reloads_and_slow_uploads_keep_the_promises_together)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
