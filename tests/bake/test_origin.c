/* A world stays in its place from one bake to the next. */
#include "tests/bake/fixture.h"

static const char *description(const char *rows, const char *keys)
{
    scratch_file("list.csv", rows);
    return text_of("{%s, 'instances': {'source': 'list.csv', 'model': 'rock'} %s}", test_models(),
                   keys);
}

static const world *rebake(const char *rows, const char *keys)
{
    assert_ok(try_bake(description(rows, keys), "world.vista", 0));
    return read_world(scratch_path("world.vista"));
}

static const char first[] = "lon,lat\n7.41,43.72\n";
static const char more[] = "lon,lat\n7.41,43.72\n7.6,43.9\n7.61,43.91\n";

TEST(more_rows_move_neither_the_origin_nor_the_ids)
{
    const instance before = *bake("%s", description(first, ""))->instances.items;
    const world *w = rebake(more, "");
    assert_string_equal(bake_warnings, "");
    assert_near(w->manifest.world->longitude, 7.4, 0);
    int found = 0;
    VISTA_EACH (const instance, each, w->instances)
        found += each->id == before.id && each->at.x == before.at.x && each->at.z == before.at.z;
    assert_int_equal(found, 1);
}

TEST(more_terrain_does_not_move_the_origin)
{
    for (int i = 0; i < 2; i++)
        write_raster((raster){text_of("%d.tif", i), 11, 11, level_ground, .crs = "EPSG:4326",
                              .transform = {6.9945 + 0.01 * i, 0.001, 0, 46.0055, 0, -0.001}});
    bake("{'terrain': {'source': '0.tif'}}");
    assert_ok(try_bake("{'terrain': {'source': ['0.tif', '1.tif']}}", "world.vista", 0));
    assert_near(read_world(scratch_path("world.vista"))->manifest.world->longitude, 7, 0);
}

TEST(an_origin_that_moves_is_told_of)
{
    bake("%s", description(first, ""));
    const outcome afresh =
        run("vistalod bake %s -o %s --afresh", write_description(description(more, "")),
            scratch_path("world.vista"));
    assert_contains(afresh.err, "the origin moves from [7.4, 43.7] to [7.6, 43.9]");
    assert_near(rebake(more, ", 'origin': [7.5, 43.8]")->manifest.world->longitude, 7.5, 0);
    assert_contains(bake_warnings, "the origin moves from [7.6, 43.9] to [7.5, 43.8]");
    assert_near(rebake("lon,lat\n151.2,-33.9\n", "")->manifest.world->longitude, 151.2, 0);
    assert_contains(bake_warnings, "so do the ids");
}

TEST(a_new_source_of_ids_is_told_of)
{
    bake("%s", description("x,z\n1,2\n", ""));
    rebake("id,x,z\n7,1,2\n", "");
    assert_contains(bake_warnings,
                    "list.csv: its ids change, as they now follow from the column id");
    rebake("id,x,z\n7,1,2\n8,3,4\n", "");
    assert_string_equal(bake_warnings, "");
}

TEST(a_scatter_over_format_version_1_is_told_of_once)
{
    write_raster((raster){"flat.tif", 11, 11, level_ground});
    const char *text = text_of("{'terrain': {'source': 'flat.tif', 'spacing': 10}, %s, "
                               "'scatter': {'model': 'tree', 'name': 'fir'}}",
                               test_models());
    assert_int_equal(
        run("cp '" SOURCE_DIR "/tests/compat/0.1/world.vista' %s", scratch_path("old.vista"))
            .status,
        0);
    assert_ok(try_bake(text, "old.vista", 0));
    assert_contains(bake_warnings, "the scatter \"fir\" gets new places and ids");
    assert_ok(try_bake(text, "old.vista", 0));
    assert_string_equal(bake_warnings, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(more_rows_move_neither_the_origin_nor_the_ids),
        cmocka_unit_test(more_terrain_does_not_move_the_origin),
        cmocka_unit_test(an_origin_that_moves_is_told_of),
        cmocka_unit_test(a_new_source_of_ids_is_told_of),
        cmocka_unit_test(a_scatter_over_format_version_1_is_told_of_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
