/* info, tiles, verify, diff and cache, on worlds, bundles and tile caches. */
#include <sqlite3.h>

#include "store/archive/archive.h"
#include "store/bundle/bundle.h"
#include "store/bundle/tile_cache.h"
#include "store/platform/platform.h"
#include "store/write/writer.h"
#include "tests/inspect/game.h"

static sqlite3_stmt *query(const char *path, const char *sql, sqlite3 **db)
{
    sqlite3_stmt *statement;
    require(!sqlite3_open(path, db) && !sqlite3_prepare_v2(*db, sql, -1, &statement, NULL));
    return statement;
}

static double sql_number(const char *path, const char *sql)
{
    sqlite3 *db;
    sqlite3_stmt *statement = query(path, sql, &db);
    require(sqlite3_step(statement) == SQLITE_ROW);
    const double number = sqlite3_column_double(statement, 0);
    sqlite3_finalize(statement);
    sqlite3_close(db);
    return number;
}

static const char *bundle(void)
{
    const char *folder = scratch_path("site");
    run_json("vistalod bundle %s -o %s --json", game_world(0), folder);
    return folder;
}

static void cache_directory(vista_tile_cache *cache, vista_archive *site, uint64_t page)
{
    static uint8_t bytes[1 << 16];
    vista_location at;
    assert_ok(vista_archive_frame(site, page, &(vista_bytes){0}, &test_error));
    require(vista_bundle_locate(site->bundle, page, &at) && at.directory_size <= sizeof bytes);
    assert_ok(vista_file_read_range(text_of("%s/" VISTA_PACK_NAME, scratch_path("site"), at.pack),
                                    (uint64_t)at.offset + at.size, bytes, at.directory_size,
                                    &test_error));
    vista_tile_cache_put(cache, at.directory, (vista_bytes){bytes, at.directory_size}, true);
}

/* As if the bundle had been downloaded, but for its instances. */
static const char *cache(const char *name)
{
    const char *path = scratch_path(name), *folder = bundle();
    vista_tile_cache *made;
    uint8_t *head;
    size_t size;
    sqlite3 *db;
    assert_ok(vista_tile_cache_open(NULL, path, 1 << 30, &made, &test_error));
    assert_ok(
        vista_file_read(text_of("%s/manifest.json", folder), 1 << 20, &head, &size, &test_error));
    vista_tile_cache_remember(made, "https://example.com/site/", 0, (vista_bytes){head, size});
    free(head);
    sqlite3_stmt *blobs =
        query(game_world(0), "SELECT hash, data FROM blobs WHERE kind != 'instances'", &db);
    while (sqlite3_step(blobs) == SQLITE_ROW)
        vista_tile_cache_put(
            made, (uint64_t)sqlite3_column_int64(blobs, 0),
            (vista_bytes){sqlite3_column_blob(blobs, 1), (size_t)sqlite3_column_bytes(blobs, 1)},
            false);
    sqlite3_finalize(blobs);
    vista_archive site;
    assert_ok(vista_archive_open(&site, folder, NULL, &test_error));
    sqlite3_prepare_v2(db, "SELECT hash FROM blobs WHERE kind IN ('page', 'manifest')", -1, &blobs,
                       NULL);
    while (sqlite3_step(blobs) == SQLITE_ROW)
        cache_directory(made, &site, (uint64_t)sqlite3_column_int64(blobs, 0));
    vista_archive_close(&site);
    sqlite3_finalize(blobs);
    sqlite3_close(db);
    vista_tile_cache_close(made);
    return path;
}

TEST(info_adds_up_to_the_file_and_is_the_same_for_a_bundle)
{
    const cJSON *info = run_json("vistalod info %s --json", game_world(0)),
                *other = run_json("vistalod info %s --json", bundle());
    double stored = -json_number(info, "duplicates.savedBytes");
    for (const cJSON *row = json_at(info, "byLayer")->child; row; row = row->next)
        stored += json_number(row, "storedBytes");
    assert_near(
        stored,
        sql_number(game_world(0), "SELECT sum(length(data)) FROM blobs WHERE kind != 'manifest'"),
        0);
    assert_near(json_number(info, "heaviestTiles.0.bytes"),
                sql_number(game_world(0), "SELECT max(size) FROM tiles JOIN blobs USING(hash)"), 0);
    require(json_number(info, "byLevel.5.level") == 0 &&
            json_number(info, "byLevel.5.tiles") == 1024);
    static const char *const parts[] = {"byLayer", "byLevel", "byModel", "heaviestTiles",
                                        "duplicates"};
    for (size_t i = 0; i < VISTA_COUNT_OF(parts); i++)
        require(json_at(info, parts[i])->child &&
                cJSON_Compare(json_at(info, parts[i]), json_at(other, parts[i]), true));
    require(!json_at(info, "warnings")->child);
    assert_contains(run("vistalod info %s", game_world(0)).out, "\n  terrain      0   1024  ");
}

