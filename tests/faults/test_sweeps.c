/* Fails the Nth allocation and the Nth read, for every N. Each call that fails must say why and
 * work when it is made again, and the result must be that of a run with no failure. The sanitizer
 * build finds what leaks. */
#include <vistalod/vistalod.h>

#include "src/base/hash.h"
#include "store/http/http.h"
#include "store/offline/publish.h"
#include "tests/bundle/host.h"
#include "tests/faults/failing.h"
#include "tests/support/support.h"
#include "tests/synth/synth.h"

#define AT_SECOND_TRY(call)                                                                        \
    do {                                                                                           \
        test_error = (vista_error){0};                                                             \
        if ((call) != VISTA_OK) {                                                                  \
            require(failing_disarm() && test_error.status && *test_error.message);                 \
            assert_ok(call);                                                                       \
        }                                                                                          \
    } while (0)

static const char *worlds[2], *bundle, *output;
static struct {
    const char *place, *next, *trace;
    vista_scene_options options;
} game;

static void sweep(uint64_t (*play)(void), failure kind)
{
    const uint64_t expected = play();
    const int descriptors = count_open_files();
    long nth = 0;
    for (bool failed = true; failed;) {
        failing_arm(kind, ++nth);
        const uint64_t result = play();
        failed = failing_disarm();
        if (result != expected)
            fail_msg("failure %ld of kind %d changes the result", nth, kind);
    }
    require(nth > 2 && (game.options.cache_path || count_open_files() == descriptors));
}

static uint64_t settle(vista_scene *scene, double *time)
{
    vista_paging_stats stats = VISTA_PAGING_STATS_INIT;
    for (int quiet = 0, updates = 0; quiet < 3; updates++) {
        require(updates < 200);
        const vista_frame *frame = vista_scene_update(scene, *time += 1);
        vista_scene_wait(scene);
        vista_paging_read_stats(scene, &stats);
        const bool busy = frame->loaded_count || stats.in_flight || stats.queued ||
                          stats.out_of_memory || vista_view_progress(scene, 0) < 1;
        quiet = busy ? 0 : quiet + 1;
    }
    return vista_hash_mix(vista_scene_draws(scene, 0)->triangle_count + stats.given_up,
                          vista_scene_world(scene)->content_hash);
}

static vista_status open_game(vista_scene **scene)
{
    game.options.size = sizeof game.options;
    *scene = vista_scene_open(game.place, &game.options, &test_error);
    return *scene ? VISTA_OK : VISTA_ERROR_IO;
}

static uint64_t play(void)
{
    const vista_view view = {sizeof view, .position = {100, 70, 300}};
    const vista_lease_def lease = {sizeof lease, {100, 0, 100}, 50};
    const vista_group_def group = {sizeof group, .position = {100, 60, 200}, .model = "rock"};
    vista_scene *scene;
    double time = 0;
    if (game.options.cache_path)
        remove(game.options.cache_path);
    AT_SECOND_TRY(open_game(&scene));
    if (game.trace)
        AT_SECOND_TRY(vista_trace_begin(scene, game.trace, 0, &test_error));
    AT_SECOND_TRY(vista_view_set(scene, 0, &view, &test_error));
    AT_SECOND_TRY(vista_lease_take(scene, &lease, NULL, &test_error));
    AT_SECOND_TRY(vista_group_add(vista_scene_lod(scene), &group, NULL, &test_error));
    uint64_t result = settle(scene, &time);
    if (game.next) {
        AT_SECOND_TRY(vista_scene_reload(scene, game.next, &game.options, &test_error));
        result = vista_hash_mix(result, settle(scene, &time));
    }
    vista_scene_destroy(scene);
    return result;
}

static void begin_game(const char *place, vista_scene_options options)
{
    memset(&game, 0, sizeof game);
    game.place = place;
    game.options = options;
}

