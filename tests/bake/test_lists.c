/* Point lists as programs and people save them. */
#include <vistalod/properties.h>

#include "tests/bake/files.h"

/* Ground at 10 m round 7 E, 46 N. */
static const char *with_ground(const char *source, const char *keys)
{
    write_raster((raster){"ground.tif", 21, 21, level_ground, .crs = "EPSG:4326",
                          .transform = {6.9895, 0.001, 0, 46.0105, 0, -0.001}});
    return text_of("{'terrain': {'source': 'ground.tif'}, %s, 'instances': {'name': 's', 'source': "
                   "'%s', 'model': 'rock' %s}}",
                   test_models(), source, keys);
}

static const char *alone(const char *source, const char *keys)
{
    return text_of("{%s, 'instances': {'name': 's', 'source': '%s', 'model': 'rock' %s}}",
                   test_models(), source, keys);
}

static vista_status try_text(const char *text, const char *keys)
{
    scratch_file("list.csv", text);
    return try_world("%s", alone("list.csv", keys));
}

static const instance *with_id(const world *w, const char *id)
{
    VISTA_EACH (const instance, each, w->instances)
        if (each->id == vista_id_in_set("s", id))
            return each;
    fail_here(__FILE__, __LINE__, "no instance has the id %s", id);
}

static const char *point(const char *members, const char *coordinates)
{
    return text_of("{'type': 'Feature', %s, 'geometry': {'type': 'Point', 'coordinates': [%s]}}",
                   members, coordinates);
}

static vista_vec3 place_of(const char *source, const char *keys)
{
    const world *w = bake("%s", with_ground(source, keys));
    assert_int_equal(w->instances.count, 1);
    return w->instances.items->at;
}

static void check_place(const char *source, const char *keys, double y)
{
    const vista_vec3 at = place_of(source, keys); /* 7.005 E, 46.005 N */
    assert_near(vista_length(vista_sub(at, (vista_vec3){387.28, y, -555.77})), 0, 0.3);
}

static const char *properties_of(const char *id)
{
    char *json;
    assert_ok(vista_properties_read(scratch_path("world.vista"), vista_id_in_set("s", id), &json,
                                    &test_error));
    char *text = (char *)text_of("%s", json);
    vista_properties_free(json);
    for (char *quote = text; (quote = strchr(quote, '"'));)
        *quote = '\'';
    return text;
}

TEST(z_is_the_height_in_any_format)
{
    write_features("mast.geojson", NULL, point("'properties': {}", "7.005, 46.005, 60"));
    convert_vectors("mast.geojson", "mast.shp", "");
    scratch_file("xyz.csv", "X,Y,Z\n7.005,46.005,60\n");
    convert_vectors(
        "xyz.csv", "xyz.gpkg",
        "-a_srs EPSG:4326 -dialect sqlite -sql \"SELECT *, MakePoint(7.005, 46.005) FROM xyz\"");
    scratch_file("mast.gpx", "<?xml version='1.0'?><gpx version='1.1'><wpt lat='46.005' "
                             "lon='7.005'><ele>60</ele></wpt></gpx>");
    check_place("mast.geojson", "", 60);
    check_place("mast.shp", "", 60);
    check_place("xyz.csv", ", 'crs': 'EPSG:4326'", 60);
    check_place("xyz.gpkg", "", 10);
    assert_contains(bake_warnings, "the column Z is not used");
    check_place("xyz.gpkg", ", 'columns': {'y': 'Z'}", 60);
    check_place("mast.gpx", "", 60);
    assert_string_equal(bake_warnings, "");
    check_place("mast.geojson", ", 'onGround': true", 10);
    check_place("xyz.csv", ", 'crs': 'EPSG:4326+6360'", 18.29);
    scratch_file("survey.csv", "lon,lat,Elevation (ft)\n7.005,46.005,100\n");
    check_place("survey.csv", "", 10);
    assert_contains(bake_warnings, "the column Elevation (ft) is not used");
    check_place("survey.csv", ", 'columns': {'y': 'elevation'}", 30.48);
}

