/* A bundle shares its folder with a site's own files, and with other runs. */
#ifndef _WIN32
#include <arpa/inet.h>
#include <unistd.h>
#endif

#include "store/offline/publish.h"
#include "store/platform/platform.h"
#include "tests/support/support.h"
#include "tests/synth/synth.h"

static outcome here(const char *line)
{
    return run("cd %s && export VISTALOD_VIEWER=viewer && %s", scratch_path(""), line);
}

static void write_viewer(const char *version)
{
    here("mkdir -p viewer");
    scratch_file("viewer/index.html", text_of("<meta content=\"Vistalod viewer\"> %s", version));
    scratch_file("viewer/worker.js", version);
}

static int make_files(void **state)
{
    (void)state;
    write_viewer("first");
    assert_ok(synth_write(scratch_path("a.vista"), &(synth_spec){2, .trees = 20}, &test_error));
    assert_ok(synth_write(scratch_path("b.vista"), &(synth_spec){1, .houses = 2}, &test_error));
    return 0;
}

TEST(the_viewer_leaves_a_sites_files_alone)
{
    assert_int_equal(here("vistalod bundle a.vista -o shown --viewer").status, 0);
    assert_contains(here("vistalod inspect shown -o shown/index.html").err, "also an input");
    static const char *const names[] = {"index.html", "worker.js"};
    for (size_t i = 0; i < VISTA_COUNT_OF(names); i++) {
        here(text_of("rm -rf own; mkdir own; echo mine >own/%s", names[i]));
        assert_contains(here("vistalod bundle a.vista -o own --viewer").err, names[i]);
        assert_string_equal(here("ls -A own; cat own/*").out, text_of("%s\nmine\n", names[i]));
    }
}

TEST(the_viewer_updates_what_it_wrote_but_not_what_was_edited)
{
    static const char *const versions[] = {"second", "third", "fourth"};
    here("cp -r viewer kept"); /* a viewer with no record of its files */
    for (size_t i = 0; i < VISTA_COUNT_OF(versions); i++) {
        write_viewer(versions[i]);
        assert_int_equal(here("vistalod bundle a.vista -o kept --viewer").status, 0);
        assert_string_equal(here("cat kept/worker.js").out, versions[i]);
    }
    scratch_file("kept/worker.js", "mine");
    assert_contains(here("vistalod bundle a.vista -o kept --viewer").err, "left alone");
    assert_string_equal(here("cat kept/worker.js").out, "mine");
}

TEST(pruning_removes_only_packs)
{
    here("vistalod bundle a.vista -o pruned && vistalod bundle b.vista -o fresh && "
         "for site in pruned fresh; do echo mine | "
         "tee $site/packs/0123456789abcdef.pack >$site/packs/level.pack; done");
    assert_int_equal(here("vistalod bundle b.vista -o pruned --prune").status, 0);
    assert_int_equal(here("diff -r pruned fresh").status, 0);
    if (!SEES_LINKS)
        skip();
    assert_contains(here("mkdir linked && ln -s ../fresh/packs linked/packs && "
                         "vistalod bundle a.vista -o linked --prune")
                        .err,
                    "symbolic link");
    assert_int_equal(here("diff -r pruned fresh").status, 0);
}

static void wait_to_be_killed(double done)
{
    (void)done;
    fclose(fopen("paused", "w"));
    vista_sleep(60);
}

/* What this program does when it is given a world and a folder. */
static int publish_until_killed(const char *world, const char *folder)
{
    vista_archive archive;
    return vista_archive_open(&archive, world, NULL, NULL) ||
           vista_publish(&archive, folder, &(vista_publication){.progress = wait_to_be_killed},
                         NULL);
}

TEST(a_second_run_is_refused_until_the_first_has_ended_or_is_killed)
{
    const outcome second = here(text_of(
        "{ %s a.vista busy & } && while kill -0 $! && [ ! -e paused ]; do sleep 0.01; done; "
        "ls -AR busy >before; vistalod bundle b.vista -o busy --prune; ls -AR busy >after; "
        "kill -KILL $!; wait",
        own_command()));
    assert_contains(second.err, "another process is writing");
    assert_int_equal(here("cmp before after").status, 0);
    assert_int_equal(here("vistalod bundle b.vista -o busy && vistalod verify busy").status, 0);
    assert_string_equal(here("ls -A busy").out, "manifest.json\npacks\n");
}

/* The world is at a port of ours that never answers, so the bundling is still under way. */
TEST(an_interrupted_view_leaves_no_folder)
{
#ifdef _WIN32 /* there Ctrl+C waits for the bundling */
    skip();
#else
    const int silent = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in at = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof at;
    require(silent >= 0 && !bind(silent, (struct sockaddr *)&at, size) && !listen(silent, 1) &&
            !getsockname(silent, (struct sockaddr *)&at, &size));
    const outcome ran = here(
        text_of("mkdir temporary && { TMPDIR=temporary vistalod view http://127.0.0.1:%d/ & } && "
                "while kill -0 $! && [ -z \"$(ls temporary)\" ]; do sleep 0.01; done; "
                "kill -TERM $!; wait $! && ls -A temporary",
                ntohs(at.sin_port)));
    close(silent);
    if (strstr(ran.err, "libcurl"))
        skip();
    assert_int_equal(ran.status, 0);
    assert_string_equal(ran.out, "");
#endif
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_viewer_leaves_a_sites_files_alone),
        cmocka_unit_test(the_viewer_updates_what_it_wrote_but_not_what_was_edited),
        cmocka_unit_test(pruning_removes_only_packs),
        cmocka_unit_test(a_second_run_is_refused_until_the_first_has_ended_or_is_killed),
        cmocka_unit_test(an_interrupted_view_leaves_no_folder)};
    return argc == 3 ? publish_until_killed(argv[1], argv[2])
                     : cmocka_run_group_tests(tests, make_files, NULL);
}
