/* save_raster PATH SAMPLES WIDTH HEIGHT BANDS CRS TRANSFORM...: for baker.c beside it. */
#include "store/platform/platform.h"
#include "tests/bake/fixture.h"

int main(int argc, char **argv)
{
    uint8_t *values;
    require(argc == 13);
    raster spec = {argv[1], (int)strtol(argv[3], NULL, 10), (int)strtol(argv[4], NULL, 10),
                   .bands = (int)strtol(argv[5], NULL, 10), .crs = *argv[6] ? argv[6] : NULL};
    for (int i = 0; i < 6; i++)
        spec.transform[i] = strtod(argv[7 + i], NULL);
    assert_ok(vista_file_read(argv[2], SIZE_MAX - 1, &values, &(size_t){0}, &test_error));
    save_raster(argv[1], spec, (const double *)values);
    free(values);
    return EXIT_SUCCESS;
}
