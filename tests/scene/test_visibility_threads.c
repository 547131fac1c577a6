/* The stages of culling, and culling on several threads. */
#include "src/scene/scene.h"
#include "src/trace/digest.h"
#include "tests/scene/rig.h"

static const synth_spec hills = {4,           .cells = 32, .trees = 100,
                                 .houses = 5, .rocks = 20, .size_spread = 0.5};

static void open_in_a_valley(rig *r)
{
    r->occludes = true;
    rig_open(r, world_of(&hills), "paging.fadeSeconds=0");
    rig_move(r, 3300, synth_height(&hills, 3300, 700) + 2, 700);
    rig_turn(r, 260);
    rig_settle(r);
}

static void switch_stage(rig *r, const char *stage, bool on)
{
    assert_ok(
        vista_scene_set(r->scene, text_of("visibility.%s", stage), VISTA_BOOL(on), &test_error));
    rig_step(r);
}

TEST(each_stage_reports_its_count_and_can_be_switched_off)
{
    static const char *const stages[] = {"size", "tags", "frustum", "occlusion"};
    rig r = {0};
    open_in_a_valley(&r);
    r.view.min_pixels = 5;
    r.view.without_tag_count = 1;
    r.view.without_tags = (const char *[]){"structures"};
    switch_stage(&r, "size", true);
    vista_lod_stats stats = VISTA_LOD_STATS_INIT;
    vista_lod_read_stats(vista_scene_lod(r.scene), &stats);
    for (int off = 0; off <= 4; off++) {
        uint64_t total = r.list->instance_count;
        for (int stage = 0; stage < 4; stage++) {
            assert_int_equal(r.list->instances_removed[stage] > 0, stage >= off);
            total += r.list->instances_removed[stage];
        }
        assert_int_equal(total, stats.visible);
        assert_int_equal(r.list->tiles_removed[VISTA_CULL_FRUSTUM] > 0, off <= VISTA_CULL_FRUSTUM);
        if (off < 4)
            switch_stage(&r, stages[off], false);
    }
    rig_close(&r);
}

TEST(a_view_leaves_out_what_is_smaller_than_its_pixels)
{
    rig r = {0};
    rig_open(&r, world_of(&(synth_spec){3, .flat = true, .trees = 100}), "paging.fadeSeconds=0");
    rig_move(&r, 1024, 5 / sqrt(3), 2000);
    r.view.min_pixels = 20;
    rig_settle(&r);
    const drawn_list trees = rig_drawn(&r, 0);
    double farthest = 0;
    VISTA_EACH (const drawn, tree, trees)
        farthest = fmax(farthest, hypot(tree->position.x - 1024, tree->position.z - 2000));
    assert_near(farthest, 5 * 1080 / (20 * tan(30 * VISTA_RADIANS)) - 2, 2);
    rig_close(&r);
}

static unsigned models_drawn(rig *r, const char *only, const char *without)
{
    r->view.only_tags = &only, r->view.only_tag_count = only != NULL;
    r->view.without_tags = &without, r->view.without_tag_count = without != NULL;
    rig_step(r);
    r->view.only_tags = r->view.without_tags = NULL;
    unsigned models = r->list->tile_count ? 1U << SYNTH_MODELS : 0;
    for (uint32_t i = 0; i < r->list->batch_count; i++)
        models |= 1U << r->list->batches[i]->node->source;
    return models;
}

TEST(tags_match_categories_models_layers_and_a_groups_own)
{
    rig r = {.expects_holes = true};
    rig_open(&r, world_of(&hills), "");
    const vista_group_def plane = {
        sizeof plane,     .position = {2048, 80, 1900},        .category = "vehicles",
        .model = "plane", .tags = (const char *[]){"cockpit"}, .tag_count = 1};
    assert_ok(vista_group_add(vista_scene_lod(r.scene), &plane, NULL, &test_error));
    rig_settle(&r);
    assert_int_equal(models_drawn(&r, NULL, NULL), 0x1f);
    assert_int_equal(models_drawn(&r, "vegetation", NULL), 1 << SYNTH_TREE);
    assert_int_equal(models_drawn(&r, "cockpit", NULL), 1 << SYNTH_PLANE);
    assert_int_equal(models_drawn(&r, "terrain", NULL), 1 << SYNTH_MODELS);
    assert_int_equal(models_drawn(&r, NULL, "rock"), 0x1f & ~(1 << SYNTH_ROCK));
    assert_int_equal(models_drawn(&r, "vehicles", "cockpit"), 0);
    r.view.only_tag_count = 17;
    assert_fails(vista_view_set(r.scene, 0, &r.view, &test_error), "at most 16 tags");
    rig_close(&r);
}

