/* Worlds and bundles that were made to do harm. Each tool runs with little memory and time. */
#include <sqlite3.h>
#include <vistalod/vistalod.h>

#include "src/scene/scene.h"
#include "src/world/tree.h"
#include "store/write/writer.h"
#include "tests/faults/confined.h"
#include "tests/synth/synth.h"

static const vista_scene_options synchronous = {sizeof synchronous, .synchronous = true};

static const char *world_after(const char *sql)
{
    const char *path = scratch_path("edited.vista");
    sqlite3 *db;
    assert_ok(synth_write(path, &(synth_spec){1, .trees = 5}, &test_error));
    require(!sqlite3_open(path, &db) && !sqlite3_exec(db, sql, NULL, NULL, NULL));
    sqlite3_close(db);
    return path;
}

#define COUNT_TO(limit)                                                                            \
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < " limit ")"
#define REPLACE_BLOBS "ALTER TABLE blobs RENAME TO old; "

TEST(code_in_a_schema_is_never_run)
{
    static const char *const schemas[][2] = {
        {REPLACE_BLOBS
         "CREATE VIEW blobs AS " COUNT_TO("1e18") " SELECT old.* FROM n, old WHERE i < 0",
         "edited.vista: "},
        {REPLACE_BLOBS "CREATE VIEW blobs AS SELECT * FROM old", "access to view"},
        {REPLACE_BLOBS
         "CREATE TABLE blobs(hash PRIMARY KEY, size, data AS (zeroblob(size * 1000)));"
         "INSERT INTO blobs SELECT hash, size FROM old",
         "computed column"},
        {REPLACE_BLOBS "PRAGMA writable_schema=ON; INSERT INTO sqlite_master VALUES('table', "
                       "'blobs', 'blobs', 0, "
                       "'CREATE VIRTUAL TABLE blobs USING fts5(hash, size, data)')",
         "no such module"},
        {REPLACE_BLOBS "CREATE TABLE blobs AS " COUNT_TO(
             "20000") " SELECT i AS hash, 1 AS size, '' AS data FROM n;"
                      "INSERT INTO blobs SELECT hash, size, data FROM old",
         "it lacks an index"}};
    for (size_t i = 0; i < VISTA_COUNT_OF(schemas); i++)
        assert_refused("info", world_after(schemas[i][0]), schemas[i][1]);
}

TEST(many_look_ups_do_not_add_up_to_a_slow_one)
{
    vista_reader *reader = vista_reader_open(world_after(""), &test_error);
    const void *stored;
    size_t size;
    for (int i = 0; i < 5000; i++)
        assert_ok(vista_reader_blob(reader, vista_reader_content_hash(reader), &stored, &size,
                                    &test_error));
    vista_reader_close(reader);
}

TEST(a_summary_of_any_shape_does_no_harm)
{
    const char *path = world_after(
        "UPDATE meta SET value = '{\"byLayer\": 1, \"byLevel\": [[], {\"layer\": 2}], \"byModel\": "
        "[{\"level\": 1}, {\"level\": 2}, 3], \"heaviestTiles\": [{\"bytes\": 1e300}, null]}' "
        "WHERE key = 'census'");
    assert_int_equal(run(CONFINED "vistalod info %s", path).status, 0);
    assert_int_equal(run(CONFINED "vistalod inspect %s -o %s.html", path, path).status, 0);
}

/* A page of empty tiles in one place, which all name `below` if that is given. */
static vista_blob_ref put_page(vista_writer *writer, uint32_t count, int32_t level,
                               const vista_blob_ref *below)
{
    vista_tile_record tiles[2];
    vista_blob_ref refs[2] = {0};
    for (uint32_t i = 0; i < count; i++) {
        tiles[i] = (vista_tile_record){.max = {99, 9, 99},
                                       .error = 9,
                                       .level = level,
                                       .x = (int32_t)i,
                                       .first_blob = i,
                                       .blob_count = below != NULL};
        refs[i] = below ? *below : refs[i];
    }
    const vista_table_draft tables[] = {
        {VISTA_TAG_PAGE, VISTA_CODEC_RAW, &count, 1, sizeof count},
        {VISTA_TAG_TILES, VISTA_CODEC_RAW, tiles, count, sizeof *tiles},
        {VISTA_TAG_REFS, VISTA_CODEC_RAW, refs, count, sizeof *refs}};
    vista_packed page;
    assert_ok(vista_pack(VISTA_BLOB_PAGE, tables, VISTA_COUNT_OF(tables), &page, &test_error));
    page.ref.count = count;
    assert_ok(vista_writer_put(writer, &page, &test_error));
    free(page.frame);
    return page.ref;
}

