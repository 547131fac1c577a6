/* Baked instances and groups with the world's models. */
#include "tests/scene/rig.h"

static void fly_at_random(rig *r, uint64_t *seed)
{
    const double reach = random_below(seed, 20) ? random_between(seed, 0, 3) : 150;
    for (int axis = 0; axis < 3; axis += 2)
        r->view.position[axis] += reach * random_between(seed, -0.7, 1);
    if (!random_below(seed, 40))
        r->view.fov = (float)random_between(seed, 20, 100);
}

TEST(sleeping_clusters_decide_as_those_that_never_sleep)
{
    static const char *const metrics[] = {"screen", "distance", "error"};
    const char *path = world_of(&(synth_spec){3, .trees = 400, .rocks = 70, .size_spread = 0.4});
    for (uint64_t seed = 0; seed < 6; seed++) {
        rig sleepy = {0}, awake = {0};
        const char *settings =
            text_of("farPixels=0 metric=%s hysteresis=%g interval=%d", metrics[seed % 3],
                    0.05 * (double)(seed % 4), 1 + (seed == 4));
        rig_open(&sleepy, path, settings);
        /* A cluster under an instance budget is decided at every update. */
        rig_open(&awake, path, text_of("%s profiles.high.maxInstances=1e9", settings));
        rig_move(&sleepy, 500, 20, 500);
        uint64_t luck = seed;
        for (int i = 0; i < 300; i++) {
            fly_at_random(&sleepy, &luck);
            awake.view = sleepy.view;
            rig_step(&sleepy);
            rig_step(&awake);
            assert_int_equal(sleepy.hash, awake.hash);
        }
        vista_lod_stats stats[2] = {VISTA_LOD_STATS_INIT, VISTA_LOD_STATS_INIT};
        vista_lod_read_stats(vista_scene_lod(sleepy.scene), &stats[0]);
        vista_lod_read_stats(vista_scene_lod(awake.scene), &stats[1]);
        require(stats[0].objects > 1000 && stats[0].shadow_casters == stats[1].shadow_casters);
        assert_memory_equal(stats[0].levels, stats[1].levels, sizeof stats[0].levels);
        rig_close(&sleepy);
        rig_close(&awake);
    }
}

static vista_group add_group(rig *r, const char *model, const char *category,
                             const double position[3], float scale)
{
    vista_group_def def = {sizeof def, .category = category, .model = model,
                           .scale = {scale, scale, scale}};
    vista_group group;
    memcpy(def.position, position, sizeof def.position);
    assert_ok(vista_group_add(vista_scene_lod(r->scene), &def, &group, &test_error));
    return group;
}

TEST(an_instance_gets_the_answers_of_a_group_in_its_place)
{
    enum { COUNT = 40 };
    rig r = {0};
    vista_group groups[COUNT];
    uint64_t ids[COUNT], seed = 3;
    rig_open(&r, world_of(&(synth_spec){0, .trees = COUNT, .size_spread = 1}),
             "metric=error farPixels=0");
    rig_settle(&r);
    const instance_list trees = rig_instances(&r, r.view.position, 1000);
    assert_int_equal(trees.count, COUNT);
    for (int i = 0; i < COUNT; i++) {
        ids[i] = trees.items[i].id;
        groups[i] =
            add_group(&r, "tree", "vegetation", trees.items[i].position, trees.items[i].scale[0]);
    }
    rig_set(&r, "hysteresis", 0.2); /* which clears the latches of both */
    for (int update = 0; update < 60; update++) {
        rig_move(&r, random_between(&seed, -300, 500), 20, random_between(&seed, -300, 500));
        rig_step(&r);
        for (int i = 0; i < COUNT; i++) {
            vista_state group = VISTA_STATE_INIT;
            assert_ok(vista_group_state(vista_scene_lod(r.scene), groups[i], &group, &test_error));
            const vista_state *tree = vista_instance_explain(r.scene, ids[i], NULL)->state;
            require(tree->level == group.level && tree->visible == group.visible &&
                    tree->reason == group.reason);
            require(tree->impostor == group.impostor && tree->shadows == group.shadows &&
                    tree->update_every == group.update_every);
            assert_near(tree->distance, group.distance, 0.001);
        }
    }
    rig_close(&r);
}

static vista_state state_at(const rig *r, double distance, double radius)
{
    vista_state state = VISTA_STATE_INIT;
    assert_ok(vista_lod_evaluate(vista_scene_lod(r->scene), "vegetation", distance, radius,
                                 vista_scene_world(r->scene)->models[SYNTH_TREE]->level_count,
                                 &state, &test_error));
    return state;
}

