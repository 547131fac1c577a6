/* A request's life, blocks, budgets and refusals. */
#include "src/scene/scene.h"
#include "tests/nav/walker.h"

static const vista_box WALL = {{-1, 0, -40}, {1, 50, 15}};

static answer cross_the_yard(vista_scene *scene)
{
    return find_route(scene, place(-90, -10), place(90, -10));
}

TEST(an_answer_comes_once_in_a_later_update_unless_it_is_cancelled)
{
    vista_scene *scene = open_walker(yard(true), NULL);
    answer a[40];
    vista_route ids[40];
    for (int i = 0; i < 40; i++)
        ids[i] = ask_for(scene, place(-90, i - 40), place(90, -10), &a[i]);
    require(a[0].calls == 0 && nav_stats(scene).routes == 40);
    tick(scene);
    for (int i = 0; i < 40; i += 3) /* some are under way, and some still queued */
        assert_ok(vista_route_cancel(scene, ids[i], &test_error));
    assert_fails(vista_route_cancel(scene, ids[0], &test_error), "stale");
    finish_routes(scene);
    for (int i = 0; i < 40; i++) {
        assert_int_equal(a[i].calls, i % 3 != 0);
        require(!a[i].calls || !memcmp(&a[i].route, &ids[i], sizeof *ids));
    }
    ask_for(scene, place(0, 0), place(9, 9), &a[0]); /* it takes an old slot */
    for (int i = 0; i < 40; i++)
        assert_fails(vista_route_cancel(scene, ids[i], &test_error), "stale");
    vista_scene_destroy(scene);
    assert_int_equal(a[0].calls, 0);
}

TEST(an_end_whose_reach_spans_three_tiles_waits_for_them_without_spending_steps)
{
    /* Tiles of 50 cells, and a look of 61 across: the middle tile is at none of its corners. */
    vista_scene *scene = open_walker(
        yard(false), &(vista_nav_options){0, .cell_size = 0.63, .steps_per_update = 1 << 20});
    find_route(scene, place(90, -10), place(90, -9));
    const double side = nav_stats(scene).tile_size;
    require(side < 60 * nav_stats(scene).cell_size);
    answer a = {0};
    const vista_route_def def = {sizeof def,  {-side / 2, NAN, -side / 2}, {-side / 2, NAN, -10},
                                 .reach = 50, .done = note_answer,         .user = &a};
    assert_ok(vista_route_request(scene, &def, NULL, &test_error));
    while (!a.calls) {
        tick(scene);
        require(nav_stats(scene).steps < 20000);
    }
    assert_int_equal(a.outcome, VISTA_ROUTE_FOUND);
    vista_scene_destroy(scene);
}

TEST(a_cancelled_route_lets_go_of_its_tiles)
{
    vista_scene *scene = open_walker(yard(false), NULL);
    answer a;
    const vista_route id = ask_for(scene, place(-90, -10), place(90, -10), &a);
    tick(scene);
    require(scene->pins.refs.count > 0);
    assert_ok(vista_route_cancel(scene, id, &test_error));
    tick(scene);
    assert_int_equal(scene->pins.refs.count, 0);
    vista_scene_destroy(scene);
}

typedef struct busybody {
    vista_scene *scene;
    vista_route victim;
    answer own, next;
} busybody;

static void meddle(void *user, const vista_route_result *result)
{
    busybody *b = user;
    assert_ok(vista_route_cancel(b->scene, b->victim, &test_error));
    assert_ok(vista_nav_block_box(b->scene, &WALL, NULL, &test_error));
    ask_for(b->scene, place(-5, 0), place(-5, 1), &b->next);
    note_answer(&b->own, result);
}

TEST(a_callback_may_request_cancel_and_block)
{
    busybody b = {open_walker(yard(true), NULL)};
    answer victim, other;
    const vista_route_def def = {sizeof def, {-5, NAN, 0}, {5, NAN, 0}, .done = meddle, .user = &b};
    assert_ok(vista_route_request(b.scene, &def, NULL, &test_error));
    b.victim = ask_for(b.scene, place(-90, 0), place(90, 0), &victim);
    ask_for(b.scene, place(-90, -10), place(90, -10), &other);
    while (!b.own.calls)
        tick(b.scene);
    assert_int_equal(b.next.calls, 0);
    finish_routes(b.scene);
    require(b.own.length < 11 && b.next.calls == 1 && victim.calls == 0);
    require(nearest_pass(&other, WALL) >= 0.4);
    vista_scene_destroy(b.scene);
}