typedef struct tangle {
    int depth;
    uint32_t width, layers;
    uint32_t claimed_size; /* of the roots; 0: the true one */
    bool names_repeat;
    int32_t level; /* of the lowest tile */
} tangle;

static const char *write_tangle(tangle t)
{
    const char *path = scratch_path("tangle.vista");
    vista_writer *writer;
    assert_ok(vista_writer_begin(path, &writer, &test_error));
    vista_blob_ref page = put_page(writer, 1, t.level, NULL);
    for (int depth = 1; depth < t.depth; depth++)
        page = put_page(writer, t.width, 0, &page);
    page.size = t.claimed_size ? t.claimed_size : page.size;
    vista_manifest_draft *manifest = vista_writer_manifest(writer);
    manifest->world = (vista_world_record){{{0}, {99, 9, 99}}, 100, .tile_count = 1};
    for (uint32_t i = 0; i < t.layers; i++) {
        const vista_text name =
            vista_manifest_text(manifest, text_of("%u", t.names_repeat ? 0 : i));
        require(VISTA_PUSH(NULL, manifest->layers,
                           (vista_layer_record){page, name, VISTA_ROLE_TERRAIN}));
    }
    assert_ok(vista_writer_finish(writer, &test_error));
    return path;
}

static uint32_t tiles_visited_in(const char *path)
{
    vista_scene *scene = vista_scene_open(path, &synchronous, &test_error);
    vista_paging_stats stats = VISTA_PAGING_STATS_INIT;
    require(scene);
    assert_ok(
        vista_view_set(scene, 0, &(vista_view){sizeof(vista_view), .position = {9, 9, 9}}, NULL));
    for (int update = 0; update < 2 * VISTA_MAX_TREE_DEPTH && stats.tiles_visited < 9999;
         update++) {
        vista_scene_update(scene, update);
        vista_ground_at(scene, 9, 9, &(vista_hit){sizeof(vista_hit)});
        vista_paging_read_stats(scene, &stats);
    }
    vista_scene_destroy(scene);
    return stats.tiles_visited;
}

TEST(forty_pages_cannot_stand_for_a_trillion_tiles)
{
    const char *path = write_tangle((tangle){40, 2, 1});
    assert_in_range(tiles_visited_in(path), 40, 4 * 40);
    assert_refused("verify", path, "two tiles name one page");
    assert_refused("info", path, "two tiles name one page");
    assert_refused("tiles", path, "two tiles name one page");
    assert_in_range(run(CONFINED "vistalod fly %s --sync --fps 1", path).status, 0, 1);
    assert_in_range(run(CONFINED "vistalod bundle %s -o %s.site", path, path).status, 0, 1);
}

TEST(a_tree_may_be_as_deep_as_the_limit_and_no_deeper)
{
    const char *deepest = write_tangle((tangle){VISTA_MAX_TREE_DEPTH, 1, 1});
    assert_int_equal(run("vistalod info %s", deepest).status, 0);
    assert_int_equal(tiles_visited_in(deepest), VISTA_MAX_TREE_DEPTH);
    const char *deeper = write_tangle((tangle){2 * VISTA_MAX_TREE_DEPTH, 1, 1});
    assert_in_range(tiles_visited_in(deeper), 1, VISTA_MAX_TREE_DEPTH + 1);
    assert_refused("verify", deeper, "too deep");
    assert_refused("info", deeper, "deeper than 48");
    assert_refused(text_of("bundle -o %s.site", deeper), deeper, "deeper than 48");
}

