#include "bake/base/outline.h"
#include "tests/bake/files.h"

typedef struct shape {
    double foot, roof, roof_area, volume;
} shape;

/* The volume is right only if every wall faces outward. */
static shape measure_building(const world *w, uint64_t id)
{
    shape s = {INFINITY, -INFINITY, 0, 0};
    VISTA_EACH (const tile, t, w->tiles)
        for (uint32_t k = 0; k < t->mesh.feature_count && t->is_leaf; k++) {
            const vista_feature *f = &t->mesh.features[k];
            for (uint32_t i = f->first_index; f->id == id && i < f->first_index + f->index_count;
                 i += 3) {
                vista_vec3 a = vertex_at(t, i), b = vertex_at(t, i + 1), c = vertex_at(t, i + 2);
                vista_vec3 area = vista_times(vista_cross(vista_sub(b, a), vista_sub(c, a)), 0.5);
                s.foot = fmin(s.foot, a.y), s.roof = fmax(s.roof, a.y);
                s.roof_area += area.y;
                s.volume += area.x * (a.x + b.x + c.x) / 3;
            }
        }
    return s;
}

static FILE *begin_footprints(void)
{
    FILE *file = fopen(scratch_path("town.geojson"), "w");
    require(file);
    fputs("{\"type\": \"FeatureCollection\", \"crs\": {\"type\": \"name\", \"properties\": "
          "{\"name\": \"EPSG:3857\"}}, \"features\": [",
          file);
    return file;
}

static void add_footprint(FILE *file, int id, const char *properties, const char *polygons)
{
    fprintf(file,
            "%s{\"type\": \"Feature\", \"properties\": {\"id\": %d %s}, \"geometry\": {\"type\": "
            "\"MultiPolygon\", \"coordinates\": [%s]}}",
            id > 1 ? "," : "", id, properties, polygons);
}

static void end_footprints(FILE *file)
{
    fputs("]}", file);
    fclose(file);
}

static const char *square(int x, int y, int side)
{
    return text_of("[[%d,%d],[%d,%d],[%d,%d],[%d,%d],[%d,%d]]", x, y, x + side, y, x + side,
                   y + side, x, y + side, x, y);
}

static double slope(int column, int row, int band)
{
    (void)row, (void)band;
    return column;
}

TEST(footprints_become_closed_prisms_down_to_the_lowest_ground)
{
    const double squashed = 0.99331; /* north to south, by web Mercator's sphere */
    FILE *file = begin_footprints();
    add_footprint(file, 1, ", \"height\": \"12.13 m\", \"building:levels\": \"9\"",
                  text_of("[%s]", square(0, 0, 20)));
    add_footprint(
        file, 2, ", \"building:levels\": \"5\"",
        text_of("[%s, %s, %s]", square(100, 0, 40), square(105, 5, 10), square(120, 22, 10)));
    add_footprint(
        file, 3, "",
        text_of("[[[-100,0],[-100,30],[-90,30],[-90,10],[-70,10],[-70,0],[-100,0]]], [%s]",
                square(-100, 50, 10)));
    add_footprint(file, 4, "", text_of("[%s]", square(5000, 0, 10)));
    end_footprints(file);
    write_raster((raster){"slope.tif", 101, 101, slope, .bands = 1});
    const world *w = bake("{'origin': [0, 0], 'terrain': {'source': 'slope.tif', 'spacing': 10},"
                          " 'buildings': {'source': 'town.geojson', 'exactIds': true}}");
    const double heights[] = {12.13, 15, 9}, areas[] = {400, 1400, 600}, feet[] = {50, 60, 40};
    for (int i = 0; i < 3; i++) {
        shape s = measure_building(w, (uint64_t)i + 1);
        assert_near(s.foot, feet[i], 0.02);
        assert_near(s.roof - s.foot, heights[i], 0.02);
        assert_near(s.roof_area, areas[i] * squashed, 1);
        assert_near(s.volume, areas[i] * squashed * heights[i], 20);
    }
    assert_contains(bake_warnings, "1 of 4 rows lie outside the terrain");
}