TEST(a_box_blocks_until_it_is_unblocked)
{
    for (int with_layer = 0; with_layer < 2; with_layer++) {
        vista_scene *scene = open_walker(yard(with_layer), NULL);
        const answer before = cross_the_yard(scene);
        vista_nav_block first, second, all;
        assert_ok(vista_nav_block_box(scene, &WALL, &first, &test_error));
        assert_ok(vista_nav_block_box(scene, &WALL, &second, &test_error));
        const answer round = cross_the_yard(scene);
        require(nearest_pass(&before, WALL) == 0 && nearest_pass(&round, WALL) >= 0.4);
        assert_near(round.length, 2 * hypot(90, 25.5), 3);
        assert_ok(vista_nav_unblock(scene, first, &test_error));
        assert_fails(vista_nav_unblock(scene, first, &test_error), "stale");
        assert_int_equal(cross_the_yard(scene).hash, round.hash);

        const vista_box across = {{31.9, 0, -1e9}, {32, 50, 1e9}}; /* on a border of tiles */
        assert_ok(vista_nav_block_box(scene, &across, &all, &test_error));
        assert_int_equal(cross_the_yard(scene).outcome, VISTA_ROUTE_NO_ROUTE);
        assert_ok(vista_nav_unblock(scene, all, &test_error));
        assert_ok(vista_nav_unblock(scene, second, &test_error));
        assert_int_equal(cross_the_yard(scene).hash, before.hash);
        vista_scene_destroy(scene);
    }
}

TEST(a_box_blocks_only_its_own_floor)
{
    vista_scene *scene = open_walker(yard(true), NULL);
    const vista_box on_bridge = {{-12, YARD_Y + 4, 50}, {-10, YARD_Y + 6, 70}};
    assert_ok(vista_nav_block_box(scene, &on_bridge, NULL, &test_error));
    assert_near(find_route(scene, place(-15, 60), place(-5, 60)).length, 10, 1);
    assert_int_equal(find_route(scene, place(0, 0), (vista_vec3){0, YARD_Y + 4, 60}).outcome,
                     VISTA_ROUTE_NO_ROUTE);
    vista_scene_destroy(scene);
}

TEST(a_block_is_heeded_whenever_it_comes)
{
    vista_scene *scene = open_walker(yard(true), &(vista_nav_options){.steps_per_update = 1024});
    uint64_t hash = 0;
    int ticks = 0;
    for (answer a = {0}; !a.calls; ticks++) {
        vista_nav_block block;
        ask_for(scene, place(-90, -10), place(90, -10), &a);
        for (int i = 0; i < ticks; i++)
            tick(scene);
        if (a.calls)
            break;
        assert_ok(vista_nav_block_box(scene, &WALL, &block, &test_error));
        finish_routes(scene);
        require(nearest_pass(&a, WALL) >= 0.4 && (!hash || a.hash == hash));
        hash = a.hash;
        a.calls = 0;
        assert_ok(vista_nav_unblock(scene, block, &test_error));
    }
    require(ticks > 5);
    vista_scene_destroy(scene);
}

TEST(an_update_keeps_to_its_share_of_search)
{
    enum { COUNT = 100, SHARE = 3000 };
    static answer answers[COUNT];
    vista_scene *scene = open_walker(yard(true), &(vista_nav_options){.steps_per_update = SHARE});
    uint64_t seed = 3, steps = 0, updates = 0;
    for (int i = 0; i < COUNT; i++)
        ask_for(scene, place(-90, random_between(&seed, -90, 90)), place(i - 10, 0), &answers[i]);
    for (; nav_stats(scene).routes; updates++) {
        tick(scene);
        require(nav_stats(scene).steps <= SHARE);
        steps += nav_stats(scene).steps;
    }
    require(steps > updates * SHARE / 2);
    for (int i = 0; i < COUNT; i++)
        require(answers[i].calls == 1 && answers[i].outcome == VISTA_ROUTE_FOUND);
    vista_scene_destroy(scene);
}

