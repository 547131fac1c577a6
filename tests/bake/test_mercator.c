#include <ogr_srs_api.h>

#include "src/tiles/mercator.h"
#include "tests/support/support.h"

static OGRCoordinateTransformationH gdal_projection(double lon0, double lat0)
{
    OGRSpatialReferenceH from = OSRNewSpatialReference(NULL), to = OSRNewSpatialReference(NULL);
    OSRImportFromProj4(from, "+proj=longlat +ellps=WGS84");
    OSRImportFromProj4(to, text_of("+proj=tmerc +ellps=WGS84 +lon_0=%f +lat_0=%f", lon0, lat0));
    OGRCoordinateTransformationH projection = OCTNewCoordinateTransformation(from, to);
    OSRRelease(from);
    OSRRelease(to);
    return projection;
}

TEST(agrees_with_gdal_both_ways)
{
    const double origins[][2] = {{7.5, 46.5}, {-122.25, 37.75}, {179.5, -17}, {0, 0}, {20, 88}};
    uint64_t seed = 1;
    for (size_t i = 0; i < VISTA_COUNT_OF(origins); i++) {
        vista_mercator mercator;
        vista_mercator_init(&mercator, origins[i][0], origins[i][1]);
        OGRCoordinateTransformationH projection = gdal_projection(origins[i][0], origins[i][1]);
        for (int k = 0; k < 500; k++) {
            double x = random_between(&seed, -2e6, 2e6), z = random_between(&seed, -2e6, 2e6);
            double lon, lat, back_x, back_z;
            require(vista_mercator_inverse(&mercator, x, z, &lon, &lat));
            require(vista_mercator_forward(&mercator, lon, lat, &back_x, &back_z));
            require(OCTTransform(projection, 1, &lon, &lat, NULL));
            assert_near(hypot(lon - x, lat + z), 0, 1e-4);
            assert_near(hypot(back_x - x, back_z - z), 0, 1e-4);
        }
        OCTDestroyCoordinateTransformation(projection);
    }
}

TEST(refuses_the_far_side_and_nonsense)
{
    vista_mercator mercator;
    double a, b;
    vista_mercator_init(&mercator, 10, 45);
    assert_false(vista_mercator_forward(&mercator, -170, -45, &a, &b));
    assert_false(vista_mercator_forward(&mercator, 100, 0, &a, &b));
    assert_false(vista_mercator_forward(&mercator, 10, 91, &a, &b));
    assert_false(vista_mercator_forward(&mercator, NAN, 45, &a, &b));
    assert_false(vista_mercator_inverse(&mercator, 1e8, 0, &a, &b));
    assert_false(vista_mercator_inverse(&mercator, 0, NAN, &a, &b));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_gdal_both_ways),
                                       cmocka_unit_test(refuses_the_far_side_and_nonsense)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