/* Returns whether the tree's answers differ from its twin's, which is a group. */
static bool check_far_tree(const rig *r, const vista_instance *tree, vista_group twin)
{
    vista_state exact = VISTA_STATE_INIT;
    assert_ok(vista_group_state(vista_scene_lod(r->scene), twin, &exact, &test_error));
    const vista_state own = *vista_instance_explain(r->scene, tree->id, NULL)->state;
    const double radius = vista_scene_world(r->scene)->models[SYNTH_TREE]->radius * tree->scale[0];
    const vista_state finest = state_at(r, own.distance / 1.1001, radius),
                      coarsest = state_at(r, own.distance / 0.8999, radius);
    require(own.level >= finest.level && own.level <= coarsest.level);
    require(own.visible <= finest.visible && own.visible >= coarsest.visible);
    const bool differs = own.level != exact.level || own.visible != exact.visible ||
                         own.impostor != exact.impostor || own.shadows != exact.shadows;
    require(!differs || radius * 1080 / (own.distance * tan(30 * VISTA_RADIANS)) < 16);
    return differs;
}

TEST(a_far_instance_keeps_within_its_bands_and_a_larger_one_is_exact)
{
    enum { COUNT = 60 };
    rig r = {0};
    vista_group twins[COUNT];
    vista_instance trees[COUNT];
    uint64_t seed = 5, differences = 0;
    rig_open(&r, world_of(&(synth_spec){0, .trees = COUNT, .size_spread = 0.5}),
             "categories.vegetation.screenSizes=[0.02,0.012,0.009]");
    rig_settle(&r);
    memcpy(trees, rig_instances(&r, r.view.position, 1000).items, sizeof trees);
    for (int i = 0; i < COUNT; i++)
        twins[i] = add_group(&r, "tree", "vegetation", trees[i].position, trees[i].scale[0]);
    rig_set(&r, "farPixels", 17);
    rig_set(&r, "farPixels", 16); /* a change clears the latches of both */
    double x = 128, speed = 10;
    for (int update = 0; update < 1500; update++) {
        if (x < 128 || x > 3000 || !random_below(&seed, 60))
            speed = random_between(&seed, 2, 30) * (x > 3000 || (x >= 128 && speed > 0) ? -1 : 1);
        rig_move(&r, x += speed, 60, 128);
        rig_step(&r);
        for (int i = 0; i < COUNT; i += 3)
            differences += check_far_tree(&r, &trees[i], twins[i]);
    }
    require(differences > 0);
    rig_close(&r);
}

TEST(explain_says_why_a_tree_is_blurry)
{
    rig r = {0};
    rig_open(&r, world_of(&(synth_spec){0, .trees = 1}), "");
    rig_move(&r, 128, 70, 500);
    rig_settle(&r);
    const vista_instance tree = rig_instances(&r, r.view.position, 1000).items[0];
    assert_contains(vista_instance_explain(r.scene, tree.id, NULL)->text, "of \"tree\"");
    assert_contains(vista_instance_explain(r.scene, tree.id, NULL)->text, "categories.vegetation");
    r.source.stalled = true;
    rig_move(&r, tree.position[0], tree.position[1], tree.position[2] + 10);
    rig_step(&r);
    assert_contains(vista_instance_explain(r.scene, tree.id, NULL)->text,
                    "That level is not in memory");
    require(!vista_instance_explain(r.scene, 12345, &test_error));
    assert_contains(test_error.message, "no instance 12345");
    rig_close(&r);
}

