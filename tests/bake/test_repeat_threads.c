/* Equal inputs give equal bytes: on any number of threads, and over any earlier world. */
#include <sqlite3.h>
#include <stdatomic.h>

#include "tests/bake/fixture.h"

static double waves(int column, int row, int band)
{
    return 128 + 127 * sin(column * 0.1 + band) * cos(row * 0.07);
}

static const char *write_inputs(void)
{
    write_raster((raster){"hills.tif", 200, 170, hills, .crs = "EPSG:4326",
                          .transform = {7, 0.0003, 0, 47, 0, -0.0003}});
    write_raster((raster){"photo.png", 100, 100, waves, .bands = 3});
    scratch_file("trees.csv", "lon,lat\n7.01,46.99\n7.02,46.98\n");
    scratch_file("hall.geojson", "{\"type\": \"Polygon\", \"coordinates\": [[[7.03, 46.97], "
                                 "[7.031, 46.97], [7.03, 46.971], [7.03, 46.97]]]}");
    return text_of("{'terrain': {'source': 'hills.tif', 'imagery': 'photo.png'}, %s, 'buildings': "
                   "{'source': 'hall.geojson'},"
                   " 'scatter': [{'model': 'tree', 'mask': 'photo.png', 'keepClear': 3}, {'model': "
                   "'rock', 'perHectare': 1}],"
                   " 'emitters': {'source': 'trees.csv'},"
                   " 'instances': {'source': 'trees.csv', 'model': 'tree', 'keep': 'lat'}}",
                   test_models());
}

static bool are_equal(const char *a, const char *b)
{
    return run("cmp %s %s", scratch_path(a), scratch_path(b)).status == 0;
}

TEST(the_thread_count_changes_nothing)
{
    const char *description = write_inputs();
    assert_ok(try_bake(description, "one.vista", 1));
    assert_ok(try_bake(description, "five.vista", 5));
    assert_true(are_equal("one.vista", "five.vista"));
}

static int models_baked, scenes_baked, districts_baked, blocks_baked,
    proxies_baked; /* by the last rebake */

static void note_stage(void *fitted, const char *stage, double done)
{
    assert_true(done >= 0 && done <= 1);
    models_baked += !strcmp(stage, "models");
    scenes_baked += !strcmp(stage, "scenes");
    districts_baked += !strcmp(stage, "buildings");
    blocks_baked += !strcmp(stage, "instances");
    proxies_baked += !strcmp(stage, "proxies");
    *(bool *)fitted |= !strcmp(stage, "terrain");
}

/* Bakes over the last world and afresh, and says whether the first had to fit the terrain. */
static bool rebake(const char *description)
{
    const char *path = write_description(description);
    bool fitted = false;
    models_baked = scenes_baked = districts_baked = blocks_baked = proxies_baked = 0;
    vista_bake_options options = {.size = sizeof options,
                                  .inputs = &path,
                                  .input_count = 1,
                                  .output = scratch_path("again.vista"),
                                  .progress = note_stage,
                                  .user = &fitted};
    assert_ok(vista_bake(&options, &test_error));
    options.output = scratch_path("fresh.vista");
    options.afresh = true;
    options.progress = NULL;
    assert_ok(vista_bake(&options, &test_error));
    assert_true(are_equal("again.vista", "fresh.vista"));
    return fitted;
}

static bool count_down(void *questions)
{
    return atomic_fetch_sub((atomic_int *)questions, 1) <= 0;
}

TEST(a_bake_can_be_stopped_anywhere_and_leaves_the_old_world)
{
    const char *description = write_inputs();
    rebake("{'terrain': {'source': 'hills.tif', 'maxError': 9}}");
    const char *path = write_description(description);
    int stops = 0;
    for (int patience = 0;; patience += 1 + patience / 2, stops++) {
        atomic_int questions = patience;
        const vista_bake_options options = {
            sizeof options,           &path, 1, scratch_path("again.vista"), .user = &questions,
            .should_stop = count_down};
        const vista_status status = vista_bake(&options, &test_error);
        if (status == VISTA_OK)
            break;
        assert_int_equal(status, VISTA_ERROR_STOPPED);
        assert_true(are_equal("again.vista", "fresh.vista"));
    }
    assert_true(stops > 4 && !are_equal("again.vista", "fresh.vista"));
}

