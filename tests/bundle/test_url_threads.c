#include <time.h>
#include <vistalod/vistalod.h>

#include "store/http/http.h"
#include "store/offline/publish.h"
#include "store/platform/platform.h"
#include "tests/bundle/host.h"
#include "tests/bundle/traces.h"
#include "tests/support/support.h"
#include "tests/synth/synth.h"

static host server;
static vista_publication published;
static double now;
static const char *first_failure;

static void publish(int edit)
{
    const synth_spec spec = {3, .cells = 32, .trees = 1000, .imagery = true, .edit = edit};
    vista_archive world;
    published = (vista_publication){0};
    assert_ok(synth_write(scratch_path("w.vista"), &spec, &test_error));
    assert_ok(vista_archive_open(&world, scratch_path("w.vista"), NULL, &test_error));
    assert_ok(vista_publish(&world, scratch_path("bundle"), &published, &test_error));
    vista_archive_close(&world);
}

static void set_fault(fault how, int failures)
{
    server.fault = how;
    server.failures = failures;
    server.spared = server.pack_requests = 0;
}

static vista_scene *open_scene(vista_scene_options options)
{
    options.size = sizeof options;
    vista_scene *scene = vista_scene_open(server.url, &options, &test_error);
    assert_string_equal(scene ? "" : test_error.message, "");
    return scene;
}

/* Returns the stats once all has arrived, or with `until_failure` once some of it keeps failing. */
static vista_paging_stats look(vista_scene *scene, double x, double height, bool until_failure)
{
    const vista_view view = {sizeof view, .position = {x, height, x}, .forward = {0, -1, 0},
                             .up = {0, 0, -1}};
    vista_paging_stats stats = VISTA_PAGING_STATS_INIT;
    assert_ok(vista_view_set(scene, 0, &view, &test_error));
    first_failure = "";
    for (int quiet = 0; quiet < 3 && !(until_failure && stats.given_up);) {
        const vista_frame *frame = vista_scene_update(scene, now += 1);
        if (frame->failure_count && !*first_failure)
            first_failure = text_of("%s", frame->failures[0]);
        vista_scene_wait(scene);
        vista_paging_read_stats(scene, &stats);
        quiet = vista_view_progress(scene, 0) < 1 || stats.in_flight + stats.queued ? 0 : quiet + 1;
    }
    return stats;
}

static vista_paging_stats look_from(vista_scene *scene, double x, double height)
{
    return look(scene, x, height, false);
}

static vista_paging_stats visit(vista_scene_options options)
{
    vista_scene *scene = open_scene(options);
    const vista_paging_stats stats = look_from(scene, 100, 200);
    vista_scene_destroy(scene);
    return stats;
}

TEST(neighbours_share_a_request_and_an_ignored_range_costs_each_pack_once)
{
    set_fault(FAULT_NONE, 0);
    const vista_paging_stats stats = visit((vista_scene_options){.synchronous = true});
    assert_int_equal(stats.failed_loads, 0);
    assert_in_range(server.pack_requests, 1, stats.loads / 2);
    set_fault(FAULT_IGNORES_RANGE, -1);
    assert_int_equal(visit((vista_scene_options){0}).loads, stats.loads);
    assert_in_range(server.pack_requests, 1, published.packs);
}

TEST(each_fault_is_named_and_outlasted_and_the_ground_stays)
{
    static const char *const messages[] = {
        [FAULT_404] = "answered 404",       [FAULT_429] = "answered 429",
        [FAULT_500] = "answered 500",       [FAULT_DROPS] = "partial file",
        [FAULT_SHORT] = "too short",        [FAULT_ERROR_PAGE] = "too short",
        [FAULT_WRONG_BYTES] = "other bytes"};
    for (fault how = FAULT_404; how <= FAULT_WRONG_BYTES; how++) {
        if (!messages[how])
            continue;
        set_fault(FAULT_NONE, 0);
        vista_scene *scene = open_scene((vista_scene_options){0});
        look_from(scene, 100, 25000);
        set_fault(how, -1);
        assert_true(look(scene, 100, 200, true).given_up > 0);
        assert_contains(first_failure, messages[how]);
        assert_contains(first_failure, server.url);
        assert_true(vista_scene_draws(scene, 0)->tile_count > 0);
        set_fault(how, 2);
        assert_int_equal(look_from(scene, 100, 200).given_up, 0);
        vista_scene_destroy(scene);
    }
}

