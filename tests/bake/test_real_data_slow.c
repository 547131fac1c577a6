/* Real height maps and lists, through the command line. */
#include <gdal.h>
#include <ogr_srs_api.h>
#include <sqlite3.h>

#include "tests/bake/fixture.h"

enum { PROBES = 60 };

/* The first four are the corners, and the next sixteen lie on the edges. */
static void choose_sample(GDALDatasetH dataset, int index, uint64_t *seed, int at[2])
{
    int last[2] = {GDALGetRasterXSize(dataset) - 1, GDALGetRasterYSize(dataset) - 1};
    for (int axis = 0; axis < 2; axis++) {
        at[axis] = (int)random_below(seed, (uint32_t)last[axis] + 1);
        if (index < 4 || (index < 20 && index / 4 % 2 == axis))
            at[axis] = index >> axis & 1 ? last[axis] : 0;
    }
}

static const char *place_option(GDALDatasetH dataset, const int at[2])
{
    double t[6], east, north;
    if (GDALGetGeoTransform(dataset, t) != CE_None)
        return text_of("--at=%.4f,%.4f", (at[0] - 512) * 60.2, (at[1] - 512) * 92.7);
    GDALApplyGeoTransform(t, at[0] + 0.5, at[1] + 0.5, &east, &north);
    OGRSpatialReferenceH lonlat = OSRNewSpatialReference(NULL);
    OSRImportFromProj4(lonlat, "+proj=longlat +datum=WGS84");
    OGRCoordinateTransformationH conversion =
        OCTNewCoordinateTransformation(GDALGetSpatialRef(dataset), lonlat);
    require(OCTTransform(conversion, 1, &east, &north, NULL));
    OCTDestroyCoordinateTransformation(conversion);
    OSRRelease(lonlat);
    return text_of("--lonlat=%.12f,%.12f", east, north);
}

static double finest_bytes(const char *path)
{
    sqlite3 *db;
    sqlite3_stmt *query;
    sqlite3_open(path, &db);
    sqlite3_prepare_v2(db, "SELECT sum(length(data)) FROM tiles JOIN blobs USING(hash) WHERE leaf",
                       -1, &query, NULL);
    require(sqlite3_step(query) == SQLITE_ROW);
    double bytes = sqlite3_column_double(query, 0);
    sqlite3_finalize(query);
    sqlite3_close(db);
    return bytes;
}

static void check_raster(const char *name, const char *keys, double scale, double offset)
{
    const char *path = shared_path(text_of("data/terrain/%s", name)),
               *out = scratch_path("real.vista");
    const char *description =
        write_description(text_of("{'terrain': {'source': '%s' %s}}", path, keys));
    double triangles = json_number(run_json("vistalod bake %s -o %s --json", description, out),
                                   "terrainTriangles");
    GDALAllRegister();
    GDALDatasetH dataset = GDALOpen(path, GA_ReadOnly);
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    assert_true(triangles <= 2.5 * GDALGetRasterXSize(dataset) * GDALGetRasterYSize(dataset));
    assert_true(finest_bytes(out) <= triangles);
    uint64_t seed = 1;
    for (int i = 0; i < PROBES; i++) {
        int at[2];
        double value;
        choose_sample(dataset, i, &seed, at);
        require(!GDALRasterIO(band, GF_Read, at[0], at[1], 1, 1, &value, 1, 1, GDT_Float64, 0, 0));
        double height = json_number(
            run_json("vistalod probe %s %s --json", out, place_option(dataset, at)), "height");
        if (value == GDALGetRasterNoDataValue(band, NULL))
            assert_true(height > -50);
        else
            assert_near(height, offset + scale * value, 1.05);
    }
    GDALClose(dataset);
}

TEST(every_height_map_is_small_and_probes_as_gdal_reads_it)
{
    static const char *const names[] = {"N41E001.hgt",
                                        "N42E001.hgt",
                                        "N43E007.hgt",
                                        "N42E010.SRTMGL1.hgt.zip",
                                        "S33W071.tif",
                                        "howe_sound_utm10n_f32_cog.tif",
                                        "srtm_bigtujunga30m_utm11.tif"};
    for (size_t i = 0; i < VISTA_COUNT_OF(names); i++)
        check_raster(names[i], "", 1, 0);
    check_raster("coast_mountains_1025.png",
                 ", 'spacing': [60.2, 92.7], 'heightRange': [-37, 2674]", (2674 + 37) / 65535.0,
                 -37);
}

TEST(every_sample_of_a_real_map_is_within_the_error)
{
    const char *path = shared_path("data/terrain/S33W071.tif");
    for (int max_error = 1; max_error <= 5; max_error += 4) {
        const world *w = bake("{'terrain': {'source': '%s', 'maxError': %d}}", path, max_error);
        samples all = project_samples(w, path);
        assert_int_equal(all.count, 1201 * 1201);
        VISTA_EACH (const tile, t, w->tiles)
            assert_true(!t->is_leaf || measure_tile(t, &all) <= max_error + 0.002);
        VISTA_FREE_ARRAY(NULL, all);
    }
}

TEST(every_list_bakes)
{
    static const struct {
        const char *name;
        size_t count;
    } lists[] = {{"san_francisco_trees.csv", 9831 - 70},
                 {"grenoble_trees.csv", 30913},
                 {"monaco_building_points.csv", 23329}};
    for (size_t i = 0; i < VISTA_COUNT_OF(lists); i++) {
        const world *w =
            bake("{%s, 'instances': {'source': '%s', 'model': 'tree', 'skipBadRows': true}}",
                 test_models(), shared_path(text_of("data/instances/%s", lists[i].name)));
        assert_int_equal(w->instances.count, lists[i].count);
    }
}

static size_t count_buildings(const char *name)
{
    const world *w = bake("{'buildings': {'source': '%s', 'skipBadRows': true}}",
                          shared_path(text_of("data/instances/%s", name)));
    size_t count = 0;
    VISTA_EACH (const tile, t, w->tiles)
        count += t->is_leaf ? t->mesh.feature_count : 0;
    return count;
}

TEST(every_footprint_with_an_area_becomes_a_building)
{
    assert_int_equal(count_buildings("monaco_buildings.geojson"), 5094);
    assert_int_equal(count_buildings("helsinki_buildings.geojson"), 494 - 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_height_map_is_small_and_probes_as_gdal_reads_it),
        cmocka_unit_test(every_list_bakes),
        cmocka_unit_test(every_footprint_with_an_area_becomes_a_building),
        cmocka_unit_test(every_sample_of_a_real_map_is_within_the_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