TEST(a_level_has_its_limits)
{
    for (int way = -1; way <= 1; way += 2) {
        const int32_t last = way * VISTA_MAX_TILE_LEVEL;
        assert_int_equal(tiles_visited_in(write_tangle((tangle){1, 1, 1, .level = last})), 1);
        assert_refused("verify", write_tangle((tangle){1, 1, 1, .level = last + way}), "tile page");
    }
}

TEST(a_manifest_that_claims_too_much_is_refused)
{
    assert_refused("info", write_tangle((tangle){1, 1, 1, VISTA_MAX_BLOB_BYTES + 1}), "layer 0");
    assert_refused("info", write_tangle((tangle){1, 1, 2, .names_repeat = true}), "layer 1");
    assert_refused("info", world_after("UPDATE blobs SET size = 1 << 30 WHERE kind = 'manifest'"),
                   "its manifest is missing");
    assert_int_equal(run("vistalod info %s", write_tangle((tangle){1, 1, VISTA_MAX_LAYERS})).status,
                     0);
    assert_refused("info", write_tangle((tangle){1, 1, VISTA_MAX_LAYERS + 1}),
                   "more than 1024 layers");
}

/* Finding two blobs with one key takes hours, so this gives an entry the key of another. */
TEST(a_key_that_leads_to_another_blob_is_not_followed)
{
    vista_scene *scene = vista_scene_open(world_after(""), &synchronous, &test_error);
    require(scene);
    assert_ok(
        vista_view_set(scene, 0, &(vista_view){sizeof(vista_view), .position = {9, 70, 9}}, NULL));
    for (int update = 0; update < 9; update++)
        vista_scene_update(scene, update);
    vista_layer *layer = scene->worlds.shown->layers;
    const vista_entry *roots = vista_roots_peek(&scene->cache, layer);
    const vista_node *other = vista_node_next(scene, NULL);
    require(roots && other && vista_index_put(NULL, &scene->cache.index, roots->key, other->index));
    layer->roots = (vista_handle){0};
    assert_null(vista_roots_peek(&scene->cache, layer));
    vista_scene_destroy(scene);
}

TEST(a_bundles_links_are_not_followed)
{
    if (!SEES_LINKS)
        skip();
    const char *site = scratch_path("linked");
    run_json("vistalod bundle %s -o %s --json", world_after(""), site);
    require(run("cd %s && mv packs ../moved && ln -s ../moved packs", site).status == 0);
    assert_contains(run("vistalod info %s", site).err, "packs: a symbolic link");
    require(
        run("cd %s && rm packs && mkdir packs && ln -s \"$PWD\"/../moved/* packs", site).status ==
        0);
    assert_contains(run("vistalod info %s", site).err, ".pack: a symbolic link");
}

TEST(a_bundle_names_no_file_outside_its_packs)
{
    const char *site = scratch_path("site");
    run_json("vistalod bundle %s -o %s --json", world_after(""), site);
    assert_int_equal(run("cd %s && cp -r packs ../outside && cp manifest.json good", site).status,
                     0);
    static const char *const prefixes[] = {"../../outside/", "/", "..\\\\\\\\"};
    for (size_t i = 0; i < VISTA_COUNT_OF(prefixes); i++) {
        run("cd %s && sed 's|\"pack\":\"|&%s|' good >manifest.json", site, prefixes[i]);
        assert_refused("info", site, "missing or malformed");
    }
    run("cd %s && mv good manifest.json && for p in packs/*; do rm $p; mkfifo $p; done", site);
    assert_refused("info", site, ".pack: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(code_in_a_schema_is_never_run),
        cmocka_unit_test(many_look_ups_do_not_add_up_to_a_slow_one),
        cmocka_unit_test(a_summary_of_any_shape_does_no_harm),
        cmocka_unit_test(forty_pages_cannot_stand_for_a_trillion_tiles),
        cmocka_unit_test(a_tree_may_be_as_deep_as_the_limit_and_no_deeper),
        cmocka_unit_test(a_level_has_its_limits),
        cmocka_unit_test(a_manifest_that_claims_too_much_is_refused),
        cmocka_unit_test(a_key_that_leads_to_another_blob_is_not_followed),
        cmocka_unit_test(a_bundles_links_are_not_followed),
        cmocka_unit_test(a_bundle_names_no_file_outside_its_packs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