TEST(opening_tries_again_after_a_stall_and_names_an_error_page)
{
    set_fault(FAULT_STALLS, 1);
    server.spared = 1;
    assert_int_equal(visit((vista_scene_options){.stall_seconds = 0.9}).given_up, 0);
    set_fault(FAULT_ERROR_PAGE, -1);
    assert_null(vista_scene_open(server.url, NULL, &test_error));
    assert_contains(test_error.message, "manifest.json: it is a web page");
}

TEST(a_second_visit_needs_no_network_and_the_cache_can_be_read)
{
    const vista_scene_options cached = {.cache_path = scratch_path("cache")};
    set_fault(FAULT_NONE, 0);
    const uint64_t loads = visit(cached).loads;
    set_fault(FAULT_NONE, 0);
    assert_int_equal(visit(cached).loads, loads);
    assert_int_equal(server.pack_requests, 0);
    set_fault(FAULT_DROPS, -1);
    assert_int_equal(visit(cached).loads, loads);
    assert_int_equal(run("vistalod verify %s", cached.cache_path).status, 0);
}

TEST(an_add_on_streams_from_a_url_into_the_same_cache)
{
    const vista_mount_def beside = {sizeof beside, .has_offset = true, .offset = {-2048}};
    for (int visits = 0; visits < 2; visits++) {
        set_fault(FAULT_NONE, 0);
        vista_scene *scene = open_scene((vista_scene_options){.cache_path = scratch_path("both")});
        const uint64_t alone = look_from(scene, 100, 200).loads;
        vista_mount mount;
        assert_ok(
            vista_scene_mount(scene, text_of("%s?isle", server.url), &beside, &mount, &test_error));
        const vista_paging_stats stats = look_from(scene, 100, 200);
        require(stats.loads > alone && !stats.failed_loads &&
                vista_ground_at(scene, -50, 100, NULL));
        require(visits == 0 || server.pack_requests == 0);
        assert_ok(vista_scene_unmount(scene, mount, &test_error));
        look_from(scene, 100, 200);
        require(!vista_ground_at(scene, -50, 100, NULL));
        vista_scene_destroy(scene);
    }
}

TEST(a_cache_does_not_take_one_query_for_another)
{
    const vista_scene_options cached = {sizeof cached, .cache_path = scratch_path("queries")};
    set_fault(FAULT_NONE, 0);
    for (int visits = 0; visits < 3; visits++)
        vista_scene_destroy(
            vista_scene_open(text_of("%s?world=%d", server.url, visits), &cached, NULL));
    const cJSON *usage = run_json("vistalod cache usage %s --json", cached.cache_path);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(usage, "worlds")), 1);
    set_fault(FAULT_500, -1);
    assert_null(vista_scene_open(text_of("%s?world=other", server.url), &cached, NULL));
    vista_scene *scene = vista_scene_open(text_of("%s?world=2", server.url), &cached, NULL);
    assert_non_null(scene);
    vista_scene_destroy(scene);
}

TEST(two_processes_share_a_cache_within_its_cap)
{
    enum { CAP = 150000 };
    uint64_t size;
    const char *cache = scratch_path("shared"),
               *fly = text_of("vistalod fly %s --sync --fps 0.2 --json --cache %s --cache-bytes %d",
                              server.url, cache, CAP);
    set_fault(FAULT_NONE, 0);
    assert_true(published.bytes > 2 * CAP);
    const outcome ran = run("%s & %s && wait $!", fly, fly);
    assert_string_equal(ran.err, "");
    assert_int_equal(ran.status, 0);
    assert_ok(vista_file_size(cache, &size, &test_error));
    assert_in_range(size, CAP / 2, CAP);
    assert_int_equal(run("vistalod verify %s", cache).status, 0);
    assert_contains(
        run("vistalod fly %s --sync --fps 0.2 --cache %s", server.url, scratch_path("w.vista")).err,
        "not a Vistalod tile cache");
    assert_int_equal(run("vistalod verify %s", scratch_path("w.vista")).status, 0);
}