TEST(info_warns_of_a_heavy_tile_and_of_a_model_that_does_not_shrink)
{
    FILE *model = fopen(scratch_path("fence.obj"), "w");
    for (int i = 0; i < 900; i++)
        fprintf(model, "v %d 0 0\nv %d 1 %d\nv %d 0 1\nf -3 -2 -1\n", 2 * i, 2 * i, i % 3, 2 * i);
    fclose(model);
    scratch_file("at.csv", "x,y,z\n0,0,0\n");
    const char *world = scratch_path("fence.vista");
    run_json("vistalod bake %s -o %s --json",
             scratch_file("fence.json",
                          "{\"models\":{\"fence\":{\"source\":\"fence.obj\",\"levels\":1}},"
                          "\"instances\":{\"source\":\"at.csv\","
                          "\"model\":\"fence\"},\"config\":{\"paging\":{\"deliverBytes\":100}}}"),
             world);
    const cJSON *warnings = json_at(run_json("vistalod info %s --json", world), "warnings");
    require(row_where(warnings, "kind", "tile") && row_where(warnings, "kind", "model"));
}

TEST(tiles_are_filtered_sorted_and_extracted)
{
    const char *world = game_world(0), *out = scratch_path("out");
    const cJSON *found = run_json(
        "vistalod tiles %s --json --layer terrain --level 0 --area 600,300,300,400", world);
    require(json_number(found, "matches") == 2);
    assert_string_equal(json_string(found, "tiles.0.tile"), "terrain/0/1/1");
    run_json("vistalod tiles %s --json --blob %s -o %s", bundle(),
             json_string(found, "tiles.0.hash"), out);
    assert_near(strtod(run("wc -c < %s", out).out, NULL), json_number(found, "tiles.0.storedBytes"),
                0);
    found = run_json("vistalod tiles %s --json --sort stored --limit 3", world);
    require(cJSON_GetArraySize(json_at(found, "tiles")) == 3);
    assert_near(json_number(found, "tiles.0.storedBytes"),
                sql_number(world, "SELECT max(length(data)) FROM tiles JOIN blobs USING(hash)"), 0);
    assert_contains(run("vistalod tiles %s --layer terrian", world).err, "no layer \"terrian\"");
    if (!HAS_BAKER) /* which writes a tile as GLB */
        return;
    out = scratch_path("out.glb");
    require(
        json_number(run_json("vistalod tiles %s --json --tile terrain/2/1/1 -o %s", bundle(), out),
                    "triangles") == 128);
    require(json_number(run_json("vistalod tiles %s --json --tile trees/0/1/1 -o %s", world, out),
                        "instances") == 20);
    assert_string_equal(run("head -c 4 %s", out).out, "glTF");
    assert_contains(run("vistalod tiles %s --tile terrain/2/99/1 -o %s", world, out).err,
                    "no such tile");
}

