/* Polygons and lines as masks. */
#include "bake/geo/region.h"
#include "src/tiles/ellipsoid.h"
#include "tests/bake/files.h"

#define UTM "EPSG:32632"
#define FEATURE(type, columns, coordinates)                                                        \
    "{'type': 'Feature', 'properties': {" columns "}, 'geometry': {'type': '" type                 \
    "', 'coordinates': " coordinates "}}"
#define POLYGON(rings) FEATURE("Polygon", "", "[" rings "]")

/* A triangle with a square hole, which a second polygon half fills, and a lane. */
#define WOOD                                                                                       \
    POLYGON("[[-403,-401],[397,-401],[-403,399],[-403,-401]], "                                    \
            "[[-301,-301],[-101,-301],[-101,-101],[-301,-101],[-301,-301]]")
#define COPSE POLYGON("[[-350,-350],[-350,-50],[-201,-50],[-201,-350],[-350,-350]]")
#define LANE FEATURE("LineString", "'width': 7", "[[420,-9000],[420,0],[420,9000]]")
static const char shapes[] = WOOD "," COPSE "," LANE;

static bool is_in_shapes(double east, double north)
{
    const bool is_in_hole = east > -201 && east < -101 && north > -301 && north < -101;
    return (east > -403 && north > -401 && east + north < -4 && !is_in_hole) ||
           fabs(east - 420) < 3.5;
}

static const char *field(const char *terrain_keys, const char *mask)
{
    write_raster((raster){"flat.tif", 21, 21, level_ground, .bands = 1});
    return text_of("{'terrain': {'source': 'flat.tif', 'spacing': 50%s}, %s, "
                   "'scatter': {'model': 'tree', 'perHectare': 300%s%s}}",
                   terrain_keys, test_models(), *mask ? ", 'mask': " : "", mask);
}

typedef struct tally {
    size_t count;
    uint64_t ids;
} tally;

static tally tally_of(const world *w, bool (*is_wanted)(vista_vec3 at))
{
    tally found = {0};
    VISTA_EACH (const instance, each, w->instances)
        if (!is_wanted || is_wanted(each->at))
            found.count++, found.ids += each->id;
    return found;
}

static void check_tally(const world *w, tally wanted)
{
    const tally found = tally_of(w, NULL);
    require(wanted.count > 300);
    assert_int_equal(found.count, wanted.count);
    require(found.ids == wanted.ids);
}

static bool is_on_shapes(vista_vec3 at)
{
    return is_in_shapes(at.x, -at.z);
}

TEST(a_scatter_keeps_exactly_the_instances_in_the_shapes)
{
    const tally wanted = tally_of(bake("%s", field("", "")), is_on_shapes);
    write_features("woods.geojson", NULL, shapes);
    check_tally(bake("%s", field("", "'woods.geojson'")), wanted);
}

static bool is_on_bow_or_lanes(vista_vec3 at)
{
    const bool is_in_square = at.x > -391 && at.x < -301 && fabs(at.z) < 51;
    return (fabs(at.x + 1) < 200 && fabs(at.z) < fabs(at.x + 1) * 0.485) || is_in_square ||
           fabs(at.x - 300) < 5.0292 || fabs(at.x - 350) < 3.25 || fabs(at.x - 400) < 4;
}

TEST(crossed_rings_are_mended_and_widths_read_as_mappers_write_them)
{
    const tally wanted = tally_of(bake("%s", field("", "")), is_on_bow_or_lanes);
    const char *const features[] = {
        POLYGON("[[-201,-97],[199,97],[199,-97],[-201,97],[-201,-97]]"),
        POLYGON("[[-391,-51],[-301,-51],[-301,51],[-391,51],[-391,-51]]"),
        FEATURE("LineString", "'width': '33 ft'", "[[300,-900],[300,900]]"),
        FEATURE("LineString", "'width': '2;6,5'", "[[350,-900],[350,900]]"),
        FEATURE("LineString", "'tags': {'width': 8}", "[[400,-900],[400,900]]")};
    write_features(
        "woods.geojson", NULL,
        text_of("%s,%s,%s,%s,%s", features[0], features[1], features[2], features[3], features[4]));
    check_tally(bake("%s", field("", "'woods.geojson'")), wanted);
}