static void damage(const char *blobs)
{
    sqlite3 *db;
    sqlite3_open(scratch_path("again.vista"), &db);
    assert_int_equal(
        sqlite3_exec(db, text_of("UPDATE blobs SET data = substr(data, 1, 20) WHERE %s", blobs),
                     NULL, NULL, NULL),
        SQLITE_OK);
    sqlite3_close(db);
}

TEST(a_rebake_keeps_the_terrain_only_while_it_holds)
{
    const char *description = write_inputs();
    assert_true(rebake(description));
    scratch_file("trees.csv", "lon,lat\n7.01,46.99\n7.025,46.98\n");
    assert_false(rebake(description));
    damage("hash = (SELECT max(hash) FROM tiles WHERE layer = 'terrain')");
    assert_true(rebake(description));
    write_raster((raster){"photo.png", 100, 100, hills, .bands = 3});
    assert_true(rebake(description));
    assert_true(rebake("{'terrain': {'source': 'hills.tif', 'maxError': 9}}"));
    assert_true(rebake("{'terrain': {'source': 'hills.tif', 'maxError': 8}}"));
}

TEST(a_rebake_follows_every_change_to_the_trees)
{
    static const char *const lists[] = {"x,z,model\n100,100,tree\n-900,50,tree\n",
                                        "x,z,model\n-100,-1900,tree\n-900,50,tree\n",
                                        "x,z,model,id\n-100,-1900,tree,1\n-900,50,tree,2\n",
                                        "x,z,model,id\n-100,-1900,tree,1\n-900,50,tree,3\n",
                                        "x,z,y,model\n9000,0,5,tree\n",
                                        "x,z,model,scale\n100,100,rock,90\n",
                                        "x,z,model\n"};
    static const char *const rules[] = {"'keepClear': 9", "'keepClear': 9, 'seed': 1",
                                        "'mask': 'photo.png'"};
    write_inputs();
    for (size_t i = 0; i < VISTA_COUNT_OF(lists) + VISTA_COUNT_OF(rules) - 1; i++) {
        size_t list = VISTA_MIN(i, VISTA_COUNT_OF(lists) - 1);
        scratch_file("trees.csv", lists[list]);
        rebake(text_of("{'terrain': {'source': 'hills.tif', 'maxError': 50}, %s, 'instances': "
                       "{'source': 'trees.csv'},"
                       " 'scatter': {'model': 'tree', %s}}",
                       test_models(), rules[i - list]));
    }
}

static int rebake_models(const char *first_keys)
{
    rebake(
        text_of("{'models': {'a': {'source': 'leaf.obj' %s}, 'b': {'source': 'leaf.obj', "
                "'category': 'vegetation'}}, 'instances': {'source': 'trees.csv', 'model': 'b'}}",
                first_keys));
    return models_baked;
}

static void write_leaf(void)
{
    write_raster((raster){"leaf.png", 32, 32, waves, .bands = 3});
    scratch_file("leaf.mtl", "newmtl unused\nnewmtl leaf\nmap_Kd leaf.png\n");
    scratch_file(
        "leaf.obj",
        "mtllib leaf.mtl\nusemtl leaf\nv 0 0 0\nv 1 0 0\nv 0 1 1\nvt 0 0\nvt 1 1\nf 1/1 2/1 3/2\n");
}

TEST(a_rebake_bakes_only_the_models_that_changed)
{
    write_leaf();
    scratch_file("trees.csv", "x,z\n1,2\n");
    assert_int_equal(rebake_models(""), 2);
    scratch_file("trees.csv", "x,z\n1,3\n");
    assert_int_equal(rebake_models(""), 0);
    assert_int_equal(rebake_models(", 'scale': 2"), 1);
    assert_int_equal(rebake_models(", 'impostor': true"), 2); /* which moves b's materials */
    damage("hash = (SELECT hash FROM models WHERE name = 'b' AND level = 8)");
    require(rebake_models(", 'impostor': true") > 0);
    write_raster((raster){"leaf.png", 32, 32, hills, .bands = 3});
    assert_int_equal(rebake_models(", 'impostor': true"), 2);
    scratch_file("leaf.mtl", "newmtl leaf\nKd 1 0 0\nmap_Kd leaf.png\n");
    assert_int_equal(rebake_models(", 'impostor': true"), 2);
}

