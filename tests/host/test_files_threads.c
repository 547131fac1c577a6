/* Worlds that only the host can read: here, from memory. */
#include <stdatomic.h>

#include "store/platform/database.h"
#include "store/platform/platform.h"
#include "tests/host/tour.h"
#include "tests/synth/synth.h"

typedef struct entry {
    const char *name;
    uint8_t *bytes;
    size_t size;
} entry;

static entry pack[3] = {{"pak:/dörfer/hamlet?v=1"}, {"hills"}, {"broken"}};
static entry *const hamlet = pack, *const hills = pack + 1, *const broken = pack + 2;
static atomic_int open_files, reads_left = -1;
static const char *hills_path;

static void *open_entry(void *user, const char *path, uint64_t *bytes)
{
    for (entry *each = user; each < pack + VISTA_COUNT_OF(pack); each++)
        if (!strcmp(each->name, path)) {
            *bytes = each->size;
            open_files++;
            return each;
        }
    return NULL;
}

static bool read_entry(void *user, void *file, uint64_t offset, void *data, size_t bytes)
{
    const entry *from = file;
    require(user == pack && offset + bytes <= from->size);
    memcpy(data, from->bytes + offset, bytes);
    return reads_left != 0 && reads_left-- != 0;
}

static void close_entry(void *user, void *file)
{
    require(user == pack && file && open_files-- > 0);
}

static const vista_file_access files = {sizeof files, pack, open_entry, read_entry, close_entry};
static const vista_scene_options packed = {sizeof packed, .loader_threads = 3, .files = &files};

static uint64_t bytes_from_disk(const char *path)
{
    vista_scene *scene = vista_scene_open(path, NULL, &test_error);
    require(scene);
    const uint64_t bytes = settle(scene);
    vista_scene_destroy(scene);
    return bytes;
}

static void assert_refused(const char *name, const vista_scene_options *options, const char *why)
{
    require(!vista_scene_open(name, options, &test_error));
    assert_contains(test_error.message, why);
    assert_int_equal(open_files, 0);
}

TEST(a_packed_world_is_opened_reloaded_and_mounted)
{
    vista_file_access passing = files;
    vista_scene_options options = packed;
    options.files = &passing;
    vista_scene *scene = vista_scene_open(hamlet->name, &options, &test_error);
    memset(&passing, 0, sizeof passing); /* it was copied */
    require(scene && open_files == 3);
    assert_int_equal(settle(scene), bytes_from_disk(HAMLET));

    const vista_scene_options on_disk = VISTA_SCENE_OPTIONS_INIT;
    assert_fails(vista_scene_reload(scene, hills->name, &on_disk, &test_error), "hills: ");
    assert_ok(vista_scene_reload(scene, hills->name, NULL, &test_error));
    settle(scene);
    const uint32_t models = vista_scene_world(scene)->model_count;
    assert_int_equal(models, SYNTH_MODELS);
    assert_ok(vista_scene_mount(scene, hamlet->name, NULL, NULL, &test_error));
    settle(scene);
    require(vista_scene_world(scene)->model_count > models);
    vista_scene_destroy(scene);
    assert_int_equal(open_files, 0);
}

TEST(a_reader_lists_every_blob_of_a_packed_world)
{
    const uint64_t *hashes;
    const char *json;
    size_t count;
    sqlite3 *db;
    vista_reader *reader = vista_reader_open_with(hamlet->name, &packed, &test_error);
    require(reader && !sqlite3_open_v2(HAMLET, &db, SQLITE_OPEN_READONLY, NULL));
    assert_ok(vista_reader_hashes(reader, &hashes, &count, &test_error));
    assert_int_equal(count, vista_database_number(db, "SELECT count(*) FROM blobs"));
    assert_int_equal(hashes[0], vista_reader_content_hash(reader));
    assert_fails(vista_reader_decode(reader, 1, &(const void *){0}, &count, &test_error),
                 "missing");
    assert_ok(vista_reader_properties(reader, 8, &json, &test_error));
    assert_contains(json, "Bo");
    assert_fails(vista_reader_properties(reader, 6, &json, &test_error), "no properties");
    sqlite3_close(db);
    vista_reader_close(reader);
    assert_int_equal(open_files, 0);
}

TEST(what_cannot_be_read_is_refused_by_name)
{
    assert_refused(hills_path, &packed, "it could not be opened"); /* the disk is not tried */
    *broken = (entry){"broken", hills->bytes, hills->size / 2};
    assert_refused("broken", &packed, "broken: truncated");
    *broken = (entry){"broken", hills->bytes + 1, 500};
    assert_refused("broken", &packed, "broken: not a Vistalod world");
    broken->size = 0;
    assert_refused("broken", &packed, "broken: the file is empty");

    vista_scene_options options = packed;
    options.files = &(vista_file_access){sizeof files, pack, open_entry, read_entry};
    assert_refused("hills", &options, "needs `open`, `read` and `close`");
    require(!vista_reader_open_with("hills", &options, &test_error));
    options.files = &(vista_file_access){0, pack, open_entry, read_entry, close_entry};
    assert_refused("hills", &options, "has a size of 0");
}

TEST(any_read_may_fail_while_it_opens)
{
    vista_scene *scene;
    int good = 0;
    for (reads_left = 0; !(scene = vista_scene_open("hills", &packed, &test_error));
         reads_left = ++good) {
        assert_contains(test_error.message, "hills: ");
        require(open_files == 0 && good < 200);
    }
    reads_left = -1;
    require(good > 4);
    vista_scene_destroy(scene);
}

TEST(a_scene_recovers_from_reads_that_fail)
{
    vista_scene *scene = vista_scene_open("hills", &packed, &test_error);
    require(scene);
    assert_ok(vista_view_set(scene, 0, &(vista_view)VISTA_VIEW_INIT, &test_error));
    reads_left = 0;
    int tick = 0;
    for (; !vista_scene_update(scene, tick)->failure_count; tick++) {
        require(tick < 100);
        vista_scene_wait(scene);
    }
    vista_scene_wait(scene);
    reads_left = -1;
    for (; vista_view_progress(scene, 0) < 1; tick++) {
        require(tick < 500);
        vista_scene_update(scene, tick);
        vista_scene_wait(scene);
    }
    vista_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packed_world_is_opened_reloaded_and_mounted),
        cmocka_unit_test(a_reader_lists_every_blob_of_a_packed_world),
        cmocka_unit_test(what_cannot_be_read_is_refused_by_name),
        cmocka_unit_test(any_read_may_fail_while_it_opens),
        cmocka_unit_test(a_scene_recovers_from_reads_that_fail)};
    hills_path = scratch_path("hills.vista");
    assert_ok(synth_write(hills_path, &(synth_spec){3, .trees = 50}, &test_error));
    assert_ok(vista_file_read(HAMLET, 1 << 26, &hamlet->bytes, &hamlet->size, &test_error));
    assert_ok(vista_file_read(hills_path, 1 << 26, &hills->bytes, &hills->size, &test_error));
    return cmocka_run_group_tests(tests, NULL, NULL);
}
