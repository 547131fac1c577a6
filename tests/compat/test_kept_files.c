/* The files that scripts/keep-release made with each release still read, and newer ones do not. */
#include <sqlite3.h>
#include <vistalod/vistalod.h>

#include "store/http/http.h"
#include "store/platform/platform.h"
#include "tests/bundle/host.h"
#include "tests/support/support.h"

static const char *release;

/* The tests work on copies, since to read a cache or a trace can write beside it. */
static const char *copy_of(const char *name)
{
    const char *copy = scratch_path(name);
    assert_int_equal(run("rm -rf '%s' && cp -r '" SOURCE_DIR "/tests/compat/%s/%s' '%s'", copy,
                         release, name, copy)
                         .status,
                     0);
    return copy;
}

static void change(const char *database, const char *sql)
{
    sqlite3 *db;
    require(sqlite3_open(database, &db) == SQLITE_OK);
    require(sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK);
    sqlite3_close(db);
}

static void assert_is_the_hamlet(const char *world)
{
    static const char *const facts[] = {"contentHash", "bounds",           "tiles",
                                        "instances",   "terrainTriangles", "formatVersion"};
    const cJSON *then = run_json("cat '%s'", copy_of("info.json"));
    const cJSON *now = run_json("vistalod info '%s' --json", world);
    for (size_t i = 0; i < VISTA_COUNT_OF(facts); i++)
        require(cJSON_Compare(json_at(now, facts[i]), json_at(then, facts[i]), true));
    assert_int_equal(run("vistalod verify '%s'", world).status, 0);
    assert_near(json_number(run_json("vistalod probe '%s' --at 0,-40 --json", world), "height"),
                100, 1);
    assert_contains(run("vistalod properties '%s' 7", world).out, "Ada");
}

static void assert_flies(const char *world, const char *options)
{
    const cJSON *flight = run_json("vistalod fly '%s' --path '%s' --fps 10 --sync --json %s", world,
                                   copy_of("path.csv"), options);
    require(json_number(flight, "peakInstances") > 3 && json_number(flight, "failedLoads") == 0);
}

TEST(the_world_and_the_bundle_hold_what_they_did)
{
    const char *const worlds[] = {copy_of("world.vista"), copy_of("bundle")};
    for (size_t i = 0; i < VISTA_COUNT_OF(worlds); i++) {
        assert_is_the_hamlet(worlds[i]);
        assert_flies(worlds[i], "");
    }
}

TEST(the_cache_spares_every_download)
{
    host server = {0};
    const char *cache = copy_of("tiles.cache");
    assert_contains(run("vistalod cache usage '%s'", cache).out, "http://127.0.0.1:");
    if (!vista_curl_access())
        skip();
    host_start(&server, copy_of("bundle"));
    assert_flies(server.url, text_of("--cache '%s'", cache));
    host_stop(&server);
    assert_int_equal(server.pack_requests, 0);
}

TEST(the_trace_replays_exactly)
{
    const cJSON *replay = run_json("vistalod replay '%s' --world '%s' --json", copy_of("run.trace"),
                                   copy_of("world.vista"));
    require(cJSON_IsTrue(json_at(replay, "matchesRecording")));
}

static void assert_refused(const char *command, const char *path, const char *message)
{
    const outcome ran = run("vistalod %s '%s'", command, path);
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, message);
}

static const char *newer(const char *database)
{
    const char *copy = copy_of(database);
    change(copy, "PRAGMA user_version = 99");
    return copy;
}

TEST(a_newer_file_is_refused_with_both_versions)
{
    assert_refused("info", newer("world.vista"), "version 99 is newer than 2,");
    assert_refused("cache usage", newer("tiles.cache"), "version 99 is not 1,");
    assert_refused("replay", newer("run.trace"), "version 99 is newer than 2,");

    const char *bundle = copy_of("bundle");
    run("sed -i -E 's/\"version\":\\s*1/\"version\":99/' '%s/manifest.json'", bundle);
    assert_refused("info", bundle, "version 99 is newer than 2,");
}

static vista_status keep_start(void *path, const void *events, size_t size, vista_error *error)
{
    uint8_t *copy = malloc(size);
    require(copy && size > 28);
    memcpy(copy, events, size);
    copy[24] = 99; /* after the event's head and "VISTRACE" */
    const vista_status status = vista_file_write(path, copy, size, error);
    free(copy);
    return status == VISTA_OK ? VISTA_ERROR_LIMIT : status;
}

TEST(a_newer_stream_of_events_is_refused_with_both_versions)
{
    const char *path = scratch_path("stream.trace");
    vista_scene *scene = vista_scene_create(NULL, NULL);
    assert_ok(vista_trace_begin_with(
        scene, &(vista_trace_sink){sizeof(vista_trace_sink), (void *)path, keep_start},
        &test_error));
    vista_scene_update(scene, 0);
    vista_scene_destroy(scene);
    assert_refused("replay", path, "version 99 is newer than 2,");
}

int main(void)
{
    static const char *const releases[] = {"0.1"};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_world_and_the_bundle_hold_what_they_did),
        cmocka_unit_test(the_cache_spares_every_download),
        cmocka_unit_test(the_trace_replays_exactly),
        cmocka_unit_test(a_newer_file_is_refused_with_both_versions),
        cmocka_unit_test(a_newer_stream_of_events_is_refused_with_both_versions)};
    int failures = 0;
    for (size_t i = 0; i < VISTA_COUNT_OF(releases); i++) {
        release = releases[i];
        failures += cmocka_run_group_tests_name(release, tests, NULL, NULL);
    }
    return failures;
}
