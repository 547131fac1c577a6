/* 'bake --watch' bakes again when anything that a bake reads has changed. */
#include <cpl_vsi.h>

#include "tests/bake/fixture.h"

/* Watches the description, and makes each edit once the bake before it has ended. Fails unless
 * each edit brings another bake. Returns all that was printed. */
static const char *watch(const char *description, const char *const *edits)
{
    const char *script = "";
    int bakes = 1;
    for (; *edits; edits++)
        script = text_of("%s && %s && await %d", script, *edits, ++bakes);
    const outcome ran =
        run("cd %s || exit; : >log; vistalod bake %s -o watched.vista --watch >log 2>&1 & baker=$!;"
            "await() { for i in $(seq 600); do [ $(grep -c Watching log) -ge $1 ] && return;"
            " sleep 0.05; done; return 1; };"
            "await 1 %s; status=$?; kill $baker; wait $baker; cat log; exit $status",
            scratch_path(""), write_description(description), script);
    if (ran.status != 0)
        fail_here(__FILE__, __LINE__, "too few bakes:\n%s", ran.out);
    return ran.out;
}

#define WATCH(description, ...) watch(description, (const char *[]){__VA_ARGS__, NULL})

static void write_map(const char *name)
{
    write_raster(
        (raster){name, 20, 20, hills, .crs = "EPSG:32632", {500000, 30, 0, 5200000, 0, -30}});
}

static void write_vrt(const char *name)
{
    write_raster((raster){text_of("%s.png", name), 20, 20, level_ground});
    scratch_file(
        text_of("%s.vrt", name),
        text_of("<VRTDataset rasterXSize='20' rasterYSize='20'><VRTRasterBand dataType='Byte' "
                "band='1'><SimpleSource><SourceFilename relativeToVRT='1'>%s.png</SourceFilename>"
                "</SimpleSource></VRTRasterBand></VRTDataset>",
                name));
}

TEST(a_failed_bake_is_mended_by_the_next_change)
{
    write_map("map.tif");
    const char *log =
        WATCH("{'terrain': {'source': 'late.tif'}}", "cp map.tif new && mv new late.tif");
    assert_contains(log, "late.tif: No such file");
    assert_contains(log, "contentHash");
}

TEST(the_files_that_a_vrt_names_are_watched)
{
    write_map("map.tif");
    write_vrt("photo");
    write_vrt("mask");
    WATCH(text_of("{'terrain': {'source': 'map.tif', 'imagery': 'photo.vrt'}, %s,"
                  " 'scatter': {'model': 'tree', 'mask': 'mask.vrt'}}",
                  test_models()),
          "touch photo.png", "touch mask.png");
}

TEST(a_file_in_a_zip_file_is_watched)
{
    static const char rows[] = "x,z\n1,2\n";
    VSILFILE *file = VSIFOpenL(text_of("/vsizip/%s", scratch_path("lists.zip/trees.csv")), "wb");
    require(file && VSIFWriteL(rows, strlen(rows), 1, file) == 1 && VSIFCloseL(file) == 0);
    assert_contains(
        WATCH(text_of("{%s, 'instances': {'source': 'lists.zip/trees.csv', 'model': 'tree'}}",
                      test_models()),
              "touch lists.zip"),
        "contentHash");
}

TEST(side_files_are_watched_in_either_case)
{
    write_map("MAP.TIF");
    WATCH("{'terrain': {'source': 'MAP.TIF'}}", "touch MAP.TFW", "touch MAP.prj");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_bake_is_mended_by_the_next_change),
        cmocka_unit_test(the_files_that_a_vrt_names_are_watched),
        cmocka_unit_test(a_file_in_a_zip_file_is_watched),
        cmocka_unit_test(side_files_are_watched_in_either_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
