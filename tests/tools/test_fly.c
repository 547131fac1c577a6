/* fly, probe, info and the first program. */
#include <sqlite3.h>

#include "tests/support/support.h"
#include "tests/synth/synth.h"

static const synth_spec spec = {5, .cells = 16, .trees = 50, .houses = 2};

static const char *world(void)
{
    static const char *path;
    if (!path)
        assert_ok(synth_write(path = scratch_path("w.vista"), &spec, &test_error));
    return path;
}

static const char *hash_along(const char *csv)
{
    return json_string(run_json("vistalod fly %s --sync --json --fps 20 --path %s", world(),
                                scratch_file("p.csv", csv)),
                       "decisionHash");
}

TEST(the_tour_has_no_holes_and_one_hash_for_every_kernel_and_thread_count)
{
    const char *line =
        text_of("vistalod fly %s --sync --json --fps 5 --set paging.maxBytes=2e6", world());
    const cJSON *first = run_json("VISTALOD_SIMD=scalar %s", line),
                *second = run_json("%s --threads 3", line);
    assert_string_equal(json_string(first, "simd"), "scalar");
    assert_string_equal(json_string(first, "decisionHash"), json_string(second, "decisionHash"));
    assert_near(json_number(first, "frames"), 301, 0);
    require(json_number(first, "holeFrames") == 0 && json_number(first, "evictions") > 0);
    require(json_number(first, "peakBytes") <= 2e6 && json_number(first, "peakInstances") > 0);
    require(json_number(first, "updateMs.median") <= json_number(first, "updateMs.max"));
}

TEST(cascades_add_lists_and_share_the_cameras_tiles)
{
    const char *line = text_of("vistalod fly %s --sync --json --fps 2", world());
    const cJSON *alone = run_json("%s", line), *lit = run_json("%s --cascades 4", line);
    assert_string_not_equal(json_string(alone, "decisionHash"), json_string(lit, "decisionHash"));
    /* What they see loads sooner, so the peak may move a little. */
    assert_near(json_number(lit, "peakInstances") / json_number(alone, "peakInstances"), 1, 0.05);
    assert_near(json_number(lit, "holeFrames"), 0, 0);
    assert_int_equal(run("%s --cascades 5", line).status, 2);
}

TEST(hole_frames_are_counted_when_ground_is_missing)
{
    const char *path = scratch_path("holed.vista");
    sqlite3 *db;
    assert_int_equal(run("cp %s %s", world(), path).status, 0);
    require(!sqlite3_open(path, &db));
    require(!sqlite3_exec(db,
                          "DELETE FROM blobs WHERE hash IN (SELECT hash FROM tiles WHERE layer = "
                          "'terrain' AND x = 0 AND z = 0)",
                          NULL, NULL, NULL));
    sqlite3_close(db);
    const char *still =
        scratch_file("still.csv", "time,x,y,z,yaw,pitch\n0,100,70,600,0,0\n60,100,70,600,0,0\n");
    const outcome flown = run("vistalod fly %s --sync --json --fps 4 --path %s", path, still);
    cJSON *report = cJSON_Parse(flown.out);
    require(json_number(report, "holeFrames") > 0 && json_number(report, "failedLoads") > 0);
    assert_contains(flown.err, "terrain tile 5/0/0");
    assert_contains(flown.err, "the flight ended without");
    require(flown.status == 1 && cJSON_IsNull(json_at(report, "readyFrame")));
    cJSON_Delete(report);
}

TEST(the_log_has_a_line_for_each_frame_and_real_time_is_kept)
{
    const char *path = scratch_file(
        "short.csv", "time,x,y,z,yaw,pitch\n10,4000,70,4000,350,0\n10.5,4100,70,4000,10,-20\n");
    const char *log = scratch_path("log.jsonl");
    const cJSON *report = run_json("vistalod fly %s --json --path %s --log %s", world(), path, log);
    const cJSON *last = run_json("tail -1 %s", log);
    require(json_number(report, "frames") == 31 && !strcmp(run("wc -l < %s", log).out, "31\n"));
    assert_near(json_number(last, "time"), 10.5, 1e-9);
    require(json_number(last, "residentBytes") > 0 &&
            json_number(last, "residentBytes") <= json_number(report, "peakBytes"));
    assert_int_equal(run("vistalod fly %s --log %s", world(), world()).status, 2);
}

TEST(a_path_as_a_spreadsheet_saves_it_flies_like_a_clean_one)
{
    const char *clean =
        hash_along("time,x,y,z,yaw,pitch\n0,4000.5,70,4000,0,0\n2,4400,70,4000,90,-5\n");
    assert_string_equal(hash_along("\xef\xbb\xbfMy flight\r\n\r\nPitch;Time "
                                   "(s);X;Y;Z;Yaw;Note\r\n0;0;4000,5;70;4000;0;a\r\n;;;;;;\r\n-5;2;"
                                   "4400;70;4000;90;\"b;c\"\r\n"),
                        clean);
    assert_string_equal(hash_along("time (ms),x [cm],y,z (km),yaw "
                                   "(deg),pitch\n0,400050,70,4,0,0\n2000,440000,70,4,90,-5\n"),
                        clean);
    assert_string_not_equal(
        hash_along("time,x,y,z,yaw,pitch\n0,4000.5,70,4000,0,0\n2,4400,70,4000,-90,-5\n"), clean);
}

