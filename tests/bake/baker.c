/* The part of the fixture that needs GDAL and the baker. */
#include <gdal.h>

#include "tests/bake/fixture.h"

void save_raster(const char *path, raster spec, const double *values)
{
    const bool is_png = strstr(spec.name, ".png") != NULL;
    GDALAllRegister();
    GDALDatasetH draft = GDALCreate(GDALGetDriverByName("MEM"), "", spec.width, spec.height,
                                    spec.bands, is_png ? GDT_Byte : GDT_Float32, NULL);
    require(draft &&
            !GDALDatasetRasterIO(draft, GF_Write, 0, 0, spec.width, spec.height, (void *)values,
                                 spec.width, spec.height, GDT_Float64, spec.bands, NULL, 0, 0, 0));
    for (int band = 1; band <= spec.bands && !is_png; band++)
        require(!GDALSetRasterNoDataValue(GDALGetRasterBand(draft, band), VOID));
    require(spec.transform[1] == 0 || !GDALSetGeoTransform(draft, spec.transform));
    require(!spec.crs || !GDALSetProjection(draft, spec.crs));
    GDALClose(GDALCreateCopy(GDALGetDriverByName(is_png ? "PNG" : "GTiff"), path, draft, 0, NULL,
                             NULL, NULL));
    GDALClose(draft);
}

static void note_warning(void *user, const char *message)
{
    size_t length = strlen(user);
    snprintf((char *)user + length, sizeof bake_warnings - length, "%s\n", message);
}

vista_status try_bake(const char *description, const char *output, unsigned threads)
{
    const char *path = write_description(description);
    vista_bake_options options = VISTA_BAKE_OPTIONS_INIT;
    options.inputs = &path;
    options.input_count = 1;
    options.output = scratch_path(output);
    options.threads = threads;
    options.warning = note_warning;
    options.user = bake_warnings;
    bake_warnings[0] = '\0';
    return vista_bake(&options, &test_error);
}
