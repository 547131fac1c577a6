#include "bake/geo/dataset.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <pthread.h>
#include <stdlib.h>
#include <strings.h>

#include "store/platform/platform.h"

/* Without it, the missing part of a JPEG file reads as grey. */
static const char strict_jpeg[] = "GDAL_ERROR_ON_LIBJPEG_WARNING";
/* Without these, a GeoTIFF's vertical CRS and a GPX file's elevations are dropped. */
static const char vertical_crs[] = "GTIFF_REPORT_COMPD_CS", gpx_z[] = "GPX_ELE_AS_25D";

static void set_options(const char *value)
{
    CPLSetThreadLocalConfigOption(strict_jpeg, value);
    CPLSetThreadLocalConfigOption(vertical_crs, value);
    CPLSetThreadLocalConfigOption(gpx_z, value);
}

void vista_gdal_enter(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    CPLPushErrorHandler(CPLQuietErrorHandler);
    set_options("TRUE");
    pthread_once(&once, GDALAllRegister);
}

void vista_gdal_leave(void)
{
    set_options(NULL);
    CPLPopErrorHandler();
}

bool vista_extension_in(const char *path, const char *list)
{
    const char *extension = CPLGetExtension(path);
    for (size_t length; *list; list += length + (list[length] != '\0')) {
        length = strcspn(list, " ");
        if (strlen(extension) == length && !strncasecmp(extension, list, length))
            return true;
    }
    return false;
}

/* The length of the part of a path that names a zip file, or 0. */
static size_t zip_length(const char *path)
{
    for (const char *dot = path; (dot = strchr(dot, '.')); dot++) {
        VSIStatBufL found;
        const int length = (int)(dot - path) + 4;
        if (!strncasecmp(dot, ".zip", 4) && (!dot[4] || dot[4] == '/') &&
            !VSIStatL(CPLSPrintf("%.*s", length, path), &found) && VSI_ISREG(found.st_mode))
            return (size_t)length;
    }
    return 0;
}

vista_status vista_path_unpacked(const char *path, vista_arena *arena, const char **unpacked,
                                 vista_error *error)
{
    const size_t zipped = zip_length(path);
    const char *prefix = zipped ? "/vsizip/" : vista_extension_in(path, "gz") ? "/vsigzip/" : "";
    const char *file = zipped ? vista_arena_print(arena, "%.*s", (int)zipped, path) : path;
    uint64_t size = 1;
    VSIStatBufL found;
    *unpacked = vista_arena_print(arena, "%s%s", prefix, path);
    if (!file || !*unpacked)
        return VISTA_FAIL_MEMORY(error);
    if (!vista_is_folder(file))
        VISTA_TRY(vista_file_size(file, &size, error));
    if (size == 0)
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: the file is empty", file);
    if (vista_extension_in(path, "tar tgz 7z rar") || strstr(CPLGetFilename(path), ".tar."))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s: unpack it first; of archives, only zip files are read", path);
    if (zipped && path[zipped] && VSIStatL(*unpacked, &found))
        return VISTA_FAIL(error, VISTA_ERROR_NOT_FOUND, "%s: it holds no %s", file,
                          path + zipped + 1);
    return VISTA_OK;
}

const char *vista_path_shown(const char *unpacked)
{
    const bool is_packed = STARTS_WITH(unpacked, "/vsizip/") || STARTS_WITH(unpacked, "/vsigzip/");
    return is_packed ? strchr(unpacked + 1, '/') + 1 : unpacked;
}

static bool may_be_data(const char *name)
{
    const char *file = CPLGetFilename(name);
    return *file && *file != '.' && !strstr(name, "__MACOSX") && !STARTS_WITH_CI(file, "readme") &&
           !STARTS_WITH_CI(file, "licen") &&
           !vista_extension_in(file, "md pdf doc docx rtf htm html xml prj cpg qpj hdr ovr aux "
                                     "msk rrd tfw pgw jgw wld shx dbf sbn sbx qix");
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

char **vista_folder_files(const char *folder)
{
    char **names = VSIReadDirRecursive(folder);
    size_t count = 0;
    for (size_t i = 0; names && names[i]; i++) {
        char *name = names[i];
        if (may_be_data(name))
            names[count++] = CPLStrdup(CPLFormFilename(folder, name, NULL));
        CPLFree(name);
    }
    if (names) {
        names[count] = NULL;
        qsort(names, count, sizeof *names, compare_names);
    }
    return names;
}

vista_status vista_dataset_refused(const char *path, unsigned kind, vista_error *error)
{
    path = vista_path_shown(path);
    if (CPLGetLastErrorType() >= CE_Failure)
        return vista_dataset_damaged(path, error);
    if (!strcasecmp(CPLGetExtension(path), "hgt"))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s: cut short or renamed: an SRTM tile has a name like N46E007.hgt and "
                          "1201 or 3601 samples on a side",
                          path);
    if (vista_extension_in(path, "csv"))
        return VISTA_FAIL(error, VISTA_ERROR_FORMAT,
                          "%s: a CSV file of shapes needs a column WKT and at least one more",
                          path);
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: not %s in a known format, or cut short", path,
                      kind == GDAL_OF_RASTER ? "a height map or image" : "vector data");
}

vista_status vista_dataset_damaged(const char *path, vista_error *error)
{
    return VISTA_FAIL(error, VISTA_ERROR_FORMAT, "%s: cut short or damaged (%s)",
                      vista_path_shown(path), CPLGetLastErrorMsg());
}
