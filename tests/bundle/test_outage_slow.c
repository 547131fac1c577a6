/* A server that stops for a minute of real time, under a flight. */
#include <unistd.h>

#include "store/http/http.h"
#include "store/platform/platform.h"
#include "tests/bundle/host.h"
#include "tests/support/support.h"
#include "tests/synth/synth.h"

static host server;

static void stop_for_a_minute(void *trace)
{
    while (access(trace, F_OK) != 0)
        vista_sleep(0.05);
    vista_sleep(1);
    host_stop(&server);
    vista_sleep(60);
    host_restart(&server);
}

static double last_triangles(const char *log)
{
    return json_number(run_json("tail -n 1 %s", scratch_path(log)), "triangles");
}

TEST(a_flight_has_all_its_ground_again_once_the_server_is_back)
{
    const char *world = scratch_path("w.vista");
    const char *fly =
        text_of("cd %s && vistalod fly --json --fps 5 --path %s", scratch_path(""),
                scratch_file("path.csv",
                             "time,x,y,z,yaw,pitch\n0,300,70,300,135,-10\n4,300,70,300,135,-10\n"
                             "4.1,7000,70,7000,0,-10\n90,7000,70,7000,0,-10\n"));
    if (!vista_curl_access())
        skip();
    assert_ok(synth_write(world, &(synth_spec){5, .trees = 20, .imagery = true}, &test_error));
    run_json("vistalod bundle %s -o %s --json", world, scratch_path("site"));
    run_json("%s %s --sync --log local.jsonl", fly, world);

    host_start(&server, scratch_path("site"));
    vista_thread *saboteur =
        vista_thread_start(NULL, stop_for_a_minute, (void *)scratch_path("net.trace"));
    const outcome flown = run("%s %s --log net.jsonl --trace net.trace", fly, server.url);
    vista_thread_join(saboteur);
    host_stop(&server);
    assert_int_equal(flown.status, 0);
    assert_contains(flown.err, "failed 5 times");
    assert_near(last_triangles("net.jsonl"), last_triangles("local.jsonl"), 0);
    require(cJSON_IsTrue(
        json_at(run_json("vistalod replay %s --world %s --json", scratch_path("net.trace"), world),
                "matchesRecording")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flight_has_all_its_ground_again_once_the_server_is_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
