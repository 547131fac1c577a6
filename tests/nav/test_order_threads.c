/* Nothing depends on when tiles arrive, what is kept, or how many threads there are. */
#include "tests/nav/walker.h"
#include "tests/scene/mock.h"

enum { ROUTES = 6 };

/* The hash of all the answers. It destroys the scene. `source` may be NULL. */
static uint64_t walk_about(vista_scene *scene, mock *source, bool backwards)
{
    const vista_vec3 ends[ROUTES][2] = {
        {place(-90, -10), place(90, 40)}, {place(0, 0), place(-60, -60)},
        {place(5, 10), place(5, 30)},     {place(80, 80), {0, YARD_Y + 4, 60}},
        {place(-80, 90), place(70, -90)}, {place(0, 0), place(300, 0)}};
    answer answers[ROUTES];
    uint64_t hash = 0;
    assert_ok(
        vista_nav_block_box(scene, &(vista_box){{-50, 0, -5}, {-48, 20, 40}}, NULL, &test_error));
    for (int i = 0; i < ROUTES; i++) {
        const int at = backwards ? ROUTES - 1 - i : i;
        ask_for(scene, ends[at][0], ends[at][1], &answers[at]);
    }
    for (int ticks = 0; nav_stats(scene).routes; ticks++) {
        require(!source || source->tick++ < 100000);
        vista_scene_update(scene, ticks * 0.1);
    }
    for (int i = 0; i < ROUTES; i++) {
        assert_int_equal(answers[i].outcome,
                         i < 5 ? VISTA_ROUTE_FOUND : VISTA_ROUTE_GOAL_NOT_WALKABLE);
        hash = vista_hash_mix(hash, answers[i].hash);
    }
    vista_scene_destroy(scene);
    return hash;
}

static uint64_t expected(void)
{
    static uint64_t hash;
    return hash = hash ? hash : walk_about(open_walker(yard(true), NULL), NULL, false);
}

TEST(late_and_failing_loads_and_small_caps_give_the_same_routes)
{
    for (uint32_t round = 0; round < 4; round++) {
        mock source = {round, .max_delay = 9, .fail_percent = 15};
        const vista_nav_options options = {sizeof options, .steps_per_update = 1024 << 2 * round,
                                           .max_bytes = round % 2 ? 1 : 0};
        vista_scene *scene = vista_scene_create(NULL, NULL);
        assert_ok(mock_attach(&source, scene, yard(round > 0)));
        assert_ok(vista_scene_set(scene, "paging.maxBytes", VISTA_NUMBER(round == 3 ? 15e4 : 1e8),
                                  &test_error));
        assert_ok(vista_nav_start(scene, &options, &test_error));
        assert_int_equal(walk_about(scene, &source, round / 2), expected());
        mock_free(&source);
    }
}

TEST(threads_give_the_same_routes)
{
    for (int with_layer = 0; with_layer < 2; with_layer++) {
        vista_scene *scene = vista_scene_open(yard(with_layer), NULL, &test_error);
        assert_ok(vista_nav_start_threaded(scene, NULL, 3, &test_error));
        assert_int_equal(walk_about(scene, NULL, false), expected());
    }
}

/* A worker that runs nothing until it is told to. */
static VISTA_ARRAY(vista_nav_job *) held;
static bool may_run;

static void hold(void *unused, vista_nav_job *job)
{
    (void)unused;
    require(VISTA_PUSH(NULL, held, job));
}

static vista_nav_job *run_latest(void *unused)
{
    (void)unused;
    if (!may_run || !held.count)
        return NULL;
    vista_nav_job_run(held.items[--held.count]);
    return held.items[held.count];
}

TEST(with_a_worker_an_update_generates_nothing)
{
    vista_scene *scene = open_walker(yard(false), NULL);
    const vista_nav_worker worker = {sizeof worker, 4, NULL, hold, run_latest};
    answer a;
    assert_ok(vista_nav_set_worker(scene, &worker, &test_error));
    ask_for(scene, place(-49, -10), place(-49, 50), &a);
    for (int i = 0; i < 20; i++)
        tick(scene);
    require(held.count > 0 && held.count <= 4 && nav_stats(scene).tiles_made == 0 && !a.calls);
    may_run = true; /* and the block that is set next makes those jobs out of date */
    assert_int_equal(walk_about(scene, NULL, false), expected());
    require(nearest_pass(&a, (vista_box){{-50, 0, -5}, {-48, 20, 40}}) >= 0.4);
}

TEST(a_scene_may_end_while_its_threads_work)
{
    vista_scene *scene = vista_scene_open(yard(false), NULL, &test_error);
    answer a;
    assert_ok(vista_nav_start_threaded(scene, NULL, 2, &test_error));
    ask_for(scene, place(-90, -10), place(90, 40), &a);
    while (!nav_stats(scene).jobs)
        tick(scene);
    vista_scene_destroy(scene);
    assert_int_equal(a.calls, 0);
}

TEST(a_bake_gives_the_same_bytes_on_any_threads_and_from_an_old_world)
{
    const char *description = yard_description("'nav': {'seeds': {'x': 0, 'z': 0}, 'cellSize': 1}");
    assert_ok(try_bake(description, "one.vista", 1));
    assert_ok(try_bake(description, "many.vista", 3));
    assert_int_equal(run("cmp %s %s", scratch_path("one.vista"), scratch_path("many.vista")).status,
                     0);
    assert_ok(try_bake(description, "many.vista", 3));
    assert_int_equal(run("cmp %s %s", scratch_path("one.vista"), scratch_path("many.vista")).status,
                     0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_and_failing_loads_and_small_caps_give_the_same_routes),
        cmocka_unit_test(threads_give_the_same_routes),
        cmocka_unit_test(with_a_worker_an_update_generates_nothing),
        cmocka_unit_test(a_scene_may_end_while_its_threads_work),
        cmocka_unit_test(a_bake_gives_the_same_bytes_on_any_threads_and_from_an_old_world)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