TEST(a_bad_path_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {"", "p.csv: it has no header"},
        {"time (frames),x,y,z,yaw,pitch\n", "the unit of \"time (frames)\" is unknown"},
        {"time,x,y,z,yaw,pitch\n", "p.csv: it has no rows"},
        {"time,x,y,z,yaw,pitch\n0,0,nan,0,0,0\n", "p.csv: line 2: y is \"nan\""},
        {"time,x,y,z,yaw,pitch\n1,0,0,0,0,0\n0,0,0,0,0,0\n", "line 3: time goes back"},
        {"time,x,y,z,yaw,pitch\n0,0,0,0,0,0\n1e12,0,0,0,0,0\n", "a flight has at most"}};
    for (size_t i = 0; i < VISTA_COUNT_OF(cases); i++) {
        const outcome refused =
            run("vistalod fly %s --path %s", world(), scratch_file("p.csv", cases[i][0]));
        assert_int_equal(refused.status, 1);
        assert_contains(refused.err, cases[i][1]);
    }
}

TEST(probe_gives_the_finest_ground_or_says_why_not)
{
    const cJSON *probe = run_json("vistalod probe %s --at 1040,3008 --json", world());
    assert_near(json_number(probe, "height"), synth_height(&spec, 1040, 3008), 0.002);
    assert_near(json_number(probe, "position.2"), 3008, 0);
    assert_contains(run("vistalod probe %s --at -50,0", world()).err, "no ground at x -50.0");
    assert_contains(run("vistalod probe %s --lonlat 7,46", world()).err, "not georeferenced");
    assert_int_equal(run("vistalod probe %s --at 1", world()).status, 2);
}

TEST(info_gives_the_totals)
{
    const cJSON *info = run_json("vistalod info %s --json", world());
    require(json_number(info, "instances") == 1024 * 52 &&
            json_number(info, "models") == SYNTH_MODELS);
    require(json_number(info, "terrainTriangles") == 1024 * 512 &&
            json_number(info, "bounds.max.0") >= 8192);
    assert_near(json_number(info, "storedBytes"), strtod(run("wc -c < %s", world()).out, NULL), 0);
}

TEST(a_file_that_is_no_world_gets_one_line_that_names_it)
{
    static const char *const commands[] = {"info", "fly", "probe --at 0,0",
                                           "snapshot -o unwritten.png"};
    const char *cut = scratch_path("cut.vista");
    assert_int_equal(run("head -c 100000 %s > %s", world(), cut).status, 0);
    const char *const files[][2] = {{scratch_path("none.vista"), "No such file"},
                                    {scratch_file("empty.vista", ""), "empty"},
                                    {cut, "truncated"},
                                    {scratch_file("text.vista", "hello"), "not a Vistalod world"}};
    for (size_t i = 0; i < VISTA_COUNT_OF(commands) * VISTA_COUNT_OF(files); i++) {
        const outcome refused = run("vistalod %s %s", commands[i / 4], files[i % 4][0]);
        require(refused.status == 1 && !*refused.out &&
                strchr(refused.err, '\n') == strrchr(refused.err, '\n'));
        assert_contains(refused.err, files[i % 4][0]);
        assert_contains(refused.err, files[i % 4][1]);
    }
}

TEST(the_first_program_runs_and_is_the_one_in_the_readme)
{
    const outcome hello = run("hello %s", world());
    assert_int_equal(hello.status, 0);
    assert_contains(hello.out, "upload terrain node");
    require(strstr(hello.out, "draw ") && !strstr(hello.out, "draw 0 tiles"));
    assert_contains(run("cat " SOURCE_DIR "/README.md").out,
                    run("cat " SOURCE_DIR "/examples/hello.c").out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tour_has_no_holes_and_one_hash_for_every_kernel_and_thread_count),
        cmocka_unit_test(cascades_add_lists_and_share_the_cameras_tiles),
        cmocka_unit_test(hole_frames_are_counted_when_ground_is_missing),
        cmocka_unit_test(the_log_has_a_line_for_each_frame_and_real_time_is_kept),
        cmocka_unit_test(a_path_as_a_spreadsheet_saves_it_flies_like_a_clean_one),
        cmocka_unit_test(a_bad_path_is_refused_with_its_line),
        cmocka_unit_test(probe_gives_the_finest_ground_or_says_why_not),
        cmocka_unit_test(info_gives_the_totals),
        cmocka_unit_test(a_file_that_is_no_world_gets_one_line_that_names_it),
        cmocka_unit_test(the_first_program_runs_and_is_the_one_in_the_readme)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
