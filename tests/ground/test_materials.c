/* Ground materials: where they lie, and their far colour. */
#include "tests/bake/files.h"
#include "tests/ground/parish.h"

TEST(each_lies_where_its_rule_says_and_later_ones_on_top)
{
    vista_scene *scene = open_parish(parish());
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        const double x = random_between(&seed, -630, 630), z = random_between(&seed, -330, 330);
        const double from_field = fmax(fabs(x - 200), fabs(z)) - 100;
        if (fabs(x + 400) < 25 || fabs(x - 500) < 45 || fabs(from_field) < 10 || fabs(x) < 4)
            continue;
        assert_string_equal(material_at(scene, x, z), from_field < 0 ? "clay"
                                                      : x > 500      ? "rock"
                                                      : x < -400     ? "sand"
                                                                     : "grass");
    }
    vista_scene_destroy(scene);
}

TEST(a_margin_widens_the_shapes_of_a_mask)
{
    bake("%s",
         parish_description("'materials': [{'name': 'grass', 'color': 'green'}, {'name': 'paving', "
                            "'color': 'gray', 'mask': 'hut.csv', 'margin': 30}]",
                            ""));
    vista_scene *scene = open_parish(scratch_path("world.vista"));
    for (int turn = 0; turn < 20; turn++) {
        assert_string_equal(material_at(scene, 20 + 27 * cos(turn), 27 * sin(turn)), "paving");
        assert_string_equal(material_at(scene, 20 + 46 * cos(turn), 46 * sin(turn)), "grass");
    }
    vista_scene_destroy(scene);
}

static double splat(int column, int row, int band)
{
    (void)row;
    return band == column * 3 / 64 ? 255 : 0;
}

static const char *sixteen_and_a_splat_map(void)
{
    const char *list = "";
    for (int i = 0; i < 16; i++)
        list = text_of("%s{'name': 'm%d', 'color': '#%x00'}, ", list, i, i);
    write_raster((raster){"splat.png", 64, 64, splat, 3});
    return text_of(
        "'materials': [%s{'name': 'r', 'color': 'red', 'mask': 'splat.png', 'channel': 'r'}, "
        "{'name': 'b', 'color': 'blue', 'mask': 'splat.png', 'channel': 'b'}]",
        list);
}

TEST(a_splat_map_places_one_for_each_channel)
{
    bake("%s", parish_description(sixteen_and_a_splat_map(), ""));
    vista_scene *scene = open_parish(scratch_path("world.vista"));
    assert_string_equal(material_at(scene, -500, 0), "r");
    assert_string_equal(material_at(scene, 0, 0), "m15");
    assert_string_equal(material_at(scene, 400, 0), "b");
    vista_scene_destroy(scene);
}

/* Of a tile's far colour, which follows its weights. */
static const uint8_t *far_color(const tile *t, double side, double x, double z)
{
    vista_texture texture;
    assert_ok(vista_parse_texture(t->blobs[2], &texture, &test_error));
    const double texels = (texture.width - 1) / side;
    return texture.data + 4 * (lround((z - t->record.origin[2]) * texels) * texture.width +
                               lround((x - t->record.origin[0]) * texels));
}

/* How many levels have the place, all with that colour. */
static int check_levels(const world *w, double x, double z, const uint8_t wanted[3],
                        double tolerance)
{
    int levels = 0;
    VISTA_EACH (const tile, t, w->tiles) {
        if (t->role != VISTA_ROLE_TERRAIN || isnan(tile_height(t, x, z)))
            continue;
        levels++;
        for (int k = 0; k < 3; k++)
            assert_near(far_color(t, ldexp(320, t->record.level), x, z)[k], wanted[k], tolerance);
    }
    return levels;
}

TEST(the_far_colour_is_the_same_at_every_level)
{
    const world *w = bake("%s", parish_description(PARISH_MATERIALS ", 'materialSpacing': 1", ""));
    require(check_levels(w, 60, 200, (uint8_t[]){0x40, 0xa0, 0x20}, 5) > 1);
    require(check_levels(w, 200, 20, (uint8_t[]){0xa0, 0x40, 0x20}, 5) > 1);
}

static double grey(int column, int row, int band)
{
    (void)column, (void)row, (void)band;
    return 90;
}

TEST(imagery_stays_the_far_colour_and_shows_where_no_material_lies)
{
    write_raster((raster){"photo.png", 64, 64, grey, 3});
    const world *w = bake("%s", parish_description("'imagery': 'photo.png', 'materials': {'name': "
                                                   "'clay', 'color': 'red', 'mask': 'field.csv'}",
                                                   ""));
    require(check_levels(w, 200, 20, (uint8_t[]){90, 90, 90}, 3) > 0);
    vista_scene *scene = open_parish(scratch_path("world.vista"));
    assert_string_equal(material_at(scene, 200, 0), "clay");
    assert_string_equal(material_at(scene, -200, 0), "");
    vista_scene_destroy(scene);
}

