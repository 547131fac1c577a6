#include "src/base/index.h"
#include "tests/scene/rig.h"

static const char *land(void)
{
    return world_of(&(synth_spec){5, .cells = 16, .trees = 100, .houses = 3, .data_range = 100});
}

static vista_lease take(rig *r, vista_lease_def def)
{
    vista_lease lease;
    def.size = sizeof def;
    assert_ok(vista_lease_take(r->scene, &def, &lease, &test_error));
    return lease;
}

static const vista_lease_state *await(rig *r, vista_lease lease)
{
    do {
        require(r->time < 1000);
        rig_step(r);
    } while (vista_lease_read(r->scene, lease)->phase == VISTA_LEASE_LOADING);
    return vista_lease_read(r->scene, lease);
}

TEST(with_no_view_a_lease_pins_its_level_until_released)
{
    rig r = {.no_view = true, .source.max_delay = 3};
    rig_open(&r, land(), "paging.idleSeconds=1 paging.maxNodes=1 paging.tileCache=0");
    const vista_lease lease =
        take(&r, (vista_lease_def){.center = {1152, 9999, 1152}, .radius = 130});
    require(vista_lease_read(r.scene, lease)->progress == 0);
    const vista_lease_state *held = await(&r, lease);
    require(held->phase == VISTA_LEASE_READY && held->progress == 1);
    rig_run(&r, 200);
    assert_int_equal(held->node_count, 5 + 5); /* a cross of ground, and of data */
    for (uint32_t i = 0; i < held->node_count; i++) {
        const vista_node *node = held->nodes[i];
        require(node->tile.level == 0 && node->kept_because == VISTA_CAUSE_LEASE);
        require(!node->mesh || (node->mesh->surface_index_count == 6 * 16 * 16 &&
                                node->mesh->index_count > 6 * 16 * 16));
    }
    require(r.stats.evictions == 0 && rig_count_nodes(&r, "models") == 0);

    assert_ok(vista_lease_release(r.scene, lease, &test_error));
    require(!vista_lease_read(r.scene, lease));
    assert_fails(vista_lease_release(r.scene, lease, &test_error), "stale");
    rig_run(&r, 40);
    assert_int_equal(r.stats.nodes, 1);
    rig_close(&r);
}

TEST(a_lease_holds_the_detail_and_layers_that_it_asks_for)
{
    rig r = {.no_view = true};
    rig_open(&r, world_of(&(synth_spec){5, .imagery = true, .trees = 1}), "");
    const vista_lease_state *held =
        await(&r, take(&r, (vista_lease_def){.center = {1500, 0, 1500},
                                             .radius = 10,
                                             .max_error = 3,
                                             .layers = (const char *[]){"terrain"},
                                             .layer_count = 1}));
    require(held->node_count == 1 && held->nodes[0]->tile.level == 2 && r.stats.instances == 0);
    vista_lease_def bad = {sizeof bad, .radius = -1};
    assert_fails(vista_lease_take(r.scene, &bad, NULL, &test_error), "radius");
    bad = (vista_lease_def){sizeof bad, .layers = (const char *[]){"spwans"}, .layer_count = 1};
    assert_fails(vista_lease_take(r.scene, &bad, NULL, &test_error), "no layer \"spwans\"");
    rig_close(&r);
}

/* What a physics engine would have, from the reports alone. */
typedef struct physics {
    vista_index bodies, meshes;
} physics;

static void follow(physics *p, const vista_lease_state *held)
{
    for (uint32_t i = 0; i < held->left_count; i++) {
        require(vista_index_find(&p->bodies, held->left[i]) != VISTA_NONE);
        vista_index_remove(&p->bodies, held->left[i]);
    }
    for (uint32_t i = 0; i < held->left_node_count; i++) {
        require(vista_index_find(&p->meshes, held->left_nodes[i]->hash) != VISTA_NONE);
        vista_index_remove(&p->meshes, held->left_nodes[i]->hash);
    }
    for (uint32_t i = 0; i < held->entered_count; i++) {
        require(vista_index_find(&p->bodies, held->entered[i]->id) == VISTA_NONE);
        require(vista_index_put(NULL, &p->bodies, held->entered[i]->id, 0));
    }
    for (uint32_t i = 0; i < held->entered_node_count; i++)
        require(vista_index_put(NULL, &p->meshes, held->entered_nodes[i]->hash, 0));
    assert_int_equal(p->meshes.count, held->node_count);
}

static void check_bodies(const rig *r, const physics *p, const double center[3], double radius)
{
    const instance_list near = rig_instances(r, center, radius + 200);
    size_t inside = 0;
    VISTA_EACH (const vista_instance, each, near) {
        const double gap = hypot(each->position[0] - center[0], each->position[2] - center[2]) -
                           radius - vista_scene_world(r->scene)->models[each->model]->radius;
        const bool is_held = vista_index_find(&p->bodies, each->id) != VISTA_NONE;
        require(fabs(gap) < 0.01 || is_held == (gap < 0));
        inside += is_held;
    }
    require(inside > 0 && inside == p->bodies.count);
}