TEST(limits_give_reasons)
{
    vista_scene *scene = open_walker(yard(true), &(vista_nav_options){.max_tiles = 2});
    assert_int_equal(cross_the_yard(scene).outcome, VISTA_ROUTE_TOO_FAR);
    vista_scene_destroy(scene);

    scene = open_walker(yard(true), NULL);
    const double least = (double)scene->worlds.shown->base_bytes;
    assert_ok(vista_scene_set(scene, "paging.maxBytes", VISTA_NUMBER(least + 20000), &test_error));
    const answer a = cross_the_yard(scene);
    assert_int_equal(a.outcome, VISTA_ROUTE_FAILED);
    assert_contains(a.reason, "paging.maxBytes");
    vista_scene_destroy(scene);
}

TEST(the_grid_is_made_round_a_viewer_and_can_be_drawn)
{
    vista_scene *scene = open_walker(yard(false), &(vista_nav_options){.range = 20});
    const vista_view view = {sizeof view, .position = {0, 12, 20}};
    vista_lines lines;
    assert_ok(vista_view_set(scene, 0, &view, &test_error));
    for (int i = 0; i < 20; i++)
        tick(scene);
    const uint64_t made = nav_stats(scene).tiles_made;
    assert_in_range(made, 2, 6);
    const answer a = find_route(scene, place(-5, 15), place(5, 15));
    assert_int_equal(nav_stats(scene).tiles_made, made);

    vista_lod_set_debug(vista_scene_lod(scene), true);
    assert_ok(vista_lines_create(scene, VISTA_SPACE_WORLD, &lines, &test_error));
    assert_ok(vista_lines_add_route(scene, lines, &a.points.items->x, (uint32_t)a.points.count, ~0U,
                                    &test_error));
    assert_int_equal(vista_lines_read(scene, &view, view.position, NULL, 0),
                     2 * a.points.count + 2);
    assert_ok(vista_lines_clear(scene, lines, &test_error));
    assert_ok(vista_lines_add_nav(scene, lines, view.position, 1, ~0U, &test_error));
    vista_line_vertex vertices[1024];
    const size_t count = vista_lines_read(scene, &view, view.position, vertices, 1024);
    assert_in_range(count, 480, 520); /* round the fence */
    for (size_t i = 0; i < count; i++)
        require(fabsf(vertices[i].position[2]) < 1);
    vista_scene_destroy(scene);
}

TEST(a_reload_begins_routes_again_in_the_new_world)
{
    vista_scene *scene = open_walker(yard(true), NULL);
    const vista_scene_options options = {sizeof options, .synchronous = true};
    assert_near(cross_the_yard(scene).points.items->y, YARD_Y, 0.01);
    assert_ok(vista_nav_block_box(scene, &WALL, NULL, &test_error));
    answer a;
    ask_for(scene, place(-90, -10), place(90, -10), &a);
    tick(scene);
    assert_ok(try_bake("{'terrain': {'source': 'level.tif', 'spacing': 10, 'heightScale': 2}}",
                       "raised.vista", 0));
    assert_ok(vista_scene_reload(scene, scratch_path("raised.vista"), &options, &test_error));
    finish_routes(scene);
    assert_near(a.points.items->y, 2 * YARD_Y, 0.01);
    require(nearest_pass(&a, WALL) >= 0.4 && !nav_stats(scene).is_baked);
    vista_scene_destroy(scene);
}

