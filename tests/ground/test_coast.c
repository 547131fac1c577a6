/* A coast for a height map whose sea is flat. */
#include "tests/bake/files.h"
#include "tests/edits/player.h"
#include "tests/ground/parish.h"

enum { SAMPLES = 25, SPACING = 80 };

/* A round island of 400 m, whose samples make a staircase. It has a pit at its middle. */
static double island(int column, int row, int band)
{
    const double out = SPACING * hypot(column - 12, row - 12);
    (void)band;
    return out == 0 ? -1 : fmax(400 - out, 0) / 4;
}

static const char *describe(const char *terrain, const char *more)
{
    write_raster((raster){"island.tif", SAMPLES, SAMPLES, island});
    scratch_file("tower.csv", "WKT,\n\"POLYGON((700 -5,710 -5,710 5,700 5,700 -5))\"\n");
    scratch_file("pond.csv", "WKT,\n\"POLYGON((150 -30,210 -30,210 30,150 30,150 -30))\"\n");
    return text_of("{'terrain': {'source': 'island.tif', 'spacing': %d, %s}%s}", SPACING, terrain,
                   more);
}

static double shore_at(const world *w, double turn)
{
    double out = 250;
    while (ground_height(w, out * cos(turn), out * sin(turn)) > 0 && out < 600)
        out += 0.5;
    return out;
}

/* The most that the shore bends within a step round the island, in metres. */
static double sharpest_corner(const world *w)
{
    enum { STEPS = 200 };
    double shores[STEPS + 2], most = 0;
    for (int i = 0; i < STEPS + 2; i++) {
        shores[i] = shore_at(w, 2 * VISTA_PI * i / STEPS);
        most = i < 2 ? 0 : fmax(most, fabs(shores[i] - 2 * shores[i - 1] + shores[i - 2]));
    }
    return most;
}

TEST(the_shore_is_smooth_and_the_floor_falls_from_it)
{
    const double before = sharpest_corner(bake("%s", describe("'coast': false", "")));
    const world *w = bake("%s", describe("'coast': true", ""));
    require(sharpest_corner(w) < before / 3);
    for (int turn = 0; turn < 40; turn++) {
        const double shore = shore_at(w, turn), out = shore + 100;
        assert_near(shore, 405, 30);
        assert_near(ground_height(w, out * cos(turn), out * sin(turn)), -20, 5);
    }
    assert_near(ground_height(w, 900, 900), -40, 1);
    assert_near(ground_height(w, 160, 0), 60, 1);
    require(ground_height(w, 0, 0) > 0);
    VISTA_EACH (const tile, t, w->tiles)
        require(!(tile_height(t, -800, -800) > -20));
}

TEST(what_is_kept_dry_stands_on_land)
{
    require(ground_height(bake("%s", describe("'coast': true", "")), 705, 0) < -30);
    const world *w = bake("%s", describe("'coast': true, 'keepDry': 'tower.csv'", ""));
    for (int x = 695; x <= 715; x += 5)
        require(ground_height(w, x, 0) > 0.5);
    require(ground_height(w, 760, 0) < -3);
}

TEST(a_lake_has_a_surface_and_the_sea_has_none)
{
    bake("%s", describe("'coast': true", ", 'water': {'source': 'pond.csv'}"));
    vista_scene *scene = open_parish(scratch_path("world.vista"));
    vista_water water = VISTA_WATER_INIT;
    require(vista_water_at(scene, 180, 0, &water));
    require(!vista_water_at(scene, 0, 500, &water));
    vista_scene_destroy(scene);
}

TEST(a_lake_or_a_road_by_the_shore_does_not_sink_to_the_floor)
{
    scratch_file("lagoon.csv", "WKT,\n\"POLYGON((380 -60,560 -60,560 60,380 60,380 -60))\"\n");
    scratch_file("mole.csv", "WKT,\n\"LINESTRING(0 350,0 700)\"\n");
    const world *w = bake(
        "%s", describe("'coast': true",
                       ", 'water': {'source': 'lagoon.csv'}, 'roads': {'source': 'mole.csv'}"));
    assert_near(ground_height(w, 0, -650), 0.6, 0.2);
    vista_scene *scene = open_parish(scratch_path("world.vista"));
    vista_water water = VISTA_WATER_INIT;
    require(vista_water_at(scene, 450, 0, &water));
    assert_near(water.level, 0, 0.1);
    vista_scene_destroy(scene);
}

TEST(a_rebake_follows_what_is_kept_dry)
{
    const char *kept = describe("'coast': true, 'keepDry': 'tower.csv'", "");
    assert_ok(try_bake(kept, "one.vista", 1));
    const uint64_t hash = read_world(scratch_path("one.vista"))->hash;
    assert_ok(try_bake(describe("'coast': true", ""), "three.vista", 3));
    assert_ok(try_bake(kept, "three.vista", 3));
    require(read_world(scratch_path("three.vista"))->hash == hash);
}

TEST(a_mistake_is_named)
{
    assert_fails(try_world("%s", describe("'keepDry': 'tower.csv'", "")),
                 "terrain.keepDry: it needs");
    assert_fails(try_world("%s", describe("'coast': true, 'keepDry': 'island.tif'", "")),
                 "island.tif");
    assert_fails(try_world("%s", describe("'coast': true", ", 'heights': 'ellipsoid'")),
                 "above the sea");
    bake("%s", describe("'coast': true, 'heightScale': 1, 'heightOffset': 50", ""));
    assert_contains(bake_warnings, "no sea was found");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shore_is_smooth_and_the_floor_falls_from_it),
        cmocka_unit_test(what_is_kept_dry_stands_on_land),
        cmocka_unit_test(a_lake_has_a_surface_and_the_sea_has_none),
        cmocka_unit_test(a_lake_or_a_road_by_the_shore_does_not_sink_to_the_floor),
        cmocka_unit_test(a_rebake_follows_what_is_kept_dry),
        cmocka_unit_test(a_mistake_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
