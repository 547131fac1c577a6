/* A host's own HTTP client. This one answers from a folder, so it needs no socket and no libcurl.
 */
#include <stdlib.h>
#include <vistalod/vistalod.h>

#include "store/offline/publish.h"
#include "store/platform/platform.h"
#include "tests/support/support.h"
#include "tests/synth/synth.h"

#define SITE "https://me:secret@world.invalid/"

typedef struct client {
    int open_count, range_count, get_count;
    uint32_t status; /* 0: that of a good server */
    bool is_silent, is_cancelled;
} client;

static void *open_client(void *user)
{
    ((client *)user)->open_count++;
    return user;
}

static void close_client(void *user, void *connection)
{
    assert_ptr_equal(user, connection);
    ((client *)user)->open_count--;
}

static void answer(client *c, vista_download *download)
{
    const char *name = download->url + strlen(SITE);
    const char *path = scratch_path(text_of("site/%.*s", (int)strcspn(name, "?"), name));
    uint8_t *bytes;
    size_t first = 0, end;
    assert_ok(vista_file_read(path, 1 << 30, &bytes, &end, &test_error));
    if (download->range) {
        char *dash;
        first = strtoul(download->range + strlen("bytes="), &dash, 10);
        end = strtoul(dash + 1, NULL, 10) + 1;
        c->range_count++;
    }
    download->status = download->range ? 206 : 200;
    assert_true(vista_download_receive(download, bytes + first, 1));
    assert_true(vista_download_receive(download, bytes + first + 1, end - first - 1));
    free(bytes);
}

static const char *get(void *user, void *connection, vista_download *download)
{
    (void)connection;
    client *c = user;
    c->get_count++;
    assert_memory_equal(download->url, SITE, strlen(SITE));
    assert_contains(download->url, "?key=1");
    while (c->is_silent && vista_download_receive(download, NULL, 0))
        vista_sleep(0.001);
    download->status = c->status;
    if (!c->status && !c->is_silent)
        answer(c, download);
    return c->is_silent ? "gave up" : NULL;
}

static bool is_cancelled(void *user)
{
    return ((client *)user)->is_cancelled;
}

static vista_scene *open_with(client *c)
{
    static vista_http_access access;
    access = (vista_http_access){sizeof access, c, open_client, get, close_client, is_cancelled};
    const vista_scene_options options = {sizeof options, .synchronous = true, .stall_seconds = 0.01,
                                         .http = &access};
    return vista_scene_open(SITE "?key=1", &options, &test_error);
}

TEST(a_world_streams_through_it)
{
    vista_archive world;
    vista_publication published = {0};
    client c = {0};
    assert_ok(synth_write(scratch_path("w.vista"), &(synth_spec){3, .trees = 99}, &test_error));
    assert_ok(vista_archive_open(&world, scratch_path("w.vista"), NULL, &test_error));
    assert_ok(vista_publish(&world, scratch_path("site"), &published, &test_error));
    vista_archive_close(&world);
    vista_scene *scene = open_with(&c);
    assert_non_null(scene);
    vista_view_set(scene, 0, &(vista_view){sizeof(vista_view), .position = {99, 99, 999}}, NULL);
    for (int tick = 0; tick < 99; tick++)
        vista_scene_update(scene, tick);
    assert_true(vista_view_progress(scene, 0) == 1 && c.range_count > 0);
    vista_scene_destroy(scene);
    assert_int_equal(c.open_count, 0);
}

TEST(its_failures_are_named_without_the_secrets)
{
    assert_null(open_with(&(client){.status = 404}));
    assert_contains(test_error.message,
                    "https://world.invalid/manifest.json: the server answered 404");
    assert_null(open_with(&(client){.is_silent = true}));
    assert_contains(test_error.message, "the server sent nothing for 0.01 s");
}

TEST(once_cancelled_it_is_not_tried_again)
{
    client c = {.status = 503, .is_cancelled = true};
    assert_null(open_with(&c));
    assert_int_equal(c.get_count, 1);
}

TEST(one_that_lacks_a_function_is_refused)
{
    const vista_http_access access = {sizeof access, .open = open_client};
    const vista_scene_options options = {sizeof options, .http = &access};
    assert_null(vista_scene_open(SITE, &options, &test_error));
    assert_contains(test_error.message, "needs `open`, `get` and `close`");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_world_streams_through_it),
                                       cmocka_unit_test(its_failures_are_named_without_the_secrets),
                                       cmocka_unit_test(once_cancelled_it_is_not_tried_again),
                                       cmocka_unit_test(one_that_lacks_a_function_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