TEST(a_reload_finds_blobs_below_pages_that_it_kept)
{
    set_fault(FAULT_NONE, 0);
    vista_scene *scene = open_scene((vista_scene_options){0});
    look_from(scene, 100, 25000);
    const uint64_t before = vista_scene_world(scene)->content_hash;
    publish(1);
    assert_ok(vista_scene_reload(scene, server.url, NULL, &test_error));
    assert_int_equal(look_from(scene, 1900, 200).failed_loads, 0);
    assert_true(vista_scene_world(scene)->content_hash != before);
    vista_scene_destroy(scene);
}

TEST(a_reply_that_trickles_is_dropped)
{
    set_fault(FAULT_NONE, 0);
    vista_scene *scene = open_scene((vista_scene_options){.stall_seconds = 0.9});
    set_fault(FAULT_TRICKLES, 1);
    assert_true(look_from(scene, 100, 200).failed_loads > 0);
    vista_scene_destroy(scene);
}

/* The scene's clock runs far ahead here, so only the real one can hold the requests back. */
static void assert_pause_is_kept(const char *retry_after)
{
    vista_scene *scene = open_scene((vista_scene_options){.synchronous = true});
    vista_scene *other = open_scene((vista_scene_options){.synchronous = true});
    server.retry_after = retry_after;
    set_fault(FAULT_429, 1);
    look(scene, 100, 200, true);
    assert_contains(first_failure, "the server asked for a pause");
    look(other, 100, 200, true);
    assert_int_equal(server.pack_requests, 1);
    look_from(scene, 100, 200);
    server.retry_after = NULL;
    vista_scene_destroy(scene);
    vista_scene_destroy(other);
}

TEST(retry_after_holds_for_the_whole_host_as_seconds_or_a_date)
{
    char date[64];
    set_fault(FAULT_NONE, 0);
    assert_pause_is_kept("3");
    const time_t then = time(NULL) + 5;
    strftime(date, sizeof date, "%a, %d %b %Y %H:%M:%S GMT", gmtime(&then));
    assert_pause_is_kept(date);
}

TEST(a_host_that_is_down_gets_few_requests_whatever_it_answers)
{
    static const fault faults[] = {FAULT_404, FAULT_429, FAULT_ERROR_PAGE};
    for (size_t i = 0; i < VISTA_COUNT_OF(faults); i++) {
        set_fault(FAULT_NONE, 0);
        vista_scene *scene = open_scene((vista_scene_options){0});
        look_from(scene, 100, 25000);
        set_fault(faults[i], -1);
        while (look(scene, 100, 200, true).failed_loads < 3000) {
        }
        assert_in_range(server.pack_requests, 1, 60);
        vista_scene_destroy(scene);
    }
}

TEST(a_damaged_or_unwritable_cache_stops_nothing)
{
    const char *cache = scratch_path("damaged"),
               *fly = text_of("vistalod fly %s --sync --fps 0.2 --cache", server.url);
    set_fault(FAULT_NONE, 0);
    const uint64_t loads = visit((vista_scene_options){.cache_path = cache}).loads;
    assert_int_equal(run("truncate -s 8192 %s && cp %s %s.copy", cache, cache, cache).status, 0);
    assert_contains(run("vistalod cache usage %s", cache).err, "`vistalod cache clear` mends it");
    assert_near(json_number(run_json("vistalod cache clear %s.copy --json", cache), "blobs"), 0, 0);
    for (int visits = 0; visits < 2; visits++) {
        set_fault(FAULT_NONE, 0);
        assert_int_equal(visit((vista_scene_options){.cache_path = cache}).loads, loads);
    }
    assert_int_equal(server.pack_requests, 0); /* it was made anew */

    const char *const useless[] = {scratch_path("no/such/folder"),
                                   scratch_file("notes", "some text of my own"), scratch_path("")};
    for (size_t i = 0; i < VISTA_COUNT_OF(useless); i++) {
        const outcome flown = run("%s %s", fly, useless[i]);
        assert_contains(flown.err, "streaming goes on without a cache");
        assert_int_equal(flown.status, 0);
    }
    assert_string_equal(run("cat %s", useless[1]).out, "some text of my own");
}