TEST(windows_fit_their_walls_and_leave_roofs_and_other_lists_blank)
{
    FILE *file = begin_footprints();
    add_footprint(file, 1, ", \"height\": 12.5", text_of("[%s]", square(0, 0, 20)));
    end_footprints(file);
    scratch_file("sheds.csv", "WKT,id\n\"POLYGON((50 0,60 0,60 10,50 10,50 0))\",2\n");
    const world *w =
        bake("{'origin': [0, 0], 'buildings': [{'source': 'town.geojson', 'windows': "
             "true, 'storeyHeight': 4, 'exactIds': true}, {'source': 'sheds.csv', 'crs': 'local', "
             "'exactIds': true}]}");
    int windows[3] = {0};
    VISTA_EACH (const tile, t, w->tiles)
        for (uint32_t k = 0; k < t->mesh.feature_count && t->is_leaf; k++) {
            const vista_feature *f = &t->mesh.features[k];
            assert_near(t->mesh.mesh.parts->texture_span, 4, 0);
            for (uint32_t i = f->first_index; i < f->first_index + f->index_count; i++) {
                const size_t vertex = vista_mesh_index(&t->mesh.mesh, i);
                const float *uv = t->mesh.mesh.uvs[0] + 2 * vertex;
                assert_true(!t->mesh.mesh.normals[4 * vertex + 1] || uv[0] + uv[1] == 0);
                windows[f->id] += (int)(uv[0] * uv[1]);
            }
        }
    /* Both triangles of a wall have the corner that counts its windows. */
    assert_int_equal(windows[1], 2 * 4 * 5 * 3);
    assert_int_equal(windows[2], 0);
}

static double eastward_slope(int column, int row, int band)
{
    (void)row, (void)band;
    return column;
}

TEST(the_ground_cuts_no_window)
{
    write_raster(
        (raster){"slope.tif", 65, 65, eastward_slope, .transform = {-130, 4, 0, 130, 0, -4}});
    scratch_file("row.csv", "WKT\n\"POLYGON((0 0,24 0,24 12,0 12,0 0))\"\n");
    const world *w = bake("{'terrain': {'source': 'slope.tif', 'maxError': 0.01}, 'buildings': "
                          "{'source': 'row.csv', 'crs': 'local', 'windows': true, 'height': 30}}");
    double lowest[2] = {INFINITY, INFINITY}, foot = INFINITY;
    VISTA_EACH (const tile, t, w->tiles)
        for (uint32_t i = 0; t->mesh.feature_count && t->is_leaf && i < t->mesh.mesh.vertex_count;
             i++) {
            const vista_mesh *mesh = &t->mesh.mesh;
            const double y = mesh->offset[1] + mesh->scale[1] * mesh->positions[4 * i + 1];
            foot = fmin(foot, y);
            if (mesh->normals[4 * i] && mesh->uvs[0][2 * i] * mesh->uvs[0][2 * i + 1] > 0)
                lowest[mesh->normals[4 * i] > 0] = y;
        }
    /* The ground at the east wall is 6 m higher, which is two storeys. */
    assert_near(lowest[0] - foot, 0, 0.01);
    assert_near(lowest[1] - foot, 6, 0.1);
}

TEST(a_city_is_split_and_its_towers_show_from_afar)
{
    enum { COUNT = 6400 };
    FILE *file = begin_footprints();
    for (int i = 1; i <= COUNT; i++)
        add_footprint(
            file, i, i % 100 ? "" : ", \"height\": 90",
            text_of("[%s]", square(100 + i % 80 * 40, 100 + i / 80 * 40, i % 100 ? 10 : 30)));
    end_footprints(file);
    const world *w = bake("{'origin': [0, 0], 'buildings': {'source': 'town.geojson'}}");
    size_t in_leaves = 0;
    VISTA_EACH (const tile, t, w->tiles) {
        in_leaves += t->is_leaf ? t->mesh.feature_count : 0;
        assert_true(t->is_leaf == (t->record.error == 0));
        assert_int_equal(t->role, VISTA_ROLE_MESHES);
    }
    assert_int_equal(in_leaves, COUNT);
    assert_int_equal(w->tiles.items->mesh.feature_count, COUNT / 100);
    assert_near(w->tiles.items->record.error, 10, 1.5);
}

/* Turned houses with a wing, in rows that are not quite straight. */
static void write_suburb(int count, bool has_ids)
{
    static const double corners[][2] = {{0, 0}, {14, 0}, {14, 5}, {8, 5}, {8, 11}, {0, 11}, {0, 0}};
    FILE *file = begin_footprints();
    for (int i = 0; i < count; i++) {
        const double x = i % 40 * 30 + sin(i) * 4, y = floor(i / 40.0) * 30, turn = i * 0.37;
        fprintf(file,
                "%s{\"type\": \"Feature\", \"properties\": {\"%s\": %d, \"height\": %d}, "
                "\"geometry\": {\"type\": \"Polygon\", \"coordinates\": [[",
                i ? "," : "", has_ids ? "id" : "other", 5000 + 3 * i, 5 + i % 7);
        for (size_t k = 0; k < VISTA_COUNT_OF(corners); k++)
            fprintf(file, "%s[%.3f, %.3f]", k ? "," : "",
                    x + corners[k][0] * cos(turn) - corners[k][1] * sin(turn),
                    y + corners[k][0] * sin(turn) + corners[k][1] * cos(turn));
        fputs("]]}}", file);
    }
    end_footprints(file);
}

