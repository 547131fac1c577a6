/* Ground, rays, and finding and hiding instances. */
#include "tests/scene/rig.h"

static const synth_spec spec = {4, .cells = 32, .trees = 60, .houses = 4, .proxies = true};

TEST(the_ground_gets_more_exact_as_it_loads)
{
    rig r = {0};
    vista_hit hit = VISTA_HIT_INIT;
    rig_open(&r, world_of(&spec), "paging.maxInFlight=1");
    require(!vista_ground_at(r.scene, 2056, 2040, &hit) && !hit.exact);
    float error = INFINITY;
    int answers = 0;
    while (!hit.exact) {
        rig_step(&r);
        if (!vista_ground_at(r.scene, 2056, 2040, &hit))
            continue;
        require(hit.error <= error && hit.kind == VISTA_HIT_GROUND);
        answers += hit.error < error;
        error = hit.error;
    }
    assert_int_equal(answers, spec.depth + 1);
    assert_near(hit.position[1], synth_height(&spec, 2056, 2040), 0.002);
    const double slope = (synth_height(&spec, 2060, 2040) - synth_height(&spec, 2052, 2040)) / 8;
    assert_near(-hit.normal[0] / hit.normal[1], slope, 0.02);
    require(!vista_ground_at(r.scene, -1, 100, &hit) && hit.exact);
    require(!vista_ground_at(r.scene, NAN, 100, &hit));
    rig_close(&r);
}

TEST(rays_meet_the_ground_where_a_march_does_across_tiles_and_on_their_borders)
{
    rig r = {.no_view = true};
    uint64_t seed = 1;
    rig_open(&r, world_of(&spec), "");
    assert_ok(vista_lease_take(r.scene, &(vista_lease_def){sizeof(vista_lease_def), .radius = 1e4},
                               NULL, &test_error));
    rig_settle(&r);
    for (int i = 0; i < 200; i++) {
        const vista_ray ray = {
            sizeof ray,
            {256.0 * (4 + random_below(&seed, 8)), 80, random_between(&seed, 1500, 2500)},
            {i % 2 ? random_between(&seed, -1, 1) : 0, random_between(&seed, -1, -0.2),
             random_between(&seed, -1, 1)},
            .ground_only = true};
        vista_hit hit = VISTA_HIT_INIT;
        require(vista_ray_cast(r.scene, &ray, &hit) && hit.exact);
        assert_near(hit.position[1], synth_height(&spec, hit.position[0], hit.position[2]), 0.1);
        for (int step = 0; step < 50; step++) {
            const vista_vec3 from = vista_vec3_load(ray.origin);
            const vista_vec3 p = vista_add(
                from, vista_times(vista_sub(vista_vec3_load(hit.position), from), step / 50.0));
            require(p.y > synth_height(&spec, p.x, p.z) - 0.1);
        }
        vista_ray short_ray = ray;
        short_ray.max_distance = hit.distance - 0.01;
        require(!vista_ray_cast(r.scene, &short_ray, NULL));
    }
    rig_close(&r);
}

static vista_instance first_of(rig *r, uint32_t model, double x, double z)
{
    const instance_list near = rig_instances(r, (double[]){x, 0, z}, 200);
    VISTA_EACH (const vista_instance, each, near)
        if (each->model == model)
            return *each;
    fail_here(__FILE__, __LINE__, "there is none");
}

static vista_hit shoot_from_above(const rig *r, const vista_instance *instance)
{
    const double *p = instance->position;
    vista_hit hit = VISTA_HIT_INIT;
    vista_ray_cast(r->scene, &(vista_ray){sizeof(vista_ray), {p[0], p[1] + 50, p[2]}, {0, -3, 0}},
                   &hit);
    return hit;
}

TEST(a_ray_hits_an_instance_and_gives_its_id)
{
    rig r = {0};
    rig_open(&r, world_of(&spec), "");
    rig_settle(&r);
    const vista_instance house = first_of(&r, SYNTH_HOUSE, 2048, 1800);
    const vista_hit hit = shoot_from_above(&r, &house);
    require(hit.kind == VISTA_HIT_INSTANCE && hit.id == house.id && hit.exact && hit.normal[1] > 0);
    require(hit.model == SYNTH_HOUSE && hit.material == SYNTH_HOUSE);
    vista_instance found = VISTA_INSTANCE_INIT;
    require(vista_instance_find(r.scene, house.id, &found) &&
            !vista_instance_find(r.scene, 999999, &found));
    assert_memory_equal(found.position, house.position, sizeof found.position);
    rig_close(&r);
}

