/* Paths and URLs: what is shown of them, and that a trace finds its world all the same. */
#include <unistd.h>
#include <vistalod/vistalod.h>

#include "store/bundle/tile_cache.h"
#include "store/platform/place.h"
#include "tests/bundle/traces.h"
#include "tests/support/support.h"
#include "tests/synth/synth.h"

TEST(a_url_is_shown_without_its_secrets)
{
    static const char *const pairs[][2] = {
        {"https://ann:pw@host:81/a/b?sig=1#x", "https://host:81/a/b"},
        {"http://ann:p@ss@host/", "http://host/"},
        {"http://ann:p/s?s@host/w", "http://host/w"},
        {"http://host/@scope/w?to=a@b", "http://host/@scope/w"},
        {"http://[::1]:81/@w", "http://[::1]:81/@w"},
        {"folder/what?.vista", "folder/what?.vista"}};
    for (size_t i = 0; i < VISTA_COUNT_OF(pairs); i++) {
        char text[128];
        vista_place_public(pairs[i][0], text, sizeof text);
        assert_string_equal(text, pairs[i][1]);
        snprintf(text, sizeof text, "see '%s', or %s: why?", pairs[i][0], pairs[i][0]);
        vista_hide_secrets(text);
        assert_string_equal(text, text_of("see '%s', or %s: why?", pairs[i][1], pairs[i][1]));
    }
}

static const char *private_world(void)
{
    const char *world = scratch_path("home/.quux/client x/w.vista");
    assert_int_equal(
        run("mkdir -p '%s' '%s'", scratch_path("home/.quux/client x"), scratch_path("out")).status,
        0);
    assert_ok(synth_write(world, &(synth_spec){2, .trees = 5}, &test_error));
    return world;
}

static void assert_replays(const char *trace)
{
    require(cJSON_IsTrue(
        json_at(run_json("cd / && vistalod replay '%s' --json", trace), "matchesRecording")));
}

TEST(a_trace_and_its_report_name_no_folder_and_the_world_is_found)
{
    const char *world = private_world(), *trace = scratch_path("out/run.trace"),
               *site = scratch_path("home/.quux/site");
    run_json("vistalod bundle '%s' -o %s --json", world, site);
    run_json("vistalod fly '%s' --sync --fps 1 --trace %s --json", world, trace);
    assert_replays(trace);
    require(trace_holds(trace, "w.vista") && !trace_holds(trace, "quux") &&
            !trace_holds(trace, scratch_path("")));

    const char *path =
        scratch_file("still.csv", "time,x,y,z,yaw,pitch\n0,9,70,9,135,0\n9,9,70,9,135,0\n");
    run("cd %s/packs && rm \"$(ls -S | head -n 1)\"", site);
    const outcome flown =
        run("vistalod fly %s/ --sync --fps 4 --path %s --trace %s", site, path, trace);
    assert_contains(flown.err, ": site/packs/");
    const outcome told = run("vistalod inspect %s -o %s", trace, scratch_path("out/r.html"));
    assert_contains(told.out, "site/packs/");
    require(!strstr(flown.err, "quux") && !strstr(told.out, ".quux") &&
            !trace_holds(trace, ".quux"));
    assert_int_equal(run("grep -c quux %s", scratch_path("out/r.html")).status, 1);
}

TEST(a_trace_finds_a_world_that_was_moved_beside_it)
{
    const char *world = private_world(), *trace = scratch_path("out/run.trace");
    run_json("vistalod fly '%s' --sync --fps 1 --trace %s --json", world, trace);
    assert_int_equal(run("mv '%s' %s", world, scratch_path("out")).status, 0);
    assert_replays(trace);
}

TEST(a_name_that_sqlite_gives_a_meaning_is_a_name)
{
    static const char *const names[] = {"x=%41#&.vista", "file:a.vista",
                                        ":memory:", "what?x=%41#.vista"};
    const char *trace = IS_WINDOWS ? "file#" : "file:"; /* Windows allows no ':' or '?' in a name */
    const char *world = private_world();
    for (size_t i = 0; i < (IS_WINDOWS ? 1 : VISTA_COUNT_OF(names)); i++) {
        run_json("cd %s && cp '%s' '%s' && vistalod fly '%s' --sync --fps 1 --trace '%s%zu' --json",
                 scratch_path(""), world, names[i], names[i], trace, i);
        assert_replays(scratch_path(text_of("%s%zu", trace, i)));
    }
}

TEST(a_path_may_have_the_systems_own_separator)
{
    const char *slash = IS_WINDOWS ? "\\" : "/";
    run_json("cd %s && vistalod bundle '%s' -o slashes --json", scratch_path(""), private_world());
    run_json("cd %s && vistalod verify 'slashes%smanifest.json' --json", scratch_path(""), slash);
    run_json("cd %s && vistalod verify 'slashes%s' --json", scratch_path(""), slash);
}

TEST(a_cache_is_read_where_nothing_can_be_written)
{
#ifdef _WIN32 /* it has no user to become, and a folder cannot be made read-only */
    skip();
#else
    const char *folder = scratch_path("locked"), *path = scratch_path("locked/tiles.cache");
    const uint8_t bytes[] = "a blob";
    vista_tile_cache *cache;
    run("mkdir %s", folder);
    assert_ok(vista_tile_cache_open(NULL, path, 1 << 20, &cache, &test_error));
    vista_tile_cache_put(cache, 7, (vista_bytes){bytes, sizeof bytes}, false);
    vista_tile_cache_close(cache);
    run("chmod 755 %s && chmod 555 %s", scratch_path(""), folder);
    const bool is_root = geteuid() == 0;
    require(!is_root || seteuid(65534) == 0);
    cache = NULL;
    const bool has_blob = vista_tile_cache_open(NULL, path, 1 << 20, &cache, NULL) == VISTA_OK &&
                          vista_tile_cache_has(cache, 7);
    vista_tile_cache_close(cache);
    require(!is_root || seteuid(0) == 0);
    run("chmod 755 %s", folder);
    require(has_blob);
#endif
}

TEST(a_cache_of_the_first_release_loses_its_passwords_and_keeps_its_worlds)
{
    const char *path = scratch_path("old.cache");
    const vista_bytes manifest = {(const uint8_t *)"{}", 2};
    vista_buffer recalled = {0};
    vista_tile_cache *cache;
    assert_ok(vista_tile_cache_open(NULL, path, 1 << 20, &cache, &test_error));
    vista_tile_cache_remember(cache, "http://ann:hush@host/manifest.json", 0, manifest);
    require(!strstr(run("vistalod cache usage %s", path).out, "hush"));
    vista_tile_cache_remember(cache, "http://other/manifest.json", 0, manifest);
    require(vista_tile_cache_recall(cache, "http://host/manifest.json", 0, &recalled));
    vista_buffer_free(&recalled);
    vista_tile_cache_close(cache);
    assert_int_equal(run("grep -c hush %s", path).status, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_url_is_shown_without_its_secrets),
        cmocka_unit_test(a_trace_and_its_report_name_no_folder_and_the_world_is_found),
        cmocka_unit_test(a_trace_finds_a_world_that_was_moved_beside_it),
        cmocka_unit_test(a_name_that_sqlite_gives_a_meaning_is_a_name),
        cmocka_unit_test(a_path_may_have_the_systems_own_separator),
        cmocka_unit_test(a_cache_is_read_where_nothing_can_be_written),
        cmocka_unit_test(a_cache_of_the_first_release_loses_its_passwords_and_keeps_its_worlds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