TEST(a_password_and_a_signature_reach_the_host_and_nothing_else)
{
    const char *folder = scratch_path("secrets"),
               *url = text_of("'http://ann:hush%%21@%s?sig=hush%%2F#hush'",
                              server.url + strlen("http://"));
    set_fault(FAULT_NONE, 0);
    server.query = "sig=hush%2F";
    server.authorization = "Basic YW5uOmh1c2gh";
    assert_int_equal(run("mkdir %s && vistalod verify %s", folder, url).status, 0);
    assert_contains(run("vistalod info %s", server.url).err, "answered 403");
    set_fault(FAULT_404, -1);
    server.spared = 12;
    const char *path =
        scratch_file("hop.csv", "time,x,y,z,yaw,pitch\n0,0,99,0,0,-30\n9,2000,99,2000,0,-30\n");
    const outcome flown =
        run("cd %s && vistalod fly %s --path %s --sync --fps 4 --trace t.trace --cache c.db",
            folder, url, path);
    assert_contains(flown.err, "answered 404");
    set_fault(FAULT_NONE, 0);
    const outcome rest = run("cd %s && { vistalod inspect t.trace -o t.html; vistalod inspect %s "
                             "-o w.html; vistalod why t.trace --at 8;"
                             "vistalod cache usage c.db; vistalod replay t.trace; vistalod info "
                             "x%s; vistalod bake %s -o x.vista; } 2>&1",
                             folder, url, url, url);
    server.query = server.authorization = NULL;
    assert_contains(rest.out, server.url);
    require(!strstr(flown.err, "hush") && !strstr(rest.out, "hush"));
    assert_string_equal(run("cd %s && ls t.html w.html >/dev/null && grep -l hush *", folder).out,
                        "");
    require(!trace_holds(text_of("%s/t.trace", folder), "hush") &&
            trace_holds(text_of("%s/t.trace", folder), server.url));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbours_share_a_request_and_an_ignored_range_costs_each_pack_once),
        cmocka_unit_test(each_fault_is_named_and_outlasted_and_the_ground_stays),
        cmocka_unit_test(opening_tries_again_after_a_stall_and_names_an_error_page),
        cmocka_unit_test(a_second_visit_needs_no_network_and_the_cache_can_be_read),
        cmocka_unit_test(an_add_on_streams_from_a_url_into_the_same_cache),
        cmocka_unit_test(a_cache_does_not_take_one_query_for_another),
        cmocka_unit_test(two_processes_share_a_cache_within_its_cap),
        cmocka_unit_test(a_reply_that_trickles_is_dropped),
        cmocka_unit_test(retry_after_holds_for_the_whole_host_as_seconds_or_a_date),
        cmocka_unit_test(a_host_that_is_down_gets_few_requests_whatever_it_answers),
        cmocka_unit_test(a_damaged_or_unwritable_cache_stops_nothing),
        cmocka_unit_test(a_password_and_a_signature_reach_the_host_and_nothing_else),
        cmocka_unit_test(a_reload_finds_blobs_below_pages_that_it_kept)};
    if (!vista_curl_access()) {
        puts("this build has no libcurl");
        return EXIT_SKIPPED;
    }
    publish(0);
    host_start(&server, scratch_path("bundle"));
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    host_stop(&server);
    return failed;
}