TEST(a_z_of_0_everywhere_means_the_ground)
{
    write_features("flat.geojson", NULL, point("'properties': {}", "7.005, 46.005, 0"));
    check_place("flat.geojson", "", 10);
    assert_contains(bake_warnings, "every Z is 0");
    write_features("mixed.geojson", NULL,
                   text_of("%s, %s", point("'id': 1, 'properties': {}", "7, 46, 0"),
                           point("'id': 2, 'properties': {}", "7.001, 46, 30")));
    assert_near(with_id(bake("%s", with_ground("mixed.geojson", "")), "1")->at.y, 0, 0);
}

TEST(kml_has_its_altitude_modes)
{
    static const struct {
        const char *mode;
        double y;
    } modes[] = {{"clampToGround", 10}, {"relativeToGround", 35}, {"absolute", 25}};
    for (size_t i = 0; i < VISTA_COUNT_OF(modes); i++) {
        scratch_file(
            "pin.kml",
            text_of("<kml xmlns='http://www.opengis.net/kml/2.2'><Document><Placemark><Point>"
                    "<altitudeMode>%s</altitudeMode><coordinates>7.005,46.005,25"
                    "</coordinates></Point></Placemark></Document></kml>",
                    modes[i].mode));
        check_place("pin.kml", "", modes[i].y);
    }
}

TEST(places_may_be_wkt_or_minutes_and_seconds_or_in_a_zip_file)
{
    scratch_file("wkt.csv", "name,geometry\noak,POINT Z (7.005 46.005 60)\n");
    check_place("wkt.csv", ", 'crs': 'EPSG:4326'", 60);
    scratch_file("dms.csv", "lat;lon\n46°0'18\"N;7° 0,3′ E\n");
    check_place("dms.csv", "", 10);
    scratch_file("numpy.csv", "# lon,lat\n7.005e+00,4.6005e+01\n");
    check_place("numpy.csv", "", 10);
    write_features("tree.geojson", NULL, point("'properties': {}", "7.005, 46.005"));
    convert_vectors("tree.geojson", "tree.shp", "");
    static const char *const parts[] = {"shp", "shx", "dbf", "prj"};
    for (size_t i = 0; i < VISTA_COUNT_OF(parts); i++)
        add_to_zip("trees.zip", text_of("export/tree.%s", parts[i]), text_of("tree.%s", parts[i]));
    add_to_zip("trees.zip", "README.txt", "wkt.csv");
    check_place("trees.zip", "", 10);
    add_to_zip("text.zip", "dms.csv", "dms.csv");
    add_to_zip("text.zip", "notes.txt", "wkt.csv");
    check_place("text.zip", "", 10);
}

TEST(degrees_without_a_crs_and_feet_without_a_unit_stop_the_bake)
{
    write_features("tree.geojson", NULL, point("'properties': {}", "7.005, 46.005"));
    convert_vectors("tree.geojson", "bare.shp", "");
    remove(scratch_path("bare.prj"));
    assert_fails(try_world("%s", with_ground("bare.shp", "")),
                 "bare.shp: it names no CRS, and its coordinates (x from 7.005 to 7.005) look like "
                 "degrees; set \"crs\"");
    check_place("bare.shp", ", 'crs': 'EPSG:4326'", 10);
    assert_near(place_of("bare.shp", ", 'crs': 'local'").z, -46.005, 0.001);
    const char *degrees = "X,Y,Z\n7.4211,43.7312,12\n7.4263,43.7357,15\n";
    assert_fails(try_text(degrees, ""), "look like degrees");
    assert_ok(try_text(degrees, ", 'crs': 'local'"));
    assert_ok(try_text("x,y,z\n7.4211,0.7312,12\n9.4263,0.7357,15\n", ""));
    const char *feet = "x,y,z\n1000000,200000,100\n";
    assert_fails(try_text(feet, ", 'crs': 'EPSG:2263', 'skipBadRows': true"),
                 "list.csv: line 2: z: 100 has no unit, and the CRS is not in metres; set "
                 "\"heightUnit\"");
    const world *w = bake("%s", alone("list.csv", ", 'crs': 'EPSG:2263', 'heightUnit': 'ft'"));
    assert_near(w->instances.items->at.y, 30.48, 0.001);
}