TEST(a_building_is_stored_as_its_footprint_whatever_its_id_follows_from)
{
    enum { COUNT = 1000 };
    const uint64_t seed = vista_hash_string("town");
    for (int form = 0; form < 3; form++) {
        write_suburb(COUNT, form < 2);
        const world *w =
            bake("{'origin': [0, 0], 'bucketSize': 2000, 'buildings': {'source': 'town.geojson', "
                 "'exactIds': %s}}",
                 form ? "false" : "true");
        for (uint64_t i = 0; i < COUNT && form < 2; i += 9) {
            const shape s =
                measure_building(w, form ? vista_hash_mix(seed, 5000 + 3 * i) : 5000 + 3 * i);
            assert_near(s.roof_area, 118 * 0.99331, 0.7);
            assert_near(s.volume, s.roof_area * (double)(5 + i % 7), 1);
        }
        assert_true(stored_bytes("hash IN (SELECT hash FROM tiles WHERE leaf)") < 25 * COUNT);
    }
    write_features("one.geojson", "EPSG:3857",
                   "{'type': 'Feature', 'properties': {}, 'geometry': {'type': 'Polygon', "
                   "'coordinates': [[[-30,-9],[-10,0],[-30,9],[-30,-9]]]}}");
    const world *w = bake("{'origin': [0, 0], 'buildings': {'source': 'one.geojson'}}");
    assert_true(w->tiles.items->mesh.features->id ==
                vista_derived_id(vista_hash_string("one"), -20 * (int64_t)VISTA_LATTICE, 0));
}

TEST(walls_have_the_normals_of_their_faces)
{
    write_suburb(50, true);
    const world *w = bake("{'origin': [0, 0], 'buildings': {'source': 'town.geojson'}}");
    VISTA_EACH (const tile, t, w->tiles)
        for (uint32_t i = 0; i < t->mesh.mesh.index_count; i += 3) {
            const vista_vec3 a = vertex_at(t, i), b = vertex_at(t, i + 1), c = vertex_at(t, i + 2);
            const vista_vec3 face = vista_normalize(vista_cross(vista_sub(b, a), vista_sub(c, a)));
            const int8_t *n = t->mesh.mesh.normals + 4 * (size_t)vista_mesh_index(&t->mesh.mesh, i);
            assert_near(vista_dot(face, (vista_vec3){n[0], n[1], n[2]}), 127, 1);
        }
}

/* A square of about 20 m with the id 1, in Web Mercator. `z` is "" or such as ", 5". */
static void write_one(const char *properties, const char *z)
{
    write_features(
        "one.geojson", "EPSG:3857",
        text_of("{'type': 'Feature', 'properties': {'id': 1 %s}, 'geometry': {'type': "
                "'Polygon', 'coordinates': [[[0,0%s],[20,0%s],[20,20%s],[0,20%s],[0,0%s]]]}}",
                properties, z, z, z, z, z));
}

/* On ground at 10 m. */
static const char *describe_one(const char *source, const char *keys)
{
    write_raster((raster){"flat.tif", 11, 11, level_ground, .bands = 1});
    return text_of("{'origin': [0, 0], 'terrain': {'source': 'flat.tif', 'spacing': 10}, "
                   "'buildings': {'source': '%s', 'exactIds': true %s}}",
                   source, keys);
}

static shape check_one(const char *source, const char *keys, double foot, double roof)
{
    const shape s = measure_building(bake("%s", describe_one(source, keys)), 1);
    assert_near(s.foot, foot, 0.02);
    assert_near(s.roof, roof, 0.02);
    return s;
}