TEST(of_200000_instances_the_budget_keeps_exactly_the_nearest)
{
    rig r = {0};
    rig_open(&r, world_of(&(synth_spec){2, .trees = 12500}),
             "categories.vegetation.maxInstances=5000 categories.vegetation.minScreenSize=0 "
             "metric=distance hysteresis=0 paging.fadeSeconds=0");
    r.view.forward[1] = -1, r.view.forward[2] = 0, r.view.up[1] = 0, r.view.up[2] = -1;
    r.view.fov = 170;
    rig_move(&r, 500, 100, 500);
    rig_settle(&r);
    require(r.stats.instances == 200000 &&
            vista_paging_layer_bytes(r.scene, "trees") < 200000 * 72);
    assert_int_equal(r.list->instance_count, 5000);

    const vista_vec3 eye =
        vista_sub(vista_vec3_load(r.view.position), (vista_vec3){0, 5 / sqrt(3), 0});
    const drawn_list shown = rig_drawn(&r, 0);
    double farthest = 0;
    unsigned levels = 0;
    VISTA_EACH (const drawn, tree, shown) {
        farthest = fmax(farthest, vista_length(vista_sub(tree->position, eye)));
        levels |= 1U << tree->level;
    }
    assert_in_range(
        vista_instances_within(r.scene, r.view.position, farthest - 5 - 0.001, NULL, NULL), 4998,
        4999);
    require(levels & (levels - 1));
    const uint64_t triangles = r.list->triangle_count;
    rig_run(&r, 3);
    require(r.list->triangle_count == triangles && !r.list->batches[0]->changed);
    rig_close(&r);
}

TEST(a_group_pages_its_model_and_is_drawn_where_it_stands)
{
    rig r = {0};
    rig_open(&r, world_of(&(synth_spec){2, .textured = true}), "paging.idleSeconds=2");
    double position[3] = {512, 80, 450};
    const vista_group plane = add_group(&r, "plane", "vehicles", position, 1);
    rig_settle(&r);
    require(r.list->batch_count == 1 &&
            r.list->batches[0]->node->requested_by == VISTA_CAUSE_GROUP);
    assert_near(rig_weight_at(&r, position, 0), 1, 0);
    assert_int_equal(vista_scene_texture(r.scene, SYNTH_PLANE)->texture->width, 256);

    position[2] = -7000;
    assert_ok(vista_group_move(vista_scene_lod(r.scene), plane, position, &test_error));
    assert_ok(vista_group_pose(vista_scene_lod(r.scene), plane, (float[]){0, 1, 0, 1},
                               (float[]){-2, 2, 2}, &test_error));
    rig_run(&r, 100);
    assert_near(rig_weight_at(&r, position, 2), 1, 0);
    require(r.list->batches[0]->mirrored && rig_count_nodes(&r, "models") == 1 &&
            r.frame->slot_range_count == 0);
    assert_int_equal(vista_scene_texture(r.scene, SYNTH_PLANE)->texture->width, 16);
    assert_int_equal(vista_group_draw_slot(r.scene, plane), r.list->batches[0]->slots[0]);
    float m[16];
    vista_batch_matrices(r.scene, r.list, r.list->batches[0], m);
    assert_near(m[2], 2, 0.001); /* -X, turned a quarter about Y, is +Z */
    assert_near(m[14] + r.list->origin[2], -7000, 0.001);

    assert_ok(vista_group_remove(vista_scene_lod(r.scene), plane, &test_error));
    assert_int_equal(vista_group_draw_slot(r.scene, plane), VISTA_NONE);
    rig_step(&r);
    assert_int_equal(r.list->batch_count, 0);
    rig_run(&r, 100);
    assert_int_equal(rig_count_nodes(&r, "models"), 0);
    rig_close(&r);
}

TEST(groups_cannot_starve_the_ground_and_an_oversize_level_is_never_fetched)
{
    rig r = {0};
    rig_open(&r, world_of(&(synth_spec){4, .cells = 16}), "paging.maxBytes=400000");
    rig_settle(&r);
    require(r.stats.budget_limited);
    for (int i = 0; i < 3000; i++)
        add_group(&r, "plane", "vehicles", (double[]){2048, 70, 2048 - 0.5 * i}, 1);
    rig_settle(&r);
    require(vista_paging_layer_bytes(r.scene, "models") <= 200000 &&
            r.list->instance_count >= 2990);
    require(vista_paging_layer_bytes(r.scene, "terrain") >= 170000 && r.cover.holes == 0);
    VISTA_EACH (const mock_request, request, r.source.requests)
        require(request->size < 200000);
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sleeping_clusters_decide_as_those_that_never_sleep),
        cmocka_unit_test(an_instance_gets_the_answers_of_a_group_in_its_place),
        cmocka_unit_test(a_far_instance_keeps_within_its_bands_and_a_larger_one_is_exact),
        cmocka_unit_test(explain_says_why_a_tree_is_blurry),
        cmocka_unit_test(of_200000_instances_the_budget_keeps_exactly_the_nearest),
        cmocka_unit_test(a_group_pages_its_model_and_is_drawn_where_it_stands),
        cmocka_unit_test(groups_cannot_starve_the_ground_and_an_oversize_level_is_never_fetched)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
