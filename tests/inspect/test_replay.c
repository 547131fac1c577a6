/* Replays, and the file that they read. */
#include <sqlite3.h>
#include <unistd.h>

#include "store/platform/buffer.h"
#include "store/platform/platform.h"
#include "tests/edits/player.h"
#include "tests/inspect/game.h"

typedef struct player {
    game g;
    uint64_t seed;
    vista_group groups[8];
    vista_lease lease;
} player;

static void touch_a_group(player *p, const double at[3])
{
    vista_lod *lod = vista_scene_lod(p->g.scene);
    vista_group *group = &p->groups[random_below(&p->seed, 8)];
    const vista_group_def def = {
        sizeof def, .position = {at[0], at[1], at[2]}, .tags = (const char *[]){"odd"},
        .tag_count = random_below(&p->seed, 2),
        .model = vista_scene_world(p->g.scene)->models[random_below(&p->seed, SYNTH_MODELS)]->name};
    if (!group->generation)
        assert_ok(vista_group_add(lod, &def, group, &test_error));
    switch (random_below(&p->seed, 6)) {
    case 0: vista_group_pose(lod, *group, NULL, (float[]){9, 9, -9}, NULL); break;
    case 1: vista_group_force(lod, *group, (int)random_below(&p->seed, 4) - 2, NULL); break;
    case 2: vista_group_remove(lod, *group, NULL), *group = (vista_group){0}; break;
    default: vista_group_move(lod, *group, at, NULL);
    }
}

static void make_a_call(player *p, double x)
{
    vista_scene *scene = p->g.scene;
    vista_lod *lod = vista_scene_lod(scene);
    const double at[3] = {x + random_between(&p->seed, 20, 900), 60, 4000};
    const uint32_t coin = random_below(&p->seed, 2);
    const vista_lease_def lease = {sizeof lease,
                                   {x, 0, 7000},
                                   300,
                                   .seconds = coin,
                                   .without_tags = (const char *[]){"vegetation"},
                                   .without_tag_count = random_below(&p->seed, 2)};
    const vista_view mirror = {sizeof mirror,          coin,
                               {x, 200, 3000},         {0.3f, -1, 1},
                               .without_tag_count = 1, .without_tags = (const char *[]){"trees"}};
    const double wall[] = {x + 50, -99, 3900, x + 50, 999, 3900,
                           x + 50, 999, 4100, x + 50, -99, 4100};
    switch (random_below(&p->seed, 18)) {
    case 0: vista_lease_take(scene, &lease, &p->lease, NULL); break;
    case 1: vista_lease_move(scene, p->lease, (double[]){at[0], 0, 500}, NULL); break;
    case 2: vista_lease_release(scene, p->lease, NULL); break;
    case 3:
        assert_ok(
            vista_scene_set(scene, "paging.maxBytes", VISTA_NUMBER(coin ? 9e5 : 9e6), &test_error));
        break;
    case 4: vista_view_set(scene, 1, random_below(&p->seed, 3) ? &mirror : NULL, NULL); break;
    case 5: vista_lod_set_profile(lod, coin ? "low" : NULL, NULL); break;
    case 6: vista_lod_set_tier(lod, coin, NULL); break;
    case 7: vista_lod_set_view_distance(lod, 0.5 + coin, NULL); break;
    case 8: vista_scene_hide_set(scene, vista_scene_world(scene)->sets[0], coin, NULL); break;
    case 9: vista_scene_set_occluders(scene, wall, coin, NULL); break;
    case 10: vista_lod_refresh(lod); break;
    case 11:
        for (uint64_t id = 1; id < 2000; id += 2)
            vista_scene_hide_ids(scene, &id, 1, coin, NULL);
        break;
    case 12: vista_lod_set_points_of_interest(lod, at, coin, NULL); break;
    default: touch_a_group(p, at);
    }
}

TEST(any_calls_with_any_delays_and_failures_replay_exactly)
{
    static const char settings[] =
        "{\"budget\":{\"enabled\":true,\"window\":5},\"tags\":{\"odd\":{\"distances\":[30,60]}},"
        "\"passports\":{\"a.b\":{\"impostor\":true,\"rule\":{\"scale\":2}}},\"match\":{\"props\":["
        "\"crate\"]},\"profile\":\"high\"}";
    for (uint64_t seed = 1; seed <= 4; seed++) {
        player p = {{{seed, .max_delay = 6, .fail_percent = 10}}, seed};
        game_begin(&p.g, "calls.trace", settings, seed % 2);
        for (int frame = 0; frame < 300; frame++) {
            make_a_call(&p, 1000 + 15 * frame);
            if (frame == 200)
                assert_ok(mock_attach(&p.g.source, p.g.scene, game_world(1)));
            game_step(&p.g, 1000 + 15 * frame);
            for (vista_node *node = NULL; (node = vista_node_next(p.g.scene, node));)
                if (random_below(&p.seed, 2))
                    vista_node_confirm(p.g.scene, node);
            vista_lod_report_frame(vista_scene_lod(p.g.scene), random_between(&p.seed, 2, 34),
                                   NULL);
        }
        const cJSON *replay = ask("replay", game_end(&p.g), text_of("--world %s", game_world(1)));
        require(matches(replay) && json_number(replay, "failedLoads") > 0);
    }
}