TEST(a_rebake_makes_the_same_proxies_from_copied_structures)
{
    const char *town =
        "{'models': {'a': {'source': 'leaf.obj', 'category': 'structures', 'scale': 7.7}},"
        " 'instances': {'source': 'houses.csv', 'model': 'a'}}";
    write_leaf();
    scratch_file("houses.csv", "x,z\n1,2\n");
    rebake(town);
    scratch_file("houses.csv", "x,z\n1,2\n3000,50\n");
    rebake(town);
    assert_int_equal(models_baked, 0);
    write_raster((raster){"leaf.png", 32, 32, hills, .bands = 3});
    rebake(town);
    assert_true(proxies_baked > 0);
}

static int rebake_scenes(const char *small_keys, const char *large_keys)
{
    rebake(text_of("{'bucketSize': 64, 'scenes': [{'source': 'leaf.obj' %s},"
                   " {'source': 'fan.obj', 'scale': 77.7 %s}]}",
                   small_keys, large_keys));
    return scenes_baked;
}

TEST(a_rebake_bakes_only_the_scenes_that_changed)
{
    const char *moved = ", 'position': [1000.1, 0.3, -70.7]";
    write_leaf();
    scratch_file("fan.obj", "v 0 0 0\nv 3 1 0\nv 3 0 3\nv 0 1 9\nv -3 0 0\nv 0 1 -3\nv 1 0 1\n"
                            "f 1 3 2\nf 1 4 3\nf 1 5 4\nf 1 6 5\nf 1 2 6\nf 1 7 2\n");
    assert_int_equal(rebake_scenes("", ""), 2);
    assert_int_equal(rebake_scenes(moved, ""), 0);
    assert_int_equal(rebake_scenes(moved, moved), 1);
    assert_int_equal(rebake_scenes(", 'scale': 2", moved), 1);
    damage("hash = (SELECT max(hash) FROM tiles WHERE layer = 'meshes/fan')");
    assert_int_equal(rebake_scenes(", 'scale': 2", moved), 1);
    write_raster((raster){"leaf.png", 32, 32, hills, .bands = 3});
    assert_int_equal(rebake_scenes(", 'scale': 2", moved), 1);
}

TEST(a_rebake_keeps_the_buildings_only_while_they_hold)
{
    const char *description = write_inputs();
    rebake(description);
    scratch_file("trees.csv", "lon,lat\n7.01,46.99\n");
    rebake(description);
    assert_int_equal(districts_baked, 0);
    scratch_file("hall.geojson", "{\"type\": \"Polygon\", \"coordinates\": [[[7.03, 46.97], "
                                 "[7.031, 46.97], [7.031, 46.971], [7.03, 46.97]]]}");
    rebake(description);
    assert_int_equal(districts_baked, 1);
}

static int rebake_sheds(int height_of_first)
{
    const char *rows = "WKT,height\n";
    for (int i = 0; i < 16; i++) {
        const int x = 50 + i % 4 * 100, z = 50 + i / 4 * 100;
        rows = text_of("%s\"POLYGON((%d %d,%d %d,%d %d,%d %d))\",%d\n", rows, x, z, x + 9, z, x,
                       z + 9, x, z, i ? 5 : height_of_first);
    }
    scratch_file("sheds.csv", rows);
    rebake("{'bucketSize': 100, 'buildings': {'source': 'sheds.csv', 'crs': 'local'}}");
    return districts_baked;
}

TEST(a_rebake_redoes_only_the_tiles_of_a_building_that_changed)
{
    assert_int_equal(rebake_sheds(5), 16 + 4 + 1);
    assert_int_equal(rebake_sheds(6), 3);
}

static double hills_with_a_mound(int column, int row, int band)
{
    return hills(column, row, band) + (column == 3 && row == 3 ? 30 : 0);
}

static double waves_with_a_clearing(int column, int row, int band)
{
    return column > 95 && row > 95 ? 0 : waves(column, row, band);
}

static void write_country(double (*heights)(int, int, int), double (*mask)(int, int, int))
{
    write_raster((raster){"country.tif", 330, 330, heights, .crs = "EPSG:4326",
                          .transform = {7, 0.0003, 0, 47, 0, -0.0003}});
    write_raster((raster){"woods.png", 100, 100, mask, .bands = 1});
}

