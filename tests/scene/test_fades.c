/* Nothing pops. */
#include "tests/scene/rig.h"

static const char *wood(void)
{
    return world_of(&(synth_spec){4, .trees = 100, .size_spread = 0.5});
}

static vista_instance some_instance(rig *r)
{
    rig_settle(r);
    const instance_list near = rig_instances(r, (double[]){2048, 0, 1900}, 100);
    require(near.count > 0);
    return near.items[0];
}

/* Stands south of it, at the height of its centre. */
static void stand_off(rig *r, const vista_instance *instance, double distance)
{
    rig_move(r, instance->position[0], instance->position[1] + 3, instance->position[2] + distance);
}

TEST(no_weight_changes_faster_than_a_fade)
{
    rig r = {.source.max_delay = 6};
    rig_open(&r, world_of(&(synth_spec){4, .trees = 30, .houses = 4, .proxies = true}),
             "ranges.detailed=400 ranges.roughDelta=0");
    r.view.fov = 179; /* with a frustum this wide nothing turns into view */
    r.view.aspect = 1;
    r.view.forward[1] = -1, r.view.forward[2] = 0, r.view.up[1] = 0, r.view.up[2] = -1;
    rig_set(&r, "categories.vegetation.scale", 100);
    rig_set(&r, "categories.structures.scale", 100);
    rig_set(&r, "categories.terrain.scale", 100);
    float last[1 << 16] = {0};
    size_t changes = 0;
    for (int i = 0; i < 300; i++) {
        rig_move(&r, 1000 + 8.0 * i, 200, 2048);
        rig_step(&r);
        require(r.slot_weights.count <= VISTA_COUNT_OF(last));
        for (size_t slot = 0; slot < r.slot_weights.count; slot++) {
            const float change = fabsf(r.slot_weights.items[slot] - last[slot]);
            require(change <= 3 * r.step / 0.3); /* a tile, a proxy and a level may fade at once */
            changes += change > 0;
            last[slot] = r.slot_weights.items[slot];
        }
    }
    require(changes > 1000);
    rig_close(&r);
}

TEST(two_levels_share_every_pixel_even_when_the_change_is_undone)
{
    rig r = {0};
    rig_open(&r, wood(), "metric=distance categories.vegetation.scale=1 paging.idleSeconds=0");
    const vista_instance tree = some_instance(&r);
    for (int warm = 0; warm < 2; warm++) {
        stand_off(&r, &tree, warm ? 20 : 50);
        rig_settle(&r);
    }
    stand_off(&r, &tree, 50);
    rig_run(&r, 4);
    const float reached = rig_weight_at(&r, tree.position, 1);
    assert_near(reached, 3 * r.step / 0.3, 0.01);
    stand_off(&r, &tree, 20);
    float before = reached + (float)(r.step / 0.3);
    for (int i = 0; i < 6; i++) {
        rig_step(&r);
        const float coarse = rig_weight_at(&r, tree.position, 1);
        assert_near(rig_weight_at(&r, tree.position, -1), 1, 0.001);
        require(coarse <= before + 0.001 && coarse >= before - r.step / 0.3 - 0.01);
        before = coarse;
    }
    assert_near(rig_weight_at(&r, tree.position, 0), 1, 0);
    rig_close(&r);
}

TEST(levels_are_skipped_and_the_outgoing_one_stays_in_memory)
{
    rig r = {0};
    rig_open(&r, wood(),
             "metric=distance categories.vegetation.scale=1 paging.idleSeconds=0.001 "
             "paging.prefetchSeconds=0");
    const vista_instance tree = some_instance(&r);
    stand_off(&r, &tree, 5);
    rig_settle(&r);
    stand_off(&r, &tree, 200);
    for (int i = 0; i < 15; i++) {
        rig_step(&r);
        assert_near(rig_weight_at(&r, tree.position, 0) + rig_weight_at(&r, tree.position, 3), 1,
                    0.001);
        require(i != 4 || rig_weight_at(&r, tree.position, 0) > 0);
    }
    assert_near(rig_weight_at(&r, tree.position, 3), 1, 0);
    rig_close(&r);
}