TEST(a_felled_tree_stays_felled_when_its_tile_is_paged_again)
{
    rig r = {0};
    rig_open(&r, world_of(&spec), "paging.idleSeconds=0.2");
    rig_settle(&r);
    const vista_instance tree = first_of(&r, SYNTH_TREE, 2048, 1600);
    const size_t around = vista_instances_within(r.scene, tree.position, 50, NULL, NULL);
    const uint64_t instances = r.list->instance_count;
    assert_near(rig_weight_at(&r, tree.position, -1), 1, 0);
    assert_ok(vista_scene_hide_ids(r.scene, &tree.id, 1, true, &test_error));
    rig_step(&r);
    for (int visit = 0; visit < 2; visit++) {
        require(rig_weight_at(&r, tree.position, -1) == 0 &&
                r.list->instance_count == instances - 1);
        require(shoot_from_above(&r, &tree).id != tree.id &&
                vista_instance_find(r.scene, tree.id, NULL));
        assert_int_equal(vista_instances_within(r.scene, tree.position, 50, NULL, NULL),
                         around - 1);
        r.view.position[1] += 20000;
        rig_settle(&r);
        require(!vista_instance_find(r.scene, tree.id, NULL));
        r.view.position[1] -= 20000;
        rig_set(&r, "hysteresis", 0.11 + visit / 100.0); /* which clears the latches */
        rig_settle(&r);
    }
    assert_ok(vista_scene_hide_ids(r.scene, &tree.id, 1, false, &test_error));
    rig_settle(&r);
    assert_near(rig_weight_at(&r, tree.position, -1), 1, 0);
    rig_close(&r);
}

TEST(the_hidden_ids_can_be_saved_and_restored)
{
    rig r = {0};
    uint64_t saved[4] = {0};
    rig_open(&r, world_of(&spec), "");
    assert_ok(
        vista_scene_hide_ids(r.scene, (uint64_t[]){9, UINT64_MAX, 0, 9, 4}, 5, true, &test_error));
    assert_ok(vista_scene_hide_ids(r.scene, (uint64_t[]){9, 77}, 2, false, &test_error));
    require(vista_scene_hidden_ids(r.scene, saved, 2) == 3 && saved[1] == 0);
    require(vista_scene_hidden_ids(r.scene, saved, 4) == 3 && saved[0] == 0 && saved[1] == 4 &&
            saved[2] == UINT64_MAX);
    rig_close(&r);
}

static uint32_t indices_of(const vista_tile_draw *draw)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < draw->part_count; i++)
        count += draw->parts[i].index_count;
    return count;
}

TEST(what_is_hidden_leaves_its_proxy_too)
{
    rig r = {0};
    rig_open(&r, world_of(&spec), "");
    rig_move(&r, 128, 70, 4000);
    assert_ok(vista_scene_hide_ids(r.scene, (uint64_t[]){2}, 1, true, &test_error));
    rig_settle(&r);
    const vista_tile_draw *proxy = rig_tile_draw(&r, "objects", 0, 0, 0);
    require(proxy->part_count == 2 && proxy->parts[0].index_count == 6 &&
            proxy->parts[1].first_index == 12);

    assert_ok(vista_scene_hide_set(r.scene, "house", true, &test_error));
    assert_fails(vista_scene_hide_set(r.scene, "huose", true, &test_error), "no set \"huose\"");
    rig_step(&r);
    require(vista_scene_hides_set(r.scene, "house") &&
            indices_of(rig_tile_draw(&r, "objects", 0, 0, 0)) == 6 * (16 - 4));
    for (uint32_t i = 0; i < r.list->batch_count; i++)
        assert_int_equal(r.list->batches[i]->node->source, SYNTH_TREE);
    assert_ok(vista_scene_hide_set(r.scene, "house", false, &test_error));
    rig_step(&r);
    assert_int_equal(indices_of(rig_tile_draw(&r, "objects", 0, 0, 0)), 6 * 15);
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ground_gets_more_exact_as_it_loads),
        cmocka_unit_test(rays_meet_the_ground_where_a_march_does_across_tiles_and_on_their_borders),
        cmocka_unit_test(a_ray_hits_an_instance_and_gives_its_id),
        cmocka_unit_test(a_felled_tree_stays_felled_when_its_tile_is_paged_again),
        cmocka_unit_test(the_hidden_ids_can_be_saved_and_restored),
        cmocka_unit_test(what_is_hidden_leaves_its_proxy_too)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