static void require_subsequence(const uint32_t *part, size_t count, const drawn_list *whole)
{
    size_t found = 0;
    VISTA_EACH (const drawn, one, *whole)
        found += found < count && one->slot == part[found];
    assert_int_equal(found, count);
}

/* Whether the ground or another object stops a ray to it, at the height of the smallest rock. */
static bool is_out_of_reach(const rig *r, const drawn *one)
{
    vista_ray ray = {sizeof ray, .ground_only = true};
    const vista_vec3 to = vista_sub(vista_add(one->position, (vista_vec3){0, 1.5, 0}),
                                    vista_vec3_load(r->view.position));
    memcpy(ray.origin, r->view.position, sizeof ray.origin);
    vista_vec3_store(ray.direction, to);
    ray.max_distance = vista_length(to);
    if (vista_ray_cast(r->scene, &ray, NULL))
        return true;
    ray.ground_only = false;
    ray.max_distance -= 2 * synth_model_radius((int)one->model);
    return vista_ray_cast(r->scene, &ray, NULL);
}

TEST(occlusion_keeps_the_order_and_removes_only_what_a_ray_cannot_reach)
{
    static uint32_t kept[1 << 16];
    rig r = {0};
    open_in_a_valley(&r);
    drawn_list list = rig_drawn(&r, 0);
    const size_t count = list.count;
    for (size_t i = 0; i < count; i++)
        kept[i] = list.items[i].slot;
    vista_view open_view = r.view;
    open_view.without_tags = (const char *[]){"terrain"}; /* what is not drawn does not occlude */
    open_view.without_tag_count = 1;
    assert_ok(vista_view_set(r.scene, 1, &open_view, &test_error));
    rig_step(&r);
    list = rig_drawn(&r, 1);
    require(count < list.count / 2);
    require_subsequence(kept, count, &list);
    VISTA_EACH (const drawn, one, list)
        require(r.slot_weights.items[one->slot] != 0 || is_out_of_reach(&r, one));
    rig_close(&r);
}

TEST(the_ground_hides_nothing_from_below_or_from_beyond_its_edge)
{
    rig r = {.occludes = true};
    uint32_t width, height;
    rig_open(&r, world_of(&(synth_spec){4, .cells = 32, .trees = 100}), "");
    const double places[][3] = {{3300, synth_height(&hills, 3300, 700) - 0.5, 700},
                                {4200, -50, 700}};
    for (int i = 0; i < 2; i++) {
        rig_move(&r, places[i][0], places[i][1], places[i][2]);
        rig_turn(&r, 260);
        rig_settle(&r);
        require(!r.list->instances_removed[VISTA_CULL_OCCLUSION] &&
                !vista_view_depth(r.scene, 0, &width, &height));
    }
    rig_close(&r);
}

TEST(the_hosts_wall_hides_what_is_behind_it_from_either_side)
{
    const double wall[] = {0, -10, 1000, 2048, -10, 1000, 2048, 500, 1000, 0, 500, 1000};
    rig r = {.occludes = true};
    rig_open(&r, world_of(&(synth_spec){3, .flat = true, .trees = 100}),
             "categories.vegetation.scale=20");
    assert_fails(vista_scene_set_occluders(r.scene, (double[12]){[7] = NAN}, 1, &test_error),
                 "occluder 0");
    assert_ok(vista_scene_set_occluders(r.scene, wall, 1, &test_error));
    for (int side = -1; side <= 1; side += 2) {
        rig_move(&r, 1024, 5, 1000 + 100 * side);
        rig_turn(&r, side > 0 ? 0 : 180);
        rig_settle(&r);
        const drawn_list trees = rig_drawn(&r, 0);
        require(trees.count > 10 && r.list->instances_removed[VISTA_CULL_OCCLUSION] > 1000);
        VISTA_EACH (const drawn, tree, trees)
            require((tree->position.z - 1000) * side > -8);
        uint32_t width, height;
        const float *depth = vista_view_depth(r.scene, 0, &width, &height);
        assert_near(depth[(height - 2) * width + width / 2], 100, 0.01);
    }
    assert_ok(vista_scene_set_occluders(r.scene, NULL, 0, &test_error));
    rig_step(&r);
    assert_int_equal(r.list->instances_removed[VISTA_CULL_OCCLUSION], 0);
    rig_close(&r);
}