TEST(ground_is_whole_through_every_change_of_level)
{
    rig r = {.source.max_delay = 8};
    uint64_t seed = 1, fading = 0;
    rig_open(&r, wood(), "categories.terrain.pixelError=8");
    rig_settle(&r);
    for (int i = 0; i < 600; i++) {
        r.view.position[1] =
            VISTA_CLAMP(r.view.position[1] + random_between(&seed, -150, 150), 70, 900);
        rig_step(&r);
        assert_int_equal(r.cover.faint, 0);
        for (uint32_t at = 0; at < r.list->tile_count; at++)
            fading += r.list->tiles[at]->weight < 0;
    }
    require(fading > 100);
    rig_close(&r);
}

TEST(a_fade_time_of_zero_switches_at_once)
{
    rig r = {0};
    rig_open(&r, wood(), "paging.fadeSeconds=0");
    for (int i = 0; i < 100; i++) {
        r.view.position[2] -= 10;
        rig_step(&r);
        for (uint32_t at = 0; at < r.list->batch_count; at++)
            require(!r.list->batches[at]->weights);
        for (uint32_t at = 0; at < r.list->tile_count; at++)
            require(r.list->tiles[at]->weight == 1);
    }
    require(r.list->batch_count > 0);
    rig_close(&r);
}

TEST(trees_are_whole_within_rough_and_gone_at_twice_rough)
{
    rig r = {0};
    size_t counts[3] = {0};
    rig_open(&r, wood(),
             "ranges.detailed=200 ranges.roughDelta=400 categories.vegetation.minScreenSize=0");
    rig_settle(&r);
    const drawn_list trees = rig_drawn(&r, 0);
    VISTA_EACH (const drawn, tree, trees) {
        const double distance =
            vista_length(vista_sub(tree->position, vista_vec3_load(r.view.position)));
        assert_near(tree->weight, VISTA_CLAMP(2 - distance / 600, 0, 1), distance < 590 ? 0 : 0.08);
        counts[(int)(distance / 600)]++;
    }
    require(counts[0] > 100 && counts[1] > 100);
    rig_close(&r);
}

TEST(a_proxy_hands_over_to_its_instances_without_a_gap)
{
    rig r = {.source.max_delay = 10};
    rig_open(&r, world_of(&(synth_spec){4, .houses = 4, .proxies = true, .textured = true}),
             "ranges.detailed=600");
    rig_move(&r, 8.5 * 256, 70, 7.5 * 256);
    rig_settle(&r);
    vista_instance house = VISTA_INSTANCE_INIT;
    const instance_list houses = rig_instances(&r, r.view.position, 300);
    VISTA_EACH (const vista_instance, each, houses)
        if (floor(each->position[0] / 256) == 8 && floor(each->position[2] / 256) == 7)
            house = *each;
    require(house.id);
    stand_off(&r, &house, 2500);
    rig_set(&r, "paging.idleSeconds", 0.1);
    rig_settle(&r);
    require(!rig_tile(&r, "objects", 0, 8, 7) ||
            rig_tile(&r, "objects", 0, 8, 7)->kind == VISTA_NODE_MESH);
    for (int step = -120; step <= 120; step++) {
        stand_off(&r, &house, 100 + 20.0 * abs(step));
        rig_step(&r);
        const vista_tile_draw *proxy = rig_tile_draw(&r, "objects", 0, 8, 7);
        assert_near(rig_weight_at(&r, house.position, -1) + (proxy ? fabsf(proxy->weight) : 0), 1,
                    0.001);
        require(step != 0 || !proxy);
    }
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_weight_changes_faster_than_a_fade),
        cmocka_unit_test(two_levels_share_every_pixel_even_when_the_change_is_undone),
        cmocka_unit_test(levels_are_skipped_and_the_outgoing_one_stays_in_memory),
        cmocka_unit_test(ground_is_whole_through_every_change_of_level),
        cmocka_unit_test(a_fade_time_of_zero_switches_at_once),
        cmocka_unit_test(trees_are_whole_within_rough_and_gone_at_twice_rough),
        cmocka_unit_test(a_proxy_hands_over_to_its_instances_without_a_gap)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
