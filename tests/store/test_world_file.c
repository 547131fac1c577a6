#include "tests/support/support.h"

#include <sqlite3.h>
#include <unistd.h>

#include "src/base/vector.h"
#include "store/archive/archive.h"
#include "store/platform/platform.h"
#include "store/write/writer.h"

enum { SIDE = 40 };

/* A data layer of SIDE x SIDE tiles about the origin, each holding its own key as text. */
static const char *write_world(const char *name)
{
    const char *path = scratch_path(name);
    vista_writer *writer;
    vista_tile_tree tree = {0};
    assert_ok(vista_writer_begin(path, &writer, &test_error));
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE - SIDE / 2, z = i / SIDE - SIDE / 2;
        const char *text = text_of("%d %d", x, z);
        vista_packed blob;
        vista_tile_draft tile = {0, x, z, .box = {{x, 0, z}, {x + 1, 1, z + 1}}};
        assert_ok(vista_pack_data(text, strlen(text) + 1, &blob, &test_error));
        assert_ok(vista_writer_put(writer, &blob, &test_error));
        assert_ok(vista_tree_add(&tree, &tile, &blob.ref, 1, NULL, 0, NULL, &test_error));
        free(blob.frame);
    }
    assert_ok(vista_tree_join_roots(&tree, &test_error));
    assert_ok(vista_writer_add_layer(writer, "keys", VISTA_ROLE_DATA, 0, &tree, &test_error));
    assert_ok(vista_writer_finish(writer, &test_error));
    vista_tree_free(&tree);
    return path;
}

typedef struct census {
    vista_archive file;
    int leaves;
    vista_box boxes[VISTA_MAX_TREE_DEPTH];
} census;

static vista_status check_tile(void *user, const vista_tile_record *tile,
                               const vista_blob_ref *blobs, int depth, bool *descend,
                               vista_error *error)
{
    census *c = user;
    c->boxes[depth] = vista_tile_box(tile);
    if (depth > 0) {
        vista_box joined = c->boxes[depth - 1];
        vista_box_join(&joined, &c->boxes[depth]);
        assert_memory_equal(&joined, &c->boxes[depth - 1], sizeof joined);
    }
    *descend = tile->level > 0;
    if (*descend)
        return VISTA_OK;
    vista_bytes blob, data;
    VISTA_TRY(vista_archive_read(&c->file, blobs, &blob, error));
    assert_ok(vista_parse_data(blob, &data, &test_error));
    assert_string_equal((const char *)data.data, text_of("%d %d", tile->x, tile->z));
    vista_bytes_free(&blob);
    c->leaves++;
    return VISTA_OK;
}

static vista_status read_all(const char *path, int *leaves)
{
    census c = {0};
    vista_bytes blob;
    vista_manifest manifest;
    VISTA_TRY(vista_archive_open_file(&c.file, path, &test_error));
    assert_ok(vista_archive_read(&c.file, &c.file.manifest, &blob, &test_error));
    assert_ok(vista_parse_manifest(blob, &manifest, &test_error));
    vista_status status =
        vista_archive_walk(&c.file, &manifest.layers[0].roots, check_tile, &c, &test_error);
    vista_bytes_free(&blob);
    vista_archive_close(&c.file);
    *leaves = c.leaves;
    return status;
}

static void edit(const char *path, const char *sql)
{
    sqlite3 *db;
    require(sqlite3_open(path, &db) == SQLITE_OK);
    require(sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK);
    sqlite3_close(db);
}

TEST(every_tile_reads_back_inside_its_parent)
{
    int leaves = 0;
    assert_ok(read_all(write_world("whole.vista"), &leaves));
    assert_int_equal(leaves, SIDE * SIDE);
}

TEST(a_blob_under_another_name_is_refused)
{
    int leaves;
    const char *path = write_world("swapped.vista");
    edit(path, "UPDATE blobs SET data = (SELECT data FROM blobs WHERE id = 2) WHERE id = 1");
    assert_fails(read_all(path, &leaves), "not the ones that its name stands for");
    assert_contains(test_error.message, path);
}

TEST(a_flipped_bit_never_decodes_to_other_bytes)
{
    uint8_t clean[256], out[256];
    vista_packed blob;
    vista_unpacker unpacker = {0};
    assert_ok(vista_pack_data("the quick brown fox", 19, &blob, &test_error));
    vista_bytes frame = {blob.frame, blob.frame_size};
    assert_ok(vista_unpack(&unpacker, frame, blob.ref.hash, clean, blob.ref.size, &test_error));
    for (size_t bit = 0; bit < frame.size * 8; bit++) {
        blob.frame[bit / 8] ^= 1 << bit % 8;
        if (vista_unpack(&unpacker, frame, blob.ref.hash, out, blob.ref.size, NULL) == VISTA_OK)
            assert_memory_equal(out, clean, blob.ref.size);
        blob.frame[bit / 8] ^= 1 << bit % 8;
    }
    vista_unpacker_free(&unpacker);
    free(blob.frame);
}

TEST(files_that_are_not_whole_worlds_are_named_with_the_cause)
{
    int leaves;
    assert_fails(read_all(scratch_path("none.vista"), &leaves), "none.vista: No such file");
    assert_fails(read_all(scratch_file("empty.vista", ""), &leaves),
                 "empty.vista: the file is empty");
    assert_fails(read_all(scratch_file("a.txt", "hello"), &leaves), "a.txt: not a Vistalod world");

    const char *path = write_world("cut.vista");
    assert_int_equal(run("truncate -s 20000 %s", path).status, 0);
    assert_fails(read_all(path, &leaves), "cut.vista: truncated: 20000 of");

    edit(scratch_path("other.db"), "CREATE TABLE t(x)");
    assert_fails(read_all(scratch_path("other.db"), &leaves), "but not a Vistalod world");

    edit(write_world("new.vista"), "PRAGMA user_version=9");
    assert_fails(read_all(scratch_path("new.vista"), &leaves), "version 9 is newer than 2");
}

TEST(an_unfinished_world_leaves_the_old_one_and_refuses_a_second_writer)
{
    int leaves = 0;
    vista_writer *writer, *second;
    const char *path = write_world("kept.vista");
    assert_ok(vista_writer_begin(path, &writer, &test_error));
    assert_fails(vista_writer_begin(path, &second, &test_error), "another process is writing it");
    vista_writer_abandon(writer);
    assert_ok(read_all(path, &leaves));
    assert_int_equal(leaves, SIDE * SIDE);
    require(access(text_of("%s.partial", path), F_OK) != 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tile_reads_back_inside_its_parent),
        cmocka_unit_test(a_blob_under_another_name_is_refused),
        cmocka_unit_test(a_flipped_bit_never_decodes_to_other_bytes),
        cmocka_unit_test(files_that_are_not_whole_worlds_are_named_with_the_cause),
        cmocka_unit_test(an_unfinished_world_leaves_the_old_one_and_refuses_a_second_writer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
