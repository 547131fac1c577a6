/* In a build with no baker, this stands in for tests/bake/baker.c. It has the programs of another
 * build do the work, so that the runtime is tested on the same worlds. */
#include "tests/bake/fixture.h"

void save_raster(const char *path, raster spec, const double *values)
{
    const double *t = spec.transform;
    const char *samples_file = scratch_bytes(
        "samples.bin", values, sizeof *values * spec.width * spec.height * spec.bands);
    const outcome ran = run("'" BAKER_BUILD "/tests/bin/save_raster' '%s' '%s' %d %d %d '%s' "
                            "%.17g %.17g %.17g %.17g %.17g %.17g",
                            path, samples_file, spec.width, spec.height, spec.bands,
                            spec.crs ? spec.crs : "", t[0], t[1], t[2], t[3], t[4], t[5]);
    if (ran.status != 0)
        fail_here(__FILE__, __LINE__, "%s", ran.err);
}

vista_status try_bake(const char *description, const char *output, unsigned threads)
{
    const outcome ran = run("vistalod bake '%s' -o '%s' %s", write_description(description),
                            scratch_path(output), threads ? text_of("--threads %u", threads) : "");
    snprintf(bake_warnings, sizeof bake_warnings, "%s", ran.err);
    return ran.status == 0 ? VISTA_OK : VISTA_FAIL(&test_error, VISTA_ERROR_FORMAT, "%s", ran.err);
}