TEST(features_have_their_own_ids_but_not_their_row_numbers)
{
    write_features("own.geojson", NULL,
                   text_of("%s, %s, %s", point("'id': 1, 'properties': {}", "7, 46"),
                           point("'id': 0, 'properties': {}", "7.001, 46"),
                           point("'id': 9007199254740993, 'properties': {}", "7.002, 46")));
    convert_vectors("own.geojson", "key.gpkg", "-preserve_fid -lco FID=tree_no");
    convert_vectors("own.geojson", "rows.gpkg", "");
    for (int i = 0; i < 2; i++) {
        const world *w = bake("%s", with_ground(i ? "key.gpkg" : "own.geojson", ""));
        assert_near(with_id(w, "0")->at.x, 77.5, 0.1);
        assert_near(with_id(w, "9007199254740993")->at.x, 154.9, 0.1);
    }
    with_id(bake("%s", with_ground("rows.gpkg", ", 'columns': {'id': 'fid'}")), "1");
    const char *a = point("'properties': {'id_card': 'id'}", "7, 46");
    const char *b = point("'properties': {}", "7.001, 46");
    write_features("none.geojson", NULL, text_of("%s, %s", a, b));
    const uint64_t hash = bake("%s", with_ground("none.geojson", ""))->hash;
    write_features("none.geojson", NULL, text_of("%s, %s", b, a));
    convert_vectors("none.geojson", "none.gpkg", "");
    assert_int_equal(bake("%s", with_ground("none.geojson", ""))->hash, hash);
    assert_int_equal(bake("%s", with_ground("none.gpkg", ""))->hash, hash);
    const char *twin = point("'id': 5, 'properties': {}", "7, 46");
    write_features("twins.geojson", NULL, text_of("%s, %s", twin, twin));
    assert_fails(try_world("%s", with_ground("twins.geojson", "")), "the same id as feature 1");
}

TEST(kept_values_have_the_types_that_they_were_given)
{
    const char *values = "{'uses':['shop','flat'],'listed':true,'built':'2020-01-02','seen':"
                         "'2021-03-04T05:06:07Z','n':9007199254740993,'share':0.30000000000000004";
    const char *keep = ", 'keep': ['uses', 'listed', 'built', 'seen', 'n', 'share'";
    const char *odd = ",'opens':'12:30','mixed':1,'more':{'a':[1,null]},'none':null}";
    write_features("typed.geojson", NULL,
                   text_of("%s, %s",
                           point(text_of("'id': 'a', 'properties': %s%s", values, odd), "7, 46"),
                           point("'id': 'b', 'properties': {'mixed': 'one'}", "7.001, 46")));
    bake("%s", alone("typed.geojson", text_of("%s, 'opens', 'mixed', 'more', 'none']", keep)));
    assert_string_equal(properties_of("a"), text_of("%s%s", values, odd));
    convert_vectors("typed.geojson", "typed.sqlite", "");
    bake("%s", alone("typed.sqlite", text_of("%s]", keep)));
    assert_string_equal(properties_of("a"), text_of("%s}", values));
}

TEST(a_shapefile_has_its_cut_names_and_its_code_page)
{
    write_features("named.geojson", NULL,
                   point("'properties': {'id': 42.0, 'species_name': 'Ch\xc3\xaane'}", "7, 46"));
    convert_vectors("named.geojson", "named.shp", "-lco ENCODING=CP1252");
    const char *keep = ", 'keep': ['species_name']";
    bake("%s", alone("named.shp", keep));
    assert_string_equal(properties_of("42"), "{'species_name':'Ch\xc3\xaane'}");
    scratch_file("named.cpg", "UTF-8");
    assert_fails(
        try_world("%s", alone("named.shp", keep)),
        "named.shp: feature 1: species_na: a byte is not valid UTF-8; give its \"encoding\"");
    bake("%s", alone("named.shp", text_of("%s, 'encoding': 'windows-1252'", keep)));
    assert_string_equal(properties_of("42"), "{'species_name':'Ch\xc3\xaane'}");
}