/* A root over one leaf of flat ground, which `harm` may spoil once the tree has made them agree. */
static const char *verdict_on(void (*harm)(vista_tile_draft *leaf))
{
    const char *path = scratch_path("harmed.vista");
    vista_archive sound;
    vista_writer *writer;
    vista_tile_tree tree = {0};
    vista_packed mesh;
    vista_bytes frame;
    uint32_t leaf, root;
    const cJSON *tile = json_at(
        run_json("vistalod tiles %s --tile terrain/0/0/0 --json", game_world(0)), "tiles.0");
    assert_ok(vista_archive_open(&sound, game_world(0), NULL, &test_error));
    mesh.ref = (vista_blob_ref){strtoull(json_string(tile, "hash"), NULL, 16),
                                (uint32_t)json_number(tile, "bytes"), VISTA_BLOB_MESH,
                                (uint32_t)json_number(tile, "count")};
    assert_ok(vista_archive_frame(&sound, mesh.ref.hash, &frame, &test_error));
    mesh.frame = (void *)frame.data, mesh.frame_size = frame.size;
    assert_ok(vista_writer_begin(path, &writer, &test_error));
    vista_writer_manifest(writer)->world.bucket_size = 256;
    assert_ok(vista_writer_put(writer, &mesh, &test_error));
    vista_tile_draft draft = {.box = {{0, -500, 0}, {256, 500, 256}}, .error = 1};
    assert_ok(vista_tree_add(&tree, &draft, &mesh.ref, 1, NULL, 0, &leaf, &test_error));
    draft.level = 1;
    assert_ok(vista_tree_add(&tree, &draft, &mesh.ref, 1, &leaf, 1, &root, &test_error));
    if (harm)
        harm(&tree.tiles.items[leaf].draft);
    assert_ok(vista_writer_add_layer(writer, "terrain", VISTA_ROLE_TERRAIN, 0, &tree, &test_error));
    assert_ok(vista_writer_finish(writer, &test_error));
    vista_tree_free(&tree);
    vista_archive_close(&sound);
    const outcome ran = run("vistalod verify %s", path);
    return *ran.out ? ran.out : text_of("no verdict, but exit %d: %s", ran.status, ran.err);
}

static void grow_box(vista_tile_draft *leaf)
{
    leaf->box.max[1] += 5;
}

static void shrink_box(vista_tile_draft *leaf)
{
    leaf->box.max[0] -= 5;
}

static void raise_error(vista_tile_draft *leaf)
{
    leaf->error = 2;
}

TEST(verify_locates_a_wrong_box_and_a_wrong_error)
{
    assert_contains(verdict_on(NULL), " 0 problems");
    assert_contains(verdict_on(grow_box),
                    "terrain tile 0/0/0: damaged box: it sticks out of its parent's");
    assert_contains(verdict_on(shrink_box),
                    "terrain tile 0/0/0: damaged box: its content sticks out");
    assert_contains(verdict_on(raise_error), "terrain tile 0/0/0: damaged error: 2 m is more than");
}

TEST(diff_finds_the_tile_that_changed_and_its_download)
{
    const cJSON *diff = run_json("vistalod diff %s %s --json", bundle(), game_world(1));
    require(json_number(diff, "changed") == 1 &&
            json_number(diff, "added") + json_number(diff, "removed") == 0);
    assert_string_equal(json_string(diff, "changes.0.item"), "trees/0/0/0");
    sqlite3 *db;
    require(!sqlite3_open(game_world(1), &db));
    sqlite3_stmt *sum;
    require(!sqlite3_exec(db, text_of("ATTACH '%s' AS old", game_world(0)), NULL, NULL, NULL));
    sqlite3_prepare_v2(
        db,
        "SELECT sum(length(data)) FROM main.blobs WHERE hash NOT IN (SELECT hash FROM old.blobs)",
        -1, &sum, NULL);
    require(sqlite3_step(sum) == SQLITE_ROW);
    assert_near(json_number(diff, "downloadBytes"), sqlite3_column_double(sum, 0), 0);
    sqlite3_finalize(sum);
    sqlite3_close(db);
    require(json_number(run_json("vistalod diff %s %s --json", game_world(0), bundle()),
                        "downloadBytes") == 0);

    const char *bare = scratch_path("bare.vista");
    assert_ok(synth_write(bare, &(synth_spec){5, .cells = 8, .houses = 2}, &test_error));
    require(json_number(run_json("vistalod diff %s %s --json", game_world(0), bare), "removed") ==
            1024);
    require(json_number(run_json("vistalod diff %s %s --json", bare, game_world(0)), "added") ==
            1024);
}