/* Bakes woods, rocks and houses again, and says how many blocks of instances that took. */
static int rebake_country(const char *grid, const char *rock_keys)
{
    rebake(text_of(
        "{%s, 'terrain': {'source': 'country.tif', 'maxError': 4}, 'models': {'tree': {'source': "
        "'leaf.obj', 'category': 'vegetation', 'impostor': false}, 'rock': {'source': 'leaf.obj'}, "
        "'well': {'source': 'leaf.obj' %s}, 'house': {'source': 'leaf.obj', 'category': "
        "'structures', 'scale': 9}}, 'instances': {'source': 'things.csv'}, 'scatter': [{'model': "
        "'tree', 'mask': 'woods.png', 'keepClear': 3}, {'model': 'rock', 'perHectare': 1}, "
        "{'model': 'house', 'perHectare': 0.02}]}",
        grid, rock_keys));
    return blocks_baked;
}

TEST(a_rebake_redoes_only_the_instances_and_proxies_that_an_edit_reaches)
{
    static const char *const grids[] = {"'bucketSize': 1000", "'grid': 'geodetic'"};
    write_leaf();
    for (size_t i = 0; i < VISTA_COUNT_OF(grids); i++) {
        remove(scratch_path("again.vista"));
        write_country(hills, waves);
        scratch_file("things.csv", "lon,lat,model\n7.051,46.951,house\n7.021,46.921,well\n");
        const int blocks = rebake_country(grids[i], ""), proxies = proxies_baked;
        assert_true(blocks > 25 && proxies > 25);
        assert_true(rebake_country(grids[i], "") == 0 && proxies_baked == 0);
        scratch_file("things.csv", "lon,lat,model\n7.0511,46.951,house\n7.021,46.921,well\n");
        assert_in_range(rebake_country(grids[i], ""), 1, 2);
        assert_in_range(proxies_baked, 1, 6);
        assert_in_range(rebake_country(grids[i], ", 'scale': 2"), 1, 2);
        write_country(hills, waves_with_a_clearing);
        assert_in_range(rebake_country(grids[i], ", 'scale': 2"), 1, 4);
        write_country(hills_with_a_mound, waves_with_a_clearing);
        assert_in_range(rebake_country(grids[i], ", 'scale': 2"), 1, blocks / 3);
        damage("hash = (SELECT max(hash) FROM tiles WHERE layer = 'trees')");
        assert_int_equal(rebake_country(grids[i], ", 'scale': 2"), 1);
    }
}

static int rebake_grove(double height)
{
    rebake(text_of("{'terrain': {'source': 'hills.tif', 'maxError': 50}, 'models': {'tree': "
                   "{'source': 'leaf.obj', 'category': 'vegetation', 'impostor': false, 'height': "
                   "%g}}, 'instances': {'source': 'trees.csv'}, 'scatter': {'model': 'tree'}}",
                   height));
    return blocks_baked;
}

TEST(a_rebake_gives_copied_trees_the_new_size_of_their_model)
{
    write_inputs();
    write_leaf();
    scratch_file("trees.csv", "x,z,y\n100,100,\n9000,0,5\n");
    assert_true(rebake_grove(20) > 0);
    assert_int_equal(rebake_grove(12), 0);
    assert_true(rebake_grove(2) > 0); /* which needs finer heights */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_thread_count_changes_nothing),
        cmocka_unit_test(a_rebake_keeps_the_terrain_only_while_it_holds),
        cmocka_unit_test(a_bake_can_be_stopped_anywhere_and_leaves_the_old_world),
        cmocka_unit_test(a_rebake_bakes_only_the_models_that_changed),
        cmocka_unit_test(a_rebake_makes_the_same_proxies_from_copied_structures),
        cmocka_unit_test(a_rebake_bakes_only_the_scenes_that_changed),
        cmocka_unit_test(a_rebake_keeps_the_buildings_only_while_they_hold),
        cmocka_unit_test(a_rebake_redoes_only_the_tiles_of_a_building_that_changed),
        cmocka_unit_test(a_rebake_gives_copied_trees_the_new_size_of_their_model),
        cmocka_unit_test(a_rebake_follows_every_change_to_the_trees),
        cmocka_unit_test(a_rebake_redoes_only_the_instances_and_proxies_that_an_edit_reaches)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