static double west_half(int column, int row, int band)
{
    (void)row, (void)band;
    return column < 50 ? 255 : 0;
}

TEST(shapes_add_to_an_image)
{
    write_raster((raster){"west.png", 100, 100, west_half, .bands = 1});
    write_features("east.geojson", NULL, POLYGON("[[200,0],[300,0],[300,400],[200,0]]"));
    const tally image = tally_of(bake("%s", field("", "'west.png'")), NULL);
    const tally shape = tally_of(bake("%s", field("", "'east.geojson'")), NULL);
    check_tally(bake("%s", field("", "['west.png', 'east.geojson']")),
                (tally){image.count + shape.count, image.ids + shape.ids});
}

static const world *bake_at(const char *grid, double west, const char *keys)
{
    write_raster((raster){
        "land.tif", 21, 21, level_ground, 1, "EPSG:4326", {west, 0.001, 0, 45.02, 0, -0.001}});
    return bake("{'grid': '%s', 'terrain': {'source': 'land.tif'}, %s, "
                "'scatter': {'model': 'tree', %s}}",
                grid, test_models(), keys);
}

TEST(the_format_and_the_crs_make_no_difference)
{
    write_features(
        "a.geojson", UTM,
        POLYGON("[[500200,4983200],[501300,4983400],[500700,4984900],[500200,4983200]]"));
    convert_vectors("a.geojson", "a.gpkg", "-t_srs EPSG:3857 -segmentize 20");
    convert_vectors("a.geojson", "a.shp", "-t_srs EPSG:4326 -segmentize 20");
    for (int i = 0; i < 4; i++) {
        const char *name = (const char *[]){"a.shp", "a.shx", "a.dbf", "a.prj"}[i];
        add_to_zip("a.zip", name, name);
        add_to_zip("nested.zip", text_of("woods/%s", name), name);
    }
    for (int i = 0; i < 2; i++) {
        const char *grid = i ? "geodetic" : "planar";
        const tally wanted = tally_of(bake_at(grid, 9, "'mask': 'a.geojson'"), NULL);
        assert_near(wanted.count, 885, 30); /* it has 88.5 hectares */
        check_tally(bake_at(grid, 9, "'mask': 'a.gpkg'"), wanted);
        check_tally(bake_at(grid, 9, "'mask': 'a.zip'"), wanted);
        check_tally(bake_at(grid, 9, "'mask': 'nested.zip'"), wanted);
    }
}

static bool is_north(vista_vec3 at)
{
    return vista_ellipsoid_place(at).latitude > 45.01;
}

TEST(a_polygon_may_span_the_earth_and_the_terrain_the_date_line)
{
    write_features("all.geojson", NULL,
                   POLYGON("[[-180,-90],[180,-90],[180,90],[-180,90],[-180,-90]]"));
    write_features("north.geojson", NULL,
                   POLYGON("[[-180,45.01],[180,45.01],[180,90],[-180,90],[-180,45.01]]"));
    const world *w = bake_at("geodetic", 179.99, "'perHectare': 0.5");
    const tally north = tally_of(w, is_north), all = tally_of(w, NULL);
    check_tally(bake_at("geodetic", 179.99, "'perHectare': 0.5, 'mask': 'all.geojson'"), all);
    check_tally(bake_at("geodetic", 179.99, "'perHectare': 0.5, 'mask': 'north.geojson'"), north);
    assert_near(bake_at("planar", 179.99, "'mask': 'north.geojson'")->instances.count, 1660, 120);
}

TEST(holes_follow_the_shapes_and_a_rebake_sees_them_move)
{
    for (int east = -200; east <= 200; east += 400) {
        write_features(
            "pit.geojson", NULL,
            text_of(FEATURE("LineString", "'width': 200", "[[%d,-200],[%d,200]]"), east, east));
        assert_ok(try_bake(field(", 'holes': 'pit.geojson'", ""), "pit.vista", 1));
        const world *w = read_world(scratch_path("pit.vista"));
        require(isnan(ground_height(w, east, 10)));
        assert_near(ground_height(w, -east, 10), 10, 0.1);
    }
}

