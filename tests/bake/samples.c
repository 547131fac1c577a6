/* Where GDAL puts a raster's samples. */
#include <gdal.h>
#include <ogr_srs_api.h>

#include "tests/bake/fixture.h"

static OGRCoordinateTransformationH projection_into(const world *w, OGRSpatialReferenceH from)
{
    OGRSpatialReferenceH to = OSRNewSpatialReference(NULL);
    OSRImportFromProj4(to, text_of("+proj=tmerc +datum=WGS84 +lon_0=%.9f +lat_0=%.9f",
                                   w->manifest.world->longitude, w->manifest.world->latitude));
    OGRCoordinateTransformationH projection = OCTNewCoordinateTransformation(from, to);
    OSRRelease(to);
    return projection;
}

static int compare_x(const void *left, const void *right)
{
    const vista_vec3 *a = left, *b = right;
    return (a->x > b->x) - (a->x < b->x);
}

samples project_samples(const world *w, const char *path)
{
    GDALAllRegister();
    GDALDatasetH dataset = GDALOpen(path, GA_ReadOnly);
    require(dataset);
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    OGRCoordinateTransformationH projection = projection_into(w, GDALGetSpatialRef(dataset));
    int width = GDALGetRasterXSize(dataset), height = GDALGetRasterYSize(dataset);
    double t[6], no_data = GDALGetRasterNoDataValue(band, NULL);
    double *values = malloc(width * sizeof *values);
    samples all = {0};
    require(values && !GDALGetGeoTransform(dataset, t));
    for (int row = 0; row < height; row++) {
        require(
            !GDALRasterIO(band, GF_Read, 0, row, width, 1, values, width, 1, GDT_Float64, 0, 0));
        for (int column = 0; column < width; column++) {
            double east, north;
            GDALApplyGeoTransform(t, column + 0.5, row + 0.5, &east, &north);
            require(OCTTransform(projection, 1, &east, &north, NULL));
            require(values[column] == no_data ||
                    VISTA_PUSH(NULL, all, (vista_vec3){east, values[column], -north}));
        }
    }
    free(values);
    OCTDestroyCoordinateTransformation(projection);
    GDALClose(dataset);
    require(all.items);
    qsort(all.items, all.count, sizeof *all.items, compare_x);
    return all;
}
