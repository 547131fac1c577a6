#include <vistalod/properties.h>

#include "bake/geo/number.h"
#include "tests/bake/fixture.h"

static vista_status try_list(const char *text, const char *keys)
{
    scratch_file("list.csv", text);
    return try_bake(text_of("{%s, 'instances': {'source': 'list.csv', 'model': 'tree' %s}}",
                            test_models(), keys),
                    "list.vista", 0);
}

static const world *bake_list(const char *text, const char *keys)
{
    assert_ok(try_list(text, keys));
    return read_world(scratch_path("list.vista"));
}

static const instance *with_id(const world *w, uint64_t id)
{
    VISTA_EACH (const instance, each, w->instances)
        if (each->id == id)
            return each;
    fail_here(__FILE__, __LINE__, "no instance has the id");
}

TEST(a_row_gives_place_pose_model_and_id)
{
    const world *w =
        bake_list("x,y,z,yaw,scale,model,id\n1.5,2,-3,90,2,rock,7\n4,,5,,,,oak 1\n", "");
    const instance *rock = with_id(w, vista_id_in_set("list", "7"));
    assert_near(vista_length(vista_sub(rock->at, (vista_vec3){1.5, 2, -3})), 0, 0);
    assert_string_equal(rock->model, "rock");
    assert_near(rock->scale, 2, 0);
    double turn[4] = {0, rock->rotation[1] / 32767.0, 0, rock->rotation[3] / 32767.0};
    assert_near(vista_rotate(turn, (vista_vec3){0, 0, -1}).x, 1, 1e-3);
    assert_string_equal(with_id(w, vista_id_in_set("list", "oak 1"))->model, "tree");
    with_id(bake_list("x,z,id\n1,2,18446744073709551615\n", ", 'exactIds': true"), UINT64_MAX);
}

TEST(a_spreadsheet_gives_the_same_world_as_a_clean_file)
{
    static const char *const saved[] = {
        "\xef\xbb\xbfLongitude;Latitude;Scale\r\n7,4211;43,731;1,5\r\n7,422;43,7325;2\r\n",
        "Trees of the park\n\nnote,LNG,Lat (deg),SCALE,\n\"a, "
        "\"\"b\"\"\nc\",7.422,43.7325,2,\n,,,,\n, 7.4211 ,43.731,1.5,",
        "sep=;\nlat;lon;scale\n43,731\xc2\xb0N;7,4211\xc2\xb0 "
        "E;1,500\nlat;lon;scale\n43,7325;7,422;2,0\n",
        "# exported\nlon\tlat\tscale\r7.4211\t43.731\t150%\r7.422\t4.37325E+01\t2\r",
        "X,Y,lon,lat,scale\n9,99,\"7,4211\",\"43,731\",\"1,5\"\n8,88,7.422,43.7325,2\n"};
    uint64_t clean = bake_list("lon,lat,scale\n7.4211,43.731,1.5\n7.422,43.7325,2\n", "")->hash;
    for (size_t i = 0; i < VISTA_COUNT_OF(saved); i++)
        assert_int_equal(bake_list(saved[i], "")->hash, clean);
    assert_int_equal(bake_list("a,b,c\n7.4211,43.731,1.5\n7.422,43.7325,2\n",
                               ", 'columns': {'lon': 'a', 'lat': 'B', 'scale': 'c'}")
                         ->hash,
                     clean);
}