TEST(heights_read_as_mappers_write_them)
{
    static const struct {
        const char *properties;
        double height;
    } cases[] = {
        {", 'height': '22m'", 22},
        {", 'height': '89,10'", 89.1},
        {", 'height': '12,5 meter'", 12.5},
        {", 'height': '40 ft'", 12.192},
        {", 'height': '11\\u0027 4\\u0022'", 3.454},
        {", 'height': '~15'", 15},
        {", 'height': '30-40 ft'", 12.192},
        {", 'height': '12;18'", 18},
        {", 'building:levels': '3; 5'", 15},
        {", 'height_ft': 100", 30.48},
        {", 'render_height': 7", 7},
        {", 'other_tags': "
         "'\\u0022roof:height\\u0022=>\\u00222\\u0022,\\u0022height\\u0022=>\\u002214 m\\u0022'",
         14}};
    for (size_t i = 0; i < VISTA_COUNT_OF(cases); i++) {
        write_one(cases[i].properties, "");
        check_one("one.geojson", "", 10, 10 + cases[i].height);
    }
    write_one(", 'height': 'tall'", "");
    assert_fails(try_world("%s", describe_one("one.geojson", "")), "\"tall\" is not a number");
}

TEST(a_raised_part_has_an_underside)
{
    write_one(", 'height': 30, 'min_height': '20 m'", "");
    const shape s = check_one("one.geojson", "", 30, 40);
    assert_near(s.roof_area, 0, 0.01);
    assert_near(s.volume, 3973, 5);
    write_one(", 'building:levels': 5, 'building:min_level': 2", "");
    check_one("one.geojson", "", 16, 25);
    write_one(", 'height': 4, 'min_height': 6", "");
    check_one("one.geojson", "", 13.75, 14);
    assert_contains(bake_warnings, "1 of 1 rows start above their own height");
}

TEST(a_shapefile_has_its_storeys_under_cut_names)
{
    write_one(", 'building:levels': '10', 'building:min_level': '2'", "");
    convert_vectors("one.geojson", "raised.shp", "");
    check_one("raised.shp", "", 16, 40);
    write_one(", 'building:levels': '10', 'building:material': 'brick'", "");
    convert_vectors("one.geojson", "brick.shp", "");
    check_one("brick.shp", "", 10, 40);
}

TEST(z_is_the_base_or_the_eaves)
{
    write_one(", 'height': 20", ", 12");
    check_one("one.geojson", "", 10, 32);
    write_one(", 'height': 20", ", 31");
    check_one("one.geojson", "", 10, 31);
    write_one("", ", 24");
    check_one("one.geojson", "", 10, 24);
    write_one(", 'height': 20", ", 100");
    assert_fails(
        try_world("%s", describe_one("one.geojson", "")),
        "feature 1: its Z of 100 is 90 m above the ground, and 1 of 1 buildings would float");
    check_one("one.geojson", ", 'onGround': false", 100, 120);
    check_one("one.geojson", ", 'onGround': true", 10, 30);
    write_one(", 'height': 20", ", 0");
    check_one("one.geojson", "", 10, 30);
}

TEST(footprints_may_be_wkt_and_heights_in_feet_need_their_unit)
{
    const char *feet = ", 'crs': '+proj=merc +datum=WGS84 +units=ft'";
    scratch_file("lots.csv", "the_geom,id,height\n\"POLYGON ((0 0,60 0,60 60,0 60,0 0))\",1,100\n");
    assert_fails(try_world("%s", describe_one("lots.csv", feet)),
                 "line 2: height: 100 has no unit");
    const shape s = check_one("lots.csv", text_of("%s, 'heightUnit': 'ft'", feet), 10, 40.48);
    assert_near(s.roof_area, 60 * 60 * 0.3048 * 0.3048, 0.5);
}

static double add_star(vista_corner *corners, uint32_t *count, vista_point middle, double radius,
                       uint64_t *seed)
{
    uint32_t first = *count, sides = 5 + random_below(seed, 20);
    double area = 0;
    for (uint32_t i = 0; i < sides; i++) {
        double angle = 2 * VISTA_PI * i / sides * (first ? -1 : 1),
               reach = radius * random_between(seed, 0.5, 1);
        corners[(*count)++] =
            (vista_corner){{middle.x + reach * cos(angle), middle.z + reach * sin(angle)},
                           first + (i + 1) % sides};
    }
    for (uint32_t i = first; i < *count; i++)
        area += vista_turn(middle, corners[i].at, corners[corners[i].next].at);
    return area;
}

