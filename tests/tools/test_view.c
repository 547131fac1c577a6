/* `view` with a stand-in for the viewer, which web/test tries in a browser. */
#include "tests/support/support.h"
#include "tests/synth/synth.h"

#if IS_WINDOWS
#define FIND_TEMPORARY "TEMPORARY=$(winepath \"$(wine cmd /c echo %TMP% | tr -d '\\r')\")\n"
#else
#define FIND_TEMPORARY "export TMPDIR=$PWD TEMPORARY=$PWD\n"
#endif

static const char SCRIPT[] = FIND_TEMPORARY
    "mkdir viewer && echo '<meta content=\"Vistalod viewer\">' >viewer/index.html\n"
    "VISTALOD_VIEWER=viewer vistalod view w.vista >url &\n"
    "while kill -0 $! && [ ! -s url ]; do sleep 0.02; done\n"
    "exec 3<>/dev/tcp/127.0.0.1/$(grep -oP '127.0.0.1:\\K[0-9]+' url)\n"
    "printf 'GET /manifest.json HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&3 && cat <&3\n"
    "site=$(dirname \"$TEMPORARY\"/vistalod-view-*/packs) && ls \"$site\"\n"
    "kill -INT $! && wait $! && [ ! -e \"$site\" ]\n";

TEST(it_serves_a_world_until_it_is_interrupted_and_leaves_no_folder)
{
    assert_ok(synth_write(scratch_path("w.vista"), &(synth_spec){1, .trees = 5}, &test_error));
    const outcome ran = run("cd %s && bash %s", scratch_path(""), scratch_file("view.sh", SCRIPT));
    assert_string_equal(ran.err, "");
    assert_contains(ran.out, "\"contentHash\"");
    assert_contains(ran.out, "\npacks\n");
    assert_int_equal(ran.status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_serves_a_world_until_it_is_interrupted_and_leaves_no_folder)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