TEST(edits_saves_and_loads_with_any_delays_replay_exactly)
{
    const char *save = scratch_path("replayed.edits");
    for (uint64_t seed = 1; seed <= 8; seed++) {
        player p = {{{seed, .max_delay = 6, .fail_percent = 10}}, seed};
        game_begin(&p.g, "edits.trace", seed % 4 ? "{}" : "{\"paging\":{\"maxBytes\":9e5}}",
                   seed % 2);
        assert_ok((seed == 1 ? vista_edits_save : vista_edits_load)(p.g.scene, save, &test_error));
        for (int frame = 0; frame < 300; frame++) {
            const uint32_t luck = random_below(&p.seed, 60);
            const double at[3] = {1000 + 15 * frame, 0, 4000};
            for (uint32_t edits = luck % 4; edits > 0; edits--)
                edit_at_random(p.g.scene, &p.seed, at, 500);
            if (luck < 3)
                assert_ok(
                    (luck ? vista_edits_save : vista_edits_load)(p.g.scene, save, &test_error));
            game_step(&p.g, at[0]);
            for (vista_node *node = NULL; (node = vista_node_next(p.g.scene, node));)
                if (random_below(&p.seed, 2))
                    vista_node_confirm(p.g.scene, node);
        }
        require(matches(ask("replay", game_end(&p.g), "")));
    }
}

TEST(mounts_and_unmounts_with_any_delays_replay_exactly)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        player p = {{{seed, .max_delay = 6, .fail_percent = 10}}, seed};
        mock add_ons[2] = {{seed, 9, 10}, {seed, 3}};
        game_begin(&p.g, "mounts.trace", "{\"paging\":{\"maxInFlight\":99}}", false);
        for (int frame = 0; frame < 300; frame++) {
            mock *m = &add_ons[random_below(&p.seed, 2)];
            const uint32_t luck = random_below(&p.seed, 40);
            const double x = 1000 + 5 * frame;
            m->def = (vista_mount_def){sizeof m->def,
                                       (int32_t)luck,
                                       true,
                                       {x, 7, 100},
                                       NULL,
                                       1,
                                       1,
                                       (uint64_t[]){9},
                                       (const char *[]){"tree"},
                                       m->def.replaces};
            if (luck < 2)
                assert_ok(mock_attach(m, p.g.scene, game_world((int)luck)));
            if (luck == 2 && vista_scene_unmount(p.g.scene, m->def.replaces, NULL) == VISTA_OK)
                m->def.replaces = (vista_mount){0};
            add_ons[0].tick = add_ons[1].tick = p.g.source.tick;
            game_step(&p.g, x);
        }
        const char *trace = game_end(&p.g);
        require(matches(ask("replay", trace, text_of("--world %s", game_world(1)))));
        require(cJSON_GetArraySize(json_at(ask("inspect", trace, ""), "mounts")) > 4);
        mock_free(&add_ons[0]);
        mock_free(&add_ons[1]);
    }
}

TEST(a_flight_with_clusters_replays_exactly)
{
    const char *trace = scratch_path("clusters.trace");
    const char *line = text_of("vistalod fly %s --sync --json --fps 2 --cascades 2", game_world(0));
    const cJSON *flown = run_json("%s --clusters --trace %s", line, trace);
    assert_string_not_equal(json_string(flown, "decisionHash"),
                            json_string(run_json("%s", line), "decisionHash"));
    require(json_number(flown, "holeFrames") == 0 && matches(ask("replay", trace, "")));
}

TEST(a_recording_that_begins_late_is_read_but_says_that_it_cannot_match)
{
    game g = {0};
    game_begin(&g, "late.trace", "{}", false);
    game_fly(&g, 1000, 1000, 2);
    assert_fails(vista_trace_begin(g.scene, g.trace, 0, &test_error), "already");
    assert_ok(vista_trace_end(g.scene, &test_error));
    assert_ok(vista_trace_begin(g.scene, g.trace, 0, &test_error));
    game_fly(&g, 1000, 2000, 2);
    require(json_number(ask("inspect", game_end(&g), ""), "frames") == 2 * GAME_FPS);
    assert_contains(run("vistalod replay %s --world %s", g.trace, game_world(0)).err,
                    "no replay can match");
}