TEST(a_world_file_is_opened_streamed_reloaded_and_closed)
{
    begin_game(worlds[0], (vista_scene_options){.synchronous = true});
    sweep(play, FAIL_SQLITE_ALLOCATION);
    game.next = worlds[1];
    sweep(play, FAIL_ALLOCATION);
    sweep(play, FAIL_READ);
}

TEST(a_bundle_is_streamed_on_threads)
{
    begin_game(bundle, (vista_scene_options){.loader_threads = 2});
    sweep(play, FAIL_ALLOCATION);
    sweep(play, FAIL_JSON_ALLOCATION);
    sweep(play, FAIL_READ);
}

TEST(a_url_is_streamed_into_a_cache)
{
    host server;
    if (!vista_curl_access())
        skip();
    host_start(&server, bundle);
    begin_game(server.url,
               (vista_scene_options){.synchronous = true, .cache_path = scratch_path("cache")});
    failing_spare_other_threads(true);
    sweep(play, FAIL_ALLOCATION);
    failing_spare_other_threads(false);
    host_stop(&server);
}

TEST(a_trace_is_recorded)
{
    begin_game(bundle, (vista_scene_options){.synchronous = true});
    game.trace = scratch_path("game.trace");
    sweep(play, FAIL_ALLOCATION);
}

static vista_status read_hash(const char *place, uint64_t *hash)
{
    vista_reader *reader = vista_reader_open(place, &test_error);
    *hash = reader ? vista_reader_content_hash(reader) : 0;
    vista_reader_close(reader);
    return *hash ? VISTA_OK : VISTA_ERROR_IO;
}

static uint64_t put_layer(void)
{
    const vista_layer_def layer = {
        sizeof layer, "notes", 100, 1, &(vista_tile_key){0}, (const void *[]){"abc"},
        (size_t[]){3}};
    uint64_t hash;
    remove(output);
    require(link_file(worlds[0], output));
    AT_SECOND_TRY(vista_world_put_layer(output, &layer, &test_error));
    AT_SECOND_TRY(read_hash(output, &hash));
    return hash;
}

static vista_status publish(const char *folder)
{
    vista_archive world;
    VISTA_TRY(vista_archive_open(&world, worlds[0], NULL, &test_error));
    const vista_status status = vista_publish(&world, folder, &(vista_publication){0}, &test_error);
    vista_archive_close(&world);
    return status;
}

static uint64_t publish_again(void)
{
    uint64_t hash;
    AT_SECOND_TRY(publish(output));
    AT_SECOND_TRY(read_hash(output, &hash));
    return hash;
}

TEST(a_layer_is_put_and_a_bundle_is_published)
{
    begin_game(NULL, (vista_scene_options){0});
    output = scratch_path("layered.vista");
    sweep(put_layer, FAIL_ALLOCATION);
    sweep(put_layer, FAIL_JSON_ALLOCATION);
    sweep(put_layer, FAIL_READ);
    output = scratch_path("site");
    sweep(publish_again, FAIL_ALLOCATION);
    sweep(publish_again, FAIL_JSON_ALLOCATION);
    sweep(publish_again, FAIL_READ);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_file_is_opened_streamed_reloaded_and_closed),
        cmocka_unit_test(a_bundle_is_streamed_on_threads),
        cmocka_unit_test(a_url_is_streamed_into_a_cache), cmocka_unit_test(a_trace_is_recorded),
        cmocka_unit_test(a_layer_is_put_and_a_bundle_is_published)};
    failing_install();
    for (int edit = 0; edit < 2; edit++) {
        const synth_spec spec = {0,
                                 .cells = 2,
                                 .imagery = true,
                                 .trees = 5,
                                 .houses = 1,
                                 .proxies = true,
                                 .data_range = 900,
                                 .edit = edit,
                                 .config = "{\"profile\": \"low\"}"};
        worlds[edit] = scratch_path(edit ? "edited.vista" : "first.vista");
        assert_ok(synth_write(worlds[edit], &spec, &test_error));
    }
    assert_ok(publish(bundle = scratch_path("bundle")));
    return cmocka_run_group_tests(tests, NULL, NULL);
}
