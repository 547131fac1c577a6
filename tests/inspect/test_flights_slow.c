/* Whole tours of `fly`, recorded and replayed. */
#include "tests/inspect/game.h"

static const char *fly(const char *name, const char *options)
{
    return json_string(
        run_json("vistalod fly %s --json --sync --fps 5 --set ranges.bareDelta=0 --set "
                 "ranges.roughDelta=0 --trace %s %s",
                 game_world(0), scratch_path(name), options),
        "decisionHash");
}

TEST(a_flight_replays_to_its_hash_and_a_change_does_not)
{
    const char *hash = fly("fly.trace", ""), *trace = scratch_path("fly.trace");
    const char *sums = run("cksum %s %s", trace, game_world(0)).out;
    const cJSON *replay = run_json("cd / && VISTALOD_SIMD=scalar vistalod replay %s --json", trace);
    require(matches(replay));
    assert_string_equal(json_string(replay, "decisionHash"), hash);
    replay = ask("replay", trace, "--set ranges.detailed=700");
    require(!matches(replay));
    assert_string_equal(json_string(replay, "decisionHash"),
                        fly("other.trace", "--set ranges.detailed=700"));
    assert_contains(run("vistalod replay %s --world %s", trace, game_world(1)).err,
                    "it was recorded in the world");
    assert_contains(run("vistalod inspect %s -o %s", trace, game_world(0)).err, "it is a world");
    assert_contains(run("vistalod inspect %s -o %s", trace, trace).err, "also an input");
    assert_string_equal(run("cksum %s %s", trace, game_world(0)).out, sums);
}

TEST(the_swept_cap_costs_nothing_and_the_one_below_it_does)
{
    fly("sweep.trace", "--set paging.maxInFlight=16");
    const cJSON *result = ask("replay", scratch_path("sweep.trace"), "--sweep paging.maxBytes");
    const cJSON *row = json_at(result, "sweep")->child, *largest = row->prev;
    while (json_number(row, "value") != json_number(result, "recommended"))
        row = row->next;
    require(json_number(row, "reloads") == json_number(largest, "reloads"));
    require(json_number(row, "coarseSeconds") <= json_number(largest, "coarseSeconds"));
    require(json_number(row->prev, "reloads") > json_number(row, "reloads") ||
            json_number(row->prev, "coarseSeconds") > json_number(row, "coarseSeconds"));
    result = ask("replay", scratch_path("sweep.trace"), "--sweep paging.maxInFlight=1,64");
    require(json_number(result, "recommended") == 64);
}

TEST(recording_stops_at_its_limit_and_says_so)
{
    const char *trace = scratch_path("full.trace");
    const outcome flown =
        run("vistalod fly %s --sync --fps 20 --trace %s --trace-bytes 65536", game_world(0), trace);
    assert_int_equal(flown.status, 0);
    assert_contains(flown.err, "stopped at its limit of 65536 bytes");
    require(strtod(run("wc -c < %s", trace).out, NULL) <= 65536);
    assert_contains(run("vistalod inspect %s 2>&1", trace).out, "stopped at its limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flight_replays_to_its_hash_and_a_change_does_not),
        cmocka_unit_test(the_swept_cap_costs_nothing_and_the_one_below_it_does),
        cmocka_unit_test(recording_stops_at_its_limit_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