/* What this program does when it is given a place for a link to its scratch folder. */
static int play_until_killed(const char *link)
{
    game g = {0};
    game_begin(&g, "crash.trace", "{}", false);
    game_fly(&g, 1000, 2000, 2);
    run("ln -s %s %s", scratch_path(""), link);
    vista_sleep(60);
    return EXIT_FAILURE;
}

TEST(a_trace_is_read_while_it_is_written_and_after_a_crash)
{
    const char *trace = scratch_path("crash.trace");
    run("cd %s; %s $PWD/game & while kill -0 $! && ! vistalod inspect game/crash.trace --json | "
        "grep '\"frames\":40'; do sleep 0.05; done; kill -KILL $!; wait; "
        "cp game/crash.trace* . && rm -r \"$(readlink game)\"",
        scratch_path(""), own_command());
    assert_contains(json_string(ask("inspect", trace, ""), "recording"), "crashed");
    const cJSON *replay = ask("replay", trace, "");
    require(matches(replay) && json_number(replay, "frames") == 40);

    /* A follower must not take the next run's events for more of this one. */
    game next = {0};
    game_begin(&next, "next.trace", "{}", false);
    const char *fresh = game_end(&next), *screen = scratch_file("screen.txt", "");
    sqlite3 *db;
    sqlite3_open(fresh, &db);
    require(sqlite3_exec(db, "DELETE FROM chunks", NULL, NULL, NULL) == SQLITE_OK);
    sqlite3_close(db);
    sqlite3_open(trace, &db); /* folds the -wal file in, so that one rename replaces it all */
    require(sqlite3_exec(db, "PRAGMA journal_mode=DELETE", NULL, NULL, NULL) == SQLITE_OK);
    sqlite3_close(db);
    assert_contains(run("timeout 60 vistalod inspect %s --follow > %s & "
                        "while [ ! -s %s ] && kill -0 $!; do sleep 0.05; done; mv %s %s; wait",
                        trace, screen, screen, fresh, trace)
                        .err,
                    "another recording has replaced");
}

TEST(following_shows_a_running_game_until_it_ends)
{
    const char *path =
        scratch_file("p.csv", "time,x,y,z,yaw,pitch\n0,1000,99,4000,90,0\n1.5,7000,99,4000,90,0\n");
    const char *trace = scratch_path("live.trace");
    const outcome shown =
        run("vistalod fly %s --path %s --trace %s --set paging.maxBytes=1e6 >/dev/null & "
            "timeout 60 vistalod inspect %s --follow; wait",
            game_world(0), path, trace, trace);
    assert_contains(shown.out, "(complete)");
    assert_contains(shown.out, "of 977 KiB");
    /* What a poll finds depends on the clock, unless the flight is over. */
    run_json("echo 3,7000,99,4000,90,0 >>%s && "
             "vistalod fly %s --path %s --trace %s --set paging.maxBytes=1e6 --sync --json",
             path, game_world(0), path, trace);
    const char *last = run("timeout 60 vistalod inspect %s --follow", trace).out;
    assert_contains(last, "paging.maxBytes needed the room");
    assert_contains(last, "0>0"); /* the camera, over the finest ground */
}

TEST(the_variable_records_only_where_it_is_allowed)
{
    const char *trace = scratch_path("asked.trace");
    run_json("VISTALOD_TRACE=%s vistalod probe %s --at 9,9 --json", trace, game_world(0));
    require(access(trace, F_OK) != 0);
    run_json("VISTALOD_TRACE=%s vistalod fly %s --sync --fps 1 --json", trace, game_world(0));
    require(matches(ask("replay", trace, "")));
    assert_contains(run("vistalod fly %s --sync --trace %s", game_world(0), game_world(1)).err,
                    "left alone");
}

static vista_status append(void *memory, const void *events, size_t size, vista_error *error)
{
    return vista_buffer_append(memory, events, size) ? VISTA_OK : VISTA_FAIL_MEMORY(error);
}

TEST(a_plain_stream_is_read_and_damage_to_it_never_crashes_a_tool)
{
    game g = {0};
    vista_buffer memory = {0};
    game_begin(&g, "unused.trace", "{}", false);
    assert_ok(vista_trace_end(g.scene, &test_error));
    assert_ok(vista_trace_begin_with(
        g.scene, &(vista_trace_sink){sizeof(vista_trace_sink), &memory, append}, &test_error));
    game_fly(&g, 1000, 1500, 1);
    game_end(&g);
    char *bytes = (char *)memory.items;
    const size_t size = memory.count;
    require(matches(ask("replay", scratch_bytes("plain.trace", bytes, size), "")));
    const cJSON *cut = ask("inspect", scratch_bytes("cut.trace", bytes, size - 9), "");
    require(json_number(cut, "frames") == GAME_FPS - 1);
    assert_contains(json_string(cut, "recording"), "cut short");
    for (uint64_t round = 0, seed = 1; round < 20; round++) {
        for (int i = 0; i < 3; i++)
            bytes[random_below(&seed, (uint32_t)size)] ^= (char)(1 << random_below(&seed, 8));
        const char *bad = scratch_bytes("bad.trace", bytes, size);
        const char *const commands[] = {"why --at 0.5", text_of("replay --world %s", game_world(0)),
                                        text_of("inspect -o %s", scratch_path("bad.html"))};
        for (size_t i = 0; i < VISTA_COUNT_OF(commands); i++) {
            const outcome tried = run("vistalod %s %s", commands[i], bad);
            require(tried.status == 0 ||
                    (tried.status == 1 && !strncmp(tried.err, "vistalod: ", 10)));
        }
    }
    free(bytes);
}

