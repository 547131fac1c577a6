#include "bake/geo/dataset.h"

#include <cpl_conv.h>
#include <pthread.h>
#include <strings.h>

#include "store/platform.h"

/* Without it, the missing part of a JPEG file reads as grey. */
static const char strict_jpeg[] = "GDAL_ERROR_ON_LIBJPEG_WARNING";

void vista_gdal_enter(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    CPLPushErrorHandler(CPLQuietErrorHandler);
    CPLSetThreadLocalConfigOption(strict_jpeg, "TRUE");
    pthread_once(&once, GDALAllRegister);
}

void vista_gdal_leave(void)
{
    CPLSetThreadLocalConfigOption(strict_jpeg, NULL);
    CPLPopErrorHandler();
}

static GDALDatasetH open_unpacked(const char *path, unsigned kind)
{
    const char *extension = CPLGetExtension(path);
    const char *prefix = !strcasecmp(extension, "zip")  ? "/vsizip/"
                         : !strcasecmp(extension, "gz") ? "/vsigzip/"
                                                        : NULL;
    char inside[4096];
    if (!prefix)
        return NULL;
    snprintf(inside, sizeof inside, "%s%s", prefix, path);
    return GDALOpenEx(inside, kind, NULL, NULL, NULL);
}

vista_status vista_dataset_open(const char *path, unsigned kind, GDALDatasetH *dataset,
                                vista_error *error)
{
    uint64_t size;
    VISTA_TRY(vista_file_size(path, &size, error));
    if (size == 0)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: the file is empty", path);
    CPLErrorReset();
    *dataset = GDALOpenEx(path, kind, NULL, NULL, NULL);
    if (!*dataset)
        *dataset = open_unpacked(path, kind);
    if (*dataset)
        return VISTA_OK;
    if (CPLGetLastErrorType() >= CE_Failure)
        return vista_dataset_damaged(path, error);
    if (!strcasecmp(CPLGetExtension(path), "hgt"))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s: cut short or renamed: an SRTM tile has a name like N46E007.hgt and "
                          "1201 or 3601 samples on a side",
                          path);
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: not %s in a known format, or cut short", path,
                      kind == GDAL_OF_RASTER ? "a height map or image" : "vector data");
}

vista_status vista_dataset_damaged(const char *path, vista_error *error)
{
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: cut short or damaged (%s)", path,
                      CPLGetLastErrorMsg());
}