/* A view keeps its occluders, so the picture must not be drawn over them. */
TEST(looking_at_the_depths_changes_no_list)
{
    uint64_t hashes[2];
    for (int looks = 0; looks < 2; looks++) {
        rig r = {.occludes = true};
        uint32_t width, height;
        rig_open(&r, world_of(&hills), "");
        rig_move(&r, 3300, synth_height(&hills, 3300, 700) + 2, 700);
        rig_turn(&r, 260);
        rig_settle(&r);
        const vista_occluders *kept = &r.scene->drawing.views[0].occlusion->occluders;
        const uint64_t before = vista_hash_bytes(0, kept, sizeof *kept);
        require(!looks || vista_view_depth(r.scene, 0, &width, &height));
        assert_int_equal(vista_hash_bytes(0, kept, sizeof *kept), before);
        rig_run(&r, 3);
        hashes[looks] = r.hash;
        rig_close(&r);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void run_backwards(void *calls, vista_task *task, void *context, uint32_t count)
{
    ++*(int *)calls;
    while (count-- > 0)
        task(context, count);
}

static uint64_t hash_of_views(uint32_t threads, vista_simd simd, int *calls)
{
    vista_scene *scene = vista_scene_open(
        world_of(&hills),
        &(vista_scene_options){sizeof(vista_scene_options), .simd = simd, .synchronous = true},
        &test_error);
    const vista_task_runner runner = {sizeof runner, threads, calls, run_backwards};
    assert_ok(calls ? vista_scene_set_task_runner(scene, &runner, &test_error)
                    : vista_scene_use_threads(scene, threads, &test_error));
    uint64_t hash = 0;
    for (int frame = 0; frame < 80; frame++) {
        const double x = 3300 - 9.0 * frame;
        for (uint32_t i = 0; i < 3; i++) {
            const vista_view view = {sizeof view,
                                     i / 2,
                                     {x, synth_height(&hills, x, 700) + 3, 700},
                                     {-1, 0, (float)i},
                                     .shadow = i == 1};
            assert_ok(vista_view_set(scene, i, &view, &test_error));
        }
        hash = vista_digest_frame(hash, vista_scene_update(scene, frame / 30.0));
        for (uint32_t i = 0; i < 3; i++)
            hash = vista_digest_draws(hash, vista_scene_draws(scene, i)) +
                   vista_scene_draws(scene, i)->instances_removed[VISTA_CULL_FRUSTUM];
    }
    require(vista_scene_draws(scene, 0)->instances_removed[VISTA_CULL_OCCLUSION] > 0);
    vista_scene_destroy(scene);
    return hash;
}

TEST(the_lists_are_the_same_for_any_threads_runner_and_kernels)
{
    int calls = 0;
    const uint64_t hash = hash_of_views(1, VISTA_SIMD_SCALAR, NULL);
    assert_int_equal(hash_of_views(2, VISTA_SIMD_BEST, NULL), hash);
    assert_int_equal(hash_of_views(5, VISTA_SIMD_BEST, NULL), hash);
    assert_int_equal(hash_of_views(3, VISTA_SIMD_BEST, &calls), hash);
    require(calls > 80);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_stage_reports_its_count_and_can_be_switched_off),
        cmocka_unit_test(a_view_leaves_out_what_is_smaller_than_its_pixels),
        cmocka_unit_test(tags_match_categories_models_layers_and_a_groups_own),
        cmocka_unit_test(occlusion_keeps_the_order_and_removes_only_what_a_ray_cannot_reach),
        cmocka_unit_test(the_ground_hides_nothing_from_below_or_from_beyond_its_edge),
        cmocka_unit_test(the_hosts_wall_hides_what_is_behind_it_from_either_side),
        cmocka_unit_test(looking_at_the_depths_changes_no_list),
        cmocka_unit_test(the_lists_are_the_same_for_any_threads_runner_and_kernels)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