TEST(numbers_read_as_people_write_them)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {{"1,234.5", 1234.5},
                 {"1.234,5", 1234.5},
                 {"1 234,5", 1234.5},
                 {"1'234.5", 1234.5},
                 {"1.234.567", 1234567},
                 {"\xe2\x88\x92"
                  "0,125",
                  -0.125},
                 {"12.13 m", 12.13},
                 {"10ft", 3.048},
                 {"7'6\"", 2.286},
                 {"150 cm", 1.5},
                 {"-7°30'", -7.5},
                 {"7°75'", NAN},
                 {"5 m 3", NAN},
                 {"122.5W", -122.5},
                 {".5", 0.5},
                 {"1e3", 1000},
                 {"1e999", NAN},
                 {"12;15", NAN},
                 {"0x10", NAN},
                 {"inf", NAN},
                 {"1,2,3", NAN},
                 {"-", NAN},
                 {"1 2", NAN}};
    for (size_t i = 0; i < VISTA_COUNT_OF(cases); i++) {
        double value;
        vista_number_reading reading = vista_number_parse(cases[i].text, 0, &value);
        assert_int_equal(reading, isnan(cases[i].value) ? VISTA_NOT_A_NUMBER : VISTA_NUMBER_READ);
        if (reading == VISTA_NUMBER_READ)
            assert_near(value, cases[i].value, 1e-9);
    }
}

TEST(what_cannot_be_read_is_named)
{
    assert_fails(try_list("", ""), "list.csv: the file is empty");
    assert_fails(try_list("a,b\n1,2\n", ""),
                 "list.csv: no columns x and z, or lon and lat, among: a, b");
    assert_fails(try_list("x,y\n1,2\n", ""), "give their \"crs\"");
    assert_fails(try_list("x,z,x\n1,2,3\n", ""), "columns 1 and 3 are both named \"x\"");
    assert_fails(try_list("x,z\n1,2\n", ", 'columns': {'id': 'nr'}"), "no column \"nr\"");
    assert_fails(try_list("x,z\n1,2\n\"3,4\n", ""), "line 3: a quote is never closed");
    assert_fails(try_list("x,z\n1,5,2,5\n", ""), "line 2: 4 cells under a header of 2");
    assert_fails(try_list("x;z\n1.234;5\n", ""), "could be a fraction or thousands");
    assert_near(bake_list("x;z\n1.234;5\n", ", 'decimal': ','")->instances.items->at.x, 1234, 0);
    assert_fails(try_list("lon,lat\n37.7,-122.4\n", ""), "are they swapped");
    assert_fails(try_list("id,x,z\n1,2,3\nTotal,2,3\n", ""), "line 3: it is a row of totals");
    assert_fails(try_list("x,z,scale\n1,2,0\n", ""), "line 2: the scale must be");
    assert_fails(try_list("x,z,id\n1,2,5\n3,4,05\n", ""), "line 3: the same id as line 2");
    assert_fails(try_list("x,z\n1,2\n1,2\n", ""), "line 3: the same position");
}

TEST(bad_rows_are_skipped_only_when_asked)
{
    const char *text = "x,z\n1,2\n\nabc,3\n4,\n5,6\n";
    assert_fails(try_list(text, ""),
                 "list.csv: line 4: x: \"abc\" is not a number; 1 more bad, at line 5");
    assert_int_equal(bake_list(text, ", 'skipBadRows': true")->instances.count, 2);
    assert_contains(bake_warnings, "line 5: z has no value");
    assert_contains(bake_warnings, "skipped 2 of 4 rows");
}

TEST(two_lists_may_not_share_an_id)
{
    scratch_file("a.csv", "x,z,id\n1,2,3\n");
    const char *list = "{'source': 'a.csv', 'model': 'rock', 'exactIds': true}";
    assert_fails(
        try_bake(text_of("{%s, 'instances': [%s, %s]}", test_models(), list, list), "w.vista", 0),
        "two instances have the id 3");
}

TEST(a_column_chooses_the_model)
{
    const world *w = bake_list(
        "x,z,kind,id\n1,1,Granite,1\n2,2,Alnus,2\n",
        ", 'columns': {'model': 'kind'}, 'models': {'granite': 'rock'}, 'exactIds': true");
    assert_string_equal(with_id(w, 1)->model, "rock");
    assert_string_equal(with_id(w, 2)->model, "tree");
}