TEST(a_trace_file_that_is_cut_short_is_called_damaged)
{
    game g = {0};
    game_begin(&g, "whole.trace", "{}", false);
    game_fly(&g, 1000, 3000, 4);
    const char *whole = game_end(&g), *cut = scratch_path("short.trace");
    const char *const lengths[] = {"4096", "10000", "-4096"};
    for (size_t i = 0; i < VISTA_COUNT_OF(lengths); i++)
        assert_contains(
            run("head -c %s %s > %s && vistalod inspect %s", lengths[i], whole, cut, cut).err,
            "short.trace: the trace is damaged");
    assert_contains(run("vistalod verify %s", whole).err, "cannot be read as a world");
}

static vista_status append_events(void *file, const void *events, size_t size, vista_error *error)
{
    (void)error;
    return fwrite(events, size, 1, file) == 1 ? VISTA_OK : VISTA_ERROR_IO;
}

/* Records a few updates, marks them with `version`, and returns what their replay has in force. */
static double max_in_flight_of_replay(uint8_t version, const char *of_world, double of_host)
{
    const char *world = scratch_path("layers.vista"), *trace = scratch_path("layers.trace");
    assert_ok(synth_write(world, &(synth_spec){1, .config = of_world}, &test_error));
    game g = {.scene = vista_scene_create(NULL, NULL)};
    FILE *file = fopen(trace, "wb");
    require(g.scene && file);
    if (of_host > 0)
        assert_ok(
            vista_scene_set(g.scene, "paging.maxInFlight", VISTA_NUMBER(of_host), &test_error));
    assert_ok(mock_attach(&g.source, g.scene, world));
    const vista_trace_sink sink = {sizeof sink, file, append_events};
    assert_ok(vista_trace_begin_with(g.scene, &sink, &test_error));
    game_fly(&g, 0, 0, 0.2);
    game_end(&g);
    fseek(file, 24, SEEK_SET); /* after the event's head and "VISTRACE" */
    fputc(version, file);
    fclose(file);
    const cJSON *replay =
        run_json("vistalod replay %s --world %s --sweep paging.maxInFlight --json", trace, world);
    return json_number(cJSON_GetArrayItem(json_at(replay, "sweep"), 2), "value");
}

TEST(an_old_trace_has_its_own_defaults_beneath_the_world_and_the_host)
{
    static const char of_world[] = "{\"paging\":{\"maxInFlight\":12}}";
    vista_scene *fresh = vista_scene_create(NULL, NULL);
    vista_value today = {sizeof today};
    require(vista_scene_get(fresh, "paging.maxInFlight", &today));
    vista_scene_destroy(fresh);
    assert_near(max_in_flight_of_replay(2, NULL, 0), today.number, 0);
    assert_near(max_in_flight_of_replay(1, NULL, 0), 16, 0);
    assert_near(max_in_flight_of_replay(1, of_world, 0), 12, 0);
    assert_near(max_in_flight_of_replay(1, of_world, 40), 40, 0);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_calls_with_any_delays_and_failures_replay_exactly),
        cmocka_unit_test(edits_saves_and_loads_with_any_delays_replay_exactly),
        cmocka_unit_test(mounts_and_unmounts_with_any_delays_replay_exactly),
        cmocka_unit_test(a_flight_with_clusters_replays_exactly),
        cmocka_unit_test(a_recording_that_begins_late_is_read_but_says_that_it_cannot_match),
        cmocka_unit_test(a_trace_is_read_while_it_is_written_and_after_a_crash),
        cmocka_unit_test(following_shows_a_running_game_until_it_ends),
        cmocka_unit_test(the_variable_records_only_where_it_is_allowed),
        cmocka_unit_test(a_plain_stream_is_read_and_damage_to_it_never_crashes_a_tool),
        cmocka_unit_test(a_trace_file_that_is_cut_short_is_called_damaged),
        cmocka_unit_test(an_old_trace_has_its_own_defaults_beneath_the_world_and_the_host),
    };
    return argc > 1 ? play_until_killed(argv[1]) : cmocka_run_group_tests(tests, NULL, NULL);
}