TEST(a_cache_is_listed_pruned_and_cleared)
{
    const char *path = cache("tiles.cache");
    const double bytes = sql_number(path, "SELECT sum(length(data)) FROM blobs");
    const cJSON *usage = run_json("vistalod cache usage %s --json", path);
    require(json_number(usage, "blobBytes") == bytes);
    assert_string_equal(json_string(usage, "worlds.0.url"), "https://example.com/site/");
    require(json_number(run_json("vistalod info %s --json", path), "byLevel.5.tiles") == 1024);
    require(cJSON_IsTrue(
        json_at(run_json("vistalod tiles %s --layer terrain --json", path), "tiles.0.cached")));
    require(cJSON_IsFalse(
        json_at(run_json("vistalod tiles %s --layer trees --json", path), "tiles.0.cached")));
    assert_near(
        json_number(run_json("vistalod diff %s %s --json", path, game_world(0)), "downloadBytes"),
        sql_number(game_world(0), "SELECT sum(length(data)) FROM blobs WHERE kind = 'instances'"),
        0);
    require(json_number(run_json("vistalod cache prune %s --unused-days 1 --json", path),
                        "freedBytes") == 0);
    usage = run_json("vistalod cache prune %s --max-bytes %.0f --json", path, bytes / 2);
    require(json_number(usage, "blobBytes") <= bytes / 2 &&
            json_number(usage, "blobBytes") > bytes / 3);
    usage = run_json("vistalod cache clear %s --json", path);
    require(json_number(usage, "blobs") == 0 && json_number(usage, "fileBytes") < 65536 &&
            !json_at(usage, "worlds")->child);
    assert_contains(run("vistalod cache clear %s", game_world(0)).err, "left alone");
    assert_int_equal(run("vistalod cache prune %s", path).status, 2);
}

TEST(pruning_keeps_the_index_though_it_was_used_first)
{
    const char *path = scratch_path("indexed.cache");
    static const uint8_t bytes[1000];
    vista_tile_cache *made;
    assert_ok(vista_tile_cache_open(NULL, path, 1 << 30, &made, &test_error));
    vista_tile_cache_put(made, 1, (vista_bytes){bytes, sizeof bytes}, true);
    vista_sleep(0.01);
    for (uint64_t hash = 2; hash <= 5; hash++)
        vista_tile_cache_put(made, hash, (vista_bytes){bytes, sizeof bytes}, false);
    require(json_number(run_json("vistalod cache prune %s --max-bytes 3000 --json", path),
                        "blobs") == 3);
    require(vista_tile_cache_has(made, 1));
    vista_tile_cache_close(made);
}

TEST(a_flight_says_that_loads_failed_before_any_is_reported)
{
    const char *folder = scratch_path("holed");
    run_json("vistalod bundle %s -o %s --json", game_world(0), folder);
    vista_archive site;
    sqlite3 *db;
    assert_ok(vista_archive_open(&site, folder, NULL, &test_error));
    sqlite3_stmt *blobs =
        query(game_world(0), "SELECT hash FROM blobs WHERE kind = 'instances'", &db);
    while (sqlite3_step(blobs) == SQLITE_ROW) {
        const uint64_t hash = (uint64_t)sqlite3_column_int64(blobs, 0);
        vista_location at;
        assert_ok(vista_archive_frame(&site, hash, &(vista_bytes){0}, &test_error));
        require(vista_bundle_locate(site.bundle, hash, &at));
        FILE *pack = fopen(text_of("%s/" VISTA_PACK_NAME, folder, at.pack), "r+b");
        require(pack && !fseek(pack, (long)at.offset, SEEK_SET) && !fputc(0, pack) &&
                !fclose(pack));
    }
    sqlite3_finalize(blobs);
    sqlite3_close(db);
    vista_archive_close(&site);
    const char *path = scratch_file(
        "hop.csv", "time,x,y,z,yaw,pitch\n0,4000,300,4000,0,-30\n0.3,4000,300,4000,0,-30\n");
    const outcome flown = run("vistalod fly %s --sync --path %s", folder, path);
    assert_contains(flown.err, "loads failed");
    assert_int_equal(flown.status, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_adds_up_to_the_file_and_is_the_same_for_a_bundle),
        cmocka_unit_test(info_warns_of_a_heavy_tile_and_of_a_model_that_does_not_shrink),
        cmocka_unit_test(tiles_are_filtered_sorted_and_extracted),
        cmocka_unit_test(verify_locates_a_wrong_box_and_a_wrong_error),
        cmocka_unit_test(diff_finds_the_tile_that_changed_and_its_download),
        cmocka_unit_test(a_cache_is_listed_pruned_and_cleared),
        cmocka_unit_test(pruning_keeps_the_index_though_it_was_used_first),
        cmocka_unit_test(a_flight_says_that_loads_failed_before_any_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