TEST(points_in_any_system_stand_on_the_ground_or_are_counted)
{
    write_raster((raster){"hills.tif", 61, 61, hills, .crs = "EPSG:32632",
                          .transform = {499085, 30, 0, 5000915, 0, -30}});
    scratch_file("utm.csv", "Easting,Northing\n500300,5000600\n600000,5000000\n");
    scratch_file("utm.geojson",
                 "{\"type\": \"FeatureCollection\", \"crs\": {\"type\": \"name\", \"properties\": "
                 "{\"name\": \"EPSG:32632\"}},"
                 "\"features\": [{\"type\": \"Feature\", \"properties\": {\"scale\": 1.125}, "
                 "\"geometry\": {\"type\": \"Point\", \"coordinates\": [500300, 5000600]}}]}");
    const world *w = bake("{'terrain': {'source': 'hills.tif'}, %s, 'instances': [{'source': "
                          "'utm.csv', 'model': 'tree',"
                          " 'crs': 'EPSG:32632'}, {'source': 'utm.geojson', 'model': 'rock'}]}",
                          test_models());
    assert_int_equal(w->instances.count, 2);
    assert_contains(bake_warnings, "utm.csv: 1 of 2 rows lie outside the terrain");
    VISTA_EACH (const instance, each, w->instances) {
        assert_near(hypot(each->at.x - 300.12, each->at.z + 600.24), 0, 0.2);
        assert_near(each->at.y, hills(40, 10, 0), 1);
        assert_near(each->at.y, ground_height(w, each->at.x, each->at.z), 0.001);
    }
    assert_near(w->instances.items[1].scale, 1.125, 0);
}

TEST(kept_columns_are_found_by_id)
{
    FILE *file = fopen(scratch_path("many.csv"), "w");
    require(file);
    fputs("id,x,z,Species,age\n", file);
    for (int i = 0; i < 20000; i++)
        fprintf(file, "%d,%d,%d,\"Ch\xc3\xaane\n%d\",3\n", i, i % 200, i / 200, i);
    fclose(file);
    bake("{%s, 'instances': {'source': 'many.csv', 'model': 'tree', 'keep': ['species']}}",
         test_models());
    const char *path = scratch_path("world.vista");
    char *json;
    for (int i = 0; i < 20000; i += 997) {
        assert_ok(vista_properties_read(path, vista_id_in_set("many", text_of("%d", i)), &json,
                                        &test_error));
        assert_string_equal(json, text_of("{\"species\":\"Ch\xc3\xaane\\n%d\"}", i));
        vista_properties_free(json);
    }
    assert_fails(vista_properties_read(path, 5, &json, &test_error), "no properties for the id 5");
    assert_contains(json_string(run_json("vistalod properties %s 42 --in many --json", path),
                                "properties.species"),
                    "42");
}

TEST(points_far_from_the_rest_are_warned_of)
{
    scratch_file("strays.csv", "lon,lat\n7.01,46\n7.02,46\n7.03,46\n7.5,4.6\n");
    const world *w =
        bake("{%s, 'instances': {'source': 'strays.csv', 'model': 'tree'}}", test_models());
    assert_int_equal(w->instances.count, 4);
    assert_contains(bake_warnings,
                    "1 of 4 rows lie over 1000 km from the origin, the first at line 5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_far_from_the_rest_are_warned_of),
        cmocka_unit_test(a_row_gives_place_pose_model_and_id),
        cmocka_unit_test(a_spreadsheet_gives_the_same_world_as_a_clean_file),
        cmocka_unit_test(numbers_read_as_people_write_them),
        cmocka_unit_test(what_cannot_be_read_is_named),
        cmocka_unit_test(bad_rows_are_skipped_only_when_asked),
        cmocka_unit_test(two_lists_may_not_share_an_id),
        cmocka_unit_test(a_column_chooses_the_model),
        cmocka_unit_test(points_in_any_system_stand_on_the_ground_or_are_counted),
        cmocka_unit_test(kept_columns_are_found_by_id)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