TEST(text_is_utf8_unless_its_mark_or_the_key_says_otherwise)
{
    static const uint16_t wide[] = u"\xfeffid,x,z\n\x0416,1,2\n";
    assert_fails(try_text("id,x,z\n\xc3\x89,0,0\r\ncaf\xe9,1,1\n", ""),
                 "list.csv: line 3: a byte is not valid UTF-8; save the file as UTF-8, or give its "
                 "\"encoding\"");
    assert_fails(try_text("id,x,z\n\xc6,1,2\n", ", 'encoding': 'runes'"), "\"runes\" is unknown");
    with_id(bake("%s", alone("list.csv", ", 'encoding': 'windows-1251'")), "\xd0\x96");
    scratch_bytes("list.csv", wide, sizeof wide - sizeof *wide);
    with_id(bake("%s", alone("list.csv", ", 'encoding': 'windows-1252'")), "\xd0\x96");
    scratch_bytes("list.csv", wide + 1, sizeof wide - 2 * sizeof *wide);
    assert_fails(try_world("%s", alone("list.csv", "")), "UTF-16 without a byte order mark");
    with_id(bake("%s", alone("list.csv", ", 'encoding': 'UTF-16LE'")), "\xd0\x96");
    write_features("old.geojson", NULL, point("\n'properties': {'id': '\xc6'}", "7, 46"));
    assert_fails(try_world("%s", alone("old.geojson", "")), "old.geojson: line 2: a byte is not");
    with_id(bake("%s", alone("old.geojson", ", 'encoding': 'windows-1251'")), "\xd0\x96");
    assert_fails(try_world("{\n'credits': '\xa9'}"),
                 "world.json: line 2: a byte is not valid UTF-8");
}

TEST(an_open_quote_takes_in_no_rows)
{
    static const char *const texts[] = {
        "id,x,z,name\n1,0,0,\"Big oak\n2,10,0,elm\n3,30,0,\"Old pine\"\n",
        "id,x,z,name\n1,0,0,\"Big oak\n2,10,0,girth 12\"\n",
        "id,x,z,name\n1,0,0,\"Big oak\n2,10,0,\"\n",
        "name,x,z\n\"Big oak,0,0\n\"Old pine\",30,0\n"};
    for (size_t i = 0; i < VISTA_COUNT_OF(texts); i++)
        assert_fails(try_text(texts[i], ", 'skipBadRows': true"),
                     "line 2: a quote is never closed");
    assert_ok(try_text("x,z,note\n1,0,\"Mill Lane 4,\nOxford, Oxon, UK\"\n2,0,12\" pot\n", ""));
    assert_int_equal(read_world(scratch_path("world.vista"))->instances.count, 2);
}

TEST(no_row_vanishes_without_a_word)
{
    assert_ok(try_text("# made today\nid,x,z\n# 1,0,0\n## 2,5,0\n# the rest\n3,9,0\n", ""));
    assert_int_equal(read_world(scratch_path("world.vista"))->instances.count, 3);
    assert_contains(bake_warnings, "1 lines are left out as # comments, the first at line 5");
    assert_ok(try_text("7,8\nx,z\n1,2\n", ""));
    assert_contains(bake_warnings, "line 1 looks like a row");
    scratch_file("list.csv", "x,z\n1,2\n500,2\n");
    bake("{'area': {'x': [0, 9], 'z': [0, 9]}, %s", alone("list.csv", "") + 1);
    assert_contains(bake_warnings, "1 of 2 rows lie outside the \"area\"");
}

TEST(a_built_in_category_may_have_capitals)
{
    test_models();
    scratch_file("list.csv", "x,z\n0,0\n");
    const world *w = bake("{'models': {'m': {'source': 'spike.obj', 'category': 'Vegetation'}}, "
                          "'instances': {'source': 'list.csv'}, "
                          "'config': {'categories': {'Vegetation': {'scale': 2}}}}");
    assert_string_equal(w->instances.items->tile->layer, "trees");
    assert_contains(w->manifest.strings + w->manifest.world->config, "\"vegetation\"");
    w = bake("{'models': {'m': {'source': 'spike.obj', 'category': ' vegetation '}, 'n': "
             "{'source': 'spike.obj', 'category': 'structure'}}, "
             "'instances': {'source': 'list.csv', 'model': 'm'}}");
    assert_string_equal(w->instances.items->tile->layer, "trees");
    assert_contains(bake_warnings, "did you mean \"structures\"?");
}

