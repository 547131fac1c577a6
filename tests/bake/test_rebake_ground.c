/* A rebake fits only the tiles of ground that an edit reaches, and gives the bytes of a full bake.
 */
#include "tests/bake/fixture.h"

enum { SIDE = 330, EDITS = 4 };

static struct {
    int column, row;
    double rise;
} edits[2]; /* of the heights, and of the imagery */

static int fitted;

static double bump(int which, int column, int row)
{
    return abs(column - edits[which].column) < 3 && abs(row - edits[which].row) < 3
               ? edits[which].rise
               : 0;
}

static double heights(int column, int row, int band)
{
    return hills(column, row, band) + bump(0, column, row);
}

static double colors(int column, int row, int band)
{
    return 100 + 60 * sin(column * 0.1 + band) * cos(row * 0.07) + bump(1, column, row);
}

static void count_tile(void *user, const char *stage, double done)
{
    (void)user, (void)done;
    fitted += !strcmp(stage, "terrain");
}

static int bake_counting(const char *path, const char *output, bool afresh)
{
    const vista_bake_options options = {
        sizeof options, &path, 1, scratch_path(output), .afresh = afresh, .progress = count_tile};
    fitted = 0;
    assert_ok(vista_bake(&options, &test_error));
    return fitted;
}

/* The maps are turned, so that the world has corners that they do not cover. */
static void write_maps(void)
{
    write_raster((raster){
        "west.tif", SIDE, SIDE, heights, .crs = "EPSG:32632", {500000, 30, 3, 5200000, 3, -30}});
    write_raster(
        (raster){"east.tif", 60, 90, hills, .crs = "EPSG:32632", {512000, 30, 0, 5196000, 0, -30}});
    write_raster((raster){
        "photo.tif", SIDE, SIDE, colors, 3, "EPSG:32632", {500000, 30, 3, 5200000, 3, -30}});
}

static void edit_and_compare(const char *description, uint64_t seed)
{
    const char *path = write_description(description);
    int again = 0, whole = 0;
    memset(edits, 0, sizeof edits);
    write_maps();
    bake_counting(path, "again.vista", true);
    assert_int_equal(bake_counting(path, "again.vista", false), 0);
    for (int edit = 0; edit < EDITS; edit++) {
        edits[edit % 2].column = edit < 2 ? SIDE - 1 : (int)random_below(&seed, SIDE);
        edits[edit % 2].row = (int)random_below(&seed, SIDE);
        edits[edit % 2].rise = 40;
        write_maps();
        again += bake_counting(path, "again.vista", false);
        whole += bake_counting(path, "fresh.vista", true);
        assert_int_equal(
            run("cmp %s %s", scratch_path("again.vista"), scratch_path("fresh.vista")).status, 0);
    }
    assert_in_range(again, 1, whole * 2 / 3);
}

TEST(on_a_flat_world)
{
    edit_and_compare(
        "{'terrain': {'source': 'west.tif', 'imagery': 'photo.tif', 'imageryRange': [0, 255]}}", 1);
}

TEST(on_maps_with_a_gap_between_them)
{
    edit_and_compare("{'terrain': {'source': ['west.tif', 'east.tif'], 'maxError': 3}}", 2);
}

TEST(on_a_globe)
{
    edit_and_compare("{'grid': 'geodetic', 'terrain': {'source': 'west.tif', 'maxError': 3, "
                     "'imagery': 'photo.tif',"
                     " 'imageryRange': [0, 255]}}",
                     3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(on_a_flat_world),
                                       cmocka_unit_test(on_maps_with_a_gap_between_them),
                                       cmocka_unit_test(on_a_globe)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