TEST(any_outline_with_courtyards_is_covered_exactly)
{
    for (uint64_t trial = 0; trial < 500; trial++) {
        uint64_t seed = trial;
        vista_corner corners[256];
        vista_roof_indices indices = {0};
        uint32_t count = 0;
        double area = add_star(corners, &count, (vista_point){0, 0}, 100, &seed);
        for (int i = 0; i < 9; i++)
            if (random_below(&seed, 2))
                area +=
                    add_star(corners, &count,
                             (vista_point){(i % 3 - 1) * 20, floor(i / 3.0 - 1) * 20}, 9, &seed);
        require(vista_outline_cover(corners, 0, count, &indices));
        for (const uint16_t *t = indices.items; t < indices.items + indices.count; t += 3)
            area -= fabs(vista_turn(corners[t[0]].at, corners[t[1]].at, corners[t[2]].at));
        assert_near(area, 0, 1e-6);
        VISTA_FREE_ARRAY(NULL, indices);
    }
}

TEST(a_footprint_may_be_a_collection_or_a_solid)
{
    const char *crs = ", 'crs': 'EPSG:3857'";
    scratch_file("a.csv", "id;height;wkt\n1;20;GEOMETRYCOLLECTION(LINESTRING(0 0,-9 0),POLYGON((0 "
                          "0,20 0,20 20,0 0)))\n");
    check_one("a.csv", crs, 10, 30);
    scratch_file("a.csv", "id;wkt\n1;MULTIPOLYGON Z(((0 0 10,20 0 10,20 0 35,0 0 10)),((0 0 35,20 "
                          "0 35,20 20 35,0 0 35)))\n");
    check_one("a.csv", crs, 10, 35);
}

TEST(tags_may_be_nested_and_features_may_be_lines_of_a_csv_file)
{
    write_one(", 'tags': {'note': 'height', 'building': 'yes', 'height': '20 m'}", "");
    check_one("one.geojson", "", 10, 30);
    const char *rest = "'geometry': {'type': 'Polygon', 'coordinates': "
                       "[[[0,0],[0.0002,0],[0,0.0002],[0,0]]]}, 'type': 'Feature'}";
    write_json("lines.csv",
               text_of("{'properties': {'id': 1, 'height': 15}, %s\n{'properties': {'id': 2}, %s\n",
                       rest, rest));
    check_one("lines.csv", "", 10, 25);
}

TEST(a_park_in_an_extract_is_no_building)
{
    scratch_file("a.csv", "osm_id;building;leisure;wkt\n1;yes;sauna;POLYGON((0 0,9 0,9 9,0 "
                          "0))\n2;;park;POLYGON((0 0,40 0,40 40,0 0))\n");
    check_one("a.csv", ", 'crs': 'EPSG:3857'", 10, 19);
    assert_contains(bake_warnings, "1 of 2 rows are tagged as something other than a building");
}

TEST(a_z_that_buries_a_roof_stops_the_bake)
{
    write_one(", 'height': 20", ", -38");
    assert_fails(try_world("%s", describe_one("one.geojson", "")),
                 "would be buried; Z may count from another datum. Set \"onGround\"");
    check_one("one.geojson", ", 'onGround': true", 10, 30);
    assert_ok(try_world("%s", describe_one("one.geojson", ", 'onGround': false")));
    write_one(", 'height': 20", ", -9999");
    check_one("one.geojson", "", 10, 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(footprints_become_closed_prisms_down_to_the_lowest_ground),
        cmocka_unit_test(windows_fit_their_walls_and_leave_roofs_and_other_lists_blank),
        cmocka_unit_test(a_city_is_split_and_its_towers_show_from_afar),
        cmocka_unit_test(a_building_is_stored_as_its_footprint_whatever_its_id_follows_from),
        cmocka_unit_test(the_ground_cuts_no_window),
        cmocka_unit_test(walls_have_the_normals_of_their_faces),
        cmocka_unit_test(heights_read_as_mappers_write_them),
        cmocka_unit_test(a_raised_part_has_an_underside),
        cmocka_unit_test(a_shapefile_has_its_storeys_under_cut_names),
        cmocka_unit_test(z_is_the_base_or_the_eaves),
        cmocka_unit_test(footprints_may_be_wkt_and_heights_in_feet_need_their_unit),
        cmocka_unit_test(any_outline_with_courtyards_is_covered_exactly),
        cmocka_unit_test(a_footprint_may_be_a_collection_or_a_solid),
        cmocka_unit_test(tags_may_be_nested_and_features_may_be_lines_of_a_csv_file),
        cmocka_unit_test(a_park_in_an_extract_is_no_building),
        cmocka_unit_test(a_z_that_buries_a_roof_stops_the_bake)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
