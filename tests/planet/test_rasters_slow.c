/* Height maps on the geodetic grid, and the real FlightGear scenery. */
#include "tests/planet/globe.h"

static double relief(double lon, double lat)
{
    const vista_vec3 up = vista_ellipsoid_up(vista_ellipsoid_point((vista_geodetic){lon, lat, 0}));
    return 3000 + 1500 * sin(9 * up.x + 1) + 1400 * cos(11 * up.y + 5 * up.z);
}

/* Its longitudes run from 0 to 360, as many global files' do. */
static double whole_earth(int column, int row, int band)
{
    (void)band;
    return relief(2.0 * column, 90 - 2.0 * row);
}

/* Rays from above, a third of them along each of two seams, meet the ground and not the far side.
 */
static void check_closed(vista_scene *scene, double lon, double lat, double radius, double lowest)
{
    uint64_t seed = 3;
    double frame[4];
    const vista_vec3 middle = vista_ellipsoid_point((vista_geodetic){lon, lat, 0});
    vista_ellipsoid_frame(middle, frame);
    hold(scene, lon, lat, 2 * radius + 20000);
    for (int i = 0; i < 2000; i++) {
        const vista_vec3 aside = {random_between(&seed, -radius, radius) * (i % 3 != 0), 9000,
                                  random_between(&seed, -radius, radius) * (i % 3 != 1)};
        vista_ray ray = {sizeof ray, .ground_only = true};
        vista_hit hit = VISTA_HIT_INIT;
        vista_vec3_store(ray.origin, vista_add(middle, vista_rotate(frame, aside)));
        vista_vec3_store(ray.direction, vista_rotate(frame, (vista_vec3){0, -1, 0}));
        require(vista_ray_cast(scene, &ray, &hit));
        require(hit.distance < 9000 - lowest + radius * radius / VISTA_POLE_RADIUS);
    }
}

TEST(a_whole_earth_keeps_its_error_and_is_closed_at_poles_and_the_date_line)
{
    write_raster(
        (raster){"earth.tif", 181, 91, whole_earth, 1, "EPSG:4326", {-1, 2, 0, 91, 0, -2}});
    vista_scene *scene =
        bake_globe("{'grid': 'geodetic', 'terrain': {'source': 'earth.tif', 'maxError': 300}}");
    assert_string_equal(bake_warnings, "");
    uint64_t seed = 1;
    for (int i = 0; i < 400; i++) {
        const int column = i % 4 == 0 ? 90 : (int)random_below(&seed, 181);
        const int row = i % 4 == 1 ? i / 4 % 2 * 90 : (int)random_below(&seed, 91);
        assert_near(height_at(scene, remainder(2.0 * column, 360), 90 - 2.0 * row),
                    whole_earth(column, row, 0), 300);
    }
    const double places[][2] = {{0, 90}, {77, -90}, {180, 0}, {-180, 64}, {0, -64}, {64, 80}};
    for (size_t i = 0; i < VISTA_COUNT_OF(places); i++)
        check_closed(scene, places[i][0], places[i][1], 200000, -1000);
    vista_scene_destroy(scene);
    const char *path = scratch_file(
        "path.csv", "time,lon,lat,alt,yaw,pitch\n0,170,0,9000000,0,-90\n"
                    "10,179,60,8000,90,-5\n20,-179,85,8000,0,-5\n30,1,85,8000,180,-5\n");
    const char *file = scratch_path("globe.vista");
    assert_int_equal(
        json_number(run_json("vistalod fly %s --path %s --sync --fps 10 --json", file, path),
                    "holeFrames"),
        0);
    assert_int_equal(run("vistalod verify %s", file).status, 0);
}

static double high_hills(int column, int row, int band)
{
    return 500 + hills(column, row, band);
}

TEST(a_map_across_the_date_line_is_land_on_both_sides_and_sea_beyond)
{
    const double step = 1.0 / 1200;
    write_raster((raster){"isle.tif",
                          241,
                          121,
                          high_hills,
                          1,
                          "EPSG:4326",
                          {179.9 - step / 2, step, 0, -16.9 + step / 2, 0, -step}});
    scratch_file("posts.csv", "lon,lat,id\n179.95,-16.95,1\n-179.95,-16.95,2\n20,20,3\n");
    vista_scene *scene =
        bake_globe("{'grid': 'geodetic', 'terrain': {'source': 'isle.tif', 'maxError': 0.5}, %s,"
                   " 'instances': {'source': 'posts.csv', 'model': 'rock', 'exactIds': true},"
                   " 'scatter': {'model': 'tree', 'perHectare': 0.1}}",
                   test_models());
    uint64_t seed = 1;
    for (int i = 0; i < 600; i++) {
        const int column = i % 3 ? (int)random_below(&seed, 241) : 120,
                  row = (int)random_below(&seed, 121);
        assert_near(height_at(scene, remainder(179.9 + column * step, 360), -16.9 - row * step),
                    high_hills(column, row, 0), 0.5);
    }
    assert_near(height_at(scene, 179.7, -16.95), 0, 0.5);
    check_closed(scene, 180, -16.95, 20000, -2);
    const double posts[][2] = {{179.95, -16.95}, {-179.95, -16.95}, {20, 20}};
    for (uint64_t id = 1; id <= 3; id++) {
        vista_instance post = VISTA_INSTANCE_INIT;
        const double ground = id == 3 ? 0 : height_at(scene, posts[id - 1][0], posts[id - 1][1]);
        hold(scene, posts[id - 1][0], posts[id - 1][1], 10);
        require(vista_instance_find(scene, id, &post));
        const vista_vec3 at = vista_vec3_load(post.position);
        const double turn[4] = {post.rotation[0], post.rotation[1], post.rotation[2],
                                post.rotation[3]};
        assert_near(vista_ellipsoid_place(at).height, ground, 0.01);
        assert_near(vista_dot(vista_rotate(turn, (vista_vec3){0, 1, 0}), vista_ellipsoid_up(at)), 1,
                    1e-3);
    }
    const vista_world *facts = vista_scene_world(scene);
    const double *a = facts->area,
                 hectares = (a[2] - a[0]) * (a[3] - a[1]) * 111320 * 111320 * cos(0.296) / 1e4;
    require(a[2] - a[0] < 0.4);
    assert_near((double)facts->instance_count, hectares / 10, hectares / 200);
    vista_scene_destroy(scene);
}

