/* Streaming from a real file on real threads. */
#include <sqlite3.h>
#include <stdatomic.h>

#include "store/platform/platform.h"
#include "tests/scene/rig.h"
#include "tools/flight/flight.h"

static const char *land(int edit)
{
    return world_of(&(synth_spec){4, .cells = 13, .imagery = true, .trees = 100, .houses = 3,
                                  .proxies = true, .textured = true, .edit = edit});
}

static uint64_t fly(vista_scene *scene, const char *path, int frames, bool waits)
{
    flight f;
    assert_ok(flight_begin(&f, scene, path, NULL, &test_error));
    for (int i = 0; i < frames; i++) {
        const vista_view view = {sizeof view, .position = {500 + 20.0 * i, 70, 2000},
                                 .forward = {1, 0, 0}, .up = {0, 1, 0}};
        assert_ok(flight_step(&f, i / 30.0, view, &test_error));
        if (waits)
            vista_scene_wait(scene);
    }
    flight_end(&f);
    require(f.hole_frames == 0 && f.stats.failed_loads == 0);
    return f.hash;
}

TEST(waiting_makes_a_run_the_same_for_any_number_of_threads)
{
    uint64_t hashes[3];
    for (uint32_t i = 0; i < 3; i++) {
        const vista_scene_options options = {sizeof options, .synchronous = i == 0,
                                             .loader_threads = 2 * i - 1};
        vista_scene *scene = vista_scene_open(land(0), &options, &test_error);
        require(scene);
        hashes[i] = fly(scene, land(0), 100, i > 0);
        vista_scene_destroy(scene);
        assert_int_equal(hashes[i], hashes[0]);
    }
}

static _Thread_local bool is_main_thread;
static atomic_long blocks, large_blocks_on_main;

static void *allocate(void *user, size_t bytes)
{
    blocks++;
    large_blocks_on_main += bytes == *(const size_t *)user && is_main_thread;
    return malloc(bytes);
}

static void release(void *user, void *block)
{
    (void)user;
    blocks -= block != NULL;
    free(block);
}

TEST(with_threads_no_blob_is_decoded_during_an_update)
{
    rig r = {0};
    rig_open(&r, land(0), "");
    rig_run(&r, 3);
    size_t blob_size = 0;
    VISTA_EACH (const mock_request, request, r.source.requests)
        blob_size =
            request->hash == rig_tile(&r, "terrain", 4, 0, 0)->hash ? request->size : blob_size;
    rig_close(&r);
    const vista_allocator allocator = {sizeof allocator, &blob_size, allocate, release};
    is_main_thread = true;
    for (int synchronous = 0; synchronous < 2; synchronous++) {
        vista_scene *scene =
            vista_scene_open(land(0),
                             &(vista_scene_options){sizeof(vista_scene_options), &allocator,
                                                    .synchronous = synchronous},
                             &test_error);
        fly(scene, land(0), 30, true);
        vista_scene_destroy(scene);
        assert_int_equal(large_blocks_on_main > 0, synchronous);
    }
}

TEST(closing_with_loads_in_flight_leaves_no_thread_handle_or_allocation)
{
    size_t none = 0;
    const vista_allocator allocator = {sizeof allocator, &none, allocate, release};
    const vista_scene_options options = {sizeof options, &allocator, .loader_threads = 3};
    const char *path = land(0);
    const int threads = count_threads(), files = count_open_files();
    for (int frames = 1; frames < 12; frames++) {
        vista_scene *scene = vista_scene_open(path, &options, &test_error);
        assert_ok(vista_scene_set(scene, "paging.maxInFlight", VISTA_NUMBER(500), &test_error));
        fly(scene, path, frames, frames % 2);
        vista_scene_destroy(scene);
        require(blocks == 0 && count_open_files() == files);
    }
    /* A joined thread may take a moment to leave the list. */
    for (int tries = 0; tries < 500 && count_threads() > threads; tries++)
        vista_sleep(0.01);
    require(count_threads() <= threads);
}

TEST(a_file_that_is_replaced_keeps_streaming_until_it_is_reloaded)
{
    const char *path = scratch_path("live.vista");
    assert_int_equal(run("cp %s %s", land(0), path).status, 0);
    vista_scene *scene = vista_scene_open(
        path, &(vista_scene_options){sizeof(vista_scene_options), .loader_threads = 2},
        &test_error);
    const uint64_t old_hash = vista_scene_world(scene)->content_hash;
    assert_int_equal(run("cp %s %s.new && mv %s.new %s", land(1), path, path, path).status, 0);
    fly(scene, path, 60, false);
    assert_ok(vista_scene_reload(scene, path, NULL, &test_error));
    fly(scene, path, 100, true);
    require(vista_scene_world(scene)->content_hash != old_hash);
    vista_scene_destroy(scene);
}

TEST(a_damaged_blob_costs_that_blob_only)
{
    const char *path = scratch_path("damaged.vista");
    sqlite3 *db;
    assert_int_equal(run("cp %s %s", land(0), path).status, 0);
    require(!sqlite3_open(path, &db));
    require(!sqlite3_exec(db,
                          "UPDATE blobs SET data = zeroblob(40) WHERE hash = (SELECT hash FROM "
                          "tiles WHERE layer = 'trees' AND x = 8 AND z = 8)",
                          NULL, NULL, NULL));
    sqlite3_close(db);
    vista_scene *scene = vista_scene_open(path, NULL, &test_error);
    vista_paging_stats stats = VISTA_PAGING_STATS_INIT;
    int reports = 0;
    assert_ok(vista_lease_take(scene, &(vista_lease_def){sizeof(vista_lease_def), .radius = 1e4},
                               NULL, &test_error));
    for (int i = 0; i < 200; i++) {
        const vista_frame *frame = vista_scene_update(scene, i);
        for (uint32_t at = 0; at < frame->failure_count; at++, reports++)
            require(strstr(frame->failures[at], "trees tile 0/8/8") &&
                    strstr(frame->failures[at], "damaged.vista"));
        vista_scene_wait(scene);
    }
    vista_paging_read_stats(scene, &stats);
    require(reports == 1 && stats.instances == vista_scene_world(scene)->instance_count - 100);
    vista_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waiting_makes_a_run_the_same_for_any_number_of_threads),
        cmocka_unit_test(with_threads_no_blob_is_decoded_during_an_update),
        cmocka_unit_test(closing_with_loads_in_flight_leaves_no_thread_handle_or_allocation),
        cmocka_unit_test(a_file_that_is_replaced_keeps_streaming_until_it_is_reloaded),
        cmocka_unit_test(a_damaged_blob_costs_that_blob_only)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