TEST(a_category_near_a_known_one_is_warned_of)
{
    static const char *const cases[][2] = {{"ｖｅｇｅｔａｔｉｏｎ", "\"vegetation\"?"},
                                           {"ＰＲＯＰＳ　", "\"props\"?"},
                                           {"vegetaiton", "\"vegetation\"?"},
                                           {"veg", "\"vegetation\"?"},
                                           {"Rocks", "\"rocks\"?"},
                                           {"rocks"},
                                           {"props"},
                                           {"ropes"},
                                           {"植生"}};
    test_models();
    scratch_file("list.csv", "x,z\n0,0\n");
    for (size_t i = 0; i < VISTA_COUNT_OF(cases); i++) {
        bake("{'models': {'m': {'source': 'spike.obj', 'category': '%s'}}, "
             "'instances': {'source': 'list.csv'}, 'config': {'categories': {'rocks': {}}}}",
             cases[i][0]);
        if (cases[i][1])
            assert_contains(bake_warnings, cases[i][1]);
        else
            assert_null(strstr(bake_warnings, "new category"));
    }
}

TEST(a_place_may_be_written_as_databases_portals_and_receivers_write_it)
{
    static const char *const files[] = {
        "id,geom\n1,SRID=4326;POINT(7.005 46.005)\n",
        "id,geom\n1,0101000020E610000085EB51B81E051C40713D0AD7A3004740\n",
        "geo_point_2d;genus\n46.005, 7.005;Acer\n",
        "LatLng\n\"(46.005°, 7.005°)\"\n",
        "lat,lon\nN 46° 00.300,E7.005\n",
        "lat lon\n  46.005   7.005 \n",
        "# lon lat\n7.005e+00 4.6005e+01\n"};
    for (size_t i = 0; i < VISTA_COUNT_OF(files); i++) {
        scratch_file("list.csv", files[i]);
        check_place("list.csv", "", 10);
    }
    write_json("list.csv", "n,.geo\n1,'{''type'':''Point'',''coordinates'':[7.005,46.005]}'\n");
    check_place("list.csv", ", 'crs': 'EPSG:4326'", 10);
    scratch_file("list.csv", "lon,lat\n46.005,7.005\n");
    assert_ok(try_world("%s", with_ground("list.csv", "")));
    assert_contains(bake_warnings, "swapped?");
}

TEST(a_list_may_have_no_attributes)
{
    write_features("bare.geojson", NULL, point("'properties': {}", "7.005, 46.005"));
    convert_vectors("bare.geojson", "plain.fgb", "");
    convert_vectors("bare.geojson", "plain.shp", "");
    remove(scratch_path("plain.dbf"));
    check_place("plain.fgb", "", 10);
    check_place("plain.shp", "", 10);
}

TEST(points_are_not_buried_without_a_word)
{
    write_features("sunk.geojson", NULL,
                   text_of("%s, %s, %s", point("'id': 1, 'properties': {}", "7, 46, 5"),
                           point("'id': 2, 'properties': {}", "7.001, 46, -30"),
                           point("'id': 3, 'properties': {}", "7.002, 46, -9999")));
    const world *w = bake("%s", with_ground("sunk.geojson", ""));
    assert_int_equal(w->instances.count, 3);
    assert_near(with_id(w, "3")->at.y, 10, 0.1);
    assert_contains(bake_warnings, "1 of 3 rows have a Z of -9999");
    assert_contains(
        bake_warnings,
        "1 of 3 rows lie over 20 m below the terrain, the first at feature 2; set \"onGround\"");
    bake("%s", with_ground("sunk.geojson", ", 'onGround': false"));
    assert_null(strstr(bake_warnings, "below the terrain"));
}