/* In a void sea: a ring 2 m high round a deep lagoon, with a void on the ring. */
static double reef(int column, int row, int band)
{
    const double away = hypot(column - 60, row - 60);
    (void)band;
    return away > 40 || (column == 60 && row == 25) ? VOID : away > 30 ? 2 : -900;
}

static void check_on_ring(void *scene, const vista_instance *tree)
{
    double place[3];
    vista_world_to_lonlat(vista_scene_world(scene), tree->position, place);
    assert_near(hypot(place[0] - 0.0605, place[1] - 0.0595) * 1000, 35, 6.5);
}

TEST(outer_voids_and_a_flooded_floor_are_sea_and_low_land_keeps_its_shore)
{
    write_raster(
        (raster){"atoll.tif", 121, 121, reef, 1, "EPSG:4326", {0, 0.001, 0, 0.12, 0, -0.001}});
    vista_scene *scene = bake_globe(
        "{'grid': 'geodetic', 'terrain': {'source': 'atoll.tif', 'flood': true, 'maxError': 5}, %s,"
        " 'scatter': {'model': 'tree', 'perHectare': 1}}",
        test_models());
    assert_near(height_at(scene, 0.0605, 0.0595), 0, 5);
    assert_near(height_at(scene, 0.0605, 0.0945), 2, 1);
    hold(scene, 0.06, 0.06, 12000);
    const double ring = VISTA_PI * (40 * 40 - 30 * 30) * 111.3 * 111.3 / 1e4;
    assert_near((double)vista_instances_within(scene, (double[]){VISTA_EQUATOR_RADIUS, 0, 0}, 1e5,
                                               check_on_ring, scene),
                ring, ring / 5);
    vista_scene_destroy(scene);
    vista_scene_destroy(
        bake_globe("{'grid': 'geodetic', 'terrain': {'source': 'atoll.tif', 'maxError': 50}}"));
    assert_contains(bake_warnings, "down to -900 m, and is baked dry");
}

static double marked_ice(int column, int row, int band)
{
    return column == 25 && row == 15 ? -7777 : level_ground(column, row, band);
}

TEST(a_projected_map_may_lie_round_a_pole)
{
    write_raster((raster){
        "ice.tif", 40, 40, marked_ice, 1, "EPSG:3031", {-200000, 10000, 0, 200000, 0, -10000}});
    vista_scene *scene = bake_globe(
        "{'grid': 'geodetic', 'terrain': {'source': 'ice.tif', 'noData': -7777, 'maxError': 3}}");
    for (int lon = -170; lon < 180; lon += 40)
        assert_near(height_at(scene, lon, -89.5), 10, 5);
    assert_near(height_at(scene, 0, -90), 10, 5);
    assert_near(vista_scene_world(scene)->lowest, 0, 1);
    assert_near(height_at(scene, 0, -70), 0, 1.5);
    vista_scene_destroy(scene);
}

TEST(what_is_not_on_the_earth_is_refused)
{
    const char *out = "refused.vista";
    write_raster((raster){"local.tif", 8, 8, hills, 1, NULL, {0, 10, 0, 80, 0, -10}});
    assert_fails(try_bake("{'grid': 'geodetic', 'terrain': {'source': 'local.tif'}}", out, 1),
                 "local.tif: it does not say where on the Earth");
    scratch_file("flat.csv", "x,z\n1,2\n");
    assert_fails(
        try_bake(
            text_of(
                "{'grid': 'geodetic', %s, 'instances': {'source': 'flat.csv', 'model': 'rock'}}",
                test_models()),
            out, 1),
        "it does not say where on the Earth");
}

TEST(elba_flies_without_holes_from_the_ground_to_10_km_up)
{
    const char *file = scratch_path("elba.vista");
    const outcome baked = run("vistalod bake %s -o %s", shared_path("data/flightgear/elba"), file);
    assert_int_equal(baked.status, 0);
    assert_contains(baked.err, "the first of 93 objects left out");
    const char *path =
        scratch_file("path.csv", "time,lon,lat,alt,yaw,pitch\n0,10.2425,42.7555,20,340,0\n"
                                 "10,10.2,42.8,1200,90,-10\n20,10.5,42.85,10000,250,-30\n"
                                 "30,10.08,42.58,100,30,0\n");
    const cJSON *flown = run_json("vistalod fly %s --path %s --sync --fps 20 --json", file, path);
    assert_int_equal(json_number(flown, "holeFrames"), 0);
    assert_near(
        json_number(run_json("vistalod probe %s --lonlat 10.1672,42.7717 --json", file), "height"),
        980, 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_earth_keeps_its_error_and_is_closed_at_poles_and_the_date_line),
        cmocka_unit_test(a_map_across_the_date_line_is_land_on_both_sides_and_sea_beyond),
        cmocka_unit_test(outer_voids_and_a_flooded_floor_are_sea_and_low_land_keeps_its_shore),
        cmocka_unit_test(a_projected_map_may_lie_round_a_pole),
        cmocka_unit_test(what_is_not_on_the_earth_is_refused),
        cmocka_unit_test(elba_flies_without_holes_from_the_ground_to_10_km_up)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