TEST(instances_enter_and_leave_a_moving_lease_whatever_is_drawn)
{
    rig r = {.source.max_delay = 2};
    physics p = {0};
    double center[3] = {1000, 0, 1000};
    rig_open(&r, land(), "paging.idleSeconds=0.1 ranges.bareDelta=0 ranges.roughDelta=0");
    const vista_lease lease =
        take(&r, (vista_lease_def){.center = {1000, 0, 1000}, .radius = 150, .seconds = 10});
    const vista_lease_state *held = vista_lease_read(r.scene, lease);
    int checks = 0;
    while (held->phase != VISTA_LEASE_EXPIRED) {
        center[0] += 4;
        assert_ok(vista_lease_move(r.scene, lease, center, &test_error));
        if (checks == 50 && held->entered_count)
            assert_ok(vista_scene_hide_ids(r.scene, &held->entered[0]->id, 1, true, &test_error));
        rig_step(&r);
        follow(&p, held);
        if (held->phase == VISTA_LEASE_READY && ++checks)
            check_bodies(&r, &p, center, 150);
    }
    assert_near(r.time, 10 + r.step, r.step * 1.01);
    require(checks > 100 && p.bodies.count == 0 && p.meshes.count == 0);
    rig_step(&r);
    require(!vista_lease_read(r.scene, lease));
    vista_index_free(NULL, &p.bodies);
    vista_index_free(NULL, &p.meshes);
    rig_close(&r);
}

TEST(a_lease_that_does_not_fit_is_refused_with_a_reason_and_priority_says_which)
{
    rig r = {0};
    rig_open(&r, land(), "paging.maxBytes=1100000");
    const vista_lease first = take(&r, (vista_lease_def){.center = {1000, 0, 1000}, .radius = 500});
    require(await(&r, first)->phase == VISTA_LEASE_READY);
    const vista_lease equal = take(&r, (vista_lease_def){.center = {7000, 0, 1000}, .radius = 500});
    require(await(&r, equal)->phase == VISTA_LEASE_REFUSED);
    assert_contains(vista_lease_read(r.scene, equal)->reason, "paging.maxBytes leaves");
    rig_settle(&r);
    const size_t requests = r.source.requests.count;
    rig_run(&r, 100);
    assert_int_equal(r.source.requests.count, requests);

    const vista_lease urgent =
        take(&r, (vista_lease_def){.center = {7000, 0, 7000}, .radius = 500, .priority = 1});
    require(await(&r, urgent)->phase == VISTA_LEASE_READY);
    require(vista_lease_read(r.scene, first)->phase == VISTA_LEASE_REFUSED);
    rig_set(&r, "paging.maxBytes", 1e8);
    rig_settle(&r);
    require(await(&r, first)->phase == VISTA_LEASE_READY &&
            await(&r, equal)->phase == VISTA_LEASE_READY);
    rig_close(&r);
}

TEST(a_lease_that_names_its_layers_loads_no_imagery)
{
    for (uint32_t named = 0; named < 2; named++) {
        rig r = {.no_view = true};
        size_t images = 0;
        rig_open(&r, world_of(&(synth_spec){3, .imagery = true}), "");
        await(&r, take(&r, (vista_lease_def){.center = {100, 0, 100},
                                             .radius = 1,
                                             .layers = (const char *[]){"terrain"},
                                             .layer_count = named}));
        VISTA_EACH (const rig_node, each, r.nodes)
            images += each->node && each->node->texture;
        assert_int_equal(images, named ? 1 : 1 + 3 * 4); /* the coarsest ground keeps its own */
        rig_close(&r);
    }
}

TEST(a_slow_reload_takes_no_ground_from_a_lease)
{
    rig r = {.no_view = true, .step = 1};
    rig_open(&r, land(), "paging.maxInFlight=1");
    const vista_lease_state *held =
        await(&r, take(&r, (vista_lease_def){.center = {1000, 0, 1000}, .radius = 300}));
    rig_reload(&r, world_of(&(synth_spec){5, .cells = 12}));
    do {
        rig_step(&r);
        require(held->phase == VISTA_LEASE_READY && r.time < 1000);
    } while (!r.frame->world_changed);
    rig_close(&r);
}

TEST(a_lease_over_a_lost_blob_says_that_it_failed)
{
    rig r = {.no_view = true};
    const vista_lease_def def = {.center = {1152, 0, 1152}, .radius = 1};
    rig_open(&r, land(), "");
    await(&r, take(&r, def));
    const uint64_t hash = rig_tile(&r, "terrain", 0, 4, 4)->hash;
    rig_close(&r);
    r = (rig){.no_view = true, .source = {.bad_hash = hash, .bad_tries = 100}};
    rig_open(&r, land(), "");
    const vista_lease_state *held = await(&r, take(&r, def));
    require(held->phase == VISTA_LEASE_FAILED && *held->reason);
    rig_close(&r);
}