TEST(a_rebake_sees_a_corner_move_and_a_hole_open)
{
    const char *versions[] = {
        POLYGON("[[-900,-900],[900,-900],[0,900],[-900,-900]]"),
        POLYGON("[[-900,-900],[900,-900],[30,900],[-900,-900]]"),
        POLYGON("[[-900,-900],[900,-900],[30,900],[-900,-900]],[[5,5],[65,5],[5,65],[5,5]]")};
    for (size_t i = 0; i < VISTA_COUNT_OF(versions); i++) {
        write_features("edited.geojson", NULL, versions[i]);
        const tally fresh = tally_of(bake("%s", field("", "'edited.geojson'")), NULL);
        assert_ok(try_bake(field("", "'edited.geojson'"), "edited.vista", 1));
        check_tally(read_world(scratch_path("edited.vista")), fresh);
    }
}

static void check_refused(const char *crs, const char *features, const char *message)
{
    write_features("bad.geojson", crs, features);
    require(try_world("%s", field("", "'bad.geojson'")) != VISTA_OK);
    assert_contains(test_error.message, "bad.geojson: ");
    assert_contains(test_error.message, message);
}

TEST(faults_are_told)
{
    check_refused(NULL, FEATURE("Point", "", "[300,400]"), "no polygon");
    check_refused(NULL, POLYGON("[[9000,0],[9100,0],[9000,100],[9000,0]]"), "on the terrain");
    check_refused(NULL, FEATURE("LineString", "", "[[0,0],[0,400]]"), "no line with a \"width\"");
    assert_contains(bake_warnings, "left out: 1");
    check_refused(NULL, FEATURE("LineString", "'width': -2", "[[0,0],[0,400]]"),
                  "feature 1: width");
    check_refused(UTM, shapes, "give the world an \"origin\"");
    check_refused(NULL, "{'type': ", "cut short");
}

TEST(a_region_of_many_stars_holds_what_their_radii_say)
{
    enum { STARS = 40, CORNERS = 400 };
    vista_region region = {0};
    vista_point centres[STARS], ring[CORNERS + 1];
    uint64_t seed = 1;
    for (int star = 0; star < STARS; star++) {
        const vista_point c = centres[star] =
            (vista_point){random_between(&seed, 0, 30), random_between(&seed, 0, 30)};
        for (int i = 0; i <= CORNERS; i++) {
            const double angle = (i % CORNERS) * (star % 2 ? 2 : -2) * VISTA_PI / CORNERS;
            const double radius = 2 + cos(5 * angle);
            ring[i] = (vista_point){c.x + radius * cos(angle), c.z + radius * sin(angle)};
        }
        require(vista_region_add_ring(&region, ring, CORNERS + 1, false));
    }
    require(vista_region_index(&region));
    for (int i = 0; i < 20000; i++) {
        const vista_point p = {random_between(&seed, -5, 35), random_between(&seed, -5, 35)};
        double depth = -INFINITY;
        for (const vista_point *c = centres; c < centres + STARS; c++)
            depth = fmax(depth,
                         2 + cos(5 * atan2(p.z - c->z, p.x - c->x)) - vista_point_distance(p, *c));
        require(fabs(depth) < 0.01 || vista_region_holds(&region, p) == (depth > 0));
    }
    vista_region_free(&region);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scatter_keeps_exactly_the_instances_in_the_shapes),
        cmocka_unit_test(crossed_rings_are_mended_and_widths_read_as_mappers_write_them),
        cmocka_unit_test(shapes_add_to_an_image),
        cmocka_unit_test(the_format_and_the_crs_make_no_difference),
        cmocka_unit_test(a_polygon_may_span_the_earth_and_the_terrain_the_date_line),
        cmocka_unit_test(holes_follow_the_shapes_and_a_rebake_sees_them_move),
        cmocka_unit_test(a_rebake_sees_a_corner_move_and_a_hole_open),
        cmocka_unit_test(faults_are_told),
        cmocka_unit_test(a_region_of_many_stars_holds_what_their_radii_say)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