TEST(bad_parameters_change_nothing)
{
    static const struct {
        vista_nav_options options;
        const char *message;
    } bad[] = {{{0, .radius = -1}, "radius"},
               {{0, .radius = 9}, "cell size of at least"},
               {{0, .height = NAN}, "height"},
               {{0, .step = 2}, "less than the height"},
               {{0, .slope = 90}, "slope"},
               {{0, .cell_size = 1e-3}, "cell size"},
               {{0, .sea_level = NAN, .has_sea = true}, "sea level"},
               {{0, .range = INFINITY}, "range"},
               {{0, .steps_per_update = 5}, "steps"}};
    vista_scene *scene = open_walker(yard(true), NULL), *empty = vista_scene_create(NULL, NULL);
    const answer before = cross_the_yard(scene);
    answer a = {0};
    vista_route_def def = {sizeof def, {NAN, 0, 0}, .done = note_answer, .user = &a};
    assert_fails(vista_route_request(scene, &def, NULL, &test_error), "start is not finite");
    def.from[0] = 0, def.to[1] = INFINITY;
    assert_fails(vista_route_request(scene, &def, NULL, &test_error), "goal is not finite");
    def.to[1] = 0, def.reach = -1;
    assert_fails(vista_route_request(scene, &def, NULL, &test_error), "reach");
    def.reach = 0, def.done = NULL;
    assert_fails(vista_route_request(scene, &def, NULL, &test_error), "callback");
    assert_fails(vista_route_request(scene, NULL, NULL, &test_error), "vista_route_def");
    assert_fails(vista_route_cancel(scene, (vista_route){0}, &test_error), "never given");
    assert_fails(
        vista_nav_block_box(scene, &(vista_box){{1, 0, -50}, {-1, 50, 50}}, NULL, &test_error),
        "min");
    assert_fails(vista_nav_unblock(scene, (vista_nav_block){7, 1}, &test_error), "never given");
    assert_fails(vista_nav_set_worker(scene, &(vista_nav_worker)VISTA_NAV_WORKER_INIT, &test_error),
                 "start");
    assert_fails(vista_nav_start(scene, NULL, &test_error), "already");
    require(nav_stats(scene).routes == 0 && cross_the_yard(scene).hash == before.hash && !a.calls);

    vista_nav_stop(scene);
    for (size_t i = 0; i < VISTA_COUNT_OF(bad); i++) {
        vista_nav_options options = bad[i].options;
        options.size = sizeof options;
        assert_fails(vista_nav_start(scene, &options, &test_error), bad[i].message);
        assert_fails(vista_nav_block_box(scene, &WALL, NULL, &test_error), "vista_nav_start");
    }
    ((vista_world_record *)scene->worlds.shown->mounts[0]->manifest.world)->grid = 1;
    assert_fails(vista_nav_start(scene, NULL, &test_error), "planar");
    assert_fails(vista_nav_start(empty, NULL, &test_error), "no world");
    vista_scene_destroy(scene);
    vista_scene_destroy(empty);
}

typedef struct miser {
    int64_t grants, live;
} miser;

/* It refuses one request, when its grants run out. */
static void *grant(void *user, size_t bytes)
{
    miser *m = user;
    void *block = m->grants-- == 0 ? NULL : malloc(bytes);
    m->live += block != NULL;
    return block;
}

static void take_back(void *user, void *block)
{
    ((miser *)user)->live -= block != NULL;
    free(block);
}

TEST(running_out_of_memory_fails_the_route_or_changes_nothing)
{
    const vista_nav_options coarse = {sizeof coarse, .cell_size = 4};
    uint64_t hash = 0;
    int failures = 0;
    for (int64_t grants = -1, used = 1; grants < used; grants++) {
        miser m = {-1};
        const vista_allocator allocator = {sizeof allocator, &m, grant, take_back};
        const vista_scene_options options = {sizeof options, &allocator, .synchronous = true};
        vista_scene *scene = vista_scene_open(yard(false), &options, &test_error);
        answer a;
        assert_ok(vista_nav_start(scene, &coarse, &test_error));
        ask_for(scene, place(5, 10), place(5, 30), &a);
        m.grants = grants;
        finish_routes(scene);
        if (grants < 0)
            hash = a.hash, used = -1 - m.grants;
        require(a.hash == hash || a.outcome == VISTA_ROUTE_FAILED);
        failures += a.hash != hash;
        vista_scene_destroy(scene);
        assert_int_equal(m.live, 0);
    }
    require(failures > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_answer_comes_once_in_a_later_update_unless_it_is_cancelled),
        cmocka_unit_test(
            an_end_whose_reach_spans_three_tiles_waits_for_them_without_spending_steps),
        cmocka_unit_test(a_cancelled_route_lets_go_of_its_tiles),
        cmocka_unit_test(a_callback_may_request_cancel_and_block),
        cmocka_unit_test(a_box_blocks_until_it_is_unblocked),
        cmocka_unit_test(a_box_blocks_only_its_own_floor),
        cmocka_unit_test(a_block_is_heeded_whenever_it_comes),
        cmocka_unit_test(an_update_keeps_to_its_share_of_search),
        cmocka_unit_test(limits_give_reasons),
        cmocka_unit_test(the_grid_is_made_round_a_viewer_and_can_be_drawn),
        cmocka_unit_test(a_reload_begins_routes_again_in_the_new_world),
        cmocka_unit_test(bad_parameters_change_nothing),
        cmocka_unit_test(running_out_of_memory_fails_the_route_or_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