TEST(a_northing_is_not_taken_for_a_height)
{
    assert_fails(try_text("X,Y,Z\n530000,180000,20\n", ""),
                 "its column Y (from 180000 to 180000) looks like a northing");
    assert_ok(try_world("%s", alone("list.csv", ", 'columns': {'y': 'Y'}")));
    write_raster(
        (raster){"site.tif", 21, 21, level_ground, .transform = {1000, 10, 0, 2200, 0, -10}});
    scratch_file("list.csv", "X,Y,Z\n1100,2100,12\n");
    assert_fails(try_world("{'terrain': {'source': 'site.tif'}, %s",
                           alone("list.csv", ", 'crs': 'local'") + 1),
                 "like a northing");
    const char *named = ", 'crs': 'local', 'columns': {'lon': 'X', 'lat': 'Y'}";
    vista_vec3 at = bake("{'terrain': {'source': 'site.tif'}, %s", alone("list.csv", named) + 1)
                        ->instances.items->at;
    assert_near(vista_length(vista_sub(at, (vista_vec3){1100, 12, -2100})), 0, 0.01);
    scratch_file("list.csv", "Easting,Northing,Z\n1100,2100,12\n");
    at = bake("{'terrain': {'source': 'site.tif'}, %s", alone("list.csv", ", 'crs': 'local'") + 1)
             ->instances.items->at;
    assert_near(vista_length(vista_sub(at, (vista_vec3){1100, 12, -2100})), 0, 0.01);
}

TEST(a_sequence_of_features_has_their_ids_and_types)
{
    const char *a = point("'id': 77, 'properties': {'a': true}", "7, 46");
    const char *b = point("'properties': {'a': 'x'}", "7.001, 46");
    const char *c = point("'id': 2, 'properties': {'a': 1}", "7.002, 46");
    write_json("lines.geojsonl", text_of("%s\n\n%s\r\n%s\n", a, b, c));
    assert_int_equal(bake("%s", alone("lines.geojsonl", ", 'keep': 'a'"))->instances.count, 3);
    assert_string_equal(properties_of("77"), "{'a':true}");
    assert_string_equal(properties_of("2"), "{'a':1}");
    write_json("lines.geojsonl", text_of("\x1e%s\n\x1e%s\n", a, c));
    with_id(bake("%s", alone("lines.geojsonl", "")), "77");
}

TEST(a_header_gives_its_unit_or_is_refused)
{
    scratch_file("list.csv", "x,y,z,yaw,scale\n0,2,0,90,1.5\n");
    const uint64_t hash = bake("%s", alone("list.csv", ""))->hash;
    static const char *const headers[] = {"x,y (cm),z,yaw (rad),scale (%)",
                                          "x,Y in cm,z,yaw_rad,scale_pct"};
    for (size_t i = 0; i < VISTA_COUNT_OF(headers); i++) {
        scratch_file("list.csv", text_of("%s\n0,200,0,1.57079633,150\n", headers[i]));
        assert_int_equal(bake("%s", alone("list.csv", ""))->hash, hash);
    }
    assert_fails(try_text("x,z,yaw (mil)\n0,0,1600\n", ""),
                 "\"yaw (mil)\" names no unit that is known");
    assert_ok(try_text("x,z,yaw (true)\n0,0,16\n", ", 'columns': {'yaw': 'yaw'}"));
    assert_fails(try_text("x,z,y (cubits)\n0,0,3\n", ""), "set \"heightUnit\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(z_is_the_height_in_any_format),
        cmocka_unit_test(a_z_of_0_everywhere_means_the_ground),
        cmocka_unit_test(kml_has_its_altitude_modes),
        cmocka_unit_test(places_may_be_wkt_or_minutes_and_seconds_or_in_a_zip_file),
        cmocka_unit_test(degrees_without_a_crs_and_feet_without_a_unit_stop_the_bake),
        cmocka_unit_test(features_have_their_own_ids_but_not_their_row_numbers),
        cmocka_unit_test(kept_values_have_the_types_that_they_were_given),
        cmocka_unit_test(a_shapefile_has_its_cut_names_and_its_code_page),
        cmocka_unit_test(text_is_utf8_unless_its_mark_or_the_key_says_otherwise),
        cmocka_unit_test(an_open_quote_takes_in_no_rows),
        cmocka_unit_test(no_row_vanishes_without_a_word),
        cmocka_unit_test(a_built_in_category_may_have_capitals),
        cmocka_unit_test(a_category_near_a_known_one_is_warned_of),
        cmocka_unit_test(a_place_may_be_written_as_databases_portals_and_receivers_write_it),
        cmocka_unit_test(a_list_may_have_no_attributes),
        cmocka_unit_test(points_are_not_buried_without_a_word),
        cmocka_unit_test(a_northing_is_not_taken_for_a_height),
        cmocka_unit_test(a_sequence_of_features_has_their_ids_and_types),
        cmocka_unit_test(a_header_gives_its_unit_or_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