TEST(a_forest_stays_in_the_grounds_colour)
{
    const world *w = bake(
        "%s",
        parish_description("'materials': {'name': 'soot', 'color': '#000000'}",
                           "'scatter': {'model': 'bush', 'perHectare': 400, 'mask': 'field.csv'}"));
    require(check_levels(w, 200, 20, (uint8_t[]){150, 150, 150}, 60) > 0);
    require(check_levels(w, -200, 20, (uint8_t[]){0, 0, 0}, 3) > 0);
}

TEST(a_rebake_and_any_thread_count_give_the_same_bytes)
{
    const char *description =
        parish_description(PARISH_MATERIALS, "'roads': {'source': 'road.csv'}, 'water': {'source': "
                                             "'lake.csv'}, 'scatter': {'model': 'bush'}");
    assert_ok(try_bake(description, "one.vista", 1));
    const uint64_t hash = read_world(scratch_path("one.vista"))->hash;
    assert_ok(try_bake(parish_description("", "'scatter': {'model': 'bush'}"), "three.vista", 3));
    for (int again = 0; again < 2; again++) {
        assert_ok(try_bake(description, "three.vista", 3));
        require(read_world(scratch_path("three.vista"))->hash == hash);
    }
    run_json("vistalod verify %s --json", scratch_path("three.vista"));
}

TEST(a_mistake_names_its_place_and_cause)
{
    static const char *const cases[][3] = {
        {"'materials': {'name': 'a'}", "", "terrain.materials[0]: needs \"albedo\" or \"color\""},
        {"'materials': {'name': 'a', 'albedo': 'none.png'}", "", "none.png"},
        {"'materials': {'name': 'a', 'albedo': 'road.csv'}", "", "road.csv"},
        {"'materials': [{'name': 'a', 'color': 'red'}, {'name': 'a', 'color': 'red'}]", "",
         "terrain.materials[1]: an earlier one"},
        {PARISH_MATERIALS, "'cover': {'model': 'tuft', 'material': 'gras'}",
         "the nearest is \"grass\""},
        {"", "'cover': {'model': 'tuft', 'perSquareMetre': 100, 'range': 500}",
         "cover[0]: \"perSquareMetre\" times"},
        {"'materials': {'name': 'a', 'color': 'red', 'mask': 'field.csv', 'channel': 'r'}", "",
         "field.csv: shapes have no channels"},
        {"'materials': {'name': 'a', 'color': 'red', 'margin': 5}", "", "\"margin\" needs shapes"},
        {"'materials': {'name': 'a', 'color': 'red', 'mask': 'slope.tif', 'margin': 5}", "",
         "slope.tif: only shapes can grow"},
        {"", "'roads': {'source': 'titled.csv'}", "titled.csv: its first line names no column WKT"},
        {"", "'roads': {'source': 'cut.csv'}",
         "cut.csv: feature 2: \"LINESTRING(0 0,9\" is not WKT"},
        {"", "'roads': {'source': 'minus.csv'}", "its width is -4 m, and must be from 0 to"},
        {"", "'roads': {'source': 'field.csv'}", "field.csv: it has no line"},
        {"", "'roads': {'source': 'road.csv', 'width': 'lanes'}", "no column \"lanes\""},
        {"", "'water': {'source': 'lake.csv', 'color': 'wet'}", "water[0]: color"}};
    scratch_file("alone.csv", "WKT\n\"LINESTRING(0 0,9 9)\"\n");
    scratch_file("titled.csv", "Roads,\nWKT,width\n\"LINESTRING(0 0,9 9)\",4\n");
    scratch_file("cut.csv", "WKT,\n\"LINESTRING(0 0,9 9)\",\n\"LINESTRING(0 0,9\",\n");
    scratch_file("minus.csv", "WKT,width\n\"LINESTRING(0 0,9 9)\",-4\n");
    for (size_t i = 0; i < VISTA_COUNT_OF(cases); i++)
        assert_fails(try_world("%s", parish_description(cases[i][0], cases[i][1])), cases[i][2]);

    /* Only newer versions of GDAL read a file of one column. */
    if (try_world("%s", parish_description("", "'roads': {'source': 'alone.csv'}")) != VISTA_OK)
        assert_contains(test_error.message, "alone.csv: a CSV file of shapes needs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_lies_where_its_rule_says_and_later_ones_on_top),
        cmocka_unit_test(a_margin_widens_the_shapes_of_a_mask),
        cmocka_unit_test(a_splat_map_places_one_for_each_channel),
        cmocka_unit_test(the_far_colour_is_the_same_at_every_level),
        cmocka_unit_test(imagery_stays_the_far_colour_and_shows_where_no_material_lies),
        cmocka_unit_test(a_forest_stays_in_the_grounds_colour),
        cmocka_unit_test(a_rebake_and_any_thread_count_give_the_same_bytes),
        cmocka_unit_test(a_mistake_names_its_place_and_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