static const char *const OBJECTS[] = {"objects"};
static const vista_lease_def HOUSES = {
    .center = {1152, 0, 1152}, .radius = 200, .layers = OBJECTS, .layer_count = 1};

TEST(a_lease_whose_collider_keeps_failing_says_so_and_recovers)
{
    rig r = {.no_view = true};
    rig_open(&r, land(), "");
    await(&r, take(&r, HOUSES));
    const uint64_t hash = r.source.requests.items[r.source.requests.count - 1].hash;
    rig_close(&r);
    r = (rig){.no_view = true, .source = {.bad_hash = hash, .bad_tries = 100}};
    rig_open(&r, land(), "");
    const vista_lease_state *held = await(&r, take(&r, HOUSES));
    vista_collider collider = VISTA_COLLIDER_INIT;
    require(held->phase == VISTA_LEASE_FAILED && *held->reason && r.failures == 1);
    require(held->entered_count && !vista_collider_read(r.scene, SYNTH_HOUSE, &collider));
    r.source.bad_tries = 0;
    while (held->phase != VISTA_LEASE_READY) {
        require(r.time < 1000);
        rig_step(&r);
        require(!held->entered_count && !held->left_count);
    }
    require(vista_collider_read(r.scene, SYNTH_HOUSE, &collider));
    rig_close(&r);
}

TEST(a_lease_is_refused_if_its_colliders_alone_do_not_fit)
{
    rig r = {.no_view = true};
    rig_open(&r, land(), "");
    const vista_lease_state *held = await(&r, take(&r, HOUSES));
    const uint64_t colliders = vista_paging_layer_bytes(r.scene, "colliders");
    require(held->phase == VISTA_LEASE_READY && colliders > 1000);
    for (uint64_t cap = 2000000; held->phase == VISTA_LEASE_READY; cap -= colliders / 2) {
        rig_set(&r, "paging.maxBytes", (double)cap);
        rig_step(&r);
    }
    require(held->phase == VISTA_LEASE_REFUSED && held->left_count);
    assert_contains(held->reason, "paging.maxBytes leaves");
    assert_ok(vista_scene_set(r.scene, "paging.colliders", VISTA_BOOL(false), &test_error));
    require(await(&r, take(&r, HOUSES))->phase == VISTA_LEASE_READY);
    rig_close(&r);
}

TEST(a_group_that_moved_while_there_was_no_view_is_drawn_where_it_is)
{
    rig r = {.no_view = true};
    vista_group group;
    const double there[] = {1000, 500, 950};
    const vista_group_def def = {sizeof def, .position = {5000, 500, 5000}, .model = "plane"};
    rig_open(&r, land(), "");
    assert_ok(vista_group_add(vista_scene_lod(r.scene), &def, &group, &test_error));
    rig_run(&r, 3);
    assert_ok(vista_group_move(vista_scene_lod(r.scene), group, there, &test_error));
    rig_step(&r);
    assert_int_equal(r.frame->slot_range_count, 0);
    rig_run(&r, 200);
    r.no_view = false;
    rig_move(&r, 1000, 500, 1000);
    rig_settle(&r);
    require(rig_weight_at(&r, there, -1) == 1);
    rig_close(&r);
}

TEST(after_a_preload_a_teleport_lands_on_the_finest_ground)
{
    rig r = {.source.max_delay = 5};
    rig_open(&r, land(), "ranges.roughDelta=0 paging.idleSeconds=1");
    rig_move(&r, 500, 70, 500);
    rig_settle(&r);
    require(
        await(&r, take(&r, (vista_lease_def){.center = {7000, 0, 7000}, .radius = 600}))->phase ==
        VISTA_LEASE_READY);
    r.source.stalled = true;
    rig_move(&r, 7000, 70, 7000);
    rig_step(&r);
    require(r.cover.holes == 0 && r.cover.faint == 0 && rig_ground_level(&r, 7000, 6800) == 0);
    require(r.list->instance_count > 0);
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_view_a_lease_pins_its_level_until_released),
        cmocka_unit_test(a_lease_holds_the_detail_and_layers_that_it_asks_for),
        cmocka_unit_test(instances_enter_and_leave_a_moving_lease_whatever_is_drawn),
        cmocka_unit_test(
            a_lease_that_does_not_fit_is_refused_with_a_reason_and_priority_says_which),
        cmocka_unit_test(a_lease_that_names_its_layers_loads_no_imagery),
        cmocka_unit_test(a_slow_reload_takes_no_ground_from_a_lease),
        cmocka_unit_test(a_lease_over_a_lost_blob_says_that_it_failed),
        cmocka_unit_test(a_lease_whose_collider_keeps_failing_says_so_and_recovers),
        cmocka_unit_test(a_lease_is_refused_if_its_colliders_alone_do_not_fit),
        cmocka_unit_test(a_group_that_moved_while_there_was_no_view_is_drawn_where_it_is),
        cmocka_unit_test(after_a_preload_a_teleport_lands_on_the_finest_ground)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
